//! Players set against each other: the words, tables and reports of comparisons, studies and ablations.

pub mod ablation;
mod charts;
pub mod comparison;
mod conditions;
mod curves;
mod effects;
mod families;
mod pairs;
pub mod study;

pub(crate) use conditions::rule_words;
pub use conditions::{named_search_words, reach_words, search_words};
pub use effects::interaction;
use tune2048_plots::Error;

use crate::page::{File, Report};
use crate::table::Table;

/// The mean score of random moves under the standard rules, to two digits.
pub const RANDOM_SCORE: u64 = 1100;
/// The names of the charts that no run has.
pub const CHARTS: [&str; 2] = ["ranking", "speed"];

/// Results in the words that the terminal and the report share.
#[derive(Clone, Debug)]
pub struct Results {
    title: String,
    /// What was played.
    conditions: String,
    /// What came of it.
    headlines: Vec<String>,
    /// What makes the figures less than they seem.
    pub warnings: Vec<String>,
    sections: Vec<Section>,
    /// Whole tables, by the stems of their files.
    exports: Vec<(&'static str, Table)>,
}

#[derive(Clone, Debug)]
struct Section {
    heading: String,
    table: Table,
    note: String,
    /// Every verdict, for a report.
    matrix: Option<Table>,
}

impl Section {
    fn new(heading: impl Into<String>, table: Table, note: impl Into<String>) -> Self {
        Self { heading: heading.into(), table, note: note.into(), matrix: None }
    }
}

impl Results {
    /// For a terminal.
    pub fn to_text(&self) -> String {
        let mut text = tune2048_text::escape::visible(&self.conditions) + "\n";
        for Section { heading, table, note, .. } in &self.sections {
            // With one ranking, the tables' own headers say enough.
            let heading = if self.headlines.len() > 1 { format!("{heading}\n") } else { String::new() };
            text += &format!("\n{heading}{}", table.to_text());
            text.extend((!note.is_empty()).then(|| format!("{note}\n")));
        }
        text + "\n" + &self.headlines.iter().map(|line| tune2048_text::escape::visible(line) + "\n").collect::<String>()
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
        report.summary(self.headlines.join(" ")).summary(&self.conditions);
        self.warnings.iter().for_each(|warning| _ = report.warning(warning));
        report.chart(CHARTS[0], ranking.draw()?);
        for Section { heading, table, note, matrix } in &self.sections {
            report.section(heading);
            if let Some(matrix) = matrix {
                report
                    .paragraph("Each row against each column: ▲ better, ▽ worse, ? undecided.")
                    .matrix(matrix.clone());
            }
            report.table(table.clone());
            if !note.is_empty() {
                report.paragraph(note.replace('\n', " "));
            }
        }
        Ok(report)
    }
}
