use std::ffi::OsString;

use clap::{Arg, FromArgMatches};
use tune2048_app::{Context, Error, Event, Result};
use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_tuner::batch::Runner;

use crate::commands::Cli;
use crate::output::Output;
use crate::signals;

const SCHEDULER: &str = "scheduler";

type Connect = Box<dyn Fn(&str) -> Box<dyn Runner> + Send + Sync>;

/// The whole command line, with the terms and the runner that it is given.
#[must_use]
pub struct App {
    registry: Registry,
    runner: Option<Box<dyn Runner>>,
    cancel: Option<Cancel>,
    program_name: Option<String>,
    connect: Option<Connect>,
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl App {
    /// The built-in terms, played on this machine's threads.
    pub fn new() -> Self {
        Self { registry: Registry::default(), runner: None, cancel: None, program_name: None, connect: None }
    }

    /// Sets the terms that weights files and families can name. Since `tune2048` itself may not know them,
    /// the program then goes by the name of its own file, unless [`App::with_program_name`] gives another.
    pub fn with_registry(self, registry: Registry) -> Self {
        let own_name = || Some(std::env::current_exe().ok()?.file_stem()?.to_string_lossy().into_owned());
        Self { registry, program_name: self.program_name.or_else(own_name), ..self }
    }

    /// Plays batches of games on `runner`. Single searches and exact solving stay on this machine.
    pub fn with_runner(self, runner: Box<dyn Runner>) -> Self {
        Self { runner: Some(runner), ..self }
    }

    /// Stops when `cancel` is raised, and leaves signals to the caller.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Sets what help, hints and recorded commands call the program.
    pub fn with_program_name(self, name: impl Into<String>) -> Self {
        Self { program_name: Some(name.into()), ..self }
    }

    /// Adds `--scheduler`, whose address `connect` makes the runner for.
    pub fn with_scheduler(self, connect: Connect) -> Self {
        Self { connect: Some(connect), ..self }
    }

    /// Runs the command in `args`, which leave out the program's name, and returns the exit status: 0 when done,
    /// 2 for bad usage or input, 130 when interrupted, and 1 for anything else.
    ///
    /// Without [`App::with_cancel`], this takes over Ctrl-C and SIGTERM for the rest of the process's life,
    /// and ends the process if the command has not stopped soon after one of them. A network is saved first.
    pub fn run(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let cli = match self.parse(args) {
            Ok(cli) => cli,
            Err(error) => {
                _ = error.print();
                return if error.use_stderr() { 2 } else { 0 };
            }
        };
        let output = Output { wants_json: cli.global.json, ..Output::default() };
        let needs_time = output.needs_time.clone();
        let _signals = self.cancel.is_none().then(|| signals::watch(self.cancel.insert(Cancel::new()), needs_time));
        let Err(error) = self.execute(cli, &output) else { return 0 };
        match error {
            Error::ClosedPipe => {}
            Error::Interrupted(_) => output.tell(Event::Note(&error.to_string())),
            _ => output.tell(Event::Note(&format!("error: {error}"))),
        }
        error.exit_status()
    }

    fn program_name(&self) -> &str {
        self.program_name.as_deref().unwrap_or("tune2048")
    }

    fn parse(&mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> std::result::Result<Cli, clap::Error> {
        let scheduler = Arg::new(SCHEDULER).long(SCHEDULER).global(true).value_name("ADDRESS");
        let scheduler =
            self.connect.as_ref().map(|_| scheduler.help("Play games on the workers of this Dask scheduler"));
        let parser = Cli::parser(self.program_name()).args(scheduler).no_binary_name(true);
        let flags = parser.try_get_matches_from(args.into_iter().map(Into::into))?;
        let remote = self.connect.as_ref().and_then(|connect| Some(connect(flags.get_one::<String>(SCHEDULER)?)));
        self.runner = remote.or(self.runner.take());
        Cli::from_arg_matches(&flags)
    }

    fn execute(self, cli: Cli, output: &Output) -> Result {
        let (machine, cancel) = (cli.global.machine, self.cancel.clone().unwrap_or_default());
        let local = machine.runner(&self.registry)?;
        let context = Context {
            registry: &self.registry,
            runner: self.runner.as_deref().unwrap_or(&local),
            local: &local,
            machine,
            cancel: &cancel,
            program_name: self.program_name(),
            tell: &|event| output.tell(event),
        };
        cli.command.run(&context, output)
    }
}
