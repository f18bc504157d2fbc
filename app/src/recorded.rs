//! What best.json records to repeat a run: a command, or a call if it tunes a Python function.

use serde_json::{Value, json};
use tune2048_heuristic::Setting;
use tune2048_heuristic::term::Scale;
use tune2048_runtime::CommandLine;
use tune2048_tuner::family::Dimension;
use tune2048_tuner::grow::GrowSettings;
use tune2048_tuner::run::{Routine, Settings, Subject};

use crate::run_flags::{Flag, flags};

/// The flags that say how the subject plays follow this one.
const BEFORE_SUBJECT: &str = "objective";

pub fn command(settings: &Settings) -> String {
    if let Subject::Function(function) = &settings.subject {
        return python_call(function, settings);
    }
    let mut line = CommandLine::new(settings.program_name.as_deref().unwrap_or("tune2048"), "tune")
        .flag(if settings.refine { "from" } else { "family" }, &settings.source);
    for Flag { arg, recorded, .. } in flags() {
        line = with_value(line, arg.get_id().as_str(), &recorded(settings));
        if arg.get_id() == BEFORE_SUBJECT {
            line = with_subject(line, &settings.subject);
        }
    }
    line.flag("seed", settings.seed).into()
}

/// The command of a run that grows a heuristic.
pub fn growing(settings: &GrowSettings) -> String {
    let line = settings.source.iter().fold(CommandLine::new(&settings.program_name, "grow"), CommandLine::word);
    line.playing_as(&settings.start)
        .flags("terms", Some(settings.term_sources.join(",")).filter(|terms| !terms.is_empty()))
        .flags("max-numbers", settings.max_numbers)
        .flags("time", settings.time.map(humantime::format_duration))
        .flags("games", settings.games)
        .flags("planned-games", settings.planned_games)
        .flag("seed", settings.seed)
        .into()
}

fn with_value(line: CommandLine, name: &str, value: &Value) -> CommandLine {
    match value {
        Value::Null | Value::Bool(false) => line,
        Value::Bool(true) => line.word(format_args!("--{name}")),
        Value::Array(values) => values.iter().fold(line, |line, value| with_value(line, name, value)),
        Value::String(text) => line.flag(name, text),
        Value::Number(number) if number.is_f64() => line.flags(name, number.as_f64()),
        other => line.flag(name, other),
    }
}

fn with_subject(line: CommandLine, subject: &Subject) -> CommandLine {
    let parameter = |Dimension { name, start, range: [low, high], scale, whole }: &Dimension| {
        format!(
            "{name}={}:{low}:{high}{}{}",
            json!(Setting::Number(*start)),
            if *scale == Scale::Log { ":log" } else { "" },
            if *whole { ":int" } else { "" }
        )
    };
    match subject {
        Subject::Weights(start) => line.playing_as(start),
        Subject::Program(routine) | Subject::Function(routine) => {
            line.flags("parameter", routine.arguments.iter().map(parameter)).ruled_by(&subject.rules())
        }
    }
}

fn python_call(function: &Routine, settings: &Settings) -> String {
    let parameter = |Dimension { name, start, range: [low, high], scale, whole }: &Dimension| {
        let log = if *scale == Scale::Log { ", log=True" } else { "" };
        let whole = if *whole { ", whole=True" } else { "" };
        format!("{name:?}: Parameter({}, {low:?}, {high:?}{log}{whole})", json!(Setting::Number(*start)))
    };
    let parameters: Vec<String> = function.arguments.iter().map(parameter).collect();
    let values = flags().into_iter().map(|it| (it.arg.get_id().as_str().replace('-', "_"), (it.recorded)(settings)));
    let given = values.filter(|(_, value)| value.is_string() || value.is_number());
    let keywords: String = given.map(|(name, value)| format!(", {name}={value}")).collect();
    format!("optimize({}, {{{}}}{keywords}, seed={})", function.name, parameters.join(", "), settings.seed)
}

#[cfg(test)]
mod tests {
    use tune2048_heuristic::{TermUse, Weights};

    use super::*;
    use crate::RunFlags;

    #[test]
    fn every_flag_but_the_time_is_recorded_as_it_was_given() {
        let given = "--optimizer ga --objective median --stages 1:20,2:30:4:2..3:0.5 --starts a.txt --notation ranks \
            --phase 4x1024 --range a=1:2 --range b=1:9:log --fix c=3 --crises --population 7 --games-per-candidate 2..5 \
            --step 1 --games 900 --planned-games 800 --final-games 6";
        let mut settings = Settings::new(Weights::new(vec![TermUse::new("empty")]), 1);
        RunFlags::parse(given.split(' ').map(String::from)).unwrap().apply(&mut settings);
        let line = command(&settings);
        assert!(given.split("--").all(|flag| line.contains(&format!("--{flag}"))), "{line}");
        let missing = flags().into_iter().filter(|flag| !line.contains(&format!("--{} ", flag.arg.get_id())));
        assert_eq!(missing.map(|flag| flag.arg.get_id().to_string()).collect::<Vec<_>>(), ["time"]);
    }
}
