//! Formulas at the limits.

use tune2048_formula::limits::MAX_LENGTH;
use tune2048_formula::{CompileError, Per, Unit};

use crate::{assert_compiles_right, parse};

fn refusal(per: Per, text: &str, shape: &str) -> Option<CompileError> {
    parse(per, text).unwrap().compile(shape.parse().unwrap(), Unit::Board).err()
}

#[test]
fn work_beyond_a_limit_is_refused() {
    let doubling: String = (1..28).map(|n| format!("f{n} = lambda x: f{0}(x) + f{0}(x); ", n - 1)).collect();
    for (text, shape, error) in [
        ("sum(a * b / (1 + c) for a in cells for b in cells for c in cells)", "16x16", CompileError::Operations),
        ("sum(0 for a in range(256) for b in range(256) for c in range(256))", "2x2", CompileError::Steps),
        (&format!("f0 = lambda x: x; {doubling} f27(top)"), "2x2", CompileError::Steps),
        ("sorted(tiles(cells))[0]", "16x16", CompileError::Operations),
        (
            &format!("sum(0 * len([{}]) for i in range(256) for j in range(256))", "cells,".repeat(250)),
            "2x2",
            CompileError::Steps,
        ),
        ("len(range(257))", "2x2", CompileError::LongList),
        ("len([a for a in cells for b in cells])", "5x5", CompileError::LongList),
        ("sum(range(empty))", "2x2", CompileError::UnknownBound),
        ("sum(range(p))", "2x2", CompileError::UnknownBound),
        ("sum(range(1, 4, 0))", "2x2", CompileError::UnknownBound),
        ("sum(cells[0.5:])", "2x2", CompileError::UnknownBound),
        ("sum(a for a, b in rows)", "3x3", CompileError::Unpacking { names: 2 }),
    ] {
        assert_eq!(refusal(Per::Board, text, shape), Some(error), "{text}");
    }
}

#[test]
fn a_part_that_places_share_counts_for_each_of_them() {
    let formula = parse(Per::Cell, "index + sorted([v * i - r for i in range(60)])[30]").unwrap();
    assert!(formula.compile("2x2".parse().unwrap(), Unit::Place).is_ok());
    assert_eq!(formula.compile("16x16".parse().unwrap(), Unit::Place).err(), Some(CompileError::Operations));
}

#[test]
fn the_longest_and_deepest_formulas_are_compiled() {
    let filled = |start: &str, piece: &str| start.to_owned() + &piece.repeat((MAX_LENGTH - start.len()) / piece.len());
    let nested = format!("{}v{}", "abs(p-".repeat(39), ")".repeat(39));
    let crowding = "sum(abs(v - w) for j, w in enumerate(cells) if abs(row - j // 16) <= 1 and abs(col - j % 16) <= 1)";
    for (text, shape) in [
        (filled("v", "+p"), "4x4"),
        (filled("v", " or r"), "2x2"),
        (filled("v", "<r"), "2x2"),
        (format!("sum({})", &filled("cells", "[:]")[..MAX_LENGTH - 9]), "2x2"),
        (nested, "16x16"),
        ("x = v / (1 + empty); f = lambda y: y; max(f(x) for a in range(2) for b in range(200))".into(), "8x8"),
        (crowding.to_owned(), "16x16"),
        ("sum(a * b - v for a in cells for b in cells) + max(a * b - v for a in cells for b in cells)".into(), "4x4"),
    ] {
        let (formula, shape) = (parse(Per::Cell, &text).unwrap(), shape.parse::<tune2048_game::Shape>().unwrap());
        let boards: Vec<Vec<u8>> =
            (0..20).map(|n| (0..shape.cells()).map(|cell| ((cell * 7 + n) % 13) as u8).collect()).collect();
        assert_eq!(assert_compiles_right(&formula, shape, &boards, &text), 20, "{text}");
    }
}
