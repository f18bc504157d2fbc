use serde::Serialize;
use tune2048_game::{Cancel, Direction, Game};
use tune2048_search::{Engine, Player};

use crate::players::PLAYER_HELP;
use crate::{Context, Overrides, PlayerRef, Result, Seed};

#[derive(clap::Args)]
pub struct Watch {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub play: Overrides,
}

/// A game that is played a move at a time.
pub struct Playthrough {
    /// Who plays, and the seed.
    pub title: String,
    pub game: Game,
    player: Player,
    engine: Engine,
}

/// A move, and the game after it and its spawn.
#[derive(Clone, Serialize)]
#[serde(into = "TurnRecord")]
pub struct Turn {
    pub direction: Option<Direction>,
    pub game: Game,
}

#[derive(Serialize)]
struct TurnRecord {
    r#move: u32,
    direction: Option<&'static str>,
    score: u64,
    board: String,
    over: bool,
}

impl From<Turn> for TurnRecord {
    fn from(Turn { direction, game }: Turn) -> Self {
        let (direction, board) = (direction.map(Direction::name), game.board().to_string());
        Self { r#move: game.moves(), direction, score: game.score(), board, over: game.is_over() }
    }
}

impl Watch {
    pub fn begin(self, context: &Context) -> Result<Playthrough> {
        let (resolved, seed) = (self.player.resolve(&self.play, context)?, self.seed.pick(context));
        let (title, player) = (format!("{}, seed {seed}", resolved.description()), resolved.player);
        Ok(Playthrough { title, game: Game::new(player.rules(), seed), player, engine: context.machine.engine() })
    }
}

impl Playthrough {
    /// The rest of the game.
    pub fn turns(mut self, cancel: &Cancel) -> impl Iterator<Item = Result<Turn>> + Send {
        std::iter::from_fn(move || {
            let chosen = self.engine.choose(&self.player, &self.game, cancel).transpose()?;
            Some(chosen.map_err(Into::into).map(|direction| {
                self.game.play(direction);
                Turn { direction: Some(direction), game: self.game.clone() }
            }))
        })
    }
}
