//! Results go to standard output; notes, warnings and progress to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use tune2048_app::{Activity, Error, Event, Result, STANDARD_OUTPUT};
use tune2048_text::escape;

use crate::terminal::Terminal;

/// A result that people can read, too.
pub trait View: Serialize {
    fn show(&self, output: &Output) -> Result;

    /// Whether its files were written.
    fn saved(&self) -> Result {
        Ok(())
    }
}

#[derive(Default)]
pub struct Output {
    pub wants_json: bool,
    pub terminal: Terminal,
    /// Whether an interruption must wait for results to be saved, which can take seconds.
    pub needs_time: Arc<AtomicBool>,
}

impl Output {
    pub fn tell(&self, event: Event) {
        if let Event::Began(..) | Event::Ended = event {
            self.needs_time
                .store(matches!(event, Event::Began(Activity::Learning | Activity::Saving, _)), Ordering::Relaxed);
        }
        self.terminal.show(event);
    }

    /// Writes a result in the form that was asked for, and only then fails if its files could not be written.
    pub fn present(&self, result: &impl View) -> Result {
        result.saved().and(if self.wants_json { self.json(result) } else { result.show(self) })
    }

    /// Writes part of the result as it is. Names from a user's file go through [`escape::visible`] first.
    pub fn write(&self, text: &str) -> Result {
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
        written.map_err(|cause| Error::writing(Path::new(STANDARD_OUTPUT), cause))
    }

    /// Writes one line of the result, with any control characters spelt out.
    pub fn line(&self, line: impl Display) -> Result {
        self.write(&(escape::visible(&line.to_string()) + "\n"))
    }

    /// Writes one JSON value on one line.
    pub fn json(&self, value: &impl Serialize) -> Result {
        let escaped = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
        let text = serde_json::to_string(value).map_err(|cause| Error::Failed(cause.to_string()))?;
        let text = if text.contains(char::is_control) { text.chars().map(escaped).collect() } else { text };
        self.write(&(text + "\n"))
    }
}
