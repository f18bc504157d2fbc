use std::path::{Path, PathBuf};

use serde::Serialize;
use tune2048_heuristic::Search;
use tune2048_report::versus;
use tune2048_runtime::files::Destination;
use tune2048_runtime::study::{Event as StudyEvent, Study};
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::family::{Fix, Range};
use tune2048_tuner::optimizer::Method;
use tune2048_tuner::stats::{Interval, Spread};
use tune2048_tuner::study::{self, Effect, FamilyResult, Findings, StudyRun, StudySettings};

use crate::folders::{self, check_force};
use crate::players::BUILT_IN_PREFIX;
use crate::verdicts::{self, Figure, NamedPair};
use crate::{
    Activity, Context, Depths, Error, Event, PlayerRef, Plots, Result, Seed, Verdicts, clashes, contestants, parse,
    recorded, reports, ways_on,
};

const DEFAULT_FAMILIES: [&str; 11] = [
    "grid",
    "snake",
    "empty",
    "smoothness",
    "kaufer",
    "snake+empty+smoothness",
    "snake4",
    "nneonneo",
    "macroxue",
    "ovolve",
    "blend",
];

#[derive(clap::Args)]
pub struct StudyRequest {
    /// Presets, weights files, terms, several of those joined by +, or random [default: eleven built-in families]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    pub families: Vec<PlayerRef>,
    /// In place of --families: every sum of these terms, which gives each term's effect
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', conflicts_with = "families")]
    pub subsets: Vec<String>,
    /// What to tune and rank by: mean, median, or the chance of a tile, as in reach:4096 [default: mean, or the chance of the goal]
    #[arg(long)]
    pub objective: Option<Objective>,
    /// Any of cma-noisy, cma, cma-full, cma-diagonal, ga and random; each tunes every family
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', default_value = "cma-noisy")]
    pub optimizers: Vec<Method>,
    /// Runs of each family with each optimizer [default: 3, and further ones for pairs that stay open]
    #[arg(long, value_name = "R", value_parser = |text: &str| parse::count(text, 1000))]
    pub repeats: Option<u64>,
    /// The budget of each run [default: 60k at depth 1, 3k at depth 2, otherwise 500]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub games: Option<u64>,
    /// Unseen games on which each run's result is scored [default: a tenth of --games, from 100 to 5000]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub final_games: Option<u64>,
    /// As in tune, for the families that have the parameter
    #[arg(long, value_name = "NAME[=VALUE]", value_delimiter = ',')]
    pub fix: Vec<Fix>,
    /// As in tune, for the families that have the parameter
    #[arg(long, value_name = "NAME=LOW:HIGH")]
    pub range: Vec<Range>,
    /// The study's folder [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Overwrite the study in that folder
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub plots: Plots,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub play: Depths,
}

#[derive(Serialize)]
pub struct StudyFigures {
    pub families: Vec<FamilyFigures>,
    pub left_out: Vec<LeftOut>,
    pub pairs: Vec<NamedPair>,
    pub effects: Vec<EffectFigures>,
    pub interactions: Vec<EffectFigures>,
    pub repeats: usize,
    pub games: u64,
    pub final_games: u64,
    pub seed: u64,
}

/// A family that could not play to the end.
#[derive(Serialize)]
pub struct LeftOut {
    pub name: String,
    pub cause: String,
}

#[derive(Serialize)]
pub struct EffectFigures {
    pub term: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beside: Option<String>,
    pub depth: Option<u32>,
    pub ratio: f64,
    pub ci95: Option<Interval>,
    pub p_value: Option<f64>,
    pub verdict: &'static str,
}

#[derive(Serialize)]
pub struct FamilyFigures {
    pub name: String,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    pub covers: Spread,
    pub untuned_mean_score: f64,
    pub untuned_ci95: Option<Interval>,
    pub optimizer: Option<Method>,
    pub runs: Vec<RunFigures>,
    pub depth: Option<u32>,
    pub objective: Figure,
    pub late_rise: Option<f64>,
}

#[derive(Serialize)]
pub struct RunFigures {
    pub folder: String,
    pub seed: u64,
    pub games: u64,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    pub on_bounds: Vec<String>,
}

impl StudyRequest {
    pub fn run(self, context: &Context) -> Result<Verdicts<StudyFigures>> {
        check_force(self.force, self.out.as_deref())?;
        let terms: Vec<String> = self.subsets.iter().map(|term| term.trim().to_owned()).collect();
        let named: Vec<PlayerRef> = if terms.is_empty() && self.families.is_empty() {
            DEFAULT_FAMILIES.iter().map(|name| PlayerRef::Named(format!("{BUILT_IN_PREFIX}{name}"))).collect()
        } else if terms.is_empty() {
            self.families
        } else {
            study::subsets(&terms)?.into_iter().map(PlayerRef::Named).collect()
        };
        let families = contestants::resolve(&named, &self.play.overrides, context)?;
        contestants::shared_search(&families, &self.play.overrides, "Give all one --depth")?;
        let depths: Vec<u32> = self.play.overrides.counts("depth").into_iter().flatten().collect();
        let own: Vec<Search> = families.iter().filter_map(|family| family.search()).collect();
        let search = self.play.overrides.search_to_tune(Search::common(&own), None);
        let families = families.into_iter().map(|family| family.with_search(|_| search)).collect();
        let mut settings = StudySettings::new(families, self.seed.pick(context));
        (settings.methods, settings.depths, settings.subsets_of) = (self.optimizers, depths, terms);
        settings.repeats = self.repeats.map_or(settings.repeats, |repeats| repeats as usize);
        (settings.further_runs, settings.objective) = (self.repeats.is_none(), self.objective);
        (settings.games, settings.final_games) = (self.games, self.final_games);
        settings.program_name = Some(context.program_name.to_owned());
        (settings.fixes, settings.ranges) = (self.fix, self.range);

        let inputs = named.iter().flat_map(|family| clashes::files_of(family, context)).collect();
        let destination = folders::destination(self.out, self.force, "study", inputs, context)?;
        let study = Study::create(settings, context.registry, &destination, recorded::command);
        let study = study.inspect_err(|_| destination.give_up())?;
        let Destination { path: folder, inputs, .. } = destination;
        let games = format::count(study.games_left());
        context.note(format_args!("Studying in {}: about {games} games", folder.display()));
        conclude(study, &folder, &inputs, self.plots, context)
    }
}

