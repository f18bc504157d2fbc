use std::time::Duration;

use tune2048_game::{Rules, Shape};
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::{Preset, Search, Weights, pruning_margin};
use tune2048_runtime::run::Run;
use tune2048_tuner::family::{Dimension, Fix};
use tune2048_tuner::run::{Routine, Settings, Subject};

use crate::error::{exclusive, needs};
use crate::players::Resolved;
use crate::programs::ProgramRunner;
use crate::run_flags::SPACE;
use crate::{Context, Overrides, PlayerRef, Result, RunOptions, Tuning, boards, clashes, parse, recorded, tuning};

const LARGE_BOARD_TIME: Duration = Duration::from_secs(120);
const DEFAULT_FAMILY: &str = "builtin:edge-blend";
/// On other boards than 4x4, blocks cost more time than they gain.
const DEFAULT_FAMILY_ELSEWHERE: &str = "builtin:blend";
/// Two published heuristics that are strong on the standard board.
const RIVALS: [&str; 2] = ["macroxue", "nneonneo"];
pub(super) const BEFORE_ANY_PHASE: &str =
    "These are the numbers that apply before any phase. `tune --phase` tunes those of a phase.";

#[derive(clap::Args, Default)]
pub struct Tune {
    /// What to tune: a preset, a weights file, a term, several joined by +, or exec:COMMAND [default: edge-blend on 4x4]
    #[arg(value_name = "FAMILY")]
    pub argument: Option<PlayerRef>,
    /// The same as the argument FAMILY
    #[arg(long)]
    pub family: Option<PlayerRef>,
    /// In place of a family: refine a player that is tuned already, with smaller first steps
    #[arg(long, value_name = "PLAYER")]
    pub from: Option<PlayerRef>,
    #[command(flatten)]
    pub options: RunOptions,
    /// A number of a program to tune, perhaps with :log or :int after it; may be repeated
    #[arg(long, value_name = "NAME=START:LOW:HIGH", value_parser = parse::parameter, help_heading = SPACE)]
    pub parameter: Vec<Dimension>,

    #[command(flatten)]
    pub play: Overrides,
}

impl Tune {
    pub fn run(self, context: &Context) -> Result<Tuning> {
        let (mut settings, start) = self.settings(context)?;
        let mut inputs = clashes::files_of(&self.family(), context);
        inputs.extend(self.options.flags.starts().cloned());
        let Some(Weights { search, rules, .. }) = settings.subject.weights().cloned() else {
            let context = &Context { runner: &ProgramRunner::new([&start.strategy], context)?, ..*context };
            return tuning::begin(settings, &start.description(), self.options, inputs, context);
        };
        settings.rivals = RIVALS.iter().map(|name| rival(name, search, &rules)).collect::<Result<_>>()?;
        tuning::begin(settings, &start.description_with(Some(search)), self.options, inputs, context)
    }

    fn family(&self) -> PlayerRef {
        let is_standard = self.play.rules.complete().shape == Shape::STANDARD;
        let default = if is_standard { DEFAULT_FAMILY } else { DEFAULT_FAMILY_ELSEWHERE };
        self.from.clone().or(self.family.clone()).or(self.argument.clone()).unwrap_or(default.into())
    }

    /// A run with no folder and no rivals, which has yet to be played.
    pub fn unsaved(self, context: &Context) -> Result<Run> {
        tuning::new_run(self.settings(context)?.0, context)
    }

    /// Such a run, as it was at one of its checkpoints.
    pub fn unsaved_at(checkpoint: &str) -> Result<Run> {
        Ok(Run::from_checkpoint(checkpoint, recorded::command)?)
    }

    /// A game on a large board can last a hundred times as long, so the usual budget would take hours.
    fn fit_large_board(&self, settings: &mut Settings, context: &Context) {
        if settings.games.or(settings.planned_games).is_some() || settings.time.is_some() || !settings.stages.is_empty()
        {
            return;
        }
        let Subject::Weights(start) = &mut settings.subject else { return };
        let search = start.search;
        let depth = (search.depth.is_none() && search.nodes.is_none()).then(|| {
            start.search = search.at_depth(1);
            "--depth 1 "
        });
        settings.time_may_grow = true;
        let time = humantime::format_duration(*settings.time.insert(LARGE_BOARD_TIME));
        let chosen = format!("{}--time {time}, or longer if it must", depth.unwrap_or_default());
        context.note(format_args!("Games on this board are long, so this run uses {chosen}"));
    }

    fn choose_node_search(&self, settings: &mut Settings, context: &Context) -> Result {
        let Subject::Weights(start) = &mut settings.subject else { return Ok(()) };
        if start.search.nodes.is_none() {
            return Ok(());
        }
        let own = self.family().resolve(&self.play.only_rules(), context)?.require_weights()?.search;
        // The user's own values and ranges may put the weights on any scale.
        let keeps_scale = settings.ranges.is_empty() && settings.fixes.iter().all(|fix| fix.value.is_none());
        let given = start.search;
        start.search = self.play.search_to_tune(own, pruning_margin(start).filter(|_| keeps_scale));
        // The stages at a fixed depth would widen it, since there pruning only costs points.
        if start.search.margin != given.margin {
            settings.fixes.push(Fix { name: "search.margin".to_owned(), value: None });
        }
        Ok(())
    }

    /// The run's settings, and its start.
    fn settings(&self, context: &Context) -> Result<(Settings, Resolved)> {
        exclusive(("--from", self.from.is_some()), ("--family", self.family.is_some()))?;
        exclusive(("FAMILY", self.argument.is_some()), ("--family", self.family.is_some()))?;
        exclusive(("FAMILY", self.argument.is_some()), ("--from", self.from.is_some()))?;
        let (family, flags) = (self.family(), &self.options.flags);
        context.machine.check_move_timeout(family.program_name().is_some())?;
        let start = family.resolve_any(&self.play, &self.parameter, context)?;
        let rules = start.strategy.rules();
        let starts =
            flags.starts().map(|path| boards::starts(path, rules.shape, flags.notation(), context)).transpose()?;
        let mut settings = match family.program_name() {
            Some(name) => self.program_settings(name, context)?,
            None => self.options.settings(start.require_weights()?.into(), context)?,
        };
        (settings.source, settings.refine) = (start.source.clone(), self.from.is_some());
        settings.joined_terms = start.joined_terms;
        self.choose_node_search(&mut settings, context)?;
        settings.starts = starts.unwrap_or_default().into();
        if has_long_games(&rules) {
            self.fit_large_board(&mut settings, context);
        }
        if settings.phase.is_none() && settings.subject.weights().is_some_and(|start| !start.phases.is_empty()) {
            context.note(BEFORE_ANY_PHASE);
        }
        Ok((settings, start))
    }

    fn program_settings(&self, name: &str, context: &Context) -> Result<Settings> {
        needs(("tuning a program", true), ("--parameter NAME=START:LOW:HIGH", !self.parameter.is_empty()))?;
        let program =
            Routine { name: name.to_owned(), arguments: self.parameter.clone(), rules: self.play.rules.clone() };
        let run = self.options.settings(Subject::Program(program), context)?;
        exclusive(("--phase", run.phase.is_some()), ("a program", true))?;
        let unfit = [("--stages", run.stages.len()), ("--fix", run.fixes.len()), ("--range", run.ranges.len())];
        unfit.into_iter().try_for_each(|(flag, count)| exclusive((flag, count > 0), ("a program", true)))?;
        Ok(run)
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
    shape.is_large() && !is_one_line && *max_moves > 5000 && goal.is_none_or(|goal| goal > 8192)
}
