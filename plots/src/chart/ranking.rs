use plotters::prelude::{Color, RGBColor, Rectangle};
use plotters::style::text_anchor::HPos;
use tune2048_text::format;

use super::{Axis, AxisScale, MOST_SERIES, Picture};
use crate::draw::font::NOTE;
use crate::draw::{Drawn, PX, Pen, palette, px};
use crate::layout::{self, Chart, Key, Page, Span};
use crate::{Error, Estimate};

/// From the last series back.
const COLORS: [RGBColor; 4] = [palette::SKY, RGBColor(196, 203, 211), RGBColor(238, 191, 85), RGBColor(85, 190, 161)];
const BAR_HEIGHT: i32 = 16 * PX;
const WIDEST_NOTE: i32 = 220 * PX;

/// One row of a ranking.
#[derive(Debug, Clone, Default)]
pub struct RankingRow {
    /// The player, family or term.
    pub name: String,
    /// Its value in each series, such as untuned and tuned, where it has one. The last ranks it.
    pub bars: Vec<Option<Estimate>>,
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
    /// The legend's name for each series, if there are several.
    pub series: Vec<String>,
    /// At most 200, in any order.
    pub rows: Vec<RankingRow>,
}

impl Ranking {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("rows", self.rows.len(), MOST_SERIES)?;
        Page::draw(&self.title, &self.subtitle, |page| self.fill(page))
    }

    fn fill(&self, page: &mut Page) -> Drawn {
        let mut ranked: Vec<&RankingRow> = self.rows.iter().collect();
        let rank =
            |row: &RankingRow| row.bars.last().copied().flatten().map(|it| it.value).filter(|value| value.is_finite());
        ranked.sort_by(|a, b| rank(b).unwrap_or(f64::NEG_INFINITY).total_cmp(&rank(a).unwrap_or(f64::NEG_INFINITY)));
        let estimates = || ranked.iter().flat_map(|row| row.bars.iter().flatten().copied());
        let Some(x) = self.x.clone().with_zero().span(estimates().flat_map(Estimate::extent), 0.02) else {
            return page.no_data();
        };

        let count = ranked.iter().map(|row| row.bars.len()).max().unwrap_or(1);
        let color = |series: usize| COLORS[count.saturating_sub(series + 1) % COLORS.len()];
        layout::legend(page, self.series.iter().enumerate().map(|(series, name)| Key::swatch(name, color(series))))?;
        let (has_ends, widest) = (estimates().any(Estimate::is_lopsided), WIDEST_NOTE.min(page.room * 3 / 5));
        let note = |estimate: Estimate| match x.scale {
            AxisScale::Percent => NOTE.fit(&estimate.with_ends(format::percent), widest),
            _ if has_ends => NOTE.fit(&estimate.with_ends(format::number), widest),
            _ => NOTE.fit(&estimate.to_string(), widest),
        };
        let names: Vec<&str> = ranked.iter().map(|row| row.name.as_str()).collect();
        let (height, note_width) = (14 * PX + BAR_HEIGHT * count as i32, NOTE.widest(estimates().map(note)));
        for (row, area) in ranked.iter().zip(page.rows(&names, height, note_width, (x, &self.x.title))?) {
            let mut chart = layout::bare_chart(&area, x, Span::linear(0.0, height.into()))?;
            let mut middle = (height + BAR_HEIGHT * (row.bars.iter().flatten().count() as i32 - 1)) / 2;
            for (series, estimate) in row.bars.iter().enumerate().filter_map(|(series, bar)| Some((series, (*bar)?))) {
                let (value, y, half) = (estimate.value, f64::from(middle), f64::from(BAR_HEIGHT - PX) / 2.0);
                if x.scale.shows(value) {
                    chart
                        .draw_series([Rectangle::new([(0.0, y - half), (value, y + half)], color(series).filled())])?;
                    estimate.ends().map_or(Ok(()), |ends| draw_interval(&mut chart, ends, y))?;
                }
                let font = if series + 1 == count { NOTE.colored(palette::INK) } else { NOTE };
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
