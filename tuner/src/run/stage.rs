//! The parts that a run is played in.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tune2048_heuristic::Search;
use tune2048_heuristic::weights::PhaseRule;

use crate::batch::Strategy;

/// A usual game has at most so many stretches, unless they have the greatest length.
pub(super) const STRETCHES_PER_GAME: u64 = 8;

/// Part of a run: `1:200000`, `1500nodes+crises:rest`, or with its own generations `1:200000:40:8..24:0.06`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// What its candidates play.
    #[serde(flatten)]
    pub course: Course,
    /// Its share of the budget. A stage with none is the last, and takes the rest.
    pub games: Option<u64>,
    /// Its own generations and step, in place of the run's.
    #[serde(rename = "pace", default, skip_serializing_if = "Option::is_none")]
    pub generations: Option<GenerationPlan>,
}

/// What the candidates of a stage play. With neither a depth nor nodes, they search as the run does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    /// The depth of their search.
    pub depth: Option<u32>,
    /// In place of a depth, their node budget.
    pub nodes: Option<u64>,
    /// Which part of a game they play.
    pub episodes: Episodes,
    /// The phase in which their numbers differ. The player is given it.
    pub phase: Option<PhaseRule>,
    /// Whether they are ranked by their mean score, whatever the run's objective.
    pub for_mean: bool,
}

/// Which part of a game is played. Each episode counts as a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Episodes {
    /// All of it.
    #[default]
    Whole,
    /// From where games begin to be lost, to the end.
    Late,
    /// One of the stretches in which games are lost.
    Crises,
}

/// The size of a stage's generations, and its first step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenerationPlan {
    /// Candidates in a generation.
    pub population: usize,
    /// Games for each candidate, at first and at most.
    pub games_per_candidate: [u64; 2],
    /// The first step size, as a share of each range.
    pub step: f64,
}

impl GenerationPlan {
    /// `6`, or `6..24` if they may be raised.
    pub fn games_text([first, most]: [u64; 2]) -> String {
        if first == most { first.to_string() } else { format!("{first}..{most}") }
    }
}

impl Stage {
    /// `games` whole games at `depth`.
    pub fn new(depth: u32, games: u64) -> Self {
        Self { course: Course { depth: Some(depth), ..Course::default() }, games: Some(games), generations: None }
    }
}

impl Episodes {
    /// About how many take as long as one whole game.
    pub fn per_game(self) -> u64 {
        match self {
            Self::Whole => 1,
            Self::Late => 2,
            Self::Crises => STRETCHES_PER_GAME,
        }
    }
}

impl Course {
    /// Whole games under a search.
    pub fn under(search: Search) -> Self {
        Self { depth: search.fixed_depth(), nodes: search.nodes, ..Self::default() }
    }

    /// The search of a player whose own is `own`.
    pub fn search(self, own: Search) -> Search {
        self.depth.map(|depth| own.at_depth(depth)).or(self.nodes.map(|nodes| own.with_nodes(nodes))).unwrap_or(own)
    }

    /// The same player under its search, if it has one of ours.
    pub fn player(self, mut player: Strategy) -> Strategy {
        if let Strategy::Weights(weights) = &mut player {
            Arc::make_mut(weights).search = self.search(weights.search);
        }
        player
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Course { depth, nodes, episodes, phase, for_mean } = self.course;
        let episodes = match episodes {
            Episodes::Whole => None,
            Episodes::Late => Some("late".to_owned()),
            Episodes::Crises => Some("crises".to_owned()),
        };
        let search = depth.map(|depth| depth.to_string()).or(nodes.map(|nodes| format!("{nodes}nodes")));
        let course = [search, episodes, phase.map(|it| it.to_string()), for_mean.then(|| "mean".to_owned())];
        let course: Vec<String> = course.into_iter().flatten().collect();
        write!(f, "{}:{}", course.join("+"), self.games.map_or("rest".to_owned(), |games| games.to_string()))?;
        self.generations.map_or(Ok(()), |it| {
            write!(f, ":{}:{}:{}", it.population, GenerationPlan::games_text(it.games_per_candidate), it.step)
        })
    }
}
