use serde::Serialize;
use tune2048_game::Shape;
use tune2048_heuristic::term::{Choice, Extent, Parameter, Scale, Term};
use tune2048_heuristic::{Preset, Search, Setting};
use tune2048_tuner::family::{Dimension, Family};

use crate::players::Resolved;
use crate::{Context, Overrides, PlayerRef, Result};

#[derive(clap::Args)]
pub struct List {
    /// Show this family's free parameters, by the names that --fix and --range take
    pub family: Option<String>,
    #[command(flatten)]
    pub play: Overrides,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Listing {
    Family(FamilyEntry),
    /// `families` are the presets that can be tuned as asked.
    Catalogue {
        presets: Vec<PresetEntry>,
        families: Vec<FamilyEntry>,
        terms: Vec<TermEntry>,
    },
}

#[derive(Serialize)]
pub struct PresetEntry {
    pub name: &'static str,
    pub summary: &'static str,
    /// Under its own search and the standard rules.
    pub mean_score: u32,
    pub search: Search,
}

#[derive(Serialize)]
pub struct FamilyEntry {
    pub name: String,
    pub parameters: Vec<Dimension>,
}

#[derive(Serialize)]
pub struct TermEntry {
    pub name: String,
    pub summary: String,
    pub parameters: Vec<ParameterEntry>,
    pub choices: Vec<Choice>,
}

#[derive(Serialize)]
pub struct ParameterEntry {
    pub name: String,
    pub summary: String,
    pub default: Setting,
    pub range: [f64; 2],
    pub scale: Scale,
    pub extent: Extent,
    pub optional: bool,
    /// How many numbers it holds on the shape asked for.
    #[serde(skip)]
    pub count: usize,
}

impl List {
    pub fn run(self, context: &Context) -> Result<Listing> {
        let start = |name: &str| PlayerRef::from(name).resolve(&self.play, context);
        let family = |name: &str, start: Resolved| -> Result<FamilyEntry> {
            let family =
                Family::of_sum(start.require_weights()?, start.joined_terms, None, context.registry, &[], &[])?;
            Ok(FamilyEntry { name: name.to_owned(), parameters: family.dimensions().to_vec() })
        };
        if let Some(name) = &self.family {
            let start = start(name)?;
            if start.weights().is_some_and(|start| !start.phases.is_empty()) {
                context.note(super::tune::BEFORE_ANY_PHASE);
            }
            return family(name, start).map(Listing::Family);
        }
        let shape = self.play.rules.shape.unwrap_or_default();
        let parameter = |it: &Parameter| {
            let Parameter { name, summary, scale, extent, optional, .. } = it.clone();
            let (default, count) = (it.default(shape), extent.count(shape));
            ParameterEntry { name, summary, default, range: it.range_of(0, 1), scale, extent, optional, count }
        };
        let term = |term: &Term| TermEntry {
            name: term.name().to_owned(),
            summary: term.summary().to_owned(),
            parameters: term.parameters().iter().map(parameter).collect(),
            choices: term.choices().to_vec(),
        };
        let preset = |it: &Preset| {
            let search = it.weights(Shape::STANDARD).search.spelt_out();
            PresetEntry { name: it.name(), summary: it.summary(), mean_score: it.mean_score(), search }
        };
        Ok(Listing::Catalogue {
            presets: Preset::all().iter().map(preset).collect(),
            families: Preset::all().iter().filter_map(|it| family(it.name(), start(it.name()).ok()?).ok()).collect(),
            terms: context.registry.terms().iter().map(term).collect(),
        })
    }
}
