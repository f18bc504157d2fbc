//! A task: some games of a batch, in a form that another process can play. Tasks and their outcomes travel as JSON.

use std::cell::RefCell;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tune2048_heuristic::term::Registry;
use tune2048_search::Engine;
use tune2048_tuner::batch::{BatchError, Outcome, Part, Strategy};

use crate::errors::{bad_input, exception};
use crate::networks;

pyo3::create_exception!(_native, PlayerFault, PyValueError, "A player's formulas or numbers give a board no value.");

thread_local! {
    /// Kept from task to task, with its tables.
    static ENGINE: RefCell<Engine> = RefCell::default();
}

fn parts(task: &[u8]) -> PyResult<Vec<Part>> {
    serde_json::from_slice(task).map_err(bad_input)
}

/// Plays a task on the calling thread.
#[pyfunction]
pub fn play_games(py: Python<'_>, task: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| {
        let (registry, mut outcomes) = (Registry::default(), Vec::new());
        for mut part in parts(task)? {
            networks::attach(&mut part.job.strategy)?;
            let player = part.job.strategy.player(&registry).map_err(BatchError::from);
            match player.and_then(|player| ENGINE.with_borrow_mut(|engine| part.play(&player, engine, &mut outcomes))) {
                Err(fault) if fault.is_players_fault() => return Err(PlayerFault::new_err(fault.to_string())),
                played => played.map_err(exception)?,
            }
        }
        serde_json::to_vec(&outcomes).map_err(bad_input)
    })
}

/// Plays a task by calling `play(parameters, seed)` for each game.
#[pyfunction]
pub fn call_function(task: &[u8], play: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let mut outcomes = Vec::new();
    for part in parts(task)? {
        let parameters = PyDict::new(play.py());
        let Strategy::Function(arguments) = &part.job.strategy else { return Err(bad_input("play takes no weights")) };
        for (name, value) in arguments {
            match value.as_i64() {
                Some(whole) => parameters.set_item(name, whole)?,
                None => parameters.set_item(name, value.as_f64())?,
            }
        }
        // Some libraries, NumPy's global generator among them, take no seed beyond 32 bits.
        for seed in part.job.seeds.iter().map(|seed| seed >> 32) {
            let returned = play.call1((parameters.copy()?, seed))?;
            let refusal =
                || format!("play({parameters}, {seed}) returned {returned:?}, and a score is a finite number");
            let score: f64 = returned.extract().map_err(|_| PyTypeError::new_err(refusal()))?;
            outcomes.push(score.is_finite().then(|| Outcome::scored(score)).ok_or_else(|| bad_input(refusal()))?);
        }
    }
    serde_json::to_vec(&outcomes).map_err(bad_input)
}
