use std::collections::HashMap;
use std::collections::hash_map::Entry;

use indexmap::IndexMap;
use serde::Serialize;
use tune2048_boards::{Notation, Reading};
use tune2048_game::{Direction, Game, Rules, Shape};
use tune2048_runtime::platform;
use tune2048_search::{Analysis, Engine, MoveValue, Player};
use tune2048_text::format;
use tune2048_tuner::review::{Review, Turn};

use super::review::Findings;
use crate::players::{PLAYER_HELP, Source};
use crate::{Activity, Context, Error, Overrides, PlayerRef, Result, Seed, boards};

/// Each shape holds an engine with its tables, so only this many are kept.
const MOST_SHAPES: usize = 8;
/// As many as a game has at most.
const MOST_REVIEWED: usize = Rules::DEFAULT_MAX_MOVES as usize;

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
    seed: Seed,
    by_shape: HashMap<Shape, (Player, Engine)>,
    has_met_illegal_move: bool,
    /// The legal moves that were played, and the number and the line of each.
    turns: (Vec<Turn>, Vec<[usize; 2]>),
    moves: usize,
    /// Those that are not among them, for their shape or their number.
    turns_left_out: u64,
    context: &'a Context<'a>,
}

impl Analyze {
    pub fn begin<'a>(self, context: &'a Context) -> Result<Analyst<'a>> {
        let source = Source::find(&self.player, context)?;
        let seed =
            if matches!(source, Source::Random) { Seed { seed: Some(self.seed.pick(context)) } } else { self.seed };
        Ok(Analyst {
            source,
            overrides: self.play,
            seed,
            by_shape: HashMap::new(),
            has_met_illegal_move: false,
            turns: Default::default(),
            moves: 0,
            turns_left_out: 0,
            context,
        })
    }

    /// Explains one board, given as text.
    pub fn run(self, board: &str, context: &Context) -> Result<(Reading, Explanation)> {
        let (shape, notation, mut analyst) = (self.play.rules.shape, self.notation, self.begin(context)?);
        let reading = boards::given(board, shape, notation)?;
        analyst.note(&reading);
        analyst.explain(&reading).map(|explanation| (reading, explanation))
    }
}

impl Analyst<'_> {
    /// The random player cannot judge a move.
    pub fn can_review(&self) -> bool {
        !matches!(self.source, Source::Random)
    }

    /// Whether several legal moves were noted. A lone one is no game.
    pub fn has_game(&self) -> bool {
        self.turns.0.len() > 1
    }

    /// Keeps a board's move for the review, and warns of the first that is illegal.
    pub fn note(&mut self, Reading { board, line, played }: &Reading) {
        let (Some(played), (turns, places)) = (*played, &mut self.turns) else { return };
        self.moves += 1;
        if board.slide(played).is_none() {
            if !std::mem::replace(&mut self.has_met_illegal_move, true) {
                self.context.warn(format_args!("line {line}: {played} is not legal on this board"));
            }
        } else if turns.len() < MOST_REVIEWED && turns.first().is_none_or(|first| first.board.shape() == board.shape())
        {
            turns.push(Turn { board: board.clone(), played });
            places.push([self.moves, *line]);
        } else {
            self.turns_left_out += 1;
        }
    }

    /// Judges the moves that were noted by playouts.
    pub fn review(mut self) -> Result<Findings> {
        let (context, (turns, places)) = (self.context, &self.turns);
        let first = turns.first().ok_or_else(|| Error::bad_input("the input holds no legal move to review"))?;
        self.overrides.rules.shape = Some(first.board.shape());
        let player = self.source.resolve(&self.overrides, context)?;
        let weights = player.require_weights()?;
        player.load()?;
        if self.turns_left_out > 0 {
            let (left_out, most) = (format::counted(self.turns_left_out, "move"), format::count(MOST_REVIEWED as u64));
            context.warn(format_args!(
                "the review leaves out {left_out}: it takes at most {most}, of the first one's shape"
            ));
        }
        let review = Review::new(turns, &weights, context.registry, self.seed.pick(context), context.cancel)?;
        let mistakes = context.during(Activity::Playing, review.playouts(), |played| {
            review.play(platform(context.runner, context.cancel, played))
        })?;
        Ok(Findings::of(&review, mistakes, turns, places, &player.name))
    }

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
        if let (Source::Random, Some(seed)) = (&self.source, self.seed.seed) {
            let game = Game::from_board(player.rules(), board.clone(), seed.wrapping_add(line as u64));
            best = engine.choose(player, &game, context.cancel)?;
        }
        let highest = moves.iter().map(|legal| legal.value).fold(f64::NEG_INFINITY, f64::max);
        let played = played.map(|direction| {
            let played_loss = moves.iter().find(|it| it.direction == direction).map(|it| highest - it.value);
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
