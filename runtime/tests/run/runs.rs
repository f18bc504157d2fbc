use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{TermUse, Weights};
use tune2048_runtime::run::Run;
use tune2048_tuner::Objective;
use tune2048_tuner::batch::{Job, Outcome, Runner};
use tune2048_tuner::optimizer::Method;
use tune2048_tuner::run::{Settings, Stage};

use crate::{Pretend, empty_weight, finish, kaufer_at, one_parameter, peak_at, weights_of};

#[test]
fn every_optimizer_tunes_one_free_parameter() {
    for &method in Method::ALL {
        let mut settings = one_parameter();
        settings.method = method;
        let result = finish(settings, &peak_at(60.0));
        assert!(
            (empty_weight(result.best.weights().unwrap()) - 60.0).abs() < 5.0,
            "{method}: {}",
            empty_weight(result.best.weights().unwrap())
        );
        assert!(result.improved && result.on_bounds.is_empty() && result.games <= 6000);
    }
}

#[test]
fn an_optimum_beyond_the_range_is_flagged() {
    assert_eq!(finish(one_parameter(), &peak_at(500.0)).on_bounds, ["empty.weight"]);
}

#[test]
fn a_value_that_pinning_keeps_away_from_its_bound_is_not_flagged() {
    // Pinning keeps the product of the two weights, so they stop far from the ends that hold the optimizer back.
    let mut settings = Settings::new(Weights::new(vec![TermUse::new("empty"), TermUse::new("tiles")]), 1);
    (settings.games, settings.fixes) = (Some(20_000), ["growth", "loss"].map(|name| name.parse().unwrap()).into());
    settings.plans_itself = false;
    let result =
        finish(settings, &Pretend(|_: &Job, weight: f64, luck: f64| Outcome::scored(weight.ln() + luck / 9.0)));
    let tiles = result.best.weights().unwrap().terms[1].get("weight").unwrap().numbers().unwrap()[0];
    assert!(empty_weight(result.best.weights().unwrap()) < 5000.0 && tiles < 2.0, "{}", result.best.to_json());
    assert_eq!(result.on_bounds, ["tiles.weight"]);
}

#[test]
fn a_run_that_finds_nothing_better_keeps_the_start() {
    let only_the_start = Pretend(|_: &Job, weight: f64, luck: f64| Outcome::scored(f64::from(weight == 20.0) + luck));
    let flat = Pretend(|_: &Job, _: f64, _: f64| Outcome::scored(5.0));
    for runner in [&only_the_start as &dyn Runner, &flat] {
        let result = finish(one_parameter(), runner);
        assert!(
            !result.improved
                && result.best.weights().unwrap().terms == crate::kaufer().terms
                && result.score == result.start_score
        );
    }
}

#[test]
fn the_median_and_the_mean_lead_to_different_weights() {
    // A larger weight trades the usual score for rare jackpots.
    let gamble = Pretend(|_: &Job, weight: f64, luck: f64| {
        Outcome::scored(luck + if luck > 0.8 { 20.0 * weight } else { 100.0 - weight })
    });
    let [by_mean, by_median] = [Objective::Mean, Objective::Median].map(|objective| {
        let mut settings = one_parameter();
        (settings.objective, settings.games) = (objective, Some(40_000));
        empty_weight(finish(settings, &gamble).best.weights().unwrap())
    });
    assert!(by_mean > 50.0 && by_median < 15.0, "{by_mean} {by_median}");
}

#[test]
fn a_tile_that_no_early_game_reaches_still_gives_a_slope() {
    let runner = Pretend(|_: &Job, weight: f64, luck: f64| {
        let mut outcome = Outcome::scored(500.0 * weight * (0.8 + 0.2 * luck));
        outcome.top_rank = if outcome.score > 40_000.0 { 12 } else { 11 };
        outcome
    });
    let mut settings = one_parameter();
    settings.objective = Objective::Reach(4096);
    let result = finish(settings, &runner);
    assert_eq!(result.start_score.games_reaching(4096), 0);
    assert!(Objective::Reach(4096).of(&result.score).0 > 0.5);
}

