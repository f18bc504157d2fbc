//! Tuning where games are lost. docs/tuning.md gives the method.
//!
//! A game is cut into stretches of equal tile sum. An episode plays one stretch, from one merge of its chain of tiles to
//! the next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tune2048_game::{Board, Game};
use tune2048_heuristic::Weights;

use super::stage::STRETCHES_PER_GAME;
use super::{Episodes, RunError};
use crate::batch::{Job, Outcome, Play, Purpose, Seeds};
use crate::stats::Moments;

const LONGEST_STRETCH: u64 = 1024;
/// Between two surveys, the candidates play so many times as many episodes as one took.
const EPISODES_PER_SURVEYED: u64 = 8;
/// The episodes of each stretch in one round of a survey.
const SURVEY_EPISODES: u64 = 48;
/// A first survey takes about as long as so many whole games.
pub(super) const SURVEY_GAMES: f64 = 100.0;
/// A stretch gets further rounds, up to so many, while it has fewer survivors than `FEW_SURVIVORS`.
const SURVEY_ROUNDS: u64 = 4;
const FEW_SURVIVORS: usize = 8;
/// The weight that earlier episodes keep at each survey.
const MEMORY: f64 = 0.7;
/// A survey ends where so small a share of the games that count is left.
const NEGLIGIBLE: f64 = 1e-3;
/// Late games begin from the last stretch that the first of these shares of games come to, to the last for the second.
const LATE_REACHES: [f64; 2] = [0.97, 0.7];
/// The positions that the episodes of one generation draw from.
const DRAWN_STARTS: u64 = 2048;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Crises {
    /// The growth of the tiles' sum in one stretch.
    length: u64,
    stretches: Vec<Stretch>,
    /// The episodes to play before the next survey.
    until_survey: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stretch {
    starts: Vec<Board>,
    /// Whether the numbers that are tuned play in it.
    counts: bool,
    played: f64,
    lost: f64,
}

impl Stretch {
    /// The chance of a loss in it. It is never quite 0, so that no stretch is left out for good.
    fn risk(&self) -> f64 {
        (self.lost + 0.1) / (self.played + 0.2)
    }

    fn note(&mut self, episodes: &[Outcome]) {
        self.played += episodes.len() as f64;
        self.lost += episodes.iter().filter(|episode| episode.lost_at.is_some()).count() as f64;
    }
}

/// The points that it takes to build the fewest tiles with this sum from 2s.
fn points(sum: u64) -> f64 {
    (1..u64::BITS).map(|rank| f64::from(rank - 1) * (sum & 1 << rank) as f64).sum()
}

impl Crises {
    /// The most cells of a board. Games on larger ones are too long to survey.
    pub const MAX_CELLS: usize = 16;

    pub fn is_sound(&self) -> bool {
        let is_placed = |(stretch, index): (&Stretch, u64)| {
            let is_inside = |board: &Board| board.tiles().sum::<u64>().checked_div(self.length) == Some(index);
            stretch.lost >= 0.0
                && stretch.played >= stretch.lost
                && !stretch.starts.is_empty()
                && stretch.starts.iter().all(is_inside)
        };
        self.stretches.iter().zip(0..).all(is_placed)
    }

    /// Makes `jobs` episodes, from positions that `player` reaches. `phase` is the one that is tuned.
    pub fn prepare(
        &mut self,
        jobs: &mut [Job],
        episodes: Episodes,
        (player, phase): (&Weights, Option<usize>),
        [seed, generation]: [u64; 2],
        play: Play,
    ) -> Result<(), RunError> {
        if self.until_survey == 0 {
            while !self.survey(player, phase, [seed, generation], play)? {
                *self = Self { length: 2 * self.length, ..Self::default() };
            }
        }
        let played = jobs.iter().map(|job| job.seeds.len()).sum::<u64>();
        self.until_survey = self.until_survey.saturating_sub(played * (STRETCHES_PER_GAME / episodes.per_game()));
        let is_late = episodes == Episodes::Late;
        let shares = if is_late { self.late_shares() } else { self.shares().0 };
        let total: f64 = shares.iter().sum();
        if total <= 0.0 {
            return Err(RunError::PhaseUnreached);
        }
        // Evenly spaced draws give each stretch its share.
        let (mut index, mut reached) = (0, shares[0]);
        let draw = |(chance, place): (u64, u64)| {
            while reached < total * (place as f64 + 0.5) / DRAWN_STARTS as f64 && index + 1 < shares.len() {
                index += 1;
                reached += shares[index];
            }
            let starts = &self.stretches[index].starts;
            starts[(chance % starts.len() as u64) as usize].clone()
        };
        let chances = Seeds::new(seed, Purpose::CrisisChoice, [generation, 0], DRAWN_STARTS);
        let starts: Arc<[Board]> = chances.iter().zip(0..).map(draw).collect();
        let stretch = (!is_late).then_some(self.length);
        jobs.iter_mut().for_each(|job| (job.starts, job.stretch) = (Arc::clone(&starts), stretch));
        Ok(())
    }

    /// Plays each stretch from the survivors of the one before. Gives false if the stretches prove too short.
    fn survey(
        &mut self,
        player: &Weights,
        phase: Option<usize>,
        [seed, generation]: [u64; 2],
        play: Play,
    ) -> Result<bool, RunError> {
        let rules = player.rules.complete();
        let largest_spawn = rules.spawn.odds().iter().map(|&(rank, _)| 1 << rank).max().unwrap_or(2);
        self.length = self.length.max(16 * largest_spawn);
        self.stretches.iter_mut().for_each(|it| (it.played, it.lost) = (MEMORY * it.played, MEMORY * it.lost));
        let length = self.length;
        let seeds = |sum: u64| Seeds::new(seed, Purpose::Survey, [generation, sum], SURVEY_ROUNDS * SURVEY_EPISODES);
        let openings = seeds(0).slice(0, SURVEY_EPISODES).iter().map(|seed| Game::new(&rules, seed).board().clone());
        let (mut starts, mut reach, mut counted_reach) = (openings.collect::<Vec<_>>(), 1.0, None);
        for index in 0.. {
            if starts.is_empty() || counted_reach.is_some_and(|first: f64| reach < NEGLIGIBLE * first) {
                break;
            } else if index == STRETCHES_PER_GAME && reach > 0.5 && length < LONGEST_STRETCH {
                return Ok(false);
            }
            self.stretches.resize_with(self.stretches.len().max(index as usize + 1), Stretch::default);
            let stretch = &mut self.stretches[index as usize];
            let mut sums = (index * length..(index + 1) * length).step_by((length / LONGEST_STRETCH).max(2) as usize);
            stretch.counts = sums.any(|sum| player.phase_of([sum]) == phase);
            stretch.starts = std::mem::take(&mut starts);
            let mut job = Job::new(player.clone().into(), seeds(0));
            (job.starts, job.stretch) = (stretch.starts.as_slice().into(), Some(length));
            for round in 0..SURVEY_ROUNDS {
                job.seeds = seeds((index + 1) * length).slice(round * SURVEY_EPISODES, SURVEY_EPISODES);
                let episodes = play(std::slice::from_ref(&job))?.concat();
                stretch.note(&episodes);
                self.until_survey += EPISODES_PER_SURVEYED * SURVEY_EPISODES;
                let board = |it: &Outcome| Board::from_ranks(rules.shape, &it.won_with?[..rules.shape.cells()]).ok();
                let is_next = |board: &Board| board.tiles().sum::<u64>() / length == index + 1;
                starts.extend(episodes.iter().filter_map(board).filter(is_next));
                if starts.len() >= FEW_SURVIVORS {
                    break;
                }
            }
            // Survivors can be past the next stretch already, if that is short.
            if starts.is_empty() && stretch.risk() < 0.5 && length < LONGEST_STRETCH {
                return Ok(false);
            }
            counted_reach = counted_reach.or(stretch.counts.then_some(reach));
            reach *= 1.0 - stretch.risk();
        }
        Ok(true)
    }

    /// Each stretch's share of the episodes, and the mean score of whole games that the risks imply.
    ///
    /// A share is the points that the stretch costs a game, over the root of its risk. That gives the least noise.
    fn shares(&self) -> (Vec<f64>, f64) {
        let mut final_score = points((self.stretches.len() as u64 + 1) * self.length);
        let mut shares = vec![0.0; self.stretches.len()];
        for (index, stretch) in self.stretches.iter().enumerate().rev() {
            let (risk, if_lost) = (stretch.risk(), self.score_if_lost_in(index as u64));
            shares[index + 1..].iter_mut().for_each(|share| *share *= 1.0 - risk);
            let cost = risk * (final_score - if_lost);
            shares[index] = if stretch.counts { cost / risk.sqrt() } else { 0.0 };
            final_score -= cost;
        }
        (shares, final_score)
    }

    /// Most games are lost late in a stretch.
    fn score_if_lost_in(&self, stretch: u64) -> f64 {
        points(stretch * self.length + 3 * self.length / 4)
    }

    /// For each stretch, the share of games that come to it, and what the others add to the mean score.
    fn arrivals(&self) -> impl Iterator<Item = (f64, f64)> {
        self.stretches.iter().zip(0..).scan((1.0, 0.0), |(reach, earlier), (stretch, index)| {
            let arrival = (*reach, *earlier);
            *earlier += *reach * stretch.risk() * self.score_if_lost_in(index);
            *reach *= 1.0 - stretch.risk();
            Some(arrival)
        })
    }

    /// The share of games that make a tile, as the risks imply.
    pub fn chance_of(&self, tile: u64) -> f64 {
        self.arrivals().nth((tile / self.length) as usize).map_or(0.0, |(reach, _)| reach)
    }

    /// The same, as these late games imply.
    pub fn late_chance_of(&self, tile: u64, jobs: &[Job], outcomes: &[Vec<Outcome>]) -> f64 {
        let mut chances = Moments::default();
        for ((places, (reach, _)), index) in self.by_stretch(jobs).into_iter().zip(self.arrivals()).zip(0..) {
            for [candidate, game] in places {
                let is_made = outcomes[candidate][game].has_made(tile);
                chances.push(if tile <= index * self.length {
                    self.chance_of(tile)
                } else {
                    reach * f64::from(is_made)
                });
            }
        }
        chances.mean()
    }

    /// Equal shares for the stretches in which late games begin.
    fn late_shares(&self) -> Vec<f64> {
        let reaches: Vec<f64> = self.arrivals().map(|(reach, _)| reach).collect();
        let first_counted = self.stretches.iter().position(|stretch| stretch.counts).unwrap_or(reaches.len());
        let last_reached_by =
            |share: f64| reaches.iter().rposition(|&reach| reach >= share).unwrap_or(0).max(first_counted);
        let late = last_reached_by(LATE_REACHES[0])..=last_reached_by(LATE_REACHES[1]);
        (0..reaches.len()).map(|index| f64::from(late.contains(&index))).collect()
    }

    /// For each late game, the score of whole games that it speaks for, and its worth. That is the logarithm of its
    /// score over that of the games that began in the same stretch: a rare long game would otherwise decide a rank.
    pub fn late_scores_and_worths(&self, jobs: &[Job], outcomes: &[Vec<Outcome>]) -> [Vec<Vec<f64>>; 2] {
        let from_the_beginning = |(job, games): (&Job, &Vec<Outcome>)| {
            let earlier = job.seeds.iter().map(|seed| points(job.start(seed).map_or(0, |start| start.tiles().sum())));
            earlier.zip(games).map(|(earlier, game)| earlier + game.score).collect()
        };
        let mut scores: Vec<Vec<f64>> = jobs.iter().zip(outcomes).map(from_the_beginning).collect();
        let mut worths = scores.clone();
        for (places, (reach, earlier)) in self.by_stretch(jobs).into_iter().zip(self.arrivals()) {
            let peers: Moments = places.iter().map(|&[candidate, game]| libm::log1p(scores[candidate][game])).collect();
            for [candidate, game] in places {
                let score = scores[candidate][game];
                scores[candidate][game] = earlier + reach * score;
                worths[candidate][game] = libm::log1p(score) - peers.mean();
            }
        }
        [scores, worths]
    }

    /// For each stretch, the candidate and the game of each episode that begins in it.
    fn by_stretch(&self, jobs: &[Job]) -> Vec<Vec<[usize; 2]>> {
        let mut by_stretch = vec![Vec::new(); self.stretches.len()];
        for (candidate, job) in jobs.iter().enumerate() {
            for (game, start) in job.seeds.iter().filter_map(|seed| job.start(seed)).enumerate() {
                by_stretch[(start.tiles().sum::<u64>() / self.length) as usize].push([candidate, game]);
            }
        }
        by_stretch
    }

    /// For each episode of `jobs`, the score of whole games that it speaks for.
    pub fn worths(&mut self, jobs: &[Job], outcomes: &[Vec<Outcome>]) -> Vec<Vec<f64>> {
        let by_stretch = self.by_stretch(jobs);
        let total_share: f64 = self.shares().0.iter().sum();
        let mut worths: Vec<Vec<f64>> = outcomes.iter().map(|episodes| vec![0.0; episodes.len()]).collect();
        for (stretch, places) in self.stretches.iter_mut().zip(by_stretch) {
            let episodes: Vec<Outcome> = places.iter().map(|&[candidate, game]| outcomes[candidate][game]).collect();
            for ([candidate, game], surplus) in places.into_iter().zip(survival_surpluses(&episodes)) {
                worths[candidate][game] = total_share * surplus / stretch.risk().sqrt();
            }
            stretch.note(&episodes);
        }
        let mean_score = self.shares().1;
        worths.iter_mut().flatten().for_each(|worth| *worth += mean_score);
        worths
    }
}

/// For each episode, the losses that its peers had on the way that it came, minus its own: the martingale residual of
/// the Nelson-Aalen estimate. Unlike survival alone, it tells episodes apart where nearly all are lost.
fn survival_surpluses(episodes: &[Outcome]) -> Vec<f64> {
    let mut losses: Vec<_> = episodes.iter().filter_map(|episode| episode.lost_at).collect();
    losses.sort_unstable();
    let mut hazards = vec![0.0];
    for (earlier, sum) in losses.iter().enumerate() {
        let at_risk = episodes.len() - losses.partition_point(|other| other < sum);
        hazards.push(hazards[earlier] + 1.0 / at_risk as f64);
    }
    let surplus = |episode: &Outcome| match episode.lost_at {
        Some(sum) => hazards[losses.partition_point(|&other| other <= sum)] - 1.0,
        None => hazards[losses.len()],
    };
    episodes.iter().map(surplus).collect()
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use super::*;

    #[test]
    fn a_later_loss_is_worth_more_and_the_surpluses_cancel() {
        let episodes = [30, 10, 0, 30].map(|sum| Outcome { lost_at: NonZeroU64::new(sum), ..Outcome::default() });
        let found = survival_surpluses(&episodes).into_iter().map(|surplus| (12.0 * surplus).round());
        assert_eq!(found.collect::<Vec<_>>(), [-1.0, -9.0, 11.0, -1.0]);
    }

    #[test]
    fn a_stretch_is_drawn_by_its_cost_over_the_root_of_its_risk() {
        let stretch = |risk: f64| Stretch { starts: Vec::new(), counts: true, played: 1e12, lost: 1e12 * risk };
        let crises = Crises { length: 16, stretches: vec![stretch(0.25), stretch(0.64)], until_survey: 0 };
        // A loss scores 20 or 68 points, and a game that outlasts both stretches 176.
        let after_first = 0.64 * 68.0 + 0.36 * 176.0;
        let expected = [0.5 * (after_first - 20.0), 0.75 * 0.8 * 108.0, 0.25 * 20.0 + 0.75 * after_first];
        let (shares, score) = crises.shares();
        assert!([shares[0], shares[1], score].iter().zip(expected).all(|(found, it)| (found - it).abs() < 1e-6));
    }
}
