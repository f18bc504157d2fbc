use tune2048_search::weights::{PhaseRule, UnknownName, WeightsError};

use super::Dimension;

pub(super) const MAX_DIMENSIONS: usize = 5_000;

/// Why a family cannot be tuned as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FamilyError {
    /// The starting weights are refused.
    #[error(transparent)]
    Weights(#[from] WeightsError),
    /// A misspelt term or parameter.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// Text that is no [`Fix`](super::Fix).
    #[error("cannot read {0:?}: write NAME or NAME=VALUE, such as empty.weight=20")]
    UnreadableFix(String),
    /// Text that is no [`Range`](super::Range).
    #[error("cannot read {0:?}: write NAME=LOW:HIGH, such as empty.weight=1:500, and perhaps :log or :linear after it")]
    UnreadableRange(String),
    /// A range whose ends are equal or swapped.
    #[error("the range of {0:?} is empty: its low end must lie below its high end")]
    EmptyRange(String),
    /// A range that leaves out the start.
    #[error("{:?} starts at {}, outside its range of {} to {}", .0.name, .0.start, .0.range[0], .0.range[1])]
    StartOutsideRange(Dimension),
    /// Ranges at whose ends the weights overflow the search.
    #[error("at the ends of the ranges, {0}, or narrower ranges")]
    RangesTooWide(WeightsError),
    /// Ranges at whose ends a formula has no value.
    #[error("at the ends of the ranges, {0}. Or give it narrower \"ranges\"")]
    UndefinedInRanges(WeightsError),
    /// A range for a search setting, while one phase is tuned.
    #[error("all phases share {0:?}, so it cannot be tuned with one of them")]
    SharedByPhases(String),
    /// A phase that no game of the rules comes to.
    #[error("no game under these rules comes to the phase {0}: name fewer or smaller tiles")]
    ImpossiblePhase(PhaseRule),
    /// Every number is fixed.
    #[error("nothing is left to tune: every parameter is fixed")]
    NothingToTune,
    /// More free numbers than [`Family::MAX_DIMENSIONS`](super::Family::MAX_DIMENSIONS).
    #[error("{0} parameters are free, and at most {MAX_DIMENSIONS} can be tuned")]
    TooManyParameters(usize),
    /// A vector of the wrong length, or with a number that is not finite.
    #[error("this family takes {0} finite numbers")]
    Values(usize),
}
