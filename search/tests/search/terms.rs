//! Each term's value on boards small enough to work out on paper.

use tune2048_game::Board;
use tune2048_heuristic::TermUse;
use tune2048_heuristic::term::{Feature, Registry, Term};
use tune2048_search::{Engine, Player};

use crate::samples::weights;
use crate::{analyze, player};

const BOARD: &str = "2 2 4 0 / 0 8 0 8 / 16 0 0 0 / 4 0 2 32";

fn unit(term: &str) -> TermUse {
    TermUse::new(term).with("weight", 1.0)
}

#[track_caller]
fn assert_value(term: TermUse, board: &str, expected: f64) {
    let board: Board = board.parse().unwrap();
    let found = analyze(&mut Engine::new(), &player(&weights(vec![term], board.shape(), 1)), &board).value;
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn sums_over_cells() {
    assert_value(TermUse::new("grid"), BOARD, 18.0 + 64.0 + 48.0 + 252.0);
    assert_value(TermUse::new("grid").with("of", "rank"), BOARD, 9.0 + 24.0 + 12.0 + 49.0);
    assert_value(TermUse::new("grid").with("weights", 1.0).with("power", 2.0), BOARD, 24.0 + 128.0 + 256.0 + 1044.0);
    assert_value(TermUse::new("grid").with("weights", 1.0).with("power", 0.0), BOARD, 9.0);
    assert_value(unit("empty"), BOARD, 7.0);
    assert_value(unit("empty").with("cells", vec![1.0, 2.0, 4.0, 8.0]), "2 0 / 4 0", 10.0);
    assert_value(unit("score"), BOARD, 4.0 + 32.0 + 48.0 + 132.0);
    assert_value(unit("mass").with("power", 2.0), BOARD, -2.0 * (6.0 + 18.0 + 16.0 + 30.0));
    assert_value(unit("constant"), BOARD, 8.0);
    assert_value(unit("constant"), "2 0 / 0 0 // 0 0 / 0 0", 12.0);
}

#[test]
fn sums_over_lines_and_neighbours() {
    let closeness = |a: f64, b: f64| 1.0 / (1.0 + ((b + 1.0) / (a + 1.0)).log2());
    let pairs = 1.0 + closeness(2.0, 4.0) + closeness(2.0, 32.0) + closeness(4.0, 16.0) + closeness(2.0, 8.0);
    assert_value(unit("smoothness"), BOARD, pairs);
    assert_value(unit("merges"), BOARD, 4.0);
    assert_value(unit("merges"), "2 0 2 2 4 / 0 0 0 0 0", 3.0);
    assert_value(unit("monotonicity").with("power", 1.0), BOARD, -(1.0 + 3.0 + 2.0) - (3.0 + 2.0 + 1.0 + 3.0));
    assert_value(unit("roughness"), BOARD, -(1.0 + 5.0) - (5.0 + 2.0 + 1.0 + 2.0));
    assert_value(unit("edges").with("growth", 2.0), "128 128 0 / 256 64 0", -(1.0 + 2.0 + 0.5) - (2.0 + 1.0));
    assert_value(unit("disorder"), "8 4 4 0 / 2 4 8 16", -1.0 - 1.0);
    assert_value(unit("drops"), "8 2 4 16 0 / 2 0 4 0 2", -1.0);
    assert_value(unit("descent"), "2 2 8 / 4 0 0", (-256.0 + 16.0) + (-70.0 + 4.0 + 48.0));
}

#[test]
fn sums_over_three_tiles_once_gaps_are_closed() {
    let sized = |term| unit(term).with("growth", 2.0);
    assert_value(sized("splits"), "128 0 2 128 2 / 4 4 4 0 0", -1.0 - 2.0 / 128.0);
}

#[test]
fn sums_over_blocks() {
    let sized = |term| unit(term).with("growth", 2.0);
    let board = "512 256 128 0 / 256 256 1024 0 / 0 128 512 512 / 0 0 0 0";
    assert_value(sized("bends"), board, 2.0 + 2.0 + 4.0);
    assert_value(sized("floors"), board, 2.0 + 1.0 + 1.0);
    assert_value(sized("pits"), board, -(2.0 - 1.0) - (2.0 - 1.0));
    assert_value(sized("skews"), board, -2.0 - 1.0 - 1.0 - 2.0 - 4.0);
    assert_value(unit("holes"), "0 2 0 0 / 4 0 0 0", -1.0 - 1.0 - 2.0);
    assert_value(sized("slants"), board, -(8.0 - 2.0) - (4.0 - 2.0));
    assert_value(sized("floors").with("blocks", vec![1.0, 10.0]), "256 128 / 512 512 // 512 512 / 512 1024", 41.0);
}

#[test]
fn terms_of_the_whole_board() {
    assert_value(unit("top-tile"), BOARD, 32.0);
    assert_value(unit("top-tile").with("of", "rank"), BOARD, 5.0);
    assert_value(unit("corner"), BOARD, 32.0);
    assert_value(unit("corner"), "2 8 2 / 4 0 0", 0.0);
    assert_value(unit("corner").with("of", "rank"), "2 8 2 / 8 0 0", 3.0);
    assert_value(unit("log-empty"), BOARD, 7_f64.ln());
    assert_value(unit("log-empty"), "2 4 / 4 2", 0.0);
    assert_value(unit("axis-monotonicity"), BOARD, -7.0 - 6.0);
}

#[test]
fn a_snake_takes_the_best_of_its_paths() {
    let snake = |paths: f64| unit("snake").with("ratio", 0.5).with("paths", paths);
    assert_value(snake(1.0), "2 4 / 16 8", 2.0 + 2.0 + 2.0 + 2.0);
    assert_value(snake(4.0), "2 4 / 16 8", 8.0 + 8.0 + 0.5 + 0.5);
    assert_value(snake(8.0), "2 4 / 16 8", 16.0 + 4.0 + 1.0 + 0.25);
    assert_value(snake(8.0), "16 2 / 8 4", 16.0 + 4.0 + 1.0 + 0.25);
    assert_value(snake(1.0), "2 4 / 16 8 // 256 128 / 32 64", 8.0 * 2.0);
}

#[test]
fn a_term_that_asks_for_an_undeclared_number_is_refused() {
    let faulty = Term::new("faulty", "", |arguments| Feature::per_cell(f64::from).times(arguments.number("weight")));
    let weights = weights(vec![TermUse::new("faulty")], Default::default(), 1);
    let error = Player::new(&weights, &Registry::default().with(faulty)).unwrap_err();
    assert!(error.to_string().contains(r#"asks for "weight", which it does not declare"#), "{error}");
}
