//! The tables that go beside a network's code.

use tune2048_export::{Language, SmallTables, TablesFile};
use tune2048_heuristic::Weights;
use tune2048_heuristic::network::{Network, sha256, with_head_start_apart};
use tune2048_heuristic::weights::NetworkFile;
use tune2048_text::format::{interval, number};

use crate::requests::Eval;
use crate::{Activity, Context, Error, PlayerRef, Result, Seed};

/// Small tables and whole ones each play so many games, on fixed seeds so that an export repeats.
const GAMES: u64 = 400;
/// Deeper games would take hours.
const MOST_DEPTH: u32 = 2;

/// None unless the player is a network. With `max_size`, its `weights` get the small tables in place of their own.
pub fn of(
    name: &str,
    weights: &mut Weights,
    language: Language,
    max_size: Option<usize>,
    context: &Context,
) -> Result<Option<TablesFile>> {
    let Some(file) = &weights.network else { return Ok(None) };
    let (rules, failure) = (weights.rules.complete(), |error| Error::of_network(name, &error));
    let tables = file.load().map_err(failure)?;
    let Some(most_bytes) = max_size.filter(|&most| most < 4 * tables.tuples().entries()) else {
        return Ok(Some(TablesFile::whole(tables, rules.shape, language)?));
    };
    // An entry that is dropped then loses only what it had learned.
    let tables = with_head_start_apart(&tables, rules.shape).map_err(failure)?.map_or(tables, Into::into);
    let network = Network::new(tables, rules.shape).map_err(failure)?;
    let shrink =
        |advance: &(dyn Fn(u64) + Sync)| SmallTables::new(&network, &rules, most_bytes, context.cancel, advance);
    let small = context.during(Activity::Shrinking, SmallTables::survey_moves(&network), shrink)?;

    let depth = weights.search.fixed_depth().unwrap_or(MOST_DEPTH).min(MOST_DEPTH);
    let whole_score = score(name, weights, depth, 1, context)?;
    weights.network = Some(NetworkFile::holding(small.tables.clone(), sha256(&small.content)));
    let small_score = score(name, weights, depth, 2, context)?;
    let cost = format!(
        "At depth {depth} the small tables score {small_score}, and the whole ones {whole_score}.\n\
         Those are means of {GAMES} new games each, with 95% intervals."
    );
    context.note(&cost);
    Ok(Some(TablesFile::small(small, rules.shape, cost)))
}

/// The mean score, with its interval.
fn score(name: &str, weights: &Weights, depth: u32, seed: u64, context: &Context) -> Result<String> {
    let mut weights = weights.clone();
    weights.search = weights.search.at_depth(depth);
    let player = PlayerRef::Given(name.to_owned(), weights.into());
    let scores = Eval { games: Some(GAMES), seed: Seed { seed: Some(seed) }, ..Eval::of(player) }.run(context)?.scores;
    let within = scores.ci95.map_or(String::new(), |it| format!(" ({})", interval(it.low.round(), it.high.round())));
    Ok(number(scores.mean_score.round()) + &within)
}
