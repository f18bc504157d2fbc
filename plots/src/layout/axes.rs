//! Plotters' charts and meshes, with room for their labels.

use plotters::chart::MeshStyle;
use plotters::prelude::{Cartesian2d, ChartBuilder, ChartContext, Color, Ranged, SVGBackend};
use plotters::style::text_anchor::HPos;

use super::{AxisScale, Coord, NAME_WIDTH, Page, Span};
use crate::draw::font::{Font, LABEL, NOTE};
use crate::draw::{Area, Drawn, PX, palette};

const PLOT_HEIGHT: i32 = 350 * PX;
const NARROW_PLOT_HEIGHT: i32 = 260 * PX;
/// On a narrow page, a row's name stands above it in a line of this height.
const NAME_HEIGHT: i32 = 20 * PX;
const TICK: i32 = 4 * PX;

pub type Chart<'a> = ChartContext<'a, SVGBackend<'a>, Cartesian2d<Coord, Coord>>;

/// The room around a plot area, for its labels.
#[derive(Clone, Copy)]
pub struct Frame {
    pub left: i32,
    pub right: i32,
    pub below: i32,
}

impl Frame {
    /// Room for the tick labels and title of an x axis.
    pub const TITLED: Self = Self { left: 0, right: 0, below: 48 * PX };

    /// A chart that fills the area, with as many x ticks as leave their labels apart and inside it.
    pub fn chart<'a>(self, area: &Area<'a>, x: Span, y: Coord, font: Font) -> Drawn<Chart<'a>> {
        let most = if x.scale == AxisScale::Tile { 17 } else { 11 };
        let overhang = font.widest(x.ticked(most).labels()) / 2 + PX;
        let (left, right) = (self.left.max(overhang), self.right.max(overhang));
        let limit = (0, area.dim_in_pixel().0 as i32 - left - right);
        let is_clear = |x: &Coord| {
            let edge = |(value, label): &(f64, String), side: i32| x.map(value, limit) + side * font.width(label) / 2;
            x.ticks.windows(2).all(|pair| edge(&pair[0], 1) + font.size <= edge(&pair[1], -1))
        };
        let x = (1..=most).rev().map(|wanted| x.ticked(wanted)).find(is_clear).unwrap_or(x.ticked(0));
        let mut builder = ChartBuilder::on(area);
        builder.y_label_area_size(left).margin_right(right).x_label_area_size(self.below).build_cartesian_2d(x, y)
    }
}

/// A chart that fills the area and has no axes.
pub fn bare_chart<'a>(area: &Area<'a>, x: Span, y: Span) -> Drawn<Chart<'a>> {
    ChartBuilder::on(area).build_cartesian_2d(x.ticked(0), y.ticked(0))
}

/// Draws the grid, axes and tick labels in the shared style, as changed by `adjust`.
pub fn mesh<'a>(
    chart: &mut Chart<'a>,
    font: Font,
    adjust: impl FnOnce(&mut MeshStyle<'a, '_, Coord, Coord, SVGBackend<'a>>),
) -> Drawn {
    let (x, y) = (chart.as_coord_spec().x_spec().clone(), chart.as_coord_spec().y_spec().clone());
    let (x_label, y_label) = (|value: &f64| x.label(*value), |value: &f64| y.label(*value));
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(palette::GRID.stroke_width(PX as u32))
        .axis_style(palette::RULE.stroke_width(PX as u32))
        .set_all_tick_mark_size(TICK)
        .label_style(font.style())
        .axis_desc_style(LABEL.style())
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label);
    adjust(&mut mesh);
    mesh.draw()
}

impl<'a> Page<'a> {
    /// Adds a full-width chart with its grid and two titled axes.
    pub fn plot(&mut self, (x, x_title): (Span, &str), (y, y_title): (Span, &str)) -> Drawn<Chart<'a>> {
        let (y, height) = (y.ticked(9), if self.is_narrow() { NARROW_PLOT_HEIGHT } else { PLOT_HEIGHT });
        let frame = Frame { left: 34 * PX + NOTE.widest(y.labels()), ..Frame::TITLED };
        self.strip(10 * PX);
        let mut chart = frame.chart(&self.strip(height + frame.below), x, y, NOTE)?;
        let (x_title, y_title) = (LABEL.fit(x_title, self.room - frame.left), LABEL.fit(y_title, height));
        mesh(&mut chart, NOTE, |mesh| _ = mesh.x_desc(x_title).y_desc(y_title))?;
        Ok(chart)
    }

    /// Adds named rows over one x axis, with `note_width` free on their right, and returns each row's area.
    pub fn rows(
        &mut self,
        names: &[&str],
        height: i32,
        note_width: i32,
        (x, title): (Span, &str),
    ) -> Drawn<Vec<Area<'a>>> {
        let ticks = names.iter().zip(0..).map(|(name, row)| (-0.5 - f64::from(row), LABEL.fit(name, NAME_WIDTH)));
        let (ticks, above) = (ticks.filter(|_| !self.is_narrow()), if self.is_narrow() { NAME_HEIGHT } else { 0 });
        let y = Coord { span: Span::linear(-(names.len() as f64), 0.0), ticks: ticks.collect() };
        let frame = Frame { left: LABEL.widest(y.labels()) + 2 * TICK, right: note_width + 14 * PX, ..Frame::TITLED };
        self.strip(6 * PX);
        let mut chart = frame.chart(&self.strip((above + height) * names.len() as i32 + frame.below), x, y, NOTE)?;
        let title = LABEL.fit(title, chart.plotting_area().dim_in_pixel().0 as i32);
        mesh(&mut chart, NOTE, |mesh| _ = mesh.disable_y_mesh().y_label_style(LABEL.style()).x_desc(title))?;
        let rows = chart.plotting_area().strip_coord_spec().split_evenly((names.len(), 1));
        for (row, name) in rows.iter().zip(names).filter(|_| above > 0) {
            LABEL.write(
                row,
                &LABEL.fit(name, self.room - frame.left - 20 * PX),
                (2 * TICK, above - 6 * PX),
                HPos::Left,
            )?;
        }
        Ok(rows.iter().map(|row| row.margin(above, 0, 0, 0)).collect())
    }
}
