//! Several PLAYERs or FAMILYs, under the same search settings.

use tune2048_search::Search;
use tune2048_tuner::compare::{Contestant, common_search};

use crate::{Context, Overrides, PlayerRef, Result};

/// Reads each, with the search settings of its own file.
pub fn resolve(
    players: &[PlayerRef],
    overrides: &Overrides,
    takes_programs: bool,
    context: &Context,
) -> Result<Vec<Contestant>> {
    let contestant = |player: &PlayerRef| {
        // A list may have spaces after its commas.
        let player = if let PlayerRef::Named(text) = player { &text.trim().into() } else { player };
        let rules = &overrides.only_rules();
        let player =
            if takes_programs { player.resolve_any(rules, &[], context)? } else { player.resolve(rules, context)? };
        let mut contestant = Contestant::new(player.name, player.strategy);
        contestant.source = player.source;
        Ok(contestant)
    };
    players.iter().map(contestant).collect()
}

/// The settings for all, and whether they differ from any player's own in a way that no override asked for.
pub fn shared_search(players: &[Contestant], overrides: &Overrides) -> (Search, bool) {
    let own: Vec<Search> = players.iter().filter_map(Contestant::search).collect();
    let shared = overrides.search(common_search(&own));
    (shared, own.iter().any(|&own| overrides.search(own).spelt_out() != shared.spelt_out()))
}
