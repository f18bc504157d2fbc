//! Formula terms: their syntax, their values, and their faults.

use serde_json::{Value, json};
use tune2048_game::{Cancel, Game, Shape};
use tune2048_heuristic::term::{Feature, Registry, Term};
use tune2048_heuristic::{Preset, Weights};
use tune2048_search::{Engine, Player, SearchError};

use crate::samples::{Sampler, shapes, weights};
use crate::values::assert_agrees;
use crate::{analyze, new_games, play, player};

pub const BOARD: &str = "2 2 0 2 / 0 0 0 0 / 4 0 16 8 / 16 0 0 4";

fn read_term(term: Value) -> Result<Weights, String> {
    let text = json!({ "terms": [term] }).to_string();
    Weights::read(text.as_bytes(), &Registry::default()).map_err(|error| error.to_string())
}

pub fn formula(per: &str, value: &str) -> Result<Weights, String> {
    read_term(json!({ "term": "formula", "per": per, "value": value }))
}

fn value_of(weights: &Weights) -> Result<f64, String> {
    let mut weights = weights.clone();
    weights.search = weights.search.at_depth(1);
    let analysis = Engine::new().analyze(&player(&weights), &BOARD.parse().unwrap(), &Cancel::new());
    analysis.map(|analysis| analysis.value).map_err(|error| error.to_string())
}

#[test]
fn cells_is_the_whole_board_except_in_a_block() {
    for (per, text, expected) in [
        ("cell", "v == max(cells)", 2.0),
        ("pair", "len(cells)", 24.0 * 16.0),
        ("line", "max(line) == cells[10]", 4.0),
        ("block", "len(cells)", 9.0 * 4.0),
        // A line's formula may give the name another meaning.
        ("line", "max(len(cells) for cells in rows)", 8.0 * 4.0),
    ] {
        assert_eq!(value_of(&formula(per, text).unwrap()), Ok(expected), "{per}: {text}");
    }
    let own = json!({ "term": "formula", "per": "line", "value": "cells", "parameters": { "cells": 3 } });
    assert_eq!(value_of(&read_term(own).unwrap()), Ok(24.0));
}

#[test]
fn expressions_mean_what_they_do_in_python() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5.0),
        ("-2 ** 2", -4.0),
        ("2 ** 3 ^ 2", 512.0),
        ("2 ** -1", 0.5),
        ("-7 % 3 + 10 * (7 % -3) + 100 * (-6 % 3)", -18.0),
        ("1 < 2 < 2", 0.0),
        ("3 > 2 >= 2 != 5", 1.0),
        ("(1 < 2) + (2 == 2)", 2.0),
        ("0 or 5", 5.0),
        ("3 or 1 / 0", 3.0),
        ("2 and 7", 7.0),
        ("0 and 1 / 0", 0.0),
        ("not 3 == 4 and 1 or 9", 1.0),
        ("1 if 0 else 2 if 1 else 1 / 0", 2.0),
        ("min(4, 2, 3) + max(1, 9) + abs(-1) + sqrt(16) + log2(8) + log(exp(2))", 21.0),
        ("1_000 + .5 + 2. + 1e-1 * 10 + 2E+1", 1023.5),
        ("7 // 2 + 10 * (-7 // 2) + 100 * floor(1.9)", 63.0),
        ("0 or 0 or 0 or 0 or 0 or 0 or 0 or 0 or 0 or 0 or 0 or 0 or 0 or 4 or 5", 4.0),
        ("sum([v for v in cells if v > 8])", 32.0),
        ("rank(0) + rank(1) + rank(2048) + rank(7)", 13.0),
        ("sum(range(4)) + 10 * len(range(9, 2, -3)) + 100 * max(range(2, 2))", 36.0),
        ("all([1, 2]) + 2 * all(v for v in cells) + 4 * any(v > 8 for v in cells) + 8 * all(range(0))", 13.0),
        ("any(1 / (2 - n) for n in range(4))", 1.0),
        ("(3 in (1, 3)) + 2 * (3 not in [1, 3]) + 4 * (16 in cells)", 5.0),
        ("log(8, 2) + math.log(1) + int(-2.5) + ceil(2.5) + pow(2, 3) + True", 13.0),
        ("(1 << 2 + 1) + (17 >> 2)", 12.0),
        ("[[1, 2], [3, 4]][1][0] + sorted([3, 1, 2])[0] + [5, 6, 7][::-1][0] + sum([1, 2, 4][1:])", 17.0),
        ("sum(a * b for a in range(3) for b in range(a) if b if a)", 2.0),
        ("sum(a * b for a, b in zip([1, 2, 3], reversed([4, 5])))", 13.0),
        ("x = 2; twice = lambda y: x * y # a comment\n\nreturn twice(twice(3))", 12.0),
        ("x = 1; x = x * 1.5; x + len(v for v in cells if v)", 9.5),
        ("sum([v for l in ([1], [2, 4]) for v in l]) + sum([[8], [16]][top > 4])", 23.0),
        ("1 +\n 2\n + 3", 6.0),
        ("top = 5; sum(top for top in range(top))", 10.0),
    ] {
        assert_eq!(value_of(&formula("board", text).unwrap()), Ok(expected), "{text}");
    }
}

