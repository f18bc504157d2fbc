//! The constants of the loss rule, the search and the game.

use tune2048_heuristic::weights::{Chance, Phase};
use tune2048_heuristic::{Loss, Weights};

use crate::Language;
use crate::language::Constant::{Count, Number, Numbers};

pub fn shape(weights: &Weights, language: Language) -> String {
    let shape = weights.rules.complete().shape;
    language.constants("The board.", &[("HEIGHT", Count(shape.length(1))), ("WIDTH", Count(shape.length(0)))])
}

pub fn phases(weights: &Weights, language: Language) -> Option<String> {
    let counts = of_phases(weights, 0.0, |phase| phase.when.tiles.into());
    let least = of_phases(weights, 0.0, |phase| phase.when.at_least as f64);
    let heading = "A board has the numbers of its phase. Each phase needs so many different tiles of at least this.";
    let constants = [("PHASE_TILES", Numbers(&counts, counts.len())), ("PHASE_AT_LEAST", Numbers(&least, least.len()))];
    (!weights.phases.is_empty()).then(|| language.constants(heading, &constants))
}

/// What a search does with a lost board, in words, where `number` stands for the rule's number.
pub fn loss_rule(loss: Loss, number: &str) -> String {
    match loss {
        Loss::Penalty(_) if number == "0" => "A lost board keeps its value.".to_owned(),
        Loss::Penalty(_) => format!("A lost board is worth its value minus {number}."),
        Loss::Value(_) => format!("A lost board is worth {number}."),
        Loss::Floor(_) => format!("A lost board is worth {number}, and no position is worth less."),
    }
}

/// A paragraph for each setting that the player uses.
pub fn search(weights: &Weights, language: Language) -> Vec<String> {
    let (search, rules) = (weights.search, weights.rules.complete());
    let cutoff = search.spelt_out().cutoff;
    let losses = of_phases(weights, weights.loss.parts().1, |phase| phase.loss.parts().1);
    let loss = if let [only] = losses[..] { Number(only) } else { Numbers(&losses, losses.len()) };
    let loss_rule = loss_rule(weights.loss, "this");
    let depth = match search.nodes {
        Some(_) => "The moves to look ahead, or 0 for as many as the budget allows.",
        None => "The moves to look ahead.",
    };
    let settings = [
        (loss_rule.as_str(), "LOSS", weights.network.is_none().then_some(loss)),
        (depth, "DEPTH", Some(Count(search.fixed_depth().unwrap_or(0) as usize))),
        (
            "The budget: about so many moves are tried for each one that is played.",
            "NODES",
            search.nodes.map(|it| Number(it as f64)),
        ),
        (
            "A move is not searched if its value lies more than this below the best.",
            "MARGIN",
            search.margin.map(Number),
        ),
        ("The margin where three moves or more are left to search.", "FUTILITY", search.futility.map(Number)),
        ("A position less likely than this is searched one move deep.", "CUTOFF", cutoff.map(Number)),
        ("The most empty cells to try a spawn on.", "SAMPLING", search.sampling.map(|it| Count(it as usize))),
    ];
    let (tiles, odds): (Vec<f64>, Vec<f64>) =
        rules.spawn.odds().iter().map(|&(rank, odds)| ((1_u64 << rank) as f64, odds)).unzip();
    let spawns = [("SPAWN_TILES", Numbers(&tiles, tiles.len())), ("SPAWN_ODDS", Numbers(&odds, odds.len()))];
    // The worst spawn has no odds, unless they decide a cutoff.
    let has_odds = search.chance == Chance::Mean || cutoff.is_some();
    let paragraphs =
        settings.into_iter().filter_map(|(heading, name, value)| Some(language.constants(heading, &[(name, value?)])));
    paragraphs
        .chain([language.constants("The new tiles, from the smallest up.", &spawns[..1 + usize::from(has_odds)])])
        .collect()
}

fn of_phases(weights: &Weights, first: f64, number: fn(&Phase) -> f64) -> Vec<f64> {
    [first].into_iter().chain(weights.phases.iter().map(number)).collect()
}
