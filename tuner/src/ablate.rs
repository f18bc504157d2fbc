//! What each term of a player is worth.

use tune2048_game::Rules;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Search, TermUse, Weights};

use crate::Objective;
use crate::batch::{BatchError, Platform};
use crate::compare::{Contest, ContestError, Contestant};
use crate::stats::{Moments, Pair, against_first};
use crate::tally::Summary;

/// A player, and the same without each of its terms in turn. Nothing is tuned again.
#[derive(Clone, Debug)]
pub struct Ablation {
    contest: Contest,
    search: Search,
    labels: Vec<String>,
}

/// What an [`Ablation`] found.
#[derive(Clone, Debug)]
pub struct Losses {
    /// The figures of the whole player.
    pub whole: Summary,
    /// Each term, from the largest loss down.
    pub terms: Vec<Removal>,
    /// What the losses are of: the chance of the goal if there is one, and else the mean score.
    pub objective: Objective,
    /// How all searched.
    pub search: Search,
    /// The game that all played.
    pub rules: Rules,
    /// The seed that their games derive from.
    pub seed: u64,
}

/// The player without one term.
#[derive(Clone, Debug)]
pub struct Removal {
    /// The term's label.
    pub term: String,
    /// The figures without it.
    pub without: Summary,
    /// The whole player against this one, corrected for the number of terms. "Better" means that the term helps.
    pub loss: Pair,
}

impl Ablation {
    /// Checks the player. It and each of its variants will play `games` games of their own.
    ///
    /// A player without its only term values every board alike, and goes by its loss rule and the order of ties.
    /// A term is taken out of every phase.
    pub fn new(weights: &Weights, registry: &Registry, games: u64, seed: u64) -> Result<Self, ContestError> {
        let name = weights.name.as_deref().unwrap_or("the player");
        weights
            .require_terms()
            .map_err(|cause| ContestError::Weights { name: name.to_owned(), cause: cause.into() })?;
        let without = |label: &String| {
            let mut rest = weights.clone();
            for terms in rest.term_lists_mut() {
                let mut labels = Weights::new(terms.clone()).labels().into_iter();
                terms.retain(|_| labels.next().as_ref() != Some(label));
                if terms.is_empty() {
                    terms.push(TermUse::new("constant").with("weight", 0.0));
                }
            }
            Contestant::new(format!("without {label}"), rest.into())
        };
        let mut labels = weights.labels();
        for phase in 0..weights.phases.len() {
            let new: Vec<String> =
                weights.in_phase(Some(phase)).labels().into_iter().filter(|it| !labels.contains(it)).collect();
            labels.extend(new);
        }
        let whole = Contestant::new(name, weights.clone().into());
        let players = [whole].into_iter().chain(labels.iter().map(without)).collect();
        Ok(Self { contest: Contest::of(players, registry, games, seed)?, search: weights.search, labels })
    }

    /// The games of all variants together.
    pub fn games(&self) -> u64 {
        self.contest.most_games()
    }

    /// Plays the games.
    pub fn play(&self, platform: Platform) -> Result<Losses, BatchError> {
        let found = self.contest.play(platform, &mut |_, _, _| ())?;
        let moments: Vec<Moments> =
            found.players.iter().map(|(_, score)| found.objective.moments(&score.summary)).collect();
        let summary = |index: usize| found.players[index].1.summary.clone();
        let removal = |(mut loss, term): (Pair, &String)| {
            loss.ci95 = loss.ci95.map(|ends| found.objective.possible_difference(ends));
            Removal { term: term.clone(), without: summary(loss.b), loss }
        };
        let mut terms: Vec<Removal> = against_first(&moments).into_iter().zip(&self.labels).map(removal).collect();
        terms.sort_by(|a, b| b.loss.difference.total_cmp(&a.loss.difference));
        Ok(Losses {
            whole: summary(0),
            terms,
            objective: found.objective,
            search: self.search,
            rules: found.rules.clone(),
            seed: found.seed,
        })
    }
}
