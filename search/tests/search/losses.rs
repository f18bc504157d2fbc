//! What a lost board is worth.

use tune2048_game::{Board, Direction, Shape};
use tune2048_heuristic::Weights;
use tune2048_search::Engine;

use crate::samples::REGISTRY;
use crate::{analyze, move_values, player, preset};

#[test]
fn a_lost_leaf_after_a_spawn_goes_by_the_loss_rule() {
    let board: Board = "32 4 0 2 / 8 64 256 8 / 256 8 16 32 / 16 256 8 64".parse().unwrap();
    let with = |loss: &str| {
        let search = r#"{ "depth": 1, "leaf": "after-spawn" }"#;
        let file = format!(r#"{{ "terms": [{{ "term": "grid" }}], "loss": {loss}, "search": {search} }}"#);
        let analysis =
            analyze(&mut Engine::new(), &player(&Weights::read(file.as_bytes(), &REGISTRY).unwrap()), &board);
        let right = analysis.moves.iter().find(|found| found.direction == Direction::RIGHT).unwrap().value;
        (analysis.best.unwrap(), right)
    };
    // Either tile loses after `right`, which has the best terms.
    let (best, terms) = with(r#"{ "penalty": 0 }"#);
    assert_eq!(best, Direction::RIGHT);
    for (loss, number, worth) in [("penalty", 1e9, terms - 1e9), ("value", -1e9, -1e9), ("floor", -1e9, -1e9)] {
        let (best, right) = with(&format!(r#"{{ "{loss}": {number} }}"#));
        assert!(best == Direction::UP && (right - worth).abs() < 1e-3, "{loss}: {best} {right}");
    }
}

#[test]
fn macroxue_tells_moves_apart_with_a_32768_out_of_its_corner() {
    let board: Board = "2 4 0 0 / 4 32768 0 2 / 0 8 0 0 / 0 0 0 2".parse().unwrap();
    let values = move_values(&analyze(&mut Engine::new(), &player(&preset("macroxue", Shape::STANDARD, 2)), &board));
    assert!(values.iter().all(|&value| value < -f64::from(1 << 22)), "{values:?}");
    assert!(values.windows(2).all(|two| two[0] != two[1]), "{values:?}");
}
