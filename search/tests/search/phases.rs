//! Phases and goals: what changes within a game.

use serde_json::{Value, json};
use tune2048_game::{Board, Cancel, Game, Shape};
use tune2048_heuristic::Weights;
use tune2048_search::Engine;

use crate::samples::REGISTRY;
use crate::{analyze, new_games, outcomes, play, player, preset};

fn read(file: Value) -> Result<Weights, String> {
    Weights::read(file.to_string().as_bytes(), &REGISTRY).map_err(|error| error.to_string())
}

fn phase(tiles: u32, at_least: u64, term: &str) -> Value {
    json!({ "when": { "tiles": tiles, "at_least": at_least }, "terms": [{ "term": term }] })
}

fn phased() -> Weights {
    let phases = [phase(2, 32, "snake"), phase(3, 32, "descent")];
    read(json!({ "terms": [{ "term": "empty" }], "loss": { "penalty": 99 }, "phases": phases })).unwrap()
}

#[test]
fn a_position_takes_the_last_phase_whose_count_of_different_tiles_it_has() {
    let weights = phased();
    for (tiles, expected) in
        [([64, 16, 8], None), ([32, 32, 32], None), ([32, 1024, 32], Some(0)), ([32, 64, 1024], Some(1))]
    {
        assert_eq!(weights.phase_of(tiles), expected, "{tiles:?}");
    }
    assert_eq!(weights.phases[0].loss, weights.loss);
    assert_eq!(Weights::read(weights.to_json().as_bytes(), &REGISTRY).unwrap(), weights);

    let board: Board = "64 32 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2".parse().unwrap();
    let terms = analyze(&mut Engine::new(), &player(&weights), &board).terms;
    let parts: Vec<_> = terms.iter().map(|(label, part)| (label.as_str(), *part > 0.0)).collect();
    assert_eq!(parts, [("empty", false), ("snake", true), ("descent", false)]);
}

#[test]
fn each_move_is_that_of_the_positions_phase_alone() {
    for (shape, depth) in [("4x4", 1), ("4x4", 2), ("3x3", 3), ("5x5", 1)] {
        let mut weights = phased();
        (weights.rules.shape, weights.rules.max_moves) = (Some(shape.parse().unwrap()), Some(500));
        weights.search = weights.search.at_depth(depth);
        let mut alone = [None, Some(0), Some(1)].map(|phase| (Engine::new(), player(&weights.in_phase(phase)), 0));
        let mut games = new_games(&player(&weights), 4);
        let played = play(&mut Engine::new(), &player(&weights), games.clone());
        for game in &mut games {
            while !game.is_over() {
                let (engine, player, moves) = &mut alone[weights.phase_of(game.board().tiles()).map_or(0, |it| it + 1)];
                game.play(engine.choose(player, game, &Cancel::new()).unwrap().unwrap());
                *moves += 1;
            }
        }
        assert_eq!(played, outcomes(&games), "{shape} at depth {depth}");
        assert!(alone.iter().all(|(.., moves)| *moves > 0), "{shape} at depth {depth}");
    }
}

#[test]
fn phases_and_goals_that_cannot_work_are_refused() {
    let floored =
        json!({ "when": { "tiles": 1, "at_least": 8 }, "terms": [{ "term": "empty" }], "loss": { "floor": 0 } });
    let misfit = json!({ "when": { "tiles": 1, "at_least": 8 }, "terms": [{ "term": "grid", "weights": [1, 2] }] });
    for (keys, cause) in [
        (json!({ "phases": [phase(3, 32, "snake"), phase(2, 32, "snake")] }), "phases[0]: this phase never applies"),
        (json!({ "phases": [phase(3, 100, "snake")] }), "phases[0].when.at_least: this must be a tile"),
        (json!({ "phases": [phase(0, 32, "snake")] }), "phases[0].when.tiles: "),
        (json!({ "phases": [phase(1, 32, "snak")] }), "phases[0].terms[0].term: unknown term"),
        (json!({ "phases": [{ "terms": [] }] }), "\"when\" is missing"),
        (json!({ "phases": [floored] }), "the same kind of loss rule"),
        (json!({ "phases": [misfit], "rules": { "shape": "4x4" } }), "phases[0].terms[0].weights: on a 4x4 board"),
        (json!({ "phases": (1..10).map(|tiles| phase(tiles, 4, "empty")).collect::<Value>() }), "at most 8 phases"),
        (json!({ "rules": { "goal": 2000 } }), "rules.goal: this must be a tile"),
    ] {
        let mut file = json!({ "terms": [{ "term": "empty" }] });
        file.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        assert!(read(file.clone()).is_err_and(|error| error.contains(cause)), "{keys}: {:?}", read(file));
    }
}

#[test]
fn a_game_ends_on_the_move_that_reaches_its_goal() {
    for (shape, depth, goal) in [("4x4", 1, 512), ("4x4", 2, 256 + 128), ("3x3", 2, 128), ("5x5", 1, 256)] {
        let (mut engine, player) = (Engine::new(), player(&preset("nneonneo", shape.parse::<Shape>().unwrap(), depth)));
        let (mut rules, mut free) = (player.rules().clone(), new_games(&player, 12));
        rules.goal = Some(goal);
        let mut games: Vec<Game> = (0..12).map(|seed| Game::new(&rules, seed)).collect();
        engine.play(&player, &mut games, &Cancel::new()).unwrap();
        let least = 1 << goal.trailing_zeros();
        for game in &mut free {
            while !game.is_over() && game.board().tiles().filter(|&tile| tile >= least).sum::<u64>() < goal {
                game.play(engine.choose(&player, game, &Cancel::new()).unwrap().unwrap());
            }
        }
        assert_eq!(outcomes(&games), outcomes(&free), "{shape} at depth {depth}");
        let won = games.iter_mut().find(|game| game.is_won() && !game.board().is_lost()).unwrap();
        let direction = won.board().moves().next().unwrap().0;
        assert!(won.is_over() && !won.play(direction));
    }
}
