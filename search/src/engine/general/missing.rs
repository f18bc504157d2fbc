//! The lines that a cache did not know. They are worked out together, since a formula is slow for one line alone.

use tune2048_formula::Batch;
use tune2048_heuristic::term::{LONGEST_REMEMBERED_LINE, Placed};
use tune2048_heuristic::{Evaluator, bounded};

use crate::engine::Instructions;

const AT_ONCE: usize = 32;

pub(super) type Ranks = [u8; LONGEST_REMEMBERED_LINE];

#[derive(Clone, Default)]
pub(super) struct Missing {
    /// Each line's key, and where its value is wanted.
    pub wanted: Vec<(u64, usize)>,
}

impl Missing {
    #[cold]
    #[inline(never)]
    pub fn want(&mut self, key: u64, place: usize) {
        self.wanted.push((key, place));
    }

    /// Writes their values to `found`, and hands each to `remember`.
    #[inline(never)]
    pub fn work_out<'a>(
        &mut self,
        (evaluator, instructions): (&Evaluator, Instructions),
        line_of: impl Fn(u64) -> (&'a Placed, Ranks),
        found: &mut [f64],
        mut remember: impl FnMut(u64, f64),
    ) {
        // This brings together the uses of one line, and the lines of one axis.
        self.wanted.sort_unstable_by_key(|&(key, _)| key);
        let (mut batch, mut rest) = (Batch::lend(), &self.wanted[..]);
        let run = |function: &_, batch: &mut _, length| instructions.run(function, batch, length);
        while let Some(&(first_key, _)) = rest.first() {
            let (mut lines, mut count, mut values) = ([line_of(first_key); AT_ONCE], 1, [0.0; AT_ONCE]);
            for uses in rest.chunk_by(|one, other| one.0 == other.0).skip(1).take(AT_ONCE - 1) {
                lines[count] = line_of(uses[0].0);
                if lines[count].0.line.length != lines[0].0.line.length {
                    break;
                }
                count += 1;
            }
            for feature in &evaluator.line_features {
                feature.add_line_values(&lines[..count], &mut batch, run, &mut values);
            }
            for (uses, &value) in rest.chunk_by(|one, other| one.0 == other.0).zip(&values[..count]) {
                remember(uses[0].0, bounded(value));
                uses.iter().for_each(|&(_, place)| found[place] = bounded(value));
                rest = &rest[uses.len()..];
            }
        }
        self.wanted.clear();
    }
}
