//! The terms of all phases, and the functions that add them up for a line, a block and the board.

use tune2048_formula::Per;
use tune2048_game::Shape;
use tune2048_game::packed::Packing;
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;

use crate::ExportError;
use crate::Language::{self, Python};
use crate::names::Names;
use crate::term::{TermCode, formula_of, tiles_of};

pub struct Sums {
    language: Language,
    shape: Shape,
    /// The terms of each phase, each after the text of its heading.
    phases: Vec<Vec<(String, TermCode)>>,
}

impl Sums {
    pub fn new(weights: &Weights, language: Language, registry: &Registry) -> Result<Self, ExportError> {
        let (shape, mut names, mut phases) = (weights.rules.complete().shape, Names::new(language), Vec::new());
        for phase in 0..=weights.phases.len() {
            let (own, mut terms) = (weights.in_phase(phase.checked_sub(1)), Vec::new());
            for (used, label) in own.terms.iter().zip(own.labels()) {
                let label = if weights.phases.is_empty() { label } else { format!("phase {phase} {label}") };
                let (heading, formula) = formula_of(used, &label, shape, registry)?;
                terms.push((heading, TermCode::new(language, &label, &formula, &mut names)));
            }
            phases.push(terms);
        }
        Ok(Self { language, shape, phases })
    }

    pub fn terms(&self) -> impl Iterator<Item = &TermCode> {
        self.phases.iter().flatten().map(|(_, term)| term)
    }

    /// A paragraph for each term.
    pub fn numbers(&self) -> impl Iterator<Item = String> {
        let lines = |(heading, term): &(String, TermCode)| {
            [&[self.language.comment(heading)][..], &term.numbers].concat().join("\n")
        };
        self.phases.iter().flatten().map(lines)
    }

    pub fn has(&self, per: Per) -> bool {
        self.terms().any(|term| term.per == per)
    }

    /// The cells of the lines that have a value. Rows take that of their cells too.
    pub fn lines(&self) -> Vec<Vec<u8>> {
        let rows = if self.has(Per::Cell) { self.shape.length(1) } else { 0 };
        let count = if self.has(Per::Line) || self.has(Per::Pair) { usize::MAX } else { rows };
        Per::Line.places(self.shape).into_iter().take(count).collect()
    }

    pub fn blocks(&self) -> Vec<Vec<u8>> {
        Per::Block.places(self.shape).into_iter().filter(|_| self.has(Per::Block)).collect()
    }

    /// Those of `line_value`, `block_value` and `board_value` that have a term.
    pub fn functions(&self) -> Vec<String> {
        let kinds = [(Per::Line, !self.lines().is_empty()), (Per::Block, self.has(Per::Block))];
        let kinds = kinds.into_iter().chain([(Per::Board, self.has(Per::Board))]);
        kinds.filter(|&(_, is_needed)| is_needed).map(|(per, _)| self.function(per)).collect()
    }

    fn function(&self, per: Per) -> String {
        let (language, has_phases) = (self.language, self.phases.len() > 1);
        let mut body = vec![language.mutable("total", &language.number(0.0))];
        for (phase, terms) in self.phases.iter().enumerate() {
            let tiles: Vec<String> = tiles_of(per).into_iter().map(|(name, _)| name).collect();
            let mut steps = self.additions(terms, per, "place", &tiles.join(", "));
            steps.extend(if per == Per::Line { self.within_line(terms) } else { Vec::new() });
            if has_phases && !steps.is_empty() {
                steps = vec![language.when(&format!("phase {} {phase}", language.equals()), &steps)];
            }
            body.extend(steps);
        }
        let counters = [("phase", has_phases), ("place", per != Per::Board)];
        let counters: Vec<&str> =
            counters.into_iter().filter_map(|(name, is_taken)| is_taken.then_some(name)).collect();
        let name = language.identifier(&format!("{}_value", per.name()));
        if language != Python || per == Per::Board {
            return language.function_of_place(&name, &counters, &tiles_of(per), body, "total");
        }
        // Other number types, such as NumPy's, could overflow.
        let (argument, floats) = if per == Per::Line {
            ("*line", "line = list(map(float, line))")
        } else {
            ("*block", "a, b, c, d = map(float, block)")
        };
        body.insert(0, floats.to_owned());
        let function = language.function_of_place(&name, &[&counters[..], &[argument]].concat(), &[], body, "total");
        format!("{}\n{function}", cache_in_python(self.shape))
    }

    /// The loops over the pairs of a line, and over the cells of a row.
    fn within_line(&self, terms: &[(String, TermCode)]) -> Vec<String> {
        let (language, [width, height]) = (self.language, [0, 1].map(|axis| self.shape.length(axis)));
        let [this, next] = ["i", "i + 1"].map(|index| language.item("line", index));
        let mut first_pair = "place * (WIDTH - 1)".to_owned();
        if width != height {
            let in_column = "HEIGHT * (WIDTH - 1) + (place - HEIGHT) * (HEIGHT - 1)";
            first_pair = format!("({})", language.choice("place < HEIGHT", &first_pair, in_column));
        }
        let pairs = self.additions(terms, Per::Pair, &format!("{first_pair} + i"), &format!("{this}, {next}"));
        let cells = self.additions(terms, Per::Cell, "place * WIDTH + i", &this);
        let mut loops = Vec::new();
        if !cells.is_empty() {
            loops.push(language.counting("i", "WIDTH", &cells));
            if self.lines().len() > height {
                loops = vec![language.when("place < HEIGHT", &loops)];
            }
        }
        if !pairs.is_empty() {
            loops.push(language.counting("i", &format!("{} - 1", language.count("line")), &pairs));
        }
        loops
    }

    fn additions(&self, terms: &[(String, TermCode)], per: Per, place: &str, tiles: &str) -> Vec<String> {
        let add = |(_, term): &(String, TermCode)| {
            let place = if term.takes_place { format!("{place}, ") } else { String::new() };
            self.language.statement(&format!("total += {}({place}{tiles})", term.name))
        };
        terms.iter().filter(|(_, term)| term.per == per).map(add).collect()
    }
}

/// Longer lines than those of 4x4 are too many to keep them all.
pub fn cache_in_python(shape: Shape) -> &'static str {
    if Packing::of(shape).is_some() { "@cache" } else { "@lru_cache(maxsize=1 << 18)" }
}
