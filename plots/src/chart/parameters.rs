use plotters::prelude::{Circle, Color};
use plotters::style::text_anchor::HPos;
use tune2048_text::format;

use super::{Axis, AxisScale, Picture};
use crate::Error;
use crate::draw::font::{Font, LABEL, SMALL};
use crate::draw::{Drawn, PX, Pen, palette, px};
use crate::layout::{self, Chart, Coord, Frame, Page, Span};

const MOST_PARAMETERS: usize = 400;
/// The room above a panel for its name and last value.
const CAPTION_HEIGHT: i32 = 42 * PX;
const NAME: Font = Font { size: px(11.5), ..LABEL };

/// How one parameter moved during a run.
#[derive(Debug, Clone, Default)]
pub struct ParameterPath {
    /// The parameter.
    pub name: String,
    /// Its lowest and highest allowed values, which are its panel's bottom and top.
    pub range: [f64; 2],
    /// Linear or log.
    pub scale: AxisScale,
    /// Its value at each of the chart's `steps`.
    pub values: Vec<f64>,
    /// Whether to flag it as having ended on a bound.
    pub on_bound: bool,
}

/// A small panel for each parameter, over one x axis.
#[derive(Debug, Clone, Default)]
pub struct ParameterPaths {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The axis that all panels share.
    pub x: Axis,
    /// Where each value lies on that axis, in rising order.
    pub steps: Vec<f64>,
    /// At most 400.
    pub parameters: Vec<ParameterPath>,
}

impl ParameterPath {
    /// Its range, widened to hold any value outside it, with a tick at each end.
    fn y(&self) -> Coord {
        let shown = || self.range.iter().chain(&self.values).copied().filter(|&value| self.scale.shows(value));
        let mut ends: Vec<f64> = [f64::min, f64::max].iter().filter_map(|pick| shown().reduce(pick)).collect();
        let span = Span::of(shown(), self.scale).unwrap_or(Span::linear(0.0, 1.0));
        // The span is only wider than the ends when they are all but equal.
        ends.dedup_by(|high, low| (*low, *high) != (span.low, span.high));
        Coord { span, ticks: ends.into_iter().map(|end| (end, format::number(end))).collect() }
    }

    fn outcome(&self) -> String {
        let last = self.values.last().copied().unwrap_or(f64::NAN);
        let scale = if self.scale == AxisScale::Log { " (log)" } else { "" };
        match (self.on_bound, (self.range[0]..=self.range[1]).contains(&last)) {
            (true, true) => format!("{}, on a bound{scale}", format::number(last)),
            (true, false) => format!("{}, past a bound{scale}", format::number(last)),
            (false, _) => format!("ends at {}{scale}", format::number(last)),
        }
    }
}

impl ParameterPaths {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("parameters", self.parameters.len(), MOST_PARAMETERS)?;
        Page::draw(&self.title, &self.subtitle, |page| self.fill(page))
    }

    fn fill(&self, page: &mut Page) -> Drawn {
        let count = self.parameters.len();
        let Some(x) = self.x.span(self.steps.iter().copied(), 0.0).filter(|_| count > 0) else { return page.no_data() };
        let rows = count.div_ceil(if page.is_narrow() { 1 } else { 4 });
        let columns = count.div_ceil(rows);
        let height = CAPTION_HEIGHT + (360 / rows as i32).clamp(48, 150) * PX;
        let gutter = self.parameters.iter().map(|parameter| SMALL.widest(parameter.y().labels())).fold(0, i32::max);
        let frame = Frame { left: gutter + 8 * PX, right: 16 * PX, below: 24 * PX };
        let cells = page.strip(height * rows as i32).split_evenly((rows, columns));
        for (index, (parameter, cell)) in self.parameters.iter().zip(cells).enumerate() {
            // Only the lowest panel of a column labels its x axis, and does so below its cell.
            let below = if index + columns >= count { frame.below } else { 0 };
            let area = cell.margin(CAPTION_HEIGHT, -below, 0, 0);
            self.draw_panel(&mut Frame { below, ..frame }.chart(&area, x, parameter.y(), SMALL)?, parameter)?;
        }
        page.strip(frame.below);
        page.line(&self.x.title, LABEL, HPos::Center)
    }

    fn draw_panel(&self, chart: &mut Chart, parameter: &ParameterPath) -> Drawn {
        let panel = chart.plotting_area().strip_coord_spec();
        panel.fill(&palette::PANEL)?;
        layout::mesh(chart, SMALL, |mesh| _ = mesh.disable_mesh())?;

        let color = if parameter.on_bound { palette::VERMILION } else { palette::BLUE };
        let path = self.steps.iter().copied().zip(parameter.values.iter().copied());
        let path = layout::thin(chart, path.filter(|&(x, y)| self.x.scale.shows(x) && parameter.scale.shows(y)));
        layout::draw_line(chart, &path, Pen::solid(color, px(1.5)))?;
        chart.draw_series(path.last().map(|&last| Circle::new(last, px(2.7), color.filled())))?;

        let room = panel.dim_in_pixel().0 as i32 + 14 * PX;
        let font = if parameter.on_bound { SMALL.colored(color) } else { SMALL };
        NAME.write(&panel, &NAME.fit(&parameter.name, room), (0, -24 * PX), HPos::Left)?;
        font.write(&panel, &font.fit(&parameter.outcome(), room), (0, -9 * PX), HPos::Left)
    }
}
