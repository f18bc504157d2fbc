use std::sync::Arc;

use tune2048_formula::{Batch, Compiled, LANES, blocks};
use tune2048_game::{Line, Shape};

use super::faults::Faults;
use super::{Curve, Function, Functions, Whole};

#[derive(Clone)]
pub enum Form {
    /// One curve for all cells, or one for each.
    Tiles(Arc<[Curve]>),
    Neighbours(Functions),
    Lines(Functions),
    /// Its functions take a block as a line of four cells.
    Blocks(Functions),
    Whole(Whole),
}

/// A term's value as a function of the board. Functions are given ranks: 0 for an empty cell, else log2 of the tile.
///
/// Sums over tiles, neighbours and lines are baked into tables, so that any number of them costs the same to search.
/// Up to 4x4 so are sums over blocks, into tables of their own.
#[derive(Clone)]
pub struct Feature {
    pub form: Form,
    pub factor: f64,
    pub(super) weights: Vec<f64>,
    /// Only a formula has these.
    pub(crate) compiled: Option<Arc<Compiled>>,
    pub(crate) faults: Option<Arc<Faults>>,
}

impl Feature {
    pub(super) fn of(form: Form) -> Self {
        Self { form, factor: 1.0, weights: Vec::new(), compiled: None, faults: None }
    }

    /// The sum of `value` over the cells.
    pub fn per_cell(value: impl Fn(u8) -> f64) -> Self {
        Self::of(Form::Tiles([Curve::new(value)].into()))
    }

    /// The sum of `value` over adjacent cells, each pair once, in the order of their line.
    pub fn per_pair(value: impl Fn(u8, u8) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Neighbours(Function::in_rust(move |ranks| value(ranks[0], ranks[1])).into()))
    }

    /// The sum of `value` over the lines.
    pub fn per_line(value: impl Fn(&[u8]) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Lines(Function::in_rust(value).into()))
    }

    /// The sum of `value` over the blocks of two by two cells, each in reading order.
    pub fn per_block(value: impl Fn([u8; 4]) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Blocks(Function::in_rust(move |ranks| value([ranks[0], ranks[1], ranks[2], ranks[3]])).into()))
    }

    /// Any function of all the ranks, in reading order. It is called at every leaf, so it slows the search.
    pub fn whole_board(value: impl Fn(&[u8]) -> f64 + Send + Sync + 'static) -> Self {
        Self::of(Form::Whole(Whole { function: Function::in_rust(value), shortcut: None }))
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
            || self.compiled.as_ref().is_some_and(|compiled| compiled.is_constant)
    }

    /// The part of the value that falls to one line. A cell's value is shared equally between its lines.
    pub fn line_value(&self, line: &Placed, ranks: &[u8]) -> f64 {
        match &self.form {
            Form::Tiles(curves) => self.share_of_cells(curves, line, ranks),
            Form::Neighbours(functions) => {
                let pairs = ranks.windows(2).zip(line.first_pair..);
                pairs.map(|(pair, place)| self.weight(place) * functions.at(place).of(pair)).sum()
            }
            Form::Lines(functions) => self.weight(line.place) * functions.at(line.place).of(ranks),
            Form::Blocks(_) | Form::Whole(_) => 0.0,
        }
    }

    #[inline(always)]
    fn share_of_cells(&self, curves: &[Curve], line: &Placed, ranks: &[u8]) -> f64 {
        let (mut cell, mut sum) = (line.line.start, 0.0);
        for &rank in ranks {
            sum += self.weight(cell) * curves.get(cell).unwrap_or(&curves[0]).at(rank);
            cell += line.line.stride;
        }
        sum * line.cell_share
    }

    /// Adds [`Self::line_value`] of each of some lines of one length to its sum. That is faster than one by one.
    pub fn add_line_values<const N: usize>(
        &self,
        lines: &[(&Placed, [u8; N])],
        batch: &mut Batch,
        run: impl Fn(&Function, &mut Batch, usize),
        sums: &mut [f64],
    ) {
        let Some((first, _)) = lines.first() else { return };
        let length = first.line.length;
        match &self.form {
            Form::Tiles(curves) => {
                sums.iter_mut()
                    .zip(lines)
                    .for_each(|(sum, (line, ranks))| *sum += self.share_of_cells(curves, line, &ranks[..length]));
            }
            Form::Lines(functions)
                if lines.iter().all(|(it, _)| functions.index(it.place) == functions.index(first.place)) =>
            {
                batch.load(lines.iter().map(|(_, ranks)| &ranks[..length]));
                run(functions.at(first.place), batch, length);
                for ((sum, value), (line, _)) in sums.iter_mut().zip(batch.values()).zip(lines) {
                    *sum += self.weight(line.place) * *value;
                }
            }
            Form::Neighbours(functions) if functions.all.len() == 1 && length > 1 => {
                for (lines, sums) in lines.chunks(LANES / length).zip(sums.chunks_mut(LANES / length)) {
                    let (mut pairs, mut count) = ([[0; 2]; LANES], 0);
                    for pair in lines.iter().flat_map(|(_, ranks)| ranks[..length].windows(2)) {
                        (pairs[count], count) = ([pair[0], pair[1]], count + 1);
                    }
                    batch.load(pairs[..count].iter());
                    run(&functions.all[0], batch, 2);
                    for ((sum, values), (line, _)) in sums.iter_mut().zip(batch.values().chunks(length - 1)).zip(lines)
                    {
                        *sum += (line.first_pair..)
                            .zip(values)
                            .map(|(place, value)| self.weight(place) * value)
                            .sum::<f64>();
                    }
                }
            }
            _ => sums
                .iter_mut()
                .zip(lines)
                .for_each(|(sum, (line, ranks))| *sum += self.line_value(line, &ranks[..length])),
        }
    }

    /// Whether two lines of one length have the same part of the value whenever they hold the same ranks.
    pub fn treats_alike(&self, one: &Placed, other: &Placed) -> bool {
        let same = |(a, b): (usize, usize)| self.weight(a) == self.weight(b);
        let alike = |functions: &Functions, (a, b)| same((a, b)) && functions.index(a) == functions.index(b);
        match &self.form {
            Form::Tiles(curves) => curves.len() == 1 && one.line.cells().zip(other.line.cells()).all(same),
            Form::Neighbours(functions) => {
                (one.first_pair..).zip(other.first_pair..).take(one.line.length - 1).all(|pair| alike(functions, pair))
            }
            Form::Lines(functions) => alike(functions, (one.place, other.place)),
            Form::Blocks(_) | Form::Whole(_) => true,
        }
    }

    /// The value of a board, by the plain definition.
    pub fn value(&self, shape: Shape, ranks: &[u8]) -> f64 {
        let line_ranks = |line: Line| line.cells().map(|cell| ranks[cell]).collect::<Vec<_>>();
        match &self.form {
            Form::Whole(whole) => self.factor * whole.function.of(ranks),
            Form::Blocks(functions) => {
                let of_block = |(place, cells): (_, [usize; 4])| {
                    self.weight(place) * functions.at(place).of(&cells.map(|it| ranks[it]))
                };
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
