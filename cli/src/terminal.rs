//! Notes, warnings and progress, on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use tune2048_app::{Activity, Event};
use tune2048_text::{escape, format};

const TEMPLATE: &str = "{prefix} [{bar:24}] {percent:>3}%  {eta} left  {wide_msg}";

/// Shows a request's events. The progress bar is drawn only if standard error is a terminal.
#[derive(Default)]
pub struct Terminal(Mutex<Option<ProgressBar>>);

impl Terminal {
    /// Any thread may call it.
    pub fn show(&self, event: Event) {
        let on_bar = |change: &dyn Fn(&ProgressBar)| self.bar().iter().for_each(change);
        match event {
            Event::Note(note) => self.note(note),
            Event::Warning(warning) => self.note(format_args!("warning: {warning}")),
            Event::Began(phase, steps) => {
                self.show(Event::Ended);
                *self.bar() = Some(new_bar(phase, steps));
            }
            Event::Ended => *self.bar() = None,
            Event::Advanced(steps) => on_bar(&|bar| bar.inc(steps)),
            Event::Reached(steps) => on_bar(&|bar| bar.set_position(steps)),
            Event::Status(status) => on_bar(&|bar| bar.set_message(escape::visible(status))),
            Event::Generation(row) => {
                self.show(Event::Status(&format!(
                    "generation {}, mean {}",
                    row.generation,
                    format::number(row.mean_score)
                )));
            }
            Event::Game(..) => {}
        }
    }

    fn note(&self, note: impl Display) {
        let text: String = note.to_string().lines().map(|line| escape::visible(line) + "\n").collect();
        let write = || _ = io::stderr().write_all(text.as_bytes());
        self.bar().as_ref().map_or_else(write, |bar| bar.suspend(write));
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn new_bar(phase: Activity, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::stderr_with_hz(10));
    let bar = bar.with_style(style.progress_chars("=> ")).with_prefix(format!("{phase:?}"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar.with_finish(ProgressFinish::AndClear)
}
