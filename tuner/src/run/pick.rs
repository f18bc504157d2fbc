//! Duels on games that neither tuned a player nor will score it.

use crate::Objective;
use crate::batch::{BatchError, Job, Outcome, Play, Purpose, Seeds, Strategy};
use crate::stats::Moments;

/// Enough for a shortlist and a duel of two games a side.
pub(super) const LEAST_GAMES: u64 = 8;
/// The winner must lead the start by this many standard errors, which luck does one time in twenty.
pub(super) const CLEAR_LEAD: f64 = 1.645;
/// Gains on weights that are tuned already are small, and a clear lead would throw most of them away.
pub(crate) const LIKELY_LEAD: f64 = 0.5;
/// A stage is given up if it leaves the player so many standard errors behind.
pub(super) const LIKELY_HARM: f64 = 1.0;
/// A duel ends early at so many standard errors, which further games would not overturn.
const DECISIVE_LEAD: f64 = 4.0;
/// The games of each side in a duel's first round. Each further round doubles their number.
const FIRST_ROUND: u64 = 64;

pub(crate) struct Picker<'a> {
    pub objective: Objective,
    pub seed: u64,
    pub purpose: Purpose,
    pub round: u64,
    /// Whether all play the same seeds. That pays if they differ only late in a game, which many games then end before.
    pub is_paired: bool,
    pub play: Play<'a>,
}

/// How the first of two players did against the second.
#[derive(Clone, Copy, Default)]
pub(crate) struct Duel {
    lead: f64,
    error: f64,
    /// Those of both sides.
    pub games: u64,
}

impl Duel {
    pub fn is_won_by(self, standard_errors: f64) -> bool {
        self.lead > standard_errors * self.error
    }

    pub fn is_lost_by(self, standard_errors: f64) -> bool {
        self.lead < -standard_errors * self.error
    }
}

impl Picker<'_> {
    /// The index of the best finalist, and the games that it took to tell: at most `games`.
    pub fn shortlist(&self, finalists: &[Strategy], games: u64) -> Result<(Option<usize>, u64), BatchError> {
        let finalists = &finalists[..finalists.len().min(games as usize)];
        let each = if finalists.len() > 1 { games / finalists.len() as u64 } else { 0 };
        let worths = self.objective.final_worths(&self.contest(Purpose::Shortlist, finalists, 0..each)?);
        let means = worths.iter().map(|worths| Moments::of(worths).mean());
        let winner = means.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1));
        Ok((winner.map(|(index, _)| index), each * finalists.len() as u64))
    }

    /// Plays at most `games`.
    pub fn duel(&self, players: &[Strategy; 2], games: u64) -> Result<Duel, BatchError> {
        let (mut duel, mut outcomes) = (Duel::default(), [Vec::new(), Vec::new()]);
        while duel.games + 2 <= games && duel.lead.abs() <= DECISIVE_LEAD * duel.error {
            let each = duel.games.max(FIRST_ROUND).min(games / 2);
            let round = self.contest(self.purpose, players, duel.games / 2..each)?;
            outcomes.iter_mut().zip(round).for_each(|(all, new)| all.extend(new));
            let worths = self.objective.final_worths(&outcomes);
            let [ours, theirs] = [0, 1].map(|side| Moments::of(&worths[side]));
            let differences: Moments = worths[0].iter().zip(&worths[1]).map(|(ours, theirs)| ours - theirs).collect();
            let variance = if self.is_paired { differences.variance() } else { ours.variance() + theirs.variance() };
            duel = Duel { lead: ours.mean() - theirs.mean(), error: (variance / each as f64).sqrt(), games: 2 * each };
        }
        Ok(duel)
    }

    fn contest(
        &self,
        purpose: Purpose,
        rivals: &[Strategy],
        games: std::ops::Range<u64>,
    ) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let job = |(player, member): (&Strategy, u64)| {
            let member = if self.is_paired { 0 } else { member };
            let seeds = Seeds::new(self.seed, purpose, [self.round, member], games.end);
            Job::new(player.clone(), seeds.slice(games.start, games.end))
        };
        (self.play)(&rivals.iter().zip(0..).map(job).collect::<Vec<_>>())
    }
}
