//! Settings that may change an engine's speed, but never a value.

use rayon::ThreadPoolBuilder;
use tune2048_game::{Board, Cancel, Game, Shape};
use tune2048_heuristic::weights::{Budget, DepthBy};
use tune2048_heuristic::{Preset, Search};
use tune2048_search::{Engine, Instructions, Player};

use crate::samples::{Sampler, shapes};
use crate::{analyze, move_values, new_games, play, player, preset};

fn bits(engine: &mut Engine, player: &Player, board: &Board) -> (u32, Vec<u64>) {
    let analysis = analyze(engine, player, board);
    (analysis.depth, move_values(&analysis).into_iter().map(f64::to_bits).collect())
}

/// A full search, each kind of pruning, all of them together, and a node budget.
fn prunings(depth: u32) -> [Search; 8] {
    let search = |sampling, cutoff, margin| {
        let mut search = Search::default().at_depth(depth);
        (search.sampling, search.cutoff, search.margin) = (sampling, cutoff, margin);
        search
    };
    let mut by_sum = search(None, None, None);
    (by_sum.futility, by_sum.depth_by, by_sum.budget) = (Some(300.0), DepthBy::Sum, Budget::Average);
    [
        by_sum,
        by_sum.with_nodes(2000),
        search(None, None, None),
        search(Some(2), None, None),
        search(None, Some(0.004), None),
        search(None, None, Some(300.0)),
        search(Some(3), Some(0.002), Some(3000.0)),
        search(None, Some(0.001), None).with_nodes(5000),
    ]
}

#[test]
fn vector_and_portable_code_agree_bit_for_bit() {
    if Instructions::detect().name() == Instructions::PORTABLE.name() {
        // The test harness would swallow `eprintln!`.
        let notice = b"SKIPPED vector_and_portable_code_agree_bit_for_bit: no vector code runs here\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    }
    let mut sampler = Sampler::new(1);
    let mut engines = [Instructions::PORTABLE, Instructions::detect()].map(|set| Engine::new().with_instructions(set));
    // Larger shapes have one kernel for all processors.
    for shape in shapes().into_iter().filter(|shape| shape.axes() == 2 && shape.cells() <= 16) {
        for depth in 1..=3 {
            let mut all: Vec<_> = Preset::all()
                .iter()
                .filter(|known| known.fits(shape))
                .map(|known| preset(known.name(), shape, depth))
                .collect();
            all.extend((0..8).map(|_| sampler.mix(shape, depth)));
            for mut weights in all {
                weights.rules.max_moves = Some(if depth == 3 { 60 } else { 600 });
                weights.search.sampling = *sampler.pick(&[None, None, Some(3)]);
                let player = player(&weights);
                let boards = [1, 2, 5, 9, 20].map(|empty| sampler.board(shape, 12, empty));
                let [portable, vector] = engines.each_mut().map(|engine| {
                    let values = boards.each_ref().map(|board| bits(engine, &player, board));
                    (values, play(engine, &player, new_games(&player, if depth == 1 { 40 } else { 1 })))
                });
                assert_eq!(portable, vector, "{}", weights.to_json());
            }
        }
    }
}

#[test]
fn the_table_changes_no_value() {
    let mut sampler = Sampler::new(2);
    let mut engines = [0, 100, 1 << 22].map(|bytes| Engine::new().with_table_bytes(bytes));
    for (shape, depth) in [("4x4", 4), ("3x3", 5), ("2x2x2", 3)] {
        for search in prunings(depth) {
            let mut weights = preset("kaufer", shape.parse().unwrap(), depth);
            weights.search = search;
            let player = player(&weights);
            // Positions that follow each other meet the same boards at other depths and probabilities.
            let (mut board, mut hits) = (sampler.board(player.rules().shape, 6, 3), [0; 3]);
            for _ in 0..4 {
                let [off, tiny, large] = engines.each_mut().map(|engine| analyze(engine, &player, &board));
                assert_eq!((&off.moves, &off.moves), (&tiny.moves, &large.moves), "{board} {search:?}");
                hits = [hits[0] + off.effort.hits, hits[1] + tiny.effort.hits, hits[2] + large.effort.hits];
                let Some(next) = off.moves.first().map(|found| &found.board) else { break };
                board = next.with_rank(next.empty_cells().next().unwrap(), 1).unwrap();
            }
            // Play, unlike analysis, goes through 32-bit values.
            let mut game = Game::from_board(player.rules(), board, 1);
            for _ in 0..6 {
                let [off, tiny, large] =
                    engines.each_mut().map(|it| it.choose(&player, &game, &Cancel::new()).unwrap());
                assert_eq!((off, off), (tiny, large), "{} {search:?}", game.board());
                off.into_iter().for_each(|direction| _ = game.play(direction));
            }
            assert!(search.nodes.is_some() || (hits[0] == 0 && hits[2] > 0), "{shape} {search:?}: {hits:?}");
        }
    }
}

#[test]
fn what_an_engine_did_before_changes_no_value() {
    let (mut sampler, mut used) = (Sampler::new(3), Engine::new());
    let mut cases = Vec::new();
    for shape in shapes() {
        // Players share boards, so that what one leaves behind would mislead the next.
        let boards = [sampler.board(shape, 4, 1), sampler.board(shape, 12, 2), sampler.board(shape, 17, 1)];
        for search in prunings(3) {
            let mut weights = sampler.mix(shape, 3);
            weights.search = search;
            cases.push((player(&weights), boards.clone()));
        }
    }
    for (player, boards) in cases.iter().chain(cases.iter().rev().step_by(3)) {
        for board in boards {
            assert_eq!(bits(&mut used, player, board), bits(&mut Engine::new(), player, board), "{player:?} {board}");
        }
    }
}

#[test]
fn the_games_before_and_beside_one_change_none_of_its_moves() {
    let mut sampler = Sampler::new(5);
    let late: Board = "32768 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2".parse().unwrap();
    // At about 15 orders of magnitude, moves lie at the edge of a tie.
    for (depth, orders) in [1, 1, 1, 2, 3].into_iter().flat_map(|depth| [0, 6, 15, 16].map(|orders| (depth, orders))) {
        let mut weights = sampler.wide_ranging(Shape::STANDARD, depth, orders);
        weights.rules.max_moves = Some(200);
        let player = player(&weights);
        let games = [vec![Game::from_board(player.rules(), late.clone(), 1)], new_games(&player, 6)].concat();
        let alone = games.iter().flat_map(|game| play(&mut Engine::new(), &player, vec![game.clone()]));
        assert_eq!(alone.collect::<Vec<_>>(), play(&mut Engine::new(), &player, games), "{}", weights.to_json());
    }
}

#[test]
fn threads_change_no_value() {
    let pools = [1, 3].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut sampler = Sampler::new(4);
    for shape in [Shape::STANDARD, "2x5".parse().unwrap()] {
        for search in prunings(5) {
            let mut weights = preset("kaufer", shape, 5);
            weights.search = search;
            let (player, board) = (player(&weights), sampler.board(shape, 8, 2));
            let [one, three] = pools.each_ref().map(|pool| pool.install(|| bits(&mut Engine::new(), &player, &board)));
            assert_eq!(one, three, "{board} {search:?}");
        }
    }
}
