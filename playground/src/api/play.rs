//! Games.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tune2048_game::{Board, Direction, Rules};
use tune2048_search::{Analysis, MoveValue, SearchError};
use tune2048_tuner::review::{Review, Turn};

use crate::Playground;
use crate::course::{GameInPlay, Setup, each_move};
use crate::reply::{Outcome, Refusal, Reply, read_seed};

pub const SEARCH_TIME: Duration = Duration::from_secs(20);
const MAX_AHEAD: u32 = 500;
/// Once this has passed, a request plays no further ahead.
const BURST: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    weights: Value,
    seed: String,
    /// The start, unless it is the seed's own.
    board: Option<String>,
    moves: String,
    #[serde(default)]
    ahead: u32,
}

impl Play {
    /// Gives the position after `moves` and up to `ahead` more that the player reaches, each followed by its analysis.
    pub fn answer(self, playground: &Playground, reply: &Reply) -> Outcome {
        let setup = self.setup()?;
        let mut in_play = playground.recent.take(&setup, &self.moves).map_or_else(|| begin(playground, setup), Ok)?;
        for written in each_move(&self.moves[in_play.moves.len()..]) {
            replay(&mut in_play, written, reply)?;
        }
        for played in 0.. {
            reply.send(json!({ "position": position(&in_play) }));
            let GameInPlay { game, player, engine, .. } = &mut in_play;
            let analysis =
                engine.analyze(player, game.board(), &reply.cancel).map_err(|error| given_up(error, reply))?;
            reply.send(json!({ "analysis": explanation(&analysis, self.ahead == 0) }));
            let goes_on = played < self.ahead.min(MAX_AHEAD) && reply.asked.elapsed() < BURST && !in_play.is_stopped();
            if analysis.best.filter(|_| goes_on).and_then(|best| in_play.play(&best.name()[..1])).is_none() {
                break;
            }
        }
        playground.recent.keep(in_play);
        Ok(())
    }

    /// Gives each board with the move that was made on it, a line each, and then the last board.
    pub fn log(self, playground: &Playground, reply: &Reply) -> Outcome {
        let (turns, last) = self.turns(playground, reply)?;
        let lines = turns.iter().map(|Turn { board, played }| json!({ "board": board, "move": played.name() }));
        let file: String = lines.chain([json!({ "board": last })]).map(|line| format!("{line}\n")).collect();
        reply.send(json!({ "file": file, "extension": "jsonl" }));
        Ok(())
    }

    pub fn review(self, playground: &Playground, reply: &Reply) -> Outcome<(Review, Vec<Turn>)> {
        let (turns, weights) = (self.turns(playground, reply)?.0, playground.weights(&self.weights)?);
        if turns.is_empty() {
            return Err(Refusal::new("this game has no move yet"));
        }
        let review = Review::new(&turns, &weights, playground.registry, read_seed(&self.seed)?, &reply.cancel);
        Ok((review.map_err(Refusal::new)?, turns))
    }

    /// The game's turns, and its last board.
    fn turns(&self, playground: &Playground, reply: &Reply) -> Outcome<(Vec<Turn>, Board)> {
        let mut in_play = begin(playground, self.setup()?)?;
        let turn =
            |written| Ok(Turn { board: in_play.game.board().clone(), played: replay(&mut in_play, written, reply)? });
        Ok((each_move(&self.moves).map(turn).collect::<Outcome<_>>()?, in_play.game.board().clone()))
    }

    fn setup(&self) -> Outcome<Setup> {
        if each_move(&self.moves).count() > Rules::DEFAULT_MAX_MOVES as usize {
            return Err(Refusal::new(format!("the page plays at most {} moves", Rules::DEFAULT_MAX_MOVES)));
        }
        Ok(Setup { weights: self.weights.clone(), seed: read_seed(&self.seed)?, board: self.board.clone() })
    }
}

fn begin(playground: &Playground, setup: Setup) -> Outcome<GameInPlay> {
    let player = playground.player(&playground.weights(&setup.weights)?)?;
    let start = setup.board.as_ref().map(|text| board(text, player.rules())).transpose()?;
    Ok(GameInPlay::new(setup, player, start))
}

fn replay(in_play: &mut GameInPlay, written: &str, reply: &Reply) -> Outcome<Direction> {
    reply.cancel.check().map_err(|cancelled| given_up(cancelled.into(), reply))?;
    let number = in_play.game.moves() + 1;
    in_play.play(written).ok_or_else(|| Refusal::at("moves", format!("move {number} is not legal")))
}

pub fn read_board(playground: &Playground, weights: &Value, text: &str, reply: &Reply) -> Outcome {
    board(text, &playground.weights(weights)?.rules.complete()).map(|board| reply.send(json!({ "rows": rows(&board) })))
}

pub fn board(text: &str, rules: &Rules) -> Outcome<Board> {
    let board = tune2048_boards::read(text, Some(rules.shape)).map_err(|error| Refusal::at("board", error))?;
    if board.top_rank() == 0 { Err(Refusal::at("board", "a board needs at least one tile")) } else { Ok(board) }
}

/// A search whose answer is still awaited is cancelled by the time limit, or by the server's end.
pub fn given_up(error: SearchError, reply: &Reply) -> Refusal {
    match error {
        SearchError::Cancelled(_) if reply.asked.elapsed() < SEARCH_TIME => {
            Refusal::at("server", "the server does not answer: it was stopped")
        }
        SearchError::Cancelled(_) => {
            Refusal::new(format!("the search was given up after {} seconds; lower the depth", SEARCH_TIME.as_secs()))
        }
        error => Refusal::new(error),
    }
}

pub fn rows(board: &Board) -> Value {
    json!(board.tiles().collect::<Vec<_>>().chunks(board.shape().length(0)).collect::<Vec<_>>())
}

fn position(in_play: &GameInPlay) -> Value {
    let game = &in_play.game;
    let legal = game.board().moves().map(|(direction, _)| direction.name()).filter(|_| !in_play.is_stopped());
    json!({
        "rows": rows(game.board()),
        "score": game.score(),
        "count": game.moves(),
        "legal": legal.collect::<Value>(),
        "lost": game.board().is_lost(),
        "won": in_play.is_won(),
    })
}

/// Fast play has no use for the board after each move.
fn explanation(analysis: &Analysis, has_boards: bool) -> Value {
    let of_move = |MoveValue { direction, value, gained, board }: &MoveValue| {
        let rows = has_boards.then(|| rows(board));
        json!({ "direction": direction.name(), "value": value, "gained": gained, "rows": rows })
    };
    json!({
        "value": analysis.value,
        "terms": analysis.terms,
        "best": analysis.best.map(Direction::name),
        "moves": analysis.moves.iter().map(of_move).collect::<Value>(),
        "depth": analysis.depth,
    })
}
