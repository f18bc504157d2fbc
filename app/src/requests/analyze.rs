use std::collections::HashMap;
use std::collections::hash_map::Entry;

use indexmap::IndexMap;
use serde::Serialize;
use tune2048_boards::{Notation, Reading};
use tune2048_game::{Direction, Game, Shape};
use tune2048_search::{Analysis, Engine, MoveValue, Player};

use crate::players::{PLAYER_HELP, Source};
use crate::{Context, Error, Overrides, PlayerRef, Result, Seed, boards};

/// Each shape holds an engine with its tables, so only this many are kept.
const MOST_SHAPES: usize = 8;

#[derive(clap::Args)]
pub struct Analyze {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    /// What a board's numbers are: tiles, ranks (exponents), bitboard (one integer) or decimal-bitboard
    #[arg(long)]
    pub notation: Option<Notation>,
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
    #[serde(flatten)]
    pub played: Option<Played>,
}

/// The move that the input gives beside a board.
#[derive(Serialize)]
pub struct Played {
    pub played: &'static str,
    /// The best move's value minus its own, unless it is illegal.
    pub played_loss: Option<f64>,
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
    has_met_illegal_move: bool,
    context: &'a Context<'a>,
}

impl Analyze {
    pub fn begin<'a>(self, context: &'a Context) -> Result<Analyst<'a>> {
        let source = Source::find(&self.player, context)?;
        let seed = matches!(source, Source::Random).then(|| self.seed.pick(context));
        Ok(Analyst {
            source,
            overrides: self.play,
            seed,
            by_shape: HashMap::new(),
            has_met_illegal_move: false,
            context,
        })
    }

    /// Explains one board, given as text.
    pub fn run(self, board: &str, context: &Context) -> Result<(Reading, Explanation)> {
        let (shape, notation, mut analyst) = (self.play.rules.shape, self.notation, self.begin(context)?);
        let reading = boards::given(board, shape, notation)?;
        analyst.explain(&reading).map(|explanation| (reading, explanation))
    }
}

impl Analyst<'_> {
    pub fn explain(&mut self, &Reading { ref board, line, played, .. }: &Reading) -> Result<Explanation> {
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
        let highest = moves.iter().map(|legal| legal.value).fold(f64::NEG_INFINITY, f64::max);
        let played = played.map(|direction| {
            let played_loss = moves.iter().find(|it| it.direction == direction).map(|it| highest - it.value);
            if played_loss.is_none() && !std::mem::replace(&mut self.has_met_illegal_move, true) {
                context.warn(format_args!("line {line}: {direction} is not legal on this board"));
            }
            Played { played: direction.name(), played_loss }
        });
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
            played,
        })
    }
}
