//! Families and runs, mostly on made-up scores whose optimum is known.

mod families;
mod plans;
mod routines;
mod runs;

use tune2048_game::{Cancel, Shape};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Preset, Weights};
use tune2048_runtime::run::Run;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner, Strategy};
use tune2048_tuner::run::{RunResult, Settings};

/// Gives each game the outcome that a function makes of its job, the weight of `empty`, and luck from 0 to 1.
struct Pretend<F>(F);

impl<F: Fn(&Job, f64, f64) -> Outcome + Send + Sync> Runner for Pretend<F> {
    fn run(&self, jobs: &[Job], cancel: &Cancel, _: &(dyn Fn(u64) + Sync)) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let play = |job: &Job, seed: u64| self.0(job, empty_weight(weights_of(job)), seed as f64 / u64::MAX as f64);
        let outcomes = jobs.iter().map(|job| job.seeds.iter().map(|seed| play(job, seed)).collect()).collect();
        cancel.check()?;
        Ok(outcomes)
    }
}

fn weights_of(job: &Job) -> &Weights {
    let Strategy::Weights(weights) = &job.strategy else { panic!("a run plays weights") };
    weights
}

fn empty_weight(weights: &Weights) -> f64 {
    let term = weights.terms.iter().find(|used| used.term == "empty").unwrap();
    term.get("weight").unwrap().numbers().unwrap()[0]
}

fn kaufer() -> Weights {
    Preset::find("kaufer").unwrap().weights(Shape::STANDARD)
}

fn kaufer_at(depth: u32) -> Weights {
    let mut weights = kaufer();
    weights.search = weights.search.at_depth(depth);
    weights
}

/// Only `empty.weight` is free, from 0 to 100, and it starts at 20.
fn one_parameter() -> Settings {
    let mut settings = Settings::new(kaufer(), 1);
    settings.fixes = ["grid", "smoothness", "loss"].map(|name| name.parse().unwrap()).into();
    settings.ranges = vec!["empty.weight=0:100:linear".parse().unwrap()];
    (settings.games, settings.plans_itself) = (Some(6000), false);
    settings
}

fn finish(settings: Settings, runner: &dyn Runner) -> RunResult {
    let cancel = Cancel::new();
    Run::new(settings, &Registry::default(), runner, &cancel, |_| String::new())
        .unwrap()
        .finish(runner, &cancel, &|_| ())
        .unwrap()
}

fn peak_at(peak: f64) -> impl Runner {
    Pretend(move |_: &Job, weight: f64, luck: f64| Outcome::scored(1000.0 - (weight - peak).abs() + 10.0 * luck))
}
