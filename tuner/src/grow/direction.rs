//! The ways in which a player can be given more numbers.

use tune2048_game::Shape;
use tune2048_heuristic::term::{Extent, Parameter, Per, Registry, Scale, USUAL_GROWTH};
use tune2048_heuristic::{Setting, TermUse, Weights};

use super::GrowSettings;
use super::change::{Change, rounded, tied};
use super::invention::{INVENTED, Invention};
use super::slope::{SLOPES, sloped};
use crate::family::joined::scale_term;

/// A change that can be made by any amount, of either sign. By 0 it changes no move.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Direction {
    Term(TermUse),
    Invention(Invention),
    /// The term at `index` gets a list in place of one number, or a number in place of a default.
    Numbers {
        index: usize,
        key: String,
        pattern: Vec<f64>,
    },
    Slope {
        index: usize,
        pattern: [f64; 2],
    },
}

impl Direction {
    /// Every direction but the invented ones.
    pub fn known(player: &Weights, settings: &GrowSettings, registry: &Registry) -> Vec<Self> {
        let shape = player.rules.complete().shape;
        let built_in = || registry.terms().iter().map(|term| TermUse::new(term.name())).collect();
        let terms = settings.terms.clone().unwrap_or_else(built_in).into_iter();
        let is_new = |used: &TermUse| !player.terms.iter().any(|own| own.is_same_term(used));
        let mut all: Vec<Self> = terms.filter(is_new).map(Self::Term).collect();
        for index in settings.open_terms(player) {
            let used = &player.terms[index];
            let Ok(term) = registry.term_of(used) else { continue };
            for parameter in term.parameters().iter().filter(|it| !it.proportional && single(used, it, shape).is_some())
            {
                let numbers = |pattern| Self::Numbers { index, key: parameter.name.clone(), pattern };
                all.extend(patterns(parameter.extent, shape).into_iter().map(numbers));
            }
            all.extend([[1.0, 1.0], [1.0, -1.0]].map(|pattern| Self::Slope { index, pattern }));
        }
        all
    }

    /// Beyond this amount, numbers would leave their ranges.
    pub fn most(&self) -> f64 {
        match self {
            Self::Term(_) | Self::Invention(_) => f64::INFINITY,
            Self::Numbers { .. } => 4.0,
            Self::Slope { .. } => 1.5,
        }
    }

    /// None if the term does not allow it.
    pub fn by(&self, amount: f64, player: &Weights, registry: &Registry) -> Option<Change> {
        let shape = player.rules.complete().shape;
        let changed = |index: usize, used, keys: &[&str], words: &dyn Fn(&str) -> String| {
            let (mut weights, label) = (player.clone(), player.labels().swap_remove(index));
            weights.terms[index] = used;
            pin_labels(&mut weights);
            let keys = keys.iter().map(|&key| key.to_owned()).collect();
            Change { weights, index, keys, words: words(&label), meaning: None, invention: None }
        };
        match self {
            Self::Term(used) => added(used.clone(), amount, player, registry),
            Self::Invention(invention) => {
                let mut used = invention.term(amount < 0.0)?;
                used.label = Some(free_label(INVENTED, player));
                let (meaning, invention) = (Some(invention.words(amount < 0.0)), Some(invention.clone()));
                Some(Change { meaning, invention, ..added(used, amount.abs(), player, registry)? })
            }
            Self::Numbers { index, key, pattern } => {
                let (used, term) = (&player.terms[*index], registry.term_of(&player.terms[*index]).ok()?);
                let parameter = term.parameters().iter().find(|it| it.name == *key)?;
                let base = single(used, parameter, shape)?;
                let number = |place: usize| match (amount * pattern.get(place).unwrap_or(&0.0), parameter.scale) {
                    // An exponent or a growth acts on every rank, and so tells far sooner than a factor.
                    (step, Scale::Log) => rounded(base * libm::exp(step / 8.0)),
                    (step, Scale::Linear) => rounded(base * (1.0 + step)),
                };
                let words = |label: &str| match parameter.extent {
                    Extent::One => format!("tune the {key} of {label}"),
                    Extent::Bands => format!("give {label} a {key} for each band of tiles"),
                    _ => format!("give {label} a list of factors for its {key}"),
                };
                Some(changed(*index, used.clone().with(key, parameter.extent.setting(shape, number)), &[key], &words))
            }
            Self::Slope { index, pattern } => {
                let used = sloped(player, *index, pattern.map(|it| rounded(amount * it)), registry)?;
                Some(changed(*index, used, &SLOPES, &|label| format!("give {label} a slope by row and column")))
            }
        }
    }
}

fn is_nothing(player: &Weights) -> bool {
    player.terms == GrowSettings::nothing().terms
}