#[test]
fn each_place_gives_its_variables() {
    for (per, text, expected) in [
        ("cell", "v * row + r * col", 116.0 + 27.0),
        ("cell", "v * (abs(row - top_row) + abs(col - top_col))", 8.0 + 6.0 + 6.0 + 8.0 + 8.0 + 48.0 + 8.0),
        ("pair", "a > b > 0", 2.0),
        ("pair", "rb - ra", 0.0 - 1.0 + 3.0),
        ("line", "sum(a == b for a, b in pairs(tiles(line)))", 2.0),
        ("line", "sum(a == b for a, b in pairs(line) if a)", 1.0),
        ("line", "line[0] - line[-1]", 8.0 - 14.0),
        ("line", "len(tiles(line)) + max(tiles(line))", 16.0 + 34.0 + 42.0),
        ("line", "sum(n * v for n, v in enumerate(line))", 76.0 + 116.0),
        ("line", "sum(a * c for a, b, c in triples(line))", 68.0 + 8.0 + 16.0),
        ("block", "a + 10 * d + 100 * (row == 2 and col == 0) * c", 24.0 + 280.0 + 1600.0),
        ("board", "top + 100 * top_row + 1000 * top_col + 10000 * empty", 82_216.0),
        ("board", "board[2][3] + board[-1][0] + cells[1]", 26.0),
        ("cell", "v * (v in neighbours) + sum(neighbours) * (index == 10)", 4.0 + 8.0),
        ("pair", "a * (axis == 1 and row == 2) + 100 * b * (axis == 0 and col == 2)", 28.0 + 1400.0),
        ("line", "max(line) * (index == 6) + 100 * max(line) * (axis == 0 and row == 0)", 216.0),
        ("board", "score + size(128) + size(256) + size(0)", 120.0 + 2.5),
        (
            "board",
            "board[top_row - 3][top_col - 3] + sum(board[top_row]) + tiles(cells)[-min(2, 16 - empty)]",
            4.0 + 28.0 + 16.0,
        ),
        ("board", "max(sum(line) for line in rows) + min(max(line) for line in columns)", 30.0),
    ] {
        assert_eq!(value_of(&formula(per, text).unwrap()), Ok(expected), "{text}");
    }
    let term = json!({ "term": "formula", "per": "block", "value": "k * c", "weight": 2, "parameters": { "k": 3 },
        "blocks": [[0, 0, 0], [1, 0, 10], [100, 0, 0]] });
    assert_eq!(value_of(&read_term(term).unwrap()), Ok(6.0 * (4.0 + 160.0 + 1600.0)));
}

