//! The transport of the page as one file. Each of the browser's workers has this engine, and obeys one order at a time.
//!
//! Workers share no memory, since a static host cannot allow that, so none can wait for another. A job that comes to a
//! batch of games is therefore interrupted. Its worker hands the batch out in tasks, which the page carries to other
//! workers, and goes on with the job once their outcomes are back.

mod host;
mod loan;
mod recorded_runner;
mod tasks;

use serde::Deserialize;
use serde_json::{Value, json};
use tune2048_app::requests::Offer;
use tune2048_app::{Error, Overrides};
use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_runtime::LocalRunner;

use self::host::post;
use self::loan::Loan;
use self::recorded_runner::RecordedRunner;
use self::tasks::TaskPlayer;
use crate::Playground;
use crate::api::{Ask, Job};
use crate::reply::{Refusal, Reply};

/// Every visitor's first game is the same, so that a class can follow one game from a bare link.
const SEED: u64 = 1;

/// Tasks and their outcomes travel as text, since a script would round their seeds.
#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
enum Order {
    /// Answers a request, whose games so many workers play.
    Ask { request: Value, workers: u64 },
    /// Plays a task of another worker's job.
    Play { task: String },
    /// Takes what became of the task that begins at this game.
    Deliver { first: u64, played: String },
    /// Gives up its job.
    Stop,
}

struct Worker {
    playground: Playground<'static>,
    runner: &'static RecordedRunner,
    waiting: Option<(Job, Loan)>,
    tasks: TaskPlayer,
}

impl Worker {
    /// What it borrows lasts as long as the worker does.
    fn new() -> Result<Self, Error> {
        let (registry, runner): (&Registry, &RecordedRunner) = (Box::leak(Box::default()), Box::leak(Box::default()));
        let searches = Box::leak(LocalRunner::new(registry.clone(), Some(1))?.into());
        let playground = Playground::new(registry, runner, searches, SEED);
        Ok(Self { playground, runner, waiting: None, tasks: TaskPlayer::default() })
    }

    fn obey(&mut self, order: &[u8]) -> Result<(), Refusal> {
        let not_understood = |cause| Refusal::new(format!("the request is not understood: {cause}"));
        match serde_json::from_slice(order).map_err(not_understood)? {
            Order::Ask { request, workers } => {
                let ask = Ask::deserialize(request).map_err(not_understood)?;
                if matches!(ask, Ask::Catalog) {
                    let offer = Offer { players: Vec::new(), play: Overrides::default() };
                    let players = offer.run(&self.playground.context(&Cancel::new(), &|_| {}));
                    self.playground.players = players.map_err(Refusal::new)?;
                }
                self.runner.reset(workers);
                let reply = Reply::new(Cancel::new(), |answer| match answer {
                    Ok(answer) => post(&json!({ "answer": answer })),
                    Err(refusal) => post(&json!({ "answer": refusal })),
                });
                let job = ask.answer(&self.playground, 1, &reply);
                self.wait_for_games(job);
            }
            Order::Play { task } => {
                post(&json!({ "answer": { "played": self.tasks.play(&task, self.playground.registry) } }));
                self.wait_for_games(None);
            }
            Order::Deliver { first, played } => {
                let Some((job, mut loan)) = self.waiting.take() else { return Ok(()) };
                job.progress.count(loan.take_back(first, serde_json::from_str(&played).map_err(not_understood)?));
                self.lend(job, loan);
            }
            Order::Stop => {
                let Some((job, _)) = self.waiting.take() else { return Ok(()) };
                job.give_up(&self.playground);
                self.wait_for_games(None);
            }
        }
        Ok(())
    }

    /// Without a job, the request has ended.
    fn wait_for_games(&mut self, job: Option<Job>) {
        match job.zip(self.runner.take_wanted()) {
            Some((job, batch)) => self.lend(job, Loan::new(batch, self.runner.workers())),
            None => post(&json!({ "ended": true })),
        }
    }

    fn lend(&mut self, job: Job, mut loan: Loan) {
        while let Some((first, task)) = loan.next_task() {
            post(&json!({ "first": first, "task": task }));
        }
        if loan.is_out() {
            self.waiting = Some((job, loan));
        } else {
            self.runner.record(loan.settle());
            let job = job.go_on(&self.playground);
            self.wait_for_games(job);
        }
    }
}

/// Obeys the order that the host holds, which has so many bytes.
#[allow(unsafe_code, reason = "the one function that the host calls")]
#[unsafe(no_mangle)]
extern "C" fn obey(length: usize) {
    thread_local! {
        static WORKER: std::cell::RefCell<Result<Worker, Error>> = {
            std::panic::set_hook(Box::new(|panic| refuse(&Refusal::new(format!("the engine failed: {panic}")))));
            Worker::new().into()
        };
    }
    let outcome = WORKER.with_borrow_mut(|worker| worker.as_mut().map_err(Refusal::new)?.obey(&host::order(length)));
    if let Err(refusal) = outcome {
        refuse(&refusal);
        post(&json!({ "ended": true }));
    }
}

fn refuse(refusal: &Refusal) {
    post(&json!({ "answer": refusal }));
}
