//! The page's files, built into the program.

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded! {
    "advice.js" "api.js" "board-editor.js" "board.css" "board.js" "changes.js" "curve.js" "dom.js" "draft.js"
    "fields.js" "format.js" "formula-form.js" "game-input.js" "game-panel.js" "game.js" "glossary.js" "icon.svg"
    "index.html" "job.js" "lab.js" "lane.js" "link.js" "main.js" "page.css" "panels.css" "results.js" "review.js"
    "scoreboard.js" "server.js" "shapes.js" "storage.js" "term-form.js" "terms-panel.js" "tree.js" "unapplied.js"
    "values.js" "versions.js" "visit.js" "weights-panel.js" "worker.js" "workers.js"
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
