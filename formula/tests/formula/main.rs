//! The parser and the compiler.

mod limits;
mod plain;
mod properties;
mod writer;

use tune2048_formula::{Batch, Bound, Formula, Per, Sizes, Unit};
use tune2048_game::Shape;

use crate::plain::Plain;

const PARAMETERS: [f64; 2] = [1.5, -2.0];

fn sizes() -> Sizes {
    std::array::from_fn(|rank| 0.3 * (rank * rank) as f64)
}

fn parse(per: Per, text: &str) -> Result<Formula, String> {
    Formula::parse(per, text, &["p", "q"]).map_err(|error| error.to_string())
}

fn values(bound: &Bound, function: usize, places: &[Vec<u8>]) -> Vec<Option<f64>> {
    let mut batch = Batch::lend();
    batch.load(places.iter());
    bound.run(function, &mut batch);
    batch.values().iter().map(|&value| value.is_finite().then_some(value)).collect()
}

/// Asserts that the compiled formula has the plain one's values, bit for bit, and its faults. It counts the values.
fn assert_compiles_right(formula: &Formula, shape: Shape, boards: &[Vec<u8>], text: &str) -> usize {
    let (syntax, sizes, places) = (&formula.syntax, &sizes(), formula.syntax.per.places(shape));
    let plain = |ranks: &Vec<u8>| Plain { syntax, shape, ranks, parameters: &PARAMETERS, sizes }.places();
    let Ok(compiled) = formula.compile(shape, Unit::Board) else { return 0 };
    let expected: Vec<_> = boards.iter().map(plain).collect();
    let factors: Vec<f64> = (0..places.len()).map(|place| 1.0 + place as f64 / 3.0).collect();
    let total = |places: &Vec<Option<f64>>| {
        let total =
            places.iter().zip(&factors).try_fold(0.0, |total, (value, factor)| Some(total + factor * (*value)?));
        total.filter(|total: &f64| total.is_finite())
    };
    let bound = Bound::new(compiled, [&PARAMETERS[..], &factors].concat(), *sizes);
    let (found, top) = (values(&bound, 0, boards), boards.iter().flatten().copied().max().unwrap());
    let [low, high] = bound.range(0, top);
    for ((board, found), expected) in boards.iter().zip(&found).zip(&expected) {
        assert_eq!(*found, total(expected), "{text} per {:?} on {shape} {board:?}", syntax.per);
        assert!(found.is_none_or(|it| low <= it && it <= high), "{text}: {found:?} is not in {low}..{high}");
        assert!(found.is_some() || !bound.fault(0, board).0.is_empty());
    }
    if let Some(compiled) = syntax.is_local().then(|| formula.compile(shape, Unit::Place).unwrap()) {
        let bound = Bound::new(compiled.clone(), PARAMETERS.to_vec(), *sizes);
        for ((place, cells), function) in places.iter().enumerate().zip(compiled.function_of_each_place()) {
            let own = |board: &Vec<u8>| cells.iter().map(|&cell| board[usize::from(cell)]).collect();
            let expected: Vec<_> = expected.iter().map(|places| places[place]).collect();
            assert_eq!(
                values(&bound, function, &boards.iter().map(own).collect::<Vec<_>>()),
                expected,
                "{text} at {place}"
            );
        }
    }
    found.iter().flatten().count()
}
