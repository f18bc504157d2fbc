use std::path::PathBuf;

use serde::Serialize;
use tune2048_heuristic::Search;
use tune2048_report::versus::comparison;
use tune2048_runtime::files::{Destination, Draft};
use tune2048_runtime::platform;
use tune2048_tuner::Objective;
use tune2048_tuner::batch::Outcome;
use tune2048_tuner::compare::{Comparison, Contest, Contestant, GameLog};
use tune2048_tuner::family::Dimension;

use crate::error::{exclusive, needs};
use crate::folders::{self, check_force};
use crate::programs::ProgramRunner;
use crate::verdicts::{self, Figure, NamedPair};
use crate::{
    Activity, Context, Error, Event, PlayerRef, Result, Scores, Seed, Sweep, Verdicts, clashes, contestants, parse,
    reports, scores,
};

const GAMES_FILE: &str = "games.csv";
/// With --until-decided, the default cap is this many times the default games.
const PATIENCE: u64 = 50;

/// Under its own name, since clap takes a nested `Vec` for several values of each flag.
type Values = Vec<Dimension>;

#[derive(clap::Args)]
pub struct Compare {
    /// Presets, weights files, run folders, terms, several of those joined by +, random, or exec:COMMAND
    #[arg(value_name = "PLAYER", required = true)]
    pub players: Vec<PlayerRef>,
    /// Games for each player [default: 1000, or 100 beyond depth 3; with --until-decided a cap, 50 times as high]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub games: Option<u64>,
    /// What to rank by: mean, median, or the chance of a tile, as in reach:4096 [default: mean, or the chance of the goal]
    #[arg(long)]
    pub objective: Option<Objective>,
    /// Stop once every pair is decided or within the tolerance, by a test that stays valid under peeking
    #[arg(long)]
    pub until_decided: bool,
    /// With --until-decided: the difference too small to matter, as a share of the larger figure [default: 2%]
    #[arg(long, value_name = "SHARE", value_parser = parse::share)]
    pub tolerance: Option<f64>,
    /// The folder for the report and the tables [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write there even if it is not empty
    #[arg(long)]
    pub force: bool,
    /// Only print the results, and write no folder
    #[arg(long)]
    pub no_files: bool,
    /// A number for programs. With several values, each program plays once with each; may be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse::parameter_values)]
    pub parameter: Vec<Values>,
    #[command(flatten)]
    pub seed: Seed,
    /// Let each player search as its own file says, but for what a flag sets
    #[arg(long, help_heading = "Search")]
    pub own_settings: bool,
    #[command(flatten)]
    pub play: Sweep,
}

#[derive(Serialize)]
pub struct Ranking {
    /// From the best down.
    pub players: Vec<RankedPlayer>,
    pub pairs: Vec<NamedPair>,
    pub seed: u64,
    pub interrupted: bool,
}

#[derive(Serialize)]
pub struct RankedPlayer {
    #[serde(flatten)]
    pub scores: Scores,
    pub name: String,
    pub search: Option<Search>,
    pub objective: Figure,
}

impl Compare {
    pub fn run(self, context: &Context) -> Result<Verdicts<Ranking>> {
        check_force(self.force, self.out.as_deref())?;
        exclusive(("--no-files", self.no_files), ("--out", self.out.is_some()))?;
        needs(("--tolerance", self.tolerance.is_some()), ("--until-decided", self.until_decided))?;
        let players = self.contestants(context)?;
        let conflict = self.objective.and_then(|it| it.conflict_with(&players.first()?.strategy.rules()));
        conflict.map_or(Ok(()), |conflict| Err(Error::BadInput(conflict)))?;
        let runner = &ProgramRunner::new(players.iter().map(|player| &player.strategy), context)?;
        let context = &Context { runner, ..*context };
        let usual_games = scores::default_games(players.iter().filter_map(Contestant::search));
        let games = self.games.unwrap_or(usual_games * if self.until_decided { PATIENCE } else { 1 });
        let mut contest = Contest::new(players, context.registry, games, self.seed.pick(context))?;
        contest = self.objective.into_iter().fold(contest, Contest::by);
        if self.until_decided {
            contest = contest.until_decided(self.tolerance.unwrap_or(0.02))?;
        }
        if self.no_files {
            return play(&contest, &mut |_, _, _| (), context).map(|found| rank(&found, context));
        }
        let inputs = self.players.iter().flat_map(|player| clashes::files_of(player, context)).collect();
        let destination = folders::destination(self.out, self.force, "compare", inputs, context)?;
        play_into(&destination, &contest, context).inspect_err(|_| destination.give_up())
    }

