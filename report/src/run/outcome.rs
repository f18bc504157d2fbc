//! Charts of what a run ended with.

use tune2048_plots::chart::{Distributions, HeatMap, TileRates};
use tune2048_plots::format;
use tune2048_search::Weights;
use tune2048_search::term::{Extent, Registry};
use tune2048_tuner::run::RunResult;

use super::players;
use crate::summary::{distribution, player_rates};

fn games_each(result: &RunResult) -> String {
    format!("Unseen games of each player: {}.", format::count(result.score.moments.count()))
}

pub fn distributions(result: &RunResult) -> Distributions {
    Distributions {
        title: "Score distributions".to_owned(),
        subtitle: games_each(result),
        x_title: "Score (points)".to_owned(),
        players: players(result).map(|(name, summary)| distribution(name, summary)).collect(),
    }
}

pub fn tile_rates(result: &RunResult) -> TileRates {
    let tiles: Vec<u64> = players(result).flat_map(|(_, summary)| summary.top_tiles()).collect();
    let ends = [tiles.iter().min(), tiles.iter().max()].map(|tile| tile.copied().unwrap_or(0));
    TileRates {
        title: "Tiles reached".to_owned(),
        subtitle: format!("{} Bars are 95% intervals.", games_each(result)),
        players: players(result).map(|(name, summary)| player_rates(name, summary, ends)).collect(),
    }
}

/// One for each list with a number for every cell.
pub fn heat_maps(weights: &Weights, registry: &Registry) -> Vec<HeatMap> {
    let (shape, mut maps) = (weights.rules.complete().shape, Vec::new());
    for (used, label) in weights.terms.iter().zip(weights.labels()) {
        let Ok(term) = registry.term_of(used) else { continue };
        for parameter in term.parameters().iter().filter(|parameter| parameter.extent == Extent::Cells) {
            let values = used.get(&parameter.name).and_then(|setting| setting.numbers());
            maps.extend(values.filter(|values| values.len() == shape.cells()).map(|values| HeatMap {
                title: format!("{label}.{}", parameter.name),
                subtitle: format!("In best.json: {}.", parameter.summary),
                value_title: "Weight".to_owned(),
                shape: shape.sizes(),
                values,
            }));
        }
    }
    maps
}
