use std::path::PathBuf;
use std::time::Duration;

use tune2048_tuner::Objective;
use tune2048_tuner::optimizer::Method;
use tune2048_tuner::run::Settings;

use crate::error::exclusive;
use crate::folders::check_force;
use crate::{Plots, Result, Seed, parse};

pub const BUDGET: &str = "Budget";
/// The default budget of a function or a program, which are far slower than the engine.
const FUNCTION_GAMES: u64 = 2000;
const OPTIMIZER: &str = "Optimizer";

// What any run takes, whether it tunes weights or a function.
#[derive(clap::Args, Default)]
pub struct RunOptions {
    /// What to make large: mean, median, or the chance of a tile, as in reach:4096 [default: mean, or the chance of the goal]
    #[arg(long)]
    pub objective: Option<Objective>,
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

    /// Games to play, all but the final scoring [default: to suit the depth, or 2000 for a program]
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    pub games: Option<u64>,
    /// In place of --games: about how long to run, such as 90s, 10m or 1h30m
    #[arg(long, value_parser = parse::time, help_heading = BUDGET)]
    pub time: Option<Duration>,
    /// Unseen games on which the result, the start and two rivals are each scored
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    pub final_games: Option<u64>,
    /// Make the schedule for this budget, which repeats a timed or an extended run
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    pub planned_games: Option<u64>,

    /// cma-noisy, cma, cma-full, cma-diagonal, ga or random [default: cma-noisy, or cma for a program]
    #[arg(long, value_name = "NAME", help_heading = OPTIMIZER)]
    pub optimizer: Option<Method>,
    /// Candidates in a generation [default: to suit the budget]
    #[arg(long, value_name = "N", value_parser = parse::population, help_heading = OPTIMIZER)]
    pub population: Option<usize>,
    /// Games for each candidate, raised towards MOST when rankings turn to noise [default: to suit the budget]
    #[arg(long, value_name = "N[..MOST]", value_parser = parse::games_per_candidate, help_heading = OPTIMIZER)]
    pub games_per_candidate: Option<[u64; 2]>,
    /// The first step size, as a share of each range
    #[arg(long, value_name = "X", help_heading = OPTIMIZER)]
    pub step: Option<f64>,
}

impl RunOptions {
    pub(crate) fn check(&self) -> Result {
        check_force(self.force, self.out.as_deref())?;
        exclusive(("--time", self.time.is_some()), ("--games", self.games.is_some()))
    }

    pub(crate) fn apply(&self, settings: &mut Settings) {
        settings.method = self.optimizer.unwrap_or(settings.method);
        settings.objective = self.objective.unwrap_or(settings.objective);
        (settings.games, settings.time) = (self.games, self.time);
        if settings.function.is_some() && self.games.is_none() && self.time.is_none() {
            settings.games = self.planned_games.or(Some(FUNCTION_GAMES));
        }
        (settings.planned_games, settings.final_games) = (self.planned_games, self.final_games);
        (settings.population, settings.step) = (self.population, self.step);
        (settings.games_per_candidate, settings.most_games_per_candidate) =
            self.games_per_candidate.map(Into::into).unzip();
    }
}
