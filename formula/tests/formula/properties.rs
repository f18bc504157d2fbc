//! The parser and the compiler on generated text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tune2048_formula::{Bound, Per, Unit};
use tune2048_game::Shape;

use crate::writer::Writer;
use crate::{assert_compiles_right, parse, sizes, values};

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

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn brackets_can_be_left_out_wherever_python_lets_them((text, expected, _) in arithmetic()) {
        let compiled = parse(Per::Board, &text).unwrap().compile(Shape::STANDARD, Unit::Board).unwrap();
        let bound = Bound::new(compiled, vec![0.0; 2], sizes());
        prop_assert_eq!(values(&bound, 0, &[vec![0; 16]]), [Some(expected)], "{}", text);
    }
}

/// A shape, and a batch of its boards, of a size and with ranks that each take another path of the machine.
fn boards(writer: &mut Writer) -> (Shape, Vec<Vec<u8>>) {
    let shape: Shape = writer.one_of(&["4x4", "2x3", "3x2", "1x4", "2x1", "2x2x2", "2x5"]).parse().unwrap();
    let (count, top, gaps) =
        (writer.one_of(&[1, 4, 5, 17, 1, 4, 5, 17, 130]), writer.one_of(&[3, 3, 15, 20, 63]), writer.below(3));
    let mut rank = || if writer.below(4) < gaps { 0 } else { 1 + writer.below(top) as u8 };
    (shape, (0..count).map(|_| (0..shape.cells()).map(|_| rank()).collect()).collect())
}

#[test]
fn a_compiled_formula_has_the_values_and_the_faults_of_the_plain_one() {
    let mut with_values = 0;
    for seed in 0..2000 {
        let mut writer = Writer::new(seed);
        let per = writer.one_of(&Per::ALL);
        let (text, (shape, boards)) = (writer.formula(per), boards(&mut writer));
        let formula = parse(per, &text).unwrap_or_else(|error| panic!("{text}: {error}"));
        with_values += usize::from(assert_compiles_right(&formula, shape, &boards, &text) > 0);
    }
    assert!((1000..1900).contains(&with_values), "{with_values} formulas had values");
}

#[test]
fn a_damaged_formula_is_compiled_right_or_refused_at_one_of_its_columns() {
    let pieces = "sum(;len(;tiles(;pairs(;(;);[;];,; for ; in ; if ; else ; not ;**;-;:;=;\n;lambda ;n1;rows;0;1e;é; ;";
    let (pieces, mut refused) = (pieces.split(';').collect::<Vec<_>>(), 0);
    for seed in 0..3000 {
        let mut writer = Writer::new(seed);
        let per = writer.one_of(&Per::ALL);
        let mut text: Vec<char> = writer.formula(per).chars().collect();
        let start = writer.below(text.len() + 1);
        text.splice(start..text.len().min(start + writer.below(4)), writer.one_of(&pieces).chars());
        let (columns, text, (shape, boards)) = (1..=text.len() + 1, String::from_iter(text), boards(&mut writer));
        match tune2048_formula::Formula::parse(per, &text, &["p", "q"]) {
            Ok(formula) => _ = assert_compiles_right(&formula, shape, &boards, &text),
            Err(error) => {
                assert!(columns.contains(&error.column), "{text}: {error}");
                refused += 1;
            }
        }
    }
    assert!((1000..2900).contains(&refused), "{refused} were refused");
}
