//! The page's files, built into the program.

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded! {
    "index.html" "icon.svg" "page.css" "board.css" "panels.css"
    "main.js" "api.js" "dom.js" "format.js" "fields.js" "draft.js" "term-form.js" "weights-panel.js"
    "game.js" "board.js" "board-editor.js" "game-panel.js" "values.js" "tree.js" "curve.js" "lab.js"
    "storage.js" "versions.js" "scoreboard.js" "visit.js" "terms-panel.js" "glossary.js"
};

/// The media type and the content of the file at a URL's path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, content) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, content))
}
