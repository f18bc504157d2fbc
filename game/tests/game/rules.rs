//! Shapes and spawn odds: how they are written, and what appears.

use std::collections::BTreeMap;

use tune2048_game::{Board, Direction, Game, Rules, Shape, ShapeError, Spawn, SpawnError};

#[test]
fn tiles_appear_by_their_odds_on_any_empty_cell_alike() {
    const GAMES: u64 = 40_000;
    let board: Board = "0 0 1024 / 0 0 0".parse().unwrap();
    for odds in ["2:0.9,4:0.1", "4:1", "2:0.5,8:0.3,64:0.2"] {
        let rules = Rules::new(board.shape(), odds.parse().unwrap());
        let mut counts = BTreeMap::new();
        for seed in 0..GAMES {
            let mut game = Game::from_board(&rules, board.clone(), seed);
            game.play(Direction::LEFT);
            for (cell, &rank) in game.board().ranks().iter().enumerate().skip(1).filter(|&(_, &rank)| rank > 0) {
                *counts.entry((cell, rank)).or_insert(0.0) += 1.0;
            }
        }
        assert_eq!(counts.values().sum::<f64>(), GAMES as f64);
        for (cell, &(rank, chance)) in (1..6).flat_map(|cell| rules.spawn.odds().iter().map(move |tile| (cell, tile))) {
            let (count, expected) = (counts[&(cell, rank)], GAMES as f64 * chance / 5.0);
            assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{odds}: {count} of rank {rank} on cell {cell}");
        }
    }
}

#[test]
fn a_game_starts_with_two_tiles() {
    for shape in ["1x2", "4x4", "4x4x4x4"].map(|shape| shape.parse::<Shape>().unwrap()) {
        for seed in 0..50 {
            let game = Game::new(&Rules::new(shape, Spawn::default()), seed);
            assert_eq!((game.board().empty_cells().count(), game.score()), (shape.cells() - 2, 0));
        }
    }
}

#[test]
fn shapes_are_read_as_people_write_them() {
    for text in ["2x3x4", "2X3X4", " 2 × 3 × 4 ", "2*3*4"] {
        let shape: Shape = text.parse().unwrap();
        assert_eq!((shape.to_string().as_str(), shape.length(0), shape.cells()), ("2x3x4", 4, 24));
    }
}

#[test]
fn bad_shapes_are_refused_with_the_cause() {
    let error = |text: &str| text.parse::<Shape>().unwrap_err();
    for text in ["", "4", "4x", "fourxfour", "4x-4", "2.5x2"] {
        assert_eq!(error(text), ShapeError::Unreadable(text.to_owned()));
    }
    assert_eq!([error("1x1"), error("0x4")], [ShapeError::TooSmall, ShapeError::TooSmall]);
    assert_eq!([error("1x257"), error("4294967295x4294967295x9")], [ShapeError::TooLarge, ShapeError::TooLarge]);
    assert_eq!(error("1x1x1x1x1x1x1x2x2"), ShapeError::Axes(9));
}

#[test]
fn spawn_odds_are_read_as_people_write_them() {
    for text in ["2:0.9,4:0.1", "4:10%, 2:90%", "2=9/10; 4=1/10", "2:.9,4:.1,8:0,"] {
        assert_eq!(text.parse(), Ok(Spawn::default()), "{text}");
    }
    let thirds: Spawn = "2:0.333,4:0.333,8:0.333".parse().unwrap();
    assert!(thirds.odds().iter().all(|&(_, odds)| (odds - 1.0 / 3.0).abs() < 1e-15));
    let rules = Rules::new(Shape::STANDARD, thirds);
    assert_eq!(serde_json::from_str::<Rules>(&serde_json::to_string(&rules).unwrap()).unwrap(), rules);
}

#[test]
fn bad_spawn_odds_are_refused_with_the_cause() {
    let error = |text: &str| text.parse::<Spawn>().unwrap_err();
    assert_eq!(error("2:0.9,four"), SpawnError::Unreadable("four".to_owned()));
    assert_eq!(["1:1", "3:1", "131072:1"].map(error), [1, 3, 131_072].map(SpawnError::Tile));
    assert_eq!(error("2:0.5,2:0.5"), SpawnError::Repeated(2));
    assert_eq!(error("2:1.5,4:-0.5"), SpawnError::Odds(1.5));
    assert!(matches!(error("2:NaN"), SpawnError::Odds(_)));
    assert_eq!(error("2:0.7,4:0.1").to_string(), "spawn odds must add up to 1, and these add up to 0.8");
}
