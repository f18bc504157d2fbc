use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use tune2048_heuristic::{Preset, TermUse};
use tune2048_report::growth;
use tune2048_report::run::Conclusion;
use tune2048_report::summary::mean_score;
use tune2048_runtime::Error as RunError;
use tune2048_runtime::files::BEST;
use tune2048_runtime::grow::{self, Growth};
use tune2048_text::format;
use tune2048_tuner::family::Family;
use tune2048_tuner::grow::{GrowSettings, GrowState, INVENTED, Step, Task};
use tune2048_tuner::stats::{Interval, Ratio};

use super::tune::rival;
use crate::error::{exclusive, needs};
use crate::folders::{self, check_force};
use crate::run_flags::BUDGET;
use crate::{
    Activity, Context, Error, Event, Overrides, PlayerRef, Plots, Result, Seed, clashes, parse, recorded, reports,
    ways_on,
};

const DEFAULT_TIME: Duration = Duration::from_secs(300);
/// The strongest comes first, since a timed run takes its games for those of a grown player.
const PUBLISHED: [&str; 5] = ["macroxue", "nneonneo", "snake", "kaufer", "ovolve"];

#[derive(clap::Args)]
pub struct Grow {
    /// What to add terms to: a preset, a weights file, a run folder, or terms joined by + [default: nothing]
    #[arg(value_name = "PLAYER")]
    pub player: Option<PlayerRef>,
    /// The most numbers that the weights file may hold in its terms and its loss rule
    #[arg(long, value_name = "N", value_parser = |text: &str| parse::count(text, Family::MAX_DIMENSIONS as u64))]
    pub max_numbers: Option<u64>,
    /// Try only these: terms, weights files with formulas, and `invented` [default: all terms, and invented ones]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    pub terms: Vec<String>,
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
    /// How long to run, such as 90s or 1h30m [default: 5m]
    #[arg(long, value_parser = parse::time, help_heading = BUDGET)]
    pub time: Option<Duration>,
    /// In place of --time: games to play in all, such as 500k
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    pub games: Option<u64>,
    /// The budget to size the rounds for, as the recorded command of a timed or extended run gives it
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET, hide_short_help = true)]
    pub planned_games: Option<u64>,
    #[command(flatten)]
    pub play: Overrides,
}

/// A finished run. Its scores are on unseen games.
#[derive(Serialize)]
pub struct Grown {
    /// The path of best.json.
    pub best: String,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    pub steps: Vec<StepFigures>,
    pub games: u64,
    pub report: Option<String>,
    pub seed: u64,
    #[serde(skip)]
    pub chart: Option<PathBuf>,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

#[derive(Serialize)]
pub struct StepFigures {
    /// The label of the term that it added.
    pub term: Option<String>,
    pub change: String,
    pub numbers: usize,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    /// The path of its weights file.
    pub weights: String,
    /// The share by which it beats the step before.
    pub gain: Option<f64>,
    pub gain_ci95: Option<Interval>,
    /// What the added term measures.
    pub meaning: Option<String>,
    /// These two are of the term that it added or changed.
    pub formula: Option<String>,
    pub python: Option<String>,
    /// A board on which the added term counts.
    pub example: Option<String>,
}

impl Grow {
    pub fn run(self, context: &Context) -> Result<Grown> {
        check_force(self.force, self.out.as_deref())?;
        let (settings, subject) = self.settings(context)?;
        let named = self.player.iter().cloned().chain(self.terms.iter().map(|name| name.trim().into()));
        let inputs = named.flat_map(|player| clashes::files_of(&player, context)).collect();
        let budget = match settings.time {
            Some(time) => humantime::format_duration(time).to_string(),
            None => format::counted(self.games.unwrap_or(0), "game"),
        };
        let state = Growth::plan(settings, context.registry, context.runner, context.cancel)?;
        let name = state.file_of(None, recorded::growing).name.unwrap_or_default();
        let destination = folders::destination(self.out, self.force, &name, inputs, context)?;
        let run = Growth::create(state, &destination, recorded::growing)?;
        context.note(format_args!("Growing {subject}: {budget}, in {}", destination.path.display()));
        conclude(run, &destination.path, self.plots, context)
    }

    /// The settings, and what notes call the start.
    fn settings(&self, context: &Context) -> Result<(GrowSettings, String)> {
        exclusive(("--time", self.time.is_some()), ("--games", self.games.is_some()))?;
        needs(("--planned-games", self.planned_games.is_some()), ("--games", self.games.is_some()))?;
        let nothing = PlayerRef::Given("from nothing".to_owned(), GrowSettings::nothing().into());
        let player = self.player.as_ref().unwrap_or(&nothing).resolve(&self.play, context)?;
        let start = player.require_weights()?;
        let (invented, named): (Vec<&str>, Vec<&str>) =
            self.terms.iter().map(|name| name.trim()).partition(|name| name.eq_ignore_ascii_case(INVENTED));
        let terms = named.iter().map(|name| self.terms_of(name, context)).collect::<Result<Vec<_>>>()?.concat();
        let fits = |name: &&&str| Preset::find(name).is_ok_and(|preset| preset.fits(start.rules.complete().shape));
        let published = PUBLISHED.iter().filter(fits).map(|name| rival(name, start.search, &start.rules));
        let settings = GrowSettings {
            source: self.player.as_ref().map(|_| player.source.clone()),
            program_name: context.program_name.to_owned(),
            joined_terms: player.joined_terms,
            games: self.games,
            time: self.games.is_none().then(|| self.time.unwrap_or(DEFAULT_TIME)),
            planned_games: self.planned_games,
            max_numbers: self.max_numbers.map(|most| most as usize),
            terms: (!self.terms.is_empty()).then_some(terms),
            term_sources: self.terms.clone(),
            invents: self.terms.is_empty() || !invented.is_empty(),
            published: published.collect::<Result<_>>()?,
            seed: self.seed.pick(context),
            start,
        };
        Ok((settings, player.description()))
    }

