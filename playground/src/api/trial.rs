//! The requests that play many games, and the task that each becomes.

use serde::Deserialize;
use serde_json::Value;
use tune2048_app::requests::Tune;
use tune2048_app::{Error, PlayerRef, RunFlags};
use tune2048_heuristic::Weights;
use tune2048_runtime::run::Run;
use tune2048_tuner::ablate::Ablation;

use super::form;
use super::job::Task;
use crate::Playground;
use crate::reply::{Outcome, Refusal, Reply, read_seed};

const MAX_GAMES: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    weights: Value,
    seed: String,
    games: Value,
    /// Whether a tune takes small first steps.
    #[serde(default)]
    refine: bool,
    /// The index of the phase whose numbers a tune moves, in place of the weights' own.
    phase: Option<usize>,
    /// Where a tune that was cut short goes on.
    checkpoint: Option<String>,
}

impl Trial {
    fn checked(&self, playground: &Playground) -> Outcome<(Weights, u64, u64)> {
        let weights = playground.weights(&self.weights)?;
        playground.player(&weights)?;
        let games = self.games.as_u64().filter(|games| (1..=MAX_GAMES).contains(games));
        let games = games.ok_or_else(|| Refusal::at("games", format!("write a whole number from 1 to {MAX_GAMES}")))?;
        Ok((weights, read_seed(&self.seed)?, games))
    }

    pub fn score(&self, playground: &Playground) -> Outcome<Task> {
        let (weights, seed, games) = self.checked(playground)?;
        Ok(Task::Score { player: named(weights), seed, games })
    }

    pub fn ablate(&self, playground: &Playground) -> Outcome<Task> {
        let (weights, seed, games) = self.checked(playground)?;
        Ablation::new(&weights, playground.registry, games, seed)
            .map(|it| Task::Ablate(it.into()))
            .map_err(Refusal::new)
    }

    pub fn tune(&self, playground: &Playground, reply: &Reply) -> Outcome<Task> {
        let (weights, seed, games) = self.checked(playground)?;
        if let Some(checkpoint) = &self.checkpoint {
            return resumed(playground, checkpoint).map(|run| Task::Tune(run.into()));
        }
        let phase = self.phase.map(|index| weights.phases.get(index).ok_or(Refusal::new("there is no such phase")));
        let phase = phase.transpose()?.map(|phase| format!("--phase={}", phase.when));
        let mut request = Tune::default();
        *(if self.refine { &mut request.from } else { &mut request.family }) = Some(named(weights));
        request.options.flags =
            RunFlags::parse(phase.into_iter().chain([format!("--games={games}")])).map_err(Refusal::new)?;
        request.options.seed.seed = Some(seed);
        match request.unsaved(&playground.context(&reply.cancel, &|_| {})) {
            Ok(run) => Ok(Task::Tune(run.into())),
            Err(error @ Error::TooFewGames(_)) => Err(Refusal::at("games", error)),
            Err(error) => Err(Refusal::new(error)),
        }
    }
}

/// A recorded command must not pass edited numbers off as a preset.
fn named(weights: Weights) -> PlayerRef {
    let name = form::preset_of(&weights).map_or("start.json", |preset| preset.name()).to_owned();
    PlayerRef::Given(name, weights.into())
}

fn resumed(playground: &Playground, checkpoint: &str) -> Outcome<Run> {
    let run = Tune::unsaved_at(checkpoint).map_err(Refusal::new)?;
    // A network would make the server open a file. Written anew, the text has just one way to spell its key.
    if run.checkpoint().map_err(Refusal::new)?.contains(r#""network":{"#)
        || run.state().settings.subject.weights().is_none()
    {
        return Err(Refusal::new("this is no tune of the page"));
    }
    run.state().check_terms(playground.registry).map_err(Refusal::new)?;
    Ok(run)
}
