//! The flags that set a run's settings, each declared once. Help, Python's keywords and the command that best.json
//! records all follow from [`flags`].

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use serde_json::{Value, json};
use tune2048_boards::Notation;
use tune2048_tuner::run::{GenerationPlan, Settings};

use crate::{Error, Result, parse};

pub const BUDGET: &str = "Budget";
const OPTIMIZER: &str = "Optimizer";
pub const SPACE: &str = "Parameters (`list FAMILY` names them)";

type Apply = Box<dyn Fn(&ArgMatches, &mut Settings)>;

pub struct Flag {
    pub arg: Arg,
    apply: Apply,
    /// Its value in a run: a list if it is repeated, a boolean for a switch, and null if it is left out.
    pub recorded: fn(&Settings) -> Value,
}

/// In the order in which they are recorded.
pub fn flags() -> Vec<Flag> {
    vec![
        flag(
            arg("time", "TIME", "In place of --games: about how long to run, such as 90s, 10m or 1h30m").help_heading(BUDGET),
            parse::time,
            |run, time| run.time = Some(time),
            // The games that it came to are recorded.
            |_| Value::Null,
        ),
        flag(
            arg("optimizer", "NAME", "cma-noisy, cma, cma-full, cma-diagonal, ga or random [default: cma-noisy, or cma for a program]").help_heading(OPTIMIZER),
            parse::any,
            |run, method| run.method = method,
            |run| json!(run.method),
        ),
        flag(
            arg("objective", "OBJECTIVE", "What to make large: mean, median, or the chance of a tile, as in reach:4096 [default: mean, or the chance of the goal]"),
            parse::any,
            |run, objective| run.objective = objective,
            |run| json!(run.objective),
        ),
        flag(
            list("stages", "DEPTH:GAMES", "In place of the run's own plan: stages that are played first and counted in the budget, such as 1:200k,2+late:20k; docs/tuning.md has their forms").help_heading(BUDGET),
            parse::stage,
            |run, stage| run.stages.push(stage),
            |run| json!((!run.stages.is_empty()).then(|| texts(&run.stages).join(","))),
        ),
        flag(
            arg("starts", "FILE", "Have the last stage play from these positions, which `eval --save-starts` collects").help_heading(BUDGET),
            PathBufValueParser::new(),
            |run, path| run.starts_source = Some(path.display().to_string()),
            |run| json!(run.starts_source),
        ),
        flag(
            arg("notation", "NOTATION", "What the numbers of those positions are: tiles, ranks, bitboard or decimal-bitboard").requires("starts").help_heading(BUDGET),
            parse::any::<Notation>,
            |run, notation| run.starts_notation = Some(notation.to_string()),
            |run| json!(run.starts_notation),
        ),
        flag(
            arg("phase", "COUNTxTILE", "Tune only the numbers for positions with so many different large tiles, as in 4x1024, and add them if need be").help_heading(SPACE),
            parse::any,
            |run, phase| run.phase = Some(phase),
            |run| json!(texts(run.phase.as_slice())),
        ),
        flag(
            arg("range", "NAME=LOW:HIGH", "Search a parameter in this range, perhaps with :log or :linear after it; may be repeated").action(ArgAction::Append).help_heading(SPACE),
            parse::any,
            |run, range| run.ranges.push(range),
            |run| json!(texts(&run.ranges)),
        ),
        flag(
            list("fix", "NAME[=VALUE]", "Hold a parameter or a whole term at its start, or at VALUE; may be repeated").help_heading(SPACE),
            parse::any,
            |run, fix| run.fixes.push(fix),
            |run| json!(texts(&run.fixes)),
        ),
        flag(
            switch("crises", "Have the last stage play only the crises in which games are lost. Each such episode counts as a game").help_heading(BUDGET),
            parse::any,
            |run, is_on| run.crises = is_on,
            |run| json!(run.crises),
        ),
        flag(
            arg("population", "N", "Candidates in a generation [default: to suit the budget]").help_heading(OPTIMIZER),
            parse::population,
            |run, population| run.population = Some(population),
            |run| json!(run.population),
        ),
        flag(
            arg("games-per-candidate", "N[..MOST]", "Games for each candidate, raised towards MOST when rankings turn to noise [default: to suit the budget]").help_heading(OPTIMIZER),
            parse::games_per_candidate,
            |run, games| run.games_per_candidate = Some(games),
            |run| json!(run.games_per_candidate.map(GenerationPlan::games_text)),
        ),
        flag(
            arg("step", "X", "The first step size, as a share of each range").help_heading(OPTIMIZER),
            parse::any,
            |run, step| run.step = Some(step),
            |run| json!(run.step),
        ),
        flag(
            arg("games", "N", "Games to play, all but the final scoring [default: to suit the depth, or 2000 for a program]").help_heading(BUDGET).display_order(0),
            parse::games,
            |run, games| run.games = Some(games),
            |run| json!(run.games),
        ),
        flag(
            arg("planned-games", "N", "Make the schedule for this budget, which repeats a timed or an extended run").help_heading(BUDGET),
            parse::games,
            |run, games| run.planned_games = Some(games),
            |run| json!(run.planned_games),
        ),
        flag(
            arg("final-games", "N", "Unseen games on which the result, the start and two rivals are each scored").help_heading(BUDGET),
            parse::games,
            |run, games| run.final_games = Some(games),
            |run| json!(run.final_games),
        ),
    ]
}

/// `set` is called for each value that is given.
fn flag<T: Clone + Send + Sync + 'static>(
    arg: Arg,
    parse: impl TypedValueParser<Value = T>,
    set: fn(&mut Settings, T),
    recorded: fn(&Settings) -> Value,
) -> Flag {
    let id = arg.get_id().clone();
    let apply = move |given: &ArgMatches, run: &mut Settings| {
        given.try_get_many::<T>(id.as_str()).into_iter().flatten().flatten().for_each(|value| set(run, value.clone()));
    };
    Flag { arg: arg.value_parser(ValueParser::new(parse)), apply: Box::new(apply), recorded }
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn arg(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).value_name(value_name)
}

fn list(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    arg(name, value_name, help).action(ArgAction::Append).value_delimiter(',')
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

/// Those of the flags that a request gives.
#[derive(Default)]
pub struct RunFlags(ArgMatches);

impl RunFlags {
    pub fn parse(words: impl IntoIterator<Item = String>) -> Result<Self> {
        let command = Self::augment_args(Command::new("").no_binary_name(true));
        command.try_get_matches_from(words).map(Self).map_err(Error::from)
    }

    pub(crate) fn apply(&self, settings: &mut Settings) {
        flags().iter().for_each(|flag| (flag.apply)(&self.0, settings));
    }

    pub(crate) fn starts(&self) -> Option<&PathBuf> {
        self.0.try_get_one("starts").ok()?
    }

    pub(crate) fn notation(&self) -> Option<Notation> {
        self.0.try_get_one("notation").ok()?.copied()
    }
}

impl Args for RunFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags().into_iter().map(|flag| flag.arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RunFlags {
    fn from_arg_matches(given: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(given.clone()))
    }

    fn update_from_arg_matches(&mut self, given: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(given).map(|flags| *self = flags)
    }
}
