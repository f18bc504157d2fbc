//! Gives each request a thread, and keeps their number and their time within limits.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use serde_json::json;
use tune2048_game::Cancel;

use super::call::Call;
use crate::Playground;
use crate::api::{Ask, SEARCH_TIME};
use crate::reply::Refusal;

const POLL: Duration = Duration::from_millis(50);
const MAX_AT_ONCE: usize = 16;
const JOB_TIME: Duration = Duration::from_secs(30 * 60);

struct Work<'scope> {
    job: u64,
    cancel: Cancel,
    deadline: Instant,
    thread: ScopedJoinHandle<'scope, Option<()>>,
}

/// Returns once `cancel` is raised and every worker has stopped.
pub fn run(incoming: &Receiver<Call>, playground: &Playground, cancel: &Cancel) {
    thread::scope(|scope| {
        let (mut running, mut jobs) = (Vec::<Work>::new(), 0);
        while !cancel.is_cancelled() {
            let received = incoming.recv_timeout(POLL);
            // Joining keeps a panic in a user's own term from ending the server.
            running.extract_if(.., |work| work.thread.is_finished()).for_each(|work| _ = work.thread.join());
            running.iter().filter(|work| work.deadline < Instant::now()).for_each(|work| work.cancel.cancel());
            match received {
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Call { ask: Ask::Stop { job }, reply }) => {
                    let found = running.iter().find(|work| work.job == job).inspect(|work| work.cancel.cancel());
                    reply.send(json!({ "running": found.is_some() }));
                }
                Ok(Call { reply, .. }) if running.len() >= MAX_AT_ONCE => {
                    reply.refuse(Refusal::new(format!("the server is busy with {MAX_AT_ONCE} requests; try again")));
                }
                Ok(Call { ask, reply }) => {
                    jobs += 1;
                    let is_job = matches!(ask, Ask::Score(_) | Ask::Tune(_) | Ask::Ablate(_) | Ask::Review(_));
                    let deadline = Instant::now() + if is_job { JOB_TIME } else { SEARCH_TIME };
                    let (job, workers_reply) = (jobs, reply.clone());
                    let work = move || ask.answer(playground, job, &workers_reply).map(|it| it.give_up(playground));
                    match thread::Builder::new().spawn_scoped(scope, work) {
                        Ok(thread) => running.push(Work { job, cancel: reply.cancel, deadline, thread }),
                        Err(cause) => reply.refuse(Refusal::new(format!("cannot start a thread: {cause}"))),
                    }
                }
            }
        }
        running.iter().for_each(|work| work.cancel.cancel());
        running.into_iter().for_each(|work| _ = work.thread.join());
    });
}
