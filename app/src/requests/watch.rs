use std::sync::Arc;

use serde::Serialize;
use tune2048_game::{Cancel, Direction, Game};
use tune2048_search::{Engine, Player};
use tune2048_tuner::batch::{Program, Strategy};
use tune2048_tuner::family::Dimension;

use crate::players::ANY_PLAYER_HELP;
use crate::programs::Bot;
use crate::{Context, Overrides, PlayerRef, Result, Seed, parse};

#[derive(clap::Args)]
pub struct Watch {
    #[arg(help = ANY_PLAYER_HELP)]
    pub player: PlayerRef,
    /// A number to hand to a program with every board; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse::parameter_value)]
    pub parameter: Vec<Dimension>,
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
    mover: Mover,
}

enum Mover {
    Search(Box<Player>, Box<Engine>),
    Program(Arc<Program>, Box<Bot>),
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
    /// Only where there is a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<bool>,
}

impl From<Turn> for TurnRecord {
    fn from(Turn { direction, game }: Turn) -> Self {
        let (direction, board) = (direction.map(Direction::name), game.board().to_string());
        Self {
            r#move: game.moves(),
            direction,
            score: game.score(),
            board,
            over: game.is_over(),
            won: game.rules().goal.map(|_| game.is_won()),
        }
    }
}

impl Watch {
    pub fn begin(self, context: &Context) -> Result<Playthrough> {
        context.machine.check_move_timeout(self.player.program_name().is_some())?;
        let player = self.player.resolve_any(&self.play, &self.parameter, context)?;
        let mover = match &player.strategy {
            Strategy::Program(it) => {
                Mover::Program(Arc::clone(it), Bot::start(&it.command, context.machine.move_timeout)?.into())
            }
            strategy => Mover::Search(strategy.player(context.registry)?.into(), context.machine.engine().into()),
        };
        let seed = self.seed.pick(context);
        let (title, game) =
            (format!("{}, seed {seed}", player.description()), Game::new(&player.strategy.rules(), seed));
        Ok(Playthrough { title, game, mover })
    }
}

impl Playthrough {
    /// The rest of the game.
    pub fn turns(mut self, cancel: &Cancel) -> impl Iterator<Item = Result<Turn>> + Send {
        std::iter::from_fn(move || {
            let chosen = match &mut self.mover {
                Mover::Search(player, engine) => engine.choose(player, &self.game, cancel).map_err(Into::into),
                Mover::Program(program, bot) => match bot.choose(program, &self.game, cancel) {
                    Ok(None) => bot.settle(cancel).map(|()| None),
                    chosen => chosen,
                },
            };
            Some(chosen.transpose()?.map(|direction| {
                self.game.play(direction);
                Turn { direction: Some(direction), game: self.game.clone() }
            }))
        })
    }
}
