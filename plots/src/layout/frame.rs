use super::ticks::Tick;
use super::{AxisScale, LEFT, NAME_WIDTH, RIGHT, Span, footer};
use crate::draw::font::{Font, LABEL, NOTE};
use crate::draw::{Anchor, Pen, Picture, Rect, Xy, palette};

const GRID: Pen = Pen::solid(palette::GRID, 1.0);
const RULE: Pen = Pen::solid(palette::RULE, 1.0);
const PLOT_HEIGHT: f64 = 350.0;
/// The room under a plot area for its tick labels.
pub const X_AXIS_HEIGHT: f64 = 26.0;

/// A plot area and the values at its edges.
#[derive(Clone, Copy)]
pub struct Frame {
    pub rect: Rect,
    pub x: Span,
    pub y: Span,
}

impl Frame {
    /// Adds a full-width plot area, with its grid and both axes, to the bottom of the picture.
    pub fn add(picture: &mut Picture, (x, x_title): (Span, &str), (y, y_title): (Span, &str)) -> Self {
        let ticks = y.ticks(8);
        let left = LEFT + 34.0 + NOTE.widest(ticks.iter().map(|tick| &tick.label));
        let rect = Rect::new((left, picture.height + 8.0), RIGHT - 12.0 - left, PLOT_HEIGHT);
        for tick in ticks {
            let level = rect.bottom - tick.share * PLOT_HEIGHT;
            picture.line([(rect.left, level), (rect.right, level)], GRID);
            picture.text(tick.label, (rect.left - 8.0, level), Anchor::End, NOTE);
        }
        picture.text(LABEL.fit(y_title, PLOT_HEIGHT), (LEFT + 6.0, rect.centre().1), Anchor::Upward, LABEL);
        x_axis(picture, rect, x, x_title);
        Self { rect, x, y }
    }

    pub fn x_at(self, x: f64) -> f64 {
        across(self.rect, self.x.share(x))
    }

    pub fn y_at(self, y: f64) -> f64 {
        self.rect.bottom - self.y.share(y) * (self.rect.bottom - self.rect.top)
    }

    pub fn at(self, x: f64, y: f64) -> Xy {
        (self.x_at(x), self.y_at(y))
    }

    /// Labels the x axis alone, between a left and a right edge.
    pub fn label_x(self, picture: &mut Picture, font: Font, edges: [f64; 2]) {
        for (centre, tick) in x_ticks(self.rect, self.x, font, edges) {
            picture.text(tick.label, (centre, self.rect.bottom + 13.0), Anchor::Middle, font);
            let x = across(self.rect, tick.share);
            picture.line([(x, self.rect.bottom), (x, self.rect.bottom + 3.0)], RULE);
        }
    }
}

/// Named rows over one x axis, with a column of notes on the right.
pub struct Rows {
    rect: Rect,
    x: Span,
    row_height: f64,
}

impl Rows {
    /// Adds a row for each name to the bottom of the picture, leaving `note_width` free on the right.
    pub fn add(
        picture: &mut Picture,
        names: &[&str],
        row_height: f64,
        note_width: f64,
        (x, title): (Span, &str),
    ) -> Self {
        let names: Vec<String> = names.iter().map(|name| LABEL.fit(name, NAME_WIDTH)).collect();
        let left = LEFT + LABEL.widest(&names) + 12.0;
        let height = row_height * names.len() as f64;
        let rect = Rect::new((left, picture.height + 4.0), RIGHT - note_width - 14.0 - left, height);
        let rows = Self { rect, x, row_height };
        for (index, name) in names.into_iter().enumerate() {
            picture.text(name, (left - 12.0, rows.row(index).centre().1), Anchor::End, LABEL);
        }
        x_axis(picture, rect, x, title);
        rows
    }

    pub fn row(&self, index: usize) -> Rect {
        let top = self.rect.top + self.row_height * index as f64;
        Rect { top, bottom: top + self.row_height, ..self.rect }
    }

    /// A row as a plot area of its own, with a little air above it.
    pub fn frame(&self, index: usize, y: Span) -> Frame {
        let row = self.row(index);
        Frame { rect: Rect { top: row.top + 8.0, ..row }, x: self.x, y }
    }

    pub fn x_at(&self, x: f64) -> f64 {
        across(self.rect, self.x.share(x))
    }
}

fn across(rect: Rect, share: f64) -> f64 {
    rect.left + share * (rect.right - rect.left)
}

/// Draws the vertical grid and the axis under `rect`, and ends the picture with the axis's title.
fn x_axis(picture: &mut Picture, rect: Rect, span: Span, title: &str) {
    for (centre, tick) in x_ticks(rect, span, NOTE, [6.0, Picture::WIDTH - 6.0]) {
        let x = across(rect, tick.share);
        picture.line([(x, rect.top), (x, rect.bottom)], GRID);
        picture.line([(x, rect.bottom), (x, rect.bottom + 4.0)], RULE);
        picture.text(tick.label, (centre, rect.bottom + 16.0), Anchor::Middle, NOTE);
    }
    picture.line([(rect.left, rect.bottom), (rect.right, rect.bottom)], RULE);
    picture.height = rect.bottom + X_AXIS_HEIGHT + 4.0;
    footer(picture, title, rect.centre().0);
}

/// The densest ticks whose labels keep apart and between the edges, each with its label's centre.
fn x_ticks(rect: Rect, span: Span, font: Font, [left, right]: [f64; 2]) -> Vec<(f64, Tick)> {
    let half = |tick: &Tick| font.width(&tick.label) / 2.0;
    let centre = |tick: &Tick| across(rect, tick.share).min(right - half(tick)).max(left + half(tick));
    let apart = |pair: &[Tick]| centre(&pair[1]) - centre(&pair[0]) >= half(&pair[0]) + half(&pair[1]) + font.size;
    let most = if span.scale == AxisScale::Tile { 16 } else { 10 };
    let fitting = (1..=most).rev().map(|wanted| span.ticks(wanted)).find(|ticks| ticks.windows(2).all(apart));
    fitting.into_iter().flatten().map(|tick| (centre(&tick), tick)).collect()
}
