//! An evaluator whose numbers are open for tuning.

mod dimension;
mod overrides;
mod survey;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tune2048_game::Shape;
use tune2048_search::term::Registry;
use tune2048_search::weights::{Problem, UnknownName, WeightsError};
use tune2048_search::{Loss, Player, Setting, Weights};

pub use dimension::Dimension;
pub use overrides::{Fix, Range};
use survey::{Group, Home};

use crate::stats::Moments;

/// Why a family cannot be tuned as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FamilyError {
    /// The starting weights are refused.
    #[error(transparent)]
    Weights(#[from] WeightsError),
    /// A misspelt term or parameter.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// Text that is no [`Fix`].
    #[error("cannot read {0:?}: write NAME or NAME=VALUE, such as empty.weight=20")]
    UnreadableFix(String),
    /// Text that is no [`Range`].
    #[error("cannot read {0:?}: write NAME=LOW:HIGH, such as empty.weight=1:500, and perhaps :log or :linear after it")]
    UnreadableRange(String),
    /// A range whose ends are equal or swapped.
    #[error("the range of {0:?} is empty: its low end must lie below its high end")]
    EmptyRange(String),
    /// A range that leaves out the start.
    #[error("{:?} starts at {}, outside its range of {} to {}", .0.name, .0.start, .0.range[0], .0.range[1])]
    StartOutsideRange(Dimension),
    /// Ranges at whose ends the weights overflow the search.
    #[error("at the ends of the ranges, {0}, or narrower ranges")]
    RangesTooWide(WeightsError),
    /// Every number is fixed.
    #[error("nothing is left to tune: every parameter is fixed")]
    NothingToTune,
    /// More free numbers than [`Family::MAX_DIMENSIONS`].
    #[error("{0} parameters are free, and at most {max} can be tuned", max = Family::MAX_DIMENSIONS)]
    TooManyParameters(usize),
    /// A vector of the wrong length, or with a number that is not finite.
    #[error("this family takes {0} finite numbers")]
    Values(usize),
}

/// Starting weights, and the numbers in them that are free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Family {
    start: Weights,
    dimensions: Vec<Dimension>,
    /// The dimensions, group by group.
    links: Vec<Link>,
    /// Whether the terms' weights keep their geometric mean, since scaling all weights together changes no move.
    pins_scale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Link {
    home: Home,
    /// The places, within the group, of its free numbers.
    places: Vec<usize>,
    proportional: bool,
    /// Whether it keeps its mean, since adding a constant to all of it changes no move.
    pins_mean: bool,
}

impl Family {
    /// The most free numbers.
    pub const MAX_DIMENSIONS: usize = 5_000;

    /// The sum of terms joined by `+`, such as `snake+empty`, each with its defaults.
    pub fn sum_of_terms(terms: &str, registry: &Registry, shape: Shape) -> Result<Weights, UnknownName> {
        let used = terms.split('+').map(|name| Ok(registry.find(name.trim())?.with_defaults(shape)));
        let mut weights = Weights::new(used.collect::<Result<_, UnknownName>>()?);
        weights.name = Some(weights.terms.iter().map(|used| used.term.as_str()).collect::<Vec<_>>().join("+"));
        weights.rules.shape = Some(shape).filter(|&shape| shape != Shape::STANDARD);
        Ok(weights)
    }

    /// Opens every number of `start` for tuning, but as `fixes` and `ranges` say.
    pub fn new(start: Weights, registry: &Registry, fixes: &[Fix], ranges: &[Range]) -> Result<Self, FamilyError> {
        let family = Self::open(start, registry, fixes, ranges)?;
        if family.dimensions.is_empty() { Err(FamilyError::NothingToTune) } else { Ok(family) }
    }