#[test]
fn a_capped_game_beyond_the_tile_is_worth_more_than_an_earlier_loss() {
    let runner = Pretend(|_: &Job, weight: f64, luck: f64| {
        let mut outcome = Outcome::scored((100.0 + 5.0 * weight * (0.8 + 0.2 * luck)).min(400.0));
        (outcome.top_rank, outcome.truncated) = (5, outcome.score == 400.0);
        outcome.lost_at = std::num::NonZeroU64::new(64).filter(|_| !outcome.truncated);
        outcome
    });
    let mut settings = one_parameter();
    settings.objective = Objective::Reach(16);
    let result = finish(settings, &runner);
    assert!(result.score.moments.mean() > 395.0, "{}", result.score.moments.mean());
}

#[test]
fn stages_come_first_and_only_the_last_one_plays_from_starts() {
    let (phases, seeds) = (Mutex::new(Vec::new()), Mutex::new(HashSet::new()));
    let runner = Pretend(|job: &Job, weight: f64, luck: f64| {
        phases.lock().unwrap().push((weights_of(job).search.fixed_depth().unwrap(), job.starts.len()));
        assert!(seeds.lock().unwrap().insert(luck.to_bits()), "a seed is played twice");
        Outcome::scored(weight + luck)
    });
    let mut settings = one_parameter();
    settings.subject = kaufer_at(3).into();
    settings.stages = vec![Stage::new(1, 2000), Stage::new(2, 1000)];
    settings.starts = ["2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse().unwrap()].into();
    settings.final_games = Some(50);
    let result = finish(settings, &runner);

    let phases = phases.lock().unwrap();
    let spans: Vec<_> = phases.chunk_by(PartialEq::eq).map(|span| (span[0], span.len())).collect();
    // Each stage is checked under the search of the next, on whole games.
    assert_eq!(spans.iter().map(|span| span.0).collect::<Vec<_>>(), [(1, 0), (2, 0), (3, 0), (3, 1), (3, 0)]);
    assert!((1800..=2000).contains(&spans[0].1) && (900..=1100).contains(&spans[1].1), "{spans:?}");
    assert_eq!(phases.len() as u64, result.games + 2 * 50);
}

#[test]
fn a_run_stopped_in_every_phase_resumes_to_the_same_result() {
    let (registry, folder) = (Registry::default(), tempfile::tempdir().unwrap());
    let mut settings = one_parameter();
    (settings.games, settings.stages) = (Some(900), vec![Stage::new(1, 300)]);
    settings.starts = ["2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse().unwrap()].into();
    let outcome = |job: &Job, weight: f64, luck: f64| Outcome::scored(weight + luck + job.starts.len() as f64);
    let whole = finish(settings.clone(), &Pretend(outcome));
    drop(
        Run::new(settings, &registry, &Pretend(outcome), &Cancel::new(), |_| String::new())
            .unwrap()
            .saved_in(&tune2048_runtime::files::Destination::new(folder.path()))
            .unwrap(),
    );

    for allowed in (1..).map(|round| 10 * round) {
        let (cancel, games) = (Cancel::new(), AtomicU64::new(0));
        let runner = Pretend(|job: &Job, weight: f64, luck: f64| {
            if games.fetch_add(1, Ordering::Relaxed) == allowed {
                cancel.cancel();
            }
            outcome(job, weight, luck)
        });
        match Run::open(folder.path(), &registry, |_| String::new()).unwrap().finish(&runner, &cancel, &|_| ()) {
            Ok(result) => {
                assert_eq!(result, whole);
                break;
            }
            Err(error) => assert!(error.is_cancelled()),
        }
    }
    let history = tune2048_runtime::read_record(folder.path(), |_| String::new()).unwrap().history;
    assert!(history.iter().zip(1..).all(|(row, number)| row.generation == number) && history.len() > 2);
}

#[test]
fn a_score_that_is_no_number_is_an_error() {
    let (runner, cancel) = (Pretend(|_: &Job, _: f64, _: f64| Outcome::scored(f64::NAN)), Cancel::new());
    let mut run = Run::new(one_parameter(), &Registry::default(), &runner, &cancel, |_| String::new()).unwrap();
    assert!(run.finish(&runner, &cancel, &|_| ()).unwrap_err().to_string().contains("NaN"));
}
