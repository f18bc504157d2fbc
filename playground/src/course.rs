//! A game as the page names it: a start, and its moves as text.
//!
//! A move is its direction's first letter, as in `l`. Where the spawn was seen in a game played elsewhere, its cell and
//! its tile follow, as in `l5.2`.

use serde_json::Value;
use tune2048_game::{Board, Direction, Game, Rules};
use tune2048_search::{Engine, Player};

/// What decides a game, besides its moves.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub weights: Value,
    pub seed: u64,
    pub board: Option<String>,
}

pub struct GameInPlay {
    pub setup: Setup,
    pub moves: String,
    /// It has no goal and the default cap, so that a game outlasts a change of either.
    pub game: Game,
    pub player: Player,
    pub engine: Engine,
}

impl GameInPlay {
    pub fn new(setup: Setup, player: Player, start: Option<Board>) -> Self {
        let rules = Rules::new(player.rules().shape, player.rules().spawn.clone());
        let game = start.map_or_else(|| Game::new(&rules, setup.seed), |it| Game::from_board(&rules, it, setup.seed));
        Self { setup, moves: String::new(), game, player, engine: Engine::new() }
    }

    pub fn is_won(&self) -> bool {
        self.player.rules().is_won_by(self.game.board().tiles())
    }

    /// Whether the player's own rules allow no further move.
    pub fn is_stopped(&self) -> bool {
        self.is_won() || self.game.is_stopped() || self.game.moves() >= self.player.rules().max_moves
    }

    /// The rest of `moves`, if they begin with its own.
    pub fn moves_to<'m>(&self, moves: &'m str) -> Option<&'m str> {
        moves.strip_prefix(&self.moves).filter(|rest| self.moves.is_empty() || !rest.starts_with(is_of_spawn))
    }

    /// Makes a move, and gives its direction unless it is illegal.
    pub fn play(&mut self, written: &str) -> Option<Direction> {
        let (letter, spawn) = written.split_at_checked(1)?;
        let direction = Direction::all(self.game.board().shape()).find(|it| it.name().starts_with(letter))?;
        let is_legal = if spawn.is_empty() {
            self.game.play(direction)
        } else {
            let (cell, tile) = spawn.split_once('.')?;
            let tile = tile.parse::<u64>().ok().filter(|tile| tile.is_power_of_two())?;
            self.game.play_with_spawn(direction, cell.parse().ok()?, tile.ilog2() as u8)
        };
        is_legal.then(|| self.moves += written).map(|()| direction)
    }
}

fn is_of_spawn(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

/// The text of each move.
pub fn each_move(mut moves: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let spawn = &moves[moves.chars().next()?.len_utf8()..];
        let first;
        (first, moves) = moves.split_at(moves.len() - spawn.trim_start_matches(is_of_spawn).len());
        Some(first)
    })
}
