//! Paints plotters' SVG with tiny-skia. Plotters' own bitmaps have jagged edges and unevenly spaced letters.

use roxmltree::{Document, Node};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::font::{Font, LABEL};
use super::{PX, Picture};
use crate::Error;

/// PNG pixels per SVG pixel.
const ZOOM: f32 = 1.5;

impl Picture {
    /// A PNG file's bytes, 1,350 pixels wide.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let document = Document::parse(&self.svg).map_err(|cause| Error::encode("PNG", cause))?;
        let root = document.root_element();
        let [width, height] = numbers(root, ["width", "height"]).map(|length| (length * ZOOM) as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Error::encode("PNG", "the picture is too large"))?;
        pixmap.fill(Color::WHITE);
        root.children()
            .filter_map(|node| Some((node, path(node)?)))
            .for_each(|(node, path)| paint(&mut pixmap, node, &path));
        encode(&pixmap).map_err(|cause| Error::encode("PNG", cause))
    }
}

fn numbers<const N: usize>(node: Node, names: [&str; N]) -> [f32; N] {
    names.map(|name| node.attribute(name).and_then(|number| number.parse().ok()).unwrap_or(0.0))
}

/// The outline of any element that plotters writes, unless it is empty.
fn path(node: Node) -> Option<Path> {
    let mut path = PathBuilder::new();
    match node.tag_name().name() {
        "text" => return text_path(node),
        "rect" => {
            let [x, y, width, height] = numbers(node, ["x", "y", "width", "height"]);
            path.push_rect(Rect::from_xywh(x, y, width, height).filter(|_| width * height > 0.0)?);
        }
        "circle" => {
            let [x, y, radius] = numbers(node, ["cx", "cy", "r"]);
            path.push_circle(x, y, radius);
        }
        "line" => {
            let [x1, y1, x2, y2] = numbers(node, ["x1", "y1", "x2", "y2"]);
            path.move_to(x1, y1);
            path.line_to(x2, y2);
        }
        _ => {
            for (x, y) in node.attribute("points")?.split(' ').filter_map(|point| point.split_once(',')) {
                let step = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
                step(&mut path, x.parse().ok()?, y.parse().ok()?);
            }
        }
    }
    path.finish()
}

fn text_path(node: Node) -> Option<Path> {
    let (text, [x, y, size]) = (node.text()?.trim(), numbers(node, ["x", "y", "font-size"]));
    let font = Font { size: size.round() as i32, bold: node.has_attribute("font-weight"), ..LABEL };
    let behind = match node.attribute("text-anchor")? {
        "start" => 0,
        "middle" => font.width(text) / 2,
        _ => font.width(text),
    };
    // DejaVu's ex is 0.547 em.
    let ems_down = match node.attribute("dy")? {
        "0.5ex" => 0.273,
        "-0.5ex" => -0.273,
        _ => 0.76,
    };
    let degrees = if node.has_attribute("transform") { 270.0 } else { 0.0 };
    let place = Transform::from_translate(x, y).pre_rotate(degrees).pre_translate(-behind as f32, ems_down * size);
    font.outline(text)?.transform(place)
}

fn paint(pixmap: &mut Pixmap, node: Node, path: &Path) {
    let [opacity, width] = numbers(node, ["opacity", "stroke-width"]);
    let ink = |name| {
        let [_, red, green, blue] =
            u32::from_str_radix(node.attribute(name)?.strip_prefix('#')?, 16).ok()?.to_be_bytes();
        let mut ink = Paint::default();
        ink.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
        Some(ink)
    };
    let zoom = Transform::from_scale(ZOOM / PX as f32, ZOOM / PX as f32);
    if let Some(ink) = ink("fill") {
        pixmap.fill_path(path, &ink, FillRule::Winding, zoom, None);
    } else if let Some(ink) = ink("stroke").filter(|_| width > 0.0) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(path, &ink, &stroke, zoom, None);
    }
}

fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let rgb: Vec<[u8; 3]> = pixmap.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
