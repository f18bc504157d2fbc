//! A real-valued genetic algorithm for noisy fitness.
//!
//! No fitness outlives its generation, so a lucky elite must earn its place again. Crossover keeps the population's
//! spread, which lets selection add up weak evidence over many generations instead of collapsing on one sample.

use serde::{Deserialize, Serialize};

use super::ask_tell::{MAX_LEADERS, Optimizer};
use super::chance::{Chance, is_flat};
use super::setup::{MAX_STEP, MIN_STEP, POPULATIONS, Setup, SetupError, UNIT, fits, require};

const TOURNAMENT: usize = 4;
/// How far beyond its parents' genes a child's may lie, as a share of their distance (BLX-alpha). At
/// (sqrt(3) - 1) / 2, children vary exactly as much as their parents.
const BLEND_REACH: f64 = 0.366;
/// The chance that a gene mutates.
const MUTATION_RATE: f64 = 0.1;
const MEMBERS_PER_ELITE: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ga {
    start: Vec<f64>,
    step: f64,
    population: usize,
    generation: u32,
    /// The last generation told, best first; empty before the first.
    ranked: Vec<Vec<f64>>,
    asked: Vec<Vec<f64>>,
    chance: Chance,
}

impl Ga {
    pub fn new(setup: &Setup) -> Self {
        Self {
            start: setup.start.clone(),
            step: setup.usable_step(),
            population: setup.population,
            generation: 0,
            ranked: Vec::new(),
            asked: Vec::new(),
            chance: Chance::new(setup.seed),
        }
    }

    pub fn validate(&self, dimensions: usize) -> Result<(), SetupError> {
        require(fits(&self.start, dimensions, UNIT), "start")?;
        require((MIN_STEP..=MAX_STEP).contains(&self.step), "step size")?;
        require(POPULATIONS.contains(&self.population), "population size")?;
        for members in [&self.ranked, &self.asked] {
            let whole = members.is_empty() || members.len() == self.population;
            require(whole && members.iter().all(|member| fits(member, dimensions, UNIT)), "generation")?;
        }
        self.chance.validate()
    }

    fn founder(&mut self) -> Vec<f64> {
        self.start.iter().map(|gene| reflect(gene + self.step * self.chance.normal())).collect()
    }

    /// The winner's place in `ranked`.
    fn tournament(&mut self) -> usize {
        (0..TOURNAMENT).map(|_| self.chance.index(self.population)).fold(usize::MAX, usize::min)
    }

    fn child(&mut self, mutation_step: f64) -> Vec<f64> {
        let (mother, father) = (self.tournament(), self.tournament());
        let genes = self.ranked[mother].iter().zip(&self.ranked[father]).map(|(a, b)| {
            let share = self.chance.uniform() * (1.0 + 2.0 * BLEND_REACH) - BLEND_REACH;
            let mutates = self.chance.uniform() < MUTATION_RATE;
            let mutation = if mutates { mutation_step * self.chance.normal() } else { 0.0 };
            reflect(a + share * (b - a) + mutation)
        });
        genes.collect()
    }

    /// Shrinks slowly: late generations refine, yet a population that has collapsed can still move.
    fn mutation_step(&self) -> f64 {
        self.step / f64::from(self.generation.max(1)).sqrt().sqrt()
    }
}

impl Optimizer for Ga {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        let mut members = self.leaders();
        let mutation_step = self.mutation_step();
        while members.len() < self.population {
            members.push(if self.ranked.is_empty() { self.founder() } else { self.child(mutation_step) });
        }
        self.asked.clone_from(&members);
        members
    }

    fn tell(&mut self, fitness: &[f64]) {
        if fitness.is_empty() || fitness.len() != self.asked.len() {
            return;
        }
        let mut members = std::mem::take(&mut self.asked);
        // Selecting among equals would only lose diversity.
        if !is_flat(fitness) {
            let order = self.chance.ranking(fitness);
            self.ranked = order.into_iter().map(|index| std::mem::take(&mut members[index])).collect();
            self.generation = self.generation.saturating_add(1);
        }
    }

    fn estimate(&self) -> Vec<f64> {
        if self.ranked.is_empty() { self.start.clone() } else { centre(&self.ranked[..self.population / 2]) }
    }

    fn step_size(&self) -> f64 {
        if self.ranked.is_empty() {
            return self.step;
        }
        let centre = centre(&self.ranked);
        let offsets = self.ranked.iter().flat_map(|member| member.iter().zip(&centre).map(|(gene, mean)| gene - mean));
        (offsets.map(|offset| offset * offset).sum::<f64>() / (self.population * centre.len()) as f64).sqrt()
    }

    fn leaders(&self) -> Vec<Vec<f64>> {
        let elites = (self.population / MEMBERS_PER_ELITE).clamp(1, MAX_LEADERS);
        self.ranked.iter().take(elites).cloned().collect()
    }
}

fn centre(members: &[Vec<f64>]) -> Vec<f64> {
    let mean = |gene: usize| members.iter().map(|member| member[gene]).sum::<f64>() / members.len() as f64;
    (0..members[0].len()).map(mean).collect()
}

/// Mirrors a gene back into the box. Clipping would pile members up on the bound.
fn reflect(gene: f64) -> f64 {
    let folded = gene.abs() % 2.0;
    folded.min(2.0 - folded)
}
