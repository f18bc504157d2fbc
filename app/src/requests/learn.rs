use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use tune2048_game::Shape;
use tune2048_heuristic::network::Tuples;
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::{Preset, Search};
use tune2048_report::run::Conclusion;
use tune2048_runtime::Error as RunError;
use tune2048_runtime::files::BEST;
use tune2048_runtime::learn::{self, Block, Budget, Learning, Record, Settings};
use tune2048_text::format;
use tune2048_tuner::learn::{Cooling, networks_for};
use tune2048_tuner::stats::Interval;

use super::tune::rival;
use crate::error::{exclusive, needs};
use crate::folders::{self, RUNS, check_force};
use crate::run_flags::BUDGET;
use crate::tuning::Rival;
use crate::{
    Activity, Context, Error, Event, Machine, Overrides, Plots, Result, Seed, capacity, parse, reports, ways_on,
};

const DEFAULT_TIME: Duration = Duration::from_secs(50);
/// About what a thread learns from in a second. It only chooses the network of a timed run.
const MOVES_A_SECOND: f64 = 500_000.0;
const METHOD: &str = "Method";

#[derive(clap::Args)]
#[command(mut_arg("depth", |flag| flag.help("Moves that the result looks ahead; training looks one [default: 1]")))]
pub struct Learn {
    /// Tuples of cells as hex digits, or names such as 4x6, as in relative:4x6,0123 [default: to suit the budget]
    #[arg(long, value_name = "NETWORK")]
    pub network: Option<Tuples>,
    /// The run's folder [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Overwrite the run in that folder
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub plots: Plots,
    #[command(flatten)]
    pub seed: Seed,
    /// Moves to train on, such as 250M
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    pub moves: Option<u64>,
    /// In place of --moves: how long to train, such as 90s or 1h30m [default: 50s]
    #[arg(long, value_parser = parse::time, help_heading = BUDGET)]
    pub time: Option<Duration>,
    /// Unseen games on which the result and a readable rival are each scored [default: to suit the depth]
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    pub final_games: Option<u64>,
    /// How far back a game's later points reach in one update, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "X", help_heading = METHOD)]
    pub lambda: Option<f32>,
    /// The share of an error that one update mends, before temporal coherence lowers it [default: 1]
    #[arg(long, value_name = "X", help_heading = METHOD)]
    pub rate: Option<f32>,
    /// The moves that are learned at a fifth of the rate, as a recorded command gives them [default: the last seventh]
    #[arg(long, value_name = "FROM..TO", value_parser = parse::cooling, help_heading = METHOD)]
    pub cool: Option<Cooling>,
    /// How often to replay the end of a game of 70,000 points or more, with ten drills each, from 0 to 100 [default: 4]
    #[arg(long, value_name = "N", help_heading = METHOD)]
    pub replays: Option<u32>,
    #[command(flatten)]
    pub play: Overrides,
}

/// A finished run. Its scores are on unseen games.
#[derive(Serialize)]
pub struct Learned {
    /// The path of best.json.
    pub best: String,
    /// These three are of the training.
    pub moves: u64,
    pub moves_per_second: f64,
    pub games: u64,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    pub final_games: u64,
    pub truncated: u64,
    pub rivals: Vec<Rival>,
    /// Whether the recorded command gives the same tables again, as it does on one thread.
    pub repeatable: bool,
    pub report: Option<String>,
    pub seed: u64,
    #[serde(skip)]
    pub chart: Option<PathBuf>,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

impl Learn {
    pub fn run(self, context: &Context) -> Result<Learned> {
        check_force(self.force, self.out.as_deref())?;
        let settings = self.settings(context)?;
        check_capacity(&settings, self.out.as_deref().unwrap_or(RUNS.as_ref()), 2, context)?;
        let destination = folders::destination(self.out, self.force, "network", Vec::new(), context)?;
        let folder = &destination.path;
        let budget = match settings.budget {
            Budget::Moves(moves) => format::counted(moves, "move"),
            Budget::Time(time) => humantime::format_duration(time).to_string(),
        };
        let note = format!("Learning the network {} for {budget}, in {}", settings.tuples, folder.display());
        let run = context.local.install(|| Learning::create(settings, &destination))?;
        context.note(note);
        conclude(run, folder, self.plots, context)
    }

