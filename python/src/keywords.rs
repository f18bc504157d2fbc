//! Keyword arguments, read by the parsers of the flags of the same names. Python gives each value as text.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Args, Command};
use tune2048_app::parse::{self, Parsed};
use tune2048_app::{Error, Machine, Overrides, Result, RunOptions, Seed};

pub type Texts = HashMap<String, Vec<OsString>>;

pub struct Keywords {
    texts: Texts,
    /// The request's flags, which say which keywords take lists, and what errors call them.
    flags: Command,
}

impl Keywords {
    pub fn of<Request: Args>(texts: Texts) -> Self {
        let mut flags = Request::augment_args(Machine::augment_args(Command::new("")));
        flags.build();
        Self { texts, flags }
    }

    pub fn all<T>(&self, keyword: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<Vec<T>> {
        let flag: &Arg = self.flags.get_arguments().find(|flag| flag.get_id() == keyword).expect("a keyword is a flag");
        let texts: Vec<_> = self.texts.get(keyword).into_iter().flatten().map(|text| text.to_string_lossy()).collect();
        if texts.len() > 1 && !matches!(flag.get_action(), ArgAction::Append) {
            return Err(Error::BadInput(format!("{keyword} takes one value")));
        }
        let parse =
            |text| parse(text).map_err(|why| Error::BadInput(format!("invalid value '{text}' for '{flag}': {why}")));
        texts.iter().flat_map(|text| text.split(|c| Some(c) == flag.get_value_delimiter())).map(parse).collect()
    }

    pub fn one<T>(&self, keyword: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<Option<T>> {
        Ok(self.all(keyword, parse)?.pop())
    }

    pub fn path(&self, keyword: &str) -> Result<Option<PathBuf>> {
        self.one(keyword, |text| if text.is_empty() { Err("a path is needed".to_owned()) } else { Ok(()) })?;
        Ok(self.texts.get(keyword).and_then(|texts| texts.first()).map(PathBuf::from))
    }

    /// Python leaves out a switch that is off.
    pub fn switch(&self, keyword: &str) -> bool {
        self.texts.contains_key(keyword)
    }

    pub fn machine(&self) -> Result<Machine> {
        let (threads, table) = (self.one("threads", parse::threads)?, self.one("table", parse::table_size)?);
        Ok(Machine { threads, table, move_timeout: self.one("move_timeout", parse::time)? })
    }

    pub fn seed(&self) -> Result<Seed> {
        Ok(Seed { seed: self.one("seed", parse::seed)? })
    }

    pub fn overrides(&self) -> Result<Overrides> {
        Overrides::collect(|setting| self.all(setting.key, |text| parse::play_value(setting.kind, text)))
    }

    pub fn run_options(&self) -> Result<RunOptions> {
        Ok(RunOptions {
            objective: self.one("objective", parse::any)?,
            out: self.path("out")?,
            force: self.switch("force"),
            plots: Default::default(),
            seed: self.seed()?,
            games: self.one("games", parse::games)?,
            time: self.one("time", parse::time)?,
            final_games: self.one("final_games", parse::games)?,
            planned_games: self.one("planned_games", parse::games)?,
            optimizer: self.one("optimizer", parse::any)?,
            population: self.one("population", parse::population)?,
            games_per_candidate: self.one("games_per_candidate", parse::games_per_candidate)?,
            step: self.one("step", parse::any)?,
        })
    }
}
