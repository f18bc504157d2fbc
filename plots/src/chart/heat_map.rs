use super::{AxisScale, Picture};
use crate::draw::font::{Font, LABEL, NOTE, SMALL};
use crate::draw::{Anchor, Rect, Xy, palette};
use crate::layout::{self, Span};
use crate::{Error, format};

const MOST_CELLS: usize = 256;
/// The room left of a block for its row numbers.
const GUTTER: f64 = 28.0;
const GAP: f64 = 12.0;
const ROOM: f64 = layout::RIGHT - layout::LEFT;
const KEY_WIDTH: f64 = 320.0;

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
    fn new(rows: usize, columns: usize, values: &[f64]) -> Self {
        let layers = values.len() / (rows * columns);
        let ems = LABEL.widest(values.iter().map(|&value| format::number(value))) / LABEL.size + 0.6;
        let most_columns = ((ROOM - GUTTER) / (ems * 9.0).max(28.0)) as usize;
        let block_columns = columns.div_ceil(columns.div_ceil(most_columns));
        let abreast = layers.min(4).min((most_columns / (block_columns + 1)).max(1)) as f64;
        let widest = if layers > 8 { (ems * 11.0).max(36.0) } else { 104.0 };
        let width = (((ROOM + GAP) / abreast - GAP - GUTTER) / block_columns as f64).min(widest).floor();
        let height = (width * 0.75).min(400.0 / rows as f64).max(22.0).floor();
        let size = (width / ems).min(height * 0.55).min(16.0);
        Self {
            rows,
            columns,
            block_columns,
            cell: (width, height),
            font: Font { size: (size * 2.0).floor() / 2.0, ..LABEL },
        }
    }

    fn draw_block(&self, picture: &mut Picture, (left, top): Xy, layer: &[f64], first_column: usize, span: Span) {
        let (width, height) = self.cell;
        for (row, values) in layer.chunks(self.columns).enumerate() {
            let y = top + height * row as f64;
            picture.text(row.to_string(), (left - 6.0, y + height / 2.0), Anchor::End, SMALL);
            for (place, &value) in values.iter().skip(first_column).take(self.block_columns).enumerate() {
                let cell = Rect::new((left + width * place as f64, y), width, height);
                if row == 0 {
                    picture.text(
                        (first_column + place).to_string(),
                        (cell.centre().0, top - 9.0),
                        Anchor::Middle,
                        SMALL,
                    );
                }
                let (fill, ink) = match value.is_finite().then(|| span.share(value)) {
                    Some(share) => (palette::heat(share), palette::on_heat(share)),
                    None => (palette::GRID, palette::MUTED),
                };
                picture.block(cell.grown(-1.0), fill);
                picture.text(format::number(value), cell.centre(), Anchor::Middle, self.font.colored(ink));
            }
        }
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
        let mut picture = layout::heading(&self.title, &self.subtitle);
        let Some(span) = Span::of(self.values.iter().copied(), AxisScale::Linear) else {
            return Ok(layout::no_data(picture));
        };
        let (layer_axes, grid) = match &self.shape[..] {
            [layer_axes @ .., rows, columns] => (layer_axes, Grid::new(*rows, *columns, &self.values)),
            _ => (&[][..], Grid::new(1, self.values.len(), &self.values)),
        };
        let layers = self.values.chunks(grid.rows * grid.columns).enumerate();
        let blocks: Vec<_> =
            layers.flat_map(|layer| (0..grid.columns).step_by(grid.block_columns).map(move |at| (layer, at))).collect();
        let caption = |layer| SMALL.fit(&layer_name(layer, layer_axes), 200.0);
        let block_width = (grid.cell.0 * grid.block_columns as f64).max(SMALL.width(&caption(0)));
        let pitch = GUTTER + block_width + GAP;
        let abreast = (((ROOM + GAP) / pitch) as usize).clamp(1, blocks.len());
        // Break lines where the innermost layer axis starts over, if that can be done.
        let abreast = layer_axes.last().filter(|&&run| run <= abreast).map_or(abreast, |run| abreast / run * run);
        let left = layout::CENTRE - (pitch * abreast as f64 - GAP - GUTTER) / 2.0;
        let left = left.max(layout::LEFT + GUTTER);
        for line in blocks.chunks(abreast) {
            let top = picture.height + if layer_axes.is_empty() { 20.0 } else { 36.0 };
            for (place, &((layer, values), first_column)) in line.iter().enumerate() {
                let x = left + pitch * place as f64;
                picture.text(caption(layer), (x, top - 26.0), Anchor::Start, SMALL.colored(palette::INK));
                grid.draw_block(&mut picture, (x, top), values, first_column, span);
            }
            picture.height = top + grid.cell.1 * grid.rows as f64 + 10.0;
        }
        draw_key(&mut picture, span);
        layout::footer(&mut picture, &self.value_title, layout::CENTRE);
        Ok(picture)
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

fn draw_key(picture: &mut Picture, span: Span) {
    const STEPS: u32 = 64;
    let key = Rect::new((layout::CENTRE - KEY_WIDTH / 2.0, picture.height + 10.0), KEY_WIDTH, 12.0);
    for share in (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS)) {
        // Each step runs to the end, under the later ones, so that no seam shows between them.
        picture
            .block(Rect { left: key.left + share * KEY_WIDTH, ..key }, palette::heat(share + 0.5 / f64::from(STEPS)));
    }
    picture.text(format::number(span.low), (key.left - 8.0, key.centre().1), Anchor::End, NOTE);
    picture.text(format::number(span.high), (key.right + 8.0, key.centre().1), Anchor::Start, NOTE);
    picture.height = key.bottom + 4.0;
}
