use std::io::Read;

use super::{Best, Generation, RunResult, RunState, Settings, WriteCommand, history};
use crate::family::Dimension;

/// A longer history is thinned, evenly, to about this many rows.
const MOST_ROWS: u64 = 1000;

/// What reports tell of a run, finished or not.
#[derive(Clone, Debug)]
pub struct Record {
    /// Without the start positions.
    pub settings: Settings,
    /// The stages, counted from 0, that it gave up.
    pub dropped_stages: Vec<usize>,
    pub dimensions: Vec<Dimension>,
    /// The generations; of more than 1,000, an even sample and the last.
    pub history: Vec<Generation>,
    pub best: Best,
    /// The value of each free parameter in `best`.
    pub values: Vec<f64>,
    pub result: Option<RunResult>,
}

impl Record {
    /// `rows` is the part of history.csv that belongs to the state.
    pub fn of(state: RunState, rows: Option<impl Read>, write_command: WriteCommand) -> Result<Self, csv::Error> {
        let stride = state.generation.div_ceil(MOST_ROWS).max(1);
        let mut history = rows.map_or(Ok(Vec::new()), |rows| history::read(rows, stride))?;
        if state.objective_column.is_some() {
            history.iter_mut().for_each(|row| row.objective = row.parameters.pop());
        }
        let (best, RunState { settings, dropped_stages, space, result, .. }) = (state.best(write_command), state);
        Ok(Self {
            settings,
            dropped_stages,
            dimensions: space.dimensions().to_vec(),
            history,
            values: space.values_in(&best),
            best,
            result,
        })
    }
}
