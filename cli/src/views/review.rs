//! The mistakes of a game, on one screen.

use tune2048_app::Result;
use tune2048_app::requests::review::{Finding, Findings};
use tune2048_text::format;

use super::board;
use crate::output::{Output, View};

/// The others get a line each.
const MOST_DRAWN: usize = 3;

impl View for Findings {
    fn show(&self, output: &Output) -> Result {
        self.summary.iter().try_for_each(|sentence| output.line(sentence))?;
        let (drawn, others) = self.mistakes.split_at(self.mistakes.len().min(MOST_DRAWN));
        for mistake in drawn {
            let (rows, words) = (board::plain(&mistake.board), [&[heading(mistake)][..], &mistake.sentences].concat());
            output.line("")?;
            for line in 0..rows.len().max(words.len()) {
                let [row, text] = [&rows, &words].map(|lines| lines.get(line).map_or("", String::as_str));
                output.line(format!("{row:width$}   {text}", width = rows[0].len()).trim_end())?;
            }
        }
        let lines = others.iter().map(|it| {
            let [cost, low, high] = [it.figures.cost, it.figures.ci95.low, it.figures.ci95.high].map(format::percent);
            format!("{} {cost} ({low} to {high}) in {} moves.", heading(it), it.figures.horizon)
        });
        others.first().map(|_| String::new()).into_iter().chain(lines).try_for_each(|line| output.line(line))
    }
}

fn heading(Finding { number, line, played, better, .. }: &Finding) -> String {
    let line = line.map(|line| format!(" (line {})", format::count(line as u64))).unwrap_or_default();
    format!("Move {}{line}: {played}, where {better} is better.", format::count(*number as u64))
}
