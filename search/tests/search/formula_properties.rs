//! The formula parser on generated text.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use tune2048_game::Shape;
use tune2048_heuristic::term::Registry;

use crate::formulas::{BOARD, formula};

/// Text that has no more brackets than it needs, its value, and how tightly it binds.
fn arithmetic() -> impl Strategy<Value = (String, f64, u8)> {
    let number = (1..10_u8).prop_map(|number| (number.to_string(), f64::from(number), 4));
    number.prop_recursive(5, 30, 2, |inner| {
        let within = |(text, _, level): &(String, f64, u8), least| {
            if *level < least { format!("({text})") } else { text.clone() }
        };
        (inner.clone(), 0..7_usize, inner).prop_map(move |(a, operation, b)| match operation {
            0 => (format!("{} + {}", within(&a, 1), within(&b, 2)), a.1 + b.1, 1),
            1 => (format!("{}-{}", within(&a, 1), within(&b, 2)), a.1 - b.1, 1),
            2 => (format!("{} * {}", within(&a, 2), within(&b, 3)), a.1 * b.1, 2),
            3 => (format!("-{}", within(&a, 3)), -a.1, 3),
            4 => (format!("{} <= {}", within(&a, 1), within(&b, 1)), f64::from(a.1 <= b.1), 0),
            5 => (format!("max({}, {})", a.0, b.0), a.1.max(b.1), 4),
            _ => (format!("({} or {})", a.0, b.0), if a.1 != 0.0 { a.1 } else { b.1 }, 4),
        })
    })
}

/// A formula for a line, which may use each name of `tiles` and have so many more levels of loops.
fn line_formula(tiles: Vec<String>, loops: usize) -> BoxedStrategy<String> {
    let fixed = ["0", "2.5", "top", "empty", "line[-1]", "board[1][0]", "len(tiles(line))", "max(line)"];
    let mut leaf = select(fixed.into_iter().map(str::to_owned).chain(tiles.clone()).collect::<Vec<_>>()).boxed();
    if loops > 0 {
        let names = ["x", "y"].map(|name| format!("{name}{loops}"));
        let inner = line_formula([&tiles[..], &names].concat(), loops - 1);
        let sources = select(&["pairs(line)", "pairs(tiles(line))", "enumerate(line)"][..]);
        let parts = (select(&["sum", "min", "max"][..]), inner.clone(), sources, inner);
        let looped = move |(name, value, source, test)| {
            format!("{name}({value} for {} in {source} if ({test}))", names.join(", "))
        };
        leaf = prop_oneof![leaf, parts.prop_map(looped)].boxed();
    }
    let operators = select(&["+", "-", "*", "<", "==", "and", "or", "if top else"][..]);
    let grow = move |inner: BoxedStrategy<String>| {
        (inner.clone(), operators.clone(), inner).prop_map(|(a, operator, b)| format!("({a} {operator} {b})"))
    };
    leaf.prop_recursive(1, 2, 2, grow).boxed()
}

const PIECES: &str =
    "sum(;len(;abs(;tiles(;pairs(;(;);[;];,; for ; in ; if ; else ; not ;**;-;/;<;x1;line;rows;0;1e;é; ;";

fn value(per: &str, text: &str) -> Result<f64, String> {
    let used = &formula(per, text)?.terms[0];
    let formula = Registry::default().term_of(used).unwrap().formula(used, Shape::STANDARD).unwrap();
    Ok(formula.value(&BOARD.parse().unwrap()))
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn brackets_can_be_left_out_wherever_python_lets_them((text, expected, _) in arithmetic()) {
        prop_assert_eq!(value("board", &text), Ok(expected), "{}", text);
    }

    #[test]
    fn a_formula_for_each_line_is_the_sum_of_a_loop_over_the_lines(text in line_formula(Vec::new(), 1)) {
        let found = value("line", &text);
        prop_assert!(found.is_ok(), "{:?}", found);
        prop_assert_eq!(found, value("board", &format!("sum({text} for line in lines)")), "{}", text);
    }

    #[test]
    fn a_damaged_formula_is_read_or_refused_at_one_of_its_columns(
        text in line_formula(Vec::new(), 2),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES.split(';').collect::<Vec<_>>())), 0..3),
    ) {
        let mut text: Vec<char> = text.chars().collect();
        for (place, length, piece) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), piece.chars());
        }
        let Err(error) = value("line", &text.iter().collect::<String>()) else { return Ok(()) };
        match error.split_once("at column ").and_then(|(_, rest)| rest.split(' ').next()?.parse::<usize>().ok()) {
            Some(column) => prop_assert!((1..=text.len() + 1).contains(&column), "{}", error),
            None => prop_assert!(error.contains("the formula \"formula\""), "{}", error),
        }
    }
}
