//! A function of the ranks of a place or of a board. It values many at once.

use std::sync::Arc;

use tune2048_formula::{Batch, Bound, LANES};
use tune2048_game::Shape;

use super::faults::Faults;

trait RustFunction: Send + Sync {
    fn of(&self, ranks: &[u8]) -> f64;
    fn run(&self, batch: &mut Batch, length: usize);
}

impl<F: Fn(&[u8]) -> f64 + Send + Sync> RustFunction for F {
    fn of(&self, ranks: &[u8]) -> f64 {
        self(ranks)
    }

    fn run(&self, batch: &mut Batch, length: usize) {
        // With the length known, the function is unrolled.
        match length {
            4 => run_each(self, batch, &mut [0; 4]),
            16 => run_each(self, batch, &mut [0; 16]),
            _ => run_each(self, batch, &mut [0; Shape::MAX_CELLS][..length]),
        }
    }
}

#[inline(always)]
fn run_each(function: impl Fn(&[u8]) -> f64, batch: &mut Batch, ranks: &mut [u8]) {
    for lane in 0..batch.values().len() {
        batch.read(lane, ranks);
        batch.values()[lane] = function(ranks);
    }
}

#[derive(Clone)]
enum Body {
    Rust(Arc<dyn RustFunction>),
    /// One of a formula's functions. The faults of a built-in one are not noted: it has them only where it overflows.
    Formula(Arc<Bound>, usize, Option<Arc<Faults>>),
}

#[derive(Clone)]
pub struct Function(Body);

impl Function {
    pub fn in_rust(value: impl Fn(&[u8]) -> f64 + Send + Sync + 'static) -> Self {
        Self(Body::Rust(Arc::new(value)))
    }

    pub(super) fn of_formula(bound: Arc<Bound>, function: usize, faults: Option<Arc<Faults>>) -> Self {
        Self(Body::Formula(bound, function, faults))
    }

    /// Gives each place of a batch, of so many cells, its value. A caller can have this built for its processor.
    #[inline(always)]
    pub fn run_inlined(&self, batch: &mut Batch, length: usize) {
        match &self.0 {
            Body::Rust(function) => function.run(batch, length),
            Body::Formula(bound, function, faults) => {
                bound.run(*function, batch);
                if let Some(faults) = faults {
                    faults.check(bound, *function, batch, length);
                }
            }
        }
    }

    #[inline(never)]
    pub fn run(&self, batch: &mut Batch, length: usize) {
        self.run_inlined(batch, length);
    }

    pub fn of(&self, ranks: &[u8]) -> f64 {
        if let Body::Rust(function) = &self.0 {
            return function.of(ranks);
        }
        let mut batch = Batch::lend();
        batch.load([ranks].into_iter());
        self.run(&mut batch, ranks.len());
        batch.values()[0]
    }

    /// The values of places of so many cells, whose ranks follow each other.
    pub fn of_each(&self, ranks: &[u8], length: usize) -> Vec<f64> {
        let (mut batch, mut values) = (Batch::lend(), Vec::new());
        for places in ranks.chunks(LANES * length) {
            batch.load(places.chunks(length));
            self.run(&mut batch, length);
            values.extend_from_slice(batch.values());
        }
        values
    }

    /// Bounds its values while no rank exceeds `top`. Nothing is known of one in Rust.
    pub fn range(&self, top: u8) -> Option<[f64; 2]> {
        let Body::Formula(bound, function, _) = &self.0 else { return None };
        Some(bound.range(*function, top)).filter(|ends| ends.iter().all(|end| end.is_finite()))
    }

    pub(super) fn is_formula(&self) -> bool {
        matches!(self.0, Body::Formula(..))
    }
}

/// The function of each pair, line or block of a sum.
#[derive(Clone)]
pub struct Functions {
    pub all: Arc<[Function]>,
    /// It is empty if all places have the first.
    pub(super) of_place: Arc<[usize]>,
}

impl Functions {
    #[inline]
    pub fn index(&self, place: usize) -> usize {
        self.of_place.get(place).copied().unwrap_or(0)
    }

    #[inline]
    pub fn at(&self, place: usize) -> &Function {
        &self.all[self.index(place)]
    }
}

impl From<Function> for Functions {
    fn from(function: Function) -> Self {
        Self { all: [function].into(), of_place: [].into() }
    }
}
