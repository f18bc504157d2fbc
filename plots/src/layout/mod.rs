//! The parts that charts share: headings, legends, axes and labels, all placed by measured text.

mod frame;
mod labels;
mod legend;
mod scale;
mod thin;
mod ticks;

pub use frame::{Frame, Rows, X_AXIS_HEIGHT};
pub use labels::Labels;
pub use legend::{Key, legend};
pub use scale::{Axis, AxisScale, Span};
pub use thin::{thin_band, thin_line};

use crate::draw::font::{LABEL, NOTE, TITLE};
use crate::draw::{Anchor, Picture};

pub const LEFT: f64 = 24.0;
pub const RIGHT: f64 = Picture::WIDTH - LEFT;
pub const CENTRE: f64 = Picture::WIDTH / 2.0;
/// The most room that one name gets in a legend or beside a row.
const NAME_WIDTH: f64 = 240.0;

/// Starts a picture with its title and subtitle.
pub fn heading(title: &str, subtitle: &str) -> Picture {
    let mut picture = Picture::new(TITLE.fit(title, RIGHT - LEFT));
    picture.height = 16.0;
    for (text, font) in [(title, TITLE), (subtitle, NOTE)] {
        if !text.is_empty() {
            picture.text(font.fit(text, RIGHT - LEFT), (LEFT, picture.height + 11.0), Anchor::Start, font);
            picture.height += font.size + 7.0;
        }
    }
    picture.height += 8.0;
    picture
}

/// Ends a picture that has nothing to show.
pub fn no_data(mut picture: Picture) -> Picture {
    picture.text("No data to draw", (CENTRE, picture.height + 40.0), Anchor::Middle, LABEL.colored(NOTE.color));
    picture.height += 100.0;
    picture
}

/// Ends a picture with a centred line, such as the title of its x axis.
pub fn footer(picture: &mut Picture, text: &str, centre: f64) {
    let room = 2.0 * (RIGHT - centre).min(centre - LEFT);
    picture.text(LABEL.fit(text, room), (centre, picture.height + 12.0), Anchor::Middle, LABEL);
    picture.height += 36.0;
}
