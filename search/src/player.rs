use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use tune2048_game::Rules;

use crate::engine::Plan;
use crate::term::Registry;
use crate::weights::{Problem, WeightsError};
use crate::{Evaluator, SearchError, Weights};

/// Weights that are checked against one set of rules and ready to play, or the player that moves at random.
#[derive(Clone)]
pub struct Player {
    rules: Rules,
    pub(crate) policy: Option<Policy>,
}

#[derive(Clone)]
pub(crate) struct Policy {
    /// Lets an engine know whose tables it holds.
    pub identity: u64,
    pub evaluator: Evaluator,
    pub plan: Plan,
}

impl Policy {
    /// Fails once a formula has met tiles for which it has no value, since no result holds from then on.
    pub fn check_formulas(&self) -> Result<(), SearchError> {
        let Some((index, fault)) = self.evaluator.fault() else { return Ok(()) };
        Err(SearchError::Undefined { term: self.evaluator.labels[index].clone(), fault: fault.to_owned() })
    }
}

impl Player {
    /// The player of `weights`, under their own search settings and rules.
    pub fn new(weights: &Weights, registry: &Registry) -> Result<Self, WeightsError> {
        static PLAYERS: AtomicU64 = AtomicU64::new(1);
        let rules = weights.rules.complete();
        if rules.max_moves == 0 {
            let problem = Problem::OutOfRange { low: 1.0, high: f64::from(u32::MAX), found: 0.0 };
            return Err(WeightsError::at("rules.max_moves", problem));
        }
        weights.search.check()?;
        let evaluator = Evaluator::new(weights, registry, rules.shape)?;
        let plan = Plan::new(&weights.search, &rules, evaluator.loss);
        let identity = PLAYERS.fetch_add(1, Ordering::Relaxed);
        Ok(Self { rules, policy: Some(Policy { identity, evaluator, plan }) })
    }

    /// The player that makes a uniformly chosen legal move.
    pub fn random(rules: Rules) -> Self {
        Self { rules, policy: None }
    }

    /// The game that it plays.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.policy.as_ref().map(|policy| &policy.evaluator.labels);
        f.debug_struct("Player").field("rules", &self.rules).field("terms", &terms).finish()
    }
}
