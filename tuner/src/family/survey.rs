//! Finds every number of an evaluator that could be tuned.

use serde::{Deserialize, Serialize};
use tune2048_heuristic::term::{Extent, Parameter, Registry, Scale};
use tune2048_heuristic::weights::TermSettings;
use tune2048_heuristic::{Loss, Setting, Weights};

use super::dimension::{Dimension, range_holding};
use super::{FamilyError, Fix, Range};

/// Where a group of numbers lives in a weights file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Home {
    Term { index: usize, key: String },
    Loss,
    Margin,
    Cutoff,
}

impl Home {
    /// The numbers of the group.
    pub fn read(&self, weights: &Weights) -> Vec<f64> {
        match self {
            Self::Loss => vec![weights.loss.parts().1],
            Self::Margin => weights.search.margin.into_iter().collect(),
            Self::Cutoff => weights.search.cutoff.into_iter().collect(),
            Self::Term { index, key } => {
                weights.terms.get(*index).and_then(|used| used.get(key)?.numbers()).unwrap_or_default()
            }
        }
    }

    /// Sets the numbers at some places of the group.
    pub fn write(&self, weights: &mut Weights, numbers: impl IntoIterator<Item = (usize, f64)>) {
        let mut numbers = numbers.into_iter();
        let mut only = || numbers.next().map(|(_, number)| number);
        match self {
            Self::Loss => weights.loss = only().map_or(weights.loss, |number| weights.loss.with_number(number)),
            Self::Margin => weights.search.margin = only(),
            Self::Cutoff => weights.search.cutoff = only(),
            Self::Term { index, key } => {
                let setting = weights.terms.get_mut(*index).and_then(|used| used.get_mut(key));
                let mut places = setting.map(Setting::numbers_mut).unwrap_or_default();
                for (place, number) in numbers {
                    places.get_mut(place).into_iter().for_each(|slot| **slot = number);
                }
            }
        }
    }
}

/// One parameter of one term, the loss rule's number, or a pruning setting.
pub(super) struct Group {
    pub home: Home,
    label: String,
    key: String,
    pub setting: Setting,
    pub numbers: Vec<Number>,
    /// Whether it grows in step when all values are scaled.
    pub proportional: bool,
    pub offset_is_idle: fn(&TermSettings) -> bool,
}

pub(super) struct Number {
    pub dimension: Dimension,
    pub free: bool,
    /// Whether the user set its value or its range.
    pub overridden: bool,
}

impl Group {
    fn new(home: Home, label: &str, setting: Setting, declared: &Parameter, free: bool) -> Self {
        let (starts, key, scale) = (setting.numbers().unwrap_or_default(), &declared.name, declared.scale);
        let number = |(place, &start): (usize, &f64)| {
            let is_list = matches!(setting, Setting::List(_));
            let name = if is_list { format!("{label}.{key}[{place}]") } else { format!("{label}.{key}") };
            let held = if scale == Scale::Log { &starts[place..=place] } else { &starts };
            let range = range_holding(declared.range_of(place, starts.len()), scale, held);
            Number { dimension: Dimension { name, start, range, scale, whole: false }, free, overridden: false }
        };
        let numbers = starts.iter().enumerate().map(number).collect();
        let proportional = matches!(home, Home::Loss | Home::Margin);
        Self {
            home,
            label: label.to_owned(),
            key: key.to_owned(),
            setting,
            numbers,
            proportional,
            offset_is_idle: |_| false,
        }
    }

    /// The numbers that `name` means. A term's name alone means those of its numbers that are in use.
    fn named<'a>(&'a mut self, name: &'a str) -> impl Iterator<Item = &'a mut Number> {
        let is = |text: &str| text.eq_ignore_ascii_case(name);
        let (parameter, term) = (is(&format!("{}.{}", self.label, self.key)) || is(&self.key), is(&self.label));
        let meant = move |number: &&mut Number| {
            parameter
                || (term && (number.free || number.overridden))
                || number.dimension.name.eq_ignore_ascii_case(name)
        };
        self.numbers.iter_mut().filter(meant)
    }
}

