//! The game on screen. It is searched on another thread, so that keys work during a deep search.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::Stylize;
use tune2048_app::requests::watch::{Playthrough, Turn};
use tune2048_app::{Context, Error, Result};
use tune2048_game::Cancel;
use tune2048_text::{escape, format};

use super::frame;
use super::screen::Screen;
use crate::views::board;

pub const MAX_SPEED: u64 = 4096;
const TICK: Duration = Duration::from_millis(20);
/// Enough for a tick at the highest speed.
const MOVES_AHEAD: usize = 256;
const KEYS: &str = "space pause   n step   + - speed   q quit";

type Upcoming = Receiver<Result<Turn>>;

/// Plays until the user quits, and leaves the last position seen in `shown`.
pub fn show(
    screen: Screen,
    title: &str,
    playthrough: Playthrough,
    shown: &mut Turn,
    speed: u64,
    context: &Context,
) -> Result {
    let (quit, (sender, upcoming)) = (Cancel::new(), mpsc::sync_channel(MOVES_AHEAD));
    let mut turns = playthrough.turns(&quit);
    thread::scope(|scope| {
        let search = move || turns.all(|turn| sender.send(turn).is_ok());
        thread::Builder::new().spawn_scoped(scope, search).map_err(failure)?;
        let view = View { screen, title: escape::visible(title), speed, paused: false, due: 0.0 };
        let outcome = view.run(shown, upcoming, context.cancel);
        quit.cancel();
        outcome
    })
}

fn failure(cause: io::Error) -> Error {
    Error::Failed(format!("cannot show the game: {cause}"))
}

struct View {
    screen: Screen,
    title: String,
    speed: u64,
    paused: bool,
    /// The moves that should be on screen by now, and are not.
    due: f64,
}

impl View {
    fn run(mut self, shown: &mut Turn, upcoming: Upcoming, cancel: &Cancel) -> Result {
        let (mut drawn, mut last_tick) = (Vec::new(), Instant::now());
        loop {
            cancel.check()?;
            let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
            if !self.paused {
                // Time spent waiting for the search is not made up for.
                self.due = self.due.min(1.0) + elapsed.as_secs_f64() * self.speed as f64;
            }
            while self.due >= 1.0 && !shown.game.is_over() {
                match upcoming.try_recv() {
                    Ok(turn) => (*shown, self.due) = (turn?, self.due - 1.0),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return Err(Error::Failed("the search failed".to_owned())),
                }
            }
            let lines = self.lines(shown);
            if lines != drawn {
                self.screen.draw(&lines).map_err(failure)?;
                drawn = lines;
            }
            match event::poll(TICK).and_then(|ready| ready.then(event::read).transpose()).map_err(failure)? {
                Some(Event::Key(key)) if key.is_press() && !self.press(key)? => return Ok(()),
                Some(Event::Resize(..)) => drawn.clear(),
                _ => {}
            }
        }
    }

    /// Acts on a key, and says whether to go on.
    fn press(&mut self, key: KeyEvent) -> Result<bool> {
        match key.code {
            // In raw mode, Ctrl-C is a key and no signal.
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Err(Error::Interrupted(None));
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(false),
            KeyCode::Char(' ' | 'p') => (self.paused, self.due) = (!self.paused, 0.0),
            KeyCode::Char('n' | '.') | KeyCode::Right => {
                (self.paused, self.due) = (true, if self.paused { self.due + 1.0 } else { 1.0 });
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => self.speed = (self.speed * 2).min(MAX_SPEED),
            KeyCode::Char('-' | '_') | KeyCode::Down => self.speed = (self.speed / 2).max(1),
            _ => {}
        }
        Ok(true)
    }

    fn lines(&self, shown: &Turn) -> Vec<String> {
        let keys = match (shown.game.is_over(), self.paused) {
            (true, _) => "q quit".to_owned(),
            (false, true) => format!("{KEYS}   (paused)"),
            (false, false) => format!("{KEYS}   ({} a second)", format::count(self.speed)),
        };
        let head = [self.title.as_str().bold().to_string(), frame::status(shown), String::new()];
        let board = board::coloured(shown.game.board(), self.screen.size());
        head.into_iter().chain(board).chain([String::new(), keys.dim().to_string()]).collect()
    }
}
