//! The answers to a request, on their way to the page.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use tune2048_game::Cancel;
use tune2048_runtime::Stopwatch;

pub type Outcome<T = ()> = Result<T, Refusal>;
pub type Answer = Outcome<Value>;

/// Why a request has no answer.
#[derive(Debug, Serialize)]
pub struct Refusal {
    pub error: String,
    /// The page's field at fault: a path in the weights file, such as `terms[1].weight`, or a key of the request.
    pub field: Option<String>,
}

impl Refusal {
    pub fn new(cause: impl ToString) -> Self {
        Self { error: cause.to_string(), field: None }
    }

    pub fn at(field: &str, cause: impl ToString) -> Self {
        Self { error: cause.to_string(), field: Some(field.to_owned()) }
    }
}

/// The handler's end of a request.
#[derive(Clone)]
pub struct Reply {
    /// Raised when the page hangs up or asks to stop, when time is up, and when the server ends.
    pub cancel: Cancel,
    pub asked: Stopwatch,
    transport: Arc<dyn Fn(Answer) + Send + Sync>,
}

impl Reply {
    pub fn new(cancel: Cancel, transport: impl Fn(Answer) + Send + Sync + 'static) -> Self {
        Self { cancel, asked: Stopwatch::start(), transport: Arc::new(transport) }
    }

    pub fn send(&self, answer: Value) {
        (self.transport)(Ok(answer));
    }

    pub fn refuse(&self, refusal: Refusal) {
        (self.transport)(Err(refusal));
    }
}

/// Seeds travel as text, since a script's numbers are exact only up to 2^53.
pub fn read_seed(text: &str) -> Outcome<u64> {
    text.trim().parse().map_err(|_| Refusal::at("seed", format!("write a whole number from 0 to {}", u64::MAX)))
}
