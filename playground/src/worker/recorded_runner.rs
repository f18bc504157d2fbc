//! A runner that plays nothing. It repeats the batches that other workers have played, and interrupts at any other.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tune2048_game::{Cancel, Cancelled};
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner};

use super::tasks::Played;

pub type Record = (Vec<Job>, Played<Vec<Vec<Outcome>>>);

#[derive(Default)]
pub struct RecordedRunner(Mutex<Records>);

#[derive(Default)]
struct Records {
    workers: u64,
    /// Each with whether the job has asked for it since its last interruption.
    played: Vec<(Record, bool)>,
    wanted: Option<Vec<Job>>,
}

impl RecordedRunner {
    fn records(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Readies it for another job.
    pub fn reset(&self, workers: u64) {
        *self.records() = Records { workers: workers.max(1), ..Records::default() };
    }

    pub fn workers(&self) -> u64 {
        self.records().workers
    }

    /// The batch that it interrupted at. Batches that the job did not need on its way there are forgotten.
    pub fn take_wanted(&self) -> Option<Vec<Job>> {
        let records = &mut *self.records();
        records.played.retain_mut(|(_, is_needed)| std::mem::take(is_needed));
        records.wanted.take()
    }

    pub fn record(&self, record: Record) {
        self.records().played.push((record, false));
    }
}

impl Runner for RecordedRunner {
    fn run(&self, jobs: &[Job], _: &Cancel, _: &(dyn Fn(u64) + Sync)) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let records = &mut *self.records();
        let is_same =
            |known: &[Job]| known.iter().map(|it| it.seeds).eq(jobs.iter().map(|it| it.seeds)) && known == jobs;
        let Some(((_, played), is_needed)) = records.played.iter_mut().find(|((known, _), _)| is_same(known)) else {
            records.wanted = Some(jobs.to_vec());
            return Err(Cancelled.into());
        };
        *is_needed = true;
        Ok(played.clone()?)
    }

    fn warm_up(&self, _: &Cancel) -> Result<u64, BatchError> {
        Ok(self.workers())
    }
}
