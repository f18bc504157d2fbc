use std::path::Path;

use tune2048_search::Weights;

use super::folder::{covered_part, load_state};
use super::state::State;
use super::{Generation, RunError, RunResult, Settings, Spelling, history};
use crate::family::Dimension;
use crate::files::HISTORY;

/// A longer history is thinned, evenly, to about this many rows.
const MOST_ROWS: u64 = 1000;

/// What a run folder tells, for reports. Reading it takes no lock, so it works while the run goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The run's settings, without its start positions.
    pub settings: Settings,
    /// The free parameters.
    pub dimensions: Vec<Dimension>,
    /// The generations; of more than 1,000, an even sample and the last.
    pub history: Vec<Generation>,
    /// The result, or the best guess of an unfinished run.
    pub best: Weights,
    /// The value of each free parameter in `best`.
    pub values: Vec<f64>,
    /// What the run found, once it is finished.
    pub result: Option<RunResult>,
}

impl Record {
    /// Reads a run folder.
    pub fn read(folder: &Path) -> Result<Self, RunError> {
        Self::read_spelt(folder, None)
    }

    /// The same, with an unfinished run's recipe in this spelling.
    #[doc(hidden)]
    pub fn read_spelt(folder: &Path, spelling: Option<Spelling>) -> Result<Self, RunError> {
        let mut state = load_state(folder)?;
        state.spelling = spelling;
        let (path, stride) = (folder.join(HISTORY), state.generation.div_ceil(MOST_ROWS).max(1));
        let mut history = match state.history.bytes {
            0 => Vec::new(),
            _ => history::read(covered_part(&path, state.history)?, stride)
                .map_err(|error| RunError::damaged(&path, error))?,
        };
        if state.objective_column.is_some() {
            history.iter_mut().for_each(|row| row.objective = row.parameters.pop());
        }
        let (best, State { settings, family, result, .. }) = (state.best(), state);
        let values = family.values_in(&best);
        Ok(Self { settings, dimensions: family.dimensions().to_vec(), history, best, values, result })
    }
}
