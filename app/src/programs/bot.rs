//! The protocol of a program that plays.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value};
use tune2048_game::{Board, Cancel, Direction, Game};
use tune2048_tuner::batch::Program;

use super::process::{Process, Silence};
use crate::{Error, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const PROTOCOL: &str = "\nFor each line of JSON that it reads, a program writes one line with its move. \
                        Anything else belongs on standard error.";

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
    process: Process,
    timeout: Duration,
    has_moved: bool,
}

impl Bot {
    /// The command is split into words as a shell would, but no shell runs it.
    pub fn start(command: &str, timeout: Option<Duration>) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| Error::BadInput(format!("cannot start exec:{command}: {cause}"));
        let words = words_of(command).ok_or_else(|| refuse(&"a quote is not closed"))?;
        let (name, arguments) = words.split_first().ok_or_else(|| refuse(&"write a command after exec:"))?;
        let mut command = Command::new(name);
        // Otherwise Python holds its answers back until a buffer is full.
        command.args(arguments).env("PYTHONUNBUFFERED", "1");
        let process = Process::start(command).map_err(|cause| match Path::new(name).is_file() {
            true => {
                refuse(&format_args!("{cause}. Write 'exec:./{name}', or name what runs it, such as python3 or node"))
            }
            false if name.contains('=') => refuse(&format_args!("{cause}. No shell runs it, so put env before {name}")),
            false => refuse(&cause),
        })?;
        Ok(Self { process, timeout: timeout.unwrap_or(DEFAULT_TIMEOUT), has_moved: false })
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
        let answer = self.process.ask(&line, self.timeout, cancel);
        cancel.check()?;
        let fault = match answer {
            Ok(answer) => {
                let word = answer.trim().trim_matches('"');
                match legal.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word)) {
                    Some(direction) => {
                        self.has_moved = true;
                        return Ok(Some(direction));
                    }
                    None => format!(
                        "answered {:?}, where the legal moves are {},",
                        answer.trim(),
                        question.moves.join(", ")
                    ),
                }
            }
            Err(Silence::Ended(how)) => how,
            Err(Silence::TimedOut) => {
                let time = humantime::format_duration(self.timeout);
                format!("gave no answer within {time} (flush its output after each move, or raise --move-timeout)")
            }
        };
        let mut message = format!("exec:{} {fault} on the board {}", program.command, game.board());
        if !program.parameters.is_empty() {
            message += &format!(" with the parameters {}", Value::from(program.parameters.clone()));
        }
        if !self.has_moved {
            message += PROTOCOL;
        }
        match self.process.last_words() {
            words if words.is_empty() => Err(Error::Failed(message)),
            words => Err(Error::Failed(format!("{message}\nIts last words:\n  {}", words.replace('\n', "\n  ")))),
        }
    }
}

/// Rows of tiles, within lists for any further axes.
fn nested(board: &Board) -> Value {
    let group = |items: Vec<Value>, axis| items.chunks(board.shape().length(axis)).map(Value::from).collect();
    (0..board.shape().axes() - 1).fold(board.tiles().map(Value::from).collect(), group).into()
}
