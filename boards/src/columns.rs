//! A table with a board in each record, whose header tells which columns hold it.

use crate::entry::Entry;
use crate::error::ReadBoardError;
use crate::layout::SMALLEST_FLAT_BOARD;
use crate::notation::{Form, Notation, number};
use crate::pattern::pattern;
use crate::{clean, moves};

type Result<T> = std::result::Result<T, ReadBoardError>;

/// No header is longer, so a long line is spared the search.
const LONGEST_HEADER: usize = 1 << 16;

pattern!(
    BOARD_HEADING = r"(?i)^(?:game[_ ]?)?(?:board|bitboard|grid|state|cells|tiles|position)(?:[_ ]?(?:state|before))?$"
);
pattern!(
    /// Such as `x0y1` and `col0_row1`.
    COLUMN_FIRST = r"^(?:\w*[_ ])?(?:x|c|col|column)[_ ]?#[_ ]?(?:y|r|row)[_ ]?#$"
);
pattern!(ROW_FIRST = r"^(?:\w*[_ ])?(?:y|r|row)[_ ]?#[_ ]?(?:x|c|col|column)[_ ]?#$");
pattern!(NUMBER = r"\d+");

pub(crate) struct Columns {
    separator: char,
    headings: Vec<String>,
    /// The columns of each row's cells. One row is a flat list, and one column a whole board.
    rows: Vec<Vec<usize>>,
}

/// What a line below the header holds.
pub(crate) enum Record {
    Board(Entry),
    /// An empty row, a row of units, or the header again.
    Nothing,
    /// It is laid out otherwise than the header.
    Foreign,
}

fn separator(header: &str) -> char {
    let most = [',', ';', '\t', '|'].into_iter().max_by_key(|&separator| header.matches(separator).count());
    most.filter(|&separator| header.contains(separator)).unwrap_or(' ')
}

fn fields(text: &str, separator: char) -> Vec<String> {
    let trimmed = |field: &str| field.trim().trim_matches('"').to_owned();
    if separator == ' ' {
        return text.split_whitespace().map(trimmed).collect();
    } else if !text.contains('"') {
        return text.split(separator).map(trimmed).collect();
    }
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(separator as u8).from_reader(text.as_bytes());
    reader.records().flatten().next().map(|record| record.iter().map(trimmed).collect()).unwrap_or_default()
}

/// The number of a record's columns, if the header has as many.
pub(crate) fn shared_width(header: &str, record: &str) -> Option<usize> {
    let [headings, fields] = [header, record].map(|line| fields(line, separator(header)).len());
    (headings == fields && fields > 1 && separator(header) != ' ').then_some(fields)
}

impl Columns {
    /// `None` unless the line is a header that names the board's columns.
    pub fn of(line: usize, header: &str, form: Form) -> Result<Option<Self>> {
        if header.len() > LONGEST_HEADER || header.contains('{') {
            return Ok(None);
        }
        // NumPy writes its header as a comment.
        let commented = header.strip_prefix("# ");
        let (header, separator) = (commented.unwrap_or(header), separator(header));
        let headings = fields(header, separator);
        let may_be_title = commented.is_some() || separator == ' ';
        let rows = match &numbered(&headings, form)[..] {
            [] => named(&headings).filter(|_| !may_be_title).map(|column| vec![vec![column]]),
            [rows] => Some(rows.clone()),
            _ => return Err(ReadBoardError::SeveralInHeader { line }),
        };
        Ok(rows.map(|rows| Self { separator, headings, rows }))
    }

    /// Whether a record goes on in the next line, within a quoted field.
    pub fn is_unfinished(&self, text: &str) -> bool {
        let opens = |(place, _): (usize, &str)| place == 0 || text[..place].ends_with(self.separator);
        text.matches('"').count() % 2 == 1 && text.match_indices('"').any(opens)
    }

    /// Whether a line has a field for each heading.
    pub fn fits(&self, text: &str) -> bool {
        fields(text, self.separator).len() == self.headings.len()
    }

    pub fn record(&self, line: usize, text: &str, form: Form) -> Result<Record> {
        let mut fields = fields(text, self.separator);
        if let Some(last) = fields.last_mut() {
            *last = clean::without_comment(last).to_owned();
        }
        // pandas and R print no heading above the rows' numbers.
        if self.separator == ' ' && fields.len() == self.headings.len() + 1 {
            fields.remove(0);
        }
        let columns = self.rows.concat();
        let end = columns.iter().max().map_or(0, |last| last + 1);
        let has_surplus = fields.iter().skip(self.headings.len()).any(|field| !field.is_empty());
        let is_shifted =
            has_surplus && (columns.len() == 1 || number(&fields[end]).is_some() && !fields[end].is_empty());
        if fields.len() < end || is_shifted {
            let (found, expected) = (fields.len(), self.headings.len());
            let is_record = columns.len() > 1 && found >= SMALLEST_FLAT_BOARD && !text.contains(" / ");
            return if is_record { Err(ReadBoardError::Fields { line, found, expected }) } else { Ok(Record::Foreign) };
        }
        let mention = self.mention(&fields, &columns);
        let is_filler = |&column: &usize| matches!(&*fields[column], "" | "-" | "–" | "—");
        let is_heading = |&column: &usize| fields[column] == self.headings[column];
        if columns.iter().all(is_heading) || columns.iter().all(is_filler) && mention.is_none() {
            return Ok(Record::Nothing);
        }
        let entry = match columns[..] {
            [column] => Entry::of(line, &fields[column], form)?,
            _ => Entry::of_cells(line, self.rows.iter().map(|row| row.iter().map(|&it| &*fields[it])), form)?,
        };
        Ok(Record::Board(Entry { mention: mention.or(entry.mention), ..entry }))
    }

