use std::path::PathBuf;
use std::time::Duration;

use tune2048_game::{Notation, Rules, Shape};
use tune2048_search::weights::{IntendedRules, PhaseRule};
use tune2048_search::{Preset, Search, Weights};
use tune2048_tuner::Objective;
use tune2048_tuner::family::{Fix, Range};
use tune2048_tuner::run::function::Argument;
use tune2048_tuner::run::{Run, RunError, RunResult, Settings, Stage};

use crate::error::{exclusive, needs};
use crate::players::Resolved;
use crate::programs::ProgramRunner;
use crate::tuning::{self, BUDGET};
use crate::{Context, Overrides, PlayerRef, Result, RunOptions, Tuning, boards, capacity, clashes, parse};

const LARGE_BOARD_TIME: Duration = Duration::from_secs(120);
const LARGE_BOARD_FINAL_GAMES: u64 = 100;
const DEFAULT_FAMILY: &str = "builtin:blend";
/// Two published heuristics that are strong on the standard board.
const RIVALS: [&str; 2] = ["macroxue", "nneonneo"];
pub(super) const BEFORE_ANY_PHASE: &str =
    "These are the numbers that apply before any phase. `tune --phase` tunes those of a phase.";
const SPACE: &str = "Parameters (`list FAMILY` names them)";

#[derive(clap::Args, Default)]
pub struct Tune {
    /// What to tune: a preset's name, a weights file, a term, several of those joined by +, or exec:COMMAND [default: blend]
    #[arg(long)]
    pub family: Option<PlayerRef>,
    /// In place of a family: refine a player that is tuned already, with smaller first steps
    #[arg(long, value_name = "PLAYER")]
    pub from: Option<PlayerRef>,
    #[command(flatten)]
    pub options: RunOptions,
    /// Stages at other depths, played first and counted in the budget, such as 1:200k,2:20k; a stage may add its
    /// own :POPULATION:GAMES_PER_CANDIDATE:STEP
    #[arg(long, value_name = "DEPTH:GAMES", value_delimiter = ',', value_parser = parse::stage, help_heading = BUDGET)]
    pub stages: Vec<Stage>,
    /// Have the last stage play from these positions, which `eval --save-starts` collects
    #[arg(long, value_name = "FILE", help_heading = BUDGET)]
    pub starts: Option<PathBuf>,
    /// What the numbers of those positions are: tiles, ranks, bitboard or decimal-bitboard
    #[arg(long, requires = "starts", help_heading = BUDGET)]
    pub notation: Option<Notation>,
    /// Have the last stage play only the crises in which games are lost. Each such episode counts as a game
    #[arg(long, help_heading = BUDGET)]
    pub crises: bool,
    /// Tune only the numbers for positions with so many different large tiles, as in 4x1024, and add them if need be
    #[arg(long, value_name = "COUNTxTILE", help_heading = SPACE)]
    pub phase: Option<PhaseRule>,
    /// Hold a parameter or a whole term at its start, or at VALUE; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]", value_delimiter = ',', help_heading = SPACE)]
    pub fix: Vec<Fix>,
    /// Search a parameter in this range, perhaps with :log or :linear after it; may be repeated
    #[arg(long, value_name = "NAME=LOW:HIGH", help_heading = SPACE)]
    pub range: Vec<Range>,
    /// A number of a program to tune, perhaps with :log after it; may be repeated
    #[arg(long, value_name = "NAME=START:LOW:HIGH", value_parser = parse::parameter, help_heading = SPACE)]
    pub parameter: Vec<Argument>,

    #[command(flatten)]
    pub play: Overrides,
}

impl Tune {
    pub fn run(self, context: &Context) -> Result<Tuning> {
        let (mut settings, start) = self.settings(context)?;
        let mut inputs = clashes::files_of(&self.family(), context);
        inputs.extend(self.starts.clone());
        if settings.function.is_some() {
            let runner = &ProgramRunner::tuning(&start.strategy, context)?;
            return tuning::begin(
                settings,
                &start.description(),
                self.options,
                inputs,
                &Context { runner, ..*context },
            );
        }
        settings.rivals = RIVALS
            .iter()
            .map(|name| rival(name, settings.start.search, &settings.start.rules))
            .collect::<Result<_>>()?;
        let subject = start.description_with(Some(settings.start.search));
        tuning::begin(settings, &subject, self.options, inputs, context)
    }

    fn family(&self) -> PlayerRef {
        self.from.clone().or(self.family.clone()).unwrap_or(DEFAULT_FAMILY.into())
    }

