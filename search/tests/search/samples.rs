//! Seeded boards and evaluators, and a user's terms of each kind.

use std::sync::LazyLock;

use tune2048_game::{Board, Dice, Shape};
use tune2048_heuristic::term::{Arguments, Extent, Feature, Parameter, Registry, Term};
use tune2048_heuristic::{Loss, Setting, TermUse, Weights};

pub const SPAWNS: [&str; 3] = ["2:0.9,4:0.1", "4:1", "2:0.5,4:0.3,16:0.2"];

pub fn shapes() -> [Shape; 8] {
    ["4x4", "3x3", "2x4", "4x3", "1x4", "3x1", "5x5", "2x2x2"].map(|shape| shape.parse().unwrap())
}

/// No user term here is symmetric, so a line or board read in the wrong order changes its value.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let term = |name, extent, feature: fn() -> Feature| {
        let define = move |given: &Arguments| feature().weighted(given.numbers("each")).times(given.number("weight"));
        let each = Parameter::new("each", "", 1.0, [0.0, 2.0]).per(extent);
        Term::new(name, "", define).with(Parameter::weight(1.0)).with(each)
    };
    Registry::default()
        .with(term("my-cells", Extent::Cells, || Feature::per_cell(|rank| f64::from(rank % 3 + 1))))
        .with(term("my-pairs", Extent::Pairs, || Feature::per_pair(|a, b| f64::from(a + 1) / f64::from(b + 2))))
        .with(term("my-lines", Extent::Lines, || Feature::per_line(by_place)))
        .with(term("my-blocks", Extent::Blocks, || Feature::per_block(|block| by_place(&block))))
        .with(term("my-board", Extent::One, || Feature::whole_board(by_place)))
});

fn by_place(ranks: &[u8]) -> f64 {
    ranks.iter().zip(1..).map(|(&rank, place)| f64::from(rank + 1) * f64::from(place)).sum::<f64>().sqrt()
}

pub struct Sampler(Dice);

impl Sampler {
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.roll().choose(count as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// A board that is not lost, with ranks up to `top_rank` and up to `empty` empty cells.
    pub fn board(&mut self, shape: Shape, top_rank: usize, empty: usize) -> Board {
        loop {
            let mut ranks: Vec<u8> = (0..shape.cells()).map(|_| 1 + self.below(top_rank) as u8).collect();
            (0..empty).for_each(|_| ranks[self.below(shape.cells())] = 0);
            let board = Board::from_ranks(shape, &ranks).unwrap();
            if !board.is_lost() {
                return board;
            }
        }
    }

    /// The term with each number of each list moved off its default, any options, and now and then a flipped sign.
    pub fn term(&mut self, term: &Term, shape: Shape) -> TermUse {
        let mut used = TermUse::new(term.name());
        for parameter in term.parameters() {
            let defaults = parameter.default(shape).numbers().unwrap();
            let sign = if parameter.proportional && self.below(4) == 0 { -1.0 } else { 1.0 };
            let mut setting = parameter.extent.setting(shape, |index| sign * defaults[index % defaults.len()]);
            setting.numbers_mut().into_iter().for_each(|number| *number *= 0.7 + self.below(600) as f64 / 1e3);
            used.set(&parameter.name, setting);
        }
        for choice in term.choices() {
            used.set(&choice.name, self.pick(&choice.options).as_str());
        }
        used
    }

    /// A number from 1 to 10^`orders`, even on a log scale.
    fn magnitude(&mut self, orders: usize) -> f64 {
        libm::pow(10.0, (orders * self.below(1001)) as f64 / 1e3)
    }

    /// A grid and a mix, whose weights and loss rule span up to so many orders of magnitude.
    pub fn wide_ranging(&mut self, shape: Shape, depth: u32, orders: usize) -> Weights {
        let mut weights = self.mix(shape, depth);
        weights.terms.truncate(self.below(4));
        weights.terms.push(self.term(REGISTRY.find("grid").unwrap(), shape));
        for used in &mut weights.terms {
            for key in ["weight", "weights"] {
                let numbers = used.get_mut(key).map(Setting::numbers_mut).unwrap_or_default();
                numbers.into_iter().for_each(|number| *number = number.signum() * self.magnitude(orders));
            }
        }
        let loss = self.magnitude(orders + 4);
        weights.loss = *self.pick(&[Loss::Penalty(0.0), Loss::Penalty(loss), Loss::Value(-loss), Loss::Floor(-loss)]);
        weights
    }

    /// Two to five terms under any spawn rule.
    pub fn mix(&mut self, shape: Shape, depth: u32) -> Weights {
        let count = 2 + self.below(4);
        let terms: Vec<&Term> = (0..count).map(|_| self.pick(REGISTRY.terms())).collect();
        let mut weights = weights(terms.into_iter().map(|term| self.term(term, shape)).collect(), shape, depth);
        weights.rules.spawn = Some(self.pick(&SPAWNS).parse().unwrap());
        weights
    }
}

pub fn weights(terms: Vec<TermUse>, shape: Shape, depth: u32) -> Weights {
    let mut weights = Weights::new(terms);
    (weights.rules.shape, weights.search.depth) = (Some(shape), Some(depth));
    weights
}
