//! Players set against each other: the words, tables and reports of comparisons, studies and ablations.

pub mod ablation;
mod charts;
pub mod comparison;
mod conditions;
mod curves;
mod pairs;
pub mod study;

pub use conditions::{named_search_words, search_words};
use tune2048_plots::Error;

use crate::page::{File, Report};
use crate::table::Table;

/// Results in the words that the terminal and the report share.
#[derive(Clone, Debug)]
pub struct Results {
    title: String,
    /// What was played.
    conditions: String,
    /// What came of it.
    headline: String,
    /// What makes the figures less than they seem.
    pub warnings: Vec<String>,
    sections: Vec<Section>,
    /// Whole tables, by the stems of their files.
    exports: Vec<(&'static str, Table)>,
}

#[derive(Clone, Debug)]
struct Section {
    heading: &'static str,
    table: Table,
    note: String,
}

impl Results {
    /// For a terminal.
    pub fn to_text(&self) -> String {
        let mut text = tune2048_plots::format::name(&self.conditions) + "\n";
        for Section { table, note, .. } in &self.sections {
            text += &format!("\n{}", table.to_text());
            text.extend((!note.is_empty()).then(|| format!("{note}\n")));
        }
        text + &format!("\n{}\n", tune2048_plots::format::name(&self.headline))
    }

    /// Each table as CSV, JSON and Markdown.
    pub fn table_files(&self) -> Vec<File> {
        let mut files = Vec::new();
        for (stem, table) in &self.exports {
            let formats = [("csv", table.to_csv()), ("json", table.to_json()), ("md", table.to_markdown())];
            files.extend(formats.map(|(ending, text)| File { name: format!("{stem}.{ending}"), bytes: text.into() }));
        }
        files
    }

    /// The top of a report: the words, the ranking chart, and the tables.
    fn report(&self, ranking: &tune2048_plots::chart::Ranking) -> Result<Report, Error> {
        let mut report = Report::new(&self.title);
        report.summary(&self.headline).summary(&self.conditions);
        self.warnings.iter().for_each(|warning| _ = report.warning(warning));
        report.chart("ranking", ranking.draw()?);
        for Section { heading, table, note } in &self.sections {
            report.section(*heading).table(table.clone());
            if !note.is_empty() {
                report.paragraph(note.replace('\n', " "));
            }
        }
        Ok(report)
    }
}
