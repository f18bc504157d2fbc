use super::shared::closed;
use crate::formula::{Definition, Per};
use crate::term::{Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("roughness", "minus the rank differences between neighbours once gaps are closed", |arguments| {
        let differences = |ranks: &[u8]| {
            let neighbours = closed(ranks).zip(closed(ranks).skip(1));
            f64::from(neighbours.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>())
        };
        Feature::per_line(differences).times(-arguments.number("weight"))
    })
    .with(Parameter::weight(1.0))
    .written_as(|_| Definition::per(Per::Line, "-sum(abs(ra - rb) for a, b in pairs(tiles(line)))"))
}
