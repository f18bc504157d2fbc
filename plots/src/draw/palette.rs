//! Colours that colour-blind readers can tell apart.

use plotters::prelude::{BLACK, RGBColor};

pub const INK: RGBColor = RGBColor(31, 41, 51);
pub const MUTED: RGBColor = RGBColor(82, 96, 109);
pub const RULE: RGBColor = RGBColor(154, 165, 177);
pub const GRID: RGBColor = RGBColor(229, 232, 236);
pub const PANEL: RGBColor = RGBColor(244, 246, 248);
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const SKY: RGBColor = RGBColor(86, 180, 233);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);

/// Okabe and Ito's palette, without its yellow, which is too faint on white.
pub const SERIES: [RGBColor; 7] =
    [BLUE, VERMILION, RGBColor(0, 158, 115), RGBColor(230, 159, 0), RGBColor(204, 121, 167), SKY, BLACK];

/// A paler shade for bars, on which dark lines stay visible.
pub fn tint(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let pale = |channel: u8| channel + (u8::MAX - channel) / 3;
    RGBColor(pale(red), pale(green), pale(blue))
}
