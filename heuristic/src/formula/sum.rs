//! A formula that cannot be baked into the tables of lines, summed over the places of a board.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use tune2048_game::Board;
use tune2048_game::packed::{MAX_RANK, ranks};

use super::evaluate::{Fault, Overview, tile};
use super::{Formula, Per, Variable};
use crate::term::Extent;

const RANKS: usize = MAX_RANK as usize + 1;
/// Those of a packed board.
const BYTES: usize = 8;
/// Only the entries that play reaches take memory.
const MOST_REMEMBERED: usize = 1 << 21;
const ADVICE: &str =
    "It needs a value on every board, full ones too: guard it with max or if, as in log(max(1, empty))";

/// Keeps the first fault of a formula in words, since a feature can only give a number.
#[derive(Clone, Debug, Default)]
pub struct Faults(Arc<OnceLock<String>>);

impl Faults {
    pub fn first(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }

    /// Gives NaN for the value of a place of these ranks. `around` tells more of where it lies.
    #[cold]
    pub(super) fn note(&self, fault: Fault, formula: &Formula, ranks: &[u8], around: impl FnOnce() -> String) -> f64 {
        self.0.get_or_init(|| {
            let per = formula.syntax.per;
            let own = formula.parameters.iter().filter(|(name, extent, _)| *extent == Extent::One && name != "weight");
            let parameters: String = own.map(|(name, _, numbers)| format!(", with {name} = {}", numbers[0])).collect();
            let tiles: Vec<String> = ranks.iter().map(|&rank| tile(rank).to_string()).collect();
            let place =
                if per == Per::Board { String::new() } else { format!(" for the {} {}", per.name(), tiles.join(" ")) };
            format!("{fault}{place}{}{parameters}. {ADVICE}", around())
        });
        f64::NAN
    }
}

pub struct FormulaSum {
    formula: Formula,
    faults: Faults,
    /// Each place's first four cells, the start of its entries among those of one overview, and its factor.
    places: Vec<([u8; 4], usize, f64)>,
    /// The cells of the largest place.
    longest: usize,
    /// How far the entries of an overview move with its top rank, its top cell and its empty cells.
    strides: [usize; 3],
    /// The entries of `known`, or 0 if values depend on too much to be remembered.
    entries: usize,
    /// The values met so far, by all that they depend on. Their bits are inverted, so that 0 is unknown.
    known: OnceLock<Box<[AtomicU64]>>,
    /// The same for a formula per cell on the packed board, by the two cells of each byte and with their factors.
    known_bytes: OnceLock<Box<[AtomicU64]>>,
}

impl FormulaSum {
    pub(super) fn new(formula: Formula, faults: Faults) -> Self {
        let (cells, syntax) = (formula.shape.cells(), &formula.syntax);
        let reads = |variables: &[Variable]| variables.iter().any(|variable| syntax.variables.contains(variable));
        // The fast path for cells counts on each having its own entries.
        let by_place = reads(&[Variable::Row, Variable::Col]) || syntax.per == Per::Cell;
        let longest = formula.places.iter().map(Vec::len).max().unwrap_or(0);
        let of_place = RANKS.pow(longest.min(4) as u32);
        // Lines of different lengths can have the same ranks but for empty cells.
        let lengths: BTreeSet<usize> = formula.places.iter().map(Vec::len).collect();
        let mut entries = of_place * if by_place { formula.places.len() } else { lengths.len() };
        let counts = [
            (&[Variable::Top][..], RANKS),
            (&[Variable::TopRow, Variable::TopCol], cells),
            (&[Variable::Empty], cells + 1),
        ];
        let strides = counts.map(|(variables, count)| {
            let stride = if reads(variables) { entries } else { 0 };
            entries = entries.max(stride.saturating_mul(count));
            stride
        });
        let factors = formula.factors().map(|index| &formula.parameters[index].2);
        let place = |(index, cells): (usize, &Vec<u8>)| {
            let first_cells = std::array::from_fn(|step| cells[step.min(cells.len() - 1)]);
            let kind = if by_place { index } else { lengths.range(..cells.len()).count() };
            (first_cells, kind * of_place, factors.map_or(1.0, |factors| factors[index]))
        };
        let places = formula.places.iter().enumerate().map(place).collect();
        let entries = if entries > MOST_REMEMBERED || longest > 4 || syntax.reads_board { 0 } else { entries };
        Self {
            formula,
            faults,
            places,
            longest,
            strides,
            entries,
            known: OnceLock::new(),
            known_bytes: OnceLock::new(),
        }
    }

