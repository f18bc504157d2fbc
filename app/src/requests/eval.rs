use std::path::PathBuf;

use serde::Serialize;
use tune2048_boards::Notation;
use tune2048_report::summary::capped_warning;
use tune2048_runtime::Stopwatch;
use tune2048_tuner::batch::{Job, Runner, Seeds};
use tune2048_tuner::compare::GameLog;
use tune2048_tuner::family::Dimension;
use tune2048_tuner::tally::{Summary, Tally, play_all};

use crate::error::exclusive;
use crate::output_file::OutputFile;
use crate::players::{ANY_PLAYER_HELP, Resolved};
use crate::programs::ProgramRunner;
use crate::starts::{Collection, Collector};
use crate::{
    Activity, Context, Error, Event, Overrides, PlayerRef, Result, Scores, Seed, boards, clashes, parse, scores,
};

#[derive(clap::Args)]
pub struct Eval {
    #[arg(help = ANY_PLAYER_HELP)]
    pub player: PlayerRef,
    /// Games to play [default: 1000, or 100 beyond depth 3]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub games: Option<u64>,
    /// Write each game's result to a CSV file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// A number to hand to a program with every board; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse::parameter_value)]
    pub parameter: Vec<Dimension>,
    #[command(flatten)]
    pub seed: Seed,
    /// Play from the positions in this file, each with no points, in place of whole games
    #[arg(long, value_name = "FILE", help_heading = "Start positions")]
    pub starts: Option<PathBuf>,
    /// What the numbers of those positions are: tiles, ranks, bitboard or decimal-bitboard
    #[arg(long, requires = "starts", help_heading = "Start positions")]
    pub notation: Option<Notation>,
    #[command(flatten)]
    pub collect: Collection,
    #[command(flatten)]
    pub play: Overrides,
}

#[derive(Serialize)]
pub struct Evaluation {
    #[serde(flatten)]
    pub scores: Scores,
    pub seed: u64,
    /// Such as `kaufer at depth 2`.
    #[serde(skip)]
    pub description: String,
    #[serde(skip)]
    pub summary: Summary,
    /// A file that cannot be written does not cost the scores.
    #[serde(skip)]
    pub saved: Result,
}

impl Eval {
    /// Whole games, with every default.
    pub fn of(player: PlayerRef) -> Self {
        let (games, csv, parameter, seed, starts, notation, collect, play) = Default::default();
        Self { player, games, csv, parameter, seed, starts, notation, collect, play }
    }

    pub fn run(self, context: &Context) -> Result<Evaluation> {
        let outputs = [("--csv", self.csv.as_deref()), ("--save-starts", self.collect.save_starts.as_deref())];
        clashes::check(&outputs, clashes::files_of(&self.player, context).into_iter().chain(self.starts.clone()))?;
        context.machine.check_move_timeout(self.player.program_name().is_some())?;
        let player = self.player.resolve_any(&self.play, &self.parameter, context)?;
        self.play(player, context)
    }

    /// Runs it, with its player resolved already.
    pub(super) fn play(self, player: Resolved, context: &Context) -> Result<Evaluation> {
        let starts = self
            .starts
            .map(|path| boards::starts(&path, player.strategy.rules().shape, self.notation, context))
            .transpose()?;
        let collector = Collector::new(&self.collect, context)?;
        exclusive(("--save-starts", collector.is_some()), ("a program", self.player.program_name().is_some()))?;
        let programs = ProgramRunner::new([&player.strategy], context)?;
        let runner = collector.as_ref().map_or(&programs as &dyn Runner, |collector| collector as &dyn Runner);
        let mut csv = self.csv.as_deref().map(OutputFile::create).transpose()?;
        let games = self.games.unwrap_or(scores::default_games(player.weights().map(|weights| weights.search)));
        let seed = self.seed.pick(context);
        let mut job = Job::new(player.strategy.clone(), Seeds::evaluation(seed, 0, games));
        job.starts = starts.unwrap_or_default().into();

        let mut log = csv.as_mut().map(|file| GameLog::by("game", file.writer()));
        let (mut tally, began) = (Tally::default(), Stopwatch::start());
        let each = |seed, game| {
            tally.push(game);
            (context.tell)(Event::Game(&player.name, seed, game));
            log.iter_mut().for_each(|log| log.record(&tally.moments().count().to_string(), seed, game));
        };
        context.during(Activity::Playing, games, |played| play_all(runner, &job, context.cancel, played, each))?;
        let (seconds, mut summary) = (began.elapsed().as_secs_f64(), tally.summary());
        // Games that begin late never came to the earlier stretches.
        summary.crises.retain(|_| job.starts.is_empty());

        let logged = log.map_or(Ok(()), GameLog::finish);
        let logged = logged.map_err(|cause| Error::writing(&self.csv.unwrap_or_default(), cause));
        let saved = logged.and_then(|()| csv.map_or(Ok(()), OutputFile::finish));
        let saved = saved.and(collector.map_or(Ok(()), Collector::finish));
        capped_warning(&player.name, &summary).iter().for_each(|warning| context.warn(warning));
        Ok(Evaluation {
            scores: Scores::of(&summary, seconds),
            seed,
            description: player.description(),
            summary,
            saved,
        })
    }
}
