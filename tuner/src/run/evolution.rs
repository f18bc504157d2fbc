//! One stage's optimizer, and the handling of noise around it.

use serde::{Deserialize, Serialize};

use super::schedule::{Schedule, StagePlan};
use super::{Point, Settings};
use crate::batch::{Purpose, Seeds};
use crate::optimizer::{AnyOptimizer, Method, Optimizer, Setup, SetupError};
use crate::stats::Moments;

/// The average of the optimizer's estimates weighs generation t by t to this power: mostly the last fifth of a run.
const LATENESS: f64 = 10.0;
/// After a warm-up, estimates wander more than they climb, so about the last third counts.
const REFINING_LATENESS: f64 = 4.0;
/// A ranking counts as noise when real differences add less than this share to the variance that luck causes.
const LEAST_SIGNAL: f64 = 0.08;
/// The degrees of freedom on which that share is judged, at most.
const EVIDENCE: f64 = 1500.0;
/// A large population has that evidence at once, but belongs to a long stage, which needs many generations to travel.
/// So a rise waits one generation for so many candidates.
const CANDIDATES_A_WAIT: f64 = 9.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Evolution {
    pub optimizer: AnyOptimizer,
    pub games: u64,
    pub games_per_candidate: u64,
    generations: u64,
    average: Vec<f64>,
    evidence: Evidence,
}

/// Sums over recent generations, each weighted by its degrees of freedom.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Evidence {
    freedom: f64,
    signal: f64,
}

impl Evolution {
    /// The beginning of a stage that goes on from `settled`.
    pub fn of_stage(
        settings: &Settings,
        schedule: &Schedule,
        stage: usize,
        settled: &Point,
    ) -> Result<Self, SetupError> {
        let seed = Seeds::new(settings.seed, Purpose::Optimizer, [stage as u64, 0], 1).iter().sum();
        let (plan, start) = (&schedule.stages[stage], settled.in_phase(settings.course(stage).phase).to_vec());
        let setup = Setup {
            is_refining: settings.refine,
            mean_rate: plan.mean_rate,
            ..Setup::new(start, plan.step, plan.population, seed)
        };
        let (optimizer, average) = (AnyOptimizer::new(settings.method, &setup)?, setup.start);
        let games_per_candidate = plan.games_per_candidate[0];
        Ok(Self { optimizer, games: 0, games_per_candidate, generations: 0, average, evidence: Evidence::default() })
    }

    pub fn is_sound(&self, dimensions: usize) -> bool {
        let fits = self.average.len() == dimensions;
        fits && self.games_per_candidate > 0 && self.optimizer.validate(dimensions).is_ok()
    }

    /// Learns from the worth of each game of each candidate that the optimizer asked for.
    pub fn learn(&mut self, plan: &StagePlan, worths: &[Vec<f64>]) {
        let candidates: Vec<Moments> = worths.iter().map(|games| Moments::of(games)).collect();
        self.optimizer.tell(&candidates.iter().map(Moments::mean).collect::<Vec<_>>());
        self.games += candidates.iter().map(Moments::count).sum::<u64>();
        self.generations += 1;
        let estimate = self.optimizer.estimate();
        let lateness = if plan.follows_another { REFINING_LATENESS } else { LATENESS };
        let share = (lateness + 1.0) / (lateness + self.generations as f64);
        self.average.iter_mut().zip(&estimate).for_each(|(average, new)| *average += share * (new - *average));
        self.adapt_effort(plan, &candidates);
    }

    /// Compares the spread between candidates with what the spread between their games alone would cause.
    fn adapt_effort(&mut self, plan: &StagePlan, candidates: &[Moments]) {
        let (count, games) = (candidates.len() as f64, self.games_per_candidate as f64);
        let between = candidates.iter().map(Moments::mean).collect::<Moments>().variance();
        let noise = candidates.iter().map(Moments::variance).sum::<f64>() / count / games;
        if noise <= 0.0 {
            return;
        }
        self.evidence.freedom += count - 1.0;
        self.evidence.signal += (count - 1.0) * (between / noise - 1.0).min(10.0);
        if self.evidence.freedom >= EVIDENCE.min(30.0 * count).max(count * count / CANDIDATES_A_WAIT) {
            if self.evidence.signal / self.evidence.freedom < LEAST_SIGNAL {
                self.games_per_candidate = (self.games_per_candidate * 3).div_ceil(2).min(plan.games_per_candidate[1]);
            }
            self.evidence = Evidence::default();
        }
    }

    /// The best guess so far, which is no lucky sample.
    pub fn estimate(&self, method: Method) -> Vec<f64> {
        // Random search's estimates are unrelated points, whose average means nothing.
        if method == Method::Random { self.optimizer.estimate() } else { self.average.clone() }
    }

    /// The points worth scoring again at the end.
    pub fn finalists(&self, method: Method) -> Vec<Vec<f64>> {
        match method {
            Method::Random => self.optimizer.leaders(),
            _ => vec![self.average.clone()],
        }
    }
}
