use plotters::prelude::{Color, RGBColor, Rectangle};
use plotters::style::text_anchor::HPos;

use super::{Axis, MOST_SERIES, Picture};
use crate::draw::font::NOTE;
use crate::draw::{Drawn, PX, Pen, palette, px};
use crate::layout::{self, Chart, Key, Page, Span};
use crate::{Error, Estimate};

const BEFORE: RGBColor = RGBColor(196, 203, 211);
const AFTER: RGBColor = palette::SKY;
const BAR_HEIGHT: i32 = 16 * PX;
const WIDEST_NOTE: i32 = 220 * PX;

/// One row of a ranking.
#[derive(Debug, Clone, Default)]
pub struct RankingRow {
    /// The player, family or term.
    pub name: String,
    /// What it is ranked by.
    pub value: Estimate,
    /// A value to set it against, such as its untuned score.
    pub before: Option<Estimate>,
}

/// Horizontal bars from zero, with intervals, highest first.
#[derive(Debug, Clone, Default)]
pub struct Ranking {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The axis along the bars.
    pub x: Axis,
    /// The legend's name for `value`, shown when a row has two bars.
    pub value_name: String,
    /// The legend's name for `before`.
    pub before_name: String,
    /// At most 200, in any order.
    pub rows: Vec<RankingRow>,
}

impl RankingRow {
    fn bars(&self) -> impl Iterator<Item = (Estimate, RGBColor)> {
        self.before.map(|before| (before, BEFORE)).into_iter().chain([(self.value, AFTER)])
    }
}

impl Ranking {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("rows", self.rows.len(), MOST_SERIES)?;
        Page::draw(&self.title, &self.subtitle, |page| self.fill(page))
    }

    fn fill(&self, page: &mut Page) -> Drawn {
        let mut ranked: Vec<&RankingRow> = self.rows.iter().collect();
        let rank = |row: &RankingRow| if row.value.value.is_finite() { row.value.value } else { f64::NEG_INFINITY };
        ranked.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        let estimates = || ranked.iter().flat_map(|row| row.bars()).map(|(estimate, _)| estimate);
        let Some(x) = self.x.clone().with_zero().span(estimates().flat_map(Estimate::extent), 0.02) else {
            return page.no_data();
        };

        let paired = ranked.iter().any(|row| row.before.is_some());
        if paired {
            layout::legend(page, [Key::swatch(&self.before_name, BEFORE), Key::swatch(&self.value_name, AFTER)])?;
        }
        let note = |estimate: Estimate| NOTE.fit(&estimate.to_string(), WIDEST_NOTE);
        let names: Vec<&str> = ranked.iter().map(|row| row.name.as_str()).collect();
        let (height, note_width) = (if paired { 48 * PX } else { 30 * PX }, NOTE.widest(estimates().map(note)));
        for (row, area) in ranked.iter().zip(page.rows(&names, height, note_width, (x, &self.x.title))?) {
            let mut chart = layout::bare_chart(&area, x, Span::linear(0.0, height.into()))?;
            let mut middle = (height + BAR_HEIGHT * (row.bars().count() as i32 - 1)) / 2;
            for (estimate, color) in row.bars() {
                let (value, y, half) = (estimate.value, f64::from(middle), f64::from(BAR_HEIGHT - PX) / 2.0);
                if x.scale.shows(value) {
                    chart.draw_series([Rectangle::new([(0.0, y - half), (value, y + half)], color.filled())])?;
                    estimate.ends().map_or(Ok(()), |ends| draw_interval(&mut chart, ends, y))?;
                }
                let font = if color == AFTER { NOTE.colored(palette::INK) } else { NOTE };
                let note_end = area.dim_in_pixel().0 as i32 + 14 * PX + note_width;
                font.write(&area, &note(estimate), (note_end, height - middle), HPos::Right)?;
                middle -= BAR_HEIGHT;
            }
            layout::draw_line(&mut chart, &[(0.0, 0.0), (0.0, height.into())], Pen::solid(palette::RULE, PX))?;
        }
        Ok(())
    }
}

/// Plotters' `ErrorBar` has a dot in its middle, which would hide a narrow interval.
fn draw_interval(chart: &mut Chart, [low, high]: [f64; 2], y: f64) -> Drawn {
    let (below, above) = (y - f64::from(px(3.5)), y + f64::from(px(3.5)));
    let line = [(low, below), (low, above), (low, y), (high, y), (high, above), (high, below)];
    layout::draw_line(chart, &line, Pen::solid(palette::INK, px(1.3)))
}
