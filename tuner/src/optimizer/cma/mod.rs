//! Active CMA-ES. Equation numbers are those of Hansen, "The CMA Evolution Strategy: A Tutorial" (arXiv:1604.00772).

mod bounds;
mod covariance;
mod noisy;
mod rates;

use std::ops::RangeInclusive;

use bounds::{UNFOLDED, into_box, out_of_box};
pub(super) use covariance::Form;
use covariance::{Covariance, dot};
pub(super) use noisy::NoisyCma;
use rates::Rates;
use serde::{Deserialize, Serialize};

use super::Optimizer;
use super::chance::{Chance, is_flat};
use super::setup::{MAX_STEP, MIN_STEP, POPULATIONS, Setup, SetupError, UNIT, fits, require};

/// How much the step grows after a generation of equal fitness, to find the edge of the plateau.
const FLAT_WIDENING: f64 = 1.4;
/// Holds any normal draw or evolution path by far, yet nothing in it can overflow an update.
const MODERATE: RangeInclusive<f64> = -1e9..=1e9;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cma {
    population: usize,
    generation: u32,
    /// m, before the map into the box.
    mean: Vec<f64>,
    /// The same weighted mean, taken after the map. Next to a bound, m rests on the mirror line while its samples
    /// all land to one side, so m's own image would be a point unlike those that were scored.
    boxed_mean: Vec<f64>,
    /// σ. The largest variance in `covariance` is kept at 1, so this is the widest coordinate's deviation.
    step: f64,
    covariance: Covariance,
    /// p_σ
    step_path: Vec<f64>,
    /// p_c
    shape_path: Vec<f64>,
    /// The standard normal vectors z of the generation that awaits its fitness.
    asked: Vec<Vec<f64>>,
    chance: Chance,
}

impl Cma {
    pub fn new(setup: &Setup, form: Form) -> Self {
        let dimensions = setup.start.len();
        Self {
            population: setup.population,
            generation: 0,
            mean: setup.start.iter().copied().map(out_of_box).collect(),
            boxed_mean: setup.start.clone(),
            step: setup.usable_step(),
            covariance: Covariance::identity(form, dimensions),
            step_path: vec![0.0; dimensions],
            shape_path: vec![0.0; dimensions],
            asked: Vec::new(),
            chance: Chance::new(setup.seed),
        }
    }

    pub fn validate(&self, dimensions: usize) -> Result<(), SetupError> {
        let moderate = |vector: &Vec<f64>| fits(vector, dimensions, MODERATE);
        require(POPULATIONS.contains(&self.population), "population size")?;
        require(fits(&self.mean, dimensions, UNFOLDED) && fits(&self.boxed_mean, dimensions, UNIT), "mean")?;
        require((MIN_STEP..=MAX_STEP).contains(&self.step), "step size")?;
        require(self.covariance.is_sound(dimensions), "covariance")?;
        require(moderate(&self.step_path) && moderate(&self.shape_path), "evolution path")?;
        let whole = self.asked.is_empty() || self.asked.len() == self.population;
        require(whole && self.asked.iter().all(moderate), "generation")?;
        self.chance.validate()
    }

    /// The point that the step y leads to (40), in the box.
    fn point(&self, y: &[f64]) -> Vec<f64> {
        self.mean.iter().zip(y).map(|(mean, y)| into_box(mean + self.step * y)).collect()
    }

