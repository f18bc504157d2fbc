//! What a run's charts are saved as.

/// The names of a run's charts. Each heat map's begins with [`HEAT_MAP_PREFIX`].
pub const CHARTS: [&str; 6] = ["fitness", "objective", "parameters", "step-size", "scores", "tiles"];
/// See [`CHARTS`].
pub const HEAT_MAP_PREFIX: &str = "cells-";
