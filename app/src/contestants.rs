//! Several PLAYERs or FAMILYs, under the same search settings.

use tune2048_heuristic::Search;
use tune2048_report::versus::search_words;
use tune2048_tuner::compare::Contestant;
use tune2048_tuner::family::Dimension;

use crate::error::needs;
use crate::players::Resolved;
use crate::{Context, Error, Overrides, PlayerRef, Result};

/// Reads each, with the search settings of its own file.
pub fn resolve(players: &[PlayerRef], overrides: &Overrides, context: &Context) -> Result<Vec<Contestant>> {
    players.iter().map(|player| trimmed(player).resolve(&overrides.only_rules(), context).map(contestant)).collect()
}

/// The same, where they may be programs. Each of those plays once for each place in the lists of `parameters`.
pub fn resolve_any(
    players: &[PlayerRef],
    parameters: &[Vec<Dimension>],
    overrides: &Overrides,
    context: &Context,
) -> Result<Vec<Contestant>> {
    let players: Vec<PlayerRef> = players.iter().map(trimmed).collect();
    let has_program = players.iter().any(|player| player.program_name().is_some());
    needs(("--parameter", !parameters.is_empty()), ("a player of the form exec:COMMAND", has_program))?;
    context.machine.check_move_timeout(has_program)?;
    let variants = parameters.iter().map(Vec::len).max().unwrap_or(1);
    if parameters.iter().any(|values| ![1, variants].contains(&values.len())) {
        return Err(Error::BadInput(format!("each --parameter needs {variants} values, as the longest has, or one")));
    }
    let mut contestants = Vec::new();
    for player in &players {
        let (variants, parameters) =
            if player.program_name().is_some() { (variants, parameters) } else { (1, &[][..]) };
        for variant in 0..variants {
            let chosen: Vec<Dimension> =
                parameters.iter().map(|values| values[variant % values.len()].clone()).collect();
            let mut player = player.resolve_any(&overrides.only_rules(), &chosen, context)?;
            let varied = chosen.iter().zip(parameters).filter(|(_, values)| values.len() > 1);
            player.name.extend(varied.map(|(it, _)| format!(" {}={}", it.name, it.start)));
            contestants.push(contestant(player));
        }
    }
    Ok(contestants)
}

/// A list may have spaces after its commas.
fn trimmed(player: &PlayerRef) -> PlayerRef {
    if let PlayerRef::Named(text) = player { text.trim().into() } else { player.clone() }
}

fn contestant(player: Resolved) -> Contestant {
    let mut contestant = Contestant::new(player.name, player.strategy);
    (contestant.source, contestant.joined_terms) = (player.source, player.joined_terms);
    contestant
}

/// The settings for all. A player whose file names another search would be judged under one that does not suit it,
/// so that is refused unless a flag says how far all look. `remedy` names the flags that settle it.
pub fn shared_search(players: &[Contestant], overrides: &Overrides, remedy: &str) -> Result<Search> {
    let own: Vec<Search> = players.iter().filter_map(Contestant::search).collect();
    let shared = overrides.search(Search::common(&own));
    let named =
        || players.iter().filter_map(|it| Some((&it.name, it.search().filter(|&own| own != Search::default())?)));
    if overrides.sets_reach() || named().all(|(_, own)| overrides.search(own).spelt_out() == shared.spelt_out()) {
        return Ok(shared);
    }
    let searches: Vec<String> =
        named().map(|(name, own)| format!("{name}: {}", search_words(&own).join(", "))).collect();
    Err(Error::BadInput(format!("the players search in different ways ({}). {remedy}", searches.join("; "))))
}
