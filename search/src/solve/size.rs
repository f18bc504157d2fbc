//! Keeps a solve within memory.

use tune2048_memory::Need;

use super::error::MEMORY_GB;
use super::{Problem, SolveError};

pub const LAYER: Need =
    Need { what: "the next layer of boards", remedy: "solve fewer cells, or spawn tiles that are closer in size" };
/// As measured on 3x3, the boards after slides included.
const BYTES_A_POSITION: f64 = 14.0;

impl Problem<'_> {
    /// Refuses, before any work, what is likely to outgrow the memory limit.
    pub(super) fn check_estimate(&self) -> Result<(), SolveError> {
        // Each cell can hold one rank more than the next smaller one, so possible boards are counted as parking
        // functions are: x (x + cells)^(cells - 1), where the smallest cell has x values.
        let smallest = f64::from(self.spawn.top_rank() - self.lowest_rank() + 2);
        let cells = self.shape.cells();
        let possible = (1..cells).fold(smallest, |count, _| count * (smallest + cells as f64));
        // A fit to the share of them that games reach: 30% on 3x3, 80% on 2x3 with five tiles, far less in one line.
        let is_one_line = self.shape.sizes().contains(&cells);
        let reached = (1.6 * smallest / (smallest + cells as f64)).min(1.0) / if is_one_line { 3.0 } else { 1.0 };
        self.check_memory((possible * reached / self.symmetries.count() as f64 * BYTES_A_POSITION) as u64)
    }

    pub(super) fn check_memory(&self, bytes: u64) -> Result<(), SolveError> {
        if bytes > MEMORY_GB as u64 * 1_000_000_000 {
            return Err(SolveError::TooManyBoards { shape: self.shape, spawn: self.spawn.clone() });
        }
        Ok(())
    }
}