    /// A run with no folder and no rivals. Gives its best weights once it has played a generation, and its result
    /// unless it was interrupted.
    pub fn run_unsaved(self, context: &Context) -> Result<(Option<Weights>, Option<RunResult>)> {
        let mut run = Run::new(self.settings(context)?.0, context.registry, context.runner, context.cancel)?;
        capacity::check_population(&run)?;
        let result = match tuning::follow(&mut run, context) {
            Err(RunError::Cancelled(_)) => None,
            result => Some(result?),
        };
        Ok(((run.games_played() > 0).then(|| run.best()), result))
    }

    /// A game on a large board can last a hundred times as long, so the usual budget would take hours.
    fn fit_large_board(&self, settings: &mut Settings, context: &Context) {
        if settings.games.or(settings.planned_games).is_some() || settings.time.is_some() || !settings.stages.is_empty()
        {
            return;
        }
        let search = settings.start.search;
        let depth = (search.depth.is_none() && search.nodes.is_none()).then(|| {
            settings.start.search = search.at_depth(1);
            "--depth 1 "
        });
        let final_games = *settings.final_games.get_or_insert(LARGE_BOARD_FINAL_GAMES);
        let time = humantime::format_duration(*settings.time.insert(LARGE_BOARD_TIME));
        let chosen = format!("{}--time {time} --final-games {final_games}", depth.unwrap_or_default());
        context.note(format_args!("Games on this board are long, so this run uses {chosen}"));
    }

    /// The run's settings, and its start.
    fn settings(&self, context: &Context) -> Result<(Settings, Resolved)> {
        self.options.check()?;
        exclusive(("--from", self.from.is_some()), ("--family", self.family.is_some()))?;
        let family = self.family();
        context.machine.check_move_timeout(family.program_name().is_some())?;
        let start = family.resolve_any(&self.play, &self.parameter, context)?;
        let shape = start.strategy.rules().shape;
        let starts =
            self.starts.as_deref().map(|path| boards::starts(path, shape, self.notation, context)).transpose()?;
        let mut settings = match family.program_name() {
            Some(_) => self.program_settings(&start, context)?,
            None => {
                let mut settings = Settings::new(start.require_weights()?, self.options.seed.pick(context));
                (settings.fixes, settings.ranges) = (self.fix.clone(), self.range.clone());
                settings
            }
        };
        self.options.apply(&mut settings);
        (settings.source, settings.program) = (start.source.clone(), Some(context.program_name.to_owned()));
        (settings.refine, settings.stages) = (self.from.is_some(), self.stages.clone());
        if settings.function.is_none() && has_long_games(&start.strategy.rules()) {
            self.fit_large_board(&mut settings, context);
        }
        (settings.crises, settings.phase) = (self.crises, self.phase);
        if self.phase.is_none() && !settings.start.phases.is_empty() {
            context.note(BEFORE_ANY_PHASE);
        }
        settings.starts = starts.unwrap_or_default();
        settings.starts_source = self.starts.as_ref().map(|path| path.display().to_string());
        settings.starts_notation = self.notation.map(|notation| notation.to_string());
        Ok((settings, start))
    }

    fn program_settings(&self, program: &Resolved, context: &Context) -> Result<Settings> {
        needs(("tuning a program", true), ("--parameter NAME=START:LOW:HIGH", !self.parameter.is_empty()))?;
        exclusive(("--phase", self.phase.is_some()), ("a program", true))?;
        let unfit = [("--stages", self.stages.len()), ("--fix", self.fix.len()), ("--range", self.range.len())];
        unfit.into_iter().try_for_each(|(flag, count)| exclusive((flag, count > 0), ("a program", true)))?;
        let mut settings = Settings::for_function(&program.name, &self.parameter, self.options.seed.pick(context));
        settings.start.rules = self.play.rules.clone();
        settings.objective = self.play.rules.goal.map_or(settings.objective, Objective::Reach);
        Ok(settings)
    }
}

/// A preset under another player's rules and search, but for margins, which are in that player's own units.
pub(super) fn rival(name: &str, search: Search, rules: &IntendedRules) -> Result<Weights> {
    let mut rival = Preset::find(name)?.weights(rules.complete().shape);
    (rival.rules, rival.search) = (rules.clone(), search);
    (rival.search.margin, rival.search.futility) = (None, None);
    Ok(rival)
}

/// Whether the board is larger than 4x4, and nothing ends its games as early as they end there.
fn has_long_games(Rules { shape, max_moves, goal, .. }: &Rules) -> bool {
    let is_one_line = (0..shape.axes()).any(|axis| shape.length(axis) == shape.cells());
    shape.cells() > Shape::STANDARD.cells() && !is_one_line && *max_moves > 5000 && goal.is_none_or(|goal| goal > 8192)
}