#[test]
fn the_search_agrees_with_the_plain_one_whether_a_formula_is_baked_or_worked_out() {
    let (mut sampler, mut engine) = (Sampler::new(1), Engine::new());
    for (per, text) in [
        ("cell", "r * (1 + row) - col * v"),
        ("cell", "r * top_row - row * top_col + (v == top) + r * empty"),
        ("pair", "a - 3 * rb"),
        ("pair", "ra * empty - rb * top_col"),
        ("line", "sum(n * r for n, v in enumerate(tiles(line))) + len(line)"),
        ("line", "line[0] / top + len(line)"),
        ("block", "ra + 2 * rb - 3 * rc * rd + row * ra"),
        ("block", "ra * rd - rb"),
        ("pair", "a * (row + 1) - rb * axis"),
        ("line", "index * max(line) - line[0]"),
        ("board", "max(sum(line) for line in lines) + board[0][-1]"),
    ] {
        for shape in shapes() {
            let terms = formula(per, text).unwrap().terms;
            for (depth, top_rank, empty) in [(1, 18, 5), (2, 4, 3), (2, 9, 1)] {
                let weights = weights(terms.clone(), shape, depth);
                let board = sampler.board(shape, top_rank, empty);
                assert_agrees(&mut engine, &weights, &board);
            }
        }
    }
}

#[test]
fn every_built_in_term_is_compiled_on_the_largest_shapes() {
    let mut sampler = Sampler::new(2);
    for shape in ["16x16", "1x256", "128x2", "2x2x2x2x2x2x2x2"].map(|shape| shape.parse().unwrap()) {
        let terms = Registry::default().terms().iter().map(|term| term.with_defaults(shape)).collect();
        let analysis = analyze(&mut Engine::new(), &player(&weights(terms, shape, 1)), &sampler.board(shape, 9, 60));
        assert!(analysis.terms.len() == 33 && analysis.best.is_some() && analysis.value.is_finite());
    }
}

#[test]
fn a_parameter_wins_over_a_newer_name_and_growth_sets_the_sizes() {
    let value = |keys: Value| {
        let mut term = json!({ "term": "formula", "per": "board", "value": "size(512)" });
        term.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        read_term(term).and_then(|weights| value_of(&weights))
    };
    let own = json!({ "score": 1, "range": 2, "size": 4, "lambda": 8, "return": 16, "index": 32 });
    assert_eq!(
        value(json!({ "value": "return + score + range + size + lambda + index", "parameters": own })),
        Ok(63.0)
    );
    assert_eq!(value(json!({ "growth": [8, 8, 4, 8] })), Ok(16.0));
    assert_eq!(value(json!({ "parameters": { "growth": 2 } })), Ok(4.0));
    assert!(value(json!({ "value": "top", "growth": 2 })).unwrap_err().contains("a formula that calls size"));
}

#[test]
fn block_blend_as_formulas_plays_the_games_of_the_preset() {
    let written = Weights::read(include_bytes!("../../../bench/bots/block-blend.json"), &Registry::default()).unwrap();
    let [ours, theirs] = [written, Preset::find("block-blend").unwrap().weights(Shape::STANDARD)].map(|weights| {
        let player = player(&weights);
        play(&mut Engine::new(), &player, new_games(&player, 2))
    });
    assert_eq!(ours, theirs);
}

#[test]
fn too_much_work_is_refused_with_its_limit() {
    let heavy = |n| {
        json!({ "term": "formula", "label": format!("f{n}"), "per": "cell",
        "value": format!("sum((v + a + {n}) / (b + 1) for a in cells for b in cells)") })
    };
    let file = json!({ "terms": (0..200).map(heavy).collect::<Vec<_>>() }).to_string();
    let error = Weights::read(file.as_bytes(), &Registry::default()).unwrap_err().to_string();
    assert!(error.contains("500,000 operations, the limit for all together"), "{error}");
    let error = formula("board", "sum(range(empty))").unwrap_err();
    assert!(error.contains("terms[0].value: the bounds of a range"), "{error}");
}

#[test]
fn kaufer_as_formulas_plays_the_games_of_the_preset() {
    let terms = [
        ("cell", "v * (row + col + 1)"),
        ("cell", "20 * (v == 0)"),
        ("pair", "5 / (1 + abs(log2(a + 1) - log2(b + 1))) if a and b else 0"),
    ];
    let written = Weights::new(terms.into_iter().flat_map(|(per, text)| formula(per, text).unwrap().terms).collect());
    let [ours, theirs] = [written, Preset::find("kaufer").unwrap().weights(Shape::STANDARD)].map(|weights| {
        let player = player(&weights);
        play(&mut Engine::new(), &player, new_games(&player, 5))
    });
    assert_eq!(ours, theirs);
}

