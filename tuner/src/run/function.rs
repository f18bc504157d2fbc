//! Runs that tune the arguments of a function, which the runner calls in place of playing a game, or of a program.
//!
//! Jobs and checkpoints hold weights, so the arguments travel as the numbers of one term. No registry knows that term.

use serde_json::{Map, Value, json};
use tune2048_search::term::Scale;
use tune2048_search::{Setting, TermUse, Weights};

use super::Settings;
use crate::family::Range;
use crate::optimizer::Method;

/// The name of the term that holds them.
pub const CARRIER: &str = "play";

/// A number that a function takes.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: String,
    pub start: f64,
    pub range: [f64; 2],
    pub scale: Scale,
}

/// The function's arguments, by name, in a candidate or a result.
pub fn arguments(weights: &Weights) -> Map<String, Value> {
    let numbers = weights.terms.iter().flat_map(TermUse::numbers);
    numbers.map(|(name, number)| (name.to_owned(), json!(Setting::Number(number)))).collect()
}

impl Settings {
    /// A run that tunes the arguments of the function of this name, with every default.
    #[doc(hidden)]
    pub fn for_function(name: &str, arguments: &[Argument], seed: u64) -> Self {
        let carrier = arguments.iter().fold(TermUse::new(CARRIER), |used, it| used.with(&it.name, it.start));
        let mut start = Weights::new(vec![carrier]);
        start.name = Some(name.to_owned());
        let range =
            |it: &Argument| Range { name: format!("{CARRIER}.{}", it.name), ends: it.range, scale: Some(it.scale) };
        Self {
            function: Some(name.to_owned()),
            // A function may have little noise, or none.
            method: Method::Cma,
            ranges: arguments.iter().map(range).collect(),
            ..Self::new(start, seed)
        }
    }

    /// The text of best.json for these weights.
    pub fn best_json(&self, best: &Weights) -> String {
        match &self.function {
            Some(name) => {
                format!("{:#}\n", json!({ "function": name, "parameters": arguments(best), "tuned": best.tuned }))
            }
            None => best.to_json(),
        }
    }
}
