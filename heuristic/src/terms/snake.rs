use tune2048_game::Shape;

use super::shared::tile;
use crate::formula::{Definition, Per};
use crate::term::whole::Whole;
use crate::term::{Arguments, Choice, Curve, Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("snake", "the best, over back-and-forth paths, of the sum of tile * ratio^n", define)
        .with(Parameter::weight(1.0))
        // Most of its choices are made far down the path. Its two best moves typically differ by 0.03, and others' by 3 to 80.
        .weighing_in_sums(2000.0)
        .with(Parameter::new("ratio", "how much each cell counts against the one before", 0.5, [0.02, 1.0]))
        .with_choice(Choice::new("paths", "from 4 corners, 2 corners, or the top-left one by rows", "8", &["4", "1"]))
        .written_as(|arguments| {
            let value = "max(sum(v * ratio ** n for n, v in enumerate(path)) for path in paths)";
            let cells = |steps: Vec<usize>| {
                let mut cells = vec![0; steps.len()];
                steps.into_iter().enumerate().for_each(|(cell, step)| cells[step] = cell as u8);
                cells
            };
            Definition::per(Per::Board, value).with_paths(paths(arguments).into_iter().map(cells).collect())
        })
}

fn define(arguments: &Arguments) -> Feature {
    let ratio = arguments.number("ratio");
    let weights = |steps: Vec<usize>| steps.into_iter().map(|step| libm::pow(ratio, step as f64)).collect();
    let weightings: Vec<Vec<f64>> = paths(arguments).into_iter().map(weights).collect();
    let feature = match &weightings[..] {
        [only] => Feature::per_cell(tile).weighted(only),
        _ => Feature::whole(Whole::BestOf { weightings, curve: Curve::new(tile) }),
    };
    feature.times(arguments.number("weight"))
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
