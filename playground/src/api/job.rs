//! Scoring, tuning, ablating and reviewing. Each gives its job's number, then its progress, and last its result.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tune2048_app::requests::review::{Finding, Findings};
use tune2048_app::requests::{Eval, TermLosses};
use tune2048_app::{Error, Event, PlayerRef, Seed};
use tune2048_heuristic::Weights;
use tune2048_runtime::run::{self, Run};
use tune2048_runtime::{Stopwatch, platform};
use tune2048_tuner::ablate::Ablation;
use tune2048_tuner::review::{Review, Turn};

use super::form;
use super::play::rows;
use super::scores::figures;
use crate::Playground;
use crate::reply::{Refusal, Reply};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

pub enum Task {
    Score { player: PlayerRef, seed: u64, games: u64 },
    Tune(Box<Run>),
    Ablate(Box<Ablation>),
    Review(Box<Review>, Vec<Turn>),
}

pub struct Job {
    task: Task,
    pub progress: Progress,
}

pub struct Progress {
    reply: Reply,
    /// The games played, and when the page last heard of them.
    played: Mutex<(u64, Stopwatch)>,
    checkpointed: Mutex<Stopwatch>,
}

impl Job {
    pub fn new(task: Task, number: u64, reply: Reply) -> Self {
        let (played, games) = match &task {
            Task::Score { games, .. } => (0, *games),
            Task::Tune(run) => (run.state().games, run.state().budget()),
            Task::Ablate(ablation) => (0, ablation.games()),
            Task::Review(review, _) => (0, review.playouts()),
        };
        reply.send(json!({ "job": number, "games": games, "played": played }));
        let now = Stopwatch::start();
        Self { task, progress: Progress { reply, played: (played, now).into(), checkpointed: now.into() } }
    }

    /// Plays until the result is sent, or gives itself back once the runner interrupts it. A tune then keeps its
    /// complete generations, and the others begin again.
    pub fn go_on(mut self, playground: &Playground) -> Option<Self> {
        match self.play(playground) {
            Ok((last, best)) => self.finish(last, best, playground),
            Err(Error::Interrupted(_)) => return Some(self),
            Err(error) => self.progress.reply.refuse(Refusal::new(error)),
        }
        None
    }

    /// Ends it without a result, but for a tune's best guess.
    pub fn give_up(self, playground: &Playground) {
        let best = match &self.task {
            Task::Tune(run) if run.state().games > 0 => run.best().weights().cloned(),
            _ => None,
        };
        self.finish(json!({}), best, playground);
    }

    /// The last answer, and any new weights.
    fn play(&mut self, playground: &Playground) -> Result<(Value, Option<Weights>), Error> {
        let (progress, cancel) = (&self.progress, &self.progress.reply.cancel);
        Ok(match &mut self.task {
            Task::Score { player, seed, games } => {
                let request =
                    Eval { games: Some(*games), seed: Seed { seed: Some(*seed) }, ..Eval::of(player.clone()) };
                let tell = |event: Event| {
                    if let Event::Advanced(games) = event {
                        progress.count(games);
                    }
                };
                let summary = request.run(&playground.context(cancel, &tell))?.summary;
                (json!({ "score": figures(&summary, format!("score {seed}")) }), None)
            }
            Task::Tune(run) => {
                let result = run.finish(playground.games, cancel, &|event| progress.follow(event))?;
                // Where nothing beat the start, there are no new weights.
                let best = result.best.weights().filter(|_| result.improved).cloned();
                let source = |role| format!("{role} {} {}", run.state().settings.seed, run.state().generation);
                let score = figures(&result.score, source("tuned"));
                (json!({ "score": score, "start": figures(&result.start_score, source("start")) }), best)
            }
            Task::Ablate(ablation) => {
                let losses = ablation.play(platform(playground.games, cancel, &|games| progress.count(games)))?;
                (json!({ "losses": TermLosses::of(String::new(), &losses) }), None)
            }
            Task::Review(review, turns) => {
                let mistakes = review.play(platform(playground.games, cancel, &|games| progress.count(games)))?;
                let Findings { summary, mistakes, .. } = Findings::of(review, mistakes, turns, &[], "the player");
                let shown = |Finding { number, board, played, better, sentences, .. }| json!({ "move": number, "rows": rows(&board), "played": played, "better": better, "sentences": sentences });
                let mistakes: Value = mistakes.into_iter().map(shown).collect();
                (json!({ "review": { "summary": summary, "mistakes": mistakes } }), None)
            }
        })
    }

    fn finish(&self, mut last: Value, best: Option<Weights>, playground: &Playground) {
        match best.map(|best| form::describe(playground, &best)).transpose() {
            Ok(checked) => {
                checked.into_iter().for_each(|checked| last["checked"] = checked);
                last["done"] = true.into();
                self.progress.reply.send(last);
            }
            Err(refusal) => self.progress.reply.refuse(refusal),
        }
    }
}

impl Progress {
    /// So many more games have ended.
    pub fn count(&self, games: u64) {
        let (played, reported) = &mut *self.played.lock().unwrap_or_else(PoisonError::into_inner);
        *played += games;
        if reported.elapsed() >= PROGRESS_EVERY {
            *reported = Stopwatch::start();
            self.reply.send(json!({ "played": played }));
        }
    }

    fn follow(&self, event: run::Event) {
        match event {
            run::Event::Played(games) => self.count(games),
            run::Event::Generation(row, run) => {
                let generation = json!({ "games": row.games, "mean": row.mean_score, "best": row.best_score });
                let checkpointed = &mut *self.checkpointed.lock().unwrap_or_else(PoisonError::into_inner);
                let is_due = checkpointed.elapsed() >= CHECKPOINT_EVERY || !run.state().has_budget_left();
                let checkpoint = is_due.then(|| run.checkpoint().ok()).flatten();
                if is_due {
                    *checkpointed = Stopwatch::start();
                }
                self.reply.send(json!({ "generation": generation, "checkpoint": checkpoint }));
            }
            run::Event::Picking => {}
            run::Event::Scoring(_) => self.reply.send(json!({ "scoring": true })),
        }
    }
}