/// Writes out the labels that would change if an earlier term were dropped, such as `grid2`.
fn pin_labels(weights: &mut Weights) {
    for (label, used) in weights.labels().into_iter().zip(&mut weights.terms) {
        if !label.eq_ignore_ascii_case(&used.term) {
            used.label = Some(label);
        }
    }
}

fn free_label(stem: &str, player: &Weights) -> String {
    let taken = player.labels();
    let mut labels = (1..).map(|number| format!("{stem}{number}"));
    labels.find(|label| !taken.iter().any(|it| it.eq_ignore_ascii_case(label))).unwrap_or_default()
}

fn added(mut used: TermUse, factor: f64, player: &Weights, registry: &Registry) -> Option<Change> {
    let (term, mut weights) = (registry.term_of(&used).ok()?.into_owned(), player.clone());
    // A term whose sizes grow as the player's do keeps its share of the value from small tiles to large ones.
    let usual = |it: &Parameter| it.name == "growth" && it.default(Shape::STANDARD) == Setting::Number(USUAL_GROWTH);
    let own_growth = player.terms.iter().find_map(|own| own.get("growth"));
    if let Some(growth) = own_growth.filter(|_| used.get("growth").is_none() && term.parameters().iter().any(usual)) {
        used.set("growth", tied(growth));
    }
    for parameter in
        term.parameters().iter().filter(|it| !it.optional && used.get(&it.name).is_none()).collect::<Vec<_>>()
    {
        used.set(&parameter.name, parameter.default(player.rules.complete().shape));
    }
    let is_taken = |label: &String| player.labels().iter().any(|it| it.eq_ignore_ascii_case(label));
    used.label = used.label.map(|label| if is_taken(&label) { free_label(&label, player) } else { label });
    let is_first = is_nothing(player);
    scale_term(&mut used, if is_first { factor.signum() } else { factor }, player.rules.complete().shape, registry);
    for parameter in term.parameters().iter().filter(|it| it.proportional) {
        let ends = used.formula().and_then(|formula| formula.ranges.get(&parameter.name)).map(|range| range.0);
        let [low, high] = ends.unwrap_or([f64::MIN, f64::MAX]);
        used.get_mut(&parameter.name)?.numbers_mut().into_iter().for_each(|it| *it = rounded(*it).clamp(low, high));
        // The first term sets the scale, so its weight can stay at the default.
        if is_first
            && used.get(&parameter.name) == Some(&parameter.default(player.rules.complete().shape))
            && parameter.extent == Extent::One
        {
            used.settings.shift_remove(&parameter.name);
        }
    }
    weights.terms.retain(|_| !is_first);
    let (index, keys) = (weights.terms.len(), used.settings.keys().cloned().collect());
    weights.terms.push(used);
    pin_labels(&mut weights);
    let words = format!("add {}", weights.labels()[index]);
    Some(Change { weights, index, keys, words, meaning: Some(term.summary().to_owned()), invention: None })
}

/// The one number that stands for a parameter which could be written with more.
fn single(used: &TermUse, parameter: &Parameter, shape: Shape) -> Option<f64> {
    match (used.get(&parameter.name), parameter.default(shape)) {
        (Some(&Setting::Number(number)), _) if parameter.extent != Extent::One => Some(number),
        (None, Setting::Number(number)) => Some(number),
        _ => None,
    }
}

/// A few smooth ways in which the numbers of a list can differ. One of them likely gains, if the list can.
fn patterns(extent: Extent, shape: Shape) -> Vec<Vec<f64>> {
    let Some(per) = Per::ALL.into_iter().find(|&per| Extent::of_places(per) == Some(extent)) else {
        return if extent == Extent::One {
            vec![vec![1.0]]
        } else {
            vec![vec![1.0, 0.3, -0.3, -1.0], vec![1.0, -1.0, -1.0, 1.0]]
        };
    };
    // From -1 to 1 along an axis.
    let centre = |cells: &[u8], axis: usize| {
        let sum: usize = cells.iter().map(|&cell| shape.coordinate(cell.into(), axis)).sum();
        2.0 * sum as f64 / (cells.len() * (shape.length(axis) - 1).max(1)) as f64 - 1.0
    };
    let centres: Vec<[f64; 2]> = per.places(shape).iter().map(|cells| [0, 1].map(|axis| centre(cells, axis))).collect();
    let forms: [fn(f64, f64) -> f64; 4] =
        [|x, y| (x + y) / 2.0, |x, y| (x - y) / 2.0, |x, y| x.abs() + y.abs(), |x, y| (1.0 - x) * (1.0 - y) / 4.0];
    let centred = |form: fn(f64, f64) -> f64| {
        let mean = centres.iter().map(|&[x, y]| form(x, y)).sum::<f64>() / centres.len() as f64;
        centres.iter().map(|&[x, y]| form(x, y) - mean).collect()
    };
    forms.into_iter().map(centred).collect()
}
