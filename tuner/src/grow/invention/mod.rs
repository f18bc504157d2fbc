//! Short formulas that a run makes up: an amount, for each group of tiles that passes some tests.

mod frame;
mod parts;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tune2048_heuristic::TermUse;

use self::frame::Frame;
use self::parts::{Amount, Test, Tile};
use crate::optimizer::chance::Chance;

/// What asks for such formulas, and what their labels begin with.
pub const INVENTED: &str = "invented";
pub(super) const LONGEST_FORMULA: usize = 100;
/// The share of new formulas that are mutations, where there is any to mutate.
const MUTANTS: f64 = 0.4;
/// Most draws repeat a formula or have no value, so one may take this many.
const DRAWS_EACH: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Invention {
    frame: Frame,
    amount: Amount,
    tests: Vec<Test>,
}

impl Invention {
    /// About `count` formulas that differ in their values: `parents`, mutations of them, and new ones.
    pub fn brood(parents: &[Self], count: usize, chance: &mut Chance) -> Vec<Self> {
        let drawn = (0..count * DRAWS_EACH).map(|_| match chance.uniform() < MUTANTS && !parents.is_empty() {
            true => parents[chance.index(parents.len())].clone().mutated(chance),
            false => Self::random(chance),
        });
        let mut seen = HashSet::new();
        let is_new = |it: &Self| {
            let values = it.values();
            let varies = values.iter().any(|&value| value != values[0]);
            varies && it.formula(true).len() <= LONGEST_FORMULA && seen.insert((it.frame, values))
        };
        let all = parents.iter().cloned().chain(drawn).filter(Self::fits_its_frame);
        all.map(Self::simplified).filter(is_new).take(count).collect()
    }

    fn random(chance: &mut Chance) -> Self {
        let frame = Frame::ALL[chance.index(Frame::ALL.len())];
        let tests = (0..[0, 1, 1, 2][chance.index(4)]).map(|_| Test::random(frame, chance)).collect();
        Self { frame, amount: Amount::random(frame, chance), tests }
    }

    fn mutated(mut self, chance: &mut Chance) -> Self {
        let kind = chance.index(5);
        match kind {
            0 => self.frame = Frame::ALL[chance.index(Frame::ALL.len())],
            1 => self.amount = Amount::random(self.frame, chance),
            2 | 3 if !self.tests.is_empty() => _ = self.tests.remove(chance.index(self.tests.len())),
            _ => {}
        }
        self.tests.extend((kind >= 3).then(|| Test::random(self.frame, chance)));
        self
    }

    fn tiles_mut(&mut self) -> Vec<&mut Tile> {
        self.amount.tiles_mut().into_iter().chain(self.tests.iter_mut().flat_map(Test::tiles_mut)).collect()
    }

    pub fn fits_its_frame(&self) -> bool {
        self.clone().tiles_mut().iter().all(|tile| tile.fits(self.frame))
    }

    fn values(&self) -> Vec<u32> {
        self.frame.groups().map(|group| self.value(group)).collect()
    }

    fn value(&self, group: [u32; 4]) -> u32 {
        if self.tests.iter().all(|test| test.holds(group)) { self.amount.value(group) } else { 0 }
    }

    /// Without any part that changes no value.
    fn simplified(mut self) -> Self {
        let values = self.values();
        while let Some(simpler) = self.simpler().into_iter().find(|it| it.values() == values) {
            self = simpler;
        }
        self.tests.sort();
        let is_mirrored = |[a, b, c, d]: [u32; 4]| self.value([a, b, c, d]) == self.value([b, a, c, d]);
        if self.frame == Frame::LesserWay && self.frame.groups().all(is_mirrored) {
            self.frame = Frame::Pair;
        }
        self
    }

    /// Each formula with one part less.
    fn simpler(&self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| {
            let mut simpler = self.clone();
            change(&mut simpler);
            all.push(simpler);
        };
        (0..self.tests.len()).for_each(|index| add(&|it| _ = it.tests.remove(index)));
        for (index, test) in self.tests.iter().enumerate() {
            test.simpler().into_iter().for_each(|test| add(&|it| it.tests[index] = test));
        }
        if let Amount::Gap(one, other) | Amount::Excess(one, other) = self.amount {
            [one, other].into_iter().for_each(|tile| add(&|it| it.amount = Amount::Size(tile)));
        }
        if let Amount::Gap(one, other) = self.amount {
            [(one, other), (other, one)].into_iter().for_each(|(a, b)| add(&|it| it.amount = Amount::Excess(a, b)));
        }
        for (index, tile) in self.clone().tiles_mut().into_iter().enumerate() {
            tile.simpler().for_each(|tile| add(&|it| *it.tiles_mut()[index] = tile));
        }
        all
    }

