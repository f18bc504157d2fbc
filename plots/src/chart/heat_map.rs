use plotters::prelude::{BLACK, ChartBuilder, Color, Rectangle, TRANSPARENT, Text, ViridisRGB, WHITE};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use tune2048_text::format;

use super::{AxisScale, Picture};
use crate::Error;
use crate::draw::font::{Font, LABEL, NOTE, SMALL};
use crate::draw::{Area, Drawn, PX, Xy, palette};
use crate::layout::{self, Coord, Frame, Page, Span};

const MOST_CELLS: usize = 256;
/// The room left of a block for its row numbers.
const GUTTER: i32 = 28 * PX;
/// The room above a block for its caption, and again for its column numbers.
const LINE: i32 = 18 * PX;
const GAP: i32 = 12 * PX;
const KEY_WIDTH: i32 = 400 * PX;

/// A coloured cell for each value, with the number in it. Rows, columns and layers count from 0.
#[derive(Debug, Clone, Default)]
pub struct HeatMap {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The title of the colour key, with its unit.
    pub value_title: String,
    /// The length of each axis. The last two are rows and columns; any before them make layers, drawn side by side.
    pub shape: Vec<usize>,
    /// At most 256, with the last axis running fastest.
    pub values: Vec<f64>,
}

/// The sizes that all blocks of cells share.
struct Grid {
    rows: usize,
    columns: usize,
    /// A layer too wide for the picture is cut into blocks of so many columns.
    block_columns: usize,
    cell: Xy,
    font: Font,
}

impl Grid {
    fn new(rows: usize, columns: usize, values: &[f64], room: i32) -> Self {
        let layers = values.len() / (rows * columns);
        let widest = LABEL.widest(values.iter().map(|&value| format::number(value))) + 8 * PX;
        let width_at = |font_size: i32| widest * font_size / LABEL.size;
        let most_columns = ((room - GUTTER) / width_at(SMALL.size).max(28 * PX)).max(1) as usize;
        let block_columns = columns.div_ceil(columns.div_ceil(most_columns));
        let abreast = layers.min(4).min((most_columns / (block_columns + 1)).max(1)) as i32;
        let most_width = if layers > 8 { width_at(11 * PX).max(36 * PX) } else { 104 * PX };
        let width = (((room + GAP) / abreast - GAP - GUTTER) / block_columns as i32).min(most_width);
        let height = (width * 3 / 4).min(400 * PX / rows as i32).max(22 * PX);
        let size = (LABEL.size * width / widest).min(height * 55 / 100).min(16 * PX);
        Self { rows, columns, block_columns, cell: (width, height), font: Font { size, ..LABEL } }
    }

    fn draw_block(&self, area: &Area, layer: &[f64], first_column: usize, span: Span) -> Drawn {
        let columns = first_column..self.columns.min(first_column + self.block_columns);
        // Rows count downwards, so they lie at negative heights.
        let ticks = |cells: std::ops::Range<usize>, sign: f64| cells.map(move |at| (sign * at as f64, at.to_string()));
        let x = Span::linear(first_column as f64 - 0.5, (first_column + self.block_columns) as f64 - 0.5);
        let x = Coord { span: x, ticks: ticks(columns.clone(), 1.0).collect() };
        let y = Coord { span: Span::linear(0.5 - self.rows as f64, 0.5), ticks: ticks(0..self.rows, -1.0).collect() };
        let mut builder = ChartBuilder::on(area);
        let mut chart = builder.y_label_area_size(GUTTER).top_x_label_area_size(LINE).build_cartesian_2d(x, y)?;
        layout::mesh(&mut chart, SMALL, |mesh| {
            _ = mesh.disable_mesh().axis_style(TRANSPARENT).set_all_tick_mark_size(2 * PX)
        })?;
        for (row, column) in (0..self.rows).flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let (value, x, y) = (layer[row * self.columns + column], column as f64, -(row as f64));
            let (fill, ink) = match value.is_finite().then(|| span.share(value)) {
                Some(share) => (ViridisRGB::get_color(share), if share < 0.45 { WHITE } else { BLACK }),
                None => (palette::GRID, palette::MUTED),
            };
            let mut cell = Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], fill.filled());
            cell.set_margin(PX as u32, PX as u32, PX as u32, PX as u32);
            chart.draw_series([cell])?;
            let style = self.font.colored(ink).style().pos(Pos::new(HPos::Center, VPos::Center));
            chart.draw_series([Text::new(format::number(value), (x, y), style)])?;
        }
        Ok(())
    }
}

