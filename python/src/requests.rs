//! One function a request. Each takes its positional arguments, its keywords, and where to run.

use std::path::PathBuf;

use clap::Args;
use pyo3::prelude::*;
use serde::Serialize;
use tune2048::search::term::Scale;
use tune2048::tuner::run::function::Argument;
use tune2048_app::requests::{Analyze, Compare, Eval, Export, Learn, Optimize, Resume, Tune};
use tune2048_app::{Context, PlayerRef, Result, RunOptions, Sweep, parse};

use crate::call::{Answer, Host};
use crate::keywords::{Keywords, Texts};
use crate::{bad_input, per_game};

/// A name, and for a dict the text of its weights file.
#[derive(FromPyObject)]
pub struct Player(String, Option<String>);

impl Player {
    fn read(self, context: &Context) -> Result<PlayerRef> {
        match self.1 {
            Some(content) => PlayerRef::read(self.0, &content, context.registry),
            None => Ok(PlayerRef::Named(self.0)),
        }
    }
}

fn answer<'py, Request: Args, T: Serialize + Send>(
    texts: Texts,
    host: &Host<'py>,
    request: impl FnOnce(&Keywords, &Context) -> Result<T> + Send,
) -> PyResult<Answer<'py>> {
    let keywords = Keywords::of::<Request>(texts);
    host.run(keywords.machine().map_err(bad_input)?, |context| request(&keywords, context))
}

#[pyfunction]
pub fn evaluate<'py>(player: Player, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer::<Eval, _>(keywords, &host, |given, context| {
        let (games, seed, play) = (given.one("games", parse::games)?, given.seed()?, given.overrides()?);
        games.map_or(Ok(()), per_game::check_room)?;
        let (csv, starts) = (given.path("csv")?, given.path("starts")?);
        let (parameter, notation) =
            (given.all("parameter", parse::parameter_value)?, given.one("notation", parse::any)?);
        let evaluation =
            Eval { games, seed, play, csv, starts, notation, parameter, ..Eval::of(player.read(context)?) }
                .run(context)?;
        evaluation.saved.clone().map(|()| evaluation)
    })
}

#[pyfunction]
pub fn compare<'py>(players: Vec<Player>, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer::<Compare, _>(keywords, &host, |given, context| {
        let request = Compare {
            players: players.into_iter().map(|player| player.read(context)).collect::<Result<_>>()?,
            games: given.one("games", parse::games)?,
            objective: given.one("objective", parse::any)?,
            until_decided: given.switch("until_decided"),
            tolerance: given.one("tolerance", parse::share)?,
            out: given.path("out")?,
            force: given.switch("force"),
            no_files: given.switch("no_files"),
            parameter: given.all("parameter", parse::parameter_values)?,
            seed: given.seed()?,
            own_settings: given.switch("own_settings"),
            play: Sweep { overrides: given.overrides()? },
        };
        request.run(context).and_then(|verdicts| verdicts.saved.clone().map(|()| verdicts))
    })
}

#[pyfunction]
pub fn analyze<'py>(player: Player, board: &str, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer::<Analyze, _>(keywords, &host, |given, context| {
        let notation = given.one("notation", parse::any)?;
        let request =
            Analyze { player: player.read(context)?, notation, seed: given.seed()?, play: given.overrides()? };
        Ok(request.run(board, context)?.1)
    })
}

/// Gives the text of the weights file.
#[pyfunction]
pub fn export<'py>(player: Player, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer::<Export, _>(keywords, &host, |given, context| {
        Export { player: player.read(context)?, language: None, play: given.overrides()? }.run(context)
    })
}

#[pyfunction]
pub fn learn<'py>(keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer::<Learn, _>(keywords, &host, |given, context| {
        let request = Learn {
            network: given.one("network", parse::any)?,
            out: given.path("out")?,
            force: given.switch("force"),
            plots: Default::default(),
            seed: given.seed()?,
            moves: given.one("moves", parse::games)?,
            time: given.one("time", parse::time)?,
            final_games: given.one("final_games", parse::games)?,
            replays: given.one("replays", parse::any)?,
            lambda: given.one("lambda", parse::any)?,
            rate: given.one("rate", parse::any)?,
            play: given.overrides()?,
        };
        request.run(context)
    })
}

#[pyfunction]
pub fn tune<'py>(
    family: Option<Player>,
    from: Option<Player>,
    keywords: Texts,
    host: Host<'py>,
) -> PyResult<Answer<'py>> {
    answer::<Tune, _>(keywords, &host, |given, context| {
        let request = Tune {
            family: family.map(|player| player.read(context)).transpose()?,
            from: from.map(|player| player.read(context)).transpose()?,
            options: given.run_options()?,
            stages: given.all("stages", parse::stage)?,
            starts: given.path("starts")?,
            notation: given.one("notation", parse::any)?,
            crises: given.switch("crises"),
            phase: given.one("phase", parse::any)?,
            fix: given.all("fix", parse::any)?,
            range: given.all("range", parse::any)?,
            parameter: given.all("parameter", parse::parameter)?,
            play: given.overrides()?,
        };
        request.run(context)
    })
}

/// Each parameter is a name with its start, low end, high end, and whether its scale is logarithmic.
#[pyfunction]
pub fn optimize<'py>(
    function: String,
    parameters: Vec<(String, (f64, f64, f64, bool))>,
    keywords: Texts,
    host: Host<'py>,
) -> PyResult<Answer<'py>> {
    let argument = |(name, (start, low, high, log))| Argument {
        name,
        start,
        range: [low, high],
        scale: if log { Scale::Log } else { Scale::Linear },
    };
    let arguments = parameters.into_iter().map(argument).collect();
    answer::<RunOptions, _>(keywords, &host, |given, context| {
        Optimize { function, arguments, options: given.run_options()? }.run(context)
    })
}

#[pyfunction]
pub fn resume<'py>(folder: PathBuf, has_function: bool, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer::<Resume, _>(keywords, &host, |given, context| {
        let family = given.one("family", |text| Ok(text.into()))?;
        let (games, moves) = (given.one("games", parse::games)?, given.one("moves", parse::games)?);
        Resume { folder, family, games, moves, plots: Default::default(), has_function }.run(context)
    })
}
