//! Tells a board from the code, the keys or the log line around it.

use std::ops::Range;

use regex_lite::Captures;
use tune2048_game::Shape;

use crate::brackets::{self, Search};
use crate::error::ReadBoardError;
use crate::moves::{self, MOVE, Mention};
use crate::pattern::pattern;
use crate::scan::OPENING;

const KEY: &str = r#"\b(?:move|moved|moving|action|played|direction|dir)\b["']?(?: [\d,]+)? *[:=]? *["']?"#;
const GAP: &str = r#"[ \t"']*(?:[,;:|]|[-=]>|→)?[ \t"']*"#;

pattern!(
    /// A move between a board and at most two numbers, such as a turn and a score.
    FIRST_MOVE = &format!(r#"(?i)^(?:\s*\d+[ \t,;:.]+){{0,2}}[\s"']*(?:{KEY})?{MOVE}{GAP}"#)
);
pattern!(
    /// The same at a line's end, where further columns of words may follow.
    LAST_MOVE = &format!(r#"(?i){GAP}(?:{KEY})?{MOVE}["']?(?:[ \t,;]+[\d.]+){{0,2}}(?:[,;\t][^\d/]*)?\s*$"#)
);
pattern!(
    /// A bullet or a number before a board with slashes, or a score.
    ITEM_MARK = r"(?i)^\s*(?:(\d+[.):]|[-*])\s[^/]*/|((?:score|points):? *\d+[,;]?)\s)"
);
pattern!(SOME_CELLS = r"(?:^|[^=\w.])(?:[\d.]+[ \t,;/|]+){3}[\d.]|\b(?:0x)?[\da-fA-F]{16}\b");
pattern!(
    /// Labelled values after a board, such as `score: 900`.
    FIELDS_AFTER = &format!(r"(?i)(?:[,;]|\s+\|)?\s*(?:\(?\b(?:[a-z]{{2}}[a-z'_ ]*[:=]|score |points )|\({MOVE}\)).*$")
);
pattern!(
    /// Labels before a board, such as `Turn 3:` and `score=900`.
    FIELDS_BEFORE = r"(?i)^[^/]*[a-z][^/]*(?::|=[\w.]+[,;]?)"
);
pattern!(COMMENT = r"[\[\](){},;] *(/\*.*?\*/)");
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
        r#"(?i)^\s*["']?((?:[\d._|*-]|x\b)[^"'{{}}]*?|[a-f][\da-f]{{15}})[ ,;]*(?:["'}}]|$|[a-z_]+ *[:=]|(?:[-=]>|→|move)? *{MOVE}[^/]*$)"#
    )
);
pattern!(
    REARRANGING = r"\b(?:reshape|view|transpose|permute\w*|swapaxes|rot90|flip\w*|reversed?|zip) *\(|\.T\b|\bmatrix\( *c\b|::-1|\d *\*\*\W|<<|^[^']*'[ ;]*$"
);
pattern!(
    /// NumPy, PyTorch and R's `byrow` fill a square row by row, as a flat list is read.
    RESHAPING = r"\.(?:reshape|view)\((?:(\d+), *(\d+)|\((\d+), *(\d+)\))\)|\bmatrix\( *c\b *, *(?:n(?:row|col) *= *)?(\d+),(?: *(?:ncol *= *)?(\d+),)? *byrow *= *T"
);

pub(crate) struct Found {
    /// The text with all else blanked, so that its lines keep their numbers.
    pub board: String,
    pub around: String,
    pub mention: Option<Mention>,
}

/// Whether the code around a list may make another board of it than the one that was read.
pub(crate) fn rearranges(around: &str, shape: Shape) -> bool {
    let rest = RESHAPING.replace_all(around, |call: &Captures| {
        let mut sizes = call.iter().skip(1).zip(shape.sizes().into_iter().cycle());
        let agrees = sizes.all(|(given, size)| given.is_none_or(|given| given.as_str().parse() == Ok(size)));
        if agrees && shape.axes() == 2 { String::new() } else { call[0].to_owned() }
    });
    REARRANGING.is_match(&rest)
}

/// `None` if what lies around a list may be part of the board.
pub(crate) fn find(line: usize, text: &str) -> Result<Option<Found>, ReadBoardError> {
    let code = without_names(text);
    let place = match locate(text, &code) {
        Search::Several => return Err(ReadBoardError::Several { line }),
        Search::One(place) => place,
        Search::None => bare_board(text),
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
    Ok(Some(Found { board, around, mention: moves::beside(&text[..place.start], &text[place.end..]) }))
}

/// The part of a log's line that is left without its labelled values, its move, and the columns beside a board with
/// slashes.
fn bare_board(text: &str) -> Range<usize> {
    let mark = ITEM_MARK.captures(text).and_then(|found| found.get(1).or(found.get(2))).map_or(0, |mark| mark.end());
    let (mut start, mut end) = (mark, text.len());
    if let Some(cells) = SOME_CELLS.find(&text[mark..]) {
        let cells = mark + cells.start() + usize::from(cells.as_str().starts_with(':'));
        start += FIELDS_BEFORE.find(&text[mark..cells]).map_or(0, |fields| fields.end());
        end = FIELDS_AFTER.find(&text[cells..]).map_or(end, |fields| cells + fields.start());
    }
    let line = &text[start..end];
    let last = || LAST_MOVE.find(line).map_or(line.len(), |found| found.start());
    // The number before a move may be the board itself.
    let first = FIRST_MOVE.find(line).filter(|found| found.end() < line.len() && !SOME_CELLS.is_match(found.as_str()));
    let part = first.map_or_else(|| &line[..last()], |found| &line[found.end()..]);
    let mut columns = part.split([',', ';', '\t', '|']).filter(|column| column.contains('/'));
    let is_whole = |column: &&str| {
        column.split('/').filter(|row| !row.trim().is_empty()).all(|row| row.split_whitespace().count() > 1)
    };
    let board = columns.next().filter(is_whole).filter(|_| columns.next().is_none()).unwrap_or(part);
    let start = board.as_ptr().addr() - text.as_ptr().addr();
    start..start + board.len()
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
            let bare = bare.filter(|bare| {
                bare.as_str().matches(char::is_alphanumeric).count() > 3 || bare.as_str().contains(" /")
            });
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
pub(crate) fn items(text: &str) -> Vec<(usize, String)> {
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
