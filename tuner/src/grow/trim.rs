//! Taking away numbers that do nothing.

use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Setting, Weights};

use super::arena::{Arena, LEAST_GAMES, lead};
use super::change::tied;
use crate::batch::BatchError;
use crate::stats::Moments;

/// The log score that a number must be worth, and the most that a whole cut may cost.
const PRICE: f64 = 0.003;
const MOST_LOSS: f64 = 0.02;
const HEATS: usize = 3;
/// The cuts of one step, unless the player has too many numbers.
const MOST_CUTS: usize = 2;

struct Cut {
    weights: Weights,
    words: String,
    saved: f64,
    log_score: Moments,
}

/// The player with at most `most` numbers if that can be, and without useless ones, and each cut in words.
/// `open` gives the terms that may be cut.
pub(super) fn trimmed(
    mut player: Weights,
    open: impl Fn(&Weights) -> Vec<usize>,
    most: usize,
    games: u64,
    arena: &Arena,
) -> Result<(Weights, Vec<String>), BatchError> {
    let (races, mut made) = (player.numbers().saturating_sub(most).max(MOST_CUTS), Vec::new());
    for _ in 0..races {
        let cuts = open(&player).into_iter().flat_map(|index| cuts(&player, index, arena.registry)).collect();
        let Some((cut, loss)) = cheapest(cuts, &player, games / races as u64, arena)? else { break };
        if player.numbers() <= most && loss > (PRICE * cut.saved).min(MOST_LOSS) {
            break;
        }
        player = cut.weights;
        made.push(cut.words);
    }
    Ok((player, made))
}

/// The cut that loses least for each number, and a cautious figure for its loss.
fn cheapest(mut cuts: Vec<Cut>, player: &Weights, games: u64, arena: &Arena) -> Result<Option<(Cut, f64)>, BatchError> {
    let (mut own, players) = (Moments::default(), (games / HEATS as u64 / LEAST_GAMES) as usize);
    arena.chance().thin(&mut cuts, players.saturating_sub(1));
    if cuts.is_empty() {
        return Ok(None);
    }
    for _ in 0..HEATS {
        let each = games / (HEATS * (cuts.len() + 1)) as u64;
        let players = [player].into_iter().chain(cuts.iter().map(|cut| &cut.weights));
        let scores = arena.log_scores(players.map(|it| (it.clone(), each)))?;
        own.merge(&scores[0]);
        cuts.iter_mut().zip(&scores[1..]).for_each(|(cut, score)| cut.log_score.merge(score));
        let cost = |cut: &Cut| (own.mean() - cut.log_score.mean()) / cut.saved;
        cuts.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        cuts.truncate(cuts.len().div_ceil(3));
    }
    let loss = lead(&own, &cuts[0].log_score).iter().sum();
    Ok(Some((cuts.swap_remove(0), loss)))
}

/// The ways to write one term with fewer numbers: not at all, with a list as one number, or with a default.
fn cuts(player: &Weights, index: usize, registry: &Registry) -> Vec<Cut> {
    let (used, label, mut cuts) = (&player.terms[index], &player.labels()[index], Vec::new());
    let mut add = |words: String, change: &dyn Fn(&mut Weights)| {
        let mut weights = player.clone();
        change(&mut weights);
        let saved = player.numbers().saturating_sub(weights.numbers()) as f64;
        if saved > 0.0 && weights.check(registry).is_ok() {
            cuts.push(Cut { weights, words, saved, log_score: Moments::default() });
        }
    };
    add(format!("drop {label}"), &|it| _ = it.terms.remove(index));
    let term = registry.term_of(used);
    for parameter in term.iter().flat_map(|term| term.parameters()).filter(|it| !it.proportional) {
        let key = &parameter.name;
        let is_of_the_formula =
            used.formula().is_some_and(|it| it.parameters.contains(key) || it.ranges.contains_key(key));
        match used.get(key).filter(|_| !is_of_the_formula) {
            Some(list @ Setting::List(_)) => {
                add(format!("tie the {key} of {label} to one number"), &|it| it.terms[index].set(key, tied(list)));
            }
            Some(_) => {
                let words = format!("leave the {key} of {label} at its default");
                add(words, &|it| _ = it.terms[index].settings.shift_remove(key));
            }
            None => {}
        }
    }
    cuts
}
