//! Reads an SVG back.

use ab_glyph::{Font, FontRef};
use roxmltree::{Document, Node};
use unicode_width::UnicodeWidthChar;

/// Each text that is not blank, with its element.
fn text_nodes<'a>(document: &'a Document) -> impl Iterator<Item = (&'a str, Node<'a, 'a>)> {
    let nodes = document.descendants().filter(|node| node.has_tag_name("text"));
    nodes.map(|node| (node.text().unwrap().trim(), node)).filter(|(text, _)| !text.is_empty())
}

pub fn texts(svg: &str) -> Vec<String> {
    text_nodes(&Document::parse(svg).unwrap()).map(|(text, _)| text.to_owned()).collect()
}

/// Fails unless the SVG is well formed, with every text inside the picture and clear of all others.
pub fn assert_tidy(svg: &str, case: &str) {
    let document = Document::parse(svg).unwrap();
    let view_box = document.root_element().attribute("viewBox").unwrap();
    let view_box: Vec<f32> = view_box.split(' ').map(|number| number.parse().unwrap()).collect();
    let (width, height) = (view_box[2], view_box[3]);
    let faces = [dejavu::sans::regular(), dejavu::sans::bold()].map(|file| FontRef::try_from_slice(file).unwrap());
    let mut placed: Vec<(&str, [f32; 4])> = Vec::new();
    for (text, node) in text_nodes(&document) {
        let edges = edges(node, ems(text, &faces[usize::from(node.has_attribute("font-weight"))]));
        let [left, top, right, bottom] = edges;
        assert!(left >= 0.0 && top >= 0.0 && right <= width && bottom <= height, "{case}: {text:?} is clipped");
        let covered = placed.iter().find(|(_, [l, t, r, b])| left < *r && *l < right && top < *b && *t < bottom);
        assert_eq!(covered, None, "{case}: {text:?} overlaps");
        placed.push((text, edges));
    }
}

/// A text's length in a browser, which takes wide characters from another font.
fn ems(text: &str, face: &FontRef) -> f32 {
    let glyphs = || text.chars().map(|c| face.glyph_id(c));
    let advance = |c: char| if c.width() == Some(2) { 2048.0 } else { face.h_advance_unscaled(face.glyph_id(c)) };
    let kerning: f32 = glyphs().zip(glyphs().skip(1)).map(|(a, b)| face.kern_unscaled(a, b)).sum();
    (text.chars().map(advance).sum::<f32>() + kerning) / 2048.0
}

/// The left, top, right and bottom of a text element.
fn edges(node: Node, ems: f32) -> [f32; 4] {
    let [x, y, size] = ["x", "y", "font-size"].map(|name| node.attribute(name).unwrap().parse::<f32>().unwrap());
    let start = match node.attribute("text-anchor").unwrap() {
        "start" => 0.0,
        "middle" => -ems / 2.0,
        _ => -ems,
    };
    // DejaVu's ex is 0.547 em.
    let baseline = match node.attribute("dy").unwrap() {
        "0.76em" => 0.76,
        "0.5ex" => 0.273,
        "-0.5ex" => -0.273,
        other => panic!("unknown dy {other}"),
    };
    let [start, top, end, bottom] = [start, baseline - 0.76, start + ems, baseline + 0.24].map(|ems| ems * size);
    let upward = node.has_attribute("transform");
    if upward { [x + top, y - end, x + bottom, y - start] } else { [x + start, y + top, x + end, y + bottom] }
}
