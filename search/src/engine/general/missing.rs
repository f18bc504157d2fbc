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
        let (mut batch, all) = (Batch::lend(), self.wanted.chunk_by(|one, other| one.0 == other.0));
        let mut new = all.map(|uses| (line_of(uses[0].0), uses)).peekable();
        while let Some(&(first, _)) = new.peek() {
            let (mut lines, mut uses, mut count) = ([first; AT_ONCE], [&[][..]; AT_ONCE], 0);
            while let Some(next) = new.next_if(|((it, _), _)| count < AT_ONCE && it.line.length == first.0.line.length)
            {
                ((lines[count], uses[count]), count) = (next, count + 1);
            }
            let (mut values, run) =
                ([0.0; AT_ONCE], |function: &_, batch: &mut _, length| instructions.run(function, batch, length));
            for feature in &evaluator.line_features {
                feature.add_line_values(&lines[..count], &mut batch, run, &mut values);
            }
            for (uses, value) in uses[..count].iter().zip(values.map(bounded)) {
                remember(uses[0].0, value);
                uses.iter().for_each(|&(_, place)| found[place] = value);
            }
        }
        self.wanted.clear();
    }
}