    /// Like [`Family::new`], but every number may be fixed.
    pub(crate) fn open(
        mut start: Weights,
        registry: &Registry,
        fixes: &[Fix],
        ranges: &[Range],
    ) -> Result<Self, FamilyError> {
        Player::new(&start, registry)?;
        let mut groups = survey::survey(&start, registry)?;
        survey::apply(&mut groups, fixes, ranges)?;
        groups.retain(|group| group.numbers.iter().any(|number| number.free || number.overridden));
        for group in &groups {
            if let Home::Term { index, key } = &group.home {
                start.terms[*index].set(key, group.setting.clone());
            }
            group.home.write(&mut start, group.numbers.iter().map(|number| number.dimension.start).enumerate());
        }
        let free = groups.iter().flat_map(|group| &group.numbers).filter(|number| number.free);
        let family = Self {
            dimensions: free.map(|number| number.dimension.clone()).collect(),
            links: groups.iter().filter_map(|group| Link::of(group, &start)).collect(),
            pins_scale: scale_is_idle(&groups, &start),
            start,
        };
        match family.dimensions.len() {
            count if count > Self::MAX_DIMENSIONS => Err(FamilyError::TooManyParameters(count)),
            _ => family.check(registry).map(|()| family),
        }
    }

    /// Makes sure that the start can be played, and the low, the high and the larger ends of the ranges.
    pub(crate) fn check(&self, registry: &Registry) -> Result<(), FamilyError> {
        Player::new(&self.start, registry)?;
        let corners: [fn([f64; 2]) -> f64; 3] =
            [|[low, _]| low, |[_, high]| high, |[low, high]| if -low > high { low } else { high }];
        for end in corners {
            let values: Vec<f64> = self.dimensions.iter().map(|dimension| end(dimension.range)).collect();
            Player::new(&self.weights(&values)?, registry).map_err(|error| match error.problem {
                Problem::TooLarge => FamilyError::RangesTooWide(error),
                _ => error.into(),
            })?;
        }
        Ok(())
    }

    /// The weights that tuning starts from.
    pub fn start(&self) -> &Weights {
        &self.start
    }

    /// The free numbers.
    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    /// The weights with these values of the free numbers.
    pub fn weights(&self, values: &[f64]) -> Result<Weights, FamilyError> {
        if values.len() != self.dimensions.len() || values.iter().any(|value| !value.is_finite()) {
            return Err(FamilyError::Values(self.dimensions.len()));
        }
        Ok(self.fill(values))
    }

    pub(crate) fn fill(&self, values: &[f64]) -> Weights {
        let (mut weights, mut values) = (self.start.clone(), values.iter().copied());
        (weights.description, weights.tuned) = (None, None);
        for link in &self.links {
            link.home.write(&mut weights, link.places.iter().copied().zip(values.by_ref()).collect::<Vec<_>>());
        }
        weights
    }

    /// The values of the free numbers in weights of this family.
    pub(crate) fn values_in(&self, weights: &Weights) -> Vec<f64> {
        let values = |link: &Link| {
            let numbers = link.home.read(weights);
            link.places.iter().map(|&place| numbers.get(place).copied().unwrap_or(f64::NAN)).collect::<Vec<_>>()
        };
        self.links.iter().flat_map(values).collect()
    }

    /// The start, as a point of the unit box that optimizers search.
    pub(crate) fn start_point(&self) -> Vec<f64> {
        self.dimensions.iter().map(|dimension| dimension.position(dimension.start)).collect()
    }

