//! Runs a request for Python: its games go to a Python runner if there is one, and its errors become exceptions.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use tune2048::{App, Terminal};
use tune2048_app::{Context, Event, Machine, Result};
use tune2048_heuristic::term::Registry;
use tune2048_tuner::batch::Runner;

use crate::bridge::drive;
use crate::errors::{exception, large_bytes};
use crate::per_game::PerGame;

const PROGRAM: &str = "python -m tune2048";

/// Runs a command as the program does, and returns its exit status. `runner` serves `--scheduler`.
#[pyfunction]
pub fn main(args: Vec<OsString>, runner: &Bound<'_, PyAny>) -> PyResult<u8> {
    let (status, _already_reported) = drive(runner, |remote, cancel| {
        let app = App::new().with_program_name(PROGRAM).with_cancel(cancel);
        app.with_scheduler(Box::new(move |scheduler| Box::new(remote.at(scheduler)))).run(args)
    })?;
    Ok(status)
}

/// Where and how visibly a request runs.
#[derive(FromPyObject)]
pub struct Host<'py> {
    /// Unless it is None, it plays the games.
    runner: Bound<'py, PyAny>,
    progress: bool,
}

/// A request's result, its warnings, and each player's games.
pub type Answer<'py> = (Bound<'py, PyAny>, Vec<String>, HashMap<String, Bound<'py, PyBytes>>);

impl<'py> Host<'py> {
    pub fn run<T: Serialize + Send>(
        &self,
        machine: Machine,
        request: impl FnOnce(&Context) -> Result<T> + Send,
    ) -> PyResult<Answer<'py>> {
        let (py, is_local, terminal) = (self.runner.py(), self.runner.is_none(), self.progress.then(Terminal::default));
        let kept = Mutex::new((Vec::new(), PerGame::default()));
        let keep = || kept.lock().unwrap_or_else(PoisonError::into_inner);
        let ending = drive(&self.runner, |remote, cancel| {
            let tell = &|event: Event| match event {
                Event::Warning(warning) => keep().0.push(warning.to_owned()),
                Event::Game(player, seed, game) => keep().1.push(player, seed, game, &cancel),
                _ => terminal.iter().for_each(|terminal| terminal.show(event)),
            };
            let registry = &Registry::default();
            let local = &machine.runner(registry)?;
            let runner: &dyn Runner = if is_local { local } else { &remote };
            request(&Context { registry, runner, local, machine, cancel: &cancel, program_name: PROGRAM, tell })
        })?;
        let (warnings, games) = std::mem::take(&mut *keep());
        let games = games.finish().map_err(exception)?;
        match ending {
            (Ok(result), None) => {
                // By way of JSON's values, a number that is not finite becomes None, as `--json` has it.
                let result = pythonize::pythonize(py, &serde_json::json!(result))?;
                let games = games.into_iter().map(|(player, records)| Ok((player, large_bytes(py, &records)?)));
                Ok((result, warnings, games.collect::<PyResult<_>>()?))
            }
            (Ok(_), Some(raised)) => Err(raised),
            (Err(error), Some(raised)) => {
                // What the request adds to the cause is how to go on.
                let (text, cause) = (error.to_string(), raised.value(py).to_string());
                let hint = text.strip_prefix(&cause).unwrap_or(&text).trim();
                if !hint.is_empty() {
                    raised.add_note(py, hint)?;
                }
                Err(raised)
            }
            (Err(error), None) => Err(exception(error)),
        }
    }
}
