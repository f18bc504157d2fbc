use tune2048_formula::Per;

use crate::term::{Arguments, Parameter, Shortcut, Term};

const SLOPES: &str = "rise = lambda line: sum(max(0, rb - ra) for a, b in pairs(tiles(line))) \
    + (rank(tiles(line)[0]) if line[0] == 0 and max(line) > 0 else 0); \
    fall = lambda line: rise(line) + rank(line[0]) - rank(line[-1]);";

pub(super) fn term() -> Term {
    let summary = "per axis, minus the lesser of the total rise and fall of rank over all its lines";
    Term::of_formulas("axis-monotonicity", summary, formula)
        .with(Parameter::weight(5.0))
        .with_shortcut(|_| Some(Shortcut::AxisSlopes))
}

fn formula(arguments: &Arguments) -> (Per, String) {
    let (shape, mut text, mut end) = (arguments.shape(), SLOPES.to_owned(), 0);
    for axis in 0..shape.axes() {
        let start = end;
        end += shape.lines_along(axis).count();
        let each = match ["rows", "columns"].get(axis) {
            Some(lines) => format!("(line) for line in {lines}"),
            None => format!("(lines[n]) for n in range({start}, {end})"),
        };
        text += &format!(" - min(sum(rise{each}), sum(fall{each}))");
    }
    (Per::Board, text)
}
