//! Awkward problems and bad input.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tune2048_tuner::optimizer::{AnyOptimizer, Method, Optimizer, Setup, SetupError};

use crate::{LEARNERS, assert_near, closeness, run, start};

#[test]
fn flat_fitness_keeps_the_start() {
    for method in LEARNERS {
        for value in [7.0, f64::NAN, f64::INFINITY] {
            let mut optimizer = start(method, &[0.0, 0.4, 1.0], 0.1, 10, 1);
            run(&mut optimizer, 200, |_| value);
            assert_eq!(optimizer.estimate(), [0.0, 0.4, 1.0], "{method}");
        }
    }
}

#[test]
fn an_optimum_on_a_bound_is_reached() {
    for method in LEARNERS {
        let mut optimizer = start(method, &[1.0, 0.0, 0.5, 0.0], 0.2, 30, 2);
        run(&mut optimizer, 200, closeness(&[-0.5, 1.5, 1.0, 0.3]));
        assert_near(&optimizer, &[0.0, 1.0, 1.0, 0.3], if method == Method::Ga { 0.03 } else { 1e-3 }, method);
    }
}

#[test]
fn one_dimension_and_tiny_populations_work() {
    for method in [Method::CmaFull, Method::CmaDiagonal, Method::Ga, Method::Random] {
        for population in [2, 3, 4, 9, 300] {
            let mut optimizer = start(method, &[0.9], 0.2, population, 3);
            run(&mut optimizer, 300, closeness(&[0.25]));
            assert_near(&optimizer, &[0.25], 0.02, method);
        }
    }
}

#[test]
fn cma_noisy_leaves_bounds_and_reaches_them_with_any_population() {
    for population in [2, 3, 9, 300] {
        let mut optimizer = start(Method::CmaNoisy, &[1.0, 0.0, 0.5], 0.03, population, 2);
        run(&mut optimizer, 600, closeness(&[0.0, 0.7, 1.0]));
        assert_near(&optimizer, &[0.0, 0.7, 1.0], 0.05, Method::CmaNoisy);
    }
}

#[test]
fn a_huge_step_is_tamed() {
    for method in LEARNERS {
        let mut optimizer = start(method, &[0.5; 3], 1e300, 30, 4);
        run(&mut optimizer, 100, closeness(&[0.2, 0.7, 0.9]));
        assert_near(&optimizer, &[0.2, 0.7, 0.9], 0.03, method);
    }
}

#[test]
fn cma_recovers_from_a_collapsed_step() {
    for method in [Method::CmaFull, Method::CmaDiagonal] {
        let mut optimizer = start(method, &[0.5; 3], 1e-300, 12, 5);
        run(&mut optimizer, 1500, closeness(&[0.2, 0.7, 0.9]));
        assert!(optimizer.step_size() < 1e-12);
        run(&mut optimizer, 400, closeness(&[0.6, 0.3, 0.4]));
        assert_near(&optimizer, &[0.6, 0.3, 0.4], 1e-6, method);
    }
}

#[test]
fn directions_that_change_nothing_do_no_harm() {
    for method in LEARNERS {
        let mut optimizer = start(method, &[0.2, 0.3, 0.5, 0.5], 0.2, 20, 6);
        run(&mut optimizer, 2000, |x| -(x[0] + x[1] - 1.2).abs());
        let estimate = optimizer.estimate();
        assert!((estimate[0] + estimate[1] - 1.2).abs() < 0.02, "{method}: {estimate:?}");
    }
}

#[test]
fn regions_without_a_finite_fitness_are_avoided() {
    for method in LEARNERS {
        let mut optimizer = start(method, &[0.5, 0.5], 0.2, 30, 7);
        run(&mut optimizer, 80, |x| match x {
            [x, _] if *x > 0.5 => f64::NAN,
            [_, y] if *y > 0.5 => f64::NEG_INFINITY,
            _ => closeness(&[0.3, 0.4])(x),
        });
        assert_near(&optimizer, &[0.3, 0.4], 0.02, method);
    }
}

#[test]
fn senseless_fitness_leaves_a_state_that_can_be_saved() {
    let values = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 0.0, 1.0];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    for &method in Method::ALL {
        for (dimensions, population, generations) in [(1, 2, 2000), (5, 6, 2000), (3, 200, 100), (300, 20, 2)] {
            let mut optimizer = start(method, &vec![0.5; dimensions], 0.2, population, 8);
            run(&mut optimizer, generations, |_| values[rng.random_range(0..values.len())]);
            assert!(!serde_json::to_string(&optimizer).unwrap().contains("null"), "{method}");
        }
    }
}

#[test]
fn a_tell_that_matches_no_ask_changes_nothing() {
    let saved = |optimizer: &AnyOptimizer| serde_json::to_string(optimizer).unwrap();
    for &method in Method::ALL {
        let mut optimizer = start(method, &[0.5; 2], 0.2, 3, 9);
        let fresh = saved(&optimizer);
        optimizer.tell(&[]);
        optimizer.tell(&[1.0, 2.0, 3.0]);
        assert_eq!(saved(&optimizer), fresh);
        optimizer.ask();
        let waiting = saved(&optimizer);
        optimizer.tell(&[1.0, 2.0]);
        optimizer.tell(&[1.0, 2.0, 3.0, 4.0]);
        assert_eq!(saved(&optimizer), waiting);
    }
}

#[test]
fn bad_setups_are_refused_by_cause() {
    let refusal = |start: &[f64], step, population| {
        AnyOptimizer::new(Method::Cma, &Setup::new(start.to_vec(), step, population, 0)).unwrap_err()
    };
    assert_eq!(refusal(&[], 0.2, 10), SetupError::NoDimensions);
    assert_eq!(refusal(&[0.5, 1.5], 0.2, 10), SetupError::StartOutsideBox { index: 1, value: 1.5 });
    assert!(matches!(refusal(&[f64::NAN], 0.2, 10), SetupError::StartOutsideBox { index: 0, .. }));
    assert_eq!(refusal(&[0.5], 0.0, 10), SetupError::Step(0.0));
    assert_eq!(refusal(&[0.5], f64::INFINITY, 10), SetupError::Step(f64::INFINITY));
    assert_eq!(refusal(&[0.5], 0.2, 1).to_string(), "the population must be from 2 to 100000, not 1");
}

#[test]
fn methods_go_by_their_names() {
    for &method in Method::ALL {
        assert_eq!(method.to_string().to_uppercase().parse(), Ok(method));
        assert_eq!(serde_json::to_value(method).unwrap(), method.to_string());
        assert_eq!(serde_json::from_value::<Method>(method.to_string().into()).unwrap(), method);
    }
    let error = "adam".parse::<Method>().unwrap_err().to_string();
    assert_eq!(error, "unknown optimizer \"adam\"; choose one of cma, cma-full, cma-diagonal, cma-noisy, ga, random");
}