    pub fn value(&self, ranks: &[u8]) -> f64 {
        self.sum(ranks, Overview::of(ranks))
    }

    /// The value of a packed 4x4 board.
    #[inline(always)]
    pub fn packed_value(&self, board: u64) -> f64 {
        let overview = Overview::of_packed(board);
        if self.longest != 1 || self.entries == 0 || BYTES * self.entries > MOST_REMEMBERED {
            return self.sum(&ranks(board), overview);
        }
        let known = self.known_bytes.get_or_init(|| bytemuck::zeroed_slice_box(BYTES * self.entries));
        let known = &known[BYTES * self.start(overview)..][..BYTES * 256];
        let entries: [_; BYTES] =
            std::array::from_fn(|byte| &known[256 * byte + usize::from((board >> (8 * byte)) as u8)]);
        let total = || {
            let [a, b, c, d, e, f, g, h] = entries.map(|entry| f64::from_bits(!entry.load(Relaxed)));
            ((a + b) + (c + d)) + ((e + f) + (g + h))
        };
        // An unknown entry reads as NaN.
        Some(total()).filter(|total| !total.is_nan()).unwrap_or_else(|| {
            self.learn_bytes(board, known, overview);
            total()
        })
    }

    #[cold]
    fn learn_bytes(&self, board: u64, known: &[AtomicU64], overview: Overview) {
        let cell = |cell: usize| self.places[cell].2 * self.work_out(cell, &ranks(board), overview);
        for (byte, cells) in board.to_le_bytes().into_iter().enumerate() {
            let entry = &known[256 * byte + usize::from(cells)];
            if entry.load(Relaxed) == 0 {
                entry.store(!(cell(2 * byte) + cell(2 * byte + 1)).to_bits(), Relaxed);
            }
        }
    }

    /// Where the entries of an overview begin.
    #[inline(always)]
    fn start(&self, overview: Overview) -> usize {
        let [by_top, by_cell, by_empty] = self.strides;
        by_top * usize::from(overview.top_rank) + by_cell * overview.top_cell + by_empty * overview.empty
    }

    #[inline(never)]
    fn sum(&self, ranks: &[u8], overview: Overview) -> f64 {
        let place_value = |(index, place): (usize, &(_, _, f64))| place.2 * self.work_out(index, ranks, overview);
        match self.longest {
            _ if self.entries == 0 || overview.top_rank > MAX_RANK => {
                self.places.iter().enumerate().map(place_value).sum()
            }
            1 => self.remembered::<1>(ranks, overview),
            2 => self.remembered::<2>(ranks, overview),
            3 => self.remembered::<3>(ranks, overview),
            _ => self.remembered::<4>(ranks, overview),
        }
    }

    #[inline(always)]
    fn remembered<const CELLS: usize>(&self, ranks: &[u8], overview: Overview) -> f64 {
        let known = self.known.get_or_init(|| bytemuck::zeroed_slice_box(self.entries));
        let known = &known[self.start(overview)..];
        let mut total = 0.0;
        for (index, (cells, start, factor)) in self.places.iter().enumerate() {
            let key = cells[..CELLS].iter().fold(0, |key, &cell| key * RANKS + usize::from(ranks[usize::from(cell)]));
            let entry = &known[start + key];
            let mut bits = entry.load(Relaxed);
            if bits == 0 {
                bits = !self.work_out(index, ranks, overview).to_bits();
                entry.store(bits, Relaxed);
            }
            total += factor * f64::from_bits(!bits);
        }
        total
    }

    #[inline(never)]
    fn work_out(&self, place: usize, ranks: &[u8], overview: Overview) -> f64 {
        let (formula, cells) = (&self.formula, &self.formula.places[place]);
        formula.at(ranks, cells, cells[0].into(), overview).unwrap_or_else(|fault| {
            let own: Vec<u8> = cells.iter().map(|&cell| ranks[usize::from(cell)]).collect();
            let board =
                || Board::from_ranks(formula.shape, ranks).map(|it| format!(" on the board {it}")).unwrap_or_default();
            self.faults.note(fault, formula, &own, board)
        })
    }
}
