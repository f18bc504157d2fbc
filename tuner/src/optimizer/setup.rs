//! What an optimizer starts from, and the checks on that and on saved state.

use std::ops::RangeInclusive;

/// A wider normal distribution, folded into the box, is nearly uniform and no longer tells where its mean is.
pub(super) const MAX_STEP: f64 = 1.0 / 3.0;
/// A narrower one is lost in the rounding of a coordinate.
pub(super) const MIN_STEP: f64 = 1e-15;
pub(super) const UNIT: RangeInclusive<f64> = 0.0..=1.0;
pub(super) const POPULATIONS: RangeInclusive<usize> = 2..=100_000;

/// Where and how an optimizer starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The first guess, inside the unit box. Its length is the number of dimensions.
    pub start: Vec<f64>,
    /// The first generation's standard deviation around the start. It is held between 1e-15 and 1/3.
    pub step: f64,
    /// Points a generation, from 2 to 100,000.
    pub population: usize,
    /// Decides every random draw.
    pub seed: u64,
    /// Whether the start is tuned already. `cma-noisy` then moves half as fast.
    pub is_refining: bool,
    /// In place of either of those speeds: the steps that it would move in a generation if fitness were linear and exact.
    pub mean_rate: Option<f64>,
}

impl Setup {
    /// Gathers the settings; [`AnyOptimizer::new`](super::AnyOptimizer::new) checks them.
    pub fn new(start: Vec<f64>, step: f64, population: usize, seed: u64) -> Self {
        Self { start, step, population, seed, is_refining: false, mean_rate: None }
    }

    pub(super) fn validate(&self) -> Result<(), SetupError> {
        if self.start.is_empty() {
            return Err(SetupError::NoDimensions);
        }
        if let Some(index) = self.start.iter().position(|value| !UNIT.contains(value)) {
            return Err(SetupError::StartOutsideBox { index, value: self.start[index] });
        }
        if !(self.step.is_finite() && self.step > 0.0) {
            return Err(SetupError::Step(self.step));
        }
        if !POPULATIONS.contains(&self.population) {
            return Err(SetupError::Population(self.population));
        }
        Ok(())
    }

    pub(super) fn usable_step(&self) -> f64 {
        self.step.clamp(MIN_STEP, MAX_STEP)
    }
}

/// Why an optimizer cannot start or continue.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("there is no parameter to tune")]
    NoDimensions,
    #[error("coordinate {index} of the start is {value}, outside 0 to 1")]
    StartOutsideBox { index: usize, value: f64 },
    #[error("the step size must be a positive number, not {0}")]
    Step(f64),
    #[error("the population must be from {min} to {max}, not {0}", min = POPULATIONS.start(), max = POPULATIONS.end())]
    Population(usize),
    #[error("the optimizer's saved {0} is damaged, or belongs to other parameters")]
    Damaged(&'static str),
}

/// Blames `part` of a saved state unless it is `sound`.
pub(super) fn require(sound: bool, part: &'static str) -> Result<(), SetupError> {
    if sound { Ok(()) } else { Err(SetupError::Damaged(part)) }
}

/// Whether `vector` has `length` values, all in `range`.
pub(super) fn fits(vector: &[f64], length: usize, range: RangeInclusive<f64>) -> bool {
    vector.len() == length && vector.iter().all(|value| range.contains(value))
}
