use tune2048_formula::Per;
use tune2048_game::Shape;

use crate::term::{Arguments, Choice, Parameter, Shortcut, Term};

pub(super) fn term() -> Term {
    Term::of_formulas("snake", "the best, over back-and-forth paths, of the sum of tile * ratio^n", formula)
        .with(Parameter::weight(1.0))
        // Most of its choices are made far down the path. Its two best moves typically differ by 0.03, and others' by 3 to 80.
        .weighing_in_sums(2000.0)
        .with(Parameter::new("ratio", "how much each cell counts against the one before", 0.5, [0.02, 1.0]))
        .with_choice(Choice::new("paths", "from 4 corners, 2 corners, or the top-left one by rows", "8", &["4", "1"]))
        .with_shortcut(shortcut)
}

fn formula(arguments: &Arguments) -> (Per, String) {
    match &paths(arguments)[..] {
        [steps] => (Per::Cell, format!("steps = {steps:?}; v * ratio ** steps[index]")),
        all => {
            // Summed along the path, mirrored boards have the same value.
            let cells = |steps: &Vec<usize>| {
                let mut cells = vec![0; steps.len()];
                steps.iter().enumerate().for_each(|(cell, &step)| cells[step] = cell);
                cells
            };
            let paths: Vec<_> = all.iter().map(cells).collect();
            let powers = format!("powers = [ratio ** n for n in range({})]", arguments.shape().cells());
            let best = "max(sum(cells[cell] * p for cell, p in zip(path, powers)) for path in paths)";
            (Per::Board, format!("paths = {paths:?}; {powers}; {best}"))
        }
    }
}

fn shortcut(arguments: &Arguments) -> Option<Shortcut> {
    let ratio = arguments.number("ratio");
    let weights = |steps: Vec<usize>| steps.into_iter().map(|step| libm::pow(ratio, step as f64)).collect();
    Some(Shortcut::BestOf(paths(arguments).into_iter().map(weights).collect()))
}

/// For each path and cell, the cell's place on the path.
fn paths(arguments: &Arguments) -> Vec<Vec<usize>> {
    let path = |corner, by_columns| path(arguments.shape(), corner, by_columns);
    let from =
        |corners: &[Corner]| corners.iter().flat_map(|&corner| [path(corner, false), path(corner, true)]).collect();
    match arguments.choice("paths") {
        "1" => vec![path(0, false)],
        "4" => from(&[0, Corner::MAX]),
        _ => from(&[0, 1, Corner::MAX - 1, Corner::MAX]),
    }
}

/// A bit for each axis, set if the corner is at its end.
type Corner = u8;

fn path(shape: Shape, corner: Corner, by_columns: bool) -> Vec<usize> {
    let mut axes: Vec<usize> = (0..shape.axes()).collect();
    if by_columns {
        axes.swap(0, 1);
    }
    let place = |cell| {
        axes.iter().rev().fold(0, |lines_before: usize, &axis| {
            let (length, position) = (shape.length(axis), shape.coordinate(cell, axis));
            let backwards = (corner >> axis & 1 == 1) != (lines_before % 2 == 1);
            lines_before * length + if backwards { length - 1 - position } else { position }
        })
    };
    (0..shape.cells()).map(place).collect()
}
