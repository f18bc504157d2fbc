//! An export's last line, by which a later export knows that nobody has changed the file.

use crate::Language;

const LABEL: &str = "tune2048 replaces this file only while it has the checksum ";

/// Line ends do not count, since a checkout may change them.
fn checksum(code: &str) -> String {
    format!("{:08x}", crc32fast::hash(code.lines().collect::<Vec<_>>().join("\n").as_bytes()))
}

pub fn with_checksum(code: String, language: Language) -> String {
    let code = code + &language.comment(LABEL) + " ";
    format!("{code}{}\n", checksum(&code))
}

/// Whether a text is just as it was exported.
pub fn is_unchanged_export(text: &str) -> bool {
    let end = text.rfind(LABEL).map(|start| start + LABEL.len());
    end.is_some_and(|end| text[end..].trim_end() == checksum(&text[..end]))
}
