//! Uniform random search: the control that any optimizer must beat.

use serde::{Deserialize, Serialize};

use super::ask_tell::{MAX_LEADERS, Optimizer};
use super::chance::Chance;
use super::setup::{POPULATIONS, Setup, SetupError, UNIT, fits, require};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RandomSearch {
    start: Vec<f64>,
    population: usize,
    /// The best points seen, best first.
    leaders: Vec<Scored>,
    asked: Vec<Vec<f64>>,
    chance: Chance,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Scored {
    point: Vec<f64>,
    fitness: f64,
}

impl RandomSearch {
    pub fn new(setup: &Setup) -> Self {
        Self {
            start: setup.start.clone(),
            population: setup.population,
            leaders: Vec::new(),
            asked: Vec::new(),
            chance: Chance::new(setup.seed),
        }
    }

    pub fn validate(&self, dimensions: usize) -> Result<(), SetupError> {
        let in_box = |point: &Vec<f64>| fits(point, dimensions, UNIT);
        require(in_box(&self.start), "start")?;
        require(POPULATIONS.contains(&self.population), "population size")?;
        let leaders_fit = self.leaders.iter().all(|leader| in_box(&leader.point));
        require(leaders_fit && self.leaders.len() <= MAX_LEADERS, "list of leaders")?;
        require(self.asked.iter().all(in_box), "generation")?;
        self.chance.validate()
    }
}

impl Optimizer for RandomSearch {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        self.asked = (0..self.population).map(|_| self.start.iter().map(|_| self.chance.uniform()).collect()).collect();
        self.asked.clone()
    }

    fn tell(&mut self, fitness: &[f64]) {
        if fitness.is_empty() || fitness.len() != self.asked.len() {
            return;
        }
        // JSON holds neither NaN nor infinity.
        let scored = self.asked.drain(..).zip(fitness).filter(|(_, fitness)| !fitness.is_nan());
        self.leaders.extend(scored.map(|(point, value)| Scored { point, fitness: value.clamp(f64::MIN, f64::MAX) }));
        let order = self.chance.ranking(&self.leaders.iter().map(|leader| leader.fitness).collect::<Vec<_>>());
        self.leaders = order.iter().take(MAX_LEADERS).map(|&index| self.leaders[index].clone()).collect();
    }

    fn estimate(&self) -> Vec<f64> {
        self.leaders.first().map_or(&self.start, |leader| &leader.point).clone()
    }

    fn step_size(&self) -> f64 {
        (1.0_f64 / 12.0).sqrt()
    }

    fn leaders(&self) -> Vec<Vec<f64>> {
        self.leaders.iter().map(|leader| leader.point.clone()).collect()
    }
}
