use std::sync::Arc;

use tune2048_game::{Line, Shape};

use super::whole::Whole;
use super::{Curve, blocks};
use crate::formula::Faults;

/// A function of a line's ranks.
pub trait LineValue: Send + Sync {
    fn of(&self, ranks: &[u8]) -> f64;

    /// The values of the lines of `length` cells that end in `rest`, for each first rank below 16.
    fn with_each_first(&self, rest: [u8; 3], length: usize) -> [f64; 16];
}

impl<F: Fn(&[u8]) -> f64 + Send + Sync> LineValue for F {
    fn of(&self, ranks: &[u8]) -> f64 {
        self(ranks)
    }

    fn with_each_first(&self, [b, c, d]: [u8; 3], length: usize) -> [f64; 16] {
        // With the length known, the function is unrolled and its work on `rest` is shared.
        match length {
            4 => std::array::from_fn(|a| self(&[a as u8, b, c, d])),
            _ => std::array::from_fn(|a| self(&[a as u8, b, c, d][..length])),
        }
    }
}

#[derive(Clone)]
pub enum Form {
    /// One curve for all cells, or one for each.
    Tiles(Arc<[Curve]>),
    Neighbours(Arc<dyn Fn(u8, u8) -> f64 + Send + Sync>),
    Lines(Arc<dyn LineValue>),
    /// Its function takes a block as a line of four cells.
    Blocks(Arc<dyn LineValue>),
    Whole(Arc<Whole>),
}

/// A term's value as a function of the board. Functions are given ranks: 0 for an empty cell, else log2 of the tile.
///
/// Sums over tiles, neighbours and lines are baked into tables, so that any number of them costs the same to search.
/// On 4x4 so are sums over blocks, into tables of their own.
#[derive(Clone)]
pub struct Feature {
    pub form: Form,
    pub factor: f64,
    weights: Vec<f64>,
    /// Only a formula has any.
    pub(crate) faults: Option<Faults>,
}

impl Feature {
    fn of(form: Form) -> Self {
        Self { form, factor: 1.0, weights: Vec::new(), faults: None }
    }

    /// The sum of `value` over the cells.
    pub fn per_cell(value: impl Fn(u8) -> f64) -> Self {
        Self::per_cell_curves([Curve::new(value)].into())
    }

    pub(crate) fn per_cell_curves(curves: Arc<[Curve]>) -> Self {
        Self::of(Form::Tiles(curves))
    }

    pub(crate) fn with_faults(self, faults: Faults) -> Self {
        Self { faults: Some(faults), ..self }
    }

    /// The sum of `value` over adjacent cells, each pair once, in the order of their line.
    pub fn per_pair(value: impl Fn(u8, u8) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Neighbours(Arc::new(value)))
    }

    /// The sum of `value` over the lines.
    pub fn per_line(value: impl Fn(&[u8]) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Lines(Arc::new(value)))
    }

    /// The sum of `value` over the blocks of two by two cells, each in reading order.
    pub fn per_block(value: impl Fn([u8; 4]) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Blocks(Arc::new(move |ranks: &[u8]| value([ranks[0], ranks[1], ranks[2], ranks[3]]))))
    }

    /// Any function of all the ranks, in reading order. It is called at every leaf, so it slows the search.
    pub fn whole_board(value: impl Fn(&[u8]) -> f64 + Send + Sync + 'static) -> Self {
        Self::whole(Whole::Custom(Box::new(value)))
    }

    pub(crate) fn whole(whole: Whole) -> Self {
        Self::of(Form::Whole(Arc::new(whole)))
    }

    /// Multiplies the value.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        Self { factor: self.factor * factor, ..self }
    }

    /// Gives each cell, pair, line or block of the sum its own weight, in the order of its [`Extent`](super::Extent).
    #[must_use]
    pub fn weighted(self, weights: &[f64]) -> Self {
        Self { weights: weights.to_vec(), ..self }
    }

    /// The factor on one cell, pair, line or block.
    #[inline]
    pub fn weight(&self, place: usize) -> f64 {
        self.factor * self.weights.get(place).copied().unwrap_or(1.0)
    }

    /// Whether every board has the same value.
    pub(crate) fn is_constant(&self) -> bool {
        matches!(&self.form, Form::Tiles(curves) if curves.iter().all(Curve::is_flat))
    }

    /// The part of the value that falls to one line. A cell's value is shared equally between its lines.
    pub fn line_value(&self, line: &Placed, ranks: &[u8]) -> f64 {
        match &self.form {
            Form::Tiles(curves) => {
                let cells = line.line.cells().zip(ranks);
                cells.map(|(cell, &rank)| self.weight(cell) * curves[cell % curves.len()].at(rank)).sum::<f64>()
                    * line.cell_share
            }
            Form::Neighbours(value) => {
                let pairs = ranks.windows(2).zip(line.first_pair..);
                pairs.map(|(pair, place)| self.weight(place) * value(pair[0], pair[1])).sum()
            }
            Form::Lines(value) => self.weight(line.place) * value.of(ranks),
            Form::Blocks(_) | Form::Whole(_) => 0.0,
        }
    }

    /// Whether two lines of one length have the same part of the value whenever they hold the same ranks.
    pub fn treats_alike(&self, one: &Placed, other: &Placed) -> bool {
        let same = |(a, b): (usize, usize)| self.weight(a) == self.weight(b);
        match &self.form {
            Form::Tiles(curves) => curves.len() == 1 && one.line.cells().zip(other.line.cells()).all(same),
            Form::Neighbours(_) => (one.first_pair..).zip(other.first_pair..).take(one.line.length - 1).all(same),
            Form::Lines(_) => same((one.place, other.place)),
            Form::Blocks(_) | Form::Whole(_) => true,
        }
    }

    /// The value of a board, by the plain definition.
    pub fn value(&self, shape: Shape, ranks: &[u8]) -> f64 {
        let line_ranks = |line: Line| line.cells().map(|cell| ranks[cell]).collect::<Vec<_>>();
        match &self.form {
            Form::Whole(whole) => self.factor * whole.value(shape, ranks),
            Form::Blocks(value) => {
                let of_block =
                    |(place, cells): (_, [usize; 4])| self.weight(place) * value.of(&cells.map(|it| ranks[it]));
                blocks(shape).enumerate().map(of_block).sum()
            }
            _ => Placed::all(shape).iter().map(|line| self.line_value(line, &line_ranks(line.line))).sum(),
        }
    }
}

/// A line, with its place in the lists of weights.
#[derive(Clone, Debug)]
pub struct Placed {
    pub line: Line,
    pub place: usize,
    pub first_pair: usize,
    pub cell_share: f64,
}

impl Placed {
    pub fn all(shape: Shape) -> Vec<Self> {
        let (mut pairs, cell_share) = (0, 1.0 / shape.axes() as f64);
        let placed = |(place, line): (usize, Line)| {
            let first_pair = pairs;
            pairs += line.length - 1;
            Self { line, place, first_pair, cell_share }
        };
        shape.lines().enumerate().map(placed).collect()
    }
}
