//! What a run tuned, and how.

use tune2048_text::format;
use tune2048_tuner::run::{Record, Settings};

use super::stages;
use crate::objective;
use crate::versus::{rule_words, search_words};

/// What decides the scale of a run's scores, each under its heading. A function's run has only an objective.
pub fn conditions(settings: &Settings) -> [(&'static str, String); 4] {
    let rules = settings.subject.rules();
    let shape = [rules.shape.to_string()]
        .into_iter()
        .chain(rule_words(&rules).into_iter().filter(|it| !it.starts_with("shape")));
    let earlier = settings.stages.iter().map(stages::words);
    let last = [
        settings.crises.then(|| "crises only".to_owned()),
        settings.starts_source.as_ref().map(|file| format!("from the positions in {file}")),
        settings.phase.map(|phase| format!("phase {phase}")),
    ];
    let stages: Vec<String> = earlier.chain(last.into_iter().flatten()).collect();
    let of_games =
        |words: Vec<String>| if settings.subject.routine().is_some() { String::new() } else { words.join(", ") };
    [
        ("Objective", objective::title(settings.objective).to_lowercase()),
        ("Search", of_games(search_words(&settings.subject.search()))),
        ("Rules", of_games(shape.collect())),
        ("Stages", stages.join(", ")),
    ]
}

pub fn description(record: &Record, games: u64) -> String {
    let (settings, parameters) = (&record.settings, format::counted(record.dimensions.len() as u64, "parameter"));
    let mut text =
        format!("{} tuned {parameters} of {} on {}.", settings.method, settings.source, format::counted(games, "game"));
    let given = conditions(settings).into_iter().filter(|(_, words)| !words.is_empty());
    text.extend(given.map(|(heading, words)| format!(" {heading}: {words}.")));
    text + &format!(" Seed: {}.", settings.seed)
}
