//! The command line inside another program.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tune2048::game::Cancel;
use tune2048::search::term::{Feature, Parameter, Registry, Term};
use tune2048::tuner::batch::{BatchError, Job, LocalRunner, Outcome, Runner};
use tune2048::{App, Error};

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
    let (games, line) = (Arc::new(AtomicU64::new(0)), "eval kaufer --games 12 --max-moves 30 --seed 5");
    let captured = App::new().with_runner(Box::new(Counting(games.clone()))).capture(line.split(' ')).unwrap();
    let found: serde_json::Value = serde_json::from_str(&captured.output).unwrap();
    assert_eq!(found["mean_score"], Desk::new().json(line)["mean_score"]);
    assert_eq!((games.load(Ordering::Relaxed), captured.warnings.len()), (12, 1));
}

#[test]
fn errors_are_typed_and_say_what_the_program_says() {
    for line in ["eval kaufr", "eval kaufer --depth 0"] {
        let Err(Error::BadInput(message)) = App::new().capture(line.split(' ')) else { panic!("{line}") };
        assert!(Desk::new().expect(2, line).1.starts_with(&format!("error: {message}\n")), "{message}");
    }
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(App::new().with_cancel(cancel).capture(["eval", "kaufer"]), Err(Error::Interrupted(_))));
}

#[test]
fn a_term_of_ones_own_is_tuned_and_its_run_resumed() {
    let desk = Desk::new();
    let twos =
        Term::new("twos", "the 2s", |it| Feature::per_cell(|rank| f64::from(rank == 1)).times(it.number("weight")));
    let app = || App::new().with_registry(Registry::default().with(twos.clone().with(Parameter::weight(-1.0))));
    let folder = desk.path("run").display().to_string();
    let tune = "tune --family empty+twos --depth 1 --games 200 --seed 1 --no-plots --out";
    app().capture(tune.split(' ').chain([folder.as_str()])).unwrap();
    app().capture(["resume", &folder, "--games", "400", "--no-plots"]).unwrap();
    assert!(desk.read("run/history.csv").contains("twos.weight"));
    let program = std::env::current_exe().unwrap().file_stem().unwrap().display().to_string();
    assert!(desk.read("run/best.json").contains(&format!("\"{program} tune --family empty+twos")));
    desk.refuses("resume run", "unknown term \"twos\"");
}

#[test]
#[expect(deprecated)]
fn released_names_that_are_hidden_now_still_work() {
    use tune2048::game::{Dice, Roll, Shape};
    use tune2048::tuner::compare::GameLog;
    use tune2048::tuner::run::Pilot;

    let roll: Roll = Dice::new(1).roll();
    assert!(roll.choose(3) < 3);
    let (mut rows, runner) = (Vec::new(), LocalRunner::new(Registry::default(), Some(1)).unwrap());
    GameLog::new(&mut rows).finish().unwrap();
    assert!(rows.starts_with(b"player,seed"));
    let weights = tune2048::search::Preset::find("kaufer").unwrap().weights(Shape::new(&[2, 2]).unwrap());
    let pilot: Pilot = Pilot::fly(&weights, &runner, std::time::Duration::from_secs(1), &Cancel::new()).unwrap();
    assert!(pilot.games_per_second() > 0.0);
}