    /// Learns from a generation's normal vectors, best first.
    fn update(&mut self, zs: &[&[f64]]) {
        let rates = Rates::new(self.mean.len(), self.population, self.covariance.form());
        let parent_weights = &rates.weights[..rates.parents];
        let factor = self.covariance.factor();
        let ys: Vec<Vec<f64>> = zs.iter().map(|z| factor.times(z)).collect();
        let mean_z = weighted_sum(parent_weights, zs);
        let mean_y = weighted_sum(parent_weights, &ys); // (41)
        self.generation = self.generation.saturating_add(1);

        let parents: Vec<Vec<f64>> = ys[..rates.parents].iter().map(|y| self.point(y)).collect();
        self.boxed_mean = weighted_sum(parent_weights, &parents).iter().map(|x| x.clamp(0.0, 1.0)).collect();
        for (mean, y) in self.mean.iter_mut().zip(&mean_y) {
            // (42). Beyond a mirror line the landscape only repeats.
            *mean = (*mean + self.step * y).clamp(*UNFOLDED.start(), *UNFOLDED.end());
        }

        extend_path(&mut self.step_path, rates.step_path, rates.effective_parents, &mean_z); // (43)
        let path_length = dot(&self.step_path, &self.step_path).sqrt() / rates.expected_length;
        self.step *= libm::exp((rates.step_path / rates.step_damping * (path_length - 1.0)).min(1.0)); // (44)

        // h_σ: while the step is far too small, a long path says nothing about shape.
        let filled = 1.0 - libm::pow(1.0 - rates.step_path, 2.0 * f64::from(self.generation));
        let steady = f64::from(path_length / filled.sqrt() < 1.4 + 2.0 / (self.mean.len() as f64 + 1.0));
        extend_path(&mut self.shape_path, rates.shape_path, steady * rates.effective_parents, &mean_y); // (45)

        let lost = (1.0 - steady) * rates.shape_path * (2.0 - rates.shape_path);
        let total_weight: f64 = rates.weights.iter().sum();
        self.covariance.scale(1.0 + rates.rank_one * (lost - 1.0) - rates.rank_mu * total_weight); // (47)
        self.covariance.add_outer(rates.rank_one, &self.shape_path);
        for ((&weight, y), z) in rates.weights.iter().zip(&ys).zip(zs) {
            let balance = if weight < 0.0 { z.len() as f64 / dot(z, z).max(1e-100) } else { 1.0 }; // (46)
            self.covariance.add_outer(rates.rank_mu * weight * balance, y);
        }
    }

    /// Holds each coordinate's deviation within its limits, and moves the covariance's scale into the step, so that
    /// the two cannot drift apart until one overflows.
    fn limit_spread(&mut self) {
        let old = self.covariance.deviations();
        let spreads: Vec<f64> = old.iter().map(|old| (self.step * old).clamp(MIN_STEP, MAX_STEP)).collect();
        self.step = spreads.iter().copied().fold(MIN_STEP, f64::max);
        let new: Vec<f64> = spreads.iter().map(|spread| spread / self.step).collect();
        self.covariance.set_deviations(&new);
        for ((path, old), new) in self.shape_path.iter_mut().zip(old).zip(new) {
            *path = (*path * new / old).clamp(*MODERATE.start(), *MODERATE.end());
        }
    }
}

impl Optimizer for Cma {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        self.asked = (0..self.population).map(|_| self.mean.iter().map(|_| self.chance.normal()).collect()).collect();
        let factor = self.covariance.factor();
        self.asked.iter().map(|z| self.point(&factor.times(z))).collect() // (38) to (40)
    }

    fn tell(&mut self, fitness: &[f64]) {
        if fitness.is_empty() || fitness.len() != self.asked.len() {
            return;
        }
        let asked = std::mem::take(&mut self.asked);
        if is_flat(fitness) {
            self.step *= FLAT_WIDENING;
        } else {
            let order = self.chance.ranking(fitness);
            self.update(&order.iter().map(|&index| asked[index].as_slice()).collect::<Vec<_>>());
        }
        self.limit_spread();
    }

    fn estimate(&self) -> Vec<f64> {
        self.boxed_mean.clone()
    }

    fn step_size(&self) -> f64 {
        self.step * (self.covariance.variances().sum::<f64>() / self.mean.len() as f64).sqrt()
    }

    fn leaders(&self) -> Vec<Vec<f64>> {
        Vec::new()
    }
}

/// The sum of the first vectors, one for each weight.
fn weighted_sum(weights: &[f64], vectors: &[impl AsRef<[f64]>]) -> Vec<f64> {
    let mut sum = vec![0.0; vectors[0].as_ref().len()];
    for (weight, vector) in weights.iter().zip(vectors) {
        sum.iter_mut().zip(vector.as_ref()).for_each(|(sum, value)| *sum += weight * value);
    }
    sum
}

/// Fades `path` at `rate` and adds `step`, scaled so that random selection leaves its variance unchanged.
fn extend_path(path: &mut [f64], rate: f64, effective_parents: f64, step: &[f64]) {
    let gain = (rate * (2.0 - rate) * effective_parents).sqrt();
    path.iter_mut().zip(step).for_each(|(path, step)| *path = (1.0 - rate) * *path + gain * step);
}
