use std::collections::HashMap;
use std::collections::hash_map::Entry;

use indexmap::IndexMap;
use serde::Serialize;
use tune2048_game::{Board, Direction, Game, Shape};
use tune2048_search::{Analysis, Engine, MoveValue, Player};

use crate::players::{PLAYER_HELP, Source};
use crate::{Context, Error, Overrides, PlayerRef, Result, Seed};

/// Each shape holds an engine with its tables, so only this many are kept.
const MOST_SHAPES: usize = 8;

#[derive(clap::Args)]
pub struct Analyze {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub play: Overrides,
}

#[derive(Serialize)]
pub struct Explanation {
    pub board: String,
    pub value: f64,
    pub terms: IndexMap<String, f64>,
    pub best: Option<&'static str>,
    /// The legal ones, by direction.
    pub moves: IndexMap<&'static str, Move>,
    pub depth: u32,
    pub nodes: u64,
    pub table_hit_rate: Option<f64>,
}

#[derive(Serialize)]
pub struct Move {
    pub value: f64,
    pub gained: u64,
    /// Before the spawn.
    pub board: String,
}

/// Explains any number of boards, of any shapes.
pub struct Analyst<'a> {
    source: Source,
    overrides: Overrides,
    /// Only the random player has one.
    seed: Option<u64>,
    by_shape: HashMap<Shape, (Player, Engine)>,
    context: &'a Context<'a>,
}

impl Analyze {
    pub fn begin<'a>(self, context: &'a Context) -> Result<Analyst<'a>> {
        let source = Source::find(&self.player, context)?;
        let seed = matches!(source, Source::Random).then(|| self.seed.pick(context));
        Ok(Analyst { source, overrides: self.play, seed, by_shape: HashMap::new(), context })
    }

    /// Explains one board, given as text.
    pub fn run(self, board: &str, context: &Context) -> Result<(Board, Explanation)> {
        let board = Board::read(board, self.play.rules.shape);
        let mut analyst = self.begin(context)?;
        let board = board.map_err(|cause| Error::BadInput(format!("--board: {cause}")))?;
        analyst.explain(&board, 1).map(|explanation| (board, explanation))
    }
}

impl Analyst<'_> {
    /// `line` is where the board stands in its input.
    pub fn explain(&mut self, board: &Board, line: usize) -> Result<Explanation> {
        let (context, shape) = (self.context, board.shape());
        if self.by_shape.len() == MOST_SHAPES && !self.by_shape.contains_key(&shape) {
            self.by_shape.clear();
        }
        let (player, engine) = match self.by_shape.entry(shape) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.overrides.rules.shape = Some(shape);
                let resolved = self.source.resolve(&self.overrides, context);
                let resolved =
                    resolved.map_err(|cause| Error::BadInput(format!("the board on line {line}: {cause}")))?;
                new.insert((resolved.strategy.player(context.registry)?, context.machine.engine()))
            }
        };
        let Analysis { value, terms, mut best, moves, depth, effort, .. } =
            context.local.install(|| engine.analyze(player, board, context.cancel))?;
        if let Some(seed) = self.seed {
            let game = Game::from_board(player.rules(), board.clone(), seed.wrapping_add(line as u64));
            best = engine.choose(player, &game, context.cancel)?;
        }
        let entry = |MoveValue { direction, value, gained, board, .. }| {
            (Direction::name(direction), Move { value, gained, board: board.to_string() })
        };
        Ok(Explanation {
            board: board.to_string(),
            value,
            terms: terms.into_iter().collect(),
            best: best.map(Direction::name),
            moves: moves.into_iter().map(entry).collect(),
            depth,
            nodes: effort.nodes,
            table_hit_rate: (effort.lookups > 0).then(|| effort.hits as f64 / effort.lookups as f64),
        })
    }
}
