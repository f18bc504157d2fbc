//! A batch as a Python runner sees it: games in one row, to be cut into tasks and delivered in any order.

use std::sync::mpsc::Sender;

use pyo3::prelude::*;
use tune2048_game::Cancel;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Part};

use crate::errors::bad_input;
use crate::networks;

/// The place of a task's first game in the row, and the task's outcomes.
pub type Delivery = (usize, Vec<Outcome>);

#[pyclass(frozen, module = "tune2048._native")]
pub struct Batch {
    pub jobs: Vec<Job>,
    pub cancel: Cancel,
    pub report: Sender<Report>,
}

/// What a runner tells the command that waits for it.
pub enum Report {
    Delivered(Delivery),
    /// It has returned the number of its threads, or has failed.
    Ended(Result<u64, BatchError>),
}

#[pymethods]
impl Batch {
    #[getter]
    pub fn games(&self) -> u64 {
        self.jobs.iter().map(|job| job.seeds.len()).sum()
    }

    /// The same for batches whose games take about as long.
    #[getter]
    fn kind(&self) -> String {
        let kind = |job: &Job| {
            let search = job.strategy.weights().map(|weights| weights.search);
            let is_learned = job.strategy.weights().is_some_and(|weights| weights.network.is_some());
            (search.map(|search| (search.fixed_depth(), search.nodes, search.sampling)), job.starts.len(), is_learned)
        };
        format!("{:?}", self.jobs.first().map(kind))
    }

    /// A description of each network that plays.
    #[getter]
    fn networks(&self) -> Vec<String> {
        self.jobs.iter().filter_map(|job| job.strategy.weights()?.network.as_ref()).map(networks::description).collect()
    }

    #[getter]
    fn cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The task of `count` games from the `first`.
    fn task(&self, first: u64, count: u64) -> PyResult<Vec<u8>> {
        serde_json::to_vec(&Part::cut(&self.jobs, first, count)).map_err(bad_input)
    }

    fn deliver(&self, first: usize, outcomes: &[u8]) -> PyResult<()> {
        _ = self.report.send(Report::Delivered((first, serde_json::from_slice(outcomes).map_err(bad_input)?)));
        Ok(())
    }
}
