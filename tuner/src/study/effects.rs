//! What each term adds, from a study of every subset of some terms.

use super::StudyError;
use super::state::StudyState;
use crate::stats::{FamilyMean, Ratio, contrasts};

const MOST_TERMS: usize = 7;

/// What one term adds, or how two terms interact.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub term: String,
    /// For an interaction, the other term.
    pub beside: Option<String>,
    /// The depth, unless a node budget sets it.
    pub depth: Option<u32>,
    /// The score with the term over that without. For an interaction, that ratio beside the other term over that
    /// without it.
    pub ratio: Ratio,
}

/// Every non-empty sum of `terms`. The n-th, counting from 1, has the terms of n's set bits.
pub fn subsets(terms: &[String]) -> Result<Vec<String>, StudyError> {
    let parts: Vec<&str> = terms.iter().flat_map(|term| term.split('+')).collect();
    let is_repeated = |index: usize| parts[..index].iter().any(|part| part.eq_ignore_ascii_case(parts[index]));
    if !(2..=MOST_TERMS).contains(&terms.len()) || (1..parts.len()).any(is_repeated) {
        return Err(StudyError::Setting(format!("a study of subsets takes 2 to {MOST_TERMS} different terms")));
    }
    let sum = |set: usize| {
        (0..terms.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| &*terms[bit]).collect::<Vec<_>>().join("+")
    };
    Ok((1..1 << terms.len()).map(sum).collect())
}

/// At each depth whose families all have a score: each term's effect, and then each two terms' interaction.
pub(super) fn effects(state: &StudyState) -> Vec<Effect> {
    let (terms, mut effects) = (&state.subsets_of, Vec::new());
    for entries in state.groups().map(|group| &state.entries[group]) {
        let means: Option<Vec<FamilyMean>> = entries.iter().map(|entry| entry.mean(state.objective)).collect();
        let Some(means) = means.filter(|means| terms.len() <= MOST_TERMS && means.len() + 1 == 1 << terms.len()) else {
            continue;
        };
        // No terms at all make no player, so each sum is set against a non-empty one.
        let groups = |varied: usize, added: &[usize]| -> Vec<Vec<usize>> {
            let others = || (1..=means.len()).filter(|set| set & varied == 0);
            added.iter().map(|added| others().map(|set| (set | added) - 1).collect()).collect()
        };
        let singles: Vec<_> = (0..terms.len()).map(|a| ((a, None), groups(1 << a, &[1 << a, 0]))).collect();
        let pair = |a: usize, b: usize| ((a, Some(b)), groups(1 << a | 1 << b, &[1 << a | 1 << b, 1 << a, 1 << b, 0]));
        let pairs =
            (0..terms.len()).flat_map(|a| (a + 1..terms.len()).map(move |b| (a, b))).filter(|_| terms.len() > 2);
        let depth = entries[0].start.weights().and_then(|weights| weights.search.fixed_depth());
        for kind in [singles, pairs.map(|(a, b)| pair(a, b)).collect()] {
            let (named, groups): (Vec<_>, Vec<_>) = kind.into_iter().unzip();
            for ((a, b), ratio) in named.into_iter().zip(contrasts(&means, &groups)) {
                effects.push(Effect { term: terms[a].clone(), beside: b.map(|b| terms[b].clone()), depth, ratio });
            }
        }
    }
    effects
}
