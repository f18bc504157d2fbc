//! Keyword arguments, read as the flags of the same names. Python gives each value as text.

use std::collections::HashMap;
use std::ffi::OsString;

use clap::{ArgAction, Args, Command, FromArgMatches};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use tune2048_app::Machine;

use crate::errors::{bad_input, exception};

pub type Texts = HashMap<String, Vec<OsString>>;

/// The request of these keywords. Its positional arguments are stand-ins, for the caller to replace.
pub fn parse<Request: Args>(texts: Texts) -> PyResult<(Request, Machine)> {
    let command = Request::augment_args(Machine::augment_args(Command::new("").no_binary_name(true)));
    let mut words = Vec::new();
    for (keyword, texts) in texts {
        let name = keyword.replace('_', "-");
        let Some(flag) = command.get_arguments().find(|flag| flag.get_long() == Some(&name)) else {
            return Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{keyword}'")));
        };
        match (flag.get_action(), &texts[..]) {
            (ArgAction::SetTrue, []) => {}
            (ArgAction::SetTrue, [text]) if text == "False" || text == "0" => {}
            (ArgAction::SetTrue, [text]) if text == "True" || text == "1" => words.push(format!("--{name}").into()),
            (ArgAction::SetTrue, _) => return Err(bad_input(format!("{keyword} is True or False"))),
            (ArgAction::Set, [_, _, ..]) => return Err(bad_input(format!("{keyword} takes one value"))),
            _ => words.extend(texts.iter().map(|text| OsString::from_iter([format!("--{name}=").as_ref(), &**text]))),
        }
    }
    words.extend(command.get_positionals().filter(|it| it.is_required_set()).map(|_| OsString::from("-")));
    let given = command.try_get_matches_from(words).map_err(exception)?;
    Ok((Request::from_arg_matches(&given).map_err(exception)?, Machine::from_arg_matches(&given).map_err(exception)?))
}
