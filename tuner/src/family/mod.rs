//! An evaluator whose numbers are open for tuning.

mod dimension;
mod error;
pub(crate) mod joined;
mod overrides;
mod survey;
#[cfg(test)]
mod tests;

pub use dimension::Dimension;
pub(crate) use dimension::round;
pub use error::FamilyError;
pub use overrides::{Fix, Range};
use serde::{Deserialize, Serialize};
use tune2048_game::Shape;
use tune2048_heuristic::term::{Registry, Term};
use tune2048_heuristic::weights::{Chance, Leaf, PhaseRule, Problem};
use tune2048_heuristic::{Loss, UnknownName, Weights};
use tune2048_search::Player;

use crate::stats::Moments;
use survey::{Group, Home};

/// Starting weights, and the numbers in them that are free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Family {
    start: Weights,
    dimensions: Vec<Dimension>,
    /// The dimensions, group by group.
    links: Vec<Link>,
    /// Whether the terms' weights keep their geometric mean, since scaling all weights together changes no move.
    pins_scale: bool,
    /// The phase of the start that holds the free numbers, unless its own terms do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phase: Option<usize>,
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
    pub const MAX_DIMENSIONS: usize = error::MAX_DIMENSIONS;

    /// The sum of terms joined by `+`, such as `snake+empty`, each with its defaults, on comparable scales.
    pub fn sum_of_terms(terms: &str, registry: &Registry, shape: Shape) -> Result<Weights, UnknownName> {
        let start = if terms.contains('+') { Term::in_a_sum } else { Term::with_defaults };
        let used = terms.split('+').map(|name| Ok(start(registry.find(name.trim())?, shape)));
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

    /// Like [`Family::new`], for one phase if one is given, and with the last `joined` terms at sizes that do no harm.
    pub fn of_sum(
        start: Weights,
        joined: usize,
        phase: Option<PhaseRule>,
        registry: &Registry,
        fixes: &[Fix],
        ranges: &[Range],
    ) -> Result<Self, FamilyError> {
        let open = |start| match phase {
            None => Self::new(start, registry, fixes, ranges),
            Some(when) => Self::of_phase(start, when, registry, fixes, ranges),
        };
        let given = open(start)?;
        if joined == 0 {
            return Ok(given);
        }
        let mut groups = survey::survey(&given.start.in_phase(given.phase), registry)?;
        survey::apply(&mut groups, fixes, ranges)?;
        let has_given_size = |term: usize| {
            let mut weights = groups
                .iter()
                .filter(|it| it.proportional && matches!(it.home, Home::Term { index, .. } if index == term));
            weights.any(|group| group.numbers.iter().any(|number| number.overridden))
        };
        let Some(index) = given.phase else {
            return open(joined::sized(given.start, joined, has_given_size, registry)?);
        };
        // Outside the phase nothing would tune them.
        let mut start = joined::without(given.start.clone(), joined, registry);
        start.phases[index].terms =
            joined::sized(given.start.in_phase(given.phase), joined, has_given_size, registry)?.terms;
        open(start)
    }

    /// Like [`Family::new`], for the numbers of one phase. The start is given that phase if it lacks it.
    fn of_phase(
        mut start: Weights,
        when: PhaseRule,
        registry: &Registry,
        fixes: &[Fix],
        ranges: &[Range],
    ) -> Result<Self, FamilyError> {
        start.require_terms()?;
        if !when.is_possible(&start.rules.complete()) {
            return Err(FamilyError::ImpossiblePhase(when));
        }
        let phase = Some(start.open_phase(when));
        Player::new(&start, registry)?;
        start.swap_phase(phase);
        // All phases share the search settings, so tuning one leaves them alone.
        if let Some(range) = survey::range_on_search(&mut survey::survey(&start, registry)?, ranges) {
            return Err(FamilyError::SharedByPhases(range.name.clone()));
        }
        let (search, mut fixes) = (start.search, fixes.to_vec());
        let shared = [("search.margin", search.margin), ("search.cutoff", search.spelt_out().cutoff)];
        let shared = shared.into_iter().filter(|(_, value)| value.is_some() && search.nodes.is_some());
        fixes.extend(shared.map(|(name, _)| Fix { name: name.to_owned(), value: None }));
        let mut family = Self { phase, ..Self::new(start, registry, &fixes, ranges)? };
        family.start.swap_phase(phase);
        Ok(family)
    }

    pub(crate) fn take_loss_rule(&mut self, rule: Loss) {
        self.start.take_loss_rule(rule);
    }

    pub(crate) fn phase(&self) -> Option<usize> {
        self.phase
    }

    /// Like [`Family::new`], but every number may be fixed.
    pub(crate) fn open(
        start: Weights,
        registry: &Registry,
        fixes: &[Fix],
        ranges: &[Range],
    ) -> Result<Self, FamilyError> {
        // A range may be meant for a term's own default weight, and leave out the one that it has in a sum.
        let (mut alone, shape) = (start.clone(), start.rules.complete().shape);
        for used in &mut alone.terms {
            if let Some(term) = registry.find(&used.term).ok().filter(|term| term.in_a_sum(shape) == *used) {
                *used = term.with_defaults(shape);
            }
        }
        let has_fallback = !ranges.is_empty() && alone.terms != start.terms;
        match Self::open_at(start, registry, fixes, ranges) {
            Err(error) if has_fallback => Self::open_at(alone, registry, fixes, ranges).or(Err(error)),
            family => family,
        }
    }

    fn open_at(mut start: Weights, registry: &Registry, fixes: &[Fix], ranges: &[Range]) -> Result<Self, FamilyError> {
        start.require_terms()?;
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
            phase: None,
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
                Problem::Undefined { .. } => FamilyError::UndefinedInRanges(error),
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
        weights.swap_phase(self.phase);
        for link in &self.links {
            link.home.write(&mut weights, link.places.iter().copied().zip(values.by_ref()).collect::<Vec<_>>());
        }
        weights.swap_phase(self.phase);
        weights
    }

    /// The values of the free numbers in weights of this family.
    pub(crate) fn values_in(&self, weights: &Weights) -> Vec<f64> {
        let weights = &weights.in_phase(self.phase);
        let values = |link: &Link| {
            let numbers = link.home.read(weights);
            link.places.iter().map(|&place| numbers.get(place).copied().unwrap_or(f64::NAN)).collect::<Vec<_>>()
        };
        self.links.iter().flat_map(values).collect()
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
                if link.home == Home::Loss
                    && self.start.search.fixed_depth() == Some(1)
                    && self.values_leaves_before_spawn()
                {
                    *value = dimension.start;
                } else if factor.is_none() && !link.pins_mean {
                    *value = dimension.within_range(*value);
                }
            }
        }
        values
    }

    /// If so, a search of depth 1 meets no lost board, and the loss rule changes no move.
    fn values_leaves_before_spawn(&self) -> bool {
        self.start.search.leaf == Leaf::AfterMove
    }

    /// Moves the loss rule's number back to its start, if at depth 1 it has only wandered.
    pub(crate) fn reset_loss(&self, point: &mut [f64]) {
        for (_, span) in self.spans().filter(|(link, _)| link.home == Home::Loss && self.values_leaves_before_spawn()) {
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
        let pins_mean = matches!(group.home, Home::Term { index, .. } if (group.offset_is_idle)(&start.terms[index].settings))
            && matches!(start.loss, Loss::Penalty(_))
            && start.search.margin.or(start.search.futility).is_none()
            && start.search.chance == Chance::Mean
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
