use plotters::prelude::{Color, RGBColor, Rectangle};
use plotters::style::text_anchor::HPos;
use tune2048_text::format;

use super::{AxisScale, MOST_SERIES, Picture};
use crate::Error;
use crate::draw::font::NOTE;
use crate::draw::{Drawn, PX, Pen, palette, px};
use crate::layout::{self, Chart, Key, Page, Span};

const MEDIAN: Pen = Pen { color: palette::INK, width: px(1.4), dashes: Some([4 * PX, 4 * PX]) };

/// One player's scores.
#[derive(Debug, Clone, Default)]
pub struct Distribution {
    /// The player.
    pub name: String,
    /// Each score, or the middle of a narrow bin, and how many games had it. In any order.
    pub counts: Vec<(f64, u64)>,
    /// The exact median, which binned `counts` only come close to.
    pub median: Option<f64>,
}

/// Histograms on shared bins, with their medians. Several players get a row each, scaled to its own peak.
#[derive(Debug, Clone, Default)]
pub struct Distributions {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The title of the score axis, with its unit.
    pub x_title: String,
    /// At most 200, drawn in this order.
    pub players: Vec<Distribution>,
}

impl Distribution {
    fn shown(&self) -> impl Iterator<Item = (f64, f64)> {
        self.counts.iter().filter(|(score, games)| score.is_finite() && *games > 0).map(|&(s, games)| (s, games as f64))
    }

    fn games(&self) -> f64 {
        self.shown().map(|(_, games)| games).sum()
    }

    fn median(&self) -> Option<f64> {
        self.median.filter(|median| median.is_finite()).or_else(|| self.median_of_counts())
    }

    fn median_of_counts(&self) -> Option<f64> {
        let mut sorted: Vec<(f64, f64)> = self.shown().collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (half, mut seen, mut lower) = (self.games() / 2.0, 0.0, None);
        for (score, games) in sorted {
            seen += games;
            if seen > half {
                return Some(lower.unwrap_or(score) / 2.0 + score / 2.0);
            }
            lower = (seen == half).then_some(score);
        }
        None
    }

    fn median_note(&self) -> String {
        match self.median() {
            Some(median) if self.median == Some(median) => format!("median {}", format::number(median)),
            Some(median) => format!("median about {}", format::roughly(median)),
            None => "no games".to_owned(),
        }
    }
}

/// Bins of one round width.
struct Bins {
    span: Span,
    width: f64,
    count: usize,
}

impl Bins {
    fn covering(scores: Span, games: f64) -> Self {
        let edges = scores.round_values((2.0 * games.sqrt()).clamp(12.0, 100.0) as usize);
        let width = if let [first, second, ..] = edges[..] { second - first } else { 1.0 };
        let (first, last) = ((scores.low / width).floor(), (scores.high / width).floor() + 1.0);
        let span = Span { low: (first * width).max(f64::MIN), high: (last * width).min(f64::MAX), ..scores };
        Self { span, width, count: (last - first) as usize }
    }

    /// The fraction of a player's games in each bin.
    fn shares(&self, player: &Distribution) -> Vec<f64> {
        let (mut shares, total) = (vec![0.0; self.count], player.games());
        for (score, games) in player.shown() {
            let bin = (self.span.share(score) * self.count as f64 + 1e-9) as usize;
            shares[bin.min(self.count - 1)] += games / total;
        }
        shares
    }

    /// Rectangles, since plotters' `Histogram` draws its bars in a different order on every run.
    fn draw(&self, chart: &mut Chart, player: &Distribution, color: RGBColor) -> Drawn {
        let (Span { low, high, .. }, top) = (self.span, chart.y_range().end);
        let edge = |bin: usize| bin as f64 / self.count as f64;
        let edge = |bin| low * (1.0 - edge(bin)) + high * edge(bin);
        // Even one game in a million leaves a mark.
        let least = top * f64::from(px(1.5)) / f64::from(chart.plotting_area().dim_in_pixel().1);
        let filled = self.shares(player).into_iter().enumerate().filter(|&(_, share)| share > 0.0);
        chart.draw_series(filled.map(|(bin, share)| {
            let corners = [(edge(bin), 0.0), (edge(bin + 1), share.max(least))];
            let mut bar = Rectangle::new(corners, palette::tint(color).filled());
            bar.set_margin(0, 0, PX as u32 / 2, PX as u32 / 2);
            bar
        }))?;
        layout::draw_line(chart, &[(low, 0.0), (high, 0.0)], Pen::solid(palette::RULE, PX))?;
        player.median().map_or(Ok(()), |median| layout::draw_line(chart, &[(median, 0.0), (median, top)], MEDIAN))
    }
}

impl Distributions {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("players", self.players.len(), MOST_SERIES)?;
        Page::draw(&self.title, &self.subtitle, |page| self.fill(page))
    }

    fn fill(&self, page: &mut Page) -> Drawn {
        let scores = self.players.iter().flat_map(Distribution::shown).map(|(score, _)| score);
        let Some(scores) = Span::of(scores, AxisScale::Count) else { return page.no_data() };
        let bins = Bins::covering(scores, self.players.iter().map(Distribution::games).fold(0.0, f64::max));
        let x = (bins.span, self.x_title.as_str());
        let width = format::number(bins.width);
        let peak = |player| bins.shares(player).into_iter().fold(1e-3, f64::max);
        let y = |player| Span { scale: AxisScale::Percent, low: 0.0, high: 1.05 * peak(player) };

        if let [player] = &self.players[..] {
            let bars = Key::swatch(&player.name, palette::tint(palette::BLUE));
            layout::legend(page, [bars, Key::line(&player.median_note(), MEDIAN)])?;
            let mut chart = page.plot(x, (y(player), &format!("Games per bin of {width} (%)")))?;
            return bins.draw(&mut chart, player, palette::BLUE);
        }
        let explanation = format!("games per {width}, scaled row by row");
        layout::legend(page, [Key::swatch(&explanation, palette::tint(palette::RULE)), Key::line("median", MEDIAN)])?;
        let names: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        let note_width = NOTE.widest(self.players.iter().map(Distribution::median_note));
        let height = (360 / names.len() as i32).clamp(40, 120) * PX;
        let rows = page.rows(&names, height, note_width, x)?;
        for ((player, row), &color) in self.players.iter().zip(rows).zip(palette::SERIES.iter().cycle()) {
            bins.draw(&mut layout::bare_chart(&row.margin(8 * PX, 0, 0, 0), bins.span, y(player))?, player, color)?;
            let note_end = row.dim_in_pixel().0 as i32 + 14 * PX + note_width;
            NOTE.write(&row, &player.median_note(), (note_end, height / 2), HPos::Right)?;
        }
        Ok(())
    }
}
