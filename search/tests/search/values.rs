//! The engine's values against the plain expectimax.

use tune2048_game::{Board, Game, Shape};
use tune2048_heuristic::weights::{Chance, Leaf};
use tune2048_heuristic::{Loss, Search, TermUse, Weights};
use tune2048_search::Engine;

use crate::plain::Plain;
use crate::samples::{REGISTRY, SPAWNS, Sampler, shapes, weights};
use crate::{PUBLISHED, analyze, move_values, play, player, preset};

#[track_caller]
pub fn assert_agrees(engine: &mut Engine, weights: &Weights, board: &Board) -> Plain {
    let mut plain = Plain::new(weights);
    let (expected, found) = (plain.move_values(board), move_values(&analyze(engine, &player(weights), board)));
    let tolerance = 1e-13 * (plain.scale + weights.loss.parts().1.abs());
    let agrees = found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(agrees || plain.borderline, "{board}\n{}found {found:?}\nplain {expected:?}", weights.to_json());
    plain
}

/// Each rule with a number on the scale of the board's value, so that each changes the result.
fn losses(engine: &mut Engine, weights: &Weights, board: &Board) -> [Loss; 3] {
    let value = analyze(engine, &player(weights), board).value;
    [Loss::Penalty(value.abs() + 1.0), Loss::Value(value - 0.05 * value.abs()), Loss::Floor(value - 0.05 * value.abs())]
}

#[test]
fn every_term_agrees_on_every_shape() {
    let (mut sampler, mut engine) = (Sampler::new(1), Engine::new());
    for term in REGISTRY.terms() {
        for shape in shapes() {
            for (depth, top_rank, empty) in [(1, 11, 5), (2, 4, 3), (2, 9, 1)] {
                let weights = weights(vec![sampler.term(term, shape)], shape, depth);
                assert_agrees(&mut engine, &weights, &sampler.board(shape, top_rank, empty));
            }
        }
    }
}

#[test]
fn mixes_agree_under_both_loss_rules_and_any_spawn_rule() {
    let (mut sampler, mut engine) = (Sampler::new(2), Engine::new());
    for shape in shapes() {
        let mut lost = 0;
        for depth in [1, 2, 2, 2, 2, 3, 3, 3, 3, if shape.cells() < 10 { 4 } else { 3 }] {
            let top_rank = if shape.cells() > 16 { 20 } else { 9 };
            let (mut weights, board) = (sampler.mix(shape, depth), sampler.board(shape, top_rank, 1));
            for loss in losses(&mut engine, &weights, &board) {
                weights.loss = loss;
                lost += assert_agrees(&mut engine, &weights, &board).losses;
            }
        }
        assert!(lost > 0, "no search on {shape} met a lost board");
    }
}

#[test]
fn sums_over_lines_agree_on_large_boards_with_any_tiles() {
    let (mut sampler, mut engine) = (Sampler::new(9), Engine::new());
    let own_terms = ["my-cells", "my-pairs", "my-lines"].map(|name| REGISTRY.find(name).unwrap());
    for shape in ["5x5", "6x6", "5x3", "2x6", "6x5", "1x6", "5x1", "7x3"].map(|shape| shape.parse::<Shape>().unwrap()) {
        let own = weights(own_terms.iter().map(|term| sampler.term(term, shape)).collect(), shape, 2);
        for mut weights in [own, preset("nneonneo", shape, 2)] {
            for (depth, top_rank, empty) in [(1, 9, 9), (2, 3, 12), (2, 12, 30), (2, 22, 4), (2, 25, 2), (3, 18, 1)] {
                weights.search = weights.search.at_depth(depth);
                weights.rules.spawn = Some(sampler.pick(&SPAWNS).parse().unwrap());
                assert_agrees(&mut engine, &weights, &sampler.board(shape, top_rank, empty.min(shape.cells() - 1)));
            }
        }
    }
}

#[test]
fn a_large_board_has_the_same_values_on_its_fast_path_as_off_it() {
    let (mut sampler, shape) = (Sampler::new(10), "5x5".parse().unwrap());
    let (fast, mut slow) = (preset("block-blend", shape, 2), preset("block-blend", shape, 2));
    // A term of blocks in Rust bars the fast path.
    slow.terms.push(TermUse::new("my-blocks").with("weight", 1e-200));
    let mut sides = [fast, slow].map(|weights| (Engine::new(), player(&weights)));
    for top_rank in [5, 14, 26, 14] {
        let board = sampler.board(shape, top_rank, 8);
        let [fast, slow] = sides.each_mut().map(|(engine, player)| move_values(&analyze(engine, player, &board)));
        assert_eq!(fast, slow, "{board}");
    }
}

#[test]
fn values_agree_on_both_sides_of_the_largest_packed_tile() {
    let (mut sampler, mut engine) = (Sampler::new(3), Engine::new());
    let boards = [
        "32768 16384 8192 4096 / 256 512 1024 2048 / 128 64 32 8 / 0 2 4 4",
        "32768 16384 8192 4096 / 256 512 1024 2048 / 128 64 32 16 / 0 2 4 8",
        "32768 16384 16384 2 / 2 4 8 16 / 16 8 4 2 / 2 0 32 64",
        "32768 32768 2 4 / 2 4 8 16 / 16 8 4 2 / 2 0 32 64",
        "65536 65536 131072 4 / 2 4 8 16 / 16 8 4 2 / 2 0 32 64",
        "32768 16384 8192 / 4096 4096 0",
    ];
    for board in boards {
        let board: Board = board.parse().unwrap();
        for depth in 1..=3 {
            let name = sampler.pick(&PUBLISHED);
            assert_agrees(&mut engine, &preset(name, board.shape(), depth), &board);
            assert_agrees(&mut engine, &sampler.mix(board.shape(), depth), &board);
        }
    }
}

