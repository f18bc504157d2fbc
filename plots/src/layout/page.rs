use plotters::prelude::{IntoDrawingArea, SVGBackend};
use plotters::style::text_anchor::HPos;
use tune2048_text::escape;

use crate::Error;
use crate::draw::font::{Font, LABEL, NOTE, TITLE};
use crate::draw::{Area, Drawn, PX, Picture};

/// A picture's width and its margins: on a desk, and on a phone.
const WIDE: [i32; 2] = [900 * PX, 24 * PX];
const NARROW: [i32; 2] = [360 * PX, 10 * PX];
const MOST_LINES: usize = 5;

/// A picture that is filled from the top down, and ends where its content does.
pub struct Page<'a> {
    root: Area<'a>,
    height: i32,
    margin: i32,
    /// The width between the margins.
    pub room: i32,
}

impl<'a> Page<'a> {
    /// A picture of a title, a subtitle and whatever `body` adds, which is laid out once for each width.
    pub fn draw(title: &str, subtitle: &str, body: impl Fn(&mut Page) -> Drawn) -> Result<Picture, Error> {
        let at_width = |[width, margin]: [i32; 2]| {
            let mut svg = String::new();
            let root = SVGBackend::with_string(&mut svg, (width as u32, i32::MAX as u32)).into_drawing_area();
            let height = Page { root, height: 17 * PX, margin, room: width - 2 * margin }.fill(title, subtitle, &body);
            let height = height.map_err(|cause| Error::encode("SVG", cause))?;
            Ok::<_, Error>(Picture::document(&svg, &TITLE.fit(title, WIDE[0]), (width, height)))
        };
        Ok(Picture::new(at_width(WIDE)?, at_width(NARROW)?))
    }

    fn fill(mut self, title: &str, subtitle: &str, body: impl FnOnce(&mut Page) -> Drawn) -> Drawn<i32> {
        self.line(title, TITLE, HPos::Left)?;
        self.line(subtitle, NOTE, HPos::Left)?;
        self.strip(6 * PX);
        body(&mut self)?;
        self.root.present()?;
        Ok((self.height / PX + 16) * PX)
    }

    pub fn is_narrow(&self) -> bool {
        self.margin == NARROW[1]
    }

    /// Adds an area that runs from margin to margin.
    pub fn strip(&mut self, height: i32) -> Area<'a> {
        self.height += height;
        self.root.clone().shrink((self.margin, self.height - height), (self.room, height))
    }

    /// Adds text in as many lines as it needs, up to a few.
    pub fn line(&mut self, text: &str, font: Font, anchor: HPos) -> Drawn {
        let x = match anchor {
            HPos::Left => 0,
            HPos::Center => self.room / 2,
            HPos::Right => self.room,
        };
        let mut lines: Vec<String> = Vec::new();
        for word in escape::visible(text).split_whitespace() {
            let is_last = lines.len() == MOST_LINES;
            match lines.last_mut().filter(|line| is_last || font.width(&format!("{line} {word}")) <= self.room) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        lines.iter().try_for_each(|line| {
            font.write(&self.strip(font.size + 7 * PX), &font.fit(line, self.room), (x, 11 * PX), anchor)
        })
    }

    pub fn no_data(&mut self) -> Drawn {
        LABEL.colored(NOTE.color).write(&self.strip(86 * PX), "No data to draw", (self.room / 2, 42 * PX), HPos::Center)
    }
}
