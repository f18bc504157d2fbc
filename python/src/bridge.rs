//! A request runs on a thread of its own. The Python thread that called it waits without the GIL, handles signals,
//! and runs the Python runner when asked to, so that a user's function runs on the user's thread.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use tune2048_game::Cancel;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner};

use crate::batch::{Batch, Report};
use crate::task::PlayerFault;

const POLL: Duration = Duration::from_millis(20);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// A batch, and the scheduler that the command line names for it, if any.
type Request = (Batch, Option<String>);

/// Hands batches to the Python runner.
#[derive(Clone)]
pub struct Remote {
    requests: Sender<Request>,
    scheduler: Option<String>,
}

impl Remote {
    pub fn at(&self, scheduler: &str) -> Self {
        Self { scheduler: Some(scheduler.to_owned()), ..self.clone() }
    }

    /// Gives the outcomes in one row, and the runner's threads.
    fn ask(&self, jobs: &[Job], cancel: &Cancel, played: &dyn Fn(u64)) -> Result<(Vec<Outcome>, u64), BatchError> {
        let (report, reports) = mpsc::channel();
        _ = self.requests.send((Batch { jobs: jobs.to_vec(), cancel: cancel.clone(), report }, self.scheduler.clone()));
        let mut deliveries = Vec::new();
        let ending = loop {
            match reports.recv().map_err(|error| BatchError::Runner(error.into()))? {
                Report::Delivered((first, outcomes)) => {
                    played(outcomes.len() as u64);
                    deliveries.push((first, outcomes));
                }
                Report::Ended(ending) => break ending,
            }
        };
        cancel.check()?;
        deliveries.sort_by_key(|(first, _)| *first);
        Ok((deliveries.into_iter().flat_map(|(_, outcomes)| outcomes).collect(), ending?))
    }
}

impl Runner for Remote {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let mut row = self.ask(jobs, cancel, played)?.0.into_iter();
        Ok(jobs.iter().map(|job| row.by_ref().take(job.seeds.len() as usize).collect()).collect())
    }

    fn warm_up(&self, cancel: &Cancel) -> Result<u64, BatchError> {
        Ok(self.ask(&[], cancel, &|_| ())?.1)
    }
}

/// Does `work`, and returns its result with the first exception that `runner` or a signal handler raised.
pub fn drive<T: Send>(
    runner: &Bound<'_, PyAny>,
    work: impl FnOnce(Remote, Cancel) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let (py, cancel, (requests, mut inbox)) = (runner.py(), Cancel::new(), mpsc::channel());
    let (remote, flag, mut raised) = (Remote { requests, scheduler: None }, cancel.clone(), None);
    std::thread::scope(|scope| {
        // The channel closes when the work is over, even if it had no use for a runner.
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
        let worker = worker.spawn_scoped(scope, move || work(remote.clone(), flag))?;
        loop {
            let inbox = &mut inbox;
            let error = match py.detach(move || inbox.recv_timeout(POLL)) {
                Ok(request) => serve(runner, request, &cancel).err(),
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| cancel.cancel()).err(),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            raised = raised.or(error);
        }
        Ok((worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), raised))
    })
}

fn serve(runner: &Bound<'_, PyAny>, (batch, scheduler): Request, cancel: &Cancel) -> PyResult<()> {
    let (py, report, batch_cancel) = (runner.py(), batch.report.clone(), batch.cancel.clone());
    let threads = runner.call1((batch, scheduler)).and_then(|threads| threads.extract::<u64>());
    // The request decides what a player's fault means: a tuner goes on without that candidate.
    if let Some(fault) = threads.as_ref().err().filter(|error| error.is_instance_of::<PlayerFault>(py)) {
        _ = report.send(Report::Ended(Err(BatchError::Player(fault.value(py).to_string()))));
        return Ok(());
    }
    // KeyboardInterrupt and SystemExit are no failures.
    if threads.as_ref().is_err_and(|error| !error.is_instance_of::<PyException>(py)) {
        cancel.cancel();
        batch_cancel.cancel();
    }
    // Some exceptions, such as Python's own MemoryError, have no text but their name.
    let cause = |error: &PyErr| match error.value(py).to_string() {
        text if text.is_empty() => error.to_string(),
        text => text,
    };
    _ = report.send(Report::Ended(threads.as_ref().copied().map_err(|it| BatchError::Runner(cause(it).into()))));
    threads.map(drop)
}
