use crate::formula::{Definition, Per};
use crate::term::whole::Whole;
use crate::term::{Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("log-empty", "ln(max(1, empty cells))", |arguments| {
        let logs = (0..=arguments.shape().cells()).map(|count| libm::log(count.max(1) as f64)).collect();
        Feature::whole(Whole::ByEmptyCells(logs)).times(arguments.number("weight"))
    })
    .with(Parameter::weight(20.0))
    .written_as(|_| Definition::per(Per::Board, "log(max(1, empty))"))
}
