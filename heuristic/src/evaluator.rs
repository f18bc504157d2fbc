use tune2048_game::packed::MAX_RANK;
use tune2048_game::{Board, Shape};

use crate::limits::{MAX_TERMS, MAX_TOTAL_OPERATIONS, MAX_VALUE};
use crate::network::{Network, NetworkError};
use crate::term::{Feature, Form, Registry};
use crate::weights::play_setting::is_tile;
use crate::weights::{Leaf, NetworkFile, Problem, WeightsError};
use crate::{Loss, TermUse, Weights};

/// A sum of terms and a loss rule, checked against one shape.
#[derive(Clone)]
pub struct Evaluator {
    pub shape: Shape,
    pub labels: Vec<String>,
    features: Vec<Feature>,
    /// The terms that their own code leaves beyond the limit or undefined on some boards, whatever the weights.
    unbounded: Vec<usize>,
    /// The features that are sums over lines, but for the constant ones, and the others.
    pub line_features: Vec<Feature>,
    pub whole_features: Vec<Feature>,
    /// The sum of the constant terms. It changes no move, so the search leaves it out, and loses no digits to it.
    pub offset: f64,
    /// The loss rule, for values without the offset.
    pub loss: Loss,
    /// With one, the only feature is the points so far, and the labels are its tuples.
    pub network: Option<Network>,
}

impl Evaluator {
    /// Checks weights, and gives the evaluator of their own terms and then that of each phase. Tables stay unread.
    pub fn of_each_phase(weights: &Weights, registry: &Registry) -> Result<Vec<Self>, WeightsError> {
        let rules = weights.rules.complete();
        if rules.max_moves == 0 {
            let problem = Problem::OutOfRange { low: 1.0, high: f64::from(u32::MAX), found: 0.0 };
            return Err(WeightsError::at("rules.max_moves", problem));
        }
        if rules.goal.is_some_and(|goal| !is_tile(goal)) {
            return Err(WeightsError::at("rules.goal", Problem::NotATile));
        }
        weights.search.check()?;
        let mut evaluators = vec![Self::new(weights, registry, rules.shape)?];
        for (index, phase) in weights.phases.iter().enumerate() {
            let refuse = |cause| Err(WeightsError::at(format!("phases[{index}]"), Problem::Phases(cause)));
            if index == Weights::MAX_PHASES {
                return refuse("a player has at most 8 phases");
            } else if phase.loss.parts().0 != weights.loss.parts().0 {
                return refuse("the player and all its phases need the same kind of loss rule");
            } else if weights.phases[index + 1..].iter().any(|later| later.when.covers(phase.when)) {
                return refuse("this phase never applies, since a later one holds wherever it does: put it after that");
            }
            let evaluator = Self::new(&weights.in_phase(Some(index)), registry, rules.shape);
            evaluators
                .push(evaluator.map_err(|it| WeightsError::at(format!("phases[{index}].{}", it.path), it.problem))?);
        }
        Ok(evaluators)
    }

    fn new(weights: &Weights, registry: &Registry, shape: Shape) -> Result<Self, WeightsError> {
        if let Some(network) = &weights.network {
            return Self::for_network(network, weights, shape);
        } else if !(1..=MAX_TERMS).contains(&weights.terms.len()) {
            return Err(WeightsError::at("terms", Problem::TermCount(weights.terms.len())));
        }
        let (mut features, mut operations) = (Vec::new(), 0);
        for (index, used) in weights.terms.iter().enumerate() {
            let place = |(key, problem)| WeightsError::at(format!("terms[{index}].{key}"), problem);
            let feature = feature(used, registry, shape).map_err(place)?;
            operations += used.formula().and(feature.compiled.as_ref()).map_or(0, |compiled| compiled.operations);
            if operations > MAX_TOTAL_OPERATIONS {
                return Err(WeightsError::at(format!("terms[{index}]"), Problem::Operations));
            }
            features.push(feature);
        }
        let labels = weights.labels();
        for (index, label) in labels.iter().enumerate() {
            let mut taken = labels[..index].iter().map(String::as_str).chain(["loss", "search"]);
            if taken.any(|other| other.eq_ignore_ascii_case(label)) {
                return Err(WeightsError::at(format!("terms[{index}].label"), Problem::RepeatedLabel(label.clone())));
            }
        }
        let (rule, number) = weights.loss.parts();
        if !number.is_finite() {
            return Err(WeightsError::at(format!("loss.{rule}"), Problem::NotFinite));
        }
        if number.abs() > MAX_VALUE {
            return Err(WeightsError::at(format!("loss.{rule}"), Problem::TooLarge));
        }
        let (constants, varying): (Vec<_>, Vec<_>) = features.iter().cloned().partition(Feature::is_constant);
        let (whole_features, line_features) =
            varying.into_iter().partition(|it| matches!(it.form, Form::Blocks(_) | Form::Whole(_)));
        let offset =
            constants.iter().map(|feature| bounded(feature.value(shape, &vec![0; shape.cells()]))).sum::<f64>() + 0.0;
        let loss = match weights.loss {
            Loss::Penalty(_) => weights.loss,
            _ => weights.loss.with_number(number - offset),
        };
        let mut evaluator = Self {
            shape,
            labels,
            features,
            unbounded: Vec::new(),
            line_features,
            whole_features,
            offset,
            loss,
            network: None,
        };
        while let Some(index) = evaluator.overflowing_term(MAX_RANK) {
            evaluator.check_formulas()?;
            let with_defaults = self::feature(&TermUse::new(&weights.terms[index].term), registry, shape);
            if weights.terms[index].formula().is_some()
                || with_defaults.is_ok_and(|feature| feature.magnitude(shape, MAX_RANK) <= MAX_VALUE)
            {
                return Err(WeightsError::at(format!("terms[{index}]"), Problem::TooLarge));
            }
            evaluator.unbounded.push(index);
        }
        evaluator.check_formulas().map(|()| evaluator)
    }

