//! One function a request. Each takes its positional arguments, its keywords, and where to run.

use std::path::PathBuf;

use clap::Args;
use pyo3::prelude::*;
use serde::Serialize;
use tune2048_app::requests::{Analyze, Compare, Eval, Export, Grow, Learn, Optimize, Resume, Tune};
use tune2048_app::{Context, PlayerRef, Result};
use tune2048_heuristic::term::Scale;
use tune2048_tuner::family::Dimension;
use tune2048_tuner::run::Routine;

use crate::call::{Answer, Host};
use crate::keywords::{self, Texts};
use crate::per_game;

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

fn answer<'py, Request: Args + Send, T: Serialize + Send>(
    keywords: Texts,
    host: &Host<'py>,
    run: impl FnOnce(Request, &Context) -> Result<T> + Send,
) -> PyResult<Answer<'py>> {
    let (request, machine) = keywords::parse(keywords)?;
    host.run(machine, |context| run(request, context))
}

#[pyfunction]
pub fn evaluate<'py>(player: Player, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |request: Eval, context| {
        request.games.map_or(Ok(()), per_game::check_room)?;
        let evaluation = Eval { player: player.read(context)?, ..request }.run(context)?;
        evaluation.saved.clone().map(|()| evaluation)
    })
}

#[pyfunction]
pub fn compare<'py>(players: Vec<Player>, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |request, context| {
        let players = players.into_iter().map(|player| player.read(context)).collect::<Result<_>>()?;
        Compare { players, ..request }.run(context).and_then(|verdicts| verdicts.saved.clone().map(|()| verdicts))
    })
}

#[pyfunction]
pub fn analyze<'py>(player: Player, board: &str, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |request, context| {
        Ok(Analyze { player: player.read(context)?, ..request }.run(board, context)?.1)
    })
}

/// Gives the text of the weights file.
#[pyfunction]
pub fn export<'py>(player: Player, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |play, context| Export { play, ..Export::of(player.read(context)?) }.run(context))
}

#[pyfunction]
pub fn grow<'py>(player: Option<Player>, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |request, context| {
        Grow { player: player.map(|it| it.read(context)).transpose()?, ..request }.run(context)
    })
}

#[pyfunction]
pub fn learn<'py>(keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, Learn::run)
}

#[pyfunction]
pub fn tune<'py>(
    family: Option<Player>,
    from: Option<Player>,
    keywords: Texts,
    host: Host<'py>,
) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |request, context| {
        let [family, from] = [family, from].map(|player| player.map(|it| it.read(context)).transpose());
        Tune { family: family?, from: from?, ..request }.run(context)
    })
}

/// A start, a low end, a high end, whether the scale is logarithmic, and whether the number is whole.
type Parameter = (f64, f64, f64, bool, bool);

#[pyfunction]
pub fn optimize<'py>(
    name: String,
    parameters: Vec<(String, Parameter)>,
    keywords: Texts,
    host: Host<'py>,
) -> PyResult<Answer<'py>> {
    let argument = |(name, (start, low, high, log, whole))| Dimension {
        name,
        start,
        range: [low, high],
        scale: if log { Scale::Log } else { Scale::Linear },
        whole,
    };
    let function =
        Routine { name, arguments: parameters.into_iter().map(argument).collect(), rules: Default::default() };
    answer(keywords, &host, |options, context| Optimize { function, options }.run(context))
}

#[pyfunction]
pub fn resume<'py>(folder: PathBuf, has_function: bool, keywords: Texts, host: Host<'py>) -> PyResult<Answer<'py>> {
    answer(keywords, &host, |request, context| Resume { folder, has_function, ..request }.run(context))
}
