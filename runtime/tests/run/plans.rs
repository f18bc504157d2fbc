//! The stages that runs choose for themselves, and the checks on them.

use std::time::Duration;

use tune2048_game::Shape;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Preset, Search};
use tune2048_tuner::Objective;
use tune2048_tuner::batch::{Job, Outcome, Strategy};
use tune2048_tuner::run::{Generation, RunState, Settings, Stage};

use crate::{Pretend, empty_weight, finish, one_parameter, weights_of};

fn settings(preset: &str, search: impl Fn(Search) -> Search) -> Settings {
    let mut weights = Preset::find(preset).unwrap().weights(Shape::STANDARD);
    weights.search = search(weights.search);
    Settings::new(weights, 1)
}

/// Each stage without its games, on a machine of two usual cores.
fn courses(settings: Settings) -> String {
    let games_per_second = |player: &Strategy, _| {
        let search = player.weights().unwrap().search;
        Ok(Some(match (search.fixed_depth(), search.nodes) {
            (Some(depth), _) => [60_000.0, 1400.0, 50.0][depth as usize - 1],
            (_, nodes) => 25_000.0 / nodes.unwrap() as f64,
        }))
    };
    let run = RunState::new(settings, &Registry::default(), &games_per_second).unwrap();
    let course = |stage: &Stage| stage.to_string().split(':').next().unwrap().to_owned();
    run.settings.stages.iter().map(course).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_a_large_family_that_is_untuned_warms_up_at_depth_1() {
    assert_eq!(courses(settings("block-blend", |own| own)), "1 2+late");
    assert_eq!(courses(settings("kaufer", |own| own)), "2+late");
    assert_eq!(courses(settings("master-d2", |own| own)), "2+late");
    assert_eq!(courses(settings("block-blend", |own| own.at_depth(1))), "");
}

#[test]
fn a_small_board_has_no_warm_up_and_more_games() {
    let on = |shape: &str| Settings::new(Preset::find("blend").unwrap().weights(shape.parse().unwrap()), 1);
    assert_eq!([courses(on("3x3")), courses(on("3x4")), courses(on("5x5"))], ["", "", "1"]);
    let games = |shape| RunState::new(on(shape), &Registry::default(), &|_, _| Ok(None)).unwrap().budget();
    assert!(games("3x3") > 2 * games("3x4"));
}

#[test]
fn a_longer_time_gives_a_deep_player_more_stages() {
    let deep = |minutes: u64| Settings {
        time: Some(Duration::from_secs(60 * minutes)),
        ..settings("block-blend", |own| own.with_nodes(40_000))
    };
    assert_eq!(courses(deep(2)), "1 2+late");
    assert_eq!(courses(deep(10)), "1 2+late 3+crises");
    assert_eq!(
        courses(deep(120)),
        "1 2+late 3+crises 1500nodes+crises+4x1024 1500nodes+crises+5x1024 1500nodes+crises"
    );
}

#[test]
fn every_budget_of_games_is_planned_within_itself() {
    for search in [Search::default().at_depth(2), Search::default().at_depth(4), Search::default().with_nodes(40_000)] {
        for games in [100, 3000, 31_000, 200_000, 10_000_000, 1_000_000_000_000] {
            let settings = Settings { games: Some(games), ..settings("block-blend", |_| search) };
            let run = RunState::new(settings, &Registry::default(), &|_, _| Ok(None)).unwrap();
            let warm_up: u64 = run.settings.warm_ups().map(|(_, games)| games).sum();
            assert!(run.budget() == games && warm_up < games, "{search:?} {games}");
        }
    }
}

#[test]
fn a_plan_has_no_stage_that_is_too_short_for_its_survey_or_its_generations() {
    let own = |games| Settings { games: Some(games), ..settings("block-blend", |own| own) };
    assert_eq!([courses(own(1500)), courses(own(40_000))], ["", "1 2+late"]);
    assert_eq!(
        courses(Settings { population: Some(200), games_per_candidate: Some([50, 50]), ..own(40_000) }),
        "2+late"
    );
}

#[test]
fn a_tile_is_sought_by_the_score_until_that_has_taught_what_it_can() {
    let reach = |games| Settings {
        objective: Objective::Reach(2048),
        games: Some(games),
        ..settings("kaufer", |own| own.at_depth(1))
    };
    let stages = |games| RunState::new(reach(games), &Registry::default(), &|_, _| Ok(None)).unwrap().settings.stages;
    assert_eq!(stages(50_000)[0].to_string(), "1+mean:rest");
    assert_eq!(stages(500_000)[0].to_string(), "1+mean:76000");
}

#[test]
fn stages_or_crises_that_are_asked_for_replace_the_plan() {
    let own = || settings("block-blend", |own| own);
    assert_eq!(courses(Settings { stages: vec![Stage::new(1, 5000)], ..own() }), "1");
    assert_eq!(courses(Settings { crises: true, ..own() }), "");
}

/// The first generations of a run on scores that are all luck, as if they took no time.
fn generations_of_noise(settings: Settings) -> impl Iterator<Item = Generation> {
    let mut run = RunState::new(settings, &Registry::default(), &|_, _| Ok(Some(1000.0))).unwrap();
    let luck = |job: &Job| job.seeds.iter().map(|seed| Outcome::scored((seed % 1000) as f64)).collect();
    std::iter::repeat_with(move || {
        let games = run.games;
        let generation = run.advance(&|jobs: &[Job]| Ok(jobs.iter().map(luck).collect())).unwrap();
        run.spend(Duration::ZERO, run.games - games);
        generation
    })
}

#[test]
fn a_large_population_waits_longer_before_it_plays_more_games() {
    let wait = |population| {
        let (population, games_per_candidate) = (Some(population), Some([6, 48]));
        let settings = Settings { population, games_per_candidate, games: Some(10_000_000), ..one_parameter() };
        generations_of_noise(settings).position(|it| it.games_per_candidate > 6)
    };
    assert_eq!([wait(100), wait(400)], [Some(16), Some(45)]);
}

#[test]
fn a_timed_warm_up_ends_once_it_has_taught_what_it_can() {
    let settings = Settings { time: Some(Duration::from_secs(36_000)), ..settings("blend", |own| own) };
    let warm_up = generations_of_noise(settings).take(2000).take_while(|it| it.stage == 1).last().unwrap();
    let share = warm_up.games as f64 / (4000 * warm_up.parameters.len()) as f64;
    assert!((0.95..=1.0).contains(&share), "{share}");
}

#[test]
fn a_warm_up_is_kept_only_if_it_does_no_harm_at_the_real_depth() {
    // Depth 1 wants a weight of 90. At depth 2 the score is flat but for a drop above some weight.
    let tuned = |drops_above: f64| {
        let runner = Pretend(move |job: &Job, weight: f64, luck: f64| {
            Outcome::scored(match weights_of(job).search.fixed_depth() {
                Some(1) => 1000.0 - (weight - 90.0).abs() + luck,
                _ => 1000.0 + weight.min(22.0) - 100.0 * f64::from(weight > drops_above) + luck,
            })
        });
        let settings = Settings { stages: vec![Stage::new(1, 4000)], ..one_parameter() };
        let result = finish(settings, &runner);
        assert!(result.improved);
        empty_weight(result.best.weights().unwrap())
    };
    assert!(tuned(100.0) > 60.0 && tuned(60.0) < 60.0);
}