    /// The tables are left for the caller to add.
    fn for_network(network: &NetworkFile, weights: &Weights, shape: Shape) -> Result<Self, WeightsError> {
        network.tuples.check_fit(shape)?;
        let excluded = [
            (!weights.terms.is_empty(), "terms"),
            (!weights.phases.is_empty(), "phases"),
            (weights.loss != Loss::default(), "a loss rule: to it a lost board is worth no more points"),
            (weights.search.leaf != Leaf::AfterMove, "leaves after the spawn: it values boards after a move"),
        ];
        if let Some((_, what)) = excluded.into_iter().find(|(is_given, _)| *is_given) {
            return Err(NetworkError::Excludes(what).into());
        }
        let points = Self::new(&Weights::new(vec![TermUse::new("score")]), &Registry::default(), shape)?;
        Ok(Self { labels: network.tuples.names(), ..points })
    }

    /// What turns the search's values below `root` into those that users see. A network's leave out the points so far.
    pub fn offset_at(&self, root: &Board) -> f64 {
        let points = || self.features.iter().map(|feature| feature.value(self.shape, root.ranks())).sum::<f64>();
        if self.network.is_some() { -points() } else { self.offset }
    }

    /// The first formula that has met tiles for which it has no value: its index, and what it did.
    pub fn fault(&self) -> Option<(usize, &str)> {
        self.features.iter().enumerate().find_map(|(index, feature)| Some((index, feature.faults.as_ref()?.first()?)))
    }

    fn check_formulas(&self) -> Result<(), WeightsError> {
        let Some((index, fault)) = self.fault() else { return Ok(()) };
        let problem = Problem::Undefined { term: self.labels[index].clone(), fault: fault.to_owned() };
        Err(WeightsError::at(format!("terms[{index}].value"), problem))
    }

    /// The first term that can take the value beyond its limit while no rank exceeds `top`.
    pub fn overflowing_term(&self, top: u8) -> Option<usize> {
        let mut total = 0.0;
        (0..self.features.len()).filter(|index| !self.unbounded.contains(index)).find(|&index| {
            total += self.features[index].magnitude(self.shape, top);
            total.is_nan() || total > MAX_VALUE
        })
    }

    /// Each term's part of the value of a board of the right shape, by the plain definitions.
    pub fn terms(&self, board: &Board) -> Vec<(String, f64)> {
        let values = match &self.network {
            Some(network) => network.parts(board.ranks()),
            None => self.features.iter().map(|feature| bounded(feature.value(self.shape, board.ranks()))).collect(),
        };
        self.labels.iter().cloned().zip(values).collect()
    }
}

fn feature(used: &TermUse, registry: &Registry, shape: Shape) -> Result<Feature, (String, Problem)> {
    let term = registry.term_of(used).map_err(|unknown| ("term".to_owned(), Problem::Unknown(unknown)))?;
    let arguments = term.arguments(used, shape)?;
    let feature = term.define(&arguments).map_err(|error| ("value".to_owned(), Problem::Compile(error)))?;
    arguments.into_undeclared().map_or(Ok(feature), |name| Err(("term".to_owned(), Problem::Undeclared(name))))
}

/// Keeps the search finite where a user's own function is not. An undefined value counts as the worst.
#[inline(always)]
pub fn bounded(value: f64) -> f64 {
    const LIMIT: f64 = 100.0 * MAX_VALUE;
    let raised = if value > -LIMIT { value } else { -LIMIT };
    // Adding zero turns -0 into 0.
    (if raised < LIMIT { raised } else { LIMIT }) + 0.0
}

impl Weights {
    /// Refuses what cannot play, but leaves a network's tables unread.
    pub fn check(&self, registry: &Registry) -> Result<(), WeightsError> {
        Evaluator::of_each_phase(self, registry).map(drop)
    }
}
