use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{TermUse, Weights};
use tune2048_runtime::platform;
use tune2048_tuner::ablate::{Ablation, Losses};
use tune2048_tuner::stats::{Verdict, difference};

use crate::{greedy, runner};

fn ablate(weights: &Weights) -> Losses {
    Ablation::new(weights, &Registry::default(), 400, 1)
        .unwrap()
        .play(platform(&runner(2), &Cancel::new(), &|_| ()))
        .unwrap()
}

#[test]
fn tells_a_term_that_plays_from_one_that_does_not() {
    let mut weights = greedy("macroxue");
    weights.terms.insert(0, TermUse::new("empty").with("weight", 0.0));
    let losses = ablate(&weights);
    let verdicts: Vec<_> = losses.terms.iter().map(|removal| (removal.term.as_str(), removal.loss.verdict)).collect();
    assert_eq!(verdicts, [("descent", Verdict::Better), ("empty", Verdict::Undecided)]);

    let idle = &losses.terms[1];
    let alone = difference(&losses.whole.moments, &idle.without.moments);
    assert_eq!(idle.loss.difference, alone.difference);
    // Two terms widen the interval from 1.96 to 2.24 standard errors; all three pairs would take 2.39.
    let [corrected, plain] = [idle.loss.ci95, alone.ci95].map(|ends| ends.map(|ends| ends.high - ends.low).unwrap());
    assert!((corrected / plain - 2.2414 / 1.96).abs() < 0.005, "{corrected} against {plain}");
}

#[test]
fn a_lone_term_is_set_against_no_evaluator() {
    let losses = ablate(&greedy("macroxue"));
    assert_eq!(losses.terms.len(), 1);
    assert_eq!(losses.terms[0].loss.verdict, Verdict::Better);
}
