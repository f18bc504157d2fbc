//! Is one player better than another?

mod contestant;
mod error;
mod game_log;
mod scorer;

pub use contestant::Contestant;
pub(crate) use contestant::admit;
pub use error::ContestError;
pub use game_log::GameLog;
pub use scorer::{Score, Scorer};
use tune2048_game::{Cancelled, Rules};
use tune2048_heuristic::term::Registry;

use crate::Objective;
use crate::batch::{BatchError, Outcome, Platform, Seeds};
use crate::stats::{Moments, Pair, all_pairs, sequential_pairs};

/// The games of the first look at a sequential test, and the fewest between two looks.
const LEAST_ROUND: u64 = 16;
/// The most games of one player that wait in memory for their turn to be handed on.
const FULL_ROUND: u64 = 1 << 16;

/// Players that are ready to be compared. Each gets games of its own.
#[derive(Clone, Debug)]
pub struct Contest {
    players: Vec<Contestant>,
    games: u64,
    seed: u64,
    tolerance: Option<f64>,
    objective: Objective,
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
        let objective =
            players.first().map_or(Objective::Mean, |player| Objective::default_for(&player.strategy.rules()));
        Ok(Self { players: admit(players, registry)?, games, seed, tolerance: None, objective })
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

    /// Ranks and judges by this. The default is the chance of the goal if there is one, and else the mean score.
    #[must_use]
    pub fn by(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Plays the games. `each` is handed every game's player, seed and outcome, in an order that the inputs fix.
    pub fn play(&self, platform: Platform, each: &mut dyn FnMut(&str, u64, Outcome)) -> Result<Comparison, BatchError> {
        let comparison = self.play_while_allowed(platform, each)?;
        if comparison.interrupted { Err(Cancelled.into()) } else { Ok(comparison) }
    }

    /// The same, but an interruption gives what has been found, once every player has played.
    pub fn play_while_allowed(
        &self,
        platform: Platform,
        each: &mut dyn FnMut(&str, u64, Outcome),
    ) -> Result<Comparison, BatchError> {
        let scorer = |(player, index): (&Contestant, u64)| {
            Scorer::new(player.strategy.clone(), Seeds::evaluation(self.seed, index, self.games))
        };
        let mut scorers: Vec<Scorer> = self.players.iter().zip(0..).map(scorer).collect();
        let mut playing: Vec<usize> = (0..scorers.len()).collect();
        let (mut pairs, mut interrupted) = (Vec::new(), false);
        while !playing.is_empty() && !interrupted {
            let mut games = vec![Vec::new(); scorers.len()];
            let ending = self.play_round(&playing, &mut scorers, &mut games, platform);
            for (player, games) in self.players.iter().zip(games) {
                games.into_iter().for_each(|(seed, outcome)| each(&player.name, seed, outcome));
            }
            match ending {
                Err(BatchError::Cancelled(_)) if scorers.iter().all(|scorer| scorer.games() > 0) => interrupted = true,
                ending => ending?,
            }
            let moments: Vec<Moments> = scorers.iter().map(|scorer| scorer.moments(self.objective)).collect();
            pairs = self.tolerance.map_or_else(|| all_pairs(&moments), |share| sequential_pairs(&moments, share));
            let is_open = |pair: &&Pair| self.tolerance.is_none() || !pair.is_settled();
            playing = pairs.iter().filter(is_open).flat_map(|pair| [pair.a, pair.b]).collect();
            playing.retain(|&index| scorers[index].games() < self.games);
            playing.sort_unstable();
            playing.dedup();
        }
        pairs.iter_mut().for_each(|pair| pair.ci95 = pair.ci95.map(|ends| self.objective.possible_difference(ends)));
        Ok(Comparison {
            players: self
                .players
                .iter()
                .cloned()
                .zip(scorers.iter().map(|it| it.score(self.tolerance.is_some())))
                .collect(),
            pairs,
            rules: self.players[0].strategy.rules(),
            seed: self.seed,
            tolerance: self.tolerance,
            objective: self.objective,
            interrupted,
        })
    }

    /// Plays the games between two looks. The players take turns, so that an interruption leaves all with some.
    fn play_round(
        &self,
        playing: &[usize],
        scorers: &mut [Scorer],
        games: &mut [Vec<(u64, Outcome)>],
        platform: Platform,
    ) -> Result<(), BatchError> {
        let round = |scorer: &Scorer| {
            self.tolerance.map_or(FULL_ROUND, |_| (scorer.games() / 8).clamp(LEAST_ROUND, FULL_ROUND))
        };
        let ends: Vec<u64> = scorers.iter().map(|scorer| self.games.min(scorer.games() + round(scorer))).collect();
        let threads = platform.runner.warm_up(platform.cancel)?.max(platform.cores);
        while playing.iter().any(|&index| scorers[index].games() < ends[index]) {
            for &index in playing {
                let (scorer, is_fast) = (&mut scorers[index], self.players[index].is_greedy_or_random());
                // A turn must outweigh baking the player's tables, and the wait for its last game. A searching player's
                // first is short all the same, since one of its games may take minutes.
                let least = if is_fast { 1024 * threads } else { (3 * scorer.games()).clamp(threads, 8 * threads) };
                let turn = (scorer.games() / 2).max(least);
                let turn = turn.min(ends[index] - scorer.games());
                scorer.play(turn, platform, |seed, outcome| games[index].push((seed, outcome)))?;
            }
        }
        Ok(())
    }
}

/// What a [`Contest`] found.
#[derive(Clone, Debug)]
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
    /// What the ranking and the pairs go by.
    pub objective: Objective,
    pub interrupted: bool,
}

impl Comparison {
    /// The indices of the players, from the best down.
    pub fn ranking(&self) -> Vec<usize> {
        let mean = |index: usize| self.objective.of(&self.players[index].1.summary).0;
        let mut order: Vec<usize> = (0..self.players.len()).collect();
        order.sort_by(|&a, &b| mean(b).total_cmp(&mean(a)));
        order
    }
}
