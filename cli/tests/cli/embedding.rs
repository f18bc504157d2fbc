//! The command line inside another program.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tune2048::game::Cancel;
use tune2048::search::term::{Feature, Parameter, Registry, Term};
use tune2048::tuner::batch::{BatchError, Job, Outcome, Runner};
use tune2048::{App, LocalRunner};

use crate::Desk;

struct Counting(Arc<AtomicU64>);

impl Runner for Counting {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Outcome>>, BatchError> {
        self.0.fetch_add(jobs.iter().map(|job| job.seeds.len()).sum(), Ordering::Relaxed);
        LocalRunner::new(Registry::default(), Some(1))?.run(jobs, cancel, played)
    }
}

#[test]
fn a_given_runner_plays_the_same_games() {
    let (desk, games, line) =
        (Desk::new(), Arc::new(AtomicU64::new(0)), "eval kaufer --games 12 --depth 1 --seed 5 --csv");
    let app = App::new().with_runner(Box::new(Counting(games.clone()))).with_cancel(Cancel::new());
    assert_eq!(app.run(line.split(' ').chain([desk.path("there.csv").to_str().unwrap()])), 0);
    desk.run(&format!("{line} here.csv"));
    assert_eq!((games.load(Ordering::Relaxed), desk.read("there.csv")), (12, desk.read("here.csv")));
}

#[test]
fn a_given_flag_stops_a_command() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(App::new().with_cancel(cancel).run(["eval", "kaufer"]), 130);
}

#[test]
fn a_term_of_ones_own_is_tuned_and_its_run_resumed() {
    let desk = Desk::new();
    let twos =
        Term::new("twos", "the 2s", |it| Feature::per_cell(|rank| f64::from(rank == 1)).times(it.number("weight")));
    let app = || App::new().with_registry(Registry::default().with(twos.clone().with(Parameter::weight(-1.0))));
    let folder = desk.path("run").display().to_string();
    let tune = "tune --family empty+twos --depth 1 --games 200 --seed 1 --no-plots --out";
    assert_eq!(app().with_cancel(Cancel::new()).run(tune.split(' ').chain([folder.as_str()])), 0);
    assert_eq!(app().with_cancel(Cancel::new()).run(["resume", &folder, "--games", "400", "--no-plots"]), 0);
    assert!(desk.read("run/history.csv").contains("twos.weight"));
    let program = std::env::current_exe().unwrap().file_stem().unwrap().display().to_string();
    assert!(desk.read("run/best.json").contains(&format!("\"{program} tune --family empty+twos")));
    desk.refuses("resume run", "unknown term \"twos\"");
}