    fn settings(&self, context: &Context) -> Result<Settings> {
        exclusive(("--time", self.time.is_some()), ("--moves", self.moves.is_some()))?;
        needs(("--cool", self.cool.is_some()), ("--moves", self.moves.is_some()))?;
        let (search, rules) = (self.play.search(Search::default().at_depth(1)), self.play.rules.complete());
        let time = self.time.unwrap_or(DEFAULT_TIME);
        let threads = context.local.install(rayon::current_num_threads);
        let moves = self.moves.unwrap_or((time.as_secs_f64() * threads as f64 * MOVES_A_SECOND) as u64);
        let tuples = match &self.network {
            Some(tuples) => tuples.clone(),
            None => networks_for(rules.shape, moves).map_err(Error::bad_input)?.swap_remove(0),
        };
        let mut cooling = Cooling::default();
        self.moves.into_iter().for_each(|moves| cooling.plan_for(0, moves));
        let (champion, final_games) = match search.fixed_depth() {
            Some(1) => ("champion-d1", 2000),
            Some(2) => ("champion-d2", 200),
            _ => ("champion-d3", 50),
        };
        let rival_name = if Preset::find(champion)?.fits(rules.shape) { champion } else { "macroxue" };
        let rules = IntendedRules::from(&rules);
        let settings = Settings {
            tuples,
            lambda: self.lambda.unwrap_or(0.5),
            replays: self.replays.unwrap_or(4),
            cooling: Some(self.cool.clone().unwrap_or(cooling)),
            rate: self.rate.unwrap_or(1.0),
            budget: self.moves.map_or(Budget::Time(time), Budget::Moves),
            final_games: self.final_games.unwrap_or(final_games),
            rival: rival(rival_name, search, &rules)?,
            seed: self.seed.pick(context),
            program: context.program_name.to_owned(),
            search,
            rules,
        };
        Ok(settings.check(context.registry).map(|()| settings)?)
    }
}

/// `saves` is how many of the two saves that it needs room for are still to be made.
fn check_capacity(Settings { tuples, rules, .. }: &Settings, folder: &Path, saves: u64, context: &Context) -> Result {
    let ([memory, disk], what) = (learn::needs(tuples), format!("learning {tuples}"));
    capacity::LEARNING.check(memory).map_err(|shortage| {
        let example = strongest_that_fits(rules.complete().shape).map(|it| format!(": {it} would fit"));
        Error::OutOfMemory(format!("{shortage}{}", example.unwrap_or_default()))
    })?;
    capacity::check_disk(&what, disk / 2 * saves, folder)?;
    let [tables, memory, disk] = [4 * tuples.entries() as u64, memory, disk].map(format::bytes);
    context.note(format_args!("The tables take {tables}. Learning needs about {memory} of memory and {disk} of disk"));
    Ok(())
}

fn strongest_that_fits(shape: Shape) -> Option<Tuples> {
    let fits = |tuples: &Tuples| capacity::LEARNING.check(learn::needs(tuples)[0]).is_ok();
    networks_for(shape, u64::MAX).ok()?.into_iter().find(fits)
}

pub(super) fn resume(folder: &Path, moves: Option<u64>, plots: Plots, context: &Context) -> Result<Learned> {
    let mut run = Learning::open(folder, context.registry)?;
    moves.map_or(Ok(()), |moves| run.extend(moves))?;
    let (record, mut one_thread) = (run.record(), None);
    if run.has_training_left() {
        let made = record.latest().moves;
        check_capacity(&record.learning, folder, if made > 0 { 1 } else { 2 }, context)?;
        if record.threads == 1 && context.machine.threads.is_none() {
            one_thread = Some(Machine { threads: Some(1), ..context.machine }.runner(context.registry)?);
        }
        let how = one_thread.as_ref().map_or("", |_| ", on one thread as before; --threads gives it more");
        context.note(format_args!("Resuming {} after {}{how}", folder.display(), format::counted(made, "move")));
    }
    if run.record().result.is_none() {
        folders::note_unknown_authors(folder, context);
        run.reopen().map_err(|error| ways_on::after(error, folder, None, context))?;
        reports::remove(folder)?;
    }
    conclude(run, folder, plots, &Context { local: one_thread.as_ref().unwrap_or(context.local), ..*context })
}

/// Trains and scores what is left of the run in `folder`, and draws it.
fn conclude(mut run: Learning, folder: &Path, plots: Plots, context: &Context) -> Result<Learned> {
    finish(&mut run, context).map_err(|error| ways_on::after(error, folder, None, context))?;
    let record = run.record();
    let unscored = || Error::BadInput(format!("the run in {} has no tables to score", folder.display()));
    let ([score, rival], conclusion) =
        record.result.as_ref().zip(tune2048_report::learning::conclusion(record)).ok_or_else(unscored)?;
    conclusion.warnings.iter().for_each(|warning| context.warn(warning));
    let Block { moves, games, .. } = record.latest();
    let drawn = reports::draw_run(folder, plots, context);
    Ok(Learned {
        best: reports::noting_other_name(run.best_path(), BEST, context).display().to_string(),
        moves,
        moves_per_second: moves as f64 / record.time.as_secs_f64().max(1e-9),
        games,
        mean_score: score.moments.mean(),
        ci95: score.moments.mean_interval(),
        final_games: score.moments.count(),
        truncated: score.truncated,
        rivals: vec![Rival::of(record.learning.rival.name.as_deref().unwrap_or_default(), rival, score)],
        repeatable: record.is_repeatable(),
        report: drawn.as_ref().map(|drawn| drawn.page.display().to_string()),
        seed: record.learning.seed,
        chart: drawn.and_then(|drawn| drawn.chart),
        conclusion,
    })
}

fn finish(run: &mut Learning, context: &Context) -> Result<(), RunError> {
    let progress = |record: &Record| match record.learning.budget {
        Budget::Moves(moves) => [record.latest().moves, moves],
        Budget::Time(time) => [record.time, time].map(|time| time.as_millis() as u64),
    };
    let [before, total] = progress(run.record());
    let tell = |record: &Record, block: Option<Block>| {
        (context.tell)(Event::Reached(progress(record)[0] - before));
        if context.cancel.is_cancelled() {
            (context.tell)(Event::Status("saving the network"));
        } else if let Some(Block { moves, scores, .. }) = block {
            let status = format!("{}, mean {}", format::counted(moves, "move"), format::number(scores.mean()));
            (context.tell)(Event::Status(&status));
        }
    };
    let train = || run.train(context.cancel, &tell);
    context.during(Activity::Learning, total.saturating_sub(before), |_| context.local.install(train))?;
    let games = 2 * run.record().learning.final_games;
    context.during(Activity::Scoring, games, |played| run.score(context.runner, context.cancel, played))
}
