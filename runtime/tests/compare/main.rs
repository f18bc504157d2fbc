//! Comparisons, ablations and studies.

mod ablation;
mod contest;
mod study;

use tune2048_game::{Rules, Shape};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Preset, Weights};
use tune2048_runtime::LocalRunner;
use tune2048_tuner::batch::Strategy;
use tune2048_tuner::compare::Contestant;
use tune2048_tuner::family::Family;

/// A preset or a sum of terms, at depth 1.
fn greedy(name: &str) -> Weights {
    let preset = Preset::find(name).map(|preset| preset.weights(Shape::STANDARD));
    let mut weights = preset.or_else(|_| Family::sum_of_terms(name, &Registry::default(), Shape::STANDARD)).unwrap();
    weights.search = weights.search.at_depth(1);
    weights
}

fn players(names: &[&str]) -> Vec<Contestant> {
    let strategy = |name| if name == "random" { Strategy::Random(Rules::default()) } else { greedy(name).into() };
    names.iter().map(|&name| Contestant::new(name, strategy(name))).collect()
}

fn runner(threads: usize) -> LocalRunner {
    LocalRunner::new(Registry::default(), Some(threads)).unwrap()
}
