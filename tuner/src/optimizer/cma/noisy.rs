//! Diagonal CMA-ES for rankings that are mostly luck. docs/optimizers.md gives the reasons.
//!
//! With the rank-μ update alone it is a separable natural evolution strategy (Schaul, Glasmachers and Schmidhuber, 2011).

use serde::{Deserialize, Serialize};

use super::FLAT_WIDENING;
use super::bounds::{UNFOLDED, into_box, out_of_box};
use super::covariance::dot;
use crate::optimizer::Optimizer;
use crate::optimizer::chance::{Chance, is_flat};
use crate::optimizer::setup::{MAX_STEP, MIN_STEP, POPULATIONS, Setup, SetupError, fits, require};

/// If fitness were linear and exact, the mean would move by so many steps in a generation.
const MEAN_RATE: f64 = 2.0;
/// A start that is tuned already has more to lose by wandering than to gain by speed.
const REFINING_MEAN_RATE: f64 = 1.0;
const STEP_RATE: f64 = 0.2;
/// A smaller population learns more slowly, so that luck moves it no further in a generation than it does this one.
const FULL_POPULATION: f64 = 48.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::optimizer) struct NoisyCma {
    population: usize,
    is_refining: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_rate: Option<f64>,
    /// Before the map into the box.
    mean: Vec<f64>,
    /// Each coordinate's standard deviation.
    steps: Vec<f64>,
    /// The standard normal vectors of the generation that awaits its fitness.
    asked: Vec<Vec<f64>>,
    chance: Chance,
}

impl NoisyCma {
    pub fn new(setup: &Setup) -> Self {
        Self {
            population: setup.population,
            is_refining: setup.is_refining,
            mean_rate: setup.mean_rate,
            mean: setup.start.iter().copied().map(out_of_box).collect(),
            steps: vec![setup.usable_step(); setup.start.len()],
            asked: Vec::new(),
            chance: Chance::new(setup.seed),
        }
    }

    pub fn validate(&self, dimensions: usize) -> Result<(), SetupError> {
        require(POPULATIONS.contains(&self.population), "population size")?;
        require(self.mean_rate.is_none_or(|rate| (0.0..=100.0).contains(&rate)), "rate")?;
        require(fits(&self.mean, dimensions, UNFOLDED), "mean")?;
        require(fits(&self.steps, dimensions, MIN_STEP..=MAX_STEP), "step size")?;
        let whole = self.asked.is_empty() || self.asked.len() == self.population;
        require(whole && self.asked.iter().all(|z| fits(z, dimensions, -100.0..=100.0)), "generation")?;
        self.chance.validate()
    }

    /// By rank, best first: normal scores, by Tukey's approximation. They add up to 0.
    fn weights(&self) -> Vec<f64> {
        let count = self.population as f64;
        let score = |rank: usize| {
            let share = (rank as f64 + 0.5) / count;
            libm::pow(1.0 - share, 0.14) - libm::pow(share, 0.14)
        };
        let scores: Vec<f64> = (0..self.population).map(score).collect();
        let scale = (dot(&scores, &scores) * count.max(FULL_POPULATION)).sqrt();
        scores.iter().map(|score| score / scale).collect()
    }
}

impl Optimizer for NoisyCma {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        self.asked.clear();
        while self.asked.len() < self.population {
            // Opposite points lose alike to the landscape's curvature, so that cancels in the mean.
            let z: Vec<f64> = self.mean.iter().map(|_| self.chance.normal()).collect();
            self.asked.extend([z.iter().map(|z| -z).collect(), z]);
        }
        self.asked.truncate(self.population);
        let coordinate = |((mean, step), z): ((&f64, &f64), &f64)| into_box(mean + step * z);
        self.asked.iter().map(|z| self.mean.iter().zip(&self.steps).zip(z).map(coordinate).collect()).collect()
    }

    fn tell(&mut self, fitness: &[f64]) {
        if fitness.is_empty() || fitness.len() != self.asked.len() {
            return;
        }
        let asked = std::mem::take(&mut self.asked);
        if is_flat(fitness) {
            self.steps.iter_mut().for_each(|step| *step = (*step * FLAT_WIDENING).min(MAX_STEP));
            return;
        }
        let (order, weights) = (self.chance.ranking(fitness), self.weights());
        let mean_rate = self.mean_rate.unwrap_or(if self.is_refining { REFINING_MEAN_RATE } else { MEAN_RATE });
        for (coordinate, (mean, step)) in self.mean.iter_mut().zip(&mut self.steps).enumerate() {
            let weighted = order.iter().zip(&weights).map(|(&index, weight)| (weight, asked[index][coordinate]));
            let shift: f64 = weighted.clone().map(|(weight, z)| weight * z).sum();
            let widening: f64 = weighted.map(|(weight, z)| weight * z * z).sum();
            *mean = (*mean + mean_rate * *step * shift).clamp(*UNFOLDED.start(), *UNFOLDED.end());
            *step = (*step * libm::exp(STEP_RATE * widening)).clamp(MIN_STEP, MAX_STEP);
        }
    }

    fn estimate(&self) -> Vec<f64> {
        self.mean.iter().copied().map(into_box).collect()
    }

    fn step_size(&self) -> f64 {
        (dot(&self.steps, &self.steps) / self.steps.len() as f64).sqrt()
    }

    fn leaders(&self) -> Vec<Vec<f64>> {
        Vec::new()
    }
}
