//! Tells a board from the code, the keys or the log line around it.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::ReadBoardError;
use super::brackets::{self, Search};
use super::moves;
use super::reading::Guess;
use super::scan::OPENING;
use crate::Direction;

macro_rules! pattern {
    ($(#[$doc:meta])* $name:ident = $text:expr) => {
        $(#[$doc])*
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($text).expect("the pattern is valid"));
    };
}
pub(super) use pattern;

pattern!(
    /// Colours of a terminal, Markdown's bold, R's names for rows and columns, and other labels before a row.
    MARKUP = r"\x1b\[[0-9;]*m|\*\*(\d+)\*\*|(?m)^ *\[\d+,\] |\[,\d+\]|(?i)^ *(?:(?:row )?\d+:|\w+\[\d+\] *=|-|\(\d+\)) +(\[)|^ *row \d+:"
);
pattern!(COMMENT = r"(?m)[\[\](){},;] *(//[^\n\[\]]*[A-Za-z][^\n\[\]]*$|# [^\n]*$|/\*.*?\*/)");
pattern!(
    /// Such as `np.int64(2)` and `Some(2)`.
    WRAPPED_NUMBER = r"[A-Za-z_][\w.]*\(([\d.]+)\)"
);
pattern!(
    /// The sizes in a declaration, such as those of `int[4][4]` and `[]int`.
    SIZES = r"[A-Za-z]\w*(?:\[[\w, ]{0,5}\])+|\[\d*\]"
);
pattern!(CONSTRUCTOR = r"((?:new +)?[A-Za-z_][\w.:<>]*[\w>!]|new +|[A-Za-z_&@])[\[({]");
pattern!(BOARD_KEY = r#"(?i)\b(?:game_?)?(?:boards?|bitboard|grid|state|cells|tiles)["']? *[:=]"#);
pattern!(
    /// A board without brackets ends at its closing quote, or at the next key or move. Other words are faulty cells.
    BARE_BOARD = &format!(
        r#"(?i)^\s*["']?([\d._|-][^"'{{}}]*?|[a-f][\da-f]{{15}})[ ,;]*(?:["'}}]|$|[a-z_]+ *[:=]|(?:[-=]>|→|move)? *{}[^/]*$)"#,
        moves::MOVE
    )
);
pattern!(REARRANGING = r"reshape|transpose|\.T\b|nrow|ncol|rot90|flip|matrix\(c|::-1|\*\*|^[^']*'[ ;]*$");

pub(super) struct Found {
    /// The text with all else blanked, so that its lines keep their numbers.
    pub board: String,
    pub played: Option<Direction>,
    pub guess: Option<Guess>,
}

/// The text without what only dresses its cells.
pub(super) fn without_markup(text: String) -> String {
    pattern!(BRACKETED_CELLS = r"(?m)^ *(?:\[ *[\d.]* *\] *){3,}$");
    pattern!(DOUBLE_BARS = r"(?m)^ *\|\|(?:[^|\n]+\|\|){4,} *$");
    // Web pages and word processors leave spaces that do not break.
    const FIXED_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
    let text = if text.contains(FIXED_SPACES) { text.replace(FIXED_SPACES, " ") } else { text };
    if !text.contains(['\x1b', '*', '[', ':', '|']) {
        return text;
    }
    let text = MARKUP.replace_all(&text, "$1$2");
    let text =
        BRACKETED_CELLS.replace_all(&text, |row: &Captures| format!("|{}", row[0].replace('[', "").replace(']', "|")));
    DOUBLE_BARS.replace_all(&text, |row: &Captures| row[0].replace("||", "|")).into_owned()
}

/// `None` if what lies around a list may be part of the board.
pub(super) fn find(line: usize, text: &str) -> Result<Option<Found>, ReadBoardError> {
    let code = without_names(text);
    let place = match locate(text, &code) {
        Search::Several => return Err(ReadBoardError::Several { line }),
        Search::One(place) => place,
        Search::None => moves::without_move(text),
    };
    let around = format!("{} {}", &text[..place.start], &text[place.end..]);
    let is_list = code[place.clone()].starts_with(OPENING);
    // Numbers alone beside a list may be cells of the board.
    if is_list
        && !around.contains(|c: char| c.is_alphabetic() || "=:←→↑↓".contains(c))
        && around.contains(char::is_numeric)
    {
        return Ok(None);
    }
    let mut board = if is_list { code } else { text.to_owned() };
    blank(&mut board, place.end..text.len());
    blank(&mut board, 0..place.start);
    let (before, after) = (&text[..place.start], &text[place.end..]);
    let played = moves::named_in(before, after).or_else(|| moves::in_one_column(after).filter(|_| before.is_empty()));
    let unknown = (played.is_none() && moves::has_unknown(&around)).then_some(Guess::UnknownMove);
    Ok(Some(Found { board, played, guess: REARRANGING.is_match(&around).then_some(Guess::CodeIgnored).or(unknown) }))
}

fn locate(text: &str, code: &str) -> Search {
    let mut depth = (0, 0);
    let mut keys: Vec<(isize, usize)> = Vec::new();
    for key in BOARD_KEY.find_iter(text) {
        depth = (depth.0 + brackets::balance(&text[depth.1..key.end()]), key.end());
        keys.push(depth);
    }
    let name = |end: usize| text[..end].trim_end_matches(['"', '\'', ' ', ':', '=']).rsplit(['"', '\'', ' ']).next();
    keys.sort_by_key(|&(depth, end)| (name(end) != Some("board"), depth));
    for (index, &(depth, start)) in keys.iter().enumerate() {
        let value = &code[start..];
        let place = if value.trim_start().starts_with(OPENING) {
            let mut depth = 0;
            let end = value.find(|c: char| {
                depth += brackets::balance(c.encode_utf8(&mut [0; 4]));
                depth < 0 || (depth == 0 && c.is_alphanumeric())
            });
            brackets::board_list(code, start..start + end.unwrap_or(value.len()))
        } else {
            let bare = BARE_BOARD.captures(&text[start..]).and_then(|found| found.get(1));
            let bare = bare.filter(|bare| bare.as_str().matches(char::is_alphanumeric).count() > 3);
            bare.map_or(Search::None, |bare| Search::One(start + bare.start()..start + bare.end()))
        };
        let is_twin = |&(other, end): &(isize, usize)| other == depth && name(end) == name(start);
        match place {
            Search::None => {}
            _ if keys[index + 1..].iter().any(is_twin) => return Search::Several,
            place => return place,
        }
    }
    brackets::board_list(code, 0..code.len())
}

/// The text with comments and the names of types and constructors blanked.
fn without_names(text: &str) -> String {
    let mut code = text.to_owned();
    COMMENT.captures_iter(text).filter_map(|it| it.get(1)).for_each(|comment| blank(&mut code, comment.range()));
    for (call, number) in WRAPPED_NUMBER.captures_iter(text).filter_map(|it| it.get(0).zip(it.get(1))) {
        blank(&mut code, call.start()..number.start());
        blank(&mut code, number.end()..call.end());
    }
    for sizes in SIZES.find_iter(text) {
        let name = sizes.as_str().find('[').unwrap_or(0);
        // A name that is left keeps the sizes' neighbours apart, unless it belongs to the list that follows.
        let is_constructor = text[sizes.end()..].trim_start().starts_with('{');
        let start =
            if is_constructor { text[..sizes.start()].trim_end_matches("new ").len() } else { sizes.start() + name };
        blank(&mut code, start..sizes.end());
    }
    let names: Vec<_> = CONSTRUCTOR.captures_iter(&code).filter_map(|it| Some(it.get(1)?.range())).collect();
    names.into_iter().for_each(|name| blank(&mut code, name));
    code
}

/// The items of the list in a text, each with the number of lines before it.
pub(super) fn items(text: &str) -> Vec<(usize, String)> {
    pattern!(OBJECTS = r"\[\s*\{");
    pattern!(WORDS = r#""[^"]*"|'[^']*'|\w+"#);
    let code = without_names(text);
    let start = match (OBJECTS.find(&code), locate(text, &code)) {
        (Some(objects), _) => objects.start(),
        (_, Search::One(list)) if code[list.clone()].starts_with(OPENING) => list.start,
        _ => return Vec::new(),
    };
    let inside = start + 1..brackets::end_of_group(&code, start);
    let mut items = brackets::groups(&code, inside.clone()).unwrap_or_default();
    if items.is_empty() {
        items.extend(WORDS.find_iter(&text[inside]).map(|word| start + 1 + word.start()..start + 1 + word.end()));
    }
    let mut counted = (0, 0);
    let item = |item: Range<usize>| {
        counted = (counted.0 + text[counted.1..item.start].matches('\n').count(), item.start);
        (counted.0, text[item].to_owned())
    };
    items.into_iter().map(item).collect()
}

/// Turns a part into spaces, but for its line ends. Every other byte keeps its place.
fn blank(text: &mut String, part: Range<usize>) {
    let spaces: String = text[part.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(part, &spaces);
}
