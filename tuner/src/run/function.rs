//! How a run speaks of a Python function that it tunes. The function's parameters are those of the start's one term.

use serde_json::{Map, Value, json};
use tune2048_search::Weights;
use tune2048_search::term::Scale;

use super::Settings;
use super::schedule::Schedule;
use crate::family::Range;

impl Settings {
    /// The text of best.json for these weights.
    pub fn best_json(&self, best: &Weights) -> String {
        match &self.function {
            Some(name) => {
                format!("{:#}\n", json!({ "function": name, "parameters": values(best), "tuned": best.tuned }))
            }
            None => best.to_json(),
        }
    }

    /// The call that repeats the run, as [`Settings::command`] gives a command.
    pub(super) fn call(&self, function: &str, games: u64, schedule: &Schedule) -> String {
        let (pace, planned) = (schedule.last_pace(), schedule.planned_games);
        let parameter = |((name, start), range): ((String, Value), &Range)| {
            let ([low, high], log) = (range.ends, if range.scale == Some(Scale::Log) { ", log=True" } else { "" });
            format!("{name:?}: Parameter({start}, {low:?}, {high:?}{log})")
        };
        let parameters: Vec<String> = values(&self.start).into_iter().zip(&self.ranges).map(parameter).collect();
        let keywords = [
            ("optimizer", json!(self.method.name())),
            ("objective", json!(self.objective)),
            ("population", json!(pace.population)),
            ("games_per_candidate", json!(pace.games_per_candidate_text())),
            ("step", json!(pace.step)),
            ("games", json!(games)),
            ("planned_games", json!((planned != games).then_some(planned))),
            ("final_games", json!(schedule.final_games)),
            ("seed", json!(self.seed)),
        ];
        let given = keywords.iter().filter(|(_, value)| !value.is_null());
        let keywords: String = given.map(|(name, value)| format!(", {name}={value}")).collect();
        format!("optimize({function}, {{{}}}{keywords})", parameters.join(", "))
    }
}

fn values(weights: &Weights) -> Map<String, Value> {
    let Value::Object(mut keys) = json!(weights.terms.first()) else { return Map::new() };
    keys.shift_remove("term");
    keys
}
