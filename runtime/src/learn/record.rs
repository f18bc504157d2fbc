//! A learning run's settings and progress: its checkpoint.

use std::path::Path;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tune2048_game::{Game, Rules};
use tune2048_heuristic::network::Tuples;
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::{Search, Weights};
use tune2048_text::csv_line::csv_line;
use tune2048_tuner::learn::{Cooling, LEAST_HOPEFUL_SCORE, Lesson};
use tune2048_tuner::run::provenance;
use tune2048_tuner::stats::Moments;
use tune2048_tuner::tally::Summary;

use super::memory::Saved;
use crate::files::CHECKPOINT;
use crate::{CommandLine, Error, checkpoint};

/// A block holds a fiftieth of the moves before it, and at least so many.
const LEAST_BLOCK_MOVES: u64 = 500_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub tuples: Tuples,
    pub lambda: f32,
    pub rate: f32,
    /// How often the end of a long game is played again.
    #[serde(default)]
    pub replays: u32,
    /// None in a run that 0.1 began.
    #[serde(default)]
    pub cooling: Option<Cooling>,
    pub budget: Budget,
    /// How the result plays. Training plays whole games at depth 1, and takes only the shape and the spawns.
    pub search: Search,
    pub rules: IntendedRules,
    pub final_games: u64,
    /// The readable player that is scored beside the result.
    pub rival: Weights,
    pub seed: u64,
    pub program: String,
}

impl Settings {
    /// Whether 0.1 began the run, which then goes on with no head start, drills, hope or cooling.
    pub(super) fn is_of_first_method(&self) -> bool {
        self.cooling.is_none()
    }
}

/// Training ends with the game that reaches it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    Moves(u64),
    Time(Duration),
}

/// Consecutive training games: a point of the learning curve.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Block {
    /// The moves and games of the whole run, by the block's end.
    pub moves: u64,
    pub games: u64,
    pub scores: Moments,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub learning: Settings,
    version: String,
    /// The last is still being filled.
    blocks: Vec<Block>,
    pub time: Duration,
    /// The most threads that have trained at once. With more than one, the run cannot be repeated exactly.
    pub threads: usize,
    pub(super) saved: Option<Saved>,
    /// The scores of the network and of the rival on unseen games.
    pub result: Option<[Summary; 2]>,
}

impl Record {
    pub(super) fn new(learning: Settings) -> Self {
        Self {
            learning,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            blocks: Vec::new(),
            time: Duration::ZERO,
            threads: rayon::current_num_threads(),
            saved: None,
            result: None,
        }
    }

    /// Whether a folder holds a run that learns a network.
    pub fn is_in(folder: &Path) -> bool {
        Self::look_in(folder).unwrap_or(false)
    }

    /// The same, for a folder that must hold some run.
    pub fn look_in(folder: &Path) -> Result<bool, Error> {
        #[derive(Deserialize)]
        struct Kind {
            learning: Option<IgnoredAny>,
        }
        let path = Some(folder.join(CHECKPOINT)).filter(|path| path.is_file());
        Ok(checkpoint::decode::<Kind>(&path.ok_or_else(|| Error::NotARun(folder.to_owned()))?)?.learning.is_some())
    }

