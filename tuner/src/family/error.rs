use tune2048_heuristic::UnknownName;
use tune2048_heuristic::weights::{PhaseRule, WeightsError};

use super::Dimension;

pub(super) const MAX_DIMENSIONS: usize = 5_000;

/// Why a family cannot be tuned as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FamilyError {
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("cannot read {0:?}: write NAME or NAME=VALUE, such as empty.weight=20")]
    UnreadableFix(String),
    #[error("cannot read {0:?}: write NAME=LOW:HIGH, such as empty.weight=1:500, and perhaps :log or :linear after it")]
    UnreadableRange(String),
    #[error("the range of {0:?} is empty: its low end must lie below its high end")]
    EmptyRange(String),
    #[error("{:?} starts at {}, outside its range of {} to {}", .0.name, .0.start, .0.range[0], .0.range[1])]
    StartOutsideRange(Dimension),
    #[error("at the ends of the ranges, {0}, or narrower ranges")]
    RangesTooWide(WeightsError),
    #[error("at the ends of the ranges, {0}. Or give it narrower \"ranges\"")]
    UndefinedInRanges(WeightsError),
    #[error("all phases share {0:?}, so it cannot be tuned with one of them")]
    SharedByPhases(String),
    #[error("no game under these rules comes to the phase {0}: name fewer or smaller tiles")]
    ImpossiblePhase(PhaseRule),
    #[error("nothing is left to tune: every parameter is fixed")]
    NothingToTune,
    #[error("{0} parameters are free, and at most {MAX_DIMENSIONS} can be tuned")]
    TooManyParameters(usize),
    #[error("this family takes {0} finite numbers")]
    Values(usize),
}
