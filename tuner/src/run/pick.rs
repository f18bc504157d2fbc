//! Picks a run's result on games that neither tuned it nor will score it.

use crate::Objective;
use crate::batch::{BatchError, Job, Play, Purpose, Seeds, Strategy};
use crate::stats::Moments;

/// Enough for a shortlist and a duel of two games a side.
pub(super) const LEAST_GAMES: u64 = 8;
/// The winner must lead the start by this many standard errors, which luck does one time in twenty.
pub(super) const CLEAR_LEAD: f64 = 1.645;
/// Gains on weights that are tuned already are small, and a clear lead would throw most of them away.
pub(super) const LIKELY_LEAD: f64 = 0.5;

pub(super) struct Picker<'a> {
    pub objective: Objective,
    pub lead: f64,
    pub seed: u64,
    pub round: u64,
    /// Whether all play the same seeds. That pays if they differ only late in a game, which many games then end before.
    pub is_paired: bool,
    pub play: Play<'a>,
}

impl Picker<'_> {
    /// The index of the best finalist, if it then beats the start on fresh games, and the games played: at most `games`.
    pub fn pick(
        &self,
        start: &Strategy,
        finalists: &[Strategy],
        games: u64,
    ) -> Result<(Option<usize>, u64), BatchError> {
        let finalists = &finalists[..finalists.len().min((games / 2) as usize)];
        let each = if finalists.len() > 1 { games / 2 / finalists.len() as u64 } else { 0 };
        let (used, shortlist) = (each * finalists.len() as u64, self.contest(Purpose::Shortlist, finalists, each)?);
        let ranked = shortlist
            .iter()
            .map(|worths| Moments::of(worths).mean())
            .enumerate()
            .rev()
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((winner, _)) = ranked else { return Ok((None, used)) };
        let each = (games - used) / 2;
        let duel = self.contest(Purpose::Duel, &[finalists[winner].clone(), start.clone()], each)?;
        let [ours, theirs] = [0, 1].map(|side| Moments::of(&duel[side]));
        let differences: Moments = duel[0].iter().zip(&duel[1]).map(|(ours, theirs)| ours - theirs).collect();
        let variance = if self.is_paired { differences.variance() } else { ours.variance() + theirs.variance() };
        let error = (variance / each as f64).sqrt();
        Ok(((ours.mean() - theirs.mean() > self.lead * error).then_some(winner), used + 2 * each))
    }

    fn contest(&self, purpose: Purpose, rivals: &[Strategy], games: u64) -> Result<Vec<Vec<f64>>, BatchError> {
        let job = |(player, member): (&Strategy, u64)| {
            let member = if self.is_paired { 0 } else { member };
            Job::new(player.clone(), Seeds::new(self.seed, purpose, [self.round, member], games))
        };
        let outcomes = (self.play)(&rivals.iter().zip(0..).map(job).collect::<Vec<_>>())?;
        Ok(self.objective.final_worths(&outcomes))
    }
}
