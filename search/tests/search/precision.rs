//! The moves that the engine plays, against 64-bit arithmetic, whatever the range of the weights.

use std::sync::LazyLock;

use tune2048_game::{Board, Cancel, Direction, Game, Shape};
use tune2048_heuristic::weights::{Budget, DepthBy, Leaf};
use tune2048_heuristic::{Loss, Preset, TermUse, Weights};
use tune2048_search::{Engine, Instructions, Player};

use crate::plain::Plain;
use crate::samples::{REGISTRY, Sampler, weights};
use crate::{analyze, move_values, new_games, outcomes, play, player, preset};

/// A move may lie this share of the terms' magnitudes below the best, since 64 bits round too.
const DOUBLE_ROUNDING: f64 = 1e-14;

/// Every position of one whole game.
fn positions(player: &Player, seed: u64) -> Vec<Board> {
    let (mut engine, mut game, mut boards) = (Engine::new(), Game::new(player.rules(), seed), Vec::new());
    while let Some(direction) = engine.choose(player, &game, &Cancel::new()).unwrap() {
        boards.push(game.board().clone());
        game.play(direction);
    }
    boards
}

/// `count` of the boards, evenly spaced, the last one included.
fn spread(boards: &[Board], count: usize) -> impl Iterator<Item = Board> {
    boards.iter().rev().step_by(boards.len().div_ceil(count)).cloned()
}

/// Positions of a strong player with 8192 made, and the same with their large tiles raised as far as 131072.
static LATE: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let champion = player(&preset("champion-d2", Shape::STANDARD, 2));
    let is_late = |board: &Board| board.top_rank() == 13;
    let game = (0..).map(|seed| positions(&champion, seed)).find(|game| game.iter().any(is_late)).unwrap();
    let raised = |(board, by): (Board, u8)| {
        let ranks: Vec<u8> = board.ranks().iter().map(|&rank| if rank > 7 { rank + by } else { rank }).collect();
        Board::from_ranks(Shape::STANDARD, &ranks).unwrap()
    };
    game.into_iter().filter(is_late).zip([0, 1, 0, 2, 4].into_iter().cycle()).map(raised).collect()
});

/// Holds the move of `choose`, `play` and `analyze`, on both instruction sets, against the plain search.
#[track_caller]
fn assert_plays_as_defined(weights: &Weights, own_positions: usize) {
    let (shape, mut weights) = (weights.rules.complete().shape, weights.clone());
    weights.rules.max_moves = Some(if shape.cells() > 16 { 1200 } else { 20_000 });
    let mut shallow = weights.clone();
    shallow.search = shallow.search.at_depth(weights.search.fixed_depth().unwrap().min(2));
    let mut boards: Vec<Board> = spread(&positions(&player(&shallow), 1), own_positions).collect();
    boards.extend(spread(&LATE, own_positions / 2).filter(|board| board.shape() == shape));

    weights.rules.max_moves = Some(1);
    let (player, mut plain) = (player(&weights), Plain::new(&weights));
    let mut engines = [Instructions::PORTABLE, Instructions::detect()].map(|set| Engine::new().with_instructions(set));
    for board in boards {
        (plain.scale, plain.borderline) = (0.0, false);
        let values = plain.move_values(&board);
        let best = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        for engine in &mut engines {
            let mut game = Game::from_board(player.rules(), board.clone(), 1);
            let played = play(engine, &player, vec![game.clone()]);
            let chosen = engine.choose(&player, &game, &Cancel::new()).unwrap().unwrap();
            let value = values[board.moves().position(|(direction, _)| direction == chosen).unwrap()];
            let is_best = best - value <= DOUBLE_ROUNDING * (plain.scale + best.abs());
            assert!(is_best || plain.borderline, "{chosen:?} on {board}, with {values:?}\n{}", weights.to_json());
            assert_eq!(analyze(engine, &player, &board).best, Some(chosen), "{board}\n{}", weights.to_json());
            game.play(chosen);
            assert_eq!(played, outcomes(&[game]), "{board}\n{}", weights.to_json());
        }
    }
}

#[test]
fn every_preset_plays_as_defined() {
    for known in Preset::all() {
        for (depth, count) in [(1, 300), (2, 40), (3, 4)] {
            assert_plays_as_defined(&preset(known.name(), Shape::STANDARD, depth), count);
        }
    }
    for shape in ["3x3", "5x5", "2x2x2"] {
        assert_plays_as_defined(&preset("snake", shape.parse().unwrap(), 2), 20);
    }
}

#[test]
fn weights_that_span_up_to_12_orders_of_magnitude_play_as_defined() {
    let mut sampler = Sampler::new(1);
    for orders in [3, 6, 9, 12] {
        for (shape, depth, count) in
            [("4x4", 1, 200), ("4x4", 2, 30), ("4x4", 3, 4), ("3x3", 3, 10), ("5x5", 1, 60), ("2x2x2", 2, 20)]
        {
            for _ in 0..3 {
                assert_plays_as_defined(&sampler.wide_ranging(shape.parse().unwrap(), depth, orders), count);
            }
        }
    }
}