    fn mention(&self, fields: &[String], board: &[usize]) -> Option<moves::Mention> {
        let others = (0..fields.len()).filter(|column| !board.contains(column));
        moves::foremost(others.filter_map(|column| {
            let (heading, field) = (self.headings.get(column).map_or("", String::as_str), &fields[column]);
            let is_wanted = field.contains(|c: char| !c.is_ascii_digit() && c != '.') || moves::is_move_key(heading);
            (is_wanted && heading != moves::OWN_ADVICE).then(|| moves::labelled(heading, field))?
        }))
    }
}

/// The one column that is headed as a board.
fn named(headings: &[String]) -> Option<usize> {
    // Beside a board, `state` and `position` mean something else.
    let remoteness = |heading: &str| (!heading.contains("board"), heading != "board");
    let columns = (0..headings.len()).filter(|&column| BOARD_HEADING.is_match(&headings[column]));
    let column = columns.min_by_key(|&column| remoteness(&headings[column].to_lowercase()))?;
    let has_numbers = headings.iter().any(|heading| heading.parse::<f64>().is_ok());
    let is_title = column == 0 && headings[1..].iter().all(String::is_empty);
    (!has_numbers && !is_title).then_some(column)
}

/// The rows of each set of headings that differ only in their numbers, and count the cells of a board.
fn numbered(headings: &[String], form: Form) -> Vec<Vec<Vec<usize>>> {
    let stems = Vec::from_iter(headings.iter().map(|it| NUMBER.replace_all(&it.to_lowercase(), "#").into_owned()));
    let mut columns = Vec::from_iter((0..headings.len()).filter(|&column| stems[column].contains('#')));
    columns.sort_by_key(|&column| &stems[column]);
    let sets = columns.chunk_by(|&one, &next| stems[one] == stems[next]);
    sets.filter_map(|set| rows(&stems[set[0]], set.iter().map(|&it| (numbers(&headings[it]), it)).collect(), form))
        .collect()
}

fn numbers(heading: &str) -> Vec<u64> {
    NUMBER.find_iter(heading).flat_map(|number| number.as_str().parse()).collect()
}

/// Puts columns into the order of their numbers, if those count cells, or rows and columns.
fn rows(stem: &str, mut cells: Vec<(Vec<u64>, usize)>, form: Form) -> Option<Vec<Vec<usize>>> {
    let is_rising = cells.is_sorted();
    let is_falling = cells.iter().rev().is_sorted();
    if COLUMN_FIRST.is_match(stem) {
        cells.iter_mut().for_each(|(numbers, _)| numbers.reverse());
    }
    cells.sort();
    let may_be_ranks = stem == "#" && form.notation == Some(Notation::Ranks);
    let is_ordered = match cells[0].0.len() {
        // A board of ranks may hold each number once.
        1 => is_rising || !may_be_ranks,
        // Which number is the row is plain only from their names, or from the order of the columns.
        _ => is_rising || is_falling || COLUMN_FIRST.is_match(stem) || ROW_FIRST.is_match(stem),
    };
    let rows = Vec::from_iter(cells.chunk_by(|(one, _), (next, _)| one.len() < 2 || one.first() == next.first()));
    let last = |cell: &(Vec<u64>, usize)| cell.0.last().copied();
    let counts = |row: &&[(Vec<u64>, usize)]| {
        row.len() == rows[0].len()
            && row.windows(2).all(|pair| last(&pair[0]) == last(&pair[1]).and_then(|it| it.checked_sub(1)))
    };
    let is_counted =
        cells[0].0.len() <= 2 && last(&cells[0]).is_some_and(|first| first <= 1) && rows.iter().all(counts);
    // Fewer head the columns of a drawn board, and a few bare numbers may be its ranks.
    let is_whole = match form.shape {
        Some(shape) if cells.len() >= SMALLEST_FLAT_BOARD => {
            cells.len() == shape.cells() || cells.len() != shape.length(0)
        }
        Some(shape) => cells.len() == shape.cells() && (stem != "#" || cells.len() > 3) && !may_be_ranks,
        None => cells.len() >= SMALLEST_FLAT_BOARD || rows.len() > 1 && rows[0].len() > 1,
    };
    (is_ordered && is_counted && is_whole).then(|| rows.iter().map(|row| row.iter().map(|it| it.1).collect()).collect())
}
