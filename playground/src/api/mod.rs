//! What the page can ask for. It sends its weights with every request, so the server holds nothing that matters.

mod form;
mod lab;
mod play;

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use tune2048_tuner::stats::Moments;

use crate::Playground;
use crate::reply::Reply;

const JOB_TIME: Duration = Duration::from_secs(30 * 60);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
pub enum Ask {
    /// The players and terms to choose from.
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
    Play(play::Play),
    Tree(play::Tree),
    Score(lab::Trial),
    Tune(lab::Trial),
    Ablate(lab::Trial),
    /// Sets each score against the first.
    Verdicts {
        scores: Vec<Moments>,
    },
    /// Ends a job early, which still gives its result so far.
    Stop {
        job: u64,
    },
}

impl Ask {
    pub fn time_limit(&self) -> Duration {
        if matches!(self, Self::Score(_) | Self::Tune(_) | Self::Ablate(_)) { JOB_TIME } else { play::SEARCH_TIME }
    }

    pub fn answer(self, playground: &Playground, job: u64, reply: &Reply) {
        let outcome = match self {
            Self::Catalog => form::catalog(playground, reply),
            Self::Check { weights, shape } => form::check(playground, &weights, shape.as_deref(), reply),
            Self::Read { bytes } => form::read(playground, &bytes, reply),
            Self::Export { weights, language } => form::export(playground, &weights, &language, reply),
            Self::Play(play) => playground.searches.install(|| play.answer(playground, reply)),
            Self::Tree(tree) => playground.searches.install(|| tree.answer(playground, reply)),
            Self::Score(trial) => trial.score(playground, job, reply),
            Self::Tune(trial) => trial.tune(playground, job, reply),
            Self::Ablate(trial) => trial.ablate(playground, job, reply),
            Self::Verdicts { scores } => lab::verdicts(&scores, reply),
            Self::Stop { .. } => Ok(()),
        };
        outcome.unwrap_or_else(|refusal| reply.refuse(refusal));
    }
}