pub(super) fn survey(weights: &Weights, registry: &Registry) -> Result<Vec<Group>, FamilyError> {
    let (mut groups, shape) = (Vec::new(), weights.rules.complete().shape);
    for (index, (used, label)) in weights.terms.iter().zip(weights.labels()).enumerate() {
        for parameter in registry.term_of(used)?.parameters() {
            let written = used.get(&parameter.name);
            let setting = match written.cloned().unwrap_or_else(|| parameter.default(shape)) {
                Setting::Number(each) if written.is_none() && parameter.optional && parameter.extent != Extent::One => {
                    parameter.extent.setting(shape, |_| each)
                }
                setting => setting,
            };
            let (home, free) =
                (Home::Term { index, key: parameter.name.clone() }, written.is_some() || !parameter.optional);
            let mut group = Group::new(home, &label, setting, parameter, free);
            if let Some(&(ends, scale)) = used.formula().and_then(|formula| formula.ranges.get(&parameter.name)) {
                for number in &mut group.numbers {
                    (number.dimension.range, number.free, number.overridden) = (ends, true, true);
                    number.dimension.scale =
                        scale.unwrap_or(if parameter.proportional { Scale::Log } else { Scale::Linear });
                }
            }
            groups.push(Group {
                proportional: parameter.proportional,
                offset_is_idle: parameter.offset_is_idle,
                ..group
            });
        }
    }
    let (rule, number) = weights.loss.parts();
    let declared = match weights.loss {
        _ if number != 0.0 => [(number / 1e3).min(number * 1e3), (number / 1e3).max(number * 1e3)],
        Loss::Penalty(_) => [0.0, 1e6],
        _ => [-1e6, 1e6],
    };
    let on_log_scale = |key, range| Parameter::new(key, "", 0.0, range).log();
    groups.push(Group::new(Home::Loss, "loss", number.into(), &on_log_scale(rule, declared), true));
    // At a fixed depth, pruning only ever costs points, so tuning it would just switch it off.
    let free = weights.search.nodes.is_some();
    if let Some(margin) = weights.search.margin {
        let declared = if margin > 0.0 { [margin / 1e3, margin * 1e3] } else { [0.0, 1e6] };
        groups.push(Group::new(Home::Margin, "search", margin.into(), &on_log_scale("margin", declared), free));
    }
    if let Some(cutoff) = weights.search.cutoff.filter(|&cutoff| cutoff > 0.0) {
        let mut group = Group::new(Home::Cutoff, "search", cutoff.into(), &on_log_scale("cutoff", [1e-9, 1.0]), free);
        group.numbers.iter_mut().for_each(|number| number.dimension.range = [cutoff.min(1e-9), 1.0]);
        groups.push(group);
    }
    Ok(groups)
}

/// Applies the ranges and then the fixes, so that a list can be opened and part of it held.
pub(super) fn apply(groups: &mut [Group], fixes: &[Fix], ranges: &[Range]) -> Result<(), FamilyError> {
    for range in ranges {
        change(groups, &range.name, |number| {
            (number.free, number.dimension.range) = (true, range.ends);
            number.dimension.scale = range.scale.unwrap_or(number.dimension.scale);
        })?;
    }
    for fix in fixes {
        change(groups, &fix.name, |number| {
            (number.free, number.dimension.start) = (false, fix.value.unwrap_or(number.dimension.start));
        })?;
    }
    let mut free =
        groups.iter().flat_map(|group| &group.numbers).filter(|number| number.free).map(|number| &number.dimension);
    match free.find(|dimension| dimension.within_range(dimension.start) != dimension.start) {
        Some(outside) => Err(FamilyError::StartOutsideRange(outside.clone())),
        None => Ok(()),
    }
}

/// The first of `ranges` that names a search setting.
pub(super) fn range_on_search<'a>(groups: &mut [Group], ranges: &'a [Range]) -> Option<&'a Range> {
    ranges.iter().find(|range| {
        let mut settings = groups.iter_mut().filter(|group| matches!(group.home, Home::Margin | Home::Cutoff));
        settings.any(|group| group.named(&range.name).next().is_some())
    })
}

fn change(groups: &mut [Group], name: &str, change: impl Fn(&mut Number)) -> Result<(), FamilyError> {
    let mut found = false;
    for number in groups.iter_mut().flat_map(|group| group.named(name)) {
        change(number);
        (number.overridden, found) = (true, true);
    }
    if found {
        return Ok(());
    }
    let names = groups.iter().flat_map(|group| [format!("{}.{}", group.label, group.key)]);
    Err(tune2048_heuristic::UnknownName::new("parameter", name, names).into())
}