#[test]
fn a_refusal_points_at_its_column_and_says_what_to_write() {
    let (long, deep) = ("1+".repeat(1000) + "1", "(".repeat(50));
    let doubling = (0..14).fold("v".to_owned(), |inner, _| format!("(0 < {inner} < 9)"));
    for (per, text, column, cause) in [
        ("cell", "v + top_rov", 5, "did you mean \"top_row\""),
        ("pair", "abs(a - v)", 9, "unknown name \"v\""),
        ("board", "row", 1, "unknown name"),
        ("cell", "sqr(v)", 1, "did you mean \"sqrt\""),
        ("cell", "(v + 1", 7, "expected )"),
        ("cell", "v +", 4, "expected a number"),
        ("cell", "", 1, "expected a number"),
        ("cell", "2 v", 3, "expected an operator"),
        ("cell", "v if r", 7, "expected else"),
        ("cell", "v > 2 && r", 7, "write and"),
        ("cell", "v ? 1 : 0", 3, "X if CONDITION else Y"),
        ("cell", "Math.abs(v)", 5, "without a module"),
        ("cell", "é + 1e999", 1, "no meaning"),
        ("cell", "1 + 1e999", 5, "no finite number"),
        ("cell", "round(v)", 1, "write floor(x + 0.5)"),
        ("line", "line.count(0)", 5, "write sum(v == x for v in line)"),
        ("cell", "index & 1", 7, "write x % 2"),
        ("line", "line == sorted(line)", 6, "all(a == b for a, b in zip(one, other))"),
        ("line", "sum(line + line)", 10, "not joined"),
        ("line", "sum(line if axis else cells)", 10, "[one, other][top > 64]"),
        ("line", "sum(line, 0)", 9, "no more arguments"),
        ("line", "sum(a for i, (a, b) in pairs(line))", 14, "loop over range"),
        ("line", "x, y = 1, 2; x + y", 1, "one part at a time"),
        ("line", "x = 1; x *= 2; x", 8, "x = x * y"),
        ("board", "sum(rows[1:])", 11, "loop over range(1, 4)"),
        ("board", "sum(cells[::2])", 14, "for i in range(0, 4, 2)"),
        ("board", "sum(board)", 10, "sum(max(l) for l in rows)"),
        ("board", "sum(c[0] for c in zip(*board))", 23, "zip(*board) write columns"),
        ("board", "max(cells, default=0)", 10, "no keywords"),
        ("board", "max([l for l in rows])", 8, "a loop gives numbers"),
        ("cell", "(row, col) in [(0, 0)]", 12, "looks for one number"),
        ("cell", "v = 2", 6, "Write == to compare"),
        ("cell", "1 if v = 2 else 0", 8, "write == to compare"),
        ("cell", "x = 2; v", 1, "x is never used"),
        ("cell", "f = lambda x: f(x); f(v)", 15, "and not itself"),
        ("line", "next(v for v in line)", 1, "the first index that fits"),
        ("board", "board[0, 0]", 8, "board[y][x]"),
        ("board", "(rows if top else columns)[0][0]", 7, "choose between its numbers"),
        ("board", "max(b[0][0] for b in (rows, columns))", 36, "max(f(rows), f(columns))"),
        ("line", "f = lambda x: 1; f(2) + f(line)", 25, "a number in every call"),
        ("cell", "min(v)", 6, "expected ,"),
        ("line", "line + 1", 6, "line[0]"),
        ("line", "sum(a for a in pairs(line))", 16, "gives 2 at a time"),
        ("line", "sum(a for a, a in pairs(line))", 14, "name is taken"),
        ("cell", &long, 2001, "at most 2000 characters"),
        ("cell", &deep, 41, "at most 40 deep"),
    ] {
        let error = formula(per, text).unwrap_err();
        let place = format!("terms[0].value: at column {column} of the formula");
        assert!(error.contains(&place) && error.contains(cause), "{error}");
    }
    assert!(formula("cell", "x = 1\nx + y").unwrap_err().contains("at line 2, column 5 of the formula"));
    assert!(formula("cell", &doubling).unwrap_err().contains("too intricate"));
    for (keys, cause) in [
        (json!({ "per": "cel" }), "did you mean \"cell\""),
        (json!({ "term": "fromula" }), "did you mean \"formula\""),
        (json!({ "pairs": 1 }), "unknown key \"pairs\""),
        (json!({ "cells": [1, 2, 3], "value": "v", "term": "formula" }), "not a list of 3"),
        (json!({ "parameters": { "v": 1 } }), "parameters.v: this name means something"),
        (json!({ "parameters": { "p": 1, "P": 2 } }), "parameters.P"),
        (json!({ "parameters": { "Weight": 1 } }), "parameters.Weight"),
        (json!({ "parameters": { "p": "1" } }), "must be a number"),
        (json!({ "ranges": { "p": [0, 1] } }), "unknown key \"p\""),
        (json!({ "ranges": { "weight": [2, 1] } }), "low below high"),
    ] {
        let mut term = json!({ "term": "formula", "per": "cell", "value": "v" });
        term.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        // The length of a flat list is checked once the shape is known.
        let ready = read_term(term).and_then(|it| Player::new(&it, &Registry::default()).map_err(|it| it.to_string()));
        assert!(ready.as_ref().is_err_and(|error| error.contains(cause)), "{keys}: {ready:?}");
    }
}

