use plotters::style::text_anchor::HPos;
use tune2048_text::format;

use super::series::Trace;
use super::{Axis, MOST_SERIES, Picture, Series};
use crate::Error;
use crate::draw::font::SMALL;
use crate::draw::{Area, Drawn, PX, Pen, palette, px};
use crate::layout::{self, Chart, Key, Labels, Page};

const LEVEL_DASHES: [[i32; 2]; 3] = [[5 * PX, 5 * PX], [PX, 4 * PX], [12 * PX, 5 * PX]];
const STAGE: Pen = Pen { color: palette::RULE, width: px(1.2), dashes: Some([2 * PX, 4 * PX]) };

/// A named value on one axis, drawn as a line across the plot.
#[derive(Debug, Clone, Default)]
pub struct Mark {
    /// May be empty.
    pub name: String,
    /// Where it crosses its axis.
    pub value: f64,
}

impl Mark {
    /// A mark at this value.
    pub fn new(name: impl Into<String>, value: f64) -> Self {
        Self { name: name.into(), value }
    }
}

/// Curves or joined markers over two axes: fitness, step size, score against time.
#[derive(Debug, Clone, Default)]
pub struct Lines {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// At most 200.
    pub series: Vec<Series>,
    /// At most 200 dashed horizontal lines, named in the legend.
    pub levels: Vec<Mark>,
    /// At most 200 dotted vertical lines, named above the plot where there is room.
    pub stages: Vec<Mark>,
}

impl Lines {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("series", self.series.len(), MOST_SERIES)?;
        Error::check_limit("reference lines", self.levels.len().max(self.stages.len()), MOST_SERIES)?;
        Page::draw(&self.title, &self.subtitle, |page| self.fill(page))
    }

    fn fill(&self, page: &mut Page) -> Drawn {
        let trace = |(index, series)| Trace::new(series, index, self.x.scale, self.y.scale);
        let traces: Vec<Trace> = self.series.iter().enumerate().map(trace).collect();
        let levels = self.levels.iter().filter(|level| self.y.scale.shows(level.value));
        let level_pens = LEVEL_DASHES.map(|dashes| Pen { color: palette::MUTED, width: px(1.4), dashes: Some(dashes) });
        let levels: Vec<(&Mark, Pen)> = levels.zip(level_pens.into_iter().cycle()).collect();
        let mut stages: Vec<&Mark> = self.stages.iter().filter(|stage| self.x.scale.shows(stage.value)).collect();
        stages.sort_by(|a, b| a.value.total_cmp(&b.value));

        let points = || traces.iter().flat_map(|trace| &trace.points);
        let x_margin = if traces.iter().any(Trace::has_markers) { 0.05 } else { 0.0 };
        let x = self.x.span(points().map(|point| point.x).chain(stages.iter().map(|stage| stage.value)), x_margin);
        let y = self.y.span(points().flat_map(|point| point.y.extent()).chain(levels.iter().map(|l| l.0.value)), 0.05);
        let (Some(x), Some(y), Some(_)) = (x, y, points().next()) else { return page.no_data() };

        // Many bands at full strength would hide the lines.
        let band_opacity = if traces.len() > 6 { 0.08 } else { 0.18 };
        let level_keys = levels.iter().map(|&(level, pen)| Key::line(&level.name, pen));
        layout::legend(page, traces.iter().map(|trace| trace.key(band_opacity)).chain(level_keys))?;
        let stage_names = page.strip(if stages.is_empty() { 0 } else { 14 * PX });
        let mut chart = page.plot((x, &self.x.title), (y, &self.y.title))?;
        let mut labels = Labels::default();
        traces.iter().try_for_each(|trace| trace.draw_band(&mut chart, band_opacity))?;
        draw_stages(&mut chart, &stage_names, &stages)?;
        for (level, pen) in levels {
            let line = [(x.low, level.value), (x.high, level.value)];
            layout::draw_line(&mut chart, &line, pen)?;
            labels.avoid(line.iter().map(|end| chart.backend_coord(end)));
        }
        // Last to first, so that the first series lies on top.
        traces.iter().rev().try_for_each(|trace| trace.draw_line(&mut chart, &mut labels))?;
        for trace in traces.iter().filter(|trace| trace.has_markers()) {
            trace.draw_markers(&mut chart, &mut labels)?;
        }
        match labels.draw(&chart)? {
            0 => Ok(()),
            n => page.line(&format!("Labels left out for lack of room: {}", format::count(n)), SMALL, HPos::Right),
        }
    }
}

fn draw_stages(chart: &mut Chart, names: &Area, stages: &[&Mark]) -> Drawn {
    let (y, origin) = (chart.y_range(), names.get_base_pixel().0);
    let plot_left = chart.plotting_area().get_base_pixel().0 - origin;
    let mut free_from = 0;
    for stage in stages {
        layout::draw_line(chart, &[(stage.value, y.end), (stage.value, y.start)], STAGE)?;
        let name = SMALL.fit(&stage.name, 160 * PX);
        let (x, width) = (chart.backend_coord(&(stage.value, y.end)).0 - origin, SMALL.width(&name));
        let left = (x - width / 2).clamp(plot_left, (names.dim_in_pixel().0 as i32 - width).max(plot_left));
        if left >= free_from {
            SMALL.write(names, &name, (left, 14 * PX), HPos::Left)?;
            free_from = left + width + 8 * PX;
        }
    }
    Ok(())
}
