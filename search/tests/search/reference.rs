use std::collections::HashMap;

use serde::Deserialize;
use tune2048_game::Board;
use tune2048_search::Engine;

use crate::{analyze, player, preset};

#[derive(Debug, Deserialize)]
struct Case {
    preset: String,
    board: Board,
    depth: u32,
    value: f64,
    moves: HashMap<String, f64>,
}

#[test]
fn every_recorded_value_agrees() {
    let mut engine = Engine::new();
    let lines: Vec<&str> = include_str!("../data/values.jsonl").lines().collect();
    assert!(lines.len() > 100);
    for line in lines {
        let case: Case = serde_json::from_str(line).unwrap();
        let board = case.board;
        let analysis = analyze(&mut engine, &player(&preset(&case.preset, board.shape(), case.depth)), &board);
        // The records have six decimals.
        let tolerance = 1e-6;
        assert!((analysis.value - case.value).abs() <= tolerance, "{line}\n{analysis:?}");
        assert_eq!(analysis.moves.len(), case.moves.len(), "{line}");
        for found in &analysis.moves {
            assert!((found.value - case.moves[found.direction.name()]).abs() <= tolerance, "{line}\n{analysis:?}");
        }
    }
}
