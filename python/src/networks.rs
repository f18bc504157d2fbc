//! The networks that a cluster has sent to this worker. A task names one, and never makes a worker open a file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tune2048_heuristic::Weights;
use tune2048_heuristic::weights::NetworkFile;
use tune2048_runtime::Error as RunError;
use tune2048_tuner::batch::Strategy;

use crate::errors::{bad_input, exception, large_bytes};

pyo3::create_exception!(_native, MissingNetwork, PyLookupError, "A task names a network that was not sent.");

/// One entry for each time that a network was sent, since two clients may use it at once.
static KEPT: Mutex<Vec<NetworkFile>> = Mutex::new(Vec::new());

fn kept() -> MutexGuard<'static, Vec<NetworkFile>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The text by which the functions below know a network.
pub fn description(network: &NetworkFile) -> String {
    Weights::of_network(network.clone()).to_json()
}

fn described(description: &str) -> PyResult<NetworkFile> {
    let weights: Weights = serde_json::from_str(description).map_err(bad_input)?;
    weights.network.ok_or_else(|| bad_input("no network is described"))
}

/// The bytes to send.
#[pyfunction]
pub fn network_content<'py>(py: Python<'py>, description: &str) -> PyResult<Bound<'py, PyBytes>> {
    large_bytes(py, &py.detach(|| described(description)?.content().map_err(RunError::from).map_err(exception))?)
}

#[pyfunction]
pub fn keep_network(py: Python<'_>, description: &str, content: &[u8]) -> PyResult<()> {
    py.detach(|| {
        let network = described(description)?;
        let network = kept().iter().find(|it| **it == network).cloned().unwrap_or(network);
        network.load_from(content).map(|_| kept().push(network)).map_err(RunError::from).map_err(exception)
    })
}

#[pyfunction]
pub fn drop_network(description: &str) -> PyResult<()> {
    let (network, mut kept) = (described(description)?, kept());
    if let Some(index) = kept.iter().position(|it| *it == network) {
        kept.remove(index);
    }
    Ok(())
}

/// Gives a task's player the tables that were sent for it, if it needs any.
pub fn attach(strategy: &mut Strategy) -> PyResult<()> {
    if let Strategy::Weights(weights) = strategy
        && let Some(network) = &mut Arc::make_mut(weights).network
    {
        let found = kept().iter().find(|it| *it == network).cloned();
        *network = found.ok_or_else(|| MissingNetwork::new_err(description(network)))?;
    }
    Ok(())
}
