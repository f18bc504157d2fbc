use std::path::{Path, PathBuf};

use serde::Serialize;
use tune2048_report::versus::ablation;
use tune2048_runtime::platform;
use tune2048_tuner::ablate::{Ablation, Losses, Removal};
use tune2048_tuner::stats::Interval;

use crate::output_file::OutputFile;
use crate::players::PLAYER_HELP;
use crate::verdicts::Figure;
use crate::{Activity, Context, Error, Overrides, PlayerRef, Result, Seed, Verdicts, clashes, parse, scores};

#[derive(clap::Args)]
pub struct Ablate {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    /// Games for the whole player and for each removal [default: 1000, or 100 beyond depth 3]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub games: Option<u64>,
    /// Also write the table to a .csv, .json or .md file
    #[arg(short, long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub play: Overrides,
}

/// The whole player's score, and what it loses without each term.
#[derive(Serialize)]
pub struct TermLosses {
    pub name: String,
    pub games: u64,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    /// What the losses are of, and the whole player's figure.
    pub objective: Figure,
    pub terms: Vec<TermLoss>,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct TermLoss {
    pub term: String,
    pub mean_score: f64,
    pub loss: f64,
    pub ci95: Option<Interval>,
    pub p_value: Option<f64>,
    pub verdict: &'static str,
    pub more_games: Option<u64>,
}

impl Ablate {
    pub fn run(self, context: &Context) -> Result<Verdicts<TermLosses>> {
        let player = self.player.resolve(&self.play, context)?;
        let weights = player.require_weights()?;
        clashes::check(&[("--out", self.out.as_deref())], clashes::files_of(&self.player, context))?;
        let file = self.out.as_deref().map(table_file).transpose()?;
        let games = self.games.unwrap_or(scores::default_games([weights.search]));
        let plan = Ablation::new(&weights, context.registry, games, self.seed.pick(context))?;
        let losses = context.during(Activity::Playing, plan.games(), |played| {
            plan.play(platform(context.runner, context.cancel, played))
        })?;

        let results = ablation::results(&player.name, &losses);
        let saved = file.map_or(Ok(()), |(name, mut file)| {
            results.table_files().iter().filter(|table| table.name == name).try_for_each(|it| file.write(&it.bytes))?;
            file.finish()
        });
        Ok(Verdicts { saved, ..Verdicts::new(TermLosses::of(player.name, &losses), results, context) })
    }
}

impl TermLosses {
    pub fn of(name: String, losses: &Losses) -> Self {
        let term = |Removal { term, without, loss, .. }: &Removal| TermLoss {
            term: term.clone(),
            mean_score: without.moments.mean(),
            loss: loss.difference,
            ci95: loss.ci95,
            p_value: loss.p_value,
            verdict: ablation::verdict(loss.verdict),
            more_games: loss.more_games,
        };
        let whole = &losses.whole.moments;
        Self {
            name,
            games: whole.count(),
            mean_score: whole.mean(),
            ci95: whole.mean_interval(),
            objective: Figure::of(losses.objective, &losses.whole),
            terms: losses.terms.iter().map(term).collect(),
            seed: losses.seed,
        }
    }
}

/// The name of the export that suits a path's ending, and the file to write it to.
fn table_file(path: &Path) -> Result<(String, OutputFile)> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        ending @ ("csv" | "json" | "md") => Ok((format!("terms.{ending}"), OutputFile::create(path)?)),
        _ => Err(Error::BadInput(format!("{} must end in .csv, .json or .md", path.display()))),
    }
}
