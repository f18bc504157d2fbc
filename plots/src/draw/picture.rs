use tune2048_text::escape::markup;

use super::{PX, Xy};
use crate::Error;

/// A chart that has been drawn, ready to become SVG or PNG.
#[derive(Debug, Clone)]
pub struct Picture {
    pub(super) svg: String,
    narrow_svg: String,
}

impl Picture {
    pub(crate) fn new(svg: String, narrow_svg: String) -> Self {
        Self { svg, narrow_svg }
    }

    /// Gives plotters' SVG a root element that has its final size, its title and round line ends.
    pub(crate) fn document(plotted: &str, title: &str, (right, bottom): Xy) -> String {
        let (width, height, title) = (right / PX, bottom / PX, markup(title));
        let elements = plotted.split_once('\n').unwrap_or_default().1;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {right} {bottom}"
role="img" aria-label="{title}" stroke-linecap="round" stroke-linejoin="round" text-rendering="geometricPrecision">
<rect width="100%" height="100%" fill="#fff"/>
{elements}"##
        )
    }

    /// A complete SVG document, which can also stand inside HTML.
    pub fn to_svg(&self) -> Result<String, Error> {
        Ok(self.svg.clone())
    }

    /// The same chart laid out 360 pixels wide, for a phone.
    pub fn narrow_svg(&self) -> &str {
        &self.narrow_svg
    }
}
