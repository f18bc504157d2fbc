use tune2048_game::{Cancel, Shape};
use tune2048_heuristic::Preset;
use tune2048_heuristic::term::Registry;
use tune2048_runtime::LocalRunner;
use tune2048_runtime::run::{Event, Run};
use tune2048_tuner::family::{Family, FamilyError};
use tune2048_tuner::run::Settings;

use crate::{empty_weight, kaufer, kaufer_at};

fn family(fixes: &[&str], ranges: &[&str]) -> Result<Family, FamilyError> {
    let fixes = fixes.iter().map(|fix| fix.parse()).collect::<Result<Vec<_>, _>>()?;
    let ranges = ranges.iter().map(|range| range.parse()).collect::<Result<Vec<_>, _>>()?;
    Family::new(kaufer(), &Registry::default(), &fixes, &ranges)
}

#[test]
fn a_fix_holds_a_number_a_parameter_or_a_term() {
    let free = |fixes: &[&str]| family(fixes, &[]).unwrap().dimensions().len();
    assert_eq!(
        [free(&[]), free(&["grid.weights[3]"]), free(&["GRID.weights"]), free(&["grid", "loss"])],
        [19, 18, 3, 2]
    );
    let fixed = family(&["empty.weight=7"], &[]).unwrap();
    assert_eq!(empty_weight(&fixed.weights(&[1.0; 18]).unwrap()), 7.0);
}

#[test]
fn a_range_replaces_the_default_and_opens_an_optional_parameter() {
    let opened = family(&[], &["grid.power=0.5:2"]).unwrap();
    let power = opened.dimensions().iter().find(|dimension| dimension.name == "grid.power").unwrap();
    assert_eq!((power.start, power.range), (1.0, [0.5, 2.0]));
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    assert_eq!(family(&["grid", "empty", "smoothness", "loss"], &[]), Err(FamilyError::NothingToTune));
    assert!(
        matches!(family(&[], &["empty.weight=30:40"]), Err(FamilyError::StartOutsideRange(it)) if it.start == 20.0)
    );
    assert!(matches!(family(&[], &["empty.weight=40:1"]), Err(FamilyError::EmptyRange(_))));
    assert!(matches!(family(&["empty.weight=inf"], &[]), Err(FamilyError::UnreadableFix(_))));
    assert!(family(&[], &[]).unwrap().weights(&[f64::NAN; 19]).is_err());
}

#[test]
fn every_preset_starts_from_its_own_numbers() {
    for preset in Preset::all() {
        let family = Family::new(preset.weights(Shape::STANDARD), &Registry::default(), &[], &[]).unwrap();
        for dimension in family.dimensions() {
            let back = dimension.value(dimension.position(dimension.start));
            assert!((back - dimension.start).abs() <= 1e-9 * dimension.start.abs().max(1.0), "{dimension:?}");
        }
    }
}

#[test]
fn weights_near_the_limit_give_finite_results() {
    let (registry, cancel) = (Registry::default(), Cancel::new());
    let mut settings = Settings::new(kaufer_at(1), 1);
    settings.ranges = ["grid.weights=-1e100:1e100", "grid.power=1:40"].map(|range| range.parse().unwrap()).into();
    (settings.games, settings.step, settings.final_games) = (Some(600), Some(1.0), Some(20));
    let runner = LocalRunner::new(registry.clone(), Some(1)).unwrap();
    let check = |event: Event| {
        if let Event::Generation(row, _) = event {
            assert!(row.parameters.iter().chain([&row.mean_score, &row.step_size]).all(|it| it.is_finite()), "{row:?}");
        }
    };
    let result = Run::new(settings, &registry, &runner, &cancel, |_| String::new())
        .unwrap()
        .finish(&runner, &cancel, &check)
        .unwrap();
    assert!(result.score.moments.mean() > 100.0);
    assert_eq!(
        tune2048_heuristic::Weights::read(result.best.to_json().as_bytes(), &registry).unwrap(),
        *result.best.weights().unwrap()
    );
}