    fn contestants(&self, context: &Context) -> Result<Vec<Contestant>> {
        let overrides = &self.play.overrides;
        let players = contestants::resolve_any(&self.players, &self.parameter, overrides, context)?;
        let remedy = "Give all one --depth, or add --own-settings to let each keep its own";
        let shared =
            (!self.own_settings).then(|| contestants::shared_search(&players, overrides, remedy)).transpose()?;
        let depths: Vec<u32> = overrides.counts("depth").into_iter().flatten().collect();
        let search = |own| {
            let own = overrides.search(own);
            let mut search = shared.unwrap_or(own);
            // Weights are made for their own conventions, so those are part of the player.
            (search.leaf, search.chance) = (own.leaf, own.chance);
            search
        };
        let sweep = |player: Contestant| player.with_search(search).sweep(&depths, &overrides.counts("sampling"));
        let swept: Vec<Vec<Contestant>> = players.into_iter().map(sweep).collect();
        let count = swept.iter().map(Vec::len).sum::<usize>();
        let players: Vec<Contestant> = swept.iter().flat_map(|variants| distinct(variants, context)).collect();
        if players.len() == 1 && count > 1 {
            return Err(Error::bad_input("all these settings play the same moves, so there is nothing to compare"));
        }
        Ok(players)
    }
}

/// Of the settings of one player that make the same moves, only the last stays. Luck alone would rank them.
fn distinct(variants: &[Contestant], context: &Context) -> Vec<Contestant> {
    let is_distinct = |&(index, one): &(usize, &Contestant)| {
        let plays_alike = |other: &&Contestant| {
            one.strategy.weights().zip(other.strategy.weights()).is_some_and(|(one, other)| one.plays_like(other))
        };
        let twin = variants[index + 1..].iter().rfind(plays_alike);
        twin.inspect(|twin| {
            context.note(format_args!("{:?} is left out, since it plays as {:?} does", one.name, twin.name))
        })
        .is_none()
    };
    variants.iter().enumerate().filter(is_distinct).map(|(_, variant)| variant.clone()).collect()
}

fn play(contest: &Contest, each: &mut dyn FnMut(&str, u64, Outcome), context: &Context) -> Result<Comparison> {
    let each = &mut |player: &str, seed, outcome| {
        (context.tell)(Event::Game(player, seed, outcome));
        each(player, seed, outcome);
    };
    let games = contest.most_games();
    Ok(context.during(Activity::Playing, games, |played| {
        contest.play_while_allowed(platform(context.runner, context.cancel, played), each)
    })?)
}

fn play_into(destination: &Destination, contest: &Contest, context: &Context) -> Result<Verdicts<Ranking>> {
    destination.spare_run().and(destination.spare_study())?;
    let (held, folder) = (destination.claim(&[])?, &destination.path);
    let path = folder.join(GAMES_FILE);
    let (draft, file) = Draft::in_held_folder(path.clone()).map_err(|cause| Error::writing(&path, cause))?;
    let mut log = GameLog::new(&file);
    let found = play(contest, &mut |player, seed, outcome| log.record(player, seed, outcome), context)?;
    let saved = log.finish().map_err(|cause| Error::writing(&path, cause)).and_then(|()| {
        reports::noting_other_name(held.ledger()?.commit_beside(GAMES_FILE, draft, &file)?, GAMES_FILE, context);
        Ok(())
    });
    let kept = Error::Interrupted(Some(format!("the games so far are in {}", folder.display())));
    let saved = saved.and(if found.interrupted { Err(kept) } else { Ok(()) });
    Ok(context.during(Activity::Saving, 1, |_| {
        let report = comparison::report(&found).map_err(Error::from);
        Verdicts { saved, ..rank(&found, context) }.saved_in(folder, &destination.inputs, Some(report), context)
    }))
}

fn rank(found: &Comparison, context: &Context) -> Verdicts<Ranking> {
    let player = |index: usize| {
        let (player, score) = &found.players[index];
        let (name, search) = (player.name.clone(), player.search().map(Search::spelt_out));
        let objective = Figure::of(found.objective, &score.summary);
        RankedPlayer { scores: Scores::of(&score.summary, score.seconds), name, search, objective }
    };
    let players = found.ranking().into_iter().map(player).collect();
    let pairs = verdicts::named(&found.pairs, |index| &found.players[index].0.name);
    let saved = if found.interrupted { Err(Error::Interrupted(None)) } else { Ok(()) };
    Verdicts {
        saved,
        ..Verdicts::new(
            Ranking { players, pairs, seed: found.seed, interrupted: found.interrupted },
            comparison::results(found),
            context,
        )
    }
}
