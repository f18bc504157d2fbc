//! Scoring, tuning and ablating. Each gives its job's number, then its progress, and last its result.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tune2048_app::requests::{Ablate, Eval, Tune};
use tune2048_app::{Activity, Context, Error, Event, Overrides, PlayerRef, RunFlags, Seed};
use tune2048_tuner::stats::{Interval, Moments, Pair, Verdict, against_first};
use tune2048_tuner::tally::Summary;

use super::form;
use crate::Playground;
use crate::reply::{Outcome, Refusal, Reply, read_seed};

const MAX_GAMES: u64 = 1_000_000;
const MAX_SCORES: usize = 1000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    weights: Value,
    seed: String,
    games: Value,
    /// Whether a tune takes small first steps.
    #[serde(default)]
    refine: bool,
}

impl Trial {
    fn checked(&self, playground: &Playground) -> Outcome<(PlayerRef, Seed, Option<u64>)> {
        let weights = playground.weights(&self.weights)?;
        playground.player(&weights)?;
        let games = self.games.as_u64().filter(|games| (1..=MAX_GAMES).contains(games));
        let games = games.ok_or_else(|| Refusal::at("games", format!("write a whole number from 1 to {MAX_GAMES}")))?;
        // A recorded command must not pass edited numbers off as a preset.
        let name = form::preset_of(&weights).map_or("start.json", |preset| preset.name()).to_owned();
        Ok((PlayerRef::Given(name, weights.into()), Seed { seed: Some(read_seed(&self.seed)?) }, Some(games)))
    }

    pub fn score(&self, playground: &Playground, job: u64, reply: &Reply) -> Outcome {
        let (player, seed, games) = self.checked(playground)?;
        let request = Eval { games, seed, ..Eval::of(player) };
        finish(
            run_job(playground, job, reply, |context| request.run(context)).map(|it| ("score", figures(&it.summary))),
            reply,
        )
    }

    pub fn tune(&self, playground: &Playground, job: u64, reply: &Reply) -> Outcome {
        let (start, seed, games) = self.checked(playground)?;
        let mut request = Tune::default();
        *(if self.refine { &mut request.from } else { &mut request.family }) = Some(start);
        request.options.flags = RunFlags::parse(games.map(|games| format!("--games={games}"))).map_err(Refusal::new)?;
        request.options.seed = seed;
        let ending = run_job(playground, job, reply, |context| request.run_unsaved(context));
        let (best, result) = ending.map_err(|error| match error {
            Error::TooFewGames(_) => Refusal::at("games", error),
            error => Refusal::new(error),
        })?;
        // Where nothing beat the start, there are no new weights.
        let best = best.filter(|_| result.as_ref().is_none_or(|result| result.improved));
        let mut last =
            result.map_or(json!({}), |it| json!({ "score": figures(&it.score), "start": figures(&it.start_score) }));
        last["done"] = true.into();
        if let Some(best) = best {
            last["checked"] = form::describe(playground, &best)?;
        }
        reply.send(last);
        Ok(())
    }

    pub fn ablate(&self, playground: &Playground, job: u64, reply: &Reply) -> Outcome {
        let (player, seed, games) = self.checked(playground)?;
        let request = Ablate { player, games, seed, out: None, play: Overrides::default() };
        finish(
            run_job(playground, job, reply, |context| request.run(context)).map(|it| ("losses", json!(it.figures))),
            reply,
        )
    }
}

pub fn verdicts(scores: &[Moments], reply: &Reply) -> Outcome {
    if scores.len() > MAX_SCORES {
        return Err(Refusal::new(format!("at most {MAX_SCORES} scores are compared")));
    }
    let gap = |pair: Pair| {
        let ci95 = pair.ci95.map(|ends| Interval { low: -ends.high, high: -ends.low });
        json!({ "difference": -pair.difference, "ci95": ci95, "verdict": Verdict::of(ci95) })
    };
    reply.send(json!({ "gaps": against_first(scores).into_iter().map(gap).collect::<Value>() }));
    Ok(())
}

/// Sends a job's result under its key. One that was stopped has none.
fn finish(result: Result<(&str, Value), Error>, reply: &Reply) -> Outcome {
    match result {
        Ok((key, value)) => reply.send(json!({ "done": true, key: value })),
        Err(Error::Interrupted(_)) => reply.send(json!({ "done": true })),
        Err(error) => return Err(Refusal::new(error)),
    }
    Ok(())
}

/// Runs a request, and sends its progress a few times a second.
fn run_job<T>(playground: &Playground, job: u64, reply: &Reply, request: impl FnOnce(&Context) -> T) -> T {
    let played_and_reported = Mutex::new((0, Instant::now()));
    let tell = |event: Event| match event {
        Event::Began(Activity::Scoring, _) => reply.send(json!({ "scoring": true })),
        Event::Began(_, games) => reply.send(json!({ "job": job, "games": games })),
        Event::Generation(it) => {
            reply.send(json!({ "generation": { "games": it.games, "mean": it.mean_score, "best": it.best_score } }));
        }
        Event::Advanced(games) => {
            let (played, reported) = &mut *played_and_reported.lock().unwrap_or_else(PoisonError::into_inner);
            *played += games;
            if reported.elapsed() >= REPORT_EVERY {
                *reported = Instant::now();
                reply.send(json!({ "played": played }));
            }
        }
        _ => {}
    };
    request(&playground.context(&reply.cancel, &tell))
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
        "moments": moments,
    })
}