    /// The values at a point of the unit box: pinned, and rounded so that a person can read what was played.
    pub(crate) fn values_at(&self, point: &[f64]) -> Vec<f64> {
        let mut values: Vec<f64> =
            self.dimensions.iter().zip(point).map(|(dimension, &at)| dimension.value(at)).collect();
        let weights = self.spans().filter(|(link, _)| link.proportional && matches!(link.home, Home::Term { .. }));
        let ratios = weights.map(|(link, span)| {
            let starts: Vec<f64> = self.dimensions[span.clone()].iter().map(|dimension| dimension.start).collect();
            link.size(&starts) / link.size(&values[span])
        });
        let logs: Moments = ratios.filter(|ratio| (1e-6..1e6).contains(ratio)).map(libm::log).collect();
        for (link, span) in self.spans() {
            let (values, dimensions) = (&mut values[span.clone()], &self.dimensions[span]);
            let starts: Vec<f64> = dimensions.iter().map(|dimension| dimension.start).collect();
            let (drift, centre) = (link.centre(values), link.centre(&starts));
            let factor = (self.pins_scale && link.proportional).then(|| libm::exp(logs.mean()));
            for (value, dimension) in values.iter_mut().zip(dimensions) {
                *value = round((*value - drift) * factor.unwrap_or(1.0) + centre, dimension);
                if link.home == Home::Loss && self.start.search.fixed_depth() == Some(1) {
                    *value = dimension.start;
                } else if factor.is_none() && !link.pins_mean {
                    *value = dimension.within_range(*value);
                }
            }
        }
        values
    }

    /// Moves the loss rule's number back to its start. At depth 1 it changes no move, so it only wanders.
    pub(crate) fn reset_loss(&self, point: &mut [f64]) {
        for (_, span) in self.spans().filter(|(link, _)| link.home == Home::Loss) {
            span.for_each(|index| point[index] = self.dimensions[index].position(self.dimensions[index].start));
        }
    }

    /// Each group with its dimensions.
    fn spans(&self) -> impl Iterator<Item = (&Link, std::ops::Range<usize>)> {
        let spans = self.links.iter().scan(0, |end, link| {
            *end += link.places.len();
            Some((link, *end - link.places.len()..*end))
        });
        spans.take_while(|(_, span)| span.end <= self.dimensions.len())
    }
}

impl Link {
    fn centre(&self, values: &[f64]) -> f64 {
        if self.pins_mean { Moments::of(values).mean() } else { 0.0 }
    }

    fn size(&self, values: &[f64]) -> f64 {
        let centre = self.centre(values);
        values.iter().map(|value| (value - centre).abs()).sum()
    }

    fn of(group: &Group, start: &Weights) -> Option<Self> {
        let places: Vec<usize> = (0..group.numbers.len()).filter(|&place| group.numbers[place].free).collect();
        // A move keeps the sum of the tiles, so only the differences between a plain grid's weights count.
        let is_plain_grid = |index: usize| {
            let used = &start.terms[index];
            let by_rank = matches!(used.get("of"), Some(Setting::Word(word)) if word.eq_ignore_ascii_case("rank"));
            used.term.eq_ignore_ascii_case("grid") && used.get("power").is_none() && !by_rank
        };
        let pins_mean = matches!(&group.home, Home::Term { index, key } if key == "weights" && is_plain_grid(*index))
            && matches!(start.loss, Loss::Penalty(_))
            && start.search.margin.is_none()
            && places.len() > 1
            && group.numbers.iter().all(|number| !number.overridden);
        (!places.is_empty()).then(|| Self {
            home: group.home.clone(),
            places,
            proportional: group.proportional,
            pins_mean,
        })
    }
}

/// Whether every term has a weight, and nothing that the user set gives the weights a scale.
fn scale_is_idle(groups: &[Group], start: &Weights) -> bool {
    let weights = || groups.iter().filter(|group| group.proportional);
    let has_weight = |term| weights().any(|group| matches!(group.home, Home::Term { index, .. } if index == term));
    let follows =
        |number: &survey::Number| if number.free { !number.overridden } else { number.dimension.start == 0.0 };
    let margin_follows = start.search.margin.is_none() || weights().any(|group| group.home == Home::Margin);
    (0..start.terms.len()).all(has_weight) && margin_follows && weights().flat_map(|group| &group.numbers).all(follows)
}

/// To five digits, or more where the range is narrow.
fn round(value: f64, dimension: &Dimension) -> f64 {
    let narrowness = libm::log10(value.abs() / (dimension.range[1] - dimension.range[0])).ceil().clamp(0.0, 12.0);
    format!("{value:.*e}", 4 + narrowness as usize).parse().unwrap_or(value)
}
