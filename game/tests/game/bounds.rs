//! The bounds against their closed forms, and against games that reach them.

use std::collections::HashSet;

use tune2048_game::{Board, Bounds, Shape, Spawn};

fn bounds(shape: &str, spawn: &str) -> Bounds {
    Bounds::of(shape.parse().unwrap(), &spawn.parse().unwrap())
}

/// Tile, score, moves and merges.
fn figures(bounds: &Bounds) -> [(u64, bool); 4] {
    let all = [&bounds.max_tile, &bounds.max_score, &bounds.max_moves, &bounds.max_merges];
    all.map(|bound| (bound.to_u64().unwrap(), bound.is_exact()))
}

#[test]
fn the_standard_game_serializes_as_decimal_strings() {
    let json = serde_json::to_string(&Bounds::of(Shape::STANDARD, &Spawn::default())).unwrap();
    assert_eq!(json, r#"{"max_tile":"131072","max_score":"3932100","max_moves":"131052","max_merges":"131038"}"#);
}

#[test]
fn twos_and_fours_give_the_closed_forms() {
    for cells in 2..=50_u64 {
        let (full, is_exact) = (1 << cells, cells <= 9);
        let (score, merges) = (4 * (full - 1) * (cells - 1), 2 * (full - cells - 1));
        let expected = [(2 * full, true), (score, is_exact), (merges + cells - 2, is_exact), (merges, is_exact)];
        assert_eq!(figures(&bounds(&format!("1x{cells}"), "2:0.9,4:0.1")), expected);
    }
}

#[test]
fn figures_may_leave_64_bits() {
    let tile = bounds("4x4x4x4", "2:0.9,4:0.1").max_tile;
    let two_to_the_257 = "231584178474632390847141970017375815706539969331281128078915168015826259279872";
    assert_eq!((tile.to_string().as_str(), tile.to_u64()), (two_to_the_257, None));
}

#[test]
fn wider_spawn_rules_claim_only_the_tile() {
    assert_eq!(figures(&bounds("2x2", "2:0.8,4:0.15,8:0.05")), [(64, true), (424, false), (40, false), (38, false)]);
    assert!(!bounds("4x4", "2:0.5,8:0.5").max_tile.is_exact());
}

/// Appends the spawns that build a tile within `room` cells, from 2s wherever there is room to.
fn spawns_of(rank: u8, room: u8, spawns: &mut Vec<u8>) {
    if rank == 1 || room == 1 {
        spawns.push(rank);
    } else {
        spawns_of(rank - 1, room, spawns);
        spawns_of(rank - 1, room - 1, spawns);
    }
}

/// The cells along a path that turns back at the end of each line.
fn snake(shape: Shape) -> Vec<usize> {
    (0..shape.axes()).fold(vec![0], |path, axis| {
        let pass = |step: usize| {
            let mut cells: Vec<usize> = path.iter().map(|cell| cell + step * shape.stride(axis)).collect();
            if step % 2 == 1 {
                cells.reverse();
            }
            cells
        };
        (0..shape.length(axis)).flat_map(pass).collect()
    })
}

/// Searches depth first for a game with these spawns, and gives its largest tile, score, moves and merges.
fn play_out(shape: Shape, spawns: &[u8]) -> Option<[u64; 4]> {
    let path = snake(shape);
    let along_path = |board: &Board| path.iter().fold(0_u128, |key, &cell| key << 8 | u128::from(board.ranks()[cell]));
    let first = Board::empty(shape).with_rank(0, spawns[0]).unwrap();
    let (mut open, mut seen) = (vec![(first, 0, 0)], HashSet::new());
    while let Some((board, score, moves)) = open.pop() {
        if !seen.insert(along_path(&board)) {
            continue;
        }
        let mut spawned = board.empty_cells().map(|cell| board.with_rank(cell, spawns[moves + 1]).unwrap());
        if moves + 2 == spawns.len() {
            let last = spawned.next().unwrap();
            let merges = spawns.len() - (shape.cells() - last.empty_cells().count());
            return Some([1 << last.top_rank(), score, moves as u64, merges as u64]);
        }
        let start = open.len();
        for position in spawned {
            open.extend(position.moves().map(|(_, slide)| (slide.board, score + slide.gained, moves + 1)));
        }
        open[start..].sort_by_cached_key(|(board, ..)| along_path(board));
    }
    None
}

#[test]
fn a_game_reaches_the_exact_bounds() {
    // This search loses its way on 3x3, where `solve` reaches the bounds instead. The remaining shapes of up to
    // 9 cells are these turned, or with axes of one cell, and the remaining rules scale every tile.
    for name in (2..=9).map(|cells| format!("1x{cells}")).chain(["2x2", "2x3", "2x4", "2x2x2"].map(String::from)) {
        let shape: Shape = name.parse().unwrap();
        for (spawn, top_rank) in [("2:1", 1), ("2:0.9,4:0.1", 2)] {
            let mut spawns = Vec::new();
            (1..=shape.cells() as u8).rev().for_each(|room| spawns_of(room + top_rank - 1, room, &mut spawns));
            let reached = play_out(shape, &spawns).map(|game| game.map(|value| (value, true)));
            assert_eq!(reached, Some(figures(&bounds(&name, spawn))), "{name} {spawn}");
        }
    }
}