#[test]
fn a_65536_that_needs_a_spawn_within_the_search_is_seen() {
    let mut weights = weights(vec![TermUse::new("top-tile")], "1x4".parse().unwrap(), 3);
    weights.rules.spawn = Some("16384:1".parse().unwrap());
    let board = Board::from_ranks(weights.rules.complete().shape, &[0, 15, 14, 0]).unwrap();
    assert_agrees(&mut Engine::new(), &weights, &board);
    assert_eq!(move_values(&analyze(&mut Engine::new(), &player(&weights), &board))[0], 65536.0);
}

/// Counts the searches that pruning changed. Static values are whole numbers, so that no rounding reorders them.
pub fn pruned_searches(seed: u64, prune: impl Fn(&mut Search, &mut Sampler)) -> usize {
    let (mut sampler, mut engine, mut changed) = (Sampler::new(seed), Engine::new(), 0);
    for (shape, depth) in [("4x4", 3), ("3x3", 4), ("2x4", 4), ("1x2x2x2", 3), ("2x3", 5)] {
        let shape: Shape = shape.parse().unwrap();
        for spawn in SPAWNS {
            for _ in 0..3 {
                let mut weights = weights(vec![TermUse::new("grid"), TermUse::new("empty")], shape, depth);
                (weights.rules.spawn, weights.loss) = (Some(spawn.parse().unwrap()), Loss::Penalty(500.0));
                let board = sampler.board(shape, 7, 2);
                let full = analyze(&mut engine, &player(&weights), &board);
                prune(&mut weights.search, &mut sampler);
                let checked = !assert_agrees(&mut engine, &weights, &board).borderline;
                changed += usize::from(checked && analyze(&mut engine, &player(&weights), &board).moves != full.moves);
            }
        }
    }
    changed
}

#[test]
fn a_cutoff_values_an_unlikely_position_by_its_best_static_move() {
    assert!(pruned_searches(4, |search, sampler| search.cutoff = Some(*sampler.pick(&[0.7, 0.19, 0.07, 0.029]))) > 20);
}

#[test]
fn a_margin_leaves_a_poor_move_at_its_static_value() {
    let prune = |search: &mut Search, sampler: &mut Sampler| {
        search.cutoff = *sampler.pick(&[None, Some(0.07)]);
        search.margin = Some(*sampler.pick(&[0.0137, 30.0137, 150.0137]));
    };
    assert!(pruned_searches(5, prune) > 20);
}

#[test]
fn sampling_one_cell_gives_that_cells_value_and_sampling_enough_changes_nothing() {
    let (mut sampler, mut engine) = (Sampler::new(6), Engine::new());
    for shape in shapes() {
        let (mut weights, board) = (preset("kaufer", shape, 2), sampler.board(shape, 6, 3));
        let (mut plain, full) = (Plain::new(&weights), analyze(&mut engine, &player(&weights), &board));
        weights.search.sampling = full.moves.iter().map(|found| found.board.empty_cells().count() as u32).max();
        assert_eq!(analyze(&mut engine, &player(&weights), &board).moves, full.moves);
        weights.search.sampling = Some(1);
        for found in analyze(&mut engine, &player(&weights), &board).moves {
            let mut values = found.board.empty_cells().map(|cell| plain.spawn(&found.board, cell, 1, 1.0));
            assert!(values.any(|value| (value / found.value - 1.0).abs() < 1e-13), "{board}: {found:?}");
        }
    }
}

#[test]
fn leaves_after_the_spawn_and_the_worst_spawn_agree_in_values_and_in_play() {
    let (mut sampler, mut engine) = (Sampler::new(9), Engine::new());
    let conventions =
        [(Leaf::AfterSpawn, Chance::Mean), (Leaf::AfterMove, Chance::Worst), (Leaf::AfterSpawn, Chance::Worst)];
    for ((leaf, chance), shape) in conventions.into_iter().flat_map(|pair| shapes().map(|shape| (pair, shape))) {
        for (depth, cutoff, has_margin) in
            [(1, None, false), (2, None, false), (2, None, true), (3, None, false), (3, Some(0.07), true)]
        {
            let (mut weights, board) = (sampler.mix(shape, depth), sampler.board(shape, 9, 2));
            weights.loss = *sampler.pick(&losses(&mut engine, &weights, &board));
            (weights.search.leaf, weights.search.chance, weights.search.cutoff) = (leaf, chance, cutoff);
            weights.search.margin = has_margin.then(|| 0.03 * weights.loss.parts().1.abs());
            weights.rules.max_moves = Some(1);
            assert_agrees(&mut engine, &weights, &board);

            let player = player(&weights);
            let mut game = Game::from_board(player.rules(), board.clone(), 1);
            let played = play(&mut engine, &player, vec![game.clone()]);
            game.play(analyze(&mut engine, &player, &board).best.unwrap());
            assert_eq!(played, crate::outcomes(&[game]), "{board}\n{}", weights.to_json());
        }
    }
}