/// `analyze` works in 64 bits alone, so this checks the bound by which play trusts 32 bits, on many more positions.
#[test]
fn whole_games_are_those_of_the_64_bit_search() {
    let mut sampler = Sampler::new(2);
    let shapes = ["4x4", "3x3", "4x4", "2x4", "4x4", "4x3", "1x4"].map(|shape| shape.parse::<Shape>().unwrap());
    for (round, orders) in [0, 2, 4, 5, 6, 7].into_iter().cycle().take(210).enumerate() {
        let mut weights = sampler.wide_ranging(shapes[round % 7], [1, 2, 3, 2, 3][round % 5], orders);
        let margin = *sampler.pick(&[0.0, 1.0, 30.0, 1e4, 1e7]);
        weights.search.margin = Some(margin).filter(|_| round % 5 >= 3);
        if round % 10 == 9 {
            weights.search = weights.search.with_nodes(3000);
        }
        if round % 20 == 9 || round % 15 == 2 {
            let search = &mut weights.search;
            (search.margin, search.futility) = (None, Some(margin));
            (search.depth_by, search.budget) = (DepthBy::Sum, Budget::Average);
        }
        if round % 11 < 3 {
            weights.search.leaf = Leaf::AfterSpawn;
        }
        weights.rules.max_moves = Some(400);
        let (player, mut engine) = (player(&weights), Engine::new());
        let mut games = new_games(&player, [8, 3, 1, 1, 1][round % 5]);
        let played = play(&mut Engine::new(), &player, games.clone());
        for game in &mut games {
            while analyze(&mut engine, &player, game.board()).best.is_some_and(|direction| game.play(direction)) {}
        }
        assert_eq!(played, outcomes(&games), "{}", weights.to_json());
    }
}

#[test]
fn a_margin_is_measured_right_between_leaves_that_hold_a_large_penalty() {
    let terms = [("empty", 20.0), ("merges", 7.0), ("monotonicity", 0.1)];
    let mut terms: Vec<_> = terms.map(|(name, weight)| TermUse::new(name).with("weight", weight)).into();
    terms.push(TermUse::new("grid"));
    let board: Board = "4 16 32 16 / 4 64 2 0".parse().unwrap();
    let mut weights = weights(terms, board.shape(), 4);
    (weights.search.leaf, weights.search.margin, weights.loss) = (Leaf::AfterSpawn, Some(5.013), Loss::Penalty(1e12));
    let (player, mut engine) = (player(&weights), Engine::new());
    let chosen = engine.choose(&player, &Game::from_board(player.rules(), board.clone(), 1), &Cancel::new());
    assert_eq!([chosen.unwrap(), analyze(&mut engine, &player, &board).best], [Some(Direction::DOWN); 2]);
}

#[test]
fn means_tie_exactly_where_any_spawn_takes_the_whole_value() {
    for (value, board, moves) in [
        ("sum(v == 0 for v in line)", "32 2 64 16 / 16 256 2 8 / 4 8 64 4 / 8 4 2 0", 2),
        ("axis == 1 and sum(v == 0 for v in line) == 2", "32 2 64 16 / 16 256 2 8 / 4 8 64 0 / 8 4 0 2", 4),
    ] {
        let file = serde_json::json!({
            "terms": [{ "term": "formula", "per": "line", "value": value, "weight": 13 }],
            "loss": { "penalty": 0 },
            "search": { "depth": 1, "leaf": "after-spawn" },
        });
        let player = player(&Weights::read(file.to_string().as_bytes(), &REGISTRY).unwrap());
        assert_eq!(move_values(&analyze(&mut Engine::new(), &player, &board.parse().unwrap())), vec![0.0; moves]);
    }
}

#[test]
fn a_close_call_after_the_spawn_values_no_board_outside_the_search() {
    let file = r#"{"terms": [{"term": "formula", "per": "board", "value": "cells[0] / top > 0.5"}, {"term": "merges"}],
        "search": {"depth": 1, "leaf": "after-spawn"}}"#;
    let player = player(&Weights::read(file.as_bytes(), &REGISTRY).unwrap());
    assert_eq!(play(&mut Engine::new(), &player, new_games(&player, 30)).len(), 30);
}

#[test]
fn weights_that_underflow_in_32_bits_play_as_defined() {
    let least = libm::scalbn(1.0, -149);
    let mut terms = vec![TermUse::new("axis-monotonicity").with("weight", 0.49 * least); 4];
    terms.push(TermUse::new("empty").with("weight", 12.0 * least));
    assert_plays_as_defined(&weights(terms, Shape::STANDARD, 1), 200);
}

fn matrix_of_powers_of_four(depth: u32, factor: f64) -> Weights {
    let powers = [15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3];
    let cells: Vec<f64> = powers.map(|power| factor * f64::from(1 << (2 * power))).into();
    weights(vec![TermUse::new("grid").with("weights", cells)], Shape::STANDARD, depth)
}

#[test]
fn the_smallest_cell_of_a_matrix_of_powers_of_four_counts() {
    let board = "64 32 8 32 / 0 0 4 8 / 0 0 0 2 / 0 0 2 2".parse().unwrap();
    let analysis = analyze(&mut Engine::new(), &player(&matrix_of_powers_of_four(1, 1.0)), &board);
    assert_eq!(analysis.best, Some(Direction::UP));
    assert_eq!(move_values(&analysis)[1..3], [78_420_902_656.0, 78_420_904_960.0]);
}

/// So a tuner meets no step in fitness, wherever the arithmetic changes.
#[test]
fn scaling_or_lifting_all_values_changes_no_game() {
    let games = |weights: &Weights| play(&mut Engine::new(), &player(weights), new_games(&player(weights), 3));
    for depth in 1..=2 {
        let unscaled = games(&matrix_of_powers_of_four(depth, 1.0));
        for power in [-700, -160, 90, 900] {
            assert_eq!(games(&matrix_of_powers_of_four(depth, libm::scalbn(1.0, power))), unscaled, "2^{power}");
        }
        let mut kaufer = preset("kaufer", Shape::STANDARD, depth);
        kaufer.loss = Loss::Penalty(4096.0);
        let plain = games(&kaufer);
        for constant in [1e6, 1e12, -1e200] {
            let mut lifted = kaufer.clone();
            lifted.terms.push(TermUse::new("constant").with("weight", constant));
            assert_eq!(games(&lifted), plain, "{constant}");
        }
    }
}
