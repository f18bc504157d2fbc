//! Tells the lines that stand between the boards of a log from boards, sound or faulty.

use tune2048_game::Shape;

use crate::heading::resembles_hex;
use crate::notation::{Form, Notation, number};
use crate::pattern::pattern;
use crate::scan::Scan;
use crate::{brackets, moves};

/// No status line is longer, so a long line is spared the search.
const LONGEST: usize = 1000;

pattern!(
    /// A key for a board, with a value that is neither a word nor a count.
    BOARD_VALUE = r#"(?i)\b(?:game_?)?(?:boards?|bitboard|grid|state|cells|tiles)["']? *[:=] *(?:[\[({]|["']?(?:\w{12}|0x|\d+ *[\d/]* +[\d/]))|"board" *:"#
);
pattern!(TIME = r"\d+:\d\d(?::\d\d)?");
pattern!(BITBOARD = r#"(?i)^\W*\d|0x|board["']? *[:=] *["']?\d"#);

/// Whether a line says that it holds a board.
pub(crate) fn announces_board(line: &str) -> bool {
    BOARD_VALUE.is_match(line)
}

/// The number that is alone on a line: a count of boards, a turn or a score.
pub(crate) fn lone_number(line: &str, form: Form) -> Option<u64> {
    let may_be_board =
        form.notation.is_some_and(Notation::is_bitboard) || form.shape.is_some_and(|it| it.length(0) == 1);
    // A spreadsheet fills the row with separators.
    let digits = line.trim().trim_end_matches([',', ';']).trim_matches('"');
    let is_padded_row = line.contains([',', ';', '\t']) && Notation::Tiles.rank(digits).is_some();
    digits.parse().ok().filter(|_| digits.len() < 10 && !may_be_board && !is_padded_row)
}

/// Whether a line is words with a few numbers at most, as `Move 3: left, score 12` and `> up` are.
pub(crate) fn is_remark(line: &str, form: Form) -> bool {
    let has_words = line.contains(|c: char| c.is_alphabetic() || "←→↑↓".contains(c));
    if !has_words || line.len() > LONGEST {
        return false;
    }
    let timeless = TIME.replace_all(line, "");
    let scan = Scan::of([(0, &*timeless)]);
    let words = Vec::from_iter(scan.words().flat_map(|word| word.split([':', '='])).filter(|word| !word.is_empty()));
    let is_cell = |word: &&str| Notation::Tiles.rank(word).or(Notation::Ranks.rank(word)).is_some();
    let is_prose = |word: &&str| {
        number(word).is_none()
            && (word.matches(char::is_alphabetic).count() > 1 || moves::is_move(word) || word.parse::<Shape>().is_ok())
    };
    let runs = words.split(|word| !is_cell(word)).map(<[_]>::len);
    // Three numbers in a row may be a new tile and its place, as in `2 (0, 3)`.
    let has_row = runs.max().unwrap_or(0) >= if line.contains('(') { 4 } else { 3 };
    let (cells, prose) =
        (words.iter().copied().filter(is_cell).count(), words.iter().copied().filter(is_prose).count());
    let is_mostly_words = prose > 0 && (prose >= cells || words.first().is_some_and(is_prose));
    let fields = line.trim_end_matches([',', ';', '\t', ' ']).split([',', ';', '\t']).count();
    let is_record = fields >= 4 && !line.contains([':', '=']);
    let has_digits = words.iter().any(|word| resembles_hex(word)) && !line.to_lowercase().contains("seed");
    let is_bitboard = form.notation.is_some_and(Notation::is_bitboard) && BITBOARD.is_match(line);
    let opens_list = brackets::balance(line) > 0 && !line.contains(":(");
    is_mostly_words && !(has_row || is_record || has_digits || is_bitboard || opens_list || announces_board(line))
}
