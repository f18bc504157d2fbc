//! Runs of a user's own function, and runs on the clock.

use std::cell::Cell;
use std::time::Duration;

use tune2048_game::Cancel;
use tune2048_heuristic::term::{Registry, Scale};
use tune2048_runtime::run::Run;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner, Strategy};
use tune2048_tuner::family::Dimension;
use tune2048_tuner::run::{Routine, RunError, RunState, Settings, Subject};
use tune2048_tuner::tally::Tally;

use crate::kaufer_at;

/// Scores a game by the number `x`, with as much luck as a game of 2048 has.
struct Function(fn(f64) -> f64);

impl Runner for Function {
    fn run(&self, jobs: &[Job], _: &Cancel, _: &(dyn Fn(u64) + Sync)) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let play = |job: &Job, seed: u64| {
            let Strategy::Function(arguments) = &job.strategy else { panic!("it plays a function") };
            Outcome::scored(self.0(arguments["x"].as_f64().unwrap()) * 2.0 * seed as f64 / u64::MAX as f64)
        };
        Ok(jobs.iter().map(|job| job.seeds.iter().map(|seed| play(job, seed)).collect()).collect())
    }
}

fn tuned(function: fn(f64) -> f64, [start, low, high]: [f64; 3], whole: bool, seed: u64) -> f64 {
    let x = Dimension { name: "x".to_owned(), start, range: [low, high], scale: Scale::Linear, whole };
    let routine = Routine { name: "f".to_owned(), arguments: vec![x], rules: Default::default() };
    let settings = Settings { games: Some(2000), ..Settings::new(Subject::Function(routine), seed) };
    let (runner, cancel) = (Function(function), Cancel::new());
    let mut run = Run::new(settings, &Registry::default(), &runner, &cancel, |_| String::new()).unwrap();
    run.finish(&runner, &cancel, &|_| ()).unwrap().best.arguments().unwrap()["x"].as_f64().unwrap()
}

#[test]
fn a_poor_start_on_level_ground_is_mostly_left_behind() {
    let found: Vec<f64> =
        (0..20).map(|seed| tuned(|x| 1000.0 + 3000.0 * (x - 0.45).max(0.0), [0.1, 0.0, 0.8], false, seed)).collect();
    assert!(found.iter().filter(|&&x| x > 0.65).count() >= 15, "{found:?}");
}

#[test]
fn a_whole_number_is_only_ever_whole_and_can_reach_its_ends() {
    let rising = |x: f64| if x.fract() == 0.0 { 1000.0 * (1.0 + x) } else { panic!("{x} was played") };
    for seed in 0..5 {
        assert_eq!(
            [tuned(rising, [0.0, 0.0, 1.0], true, seed), tuned(rising, [1.0, 0.0, 4.0], true, seed)],
            [1.0, 4.0]
        );
    }
}

/// Its trial sees no game unless two fit into it.
fn timed(seconds: u64, games_per_second: f64) -> Result<RunState, RunError> {
    let settings = Settings { time: Some(Duration::from_secs(seconds)), ..Settings::new(kaufer_at(3), 1) };
    RunState::new(settings, &Registry::default(), &|_, limit| {
        Ok((limit.as_secs_f64() * games_per_second >= 2.0).then_some(games_per_second))
    })
}

#[test]
fn whole_numbers_from_zero_share_a_log_scale_fairly() {
    let plies = Dimension { name: String::new(), start: 2.0, range: [0.0, 8.0], scale: Scale::Log, whole: true };
    let zeros = (0..100).filter(|&step| plies.value(f64::from(step) / 100.0) == 0.0).count();
    assert!((20..35).contains(&zeros) && plies.value(plies.position(2.0)) == 2.0, "{zeros}");
}

#[test]
fn a_time_that_no_run_fits_is_refused_with_one_that_does() {
    assert!(timed(20, 0.1).unwrap_err().to_string().contains("no game ended within 10"));
    let message = timed(4, 0.5).unwrap_err().to_string();
    let offered = message.split("--time ").nth(1).and_then(|rest| rest.split('s').next()).unwrap();
    assert!(message.contains("s is too short") && timed(offered.parse().unwrap(), 0.5).is_ok(), "{message}");
}

#[test]
fn the_final_scoring_ends_with_the_time_and_records_its_games() {
    let (mut run, seconds) = (timed(100, 100.0).unwrap(), Cell::new(0.0));
    run.elapsed = Duration::from_secs(80);
    // Games have turned out a hundred times as slow as in the trial.
    let count = |job: &Job, tally: &mut Tally| {
        job.seeds.iter().for_each(|seed| tally.push(Outcome::scored((seed % 100) as f64)));
        seconds.set(seconds.get() + job.seeds.len() as f64);
        Ok(())
    };
    let clock = || Duration::from_secs_f64(seconds.get());
    let result = run.score((None, 0), &count, &clock, |settings| format!("{:?}", settings.final_games)).unwrap();
    let games = result.score.moments.count();
    assert!((20..=40).contains(&games), "{games}");
    assert_eq!(result.best.provenance().unwrap().command, format!("Some({games})"));

    run.extend(10_000).unwrap();
    assert_eq!(run.final_scoring_games(), 2 * 200);
}
