//! The numbers that a run searches, and the player at each point of them.

use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::Phase;

use super::{Best, Point, Routine, Settings, Subject};
use crate::batch::{Arguments, Program, Strategy};
use crate::family::{Dimension, Family, FamilyError, joined, round};

#[derive(Clone, Debug)]
pub(super) enum Space {
    Weights {
        family: Box<Family>,
        /// What the result must beat, if that is not the family's start: the player without its joined terms.
        baseline: Option<Box<Weights>>,
    },
    Program(Routine),
    Function(Routine),
}

impl Space {
    pub fn of(settings: &Settings, registry: &Registry) -> Result<Self, FamilyError> {
        let space = match settings.subject.clone() {
            Subject::Weights(start) => Self::of_weights(*start, settings, registry)?,
            Subject::Program(routine) => Self::Program(routine),
            Subject::Function(routine) => Self::Function(routine),
        };
        match space.dimensions().len() {
            0 => Err(FamilyError::NothingToTune),
            count if count > Family::MAX_DIMENSIONS => Err(FamilyError::TooManyParameters(count)),
            _ => Ok(space),
        }
    }

    fn of_weights(start: Weights, settings: &Settings, registry: &Registry) -> Result<Self, FamilyError> {
        let &Settings { ref fixes, ref ranges, joined_terms, phase, .. } = settings;
        let family = Family::of_sum(start, joined_terms, phase, registry, fixes, ranges)?;
        let baseline =
            (joined_terms > 0).then(|| joined::without(family.start().clone(), joined_terms, registry).into());
        Ok(Self::Weights { family: family.into(), baseline })
    }

    pub fn family(&self) -> Option<&Family> {
        if let Self::Weights { family, .. } = self { Some(family) } else { None }
    }

    pub fn baseline(&self) -> Option<&Weights> {
        if let Self::Weights { baseline, .. } = self { baseline.as_deref() } else { None }
    }

    pub fn dimensions(&self) -> &[Dimension] {
        match self {
            Self::Weights { family, .. } => family.dimensions(),
            Self::Program(routine) | Self::Function(routine) => &routine.arguments,
        }
    }

    /// The start, as a point of the unit box that optimizers search.
    pub fn start_point(&self) -> Point {
        self.dimensions().iter().map(|dimension| dimension.position(dimension.start)).collect::<Vec<_>>().into()
    }

    /// The values at a point of the unit box, rounded so that a person can read what was played.
    pub fn values_at(&self, point: &[f64]) -> Vec<f64> {
        let rounded = |(it, &at): (&Dimension, &f64)| it.within_range(round(it.value(at), it));
        match self.family() {
            Some(family) => family.values_at(point),
            None => self.dimensions().iter().zip(point).map(rounded).collect(),
        }
    }

    pub fn values_in(&self, best: &Best) -> Vec<f64> {
        match best {
            Best::Weights(weights) => self.family().map(|family| family.values_in(weights)).unwrap_or_default(),
            Best::Arguments { parameters, .. } => parameters.values().filter_map(|value| value.as_f64()).collect(),
        }
    }

    /// What lies at a point, or with none what the result must beat.
    pub fn best_at(&self, point: Option<&Point>) -> Best {
        match self {
            Self::Weights { family, .. } => Best::Weights(self.weights_at(family, point).into()),
            Self::Program(routine) | Self::Function(routine) => {
                let (function, parameters) = (routine.name.clone(), self.arguments_at(routine, point));
                Best::Arguments { function, parameters, tuned: None }
            }
        }
    }

    /// The same, ready to be played.
    pub fn player_at(&self, point: Option<&Point>) -> Strategy {
        match self {
            Self::Weights { family, .. } => self.weights_at(family, point).into(),
            Self::Program(routine) => {
                let command = routine.name.strip_prefix(Program::PREFIX).unwrap_or(&routine.name).to_owned();
                let (parameters, rules) = (self.arguments_at(routine, point), routine.rules.complete());
                Strategy::Program(Program { command, parameters, rules }.into())
            }
            Self::Function(routine) => Strategy::Function(routine.typed(self.arguments_at(routine, point))),
        }
    }

    fn weights_at(&self, family: &Family, point: Option<&Point>) -> Weights {
        let Some(point) = point else { return self.baseline().unwrap_or(family.start()).clone() };
        let mut weights = family.fill(&self.values_at(&point.own));
        for &(when, ref numbers) in &point.phases {
            let (Weights { terms, loss, .. }, index) =
                (family.fill(&self.values_at(numbers)), weights.open_phase(when));
            weights.phases[index] = Phase { when, terms, loss };
        }
        weights
    }

    fn arguments_at(&self, routine: &Routine, point: Option<&Point>) -> Arguments {
        let starts = || routine.arguments.iter().map(|it| it.start).collect();
        routine.arguments_with(point.map_or_else(starts, |point| self.values_at(&point.own)))
    }
}
