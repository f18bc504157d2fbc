use serde::Serialize;
use tune2048_game::Rules;
use tune2048_search::solve::{Solution, solve};
use tune2048_tuner::stats::Interval;
use tune2048_tuner::tally::Summary;

use super::eval::{Eval, Evaluation};
use crate::{Activity, Context, Error, Event, Overrides, PlayerRef, Result, Scores, Seed, parse};

const PROGRESS_STEPS: u64 = 10_000;

#[derive(clap::Args)]
pub struct Solve {
    /// Also say what share of the optimum this player reaches
    #[arg(long, value_name = "PLAYER")]
    pub against: Option<PlayerRef>,
    /// Games for that player
    #[arg(long, value_name = "N", value_parser = parse::games, default_value = "10k", requires = "against")]
    pub games: u64,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub play: Overrides,
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    pub solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Attempt>,
    #[serde(skip)]
    pub rules: Rules,
}

/// How the player of `--against` fared.
#[derive(Serialize)]
pub struct Attempt {
    pub name: String,
    pub games: u64,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    /// Of the optimal mean score.
    pub share: f64,
    pub share_ci95: Option<[f64; 2]>,
    pub seed: u64,
    #[serde(skip)]
    pub description: String,
    #[serde(skip)]
    pub summary: Summary,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Solved> {
        let player = self.against.as_ref().map(|player| player.resolve(&self.play, context)).transpose()?;
        let rules = player.as_ref().map_or_else(|| self.play.rules.complete(), |it| it.strategy.rules());
        if rules.goal.is_some() {
            return Err(Error::bad_input("solve takes no goal: it gives the best chance of every tile"));
        }
        let show = |share: f64| (context.tell)(Event::Reached((share * PROGRESS_STEPS as f64) as u64));
        let solution = context.during(Activity::Solving, PROGRESS_STEPS, |_| {
            context.local.install(|| solve(rules.shape, &rules.spawn, context.cancel, show))
        })?;
        let Some(player) = player else { return Ok(Solved { solution, against: None, rules }) };

        let name = player.name.clone();
        let Evaluation { scores: Scores { games, mean_score, ci95, .. }, seed, description, summary, .. } =
            Eval { games: Some(self.games), seed: self.seed, ..Eval::of(PlayerRef::Named(name.clone())) }
                .play(player, context)?;
        let share_of = |score: f64| score / solution.optimal_mean_score;
        // A few games can beat the optimum by luck, but no true mean does. An interval wholly above it says nothing.
        let share_ci95 =
            ci95.map(|ends| [share_of(ends.low), share_of(ends.high).min(1.0)]).filter(|&[low, _]| low < 1.0);
        let share = share_of(mean_score);
        let against = Some(Attempt { name, games, mean_score, ci95, share, share_ci95, seed, description, summary });
        Ok(Solved { solution, against, rules })
    }
}
