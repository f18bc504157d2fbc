//! The optimizers' random draws, which are the same on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_distr::UnitDisc;
use serde::{Deserialize, Serialize};

use super::setup::{SetupError, require};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform in `[0, 1)`.
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    /// Uniform in `0..count`.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// Removes random items until at most `most` are left, in their order.
    pub fn thin<T>(&mut self, items: &mut Vec<T>, most: usize) {
        while items.len() > most {
            items.remove(self.index(items.len()));
        }
    }

    /// Standard normal, by Marsaglia's polar method. `StandardNormal` would call the platform's `ln` as soon as any
    /// crate in the build turns on `num-traits/std`, as plotters does.
    pub fn normal(&mut self) -> f64 {
        loop {
            let [x, y]: [f64; 2] = self.0.sample(UnitDisc);
            let square = x * x + y * y;
            if square > 0.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }

    /// The indices of `fitness` from best to worst, with NaN last and ties in random order.
    pub fn ranking(&mut self, fitness: &[f64]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..fitness.len()).collect();
        order.shuffle(&mut self.0);
        order.sort_by(|&a, &b| {
            let (a, b) = (fitness[a], fitness[b]);
            b.partial_cmp(&a).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
        });
        order
    }

    /// An all-zero state yields zeros for ever, and would hang rejection sampling.
    pub fn validate(&self) -> Result<(), SetupError> {
        let mut rng = self.0.clone();
        require((0..4).any(|_| rng.random::<u64>() != 0), "random state")
    }
}

/// Whether `fitness` prefers no point to any other.
pub(super) fn is_flat(fitness: &[f64]) -> bool {
    fitness.windows(2).all(|pair| pair[0] == pair[1] || (pair[0].is_nan() && pair[1].is_nan()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nan_ranks_below_everything() {
        let fitness = [f64::NAN, 1.0, f64::NEG_INFINITY, f64::INFINITY, -3.0];
        assert_eq!(Chance::new(1).ranking(&fitness), [3, 1, 4, 2, 0]);
    }

    #[test]
    fn ties_favour_no_index() {
        let mut chance = Chance::new(2);
        let mut wins = [0; 4];
        for _ in 0..3000 {
            wins[chance.ranking(&[0.0, -0.0, -1.0, 0.0])[0]] += 1;
        }
        assert!([0, 1, 3].iter().all(|&index| (900..1100).contains(&wins[index])), "{wins:?}");
    }
}
