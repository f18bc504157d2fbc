//! Scoring and tuning. Each gives its job's number, then its progress, and last its result.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tune2048_search::Weights;
use tune2048_tuner::batch::{BatchError, Job, Seeds};
use tune2048_tuner::run::{Event, Run, RunError, Settings};
use tune2048_tuner::tally::{Summary, Tally};

use super::{Outcome, form, seed};
use crate::Playground;
use crate::call::{Line, Refusal};

const MAX_GAMES: u64 = 1_000_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    weights: Value,
    seed: String,
    games: Value,
}

impl Trial {
    fn checked(&self, playground: &Playground) -> Outcome<(Weights, u64, u64)> {
        let weights = playground.weights(&self.weights)?;
        playground.player(&weights)?;
        let games = self.games.as_u64().filter(|games| (1..=MAX_GAMES).contains(games));
        let games = games.ok_or_else(|| Refusal::at("games", format!("write a whole number from 1 to {MAX_GAMES}")))?;
        Ok((weights, seed(&self.seed)?, games))
    }

    /// Plays the games that `eval` plays with this seed.
    pub fn score(&self, playground: &Playground, job: u64, line: &Line) -> Outcome {
        let (weights, seed, games) = self.checked(playground)?;
        let progress = Progress::begin(job, games, line);
        let batch = Job::new(weights.into(), Seeds::evaluation(seed, 0, games));
        match Tally::of(playground.games, &batch, &line.cancel, &|games| progress.advance(games)) {
            Ok(tally) => line.send(json!({ "done": true, "score": figures(&tally.summary()) })),
            Err(BatchError::Cancelled(_)) => line.send(json!({ "done": true })),
            Err(error) => return Err(Refusal::new(error)),
        }
        Ok(())
    }

    pub fn tune(&self, playground: &Playground, job: u64, line: &Line) -> Outcome {
        let (start, seed, games) = self.checked(playground)?;
        let mut settings = Settings::new(start, seed);
        (settings.games, settings.refine) = (Some(games), settings.start.tuned.is_some());
        settings.program.clone_from(&playground.program_name);
        // The command in the result must not pass edited numbers off as a preset.
        settings.source = form::preset_of(&settings.start).map_or("start.json", |preset| preset.name()).to_owned();
        let refusal = |error: RunError| match error {
            RunError::Budget { .. } => Refusal::at("games", error),
            error => Refusal::new(error),
        };
        let mut run = Run::new(settings, playground.registry, playground.games, &line.cancel).map_err(refusal)?;
        let progress = Progress::begin(job, games, line);
        let tell = |event: Event| match event {
            Event::Played(games) => progress.advance(games),
            Event::Generation(it) => {
                line.send(json!({ "generation": { "games": it.games, "mean": it.mean_score, "best": it.best_score } }));
            }
            Event::Scoring(_) => line.send(json!({ "scoring": true })),
            _ => {}
        };
        let mut last = match run.finish(playground.games, &line.cancel, &tell) {
            Ok(it) => {
                json!({ "score": figures(&it.score), "start": figures(&it.start_score), "improved": it.improved })
            }
            Err(RunError::Cancelled(_)) => json!({}),
            Err(error) => return Err(refusal(error)),
        };
        last["done"] = true.into();
        if run.games_played() > 0 {
            last["checked"] = form::describe(playground, &run.best())?;
        }
        line.send(last);
        Ok(())
    }
}

fn figures(summary: &Summary) -> Value {
    let moments = &summary.moments;
    json!({
        "games": moments.count(),
        "mean": moments.mean(),
        "ci95": moments.mean_interval(),
        "median": summary.median_score,
        "reached2048": summary.games_reaching(2048),
        "truncated": summary.truncated,
    })
}

/// Counts games from any thread, and reports a few times a second.
struct Progress<'a> {
    line: &'a Line,
    played_and_reported: Mutex<(u64, Instant)>,
}

impl<'a> Progress<'a> {
    fn begin(job: u64, games: u64, line: &'a Line) -> Self {
        line.send(json!({ "job": job, "games": games }));
        Self { line, played_and_reported: Mutex::new((0, Instant::now())) }
    }

    fn advance(&self, games: u64) {
        let (played, reported) = &mut *self.played_and_reported.lock().unwrap_or_else(PoisonError::into_inner);
        *played += games;
        if reported.elapsed() >= REPORT_EVERY {
            *reported = Instant::now();
            self.line.send(json!({ "played": played }));
        }
    }
}
