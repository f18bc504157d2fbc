//! The results of the commands that play games.

use std::path::Path;

use serde::Serialize;
use tune2048_app::requests::eval::Evaluation;
use tune2048_app::requests::grow::Grown;
use tune2048_app::requests::learn::Learned;
use tune2048_app::requests::plot::Plotted;
use tune2048_app::requests::resume::Resumed;
use tune2048_app::{Result, Tuning, Verdicts};
use tune2048_plots::Estimate;
use tune2048_report::run::Conclusion;
use tune2048_report::summary::{CRISES, costliest_crises, mean_score, player_rates};
use tune2048_report::table::{Cell, Table};
use tune2048_text::format;

use crate::output::{Output, View};

impl View for Evaluation {
    fn show(&self, output: &Output) -> Result {
        let (summary, games) = (&self.summary, format::counted(self.scores.games, "game"));
        output.line(format_args!("{}: {games}, seed {}", self.description, self.seed))?;
        let speed = format::number(self.scores.moves_per_second);
        let mut figures = vec![
            ("Mean score", mean_score(summary).or_no_interval()),
            ("Median", Estimate::within(summary.median_score, summary.median_ci95).or_no_interval()),
            ("Best", format::number(summary.max_score)),
            ("Moves", format!("{}, at {speed} a second", format::count(summary.moves))),
        ];
        figures.extend((summary.truncated > 0).then(|| ("Capped games", format::count(summary.truncated))));
        figures.iter().try_for_each(|(name, figure)| output.line(format_args!("  {name:<13}{figure}")))?;

        let mut table = Table::new(["Tile", "Reached (95% interval)"]);
        for (tile, rate) in player_rates("", summary, summary.top_tiles()).rates {
            table.row([Cell::count(tile).shown_as(tile.to_string()), Cell::rate(rate)]);
        }
        output.write(&format!("\n{}", table.to_text()))?;
        let captioned = |table: Table| output.write(&format!("\n{}\n{}", CRISES.join("\n"), table.to_text()));
        costliest_crises(summary, 5).map_or(Ok(()), captioned)
    }

    fn saved(&self) -> Result {
        self.saved.clone()
    }
}

impl View for Tuning {
    fn show(&self, output: &Output) -> Result {
        self.details.iter().try_for_each(|table| output.write(&format!("{}\n", table.to_text())))?;
        show_conclusion(&self.conclusion, output)?;
        output.line(format_args!(
            "{}  {}",
            if self.parameters.is_some() { "Numbers" } else { "Weights" },
            self.best
        ))?;
        self.report.iter().try_for_each(|report| show_report(self.chart.as_deref(), report, output))?;
        self.next.iter().try_for_each(|[purpose, command]| output.line(format_args!("{purpose}  {command}")))
    }
}

impl View for Learned {
    fn show(&self, output: &Output) -> Result {
        show_conclusion(&self.conclusion, output)?;
        output.line(format_args!("Weights  {}", self.best))?;
        self.report.iter().try_for_each(|report| show_report(self.chart.as_deref(), report, output))
    }
}

impl View for Grown {
    fn show(&self, output: &Output) -> Result {
        for step in &self.steps {
            let (Some(term), Some(meaning)) = (&step.term, &step.meaning) else { continue };
            output.line(format_args!("{term}: {meaning}"))?;
            step.formula.iter().try_for_each(|formula| output.line(format_args!("  {formula}")))?;
            step.example.iter().try_for_each(|board| output.line(format_args!("  counts on {board}")))?;
        }
        output.line("")?;
        show_conclusion(&self.conclusion, output)?;
        output.line(format_args!("Weights  {}", self.best))?;
        let report = self.report.iter().map(|page| format!("{page}, with each term in Python"));
        report.into_iter().try_for_each(|report| show_report(self.chart.as_deref(), &report, output))
    }
}

fn show_conclusion(conclusion: &Conclusion, output: &Output) -> Result {
    output.write(&format!("{}\n", conclusion.table.to_text()))?;
    conclusion.lines.iter().try_for_each(|line| output.line(line))?;
    output.line("")
}

fn show_report(chart: Option<&Path>, report: &str, output: &Output) -> Result {
    chart.iter().try_for_each(|chart| output.line(format_args!("Plot     {}", chart.display())))?;
    output.line(format_args!("Report   {report}"))
}

impl<Figures: Serialize> View for Verdicts<Figures> {
    fn show(&self, output: &Output) -> Result {
        output.write(&self.results.to_text())?;
        let Some(files) = &self.files else { return Ok(()) };
        match &files.report {
            Some(page) => output.line(format_args!("Report  {page}")),
            None => output.line(format_args!("Tables  {}", files.folder)),
        }
    }

    fn saved(&self) -> Result {
        self.saved.clone()
    }
}

impl View for Resumed {
    fn show(&self, output: &Output) -> Result {
        match self {
            Self::Run(tuning) => tuning.show(output),
            Self::Growth(grown) => grown.show(output),
            Self::Network(learned) => learned.show(output),
            Self::Study(verdicts) => verdicts.show(output),
        }
    }

    fn saved(&self) -> Result {
        if let Self::Study(verdicts) = self { verdicts.saved() } else { Ok(()) }
    }
}

impl View for Plotted {
    fn show(&self, output: &Output) -> Result {
        output.line(&self.report)
    }
}