    /// Its tests, as a formula or in words.
    fn condition(&self, form: usize) -> Option<String> {
        let tests: Vec<String> = self.tests.iter().map(|test| test.text(self.frame)[form].clone()).collect();
        (!tests.is_empty()).then(|| tests.join(" and "))
    }

    fn formula(&self, is_negative: bool) -> String {
        self.frame.formula(is_negative, &self.amount.text(self.frame)[0], self.condition(0).as_deref())
    }

    pub fn term(&self, is_negative: bool) -> Option<TermUse> {
        TermUse::of_formula(self.frame.per(), self.formula(is_negative), &[])
    }

    pub fn words(&self, is_negative: bool) -> String {
        let (sign, [_, amount]) = (if is_negative { "minus " } else { "" }, self.amount.text(self.frame));
        let condition = self.condition(1).map(|tests| format!(", if {tests}")).unwrap_or_default();
        format!("{}: {sign}{amount}{condition}", self.frame.words())
    }
}

#[cfg(test)]
mod tests {
    use tune2048_game::{Board, Shape};
    use tune2048_heuristic::term::Registry;
    use tune2048_heuristic::{Evaluator, Weights};

    use super::*;

    #[test]
    fn parts_that_change_no_value_are_left_out() {
        let [a, b, c] = [0, 1, 2].map(Tile::At);
        let tests = vec![Test::Filled(a), Test::Equal(a, Tile::Larger(1, 2)), Test::Less(c, b), Test::Unequal(a, c)];
        let wordy = Invention { frame: Frame::PackedTriples, amount: Amount::Gap(Tile::Smaller(0, 1), c), tests };
        let simple = wordy.simplified();
        let formula = "-sum(max(0, size(a) - size(c)) for a, b, c in triples(tiles(line)) if a == b)";
        assert_eq!(simple.formula(true), formula);
        assert!(simple.words(true).ends_with("closed: minus the size by which a exceeds c, if a equals b"));
    }

    #[test]
    fn a_choice_of_tiles_and_of_a_lines_end_are_left_out_where_they_tell_nothing() {
        let (a, b) = (Tile::At(0), Tile::At(1));
        let formula =
            |amount, test| Invention { frame: Frame::LesserWay, amount, tests: vec![test] }.simplified().formula(true);
        assert_eq!(formula(Amount::Size(Tile::Larger(0, 1)), Test::Unequal(a, b)), "-size(max(a, b)) if a != b else 0");
        let rising = "-min(sum(1 for a, b in pairs(l) if a <= b) for l in (line, line[::-1]))";
        assert_eq!(formula(Amount::One, Test::Equal(a, Tile::Smaller(0, 1))), rising);
        assert!(formula(Amount::Size(a), Test::Double(b, b)).contains("if b == 0)"));
    }

    #[test]
    fn every_formula_plays_and_counts_where_its_parts_say() {
        let parents = Invention::brood(&[], 100, &mut Chance::new(1));
        let brood = Invention::brood(&parents, 600, &mut Chance::new(2));
        assert!(brood.len() == 600 && Frame::ALL.iter().all(|frame| brood.iter().any(|it| it.frame == *frame)));
        for invention in brood {
            let mut weights = Weights::new(vec![invention.term(false).expect("it parses")]);
            assert!(invention.formula(true).len() <= LONGEST_FORMULA && weights.check(&Registry::default()).is_ok());
            // A board of one group, for the frames that have such a board.
            let shape: Shape = match invention.frame {
                Frame::Pair | Frame::PackedPairs => "1x2",
                Frame::Triples | Frame::PackedTriples => "1x3",
                Frame::Block => "2x2",
                _ => continue,
            }
            .parse()
            .unwrap();
            weights.rules.shape = Some(shape);
            let evaluator = &Evaluator::of_each_phase(&weights, &Registry::default()).unwrap()[0];
            for (group, value) in invention.frame.groups().zip(invention.values()) {
                let board = Board::from_ranks(shape, &group.map(|rank| rank as u8)[..shape.cells()]).unwrap();
                assert_eq!(evaluator.terms(&board)[0].1 > 0.0, value > 0, "{} on {board}", invention.formula(false));
            }
        }
    }
}
