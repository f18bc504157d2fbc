//! Overflowing weights, searches that are stopped, and boards that cannot be played.

use std::thread;
use std::time::Duration;

use tune2048_game::{Board, Cancel, Cancelled, Direction, Shape};
use tune2048_heuristic::term::{Arguments, Feature, Registry, Term};
use tune2048_heuristic::weights::Problem;
use tune2048_heuristic::{Loss, Search, Setting, TermUse, Weights};
use tune2048_search::{Engine, Player, SearchError};

use crate::samples::{REGISTRY, Sampler, weights};
use crate::{analyze, move_values, new_games, play, player, preset};

#[test]
fn huge_numbers_are_refused_or_give_finite_values_and_legal_moves() {
    let (mut sampler, mut engine) = (Sampler::new(1), Engine::new());
    let (huge, mut refused) = ([f64::MAX, 1e38, -1e38, 1e140, -1e290, 1e-300, 0.0, -3.0], [0; 2]);
    for shape in [Shape::STANDARD, "2x2x2".parse().unwrap()] {
        for term in REGISTRY.terms() {
            for depth in [1, 2, 2, 3] {
                let mut weights = weights(vec![sampler.term(term, shape), sampler.term(term, shape)], shape, depth);
                for (used, parameter) in
                    (0..2).flat_map(|used| term.parameters().iter().map(move |known| (used, known)))
                {
                    let numbers = weights.terms[used].get_mut(&parameter.name).map(Setting::numbers_mut).unwrap();
                    numbers.into_iter().for_each(|number| *number = *sampler.pick(&huge));
                }
                let rules: [fn(f64) -> Loss; 3] = [Loss::Penalty, Loss::Value, Loss::Floor];
                weights.loss = sampler.pick(&rules)(*sampler.pick(&huge));
                weights.rules.max_moves = Some(if depth == 3 { 2 } else { 40 });
                let (player, board) = (Player::new(&weights, &REGISTRY), sampler.board(shape, 12, 1));
                refused[usize::from(player.is_err())] += 1;
                let Ok(player) = player.inspect_err(|error| assert_eq!(error.problem, Problem::TooLarge)) else {
                    continue;
                };
                let analysis = analyze(&mut engine, &player, &board);
                let finite = analysis.value.is_finite() && move_values(&analysis).iter().all(|value| value.is_finite());
                let legal = analysis.best.is_some_and(|best| board.slide(best).is_some());
                assert!(finite && legal, "{board}\n{}{analysis:?}", weights.to_json());
                play(&mut engine, &player, new_games(&player, 2));
            }
        }
    }
    assert!(refused.iter().all(|&count| count > 40), "{refused:?}");
}

