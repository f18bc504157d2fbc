//! Scores as the page keeps them, and what can be said of several.

use serde_json::{Value, json};
use tune2048_tuner::stats::{Interval, Moments, Pair, Verdict, against_first};
use tune2048_tuner::tally::Summary;

use crate::reply::{Outcome, Refusal, Reply};

const MAX_SCORES: usize = 1000;

fn mean(moments: &Moments) -> Value {
    json!({ "games": moments.count(), "mean": moments.mean(), "ci95": moments.mean_interval(), "moments": moments })
}

/// Scores of one `source` begin with the same games, and others share none.
pub fn figures(summary: &Summary, source: String) -> Value {
    let mut figures = mean(&summary.moments);
    figures["source"] = source.into();
    figures["median"] = summary.median_score.into();
    figures["reached2048"] = summary.games_reaching(2048).into();
    figures["truncated"] = summary.truncated.into();
    figures
}

fn limited(scores: &[Moments]) -> Outcome<&[Moments]> {
    let refusal = || Refusal::new(format!("at most {MAX_SCORES} scores are compared"));
    (scores.len() <= MAX_SCORES).then_some(scores).ok_or_else(refusal)
}

pub fn pool(scores: &[Moments], reply: &Reply) -> Outcome {
    let mut pooled = Moments::new();
    limited(scores)?.iter().for_each(|score| pooled.merge(score));
    reply.send(mean(&pooled));
    Ok(())
}

pub fn verdicts(scores: &[Moments], reply: &Reply) -> Outcome {
    let gap = |pair: Pair| {
        let ci95 = pair.ci95.map(|ends| Interval { low: -ends.high, high: -ends.low });
        json!({ "difference": -pair.difference, "ci95": ci95, "verdict": Verdict::of(ci95) })
    };
    reply.send(json!({ "gaps": against_first(limited(scores)?).into_iter().map(gap).collect::<Value>() }));
    Ok(())
}
