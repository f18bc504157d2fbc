//! Slides against reference results and against a plain definition.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::Deserialize;
use tune2048_game::{Board, Direction, Game, Rules, Shape};

use crate::{any_board, seeded};

#[derive(Deserialize)]
struct Case {
    board: String,
    moves: BTreeMap<String, Outcome>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Outcome {
    board: String,
    gained: u64,
}

#[test]
fn every_reference_line_agrees() {
    for line in include_str!("../data/moves.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        // The closing slash keeps a single row from being read as a square.
        let board: Board = format!("{} /", case.board).parse().unwrap();
        let moves = board.moves().map(|(direction, slide)| {
            (direction.to_string(), Outcome { board: slide.board.to_string(), gained: slide.gained })
        });
        assert_eq!(moves.collect::<BTreeMap<_, _>>(), case.moves, "{board}");
        assert_eq!(board.is_lost(), case.moves.is_empty(), "{board}");
    }
}

/// The tiles and points after a move, found by walking each tile to the wall, the nearest first.
fn walk_tiles(board: &Board, direction: usize) -> (Vec<u64>, u64) {
    let sizes = board.shape().sizes();
    let mut places: Vec<Vec<isize>> = vec![Vec::new()];
    for &size in &sizes {
        places = places.iter().flat_map(|place| (0..size as isize).map(move |i| [&place[..], &[i]].concat())).collect();
    }
    let mut tiles: BTreeMap<Vec<isize>, u64> = places.iter().cloned().zip(board.tiles()).collect();
    let (axis, step) = (sizes.len() - 1 - direction / 2, [-1, 1][direction % 2]);
    places.sort_by_key(|place| -step * place[axis]);
    let mut merged = Vec::new();
    for mut place in places {
        while tiles[&place] > 0 && !merged.contains(&place) {
            let (mut ahead, tile) = (place.clone(), tiles[&place]);
            ahead[axis] += step;
            match tiles.get(&ahead) {
                Some(0) => {}
                Some(&other) if other == tile && !merged.contains(&ahead) => merged.push(ahead.clone()),
                _ => break,
            }
            *tiles.get_mut(&ahead).unwrap() += tile;
            tiles.insert(place, 0);
            place = ahead;
        }
    }
    (tiles.values().copied().collect(), merged.iter().map(|place| tiles[place]).sum())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn moves_on_up_to_four_axes_agree_with_walking_each_tile(board in any_board(2..=4, 4, 20)) {
        prop_assert_eq!(Direction::all(board.shape()).count(), 2 * board.shape().axes());
        for (index, direction) in Direction::all(board.shape()).enumerate() {
            let expected = Some(walk_tiles(&board, index)).filter(|(tiles, _)| !board.tiles().eq(tiles.clone()));
            let found = board.slide(direction).map(|slide| (slide.board.tiles().collect(), slide.gained));
            prop_assert_eq!(found, expected, "{}", direction);
        }
    }
}

#[test]
fn directions_have_names_in_the_order_of_ties() {
    let all = Direction::all(Shape::new(&[2; 4]).unwrap());
    let names: Vec<&str> = all.clone().map(Direction::name).collect();
    assert_eq!(names, ["left", "right", "up", "down", "front", "back", "axis4-", "axis4+"]);
    assert!(all.eq(names.iter().filter_map(|name| Direction::named(&name.to_uppercase()))));
}

#[test]
fn an_illegal_or_capped_move_changes_nothing() {
    let rules = Rules { max_moves: 1, ..Rules::default() };
    let mut game = Game::from_board(&rules, "32768 32768 / 0 0".parse().unwrap(), 1);
    assert!(!game.play(Direction::UP) && !game.is_over());
    assert!(game.play(Direction::LEFT));
    let board = game.board().clone();
    assert!(Direction::all(board.shape()).all(|direction| !game.play(direction)));
    assert!(game.is_capped() && game.is_over() && !board.is_lost());
    assert_eq!((game.board(), game.score(), game.moves()), (&board, 65536, 1));
}