impl HeatMap {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("cells", self.values.len(), MOST_CELLS)?;
        let cells = self.shape.iter().try_fold(1_usize, |cells, &length| cells.checked_mul(length));
        if !self.values.is_empty() && cells != Some(self.values.len()) {
            return Err(Error::ShapeMismatch { shape: self.shape.clone(), values: self.values.len() });
        }
        Page::draw(&self.title, &self.subtitle, |page| self.fill(page))
    }

    fn fill(&self, page: &mut Page) -> Drawn {
        let Some(span) = Span::of(self.values.iter().copied(), AxisScale::Linear) else { return page.no_data() };
        let (layer_axes, grid) = match &self.shape[..] {
            [layer_axes @ .., rows, columns] => (layer_axes, Grid::new(*rows, *columns, &self.values, page.room)),
            _ => (&[][..], Grid::new(1, self.values.len(), &self.values, page.room)),
        };
        let layers = self.values.chunks(grid.rows * grid.columns).enumerate();
        let blocks: Vec<_> =
            layers.flat_map(|layer| (0..grid.columns).step_by(grid.block_columns).map(move |at| (layer, at))).collect();
        let caption = |layer| SMALL.fit(&layer_name(layer, layer_axes), 200 * PX);
        let top = if layer_axes.is_empty() { 0 } else { LINE };
        let size = (GUTTER + grid.cell.0 * grid.block_columns as i32, LINE + grid.cell.1 * grid.rows as i32);
        let pitch = size.0.max(GUTTER + SMALL.width(&caption(0))) + GAP;
        let abreast = (((page.room + GAP) / pitch) as usize).clamp(1, blocks.len());
        // Break lines where the innermost layer axis starts over, if that can be done.
        let abreast = layer_axes.last().filter(|&&run| run <= abreast).map_or(abreast, |run| abreast / run * run);
        let left = ((page.room + GAP - GUTTER - pitch * abreast as i32) / 2).max(0);
        for line in blocks.chunks(abreast) {
            let strip = page.strip(top + size.1 + GAP);
            for (&((layer, values), first_column), place) in line.iter().zip(0..) {
                let area = strip.clone().shrink((left + pitch * place, top), size);
                SMALL.colored(palette::INK).write(&area, &caption(layer), (GUTTER, -LINE / 3), HPos::Left)?;
                grid.draw_block(&area, values, first_column, span)?;
            }
        }
        draw_key(page, span)?;
        page.line(&self.value_title, LABEL, HPos::Center)
    }
}

/// `layer 2` or `layer 0, 1`; nothing on a flat board.
fn layer_name(mut layer: usize, axes: &[usize]) -> String {
    let mut places = Vec::new();
    for length in axes.iter().rev() {
        places.insert(0, (layer % length).to_string());
        layer /= length;
    }
    if places.is_empty() { String::new() } else { format!("layer {}", places.join(", ")) }
}

fn draw_key(page: &mut Page, span: Span) -> Drawn {
    const STEPS: i32 = 64;
    let side = (page.room - KEY_WIDTH).max(0) / 2;
    let area = page.strip(42 * PX).margin(6 * PX, 0, side, side);
    let frame = Frame { left: 0, right: 0, below: 24 * PX };
    let mut chart = frame.chart(&area, span, Span::linear(0.0, 1.0).ticked(0), NOTE)?;
    layout::mesh(&mut chart, NOTE, |mesh| _ = mesh.disable_mesh().disable_y_axis())?;
    let mut bar = ChartBuilder::on(&chart.plotting_area().strip_coord_spec()).build_cartesian_2d(0..STEPS, 0..1)?;
    let color = |step| ViridisRGB::get_color((f64::from(step) + 0.5) / f64::from(STEPS));
    // Each step runs to the end, under the later ones, so that no seam shows between them.
    bar.draw_series((0..STEPS).map(|step| Rectangle::new([(step, 0), (STEPS, 1)], color(step).filled()))).map(drop)
}
