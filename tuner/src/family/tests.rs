use tune2048_game::{Cancel, Game, Shape};
use tune2048_heuristic::Preset;
use tune2048_heuristic::term::Registry;
use tune2048_search::{Engine, Player};

use super::Family;

#[test]
fn pinning_the_scale_and_the_offset_changes_no_move() {
    let (registry, cancel) = (Registry::default(), Cancel::new());
    for name in ["kaufer", "nneonneo", "blend"] {
        let pinned = Family::new(Preset::find(name).unwrap().weights(Shape::STANDARD), &registry, &[], &[]).unwrap();
        let mut loose = Family { pins_scale: false, ..pinned.clone() };
        loose.links.iter_mut().for_each(|link| link.pins_mean = false);
        let nudge = |(index, at): (usize, f64)| (at + 0.02 * (1 + index % 5) as f64).min(1.0);
        let point: Vec<f64> =
            pinned.dimensions().iter().map(|it| it.position(it.start)).enumerate().map(nudge).collect();
        let weights = [&pinned, &loose].map(|family| family.fill(&family.values_at(&point)));
        assert_ne!(weights[0], weights[1], "nothing of {name} is pinned");

        let mut players = weights.map(|weights| (Player::new(&weights, &registry).unwrap(), Engine::new()));
        let mut game = Game::new(players[0].0.rules(), 1);
        while !game.is_over() {
            let [ours, theirs] =
                players.each_mut().map(|(player, engine)| engine.analyze(player, game.board(), &cancel).unwrap());
            let chosen = ours.best.unwrap();
            let value = |direction| theirs.moves.iter().find(|it| it.direction == direction).unwrap().value;
            let best = value(theirs.best.unwrap());
            // Numbers are rounded to five digits, which can turn a near tie.
            assert!(best - value(chosen) <= 2e-4 * best.abs(), "{name} on {}", game.board());
            game.play(chosen);
        }
    }
}
