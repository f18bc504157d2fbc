use serde::{Deserialize, Serialize};
use tune2048_heuristic::weights::PhaseRule;

/// A player of the space that a run searches. Each list is a point of the unit box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub(super) own: Vec<f64>,
    /// The numbers of the phases that stages have added, oldest first.
    pub(super) phases: Vec<(PhaseRule, Vec<f64>)>,
}

impl From<Vec<f64>> for Point {
    fn from(own: Vec<f64>) -> Self {
        Self { own, phases: Vec::new() }
    }
}

impl Point {
    /// The numbers that play in a phase, or with `None` before any.
    pub(super) fn in_phase(&self, phase: Option<PhaseRule>) -> &[f64] {
        let covers = |(when, _): &&(PhaseRule, _)| phase.is_some_and(|phase| when.covers(phase));
        let latest = self.phases.iter().filter(covers).max_by_key(|(when, _)| when.least_tiles());
        latest.map_or(&self.own, |(_, numbers)| numbers)
    }

    /// The same, with other numbers for a phase.
    pub(super) fn with(&self, phase: Option<PhaseRule>, numbers: Vec<f64>) -> Self {
        let mut point = self.clone();
        match (phase, point.phases.iter_mut().find(|(when, _)| Some(*when) == phase)) {
            (None, _) => point.own = numbers,
            (_, Some((_, earlier))) => *earlier = numbers,
            (Some(when), None) => point.phases.push((when, numbers)),
        }
        point
    }

    pub(super) fn is_sound(&self, dimensions: usize) -> bool {
        let fits =
            |numbers: &Vec<f64>| numbers.len() == dimensions && numbers.iter().all(|at| (0.0..=1.0).contains(at));
        fits(&self.own)
            && self.phases.iter().all(|(when, numbers)| when.to_string().parse() == Ok(*when) && fits(numbers))
    }
}
