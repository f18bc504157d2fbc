//! Alpha-beta against the plain search of the worst spawn.

use tune2048_game::{Cancel, Shape};
use tune2048_heuristic::weights::{Chance, DepthBy, Leaf};
use tune2048_heuristic::{Loss, Search, TermUse};
use tune2048_search::Engine;

use crate::samples::{SPAWNS, Sampler, shapes, weights};
use crate::values::assert_agrees;
use crate::{analyze, new_games, outcomes, play, player, preset};

fn minimax(sampler: &mut Sampler, search: &mut Search) {
    (search.chance, search.leaf) = (Chance::Worst, *sampler.pick(&[Leaf::AfterMove, Leaf::AfterSpawn]));
}

/// Static values are whole numbers, so that no rounding reorders them, and many tie.
#[test]
fn every_root_move_has_its_true_value_under_any_pruning() {
    let (mut sampler, mut engine, mut checked) = (Sampler::new(1), Engine::new(), 0);
    for (shape, depth) in [("4x4", 3), ("3x3", 4), ("2x4", 4), ("1x2x2x2", 3), ("2x3", 5)].repeat(24) {
        let shape: Shape = shape.parse().unwrap();
        let mut weights = weights(vec![TermUse::new("grid"), TermUse::new("empty")], shape, depth);
        weights.rules.spawn = Some(sampler.pick(&SPAWNS).parse().unwrap());
        weights.loss = *sampler.pick(&[Loss::Penalty(500.0), Loss::Value(0.0), Loss::Floor(300.0)]);
        let search = &mut weights.search;
        minimax(&mut sampler, search);
        search.cutoff = *sampler.pick(&[None, None, Some(0.029)]);
        search.margin = *sampler.pick(&[None, None, Some(30.0137)]);
        search.futility = *sampler.pick(&[None, None, Some(30.0137)]);
        search.depth_by = *sampler.pick(&[DepthBy::Moves, DepthBy::Sum]);
        checked += u32::from(!assert_agrees(&mut engine, &weights, &sampler.board(shape, 7, 2)).borderline);
    }
    assert!(checked > 100, "{checked}");
}

/// Play narrows the window at the root, and keeps its table and its order of moves. `analyze` starts afresh.
#[test]
fn whole_games_take_the_moves_that_the_true_values_name() {
    let mut sampler = Sampler::new(2);
    for (round, shape) in shapes().into_iter().cycle().take(96).enumerate() {
        let depth = 2 + round as u32 / 8 % if shape.cells() > 16 { 1 } else { 3 };
        let mut weights = match round % 3 {
            0 => sampler.wide_ranging(shape, depth, 4),
            // These have many ties, the second also between mirror images.
            1 => weights(vec![TermUse::new("empty")], shape, depth),
            _ => preset("nneonneo", shape, depth),
        };
        minimax(&mut sampler, &mut weights.search);
        weights.search.sampling = *sampler.pick(&[None, None, Some(2)]);
        weights.search.cutoff = *sampler.pick(&[None, None, Some(0.029)]);
        weights.rules.max_moves = Some(if shape.cells() > 16 || depth == 4 { 30 } else { 120 });
        let player = player(&weights);
        let (mut games, mut stepper) = (new_games(&player, 1), Engine::new());
        let played = play(&mut Engine::new(), &player, games.clone());
        let (game, mut judge) = (&mut games[0], Engine::new().with_table_bytes(0));
        while let Some(direction) = stepper.choose(&player, game, &Cancel::new()).unwrap() {
            let best = analyze(&mut judge, &player, game.board()).best;
            assert_eq!(best, Some(direction), "{}\n{}", game.board(), weights.to_json());
            game.play(direction);
        }
        assert_eq!(played, outcomes(&games), "{}", weights.to_json());
    }
}

#[test]
fn it_tries_a_small_part_of_the_moves_that_the_mean_needs() {
    let board = "256 64 16 4 / 8 32 2 0 / 4 0 0 0 / 2 0 0 0".parse().unwrap();
    let [mean, worst] = [Chance::Mean, Chance::Worst].map(|chance| {
        let mut weights = preset("nneonneo", Shape::STANDARD, 4);
        weights.search.chance = chance;
        analyze(&mut Engine::new().with_table_bytes(0), &player(&weights), &board).effort.nodes
    });
    assert!(3 * worst < mean, "{worst} and {mean}");
}
