use serde::{Deserialize, Serialize};
use tune2048_game::splitmix::derive;

/// What games are for. Games of different purposes share no seeds, so nothing is reported on games that chose it.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Evaluation = 1,
    Optimizer = 2,
    Generation = 3,
    Shortlist = 4,
    Duel = 5,
    FinalScore = 6,
    SpeedTrial = 7,
    StudyRun = 8,
    Survey = 9,
    CrisisChoice = 10,
    Learning = 11,
    Check = 12,
    Growth = 13,
    Review = 14,
}

/// A stretch of one stream of game seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeds {
    stream: u64,
    first: u64,
    count: u64,
}

impl Seeds {
    /// The first `count` games on which the `player`-th player of a comparison is scored. No tuning run plays them.
    pub fn evaluation(seed: u64, player: u64, count: u64) -> Self {
        Self::new(seed, Purpose::Evaluation, [0, player], count)
    }

    pub fn new(seed: u64, purpose: Purpose, [round, member]: [u64; 2], count: u64) -> Self {
        Self { stream: [seed, purpose as u64, round, member].into_iter().fold(0, derive), first: 0, count }
    }

    /// The number of games.
    pub fn len(self) -> u64 {
        self.count
    }

    /// Whether there are no games.
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// The `count` games after the first `skipped`, or as many as there are.
    #[must_use]
    pub fn slice(self, skipped: u64, count: u64) -> Self {
        let skipped = skipped.min(self.count);
        Self { first: self.first.wrapping_add(skipped), count: count.min(self.count - skipped), ..self }
    }

    /// Each game's seed.
    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |index| derive(self.stream, self.first.wrapping_add(index)))
    }
}
