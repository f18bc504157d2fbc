//! Choosing among a player's phases, and changing them.

use super::{Loss, Phase, PhaseRule, TermUse, Weights};

impl Weights {
    /// The most phases.
    pub const MAX_PHASES: usize = 8;

    /// The index of the last phase whose rule holds for a position with these tiles. With none, its own terms apply.
    pub fn phase_of(&self, tiles: impl IntoIterator<Item = u64>) -> Option<usize> {
        let tiles = tiles.into_iter().fold(0, |all, tile| all | tile);
        self.phases.iter().rposition(|phase| phase.when.holds(tiles))
    }

    /// The player that has one phase's numbers throughout, or with `None` its own.
    #[must_use]
    pub fn in_phase(&self, phase: Option<usize>) -> Self {
        let mut weights = self.clone();
        weights.swap_phase(phase);
        weights.phases.clear();
        weights
    }

    /// Exchanges its own numbers with those of a phase.
    pub fn swap_phase(&mut self, phase: Option<usize>) {
        if let Some(phase) = phase.and_then(|index| self.phases.get_mut(index)) {
            std::mem::swap(&mut self.terms, &mut phase.terms);
            std::mem::swap(&mut self.loss, &mut phase.loss);
        }
    }

    /// The index of the phase with this rule. A new one begins with the numbers that its positions have had so far.
    pub fn open_phase(&mut self, when: PhaseRule) -> usize {
        self.phases.iter().position(|phase| phase.when == when).unwrap_or_else(|| {
            let earlier = self.phase_of([when.least_tiles()]);
            let (Self { terms, loss, .. }, index) = (self.in_phase(earlier), earlier.map_or(0, |index| index + 1));
            self.phases.insert(index, Phase { when, terms, loss });
            index
        })
    }

    /// Makes its loss rule, and that of each phase, of the kind of `rule`. Their numbers stay.
    pub fn take_loss_rule(&mut self, rule: Loss) {
        let losses = [&mut self.loss].into_iter().chain(self.phases.iter_mut().map(|phase| &mut phase.loss));
        losses.for_each(|loss| *loss = rule.with_number(loss.parts().1));
    }

    /// Its own terms, and then those of each phase.
    pub fn term_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<TermUse>> {
        [&mut self.terms].into_iter().chain(self.phases.iter_mut().map(|phase| &mut phase.terms))
    }
}