#[test]
fn a_formula_with_no_value_names_itself_and_the_tiles() {
    for (per, text, fault) in [
        ("pair", "1 / (a - b + 4)", "divides by zero for the pair 0 4"),
        ("block", "1 / sum(cells)", "divides by zero for the block 0 0"),
        ("cell", "log2(v)", "takes the logarithm of 0 or less for the cell 0"),
        ("cell", "(r - 1) ** 0.5", "gives NaN for the cell 0"),
        ("cell", "v % (row + col - 3)", "divides by zero for the cell 0 at row 0, col 3"),
        ("cell", "exp(v)", "goes beyond ±1e300, the limit of the search, for the cell 1024"),
        ("board", "x = 1 / empty; x if empty else 0", "divides by zero on the board"),
        ("cell", "1 / (1 + exp(v))", "goes beyond ±1e300, the limit of the search, for the cell 1024"),
        ("board", "log(empty)", "takes the logarithm of 0 or less on the board 2 4 2 4 / 4 2 4 2 / "),
        ("line", "tiles(line)[2]", "asks for a cell that is not there for the line"),
    ] {
        let error = formula(per, text).unwrap_err();
        assert!(error.contains(&format!("the formula \"formula\" {fault}")), "{error}");
    }
    for (per, text, depth, fault) in [
        ("board", "1 / (empty - 9)", 1, "divides by zero on the board "),
        (
            "block",
            "sqrt(7 - ra - rb - rc - rd + 3 * top_row + 9)",
            2,
            "takes the root of a negative number for the block ",
        ),
        ("line", "1 / (line[0] + 5 * line[2] - 36)", 2, "divides by zero for the line 16 0 4 0"),
    ] {
        let player = player(&weights(formula(per, text).unwrap().terms, Shape::STANDARD, depth));
        let mut games = [1, 2, 3].map(|seed| Game::new(player.rules(), seed));
        let error = Engine::new().play(&player, &mut games, &Cancel::new()).unwrap_err();
        assert!(matches!(error, SearchError::Undefined { .. }) && error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn a_formula_is_written_as_it_was_read_and_yields_to_a_programs_own_term() {
    let term = json!({ "term": "formula", "label": "x", "per": "pair", "value": "p * a - q", "weight": 2, "pairs": 3,
        "parameters": { "p": 1.5, "q": 0 }, "ranges": { "p": [1, 2, "log"], "weight": [0.5, 9] } });
    let weights = read_term(term.clone()).unwrap();
    assert_eq!(json!(weights.terms[0]), term);
    assert_eq!(serde_json::from_str::<Weights>(&weights.to_json()).unwrap(), weights);

    let own = Registry::default().with(Term::new("formula", "", |_| Feature::per_cell(f64::from)));
    let weights = Weights::read(br#"{ "terms": [{ "term": "formula" }] }"#, &own).unwrap();
    assert!(Player::new(&weights, &own).is_ok());
}
