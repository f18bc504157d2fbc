//! The settings that make a deep search cheaper.

use tune2048_game::{Cancel, Game, Shape};
use tune2048_heuristic::Search;
use tune2048_heuristic::weights::{Budget, DepthBy};
use tune2048_search::Engine;

use crate::samples::Sampler;
use crate::values::pruned_searches;
use crate::{analyze, player, preset};

#[test]
fn by_sum_a_larger_spawn_uses_up_more_depth() {
    let prune = |search: &mut Search, sampler: &mut Sampler| {
        (search.depth_by, search.cutoff) = (DepthBy::Sum, *sampler.pick(&[None, Some(0.029)]));
    };
    assert!(pruned_searches(1, prune) > 20);
}

#[test]
fn futility_skips_a_move_far_below_a_searched_one() {
    let prune = |search: &mut Search, sampler: &mut Sampler| {
        search.futility = Some(*sampler.pick(&[0.0137, 30.0137]));
        search.margin = *sampler.pick(&[None, None, Some(70.0137)]);
        search.depth_by = *sampler.pick(&[DepthBy::Moves, DepthBy::Sum]);
    };
    assert!(pruned_searches(2, prune) > 20);
}

#[test]
fn an_average_budget_is_spent_where_a_ceiling_mostly_is_not() {
    let (mut engine, guide) = (Engine::new(), player(&preset("champion-d2", Shape::STANDARD, 2)));
    let (mut game, mut boards) = (Game::new(guide.rules(), 1), Vec::new());
    while let Some(direction) = engine.choose(&guide, &game, &Cancel::new()).unwrap() {
        boards.extend(game.moves().is_multiple_of(20).then(|| game.board().clone()));
        game.play(direction);
    }
    let [ceiling, average] = [Budget::Ceiling, Budget::Average].map(|budget| {
        let mut weights = preset("champion-d2", Shape::STANDARD, 2);
        weights.search = weights.search.with_nodes(10_000);
        (weights.search.depth_by, weights.search.budget) = (DepthBy::Sum, budget);
        let player = player(&weights);
        let nodes: u64 = boards.iter().map(|board| analyze(&mut engine, &player, board).effort.nodes).sum();
        nodes as f64 / boards.len() as f64 / 10_000.0
    });
    assert!(ceiling < 0.5 && (0.7..1.4).contains(&average), "{ceiling} and {average}");
}
