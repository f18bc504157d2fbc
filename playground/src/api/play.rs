//! Games and search trees.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tune2048_game::{Board, Direction, Game, Rules};
use tune2048_search::{Analysis, Engine, SearchError};

use crate::Playground;
use crate::recent::{GameInPlay, Setup};
use crate::reply::{Outcome, Refusal, Reply, read_seed};

pub const SEARCH_TIME: Duration = Duration::from_secs(20);
const MAX_AHEAD: u32 = 500;
/// Once this has passed, a request plays no further ahead.
const BURST: Duration = Duration::from_millis(200);

/// Gives the position after `moves` and up to `ahead` more that the player reaches, each followed by its analysis.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    weights: Value,
    seed: String,
    /// The start, unless it is the seed's own.
    board: Option<String>,
    /// Each move's first letter.
    moves: String,
    ahead: u32,
}

impl Play {
    pub fn answer(self, playground: &Playground, reply: &Reply) -> Outcome {
        if self.moves.len() > Rules::DEFAULT_MAX_MOVES as usize {
            return Err(Refusal::new(format!("the page plays at most {} moves", Rules::DEFAULT_MAX_MOVES)));
        }
        let setup = Setup { weights: self.weights, seed: read_seed(&self.seed)?, board: self.board };
        let mut in_play = playground.recent.take(&setup, &self.moves).map_or_else(|| begin(playground, setup), Ok)?;
        for letter in self.moves[in_play.moves.len()..].chars() {
            reply.cancel.check().map_err(|cancelled| given_up(cancelled.into(), reply))?;
            let direction = Direction::all(in_play.game.board().shape()).find(|it| it.name().starts_with(letter));
            if !direction.is_some_and(|direction| advance(&mut in_play, direction)) {
                return Err(Refusal::at("moves", format!("move {} is not legal", in_play.moves.len() + 1)));
            }
        }
        let began = Instant::now();
        for played in 0.. {
            let GameInPlay { game, player, engine, .. } = &mut in_play;
            reply.send(json!({ "position": position(game) }));
            let analysis =
                engine.analyze(player, game.board(), &reply.cancel).map_err(|error| given_up(error, reply))?;
            reply.send(json!({ "analysis": explanation(&analysis) }));
            let goes_on = played < self.ahead.min(MAX_AHEAD) && began.elapsed() < BURST;
            if !analysis.best.is_some_and(|best| goes_on && advance(&mut in_play, best)) {
                break;
            }
        }
        playground.recent.keep(in_play);
        Ok(())
    }
}

fn begin(playground: &Playground, setup: Setup) -> Outcome<GameInPlay> {
    let player = playground.player(&playground.weights(&setup.weights)?)?;
    let game = match &setup.board {
        Some(text) => Game::from_board(player.rules(), board(text, player.rules())?, setup.seed),
        None => Game::new(player.rules(), setup.seed),
    };
    Ok(GameInPlay { setup, moves: String::new(), game, player, engine: Engine::new() })
}

fn board(text: &str, rules: &Rules) -> Outcome<Board> {
    let board = tune2048_boards::read(text, Some(rules.shape)).map_err(|error| Refusal::at("board", error))?;
    if board.top_rank() == 0 { Err(Refusal::at("board", "a board needs at least one tile")) } else { Ok(board) }
}

fn advance(in_play: &mut GameInPlay, direction: Direction) -> bool {
    let moved = in_play.game.play(direction);
    in_play.moves.extend(direction.name().chars().next().filter(|_| moved));
    moved
}

/// A search whose answer is still awaited is cancelled by the time limit, or by the server's end.
fn given_up(error: SearchError, reply: &Reply) -> Refusal {
    match error {
        SearchError::Cancelled(_) if reply.asked.elapsed() < SEARCH_TIME => {
            Refusal::new("the server does not answer: it was stopped")
        }
        SearchError::Cancelled(_) => {
            Refusal::new(format!("the search was given up after {} seconds; lower the depth", SEARCH_TIME.as_secs()))
        }
        error => Refusal::new(error),
    }
}

fn rows(board: &Board) -> Value {
    json!(board.tiles().collect::<Vec<_>>().chunks(board.shape().length(0)).collect::<Vec<_>>())
}

fn position(game: &Game) -> Value {
    let legal = game.board().moves().map(|(direction, _)| direction.name()).filter(|_| !game.is_stopped());
    json!({
        "rows": rows(game.board()),
        "score": game.score(),
        "legal": legal.collect::<Value>(),
        "lost": game.board().is_lost(),
        "won": game.is_won(),
    })
}

fn explanation(analysis: &Analysis) -> Value {
    let moves = analysis.moves.iter();
    let moves = moves.map(|it| json!({ "direction": it.direction.name(), "value": it.value, "gained": it.gained }));
    json!({
        "value": analysis.value,
        "terms": analysis.terms,
        "best": analysis.best.map(Direction::name),
        "moves": moves.collect::<Value>(),
        "depth": analysis.depth,
    })
}

/// Gives the children of one node of the search tree of `board`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    weights: Value,
    board: String,
    /// From the root, each child's place among its siblings.
    path: Vec<usize>,
}

impl Tree {
    pub fn answer(self, playground: &Playground, reply: &Reply) -> Outcome {
        let player = playground.player(&playground.weights(&self.weights)?)?;
        let root = board(&self.board, player.rules())?;
        let branches =
            Engine::new().unfold(&player, &root, &self.path, &reply.cancel).map_err(|error| given_up(error, reply))?;
        let branches = branches.iter().map(|branch| {
            json!({
                "direction": branch.direction.map(Direction::name),
                "spawn": branch.spawn.map(|(cell, probability)| json!({ "cell": cell, "probability": probability })),
                "rows": rows(&branch.board),
                "value": branch.value,
                "basis": branch.basis,
            })
        });
        reply.send(json!({ "branches": branches.collect::<Value>() }));
        Ok(())
    }
}
