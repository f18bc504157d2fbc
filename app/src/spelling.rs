//! How to repeat or to continue a run: as a command, or as a call for a run that tunes a Python function.

use std::path::Path;

use serde_json::{Value, json};
use tune2048_search::term::Scale;
use tune2048_search::weights::CommandLine;
use tune2048_tuner::family::Range;
use tune2048_tuner::run::Recipe;
use tune2048_tuner::run::function::arguments;

use crate::Context;
use crate::players::PROGRAM_PREFIX;

pub fn spell(recipe: &Recipe) -> String {
    let Recipe { settings, pace, .. } = recipe;
    let Some(function) = &settings.function else { return recipe.command_line() };
    if function.starts_with(PROGRAM_PREFIX) {
        return program_command(recipe);
    }
    let parameter = |((name, start), range): ((String, Value), &Range)| {
        let ([low, high], log) = (range.ends, if range.scale == Some(Scale::Log) { ", log=True" } else { "" });
        format!("{name:?}: Parameter({start}, {low:?}, {high:?}{log})")
    };
    let parameters: Vec<String> = arguments(&settings.start).into_iter().zip(&settings.ranges).map(parameter).collect();
    let keywords = [
        ("optimizer", json!(settings.method)),
        ("objective", json!(settings.objective)),
        ("population", json!(pace.population)),
        ("games_per_candidate", json!(pace.games_per_candidate_text())),
        ("step", json!(pace.step)),
        ("games", json!(recipe.games)),
        ("planned_games", json!(recipe.planned_games)),
        ("final_games", json!(recipe.final_games)),
        ("seed", json!(settings.seed)),
    ];
    let given = keywords.iter().filter(|(_, value)| !value.is_null());
    let keywords: String = given.map(|(name, value)| format!(", {name}={value}")).collect();
    format!("optimize({function}, {{{}}}{keywords})", parameters.join(", "))
}

fn program_command(recipe: &Recipe) -> String {
    let settings = recipe.settings;
    let parameter = |((name, start), range): ((String, Value), &Range)| {
        let ([low, high], log) = (range.ends, if range.scale == Some(Scale::Log) { ":log" } else { "" });
        format!("{name}={start}:{low}:{high}{log}")
    };
    let parameters = arguments(&settings.start).into_iter().zip(&settings.ranges).map(parameter);
    let line = recipe.beginning().flags("parameter", parameters).ruled_by(&settings.start.rules.complete());
    recipe.with_schedule(line.flags("starts", &settings.starts_source))
}

/// `games` is a new total budget.
pub fn resume(folder: &Path, function: Option<&str>, games: Option<u64>, context: &Context) -> String {
    let path = folder.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}").into() } else { path };
    let command = CommandLine::new(context.program_name, "resume").word(&path).flags("games", games);
    let keyword = games.map(|games| format!(", games={games}")).unwrap_or_default();
    match function {
        Some(program) if program.starts_with(PROGRAM_PREFIX) => {
            let timeout = context.machine.move_timeout.map(humantime::format_duration);
            command.flag("family", program).flags("move-timeout", timeout).into()
        }
        Some(function) => format!("tune2048.resume({path:?}, play={function}{keyword})"),
        None => command.into(),
    }
}
