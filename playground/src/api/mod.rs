//! What the page can ask for. It sends its weights with every request, so nothing that matters is held here.

mod form;
mod job;
mod play;
mod scores;
mod tree;
mod trial;

use serde::Deserialize;
use serde_json::Value;
use tune2048_tuner::stats::Moments;

use self::job::Task;
use crate::Playground;
use crate::reply::Reply;

pub use self::job::Job;
#[cfg(not(target_family = "wasm"))]
pub use self::play::SEARCH_TIME;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
pub enum Ask {
    /// The players and terms to choose from, and the names that formulas have.
    Catalog,
    /// Checks weights, fitted to another shape if one is given, and describes their form.
    Check {
        weights: Value,
        shape: Option<String>,
    },
    /// The same, for the bytes of a weights file.
    Read {
        bytes: Vec<u8>,
    },
    /// Weights as source code.
    Export {
        weights: Value,
        language: String,
    },
    /// The rows of a board that was pasted.
    Board {
        weights: Value,
        board: String,
    },
    Play(play::Play),
    /// A game as a log that `analyze` reads.
    Log(play::Play),
    Tree(tree::Tree),
    Score(trial::Trial),
    Tune(trial::Trial),
    Ablate(trial::Trial),
    /// The mistakes of a game.
    Review(play::Play),
    /// Joins scores of one player on different games.
    Pool {
        scores: Vec<Moments>,
    },
    /// Sets each score against the first.
    Verdicts {
        scores: Vec<Moments>,
    },
    /// Ends a job early, which still gives its result so far. The transport sees to it.
    #[cfg(not(target_family = "wasm"))]
    Stop {
        job: u64,
    },
}

impl Ask {
    /// Gives back a job whose games were interrupted, for the transport to go on with or to give up.
    pub fn answer(self, playground: &Playground, number: u64, reply: &Reply) -> Option<Job> {
        let mut task = None;
        let mut begin = |begun| task = Some(begun);
        let outcome = match self {
            Self::Catalog => form::catalog(playground, reply),
            Self::Check { weights, shape } => form::check(playground, &weights, shape.as_deref(), reply),
            Self::Read { bytes } => form::read(playground, &bytes, reply),
            Self::Export { weights, language } => form::export(playground, &weights, &language, reply),
            Self::Board { weights, board } => play::read_board(playground, &weights, &board, reply),
            Self::Play(play) => playground.searches.install(|| play.answer(playground, reply)),
            Self::Log(play) => play.log(playground, reply),
            Self::Tree(tree) => playground.searches.install(|| tree.answer(playground, reply)),
            Self::Score(trial) => trial.score(playground).map(&mut begin),
            Self::Tune(trial) => trial.tune(playground, reply).map(&mut begin),
            Self::Ablate(trial) => trial.ablate(playground).map(&mut begin),
            Self::Review(play) => {
                play.review(playground, reply).map(|(review, turns)| begin(Task::Review(review.into(), turns)))
            }
            Self::Pool { scores } => scores::pool(&scores, reply),
            Self::Verdicts { scores } => scores::verdicts(&scores, reply),
            #[cfg(not(target_family = "wasm"))]
            Self::Stop { .. } => Ok(()),
        };
        outcome.unwrap_or_else(|refusal| reply.refuse(refusal));
        Job::new(task?, number, reply.clone()).go_on(playground)
    }
}
