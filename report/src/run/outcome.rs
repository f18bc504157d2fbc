//! Charts of what a run ended with.

use tune2048_heuristic::Weights;
use tune2048_heuristic::term::{Extent, Registry};
use tune2048_plots::Error;
use tune2048_plots::chart::{Distributions, HeatMap, TileRates};
use tune2048_text::format;
use tune2048_tuner::tally::Summary;

use super::CHARTS;
use crate::page::Report;
use crate::summary::{CRISES, costliest_crises, distribution, player_rates};

/// Adds how the unseen games of a result and its rivals went. The result comes first.
pub(crate) fn add_games(report: &mut Report, players: &[(&str, &Summary)]) -> Result<(), Error> {
    let ([.., scores_chart, tiles_chart], result) = (CHARTS, players[0].1);
    let games_each = format!("Unseen games of each player: {}.", format::count(result.moments.count()));
    let distributions = Distributions {
        title: "Score distributions".to_owned(),
        subtitle: games_each.clone(),
        x_title: "Score (points)".to_owned(),
        players: players.iter().map(|(name, summary)| distribution(name, summary)).collect(),
    };
    report.section("Games").chart(scores_chart, distributions.draw()?);
    let tiles = || players.iter().flat_map(|(_, summary)| summary.top_tiles());
    let ends = [tiles().min(), tiles().max()].map(|tile| tile.unwrap_or(0));
    let tile_rates = TileRates {
        title: "Tiles reached".to_owned(),
        subtitle: format!("{games_each} Bars are 95% intervals."),
        players: players.iter().map(|(name, summary)| player_rates(name, summary, ends)).collect(),
    };
    // Scores that come from outside tune2048 have no moves and no tiles.
    if result.moves > 0 {
        report.chart(tiles_chart, tile_rates.draw()?);
    }
    if let Some(table) = costliest_crises(result, 10) {
        report.section("Where the result loses its games").paragraph(CRISES.join(" ")).table(table);
    }
    Ok(())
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
