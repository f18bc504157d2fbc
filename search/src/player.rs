use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;
use tune2048_game::Rules;
use tune2048_game::packed::Packing;
use tune2048_heuristic::network::Network;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::{PhaseRule, WeightsError};
use tune2048_heuristic::{Evaluator, Weights};

use crate::SearchError;
use crate::engine::Plan;

/// Weights that are checked against one set of rules and ready to play, or the player that moves at random.
#[derive(Clone)]
pub struct Player {
    rules: Rules,
    /// Its own, and then each phase's. The random player has none.
    policies: Vec<Policy>,
    phases: Vec<PhaseRule>,
}

#[derive(Clone)]
pub(crate) struct Policy {
    /// Lets an engine know whose tables it holds.
    pub identity: u64,
    pub evaluator: Evaluator,
    pub plan: Plan,
}

impl Policy {
    fn new(evaluator: Evaluator, weights: &Weights, rules: &Rules) -> Self {
        static POLICIES: AtomicU64 = AtomicU64::new(1);
        let plan = Plan::new(&weights.search, rules, &evaluator);
        Self { identity: POLICIES.fetch_add(1, Ordering::Relaxed), evaluator, plan }
    }

    /// How its boards are packed, if its terms can be baked into tables of lines.
    pub fn packing(&self) -> Option<Packing> {
        Packing::of(self.evaluator.shape).filter(|_| self.evaluator.network.is_none())
    }

    /// Fails once a formula has met tiles for which it has no value, since no result holds from then on.
    pub fn check_formulas(&self) -> Result<(), SearchError> {
        let Some((index, fault)) = self.evaluator.fault() else { return Ok(()) };
        Err(SearchError::Undefined { term: self.evaluator.labels[index].clone(), fault: fault.to_owned() })
    }
}

impl Player {
    /// The player of `weights`, under their own search settings and rules. It reads a network's tables if need be.
    pub fn new(weights: &Weights, registry: &Registry) -> Result<Self, WeightsError> {
        let (mut evaluators, rules) = (Evaluator::of_each_phase(weights, registry)?, weights.rules.complete());
        if let Some(file) = &weights.network {
            evaluators[0].network = Some(Network::new(file.load()?, rules.shape)?);
        }
        let policies = evaluators.into_iter().map(|evaluator| Policy::new(evaluator, weights, &rules)).collect();
        Ok(Self { rules, policies, phases: weights.phases.iter().map(|phase| phase.when).collect() })
    }

    /// The player that makes a uniformly chosen legal move.
    pub fn random(rules: Rules) -> Self {
        Self { rules, policies: Vec::new(), phases: Vec::new() }
    }

    /// The game that it plays.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn has_phases(&self) -> bool {
        !self.phases.is_empty()
    }

    /// One policy's `parts`, in the same order for every phase, and with 0 for the terms of the others.
    pub(crate) fn with_every_label(&self, parts: Vec<(String, f64)>) -> Vec<(String, f64)> {
        let labels = self.policies.iter().flat_map(|policy| &policy.evaluator.labels);
        let mut all: IndexMap<String, f64> = labels.map(|label| (label.clone(), 0.0)).collect();
        all.extend(parts);
        all.into_iter().collect()
    }

    /// The policy for a position, and its number. `tiles` gives the bitwise or of the position's tiles.
    #[inline]
    pub(crate) fn policy(&self, tiles: impl FnOnce() -> u64) -> Option<(usize, &Policy)> {
        let tiles = if self.has_phases() { tiles() } else { 0 };
        let number = self.phases.iter().rposition(|rule| rule.holds(tiles)).map_or(0, |index| index + 1);
        Some((number, self.policies.get(number)?))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.policies.first().map(|policy| &policy.evaluator.labels);
        f.debug_struct("Player").field("rules", &self.rules).field("terms", &terms).finish()
    }
}