    /// Takes no lock, so it works while the run goes on.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        checkpoint::decode(&folder.join(CHECKPOINT))
    }

    pub fn latest(&self) -> Block {
        self.blocks.last().copied().unwrap_or_default()
    }

    /// The learning curve. The last block joins the one before it, since it may hold only a few games.
    pub fn curve(&self) -> Vec<Block> {
        let mut blocks = self.blocks.clone();
        if let [.., before, last] = &mut blocks[..] {
            last.scores.merge(&before.scores);
            blocks.remove(blocks.len() - 2);
        }
        blocks
    }

    pub(super) fn is_spent(&self) -> bool {
        match self.learning.budget {
            Budget::Moves(moves) => self.latest().moves >= moves,
            Budget::Time(time) => self.time >= time && self.latest().moves > 0,
        }
    }

    /// Whether its command gives the same tables again.
    pub fn is_repeatable(&self) -> bool {
        self.threads == 1 && !self.learning.is_of_first_method()
    }

    /// Whether training has hope by now, and so makes late values too large.
    pub fn has_hope(&self) -> bool {
        let (rules, usual) = (self.learning.rules.complete(), Rules::default());
        let mut full_blocks = self.blocks.iter().rev().skip(1);
        (rules.shape, &rules.spawn) == (usual.shape, &usual.spawn)
            && !self.learning.is_of_first_method()
            && full_blocks.any(|block| block.scores.mean() > LEAST_HOPEFUL_SCORE)
    }

    pub(super) fn next_lesson(&mut self, seed: u64) -> Lesson {
        let (made, Settings { rate, replays, budget, .. }) = (self.latest().moves, &self.learning);
        let (budget, has_drills) = (*budget, !self.learning.is_of_first_method());
        let lesson = Lesson { seed, rate: *rate, replays: *replays, has_drills, has_hope: self.has_hope() };
        let Some(cooling) = &mut self.learning.cooling else { return lesson };
        if let Budget::Time(time) = budget {
            cooling.follow_clock(made, self.time.div_duration_f64(time));
        }
        Lesson { rate: lesson.rate * cooling.factor(made), ..lesson }
    }

    /// Counts a training game, and its moves with those of its replays. Gives the block before it, if this is the first of a new one.
    pub(super) fn count(&mut self, game: &Game, moves: u64) -> Option<Block> {
        let begun = self.blocks.iter().rev().nth(1).map_or(0, |block| block.moves);
        let mut block = self.blocks.pop().unwrap_or_default();
        let full = (block.moves - begun >= LEAST_BLOCK_MOVES.max(begun / 50)).then_some(block);
        block.scores = if full.is_some() { Moments::new() } else { block.scores };
        block.scores.push(game.score() as f64);
        (block.moves, block.games) = (block.moves + moves, block.games + 1);
        self.blocks.extend(full.into_iter().chain([block]));
        full
    }

    pub(super) fn history_csv(&self) -> String {
        let row = |Block { moves, games, scores }: Block| {
            let figures = [scores.mean(), scores.standard_deviation()].map(|figure| (figure as f32).to_string());
            csv_line([moves, games].map(|count| count.to_string()).into_iter().chain(figures))
        };
        let header = csv_line(["moves", "games", "mean_score", "spread"].map(String::from));
        [header].into_iter().chain(self.curve().into_iter().map(row)).collect()
    }

    /// The player of the last save, with its tables in `folder`.
    pub fn best(&self, folder: &Path) -> Option<Weights> {
        let (settings, saved) = (&self.learning, self.saved.as_ref()?);
        let mut best = Weights::of_network(saved.network(&settings.tuples, folder));
        (best.search, best.rules) = (settings.search, settings.rules.clone());
        best.name = Some("network".to_owned());
        let outcome = match self.threads {
            _ if self.is_repeatable() => "one thread. Its command gives the same tables again".to_owned(),
            1 => "one thread by an earlier method. Its command now gives other tables".to_owned(),
            count => format!("{count} threads. Its command gives other tables each time"),
        };
        best.description = Some(format!("An n-tuple network, learned on {outcome}."));
        let line = CommandLine::new(&settings.program, "learn")
            .flag("network", &settings.tuples)
            .flag("lambda", settings.lambda)
            .flag("rate", settings.rate)
            .flag("replays", settings.replays)
            .flags("cool", settings.cooling.as_ref().map(|cooling| cooling.until(saved.moves)))
            .playing_as(&best)
            .flag("moves", saved.moves)
            .flag("final-games", settings.final_games)
            .flag("threads", self.threads)
            .flag("seed", settings.seed);
        best.tuned =
            Some(provenance(&self.version, line.into(), self.result.as_ref().map(|[score, _]| &score.moments)));
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use tune2048_heuristic::weights::NetworkFile;

    use super::*;

    fn has_hope(block_scores: &[f64], change: impl Fn(&mut Settings)) -> bool {
        let rival = Weights::of_network(NetworkFile::new("0".parse().unwrap(), Default::default(), String::new()));
        let mut record = Record::new(Settings {
            tuples: "0".parse().unwrap(),
            lambda: 0.5,
            rate: 1.0,
            replays: 4,
            cooling: Some(Cooling::default()),
            budget: Budget::Moves(1),
            search: Search::default(),
            rules: IntendedRules::default(),
            final_games: 1,
            rival,
            seed: 1,
            program: String::new(),
        });
        change(&mut record.learning);
        for &score in block_scores {
            let mut block = Block::default();
            block.scores.push(score);
            record.blocks.push(block);
        }
        record.next_lesson(1).has_hope
    }

    #[test]
    fn hope_starts_for_good_after_a_full_block_of_high_scores_in_the_standard_game() {
        assert!(!has_hope(&[220e3, 230e3], |_| ()), "the last block is not full");
        let scores = [230e3, 100e3, 100e3];
        assert!(has_hope(&scores, |_| ()));
        assert!(!has_hope(&scores, |settings| settings.cooling = None), "0.1 began the run");
        let narrow = Rules { shape: "2x8".parse().unwrap(), ..Rules::default() };
        assert!(!has_hope(&scores, |settings| settings.rules = IntendedRules::from(&narrow)));
    }
}
