use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tune2048_game::Rules;

use crate::batch::Outcome;
use crate::stats::{Interval, Moments, median};
use crate::tally::{Summary, Tally};

/// What a run makes as large as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Objective {
    /// The mean score: `mean`.
    #[default]
    Mean,
    /// The median score: `median`.
    Median,
    /// The chance of making a tile: `reach:4096`.
    Reach(u64),
}

/// Text that names no objective.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no objective: write mean, median, or reach: and a tile, such as reach:4096")]
pub struct UnknownObjective(String);

impl Objective {
    /// Its figure for a player, with the 95% interval.
    pub fn of(self, summary: &Summary) -> (f64, Option<Interval>) {
        match self {
            Self::Mean => (summary.moments.mean(), summary.mean_interval()),
            Self::Median => (summary.median_score, summary.median_ci95),
            Self::Reach(tile) => {
                let (hits, games) = (summary.games_reaching(tile), summary.moments.count());
                (hits as f64 / games.max(1) as f64, summary.rate_interval(hits, games))
            }
        }
    }

    /// Its figure for a player as the mean of as many values as there were games, to be tested like a mean score.
    pub fn moments(self, summary: &Summary) -> Moments {
        let ((value, interval), games) = (self.of(summary), summary.moments.count());
        let error = match self {
            Self::Mean => return summary.moments,
            // Scores lie in clusters, so a median's interval can be lopsided. Its longer side counts.
            Self::Median => interval.map_or(0.0, |it| (it.high - value).max(value - it.low) / 1.96),
            // Agresti and Caffo add a game of each kind, so a rate of 0 or 1 has an error too. That shrinks a difference,
            // and since the true rate is kept here, the error grows by as much instead.
            Self::Reach(_) => {
                let padded = games as f64 + 2.0;
                let rate = (value * games as f64 + 1.0) / padded;
                (rate * (1.0 - rate) / padded).sqrt() * padded / games.max(1) as f64
            }
        };
        Moments::standing_for(value, error, games)
    }

    /// The part of an interval that a difference of two of its figures can lie in.
    pub(crate) fn possible_difference(self, ends: Interval) -> Interval {
        if let Self::Reach(_) = self { Interval { low: ends.low.max(-1.0), high: ends.high.min(1.0) } } else { ends }
    }

    /// Why no game under these rules can meet it, if so.
    pub fn conflict_with(self, rules: &Rules) -> Option<String> {
        let (Self::Reach(tile), Some(goal)) = (self, rules.goal) else { return None };
        (tile > goal).then(|| format!("games end at the goal of {goal}, so none can reach {tile}"))
    }

    /// Its figure for some games, unless that is the mean score.
    pub(crate) fn of_games(self, games: &[Vec<Outcome>]) -> Option<f64> {
        (self != Self::Mean).then(|| {
            let mut tally = Tally::default();
            games.iter().flatten().for_each(|&game| tally.push(game));
            self.of(&tally.summary()).0
        })
    }

    /// The chance of the goal if there is one, and else the mean score.
    pub(crate) fn default_for(rules: &Rules) -> Self {
        rules.goal.map_or(Self::Mean, Self::Reach)
    }

    /// What each game of several rivals is worth when a result is picked. Where any game has made the tile of
    /// [`Objective::Reach`] and any has not, that alone counts.
    pub(crate) fn final_worths(self, rivals: &[Vec<Outcome>]) -> Vec<Vec<f64>> {
        let Self::Reach(tile) = self else { return self.worths(rivals) };
        let reached = |game: &Outcome| f64::from(game.has_made(tile));
        let reaches: Vec<Vec<f64>> = rivals.iter().map(|games| games.iter().map(reached).collect()).collect();
        let differ = [0.0, 1.0].iter().all(|either| reaches.iter().flatten().any(|reach| reach == either));
        if differ { reaches } else { self.worths(rivals) }
    }

    /// A worth for each game of several rivals, whose mean leads an optimizer towards this objective.
    pub(crate) fn worths(self, rivals: &[Vec<Outcome>]) -> Vec<Vec<f64>> {
        let each =
            |worth: &dyn Fn(&Outcome) -> f64| rivals.iter().map(|games| games.iter().map(worth).collect()).collect();
        let all = || rivals.iter().flatten();
        match self {
            Self::Mean => each(&|game| game.score),
            // A median of few games is noisy, so each game counts by whether it beats the pooled median, smoothed with
            // tanh so that the distance counts too.
            Self::Median => {
                let middle = median(&all().map(|game| game.score).collect::<Vec<_>>()).unwrap_or(0.0);
                let spread = median(&all().map(|game| (game.score - middle).abs()).collect::<Vec<_>>()).unwrap_or(0.0);
                each(&|game| libm::tanh((game.score - middle) / spread.max(1e-100)))
            }
            // Whether a game made the tile says little, and how far it got says more. So the score counts, but less
            // and less beyond the tile. A game that made it and was not lost counts as at least twice that long. A
            // curve that flattens sooner makes the tile less often.
            Self::Reach(tile) => {
                let needed = f64::from(tile.max(4).ilog2() - 1) * tile as f64;
                let is_won = |game: &Outcome| game.lost_at.is_none() && game.has_made(tile);
                each(&|game| libm::tanh(0.25 * (game.score / needed).max(if is_won(game) { 2.0 } else { 0.0 })))
            }
        }
    }
}

impl FromStr for Objective {
    type Err = UnknownObjective;

    fn from_str(text: &str) -> Result<Self, UnknownObjective> {
        let tile = |text: &str| text.trim().parse().ok().filter(|tile: &u64| tile.is_power_of_two() && *tile >= 4);
        match text.trim().to_lowercase().as_str() {
            "mean" | "score" => Some(Self::Mean),
            "median" => Some(Self::Median),
            other => other.strip_prefix("reach:").and_then(tile).map(Self::Reach),
        }
        .ok_or_else(|| UnknownObjective(text.to_owned()))
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mean => f.write_str("mean"),
            Self::Median => f.write_str("median"),
            Self::Reach(tile) => write!(f, "reach:{tile}"),
        }
    }
}

impl TryFrom<String> for Objective {
    type Error = UnknownObjective;

    fn try_from(text: String) -> Result<Self, UnknownObjective> {
        text.parse()
    }
}

impl From<Objective> for String {
    fn from(objective: Objective) -> Self {
        objective.to_string()
    }
}
