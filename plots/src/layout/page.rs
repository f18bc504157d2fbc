use plotters::prelude::{IntoDrawingArea, SVGBackend};
use plotters::style::text_anchor::HPos;

use crate::Error;
use crate::draw::font::{Font, LABEL, NOTE, TITLE};
use crate::draw::{Area, Drawn, PX, Picture};

const WIDTH: i32 = 900 * PX;
const MARGIN: i32 = 24 * PX;
/// The width between the margins.
pub const ROOM: i32 = WIDTH - 2 * MARGIN;

/// A picture that is filled from the top down, and ends where its content does.
pub struct Page<'a> {
    root: Area<'a>,
    height: i32,
}

impl<'a> Page<'a> {
    /// A picture of a title, a subtitle and whatever `body` adds.
    pub fn draw(title: &str, subtitle: &str, body: impl FnOnce(&mut Page) -> Drawn) -> Result<Picture, Error> {
        let mut svg = String::new();
        let root = SVGBackend::with_string(&mut svg, (WIDTH as u32, i32::MAX as u32)).into_drawing_area();
        let height = Page { root, height: 17 * PX }.fill(title, subtitle, body);
        let height = height.map_err(|cause| Error::encode("SVG", cause))?;
        Ok(Picture::new(&svg, &TITLE.fit(title, ROOM), (WIDTH, height)))
    }

    fn fill(mut self, title: &str, subtitle: &str, body: impl FnOnce(&mut Page) -> Drawn) -> Drawn<i32> {
        self.line(title, TITLE, HPos::Left)?;
        self.line(subtitle, NOTE, HPos::Left)?;
        self.strip(6 * PX);
        body(&mut self)?;
        self.root.present()?;
        Ok((self.height / PX + 16) * PX)
    }

    /// Adds an area that runs from margin to margin.
    pub fn strip(&mut self, height: i32) -> Area<'a> {
        self.height += height;
        self.root.clone().shrink((MARGIN, self.height - height), (ROOM, height))
    }

    /// Adds a line of text, unless it is empty.
    pub fn line(&mut self, text: &str, font: Font, anchor: HPos) -> Drawn {
        let x = match anchor {
            _ if text.is_empty() => return Ok(()),
            HPos::Left => 0,
            HPos::Center => ROOM / 2,
            HPos::Right => ROOM,
        };
        font.write(&self.strip(font.size + 7 * PX), &font.fit(text, ROOM), (x, 11 * PX), anchor)
    }

    pub fn no_data(&mut self) -> Drawn {
        LABEL.colored(NOTE.color).write(&self.strip(86 * PX), "No data to draw", (ROOM / 2, 42 * PX), HPos::Center)
    }
}