#[test]
fn weights_that_overflow_are_refused_with_the_limit() {
    let cases = [
        (r#"{ "terms": [{ "term": "empty" }, { "term": "grid", "weights": 1e300 }] }"#, "terms[1]"),
        (r#"{ "terms": [{ "term": "monotonicity", "weight": 0, "power": 400 }] }"#, "terms[0]"),
        (r#"{ "terms": [{ "term": "snake", "ratio": 1e30 }] }"#, "terms[0]"),
        (r#"{ "terms": [{ "term": "chains", "growth": 1e50 }] }"#, "terms[0]"),
        (r#"{ "terms": [{ "term": "empty" }], "loss": { "penalty": 1e301 } }"#, "loss.penalty"),
    ];
    for (file, path) in cases {
        let error = Weights::read(file.as_bytes(), &REGISTRY).unwrap_err().to_string();
        assert!(error.contains(path) && error.contains("±1e300"), "{error}");
    }
}

#[test]
fn weights_that_overflow_only_with_the_largest_tiles_are_refused_when_those_come() {
    let board = |top: u64| format!("{top} 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2").parse().unwrap();
    let mut engine = Engine::new();
    let player = player(&weights(vec![TermUse::new("grid").with("power", 60.0)], Shape::STANDARD, 2));
    assert!(analyze(&mut engine, &player, &board(1 << 16)).best.is_some());
    let error = engine.analyze(&player, &board(1 << 17), &Cancel::new()).unwrap_err().to_string();
    assert!(error.starts_with("with tiles of 131072, \"grid\" takes a board's value beyond ±1e300"), "{error}");
}

#[test]
fn a_users_term_may_rule_boards_out_with_an_infinite_value() {
    let only_the_first_cell = |_: &Arguments| {
        Feature::per_line(|ranks| if ranks[1..].iter().any(|&rank| rank > 0) { f64::NEG_INFINITY } else { 0.0 })
    };
    let registry = Registry::default().with(Term::new("veto", "", only_the_first_cell));
    let player = Player::new(&weights(vec![TermUse::new("veto")], Shape::STANDARD, 1), &registry).unwrap();
    let board = "0 0 0 0 / 2 0 0 0 / 0 0 0 0 / 0 0 0 0".parse().unwrap();
    assert_eq!(analyze(&mut Engine::new(), &player, &board).best, Some(Direction::UP));
}

/// Runs `work` with a flag that is raised a moment later.
fn interrupted<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    let cancel = Cancel::new();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(10));
            cancel.cancel();
        });
        work(&cancel)
    })
}

#[test]
fn the_deepest_search_fits_the_stack_and_cancelling_stops_it() {
    let stopped = Err(SearchError::Cancelled(Cancelled));
    for shape in ["4x4", "5x5", "4x4x4"] {
        let player = player(&preset("nneonneo", shape.parse().unwrap(), Search::MAX_DEPTH));
        let mut engine = Engine::new().with_table_bytes(1 << 12);
        let mut games = new_games(&player, 2);
        assert_eq!(interrupted(|cancel| engine.analyze(&player, games[0].board(), cancel)).map(drop), stopped);
        assert_eq!(interrupted(|cancel| engine.choose(&player, &games[0], cancel)).map(drop), stopped);
        assert_eq!(interrupted(|cancel| engine.play(&player, &mut games, cancel)), stopped);
    }
}

#[test]
fn a_cancelled_search_leaves_no_wrong_value_behind() {
    let player = player(&preset("nneonneo", Shape::STANDARD, 6));
    let (mut engine, board) = (Engine::new(), Sampler::new(2).board(Shape::STANDARD, 5, 3));
    analyze(&mut engine, &player, &Board::empty(Shape::STANDARD));
    _ = interrupted(|cancel| engine.analyze(&player, &board, cancel));
    assert_eq!(analyze(&mut engine, &player, &board).moves, analyze(&mut Engine::new(), &player, &board).moves);
}

#[test]
fn a_lost_board_has_a_value_but_no_move_and_another_shape_is_refused() {
    let (player, mut engine) = (player(&preset("snake4", "2x2".parse().unwrap(), 2)), Engine::new());
    let lost = analyze(&mut engine, &player, &"2 4 / 16 8".parse().unwrap());
    assert_eq!((lost.value, lost.best, lost.moves.len()), (17.0, None, 0));
    let error = engine.analyze(&player, &Board::empty(Shape::STANDARD), &Cancel::new()).unwrap_err();
    assert_eq!(error.to_string(), "the player is set up for 2x2 boards, and this one is 4x4");
}

#[test]
fn every_built_in_term_is_refused_once_its_weight_overflows() {
    let registry = Registry::default();
    for term in registry.terms().iter().filter(|term| term.keys().any(|key| key == "weight")) {
        let huge = weights(vec![TermUse::new(term.name()).with("weight", 1e305)], Shape::STANDARD, 1);
        let error = Player::new(&huge, &registry).err().unwrap_or_else(|| panic!("{} was accepted", term.name()));
        assert!(error.to_string().contains("±1e300"), "{error}");
    }
}
