//! An objective's figures in words, cells and axes.

use tune2048_plots::Estimate;
use tune2048_plots::chart::{Axis, AxisScale};
use tune2048_tuner::Objective;
use tune2048_tuner::tally::Summary;

use crate::table::Cell;

/// Such as `Chance of 2048`.
pub fn title(objective: Objective) -> String {
    match objective {
        Objective::Median => "Median score".to_owned(),
        Objective::Reach(tile) => format!("Chance of {tile}"),
        _ => "Mean score".to_owned(),
    }
}

pub fn estimate(objective: Objective, summary: &Summary) -> Estimate {
    let (value, interval) = objective.of(summary);
    Estimate::within(value, interval)
}

/// For one of its figures, or a difference of two.
pub fn cell(objective: Objective, estimate: Estimate) -> Cell {
    if matches!(objective, Objective::Reach(_)) { Cell::rate(estimate) } else { Cell::estimate(estimate) }
}

pub fn axis(objective: Objective) -> Axis {
    match objective {
        Objective::Reach(_) => Axis::new(title(objective), AxisScale::Percent),
        _ => Axis::new(title(objective) + " (points)", AxisScale::Linear),
    }
}
