//! A factor that changes evenly with the row and the column.

use tune2048_heuristic::term::{Extent, Parameter, Per, Registry};
use tune2048_heuristic::{TermUse, Weights};

use super::invention::{INVENTED, LONGEST_FORMULA};

/// The parameters of a slope: for each row, and for each column.
pub(super) const SLOPES: [&str; 2] = ["p", "q"];
const SLOPE: &str = " * (1 + p * row + q * col)";

pub(super) fn has_slope(used: &TermUse) -> bool {
    used.formula().is_some_and(|formula| formula.value.ends_with(SLOPE))
}

/// The term at `index` as a formula with these slopes, if it can have any.
pub(super) fn sloped(player: &Weights, index: usize, slopes: [f64; 2], registry: &Registry) -> Option<TermUse> {
    let (used, shape) = (&player.terms[index], player.rules.complete().shape);
    let term = registry.term_of(used).ok()?;
    let (per, text) = term.text(used, shape)?;
    let has_places = |it: &Parameter| {
        !matches!(it.extent, Extent::One | Extent::Bands) && (!it.optional || used.get(&it.name).is_some())
    };
    let has_ranges = used.formula().is_some_and(|formula| !formula.ranges.is_empty());
    if per == Per::Board || has_ranges || term.parameters().iter().any(has_places) {
        return None;
    }
    let (parts, value) = text.split_at(last_statement(&text));
    let text = format!("{parts}({}){SLOPE}", value.trim());
    let label = player.labels().swap_remove(index);
    if label.starts_with(INVENTED) && text.len() > LONGEST_FORMULA {
        return None;
    }
    let setting = |it: &Parameter| used.get(&it.name).cloned().unwrap_or_else(|| it.default(shape));
    let is_read = |it: &&Parameter| it.extent == Extent::One && !it.proportional;
    let read =
        term.parameters().iter().filter(is_read).map(|it| Some((it.name.as_str(), *setting(it).numbers()?.first()?)));
    let parameters: Vec<(&str, f64)> = read.chain(SLOPES.into_iter().zip(slopes).map(Some)).collect::<Option<_>>()?;
    let mut sloped = TermUse::of_formula(per, text, &parameters)?;
    // A formula has defaults of its own.
    let plain = registry.term_of(&sloped).ok()?.into_owned();
    for parameter in term.parameters().iter().filter(|it| !is_read(it) && !it.optional) {
        let default = plain.parameters().iter().find(|it| it.name == parameter.name)?.default(shape);
        if used.get(&parameter.name).is_some() || setting(parameter) != default {
            sloped.set(&parameter.name, setting(parameter));
        }
    }
    sloped.label = Some(label);
    Some(sloped)
}

/// Where a formula's value begins, after its named parts.
fn last_statement(text: &str) -> usize {
    let (mut depth, mut start) = (0, 0);
    for (offset, letter) in text.trim_end().char_indices() {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ';' | '\n' if depth == 0 => start = offset + 1,
            ' ' if offset == start => start += 1,
            _ => {}
        }
    }
    start
}

#[cfg(test)]
mod tests {
    use tune2048_game::Board;
    use tune2048_heuristic::Evaluator;

    use super::*;
    use crate::grow::direction::Direction;

    fn value(weights: &Weights) -> f64 {
        let board: Board = "128 64 32 4 / 8 8 16 2 / 2 0 2 4 / 4 2 4 0".parse().unwrap();
        Evaluator::of_each_phase(weights, &Registry::default()).unwrap()[0].terms(&board)[0].1
    }

    #[test]
    fn a_level_slope_changes_no_value_of_any_term() {
        let (registry, mut sloping) = (Registry::default(), Vec::new());
        for term in registry.terms() {
            let player = Weights::new(vec![TermUse::new(term.name())]);
            if let Some(change) = (Direction::Slope { index: 0, pattern: [1.0; 2] }).by(0.0, &player, &registry) {
                assert!((value(&change.weights) - value(&player)).abs() < 1e-6, "{}", term.name());
                sloping.push(term.name());
            }
        }
        assert!(["tiles", "rises", "peaks", "pits", "mass"].iter().all(|it| sloping.contains(it)), "{sloping:?}");
        assert!(!sloping.contains(&"grid") && !sloping.contains(&"snake"));
    }

    #[test]
    fn a_slope_grows_with_the_row_and_the_column() {
        let (registry, player) = (Registry::default(), Weights::new(vec![TermUse::new("empty")]));
        let change = Direction::Slope { index: 0, pattern: [1.0, -1.0] }.by(0.5, &player, &registry).unwrap();
        assert_eq!(value(&change.weights), 20.0 * (1.5 + 1.0));
        assert_eq!(value(&change.undone(&change.weights).unwrap()), 20.0 * 2.0);
    }
}
