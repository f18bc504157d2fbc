//! Failures as Python's exceptions.

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tune2048_app::Error;

pub fn bad_input(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::BadInput(cause) | Error::TooFewGames(cause) => bad_input(cause),
        Error::OutOfMemory(cause) => PyMemoryError::new_err(cause),
        error => PyRuntimeError::new_err(error.to_string()),
    }
}

/// Raises MemoryError where PyO3's own conversion panics.
pub fn large_bytes<'py>(py: Python<'py>, content: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, content.len(), |bytes| {
        bytes.copy_from_slice(content);
        Ok(())
    })
}
