use super::{PX, Xy};
use crate::Error;
use crate::escape::markup;

/// A chart that has been drawn, ready to become SVG or PNG.
#[derive(Debug, Clone)]
pub struct Picture {
    pub(super) svg: String,
}

impl Picture {
    /// Gives plotters' SVG a root element that has its final size, its title and round line ends.
    pub(crate) fn new(plotted: &str, title: &str, (right, bottom): Xy) -> Self {
        let (width, height, title) = (right / PX, bottom / PX, markup(title));
        let elements = plotted.split_once('\n').unwrap_or_default().1;
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {right} {bottom}"
role="img" aria-label="{title}" stroke-linecap="round" stroke-linejoin="round" text-rendering="geometricPrecision">
<rect width="100%" height="100%" fill="#fff"/>
{elements}"##
        );
        Self { svg }
    }

    /// A complete SVG document, which can also stand inside HTML.
    pub fn to_svg(&self) -> Result<String, Error> {
        Ok(self.svg.clone())
    }
}
