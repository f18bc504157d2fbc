//! The protocol of a program that plays.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value};
use tune2048_game::{Board, Cancel, Direction, Game};
use tune2048_tuner::batch::Program;

use super::process::{Fault, GRACE, Process};
use crate::{Error, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const PROTOCOL: &str = "\nFor each line of JSON that it reads, a program writes one line with its move. \
                        Anything else belongs on standard error.";
const STAY: &str = "\nA program must go on answering, game after game, until its input closes.";
/// How long to listen for a surplus line after the last game, beyond twice the slowest answer.
const LEAST_QUIET: Duration = Duration::from_millis(5);

#[derive(Serialize)]
struct Question<'a> {
    board: Value,
    moves: Vec<&'static str>,
    parameters: &'a Map<String, Value>,
}

/// A command's words, unless a quote is open. On Windows a backslash is part of a path.
pub fn words_of(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() })
}

/// One process of a program.
pub struct Bot {
    command: String,
    process: Process,
    timeout: Duration,
    /// Its latest move.
    moved: Option<Direction>,
    /// The longest that an answer took since it last settled, up to `GRACE`. None if there was no answer.
    slowest: Option<Duration>,
}

impl Bot {
    /// The command is split into words as a shell would, but no shell runs it.
    pub fn start(command: &str, timeout: Option<Duration>) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| Error::BadInput(format!("cannot start exec:{command}: {cause}"));
        let words = words_of(command).ok_or_else(|| refuse(&"a quote is not closed"))?;
        let (name, arguments) = words.split_first().ok_or_else(|| refuse(&"write a command after exec:"))?;
        let mut launch = Command::new(name);
        // Otherwise Python holds its answers back until a buffer is full.
        launch.args(arguments).env("PYTHONUNBUFFERED", "1");
        let process = Process::start(launch).map_err(|cause| match Path::new(name).is_file() {
            true => {
                refuse(&format_args!("{cause}. Write 'exec:./{name}', or name what runs it, such as python3 or node"))
            }
            false if name.contains('=') => refuse(&format_args!("{cause}. No shell runs it, so put env before {name}")),
            false => refuse(&cause),
        })?;
        Ok(Self {
            command: command.to_owned(),
            process,
            timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
            moved: None,
            slowest: None,
        })
    }

    /// The program's move, or `None` if the game is over. After an error, the process is gone.
    pub fn choose(&mut self, program: &Program, game: &Game, cancel: &Cancel) -> Result<Option<Direction>> {
        cancel.check()?;
        let legal: Vec<Direction> = game.board().moves().map(|(direction, _)| direction).collect();
        if legal.is_empty() || game.is_stopped() {
            return Ok(None);
        }
        let moves: Vec<&str> = legal.iter().map(|direction| direction.name()).collect();
        let question = Question { board: nested(game.board()), moves, parameters: &program.parameters };
        let line = serde_json::to_string(&question).unwrap_or_default() + "\n";
        let began = Instant::now();
        let answer = self.process.ask(&line, self.timeout, cancel);
        cancel.check()?;
        let answer = answer.map_err(|fault| self.failure(fault, &place(program, game)))?;
        let word = answer.trim_matches('"');
        if let Some(direction) = legal.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word)) {
            let time = self.moved.replace(direction).map_or(Duration::ZERO, |_| began.elapsed());
            // The clock also runs while tune2048 is suspended.
            self.slowest = self.slowest.max(Some(time.min(GRACE)));
            return Ok(Some(direction));
        }
        // The line may be a surplus one that came late, with the true answer behind it.
        let fault = match self
            .process
            .surplus(GRACE.max(2 * self.slowest.unwrap_or_default()), cancel)
            .filter(|_| !answer.ends_with('…'))
        {
            Some(next) => {
                format!("wrote more than one line for a board, {answer:?} and then {next:?}{},", self.ending())
            }
            None => {
                format!(
                    "answered {answer:?}{}, where the legal moves are {},",
                    self.ending(),
                    question.moves.join(", ")
                )
            }
        };
        Err(self.error(&fault, &place(program, game), PROTOCOL))
    }

    /// Makes sure that the moves since the last call were answers to their own boards. After an error, it is gone.
    ///
    /// A surplus line that came just as the next board was sent leaves every later answer one board behind. Then the
    /// last answer is still to come.
    pub fn settle(&mut self, cancel: &Cancel) -> Result {
        let Some(slowest) = self.slowest.take() else { return Ok(()) };
        let surplus = self.process.surplus(LEAST_QUIET + 2 * slowest, cancel);
        cancel.check()?;
        surplus.map_or(Ok(()), |line| Err(self.failure(Fault::Unasked(line), "by the end of its games")))
    }

    fn failure(&mut self, fault: Fault, place: &str) -> Error {
        let time = humantime::format_duration(self.timeout);
        let at_first = if self.moved.is_none() { PROTOCOL } else { "" };
        let (fault, advice) = match (fault, self.moved) {
            (Fault::Silent, _) => {
                let remedy = "flush its output after each move, or raise --move-timeout";
                (format!("gave no answer within {time} ({remedy})"), at_first)
            }
            (Fault::Unfinished(part), _) => (format!("wrote {part:?} but no end of line within {time}"), PROTOCOL),
            (Fault::SilentHeir(status), _) => {
                (format!("ended ({status}), and no process that it left gave an answer within {time}"), STAY)
            }
            (Fault::Ended(status), Some(_)) if status.success() => (format!("ended ({status})"), STAY),
            (Fault::Ended(status), _) => (format!("ended ({status})"), at_first),
            (Fault::ClosedInput, _) => ("closed its standard input".to_owned(), STAY),
            (Fault::ClosedOutput, _) => ("closed its standard output".to_owned(), STAY),
            (Fault::Unasked(line), Some(moved)) => {
                let lines = format!("{:?} and then {line:?}", moved.name());
                (format!("wrote more than one line for a board, {lines}{},", self.ending()), PROTOCOL)
            }
            (Fault::Unasked(line), None) => {
                (format!("wrote {line:?} before it had read a board{},", self.ending()), PROTOCOL)
            }
        };
        self.error(&fault, place, advice)
    }

    /// A stray line may be the last words of a crash, so its message tells of that too.
    fn ending(&self) -> String {
        self.process.exit().map(|status| format!(" and ended ({status})")).unwrap_or_default()
    }

    /// Ends the process.
    fn error(&mut self, fault: &str, place: &str, advice: &str) -> Error {
        let message = format!("exec:{} {fault} {place}{advice}", self.command);
        match self.process.last_words() {
            words if words.is_empty() => Error::Failed(message),
            words => Error::Failed(format!("{message}\nIts last words:\n  {}", words.replace('\n', "\n  "))),
        }
    }
}

/// Where a fault happened, in words.
fn place(program: &Program, game: &Game) -> String {
    let mut place = format!("on the board {}", game.board());
    if !program.parameters.is_empty() {
        place += &format!(" with the parameters {}", Value::from(program.parameters.clone()));
    }
    place
}

/// Rows of tiles, within lists for any further axes.
fn nested(board: &Board) -> Value {
    let group = |items: Vec<Value>, axis| items.chunks(board.shape().length(axis)).map(Value::from).collect();
    (0..board.shape().axes() - 1).fold(board.tiles().map(Value::from).collect(), group).into()
}
