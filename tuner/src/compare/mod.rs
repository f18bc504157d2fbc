//! Is one player better than another?
//!
//! ```
//! use tune2048_game::{Cancel, Rules, Shape};
//! use tune2048_search::{Preset, term::Registry};
//! use tune2048_tuner::batch::{LocalRunner, Strategy};
//! use tune2048_tuner::compare::{Contest, Contestant};
//! use tune2048_tuner::stats::Verdict;
//!
//! let registry = Registry::default();
//! let kaufer = Contestant::new("kaufer", Preset::find("kaufer")?.weights(Shape::STANDARD).into());
//! let random = Contestant::new("random", Strategy::Random(Rules::default()));
//! let contest = Contest::new(vec![kaufer, random], &registry, 20, 7)?;
//! let comparison = contest.play(&LocalRunner::new(registry, None)?, &Cancel::new(), &|_| (), &mut |_, _, _| ())?;
//! assert_eq!(comparison.pairs[0].verdict, Verdict::Better);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contestant;
mod error;
mod game_log;
mod scorer;

pub(crate) use contestant::admit;
pub use contestant::{Contestant, common_search};
pub use error::ContestError;
#[doc(hidden)]
pub use game_log::GameLog;
pub use scorer::Score;
pub(crate) use scorer::Scorer;
use tune2048_game::{Cancel, Rules};
use tune2048_search::term::Registry;

use crate::batch::{BatchError, Outcome, Runner, Seeds};
use crate::stats::{Moments, Pair, all_pairs, sequential_pairs};

/// The games of the first look at a sequential test, and the fewest between two looks.
const LEAST_ROUND: u64 = 16;

/// Players that are ready to be compared. Each gets games of its own.
#[derive(Clone, Debug)]
pub struct Contest {
    players: Vec<Contestant>,
    games: u64,
    seed: u64,
    tolerance: Option<f64>,
}

impl Contest {
    /// The most players.
    pub const MAX_PLAYERS: usize = error::MAX_PLAYERS;
    /// The most games for each.
    pub const MAX_GAMES: u64 = error::MAX_GAMES;

    /// Checks the players, each of which will play `games` games, and numbers the names that repeat.
    pub fn new(players: Vec<Contestant>, registry: &Registry, games: u64, seed: u64) -> Result<Self, ContestError> {
        if !(2..=Self::MAX_PLAYERS).contains(&players.len()) {
            return Err(ContestError::Players(players.len()));
        }
        Self::of(players, registry, games, seed)
    }

    pub(crate) fn of(
        players: Vec<Contestant>,
        registry: &Registry,
        games: u64,
        seed: u64,
    ) -> Result<Self, ContestError> {
        if !(1..=Self::MAX_GAMES).contains(&games) {
            return Err(ContestError::Games);
        }
        Ok(Self { players: admit(players, registry)?, games, seed, tolerance: None })
    }

    /// Makes the games a cap. A player stops once each of its pairs is decided, or is shown to differ by less than
    /// `tolerance`, a share of the mean score.
    pub fn until_decided(self, tolerance: f64) -> Result<Self, ContestError> {
        if !(0.0..1.0).contains(&tolerance) {
            return Err(ContestError::Tolerance);
        }
        Ok(Self { tolerance: Some(tolerance), ..self })
    }

    /// The games of all players together, if none stops early.
    pub fn most_games(&self) -> u64 {
        self.games * self.players.len() as u64
    }

    /// Plays the games. `each` is handed every game's player, seed and outcome, in an order that the inputs fix.
    pub fn play(
        &self,
        runner: &dyn Runner,
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
        each: &mut dyn FnMut(&str, u64, Outcome),
    ) -> Result<Comparison, BatchError> {
        let scorer = |(player, index): (&Contestant, u64)| {
            Scorer::new(player.strategy.clone(), Seeds::evaluation(self.seed, index, self.games))
        };
        let mut scorers: Vec<Scorer> = self.players.iter().zip(0..).map(scorer).collect();
        let mut playing: Vec<usize> = (0..scorers.len()).collect();
        let mut pairs = Vec::new();
        while !playing.is_empty() {
            for &index in &playing {
                let (scorer, name) = (&mut scorers[index], &self.players[index].name);
                let round = self.tolerance.map_or(self.games, |_| (scorer.moments().count() / 8).max(LEAST_ROUND));
                scorer.play(round, runner, cancel, played, |seed, outcome| each(name, seed, outcome))?;
            }
            let moments: Vec<Moments> = scorers.iter().map(Scorer::moments).collect();
            pairs = self.tolerance.map_or_else(|| all_pairs(&moments), |share| sequential_pairs(&moments, share));
            playing = pairs.iter().filter(|pair| !pair.is_settled()).flat_map(|pair| [pair.a, pair.b]).collect();
            playing.retain(|&index| moments[index].count() < self.games);
            playing.sort_unstable();
            playing.dedup();
        }
        Ok(Comparison {
            players: self.players.iter().cloned().zip(scorers.iter().map(Scorer::score)).collect(),
            pairs,
            rules: self.players[0].strategy.rules(),
            seed: self.seed,
            tolerance: self.tolerance,
        })
    }
}

/// What a [`Contest`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The players, in the order given.
    pub players: Vec<(Contestant, Score)>,
    /// Each player against each later one.
    pub pairs: Vec<Pair>,
    /// The game that all played.
    pub rules: Rules,
    /// The seed that their games derive from.
    pub seed: u64,
    /// The difference too small to matter, if play went on until decided.
    pub tolerance: Option<f64>,
}

impl Comparison {
    /// The indices of the players, from the highest mean score down.
    pub fn ranking(&self) -> Vec<usize> {
        let mean = |index: usize| self.players[index].1.summary.moments.mean();
        let mut order: Vec<usize> = (0..self.players.len()).collect();
        order.sort_by(|&a, &b| mean(b).total_cmp(&mean(a)));
        order
    }
}
