//! Checking weights whose shape may not be known yet.

use tune2048_game::Shape;

use crate::term::{Extent, Registry};
use crate::weights::WeightsError;
use crate::{Setting, Weights};

/// Fills in the shape that the weights imply, and refuses what no choice of shape could mend.
pub(super) fn settle(weights: &mut Weights, registry: &Registry) -> Result<(), WeightsError> {
    let mut trial = weights.clone();
    if weights.rules.shape.is_none() {
        let lists = shaped_lists(&mut trial, registry);
        let nested_cells = |extent: Extent, list: &Setting| extent == Extent::Cells && list.group_lengths().len() > 1;
        let grid = lists.iter().find(|(extent, list)| *extent == Extent::Cells && sizes(list).len() > 1);
        if let Some(shape) = grid.and_then(|(_, list)| implied_shape(list)) {
            weights.rules.shape = Some(shape).filter(|&shape| shape != Shape::STANDARD);
            trial.rules.shape = Some(shape);
        } else {
            // A grid that implies no shape is ragged, and stays to be reported.
            let open = lists.into_iter().filter(|(extent, list)| !nested_cells(*extent, list));
            for (_, list) in open.filter(|(_, list)| matches!(list, Setting::List(_))) {
                *list = Setting::Number(1.0);
            }
        }
    }
    trial.check(registry)
}

/// The settings whose length depends on the shape.
fn shaped_lists<'a>(weights: &'a mut Weights, registry: &Registry) -> Vec<(Extent, &'a mut Setting)> {
    let mut lists = Vec::new();
    for used in weights.term_lists_mut().flatten() {
        let term = registry.term_of(used);
        let parameters = term.as_ref().map_or(&[][..], |term| term.parameters());
        for (key, setting) in &mut used.settings {
            let extent = parameters.iter().find(|parameter| parameter.name == *key).map(|parameter| parameter.extent);
            if let Some(extent @ (Extent::Cells | Extent::Lines | Extent::Pairs | Extent::Blocks)) = extent {
                lists.push((extent, setting));
            }
        }
    }
    lists
}

/// The length of a list, of its first item, of that one's first item, and so on.
fn sizes(setting: &Setting) -> Vec<usize> {
    match setting {
        Setting::List(items) => [vec![items.len()], items.first().map(sizes).unwrap_or_default()].concat(),
        _ => Vec::new(),
    }
}

fn implied_shape(grid: &Setting) -> Option<Shape> {
    let rows = grid.group_lengths();
    // One row of 16 in a second pair of brackets is a flat 4x4 grid.
    if rows == [Shape::STANDARD.cells()] {
        return Some(Shape::STANDARD);
    }
    Shape::new(&sizes(grid)).ok().filter(|&shape| Extent::Cells.groups(shape) == rows)
}