    /// A term, even where a preset has its name, or else all terms of a player.
    fn terms_of(&self, name: &str, context: &Context) -> Result<Vec<TermUse>> {
        if name.is_empty() {
            return Err(Error::bad_input("--terms lacks a name on one side of a comma"));
        } else if let Ok(term) = context.registry.find(name) {
            return Ok(vec![TermUse::new(term.name())]);
        }
        let weights = PlayerRef::from(name).resolve(&self.play.only_rules(), context)?.require_weights()?;
        Ok(weights.require_terms().map(|()| weights.terms)?)
    }
}

pub(super) fn resume(folder: &Path, games: Option<u64>, plots: Plots, context: &Context) -> Result<Grown> {
    let mut run = Growth::open(folder, recorded::growing)?;
    run.state().settings.start.check(context.registry)?;
    games.map_or(Ok(()), |games| run.extend(games))?;
    if run.state().next_task().is_some() {
        folders::note_unknown_authors(folder, context);
        run.reopen().map_err(|error| ways_on::after(error, folder, None, context))?;
        reports::remove(folder)?;
        context.note(format_args!(
            "Resuming {} after {}",
            folder.display(),
            format::counted(run.state().games(), "game")
        ));
    }
    conclude(run, folder, plots, context)
}

/// Plays what is left of the run in `folder`, and draws it.
fn conclude(mut run: Growth, folder: &Path, plots: Plots, context: &Context) -> Result<Grown> {
    follow(&mut run, context).map_err(|error| ways_on::after_start(error, run.is_saved(), folder, None, context))?;
    let (state, ladder) = (run.state(), run.state().ladder());
    let (Some(last), Some(conclusion)) = (ladder.last(), growth::conclusion(state)) else {
        return Err(Error::BadInput(format!("the run in {} has no step", folder.display())));
    };
    conclusion.warnings.iter().for_each(|warning| context.warn(warning));
    let steps = ladder.iter().zip(growth::gains(&ladder)).zip(Growth::step_files(state, folder));
    let drawn = reports::draw_run(folder, plots, context);
    Ok(Grown {
        best: reports::noting_other_name(run.best_path(), BEST, context).display().to_string(),
        mean_score: last.score.moments.mean(),
        ci95: last.score.mean_interval(),
        steps: steps.map(|((step, gain), file)| StepFigures::of(step, gain, &folder.join(file), context)).collect(),
        games: state.games(),
        report: drawn.as_ref().map(|drawn| drawn.page.display().to_string()),
        seed: state.settings.seed,
        chart: drawn.and_then(|drawn| drawn.chart),
        conclusion,
    })
}

impl StepFigures {
    fn of(step: &Step, gain: Option<Ratio>, file: &Path, context: &Context) -> Self {
        Self {
            term: step.added(),
            change: step.change.clone(),
            numbers: step.weights.numbers(),
            mean_score: step.score.moments.mean(),
            ci95: step.score.mean_interval(),
            weights: file.display().to_string(),
            gain: gain.map(|it| growth::share_gained(it).value),
            gain_ci95: gain.and_then(|it| growth::share_gained(it).interval).map(Interval::from),
            meaning: step.addition.as_ref().map(|addition| addition.meaning.clone()),
            formula: growth::formula(step, context.registry),
            python: reports::python_of(step, context),
            example: step.addition.as_ref().and_then(|addition| Some(addition.example.as_ref()?.to_string())),
        }
    }
}

/// Plays a run to its end, and tells of its progress.
fn follow(run: &mut Growth, context: &Context) -> Result<(), RunError> {
    let (began, time_left, tell) = (Instant::now(), run.state().time_left(), context.tell);
    let games_left = run.state().settings.games.unwrap_or(0).saturating_sub(run.state().games());
    let relay = |event: grow::Event| match event {
        grow::Event::Played(_) if time_left.is_some() => tell(Event::Reached(began.elapsed().as_millis() as u64)),
        grow::Event::Played(games) => tell(Event::Advanced(games)),
        grow::Event::Begun(Task::TuneStart) => tell(Event::Status("tuning the player's own numbers")),
        grow::Event::Begun(Task::Choose) => tell(Event::Status("trying changes")),
        grow::Event::Begun(Task::Test(change)) => tell(Event::Status(&format!("testing: {change}"))),
        grow::Event::Begun(Task::End) => tell(Event::Status("tuning the last step on")),
        grow::Event::Climbed(state) => latest_step(state).into_iter().for_each(|note| context.note(note)),
    };
    let steps = time_left.map_or(games_left, |time| time.as_millis() as u64);
    context.during(Activity::Growing, steps, |_| run.finish(context.registry, context.runner, context.cancel, &relay))
}

fn latest_step(state: &GrowState) -> Option<String> {
    let (index, step) = state.ladder().into_iter().enumerate().next_back()?;
    let numbers = format::counted(step.weights.numbers() as u64, "number");
    Some(format!("Step {index}, {}: {} with {numbers}", step.change, mean_score(&step.score)))
}
