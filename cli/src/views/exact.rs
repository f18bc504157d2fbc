//! The results of `bounds` and `solve`.

use tune2048_app::Result;
use tune2048_app::requests::bounds::Limits;
use tune2048_app::requests::solve::{Attempt, Solved};
use tune2048_report::summary::mean_score;
use tune2048_report::table::{Cell, Table};
use tune2048_text::format;

use crate::output::{Output, View};

impl View for Limits {
    fn show(&self, output: &Output) -> Result {
        let figures = [
            ("Largest tile", &self.bounds.max_tile),
            ("Highest score", &self.bounds.max_score),
            ("Most moves", &self.bounds.max_moves),
            ("Most merges", &self.bounds.max_merges),
        ];
        output.line(format_args!("{} with the spawns {}", self.rules.shape, self.rules.spawn))?;
        figures.iter().try_for_each(|(name, bound)| {
            let kind = if bound.is_exact() { "exact" } else { "upper bound" };
            output.line(format_args!("  {name:<15}{bound} ({kind})"))
        })
    }
}

impl View for Solved {
    fn show(&self, output: &Output) -> Result {
        let (rules, solution, attempt) = (&self.rules, &self.solution, self.against.as_ref());
        let [states, distinct] = [solution.states, solution.states_up_to_symmetry].map(format::count);
        let figures = [
            ("Optimal mean score", format::fixed(solution.optimal_mean_score, 2)),
            ("Random mean score", format::fixed(solution.random_mean_score, 2)),
            ("Largest tile", solution.max_tile.to_string()),
            ("Highest score", format::count(solution.max_score)),
            ("Most moves", format::count(solution.max_moves)),
            ("Positions", format!("{states}, or {distinct} up to symmetry")),
        ];
        output.line(format_args!("{} with the spawns {}", rules.shape, rules.spawn))?;
        figures.iter().try_for_each(|(name, figure)| output.line(format_args!("  {name:<20}{figure}")))?;

        let mut table = Table::new(["Tile", "Best chance"].into_iter().chain(attempt.map(|it| it.name.as_str())));
        for best in &solution.best_chances {
            let rate = |it: &Attempt| it.summary.games_reaching(best.tile) as f64 / it.games as f64;
            let cells = [Cell::count(best.tile).shown_as(best.tile.to_string()), Cell::percent(best.chance)];
            table.row(cells.into_iter().chain(attempt.map(rate).map(Cell::percent)));
        }
        output.write(&format!("\n{}", table.to_text()))?;

        let Some(attempt) = attempt else { return Ok(()) };
        let interval = |ends: [f64; 2]| format!("95% interval: {}", ends.map(format::percent).join(" to "));
        output.line("")?;
        output.line(format_args!(
            "{} averages {} in {}: {} of the optimum ({}).",
            attempt.description,
            mean_score(&attempt.summary).or_no_interval(),
            format::counted(attempt.games, "game"),
            format::percent(attempt.share),
            attempt.share_ci95.map_or("no interval".to_owned(), interval),
        ))
    }
}
