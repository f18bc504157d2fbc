//! Folders with no list of authors: those of version 0.1, and copies that lost their hidden files.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use tune2048_tuner::study::GAMES;

use super::{BEST, CHECKPOINT, HISTORY, STARTS, STUDY};

const PAGE: &str = "report.html";
/// Files that show a folder to be tune2048's, by what they hold near their start.
const SIGNS: [(&str, &str); 4] = [
    (CHECKPOINT, "\"crc32\""),
    (STUDY, "\"crc32\""),
    ("games.csv", "player,seed,score,"),
    (PAGE, "<link rel=\"icon\" href=\"data:,\"/>"),
];
const TABLES: [&str; 5] = ["ranking", "pairs", "tiles", "runs", "effects"];
const CHARTS: [&str; 8] = ["fitness", "objective", "parameters", "step-size", "scores", "tiles", "ranking", "speed"];

/// If the folder is tune2048's: the name of each file, and whether it seems to be one that tune2048 keeps there.
pub(super) fn files(folder: &Path) -> Option<Vec<(String, bool)>> {
    let text = |name: &str, most: u64| {
        let (path, mut bytes) = (folder.join(name), Vec::new());
        if path.is_file() {
            _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        }
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let has_sign = |&(name, sign): &(&str, &str)| text(name, 1024).contains(sign);
    SIGNS.iter().any(has_sign).then_some(())?;
    let (page, best) = (text(PAGE, u64::MAX), text(BEST, 1 << 16));
    let seems_ours = |name: &str| match name.rsplit_once('.').unwrap_or_default() {
        (stem, "svg" | "png") => {
            let is_named = stem.starts_with("cells-") || CHARTS.iter().any(|chart| stem.starts_with(chart));
            let picture = if is_named { text(&format!("{stem}.svg"), u64::MAX) } else { String::new() };
            !picture.is_empty() && page.contains(&format!("<figure>\n{picture}"))
        }
        (_, "safetensors") => best.contains(&format!("\"{}\"", name.replacen("errors-", "tables-", 1))),
        (stem, "csv") if stem.starts_with(&format!("{GAMES}/")) => text(name, 1024).contains(SIGNS[2].1),
        (stem, "csv" | "json" | "md") if TABLES.contains(&stem) => !folder.join(CHECKPOINT).exists(),
        _ => [BEST, HISTORY, STARTS].contains(&name) || SIGNS.iter().any(|sign| sign.0 == name && has_sign(sign)),
    };
    let names_in = |prefix: String| {
        let entries = fs::read_dir(folder.join(&prefix)).into_iter().flatten().flatten();
        let names = entries.filter(|it| it.path().is_file()).filter_map(|it| it.file_name().into_string().ok());
        names.filter(|name| !name.starts_with('.')).map(move |name| format!("{prefix}{name}"))
    };
    let names = names_in(String::new()).chain(names_in(format!("{GAMES}/")));
    Some(names.map(|name| (name.clone(), seems_ours(&name))).collect())
}
