//! The results of `list`.

use std::cmp::Reverse;

use tune2048_app::Result;
use tune2048_app::requests::list::{FamilyEntry, Listing, ParameterEntry, PresetEntry, TermEntry};
use tune2048_heuristic::term::{Extent, Scale};
use tune2048_report::table::{Cell, Table};
use tune2048_report::versus::{RANDOM_SCORE, reach_words};
use tune2048_text::format;

use crate::output::{Output, View};

const FAMILIES: &str = "A family is a preset, a weights file, a term, or several joined by +, such as nneonneo+grid.\n\
    A weights file can also hold terms of your own, as formulas.\n\
    The default is edge-blend. `list FAMILY` shows the numbers that `tune` would move.";

impl View for Listing {
    fn show(&self, output: &Output) -> Result {
        match self {
            Self::Family(family) => output.write(&parameter_table(family).to_text()),
            Self::Catalogue { presets, families, terms } => {
                output.write(&format!("{}\n{FAMILIES}\n\n", preset_table(presets, families).to_text()))?;
                output.line("Terms (* is tuned only if a file or --range names it)")?;
                terms.iter().try_for_each(|term| show_term(term, output))
            }
        }
    }
}

fn parameter_table(family: &FamilyEntry) -> Table {
    let mut table = Table::new(["Parameter", "Start", "Low", "High", "Scale"]);
    for dimension in &family.parameters {
        let [start, low, high] = [dimension.start, dimension.range[0], dimension.range[1]].map(Cell::number);
        table.row([Cell::text(&dimension.name), start, low, high, Cell::text(scale_name(dimension.scale))]);
    }
    table
}

fn preset_table(presets: &[PresetEntry], families: &[FamilyEntry]) -> Table {
    let mut table = Table::new(["Preset", "Score on 4x4", "Search", "Parameters", "What it is"]);
    let mut presets: Vec<&PresetEntry> = presets.iter().collect();
    presets.sort_by_key(|preset| Reverse(preset.mean_score));
    for preset in presets {
        let family = families.iter().find(|family| family.name == preset.name);
        let size = family.map_or_else(Cell::empty, |family| Cell::count(family.parameters.len() as u64));
        let [score, search] = [Cell::count(preset.mean_score.into()), Cell::text(reach_words(&preset.search))];
        table.row([Cell::text(preset.name), score, search, size, Cell::text(preset.summary)]);
    }
    table.row([
        Cell::text("random"),
        Cell::count(RANDOM_SCORE),
        Cell::empty(),
        Cell::empty(),
        Cell::text("Uniformly random legal moves"),
    ]);
    table
}

fn show_term(term: &TermEntry, output: &Output) -> Result {
    output.line("")?;
    output.line(format_args!("{}: {}", term.name, term.summary))?;
    for parameter in &term.parameters {
        let name = format!("{}{}", parameter.name, if parameter.optional { "*" } else { "" });
        output.line(format_args!("  {name:<10} {:<46} {}", values(parameter), parameter.summary))?;
    }
    for choice in &term.choices {
        output.line(format_args!("  {:<10} {:<46} {}", choice.name, choice.options.join(" | "), choice.summary))?;
    }
    Ok(())
}

/// Such as `20, range 0.02 to 20,000 log`.
fn values(parameter: &ParameterEntry) -> String {
    let defaults = parameter.default.numbers().unwrap_or_default();
    let [least, most] = [f64::min, f64::max].map(|pick| defaults.iter().copied().reduce(pick).unwrap_or_default());
    let default = if least < most { format::interval(least, most) } else { format::number(least) };
    let count = if parameter.extent == Extent::One { String::new() } else { format!("{} × ", parameter.count) };
    let range = format::interval(parameter.range[0], parameter.range[1]);
    format!("{count}{default}, range {range} {}", scale_name(parameter.scale))
}

fn scale_name(scale: Scale) -> &'static str {
    if scale == Scale::Log { "log" } else { "linear" }
}
