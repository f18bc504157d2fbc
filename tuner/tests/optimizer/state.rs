//! Saving, restoring and repeating.

use serde_json::{Value, json};
use tune2048_tuner::optimizer::{AnyOptimizer, Method, Optimizer};

use crate::{closeness, run, start};

const TARGET: [f64; 3] = [0.1, 0.6, 1.0];

fn restored(optimizer: &AnyOptimizer) -> AnyOptimizer {
    serde_json::from_str(&serde_json::to_string(optimizer).unwrap()).unwrap()
}

#[test]
fn a_restored_optimizer_continues_bit_for_bit() {
    for &method in Method::ALL {
        let mut steady = start(method, &[0.5; 3], 0.2, 9, 1);
        let mut stopped = steady.clone();
        for _ in 0..30 {
            let points = steady.ask();
            stopped = restored(&stopped);
            assert_eq!(stopped.ask(), points, "{method}");
            let fitness: Vec<f64> = points.iter().map(|point| closeness(&TARGET)(point)).collect();
            stopped = restored(&stopped);
            steady.tell(&fitness);
            stopped.tell(&fitness);
            assert_eq!(stopped.estimate(), steady.estimate(), "{method}");
        }
    }
}

#[test]
fn elites_are_asked_again() {
    let mut optimizer = start(Method::Ga, &[0.5; 3], 0.2, 48, 2);
    let first = optimizer.ask();
    optimizer.tell(&(0..48).map(f64::from).collect::<Vec<_>>());
    assert_eq!(optimizer.leaders(), [47, 46, 45].map(|index| first[index].clone()));
    assert_eq!(optimizer.ask()[..3], optimizer.leaders());
}

/// Every way to spoil one number or one list in `value`.
fn damaged(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => vec![json!(0), json!(1), json!(-1), json!(1e308), json!(5e-324), json!(u32::MAX)],
        Value::Array(items) => {
            let mut all = vec![json!([]), json!(items.get(1..)), json!(vec![0; items.len()])];
            all.push(json!([&items[..], &items[..]].concat()));
            all.extend(items.iter().enumerate().flat_map(|(index, item)| replaced(value, index, item)));
            all
        }
        Value::Object(fields) => fields.iter().flat_map(|(key, field)| replaced(value, key, field)).collect(),
        _ => vec![json!("full"), json!("diagonal")],
    }
}

fn replaced(parent: &Value, place: impl serde_json::value::Index, child: &Value) -> Vec<Value> {
    let with = |spoilt| {
        let mut copy = parent.clone();
        copy[&place] = spoilt;
        copy
    };
    damaged(child).into_iter().map(with).collect()
}

#[test]
fn a_damaged_state_is_refused_or_harmless() {
    for &method in Method::ALL {
        let mut optimizer = start(method, &[0.5; 3], 0.2, 4, 3);
        run(&mut optimizer, 3, closeness(&TARGET));
        optimizer.ask();
        assert!(optimizer.validate(2).is_err() && optimizer.validate(4).is_err());
        let mut refused = 0;
        for state in damaged(&serde_json::to_value(&optimizer).unwrap()) {
            let Ok(mut optimizer) = serde_json::from_value::<AnyOptimizer>(state) else { continue };
            if optimizer.validate(3).is_ok() {
                optimizer.tell(&[1.0, 4.0, 2.0, 3.0]);
                run(&mut optimizer, 5, closeness(&TARGET));
            } else {
                refused += 1;
            }
        }
        assert!(refused > 30, "{method}: {refused}");
    }
}

/// Saved runs rely on these bits, on every machine and with every version of the dependencies.
#[test]
fn a_seed_always_gives_the_same_bits() {
    let estimates =
        [Method::CmaFull, Method::CmaDiagonal, Method::Ga, Method::Random, Method::CmaNoisy].map(|method| {
            let mut optimizer = start(method, &[0.5; 3], 0.2, 16, 4);
            run(&mut optimizer, 20, closeness(&TARGET));
            optimizer.estimate()[1]
        });
    assert_eq!(
        estimates,
        [0.6041426389407406, 0.6021078016038142, 0.6023391073132525, 0.5981055677367972, 0.5948826515333653]
    );
}
