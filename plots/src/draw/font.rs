//! Text in DejaVu Sans, measured here because plotters' SVG backend only guesses at widths.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, OutlineCurve};
use plotters::prelude::{FontDesc, FontStyle, RGBColor, TextStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use tiny_skia::{Path, PathBuilder, Transform};
use tune2048_text::escape;
use unicode_width::UnicodeWidthChar;

use super::{Area, Drawn, PX, Xy, palette, px};

const UNITS_PER_EM: f32 = 2048.0;
/// Plotters' SVG backend divides every font size by this.
const SIZE_PER_EM: f64 = 1.24;
/// More than any line can hold, even of the narrowest letter.
const MOST_CHARACTERS: usize = 300;

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the compiled-in font is valid"))
});

#[derive(Debug, Clone, Copy)]
pub struct Font {
    pub size: i32,
    pub bold: bool,
    pub color: RGBColor,
}

pub const TITLE: Font = Font { size: 17 * PX, bold: true, color: palette::INK };
pub const LABEL: Font = Font { size: 13 * PX, bold: false, color: palette::INK };
pub const NOTE: Font = Font { size: 12 * PX, bold: false, color: palette::MUTED };
pub const SMALL: Font = Font { size: px(10.5), bold: false, color: palette::MUTED };

impl Font {
    pub fn colored(self, color: RGBColor) -> Self {
        Self { color, ..self }
    }

    pub fn style(self) -> TextStyle<'static> {
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        let size = f64::from(self.size) * SIZE_PER_EM;
        FontDesc::new("DejaVu Sans, Verdana, sans-serif".into(), size, weight).color(&self.color)
    }

    /// Writes a text with its left end, middle or right end at a place in the area.
    pub fn write(self, area: &Area, text: &str, at: Xy, anchor: HPos) -> Drawn {
        area.draw_text(text, &self.style().pos(Pos::new(anchor, VPos::Center)), at)
    }

    pub fn width(self, text: &str) -> i32 {
        let units: f32 = self.glyphs(text).map(|(_, advance)| advance).sum();
        (units / UNITS_PER_EM * self.size as f32).ceil() as i32
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
        texts.into_iter().map(|text| self.width(text.as_ref())).max().unwrap_or(0)
    }

    /// Makes a name printable and at most `room` wide. It loses its middle, since like names differ at their ends.
    pub fn fit(self, text: &str, room: i32) -> String {
        let text = escape::visible(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let chars: Vec<char> = text.chars().collect();
        if chars.len() <= MOST_CHARACTERS && self.width(&text) <= room {
            return text;
        }
        let shortened = |kept: usize| -> String {
            chars[..kept - kept / 2].iter().chain(&['…']).chain(&chars[chars.len() - kept / 2..]).collect()
        };
        let lengths: Vec<usize> = (1..chars.len().min(MOST_CHARACTERS)).collect();
        shortened(lengths.partition_point(|&kept| self.width(&shortened(kept)) <= room))
    }

    /// The shapes of a text's letters, on a baseline that starts at the origin.
    pub(super) fn outline(self, text: &str) -> Option<Path> {
        let (mut path, mut x) = (PathBuilder::new(), 0.0);
        for (glyph, advance) in self.glyphs(text) {
            for curve in FACES[usize::from(self.bold)].outline(glyph).into_iter().flat_map(|outline| outline.curves) {
                let (from, via, to) = match curve {
                    OutlineCurve::Quad(from, via, to) => (from, via, to),
                    // A TrueType font has no cubic curves.
                    OutlineCurve::Line(from, to) | OutlineCurve::Cubic(from, .., to) => (from, from, to),
                };
                if path.last_point() != Some((x + from.x, from.y).into()) {
                    path.move_to(x + from.x, from.y);
                }
                path.quad_to(x + via.x, via.y, x + to.x, to.y);
            }
            x += advance;
        }
        let scale = self.size as f32 / UNITS_PER_EM;
        path.finish()?.transform(Transform::from_scale(scale, -scale))
    }

    /// Each glyph, and how many design units it moves the pen.
    fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let face = &FACES[usize::from(self.bold)];
        text.chars().zip(text.chars().skip(1).chain([' '])).map(|(c, next)| {
            let glyph = face.glyph_id(c);
            // A browser takes a wide character that DejaVu lacks from another font, and needs a full em for it.
            let borrowed = glyph == GlyphId(0) && c.width() == Some(2);
            let advance = if borrowed { UNITS_PER_EM } else { face.h_advance_unscaled(glyph) };
            (glyph, advance + face.kern_unscaled(glyph, face.glyph_id(next)))
        })
    }
}