/// `resume` on a study's folder.
pub(super) fn resume(
    folder: &Path,
    games: Option<u64>,
    plots: Plots,
    context: &Context,
) -> Result<Verdicts<StudyFigures>> {
    folders::note_unknown_authors(folder, context);
    let study = Study::open(folder, context.registry, recorded::command)?;
    let budget = study.findings().games;
    if games.is_some_and(|games| games != budget) {
        let budget = format::count(budget);
        return Err(Error::BadInput(format!("a study keeps its budget of {budget} games a run: leave out --games")));
    }
    if study.games_left() > 0 {
        let left = format::count(study.games_left());
        context.note(format_args!("Resuming {}: at most about {left} games are left", folder.display()));
        reports::remove(folder)?;
    }
    conclude(study, folder, &[], plots, context)
}

fn conclude(
    mut study: Study,
    folder: &Path,
    inputs: &[PathBuf],
    plots: Plots,
    context: &Context,
) -> Result<Verdicts<StudyFigures>> {
    let tell = context.tell;
    let relay = |event: StudyEvent| match event {
        StudyEvent::Played(games) => tell(Event::Advanced(games)),
        StudyEvent::Begun(name, Some(run)) => tell(Event::Status(&format!("{name}, run {run}"))),
        StudyEvent::Begun(name, None) => tell(Event::Status(&format!("{name}, untuned"))),
        // A report that was drawn before the run ended no longer describes it.
        StudyEvent::Tuned(run) if plots.no_plots => _ = reports::remove(run),
        StudyEvent::Tuned(run) => _ = reports::draw_run(run, plots, context),
    };
    let found = context
        .during(Activity::Studying, study.games_left(), |_| study.finish(context.runner, context.cancel, &relay));
    let findings = found.map_err(|error| ways_on::after(error, folder, None, context))?;
    if let ([], [(name, fault), ..]) = (&findings.families[..], &findings.left_out[..]) {
        return Err(Error::BadInput(format!("no family could play to the end. In {name}, {fault}")));
    }
    let report = (!plots.no_plots).then(|| Ok(versus::study::report(&findings, folder, Path::new(""))?));
    let verdicts = Verdicts::new(figures(&findings, folder), versus::study::results(&findings), context);
    Ok(verdicts.saved_in(folder, inputs, report, context))
}

fn figures(findings: &Findings, folder: &Path) -> StudyFigures {
    let run = |run: &StudyRun| RunFigures {
        folder: folder.join(&run.folder).display().to_string(),
        seed: run.seed,
        games: run.games,
        mean_score: run.score.summary.moments.mean(),
        ci95: run.score.summary.moments.mean_interval(),
        on_bounds: run.on_bounds.clone(),
    };
    let family = |family: &FamilyResult| FamilyFigures {
        name: family.name.clone(),
        mean_score: family.mean.mean,
        ci95: family.mean.ci95,
        covers: family.mean.spread,
        untuned_mean_score: family.untuned.summary.moments.mean(),
        untuned_ci95: family.untuned.summary.moments.mean_interval(),
        optimizer: family.method,
        runs: family.runs.iter().map(run).collect(),
        depth: family.depth.or(findings.search.and_then(|search| search.fixed_depth())),
        objective: Figure { name: findings.objective, value: family.value.mean, ci95: family.value.ci95 },
        late_rise: family.late_rise,
    };
    let effect = |Effect { term, beside, depth, ratio, .. }| {
        let verdict = if beside.is_some() { versus::interaction } else { versus::ablation::verdict }(ratio.verdict);
        EffectFigures { term, beside, depth, ratio: ratio.ratio, ci95: ratio.ci95, p_value: ratio.p_value, verdict }
    };
    let (effects, interactions) = findings.effects.iter().cloned().map(effect).partition(|it| it.beside.is_none());
    let &Findings { repeats, games, final_games, seed, .. } = findings;
    let pairs = verdicts::named(&findings.pairs, |index| &findings.families[index].name);
    StudyFigures {
        families: findings.families.iter().map(family).collect(),
        left_out: findings.left_out.iter().cloned().map(|(name, cause)| LeftOut { name, cause }).collect(),
        pairs,
        effects,
        interactions,
        repeats,
        games,
        final_games,
        seed,
    }
}
