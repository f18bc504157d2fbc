//! Playing the games of another worker's job.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tune2048_heuristic::term::Registry;
use tune2048_search::{Engine, Player};
use tune2048_tuner::batch::{BatchError, Outcome, Part, Strategy};

pub type Played<T = Vec<Outcome>> = Result<T, Fault>;

/// A [`BatchError`] on its way between workers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fault {
    cause: String,
    is_players: bool,
}

impl From<Fault> for BatchError {
    fn from(Fault { cause, is_players }: Fault) -> Self {
        if is_players { Self::Player(cause) } else { Self::Runner(cause.into()) }
    }
}

#[derive(Default)]
pub struct TaskPlayer {
    engine: Engine,
    /// The one whose tables the engine has baked.
    last: Option<(Strategy, Player)>,
}

impl TaskPlayer {
    /// Gives a [`Played`] as text.
    pub fn play(&mut self, task: &str, registry: &Registry) -> String {
        let fault = |error: BatchError| Fault { cause: error.to_string(), is_players: error.is_players_fault() };
        json!(self.outcomes(task, registry).map_err(fault)).to_string()
    }

    fn outcomes(&mut self, task: &str, registry: &Registry) -> Result<Vec<Outcome>, BatchError> {
        let mut outcomes = Vec::new();
        for part in serde_json::from_str::<Vec<Part>>(task).map_err(|cause| BatchError::Runner(cause.into()))? {
            let last = match self.last.take().filter(|(strategy, _)| *strategy == part.job.strategy) {
                Some(last) => last,
                None => (part.job.strategy.clone(), part.job.strategy.player(registry)?),
            };
            part.play(&last.1, &mut self.engine, &mut outcomes)?;
            self.last = Some(last);
        }
        Ok(outcomes)
    }
}
