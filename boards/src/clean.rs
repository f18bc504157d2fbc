//! Takes from text what only dresses its cells: colours, markup, comments and underscores.

use regex_lite::Captures;

use crate::error::ReadBoardError;
use crate::pattern::pattern;

const EMOJI_STYLE: char = '\u{fe0f}';

pattern!(
    /// Markdown's bold, R's names for rows and columns, and other labels before a row.
    MARKUP = r"\*\*(\w[\w:]*)\*\*|^ *\[\d+,\] |\[,\d+\]|(?i)^ *(?:(?:row )?\d+:|\w+\[\d+\] *=|-|\(\d+\)) +(\[)|^ *row \d+:"
);
pattern!(BRACKETED_CELLS = r"^ *(?:\[ *[\d.]* *\] *){3,}$");
pattern!(DOUBLE_BARS = r"^ *\|\|(?:[^|]+\|\|){4,} *$");
pattern!(COMMENT = r"(?:^|[\s,;\])}])(#)|(//) *[A-Za-z]|^\s*(//).*[A-Za-z]");
pattern!(
    /// A spreadsheet's `#N/A` for a cell that failed, the number of a move, and a layer that begins with an empty cell.
    NO_COMMENT = r"^(?:#N/A|#[A-Z/0]+[!?]|# ?\d+ ?:|// *(?:None|null|nil|undefined|x|X)\b)"
);
pattern!(
    /// Such as `Move #3 left`.
    COUNTED = r"(?i)\b(?:move|turn|step|game|board) *$"
);
pattern!(FIELD = r#""[^"]*"|[^,;\t|"]+"#);
pattern!(GROUPED = r#"^"?[1-9]\d{0,2}(?:[,. ]\d{3})+"?$"#);
pattern!(UNDERSCORED_CELL = r"_*(\d+)_*|_+");
pattern!(COLOUR = r"\x1b\[[\d;:]*m");

/// Refuses a row whose empty cells only its colours show. Such a grid does not tell its empty rows from its padding.
pub(crate) fn check_colours(line: usize, text: &str) -> Result<(), ReadBoardError> {
    if !text.contains('\x1b') {
        return Ok(());
    }
    let has_only_tiles =
        |text: String| text.split(' ').all(|word| word.is_empty() || word.parse().is_ok_and(|it: u64| it > 0));
    // What precedes the first colour is indentation.
    let (blanks, tiles): (Vec<_>, Vec<_>) = COLOUR.split(text).skip(1).partition(|part| part.trim().is_empty());
    let cell = tiles.iter().filter(|tile| tile.contains(' ')).map(|tile| tile.len()).max();
    let has_blank_cell = cell.is_some_and(|cell| blanks.iter().any(|blank| blank.len() >= cell));
    if has_blank_cell && has_only_tiles(strip_ansi_escapes::strip_str(text)) && !text.contains('\t') {
        return Err(ReadBoardError::ColouredBlanks { line });
    }
    Ok(())
}

/// A line without colours and markup.
pub(crate) fn without_markup(mut line: String) -> String {
    if line.contains('\x1b') {
        // The library drops tabs, which split cells.
        line = Vec::from_iter(line.split('\t').map(strip_ansi_escapes::strip_str)).join("\t");
    }
    if !line.is_ascii() {
        line = line.chars().filter(|&c| c != EMOJI_STYLE).map(plain).collect();
    }
    let line = without_grouping(line);
    if !line.contains(['*', '[', ':', '|']) {
        return line;
    }
    let line = MARKUP.replace_all(&line, "$1$2");
    let line =
        BRACKETED_CELLS.replace_all(&line, |row: &Captures| format!("|{}", row[0].replace('[', "").replace(']', "|")));
    DOUBLE_BARS.replace_all(&line, |row: &Captures| row[0].replace("||", "|")).into_owned()
}

fn plain(character: char) -> char {
    match character {
        // Web pages and word processors leave spaces that do not break.
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ' ',
        // East Asian keyboards type ASCII at full width.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        '⬅' => '←',
        '➡' => '→',
        '⬆' => '↑',
        '⬇' => '↓',
        _ => character,
    }
}

/// Joins the digits of a tile that a spreadsheet has grouped, as in `"2,048"`, where it is a whole field.
fn without_grouping(line: String) -> String {
    let is_group =
        |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',' | b' ' | b'.', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']);
    if !line.contains([',', ';', '\t', '|']) || !line.as_bytes().windows(5).any(is_group) {
        return line;
    }
    let join = |field: &Captures| {
        let digits = field[0].replace(|c: char| !c.is_ascii_digit(), "");
        let is_tile = GROUPED.is_match(field[0].trim()) && digits.parse().is_ok_and(u64::is_power_of_two);
        if is_tile { digits } else { field[0].to_owned() }
    };
    FIELD.replace_all(&line, join).into_owned()
}

/// A line up to the `#` or `//` that begins a comment outside quotes. If that is all of it, a bare `#` is left, since
/// a blank line would end a drawing.
pub(crate) fn without_comment(line: &str) -> &str {
    if !line.contains('#') && !line.contains("//") {
        return line;
    }
    let (mut counted, mut quotes) = (0, 0);
    for mark in COMMENT.captures_iter(line).filter_map(|found| found.get(1).or(found.get(2)).or(found.get(3))) {
        let (before, comment) = line.split_at(mark.start());
        quotes += before[counted..].matches('"').count();
        let is_counted = COUNTED.is_match(&before[counted..]) && comment[1..].starts_with(char::is_numeric);
        counted = before.len();
        if quotes % 2 == 0 && !is_counted && !NO_COMMENT.is_match(comment) {
            return if before.trim().is_empty() { "#" } else { before.trim_end() };
        }
    }
    line
}

/// The number of cells in a line that has only digits and underscores between its bars or spaces.
pub(crate) fn underscored_cells(line: &str) -> Option<usize> {
    let is_plain = line.chars().all(|c| c.is_ascii_digit() || "_| ".contains(c));
    is_plain.then(|| line.split(['|', ' ']).filter(|cell| !cell.is_empty()).count()).filter(|&cells| cells > 1)
}

/// Whether a line is a row such as `|___2|____|`, whose cells are not yet written out.
pub(crate) fn is_underscored_row(line: &str) -> bool {
    line.contains("__") && line.contains(char::is_numeric) && underscored_cells(line).is_some()
}

/// Writes out the cells of each grid that is padded with underscores. Only beside a row such as `|___2|____|` is
/// `|____|____|` a row of empty cells, and not a border.
pub(crate) fn fill_underscores(lines: &mut [String]) {
    let kind = |line: &String| underscored_cells(line).map(|cells| (cells, line.contains('|'), line.contains(" |")));
    let is_padded = |line: &String| is_underscored_row(line);
    for grid in lines.chunk_by_mut(|one, next| kind(one) == kind(next)).filter(|grid| grid.iter().any(is_padded)) {
        for row in grid {
            let written = |cell: &Captures| cell.get(1).map_or("0", |digits| digits.as_str()).to_owned();
            *row = UNDERSCORED_CELL.replace_all(row, written).into_owned();
        }
    }
}

/// A whole text, with its lines in their places.
pub(crate) fn text(text: &str) -> Result<String, ReadBoardError> {
    let text = text.replace("\r\n", "\n");
    (1..).zip(text.split(['\n', '\r'])).try_for_each(|(line, text)| check_colours(line, text))?;
    let clean = |line: &str| without_comment(&without_markup(line.to_owned())).to_owned();
    let mut lines = Vec::from_iter(text.split(['\n', '\r']).map(clean));
    fill_underscores(&mut lines);
    Ok(lines.join("\n"))
}
