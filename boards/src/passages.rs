//! Cuts a file into its boards, and the moves between them.

use std::collections::VecDeque;
use std::io::Read;

use tune2048_game::Shape;

use crate::columns::{self, Columns, Record};
use crate::drawing::{self, Extent};
use crate::entry::Entry;
use crate::error::ReadBoardError;
use crate::heading::{is_heading, is_out_of_order};
use crate::layout::{SMALLEST_FLAT_BOARD, is_square};
use crate::lines::{Lines, MAX_BYTES};
use crate::moves::{self, Mention, Move, Role};
use crate::notation::Form;
use crate::scan::{OPENING, Scan, is_comment, is_rule};
use crate::{brackets, remarks, watched};

type Result<T> = std::result::Result<T, ReadBoardError>;

pub(crate) enum Passage {
    Board(Entry),
    /// A move on a line of its own, with the line's number.
    Move(usize, Mention),
}

/// A number alone above the first board, which lets drawings follow one another without a gap.
struct Count {
    line: usize,
    stated: u64,
    /// The drawings that rely on it.
    found: u64,
    is_side: bool,
}

pub(crate) struct Passages<R> {
    lines: Lines<R>,
    pub form: Form,
    /// Whether no writer waits for an answer.
    pub may_wait: bool,
    /// Whether the input comes from `watch`, which names each move after the board that it is played from.
    pub is_watched: bool,
    /// The shape that a size line or the title of a watched game gives.
    stated_shape: Option<Shape>,
    /// The rest of a list of boards.
    listed: VecDeque<Entry>,
    is_past_headings: bool,
    /// Why the first heading is no board: the error if no board follows.
    first_heading: Option<ReadBoardError>,
    /// The line above the first board, which may head its columns.
    header: Option<String>,
    columns: Option<Columns>,
    count: Option<Count>,
    /// Whether a number has stood alone on a line.
    has_numbers: bool,
    /// Whether a bracket was open at the end of the file. Looking for each later one's partner would take long.
    has_open_bracket: bool,
}

impl<R: Read> Passages<R> {
    pub fn new(reader: R, form: Form) -> Self {
        Self {
            lines: Lines::new(reader),
            form,
            may_wait: false,
            is_watched: false,
            stated_shape: None,
            listed: VecDeque::new(),
            is_past_headings: false,
            first_heading: None,
            header: None,
            columns: None,
            count: None,
            has_numbers: false,
            has_open_bracket: false,
        }
    }

    /// Whether the next passage can be read without stalling a pipe.
    pub fn has_more(&self) -> bool {
        let is_passage = |line: String| match remarks::is_remark(&line, self.form()) {
            true => moves::on_its_own(&line).is_some(),
            false => {
                Scan::of([(0, &*line)]).words().next().is_some() && remarks::lone_number(&line, self.form()).is_none()
            }
        };
        self.may_wait || !self.listed.is_empty() || self.lines.arrived().any(is_passage)
    }

    fn form(&self) -> Form {
        Form { shape: self.form.shape.or(self.stated_shape), ..self.form }
    }

    pub fn next(&mut self) -> Result<Option<Passage>> {
        loop {
            if let Some(entry) = self.listed.pop_front() {
                return Ok(Some(Passage::Board(entry)));
            } else if self.lines.peek(0)?.is_none() {
                return self.fault_at_end().map_or(Ok(None), Err);
            }
            let line = self.lines.number;
            let found = self.step();
            self.is_past_headings |= found.is_err() || !self.listed.is_empty();
            if let Some(mention) = found? {
                return Ok(Some(Passage::Move(line, mention)));
            }
        }
    }

    fn fault_at_end(&mut self) -> Option<ReadBoardError> {
        let count = self.count.take().filter(|count| count.found > 0 && count.found != count.stated && !count.is_side);
        let count = count.map(|Count { line, stated, found, .. }| ReadBoardError::Count { line, stated, found });
        count.or(self.first_heading.take().filter(|_| !self.is_past_headings && self.columns.is_none()))
    }

    /// Takes the next passage. It lists any boards, and returns a move that stands alone.
    fn step(&mut self) -> Result<Option<Mention>> {
        if self.takes_header()? || self.takes_record()? || self.takes_watch_title()? || self.takes_size()? {
            return Ok(None);
        }
        let (line, form) = (self.lines.number, self.form());
        drawing::fill_underscores(&mut self.lines, form)?;
        let first = self.lines.peek(0)?.unwrap_or_default().to_owned();
        if is_comment(&first) || first.trim().is_empty() && !first.contains('\t') {
            self.lines.take(1);
        } else if let Some(number) = remarks::lone_number(&first, form) {
            self.skip_heading(form);
            let is_count = !std::mem::replace(&mut self.has_numbers, true) && !self.is_past_headings && number > 0;
            self.count = is_count.then_some(Count { line, stated: number, found: 0, is_side: false });
            // No score is so small.
            return Ok((1..4)
                .contains(&number)
                .then_some(Mention { written: Move::Number(number), role: Role::Counter }));
        } else if remarks::is_remark(&first, form) {
            self.skip_heading(form);
            return Ok(moves::on_its_own(&first));
        } else {
            self.listed = self.boards(&first)?.into();
        }
        Ok(None)
    }

    fn skip_heading(&mut self, form: Form) {
        let (line, text) = (self.lines.number, self.lines.take(1));
        if !self.is_past_headings {
            self.first_heading = self.first_heading.take().or_else(|| Entry::of(line, &text, form).err());
            self.header = Some(text);
        }
    }

    fn takes_header(&mut self) -> Result<bool> {
        if self.is_past_headings {
            return Ok(false);
        }
        let (line, form) = (self.lines.number, self.form());
        let columns = Columns::of(line, self.lines.peek_whole(0)?.unwrap_or_default(), form).transpose();
        let Some(columns) = columns else { return Ok(false) };
        self.lines.take(1);
        self.columns = Some(columns?);
        Ok(true)
    }

    fn takes_record(&mut self) -> Result<bool> {
        let (line, form) = (self.lines.number, self.form());
        let Some(columns) = &self.columns else { return Ok(false) };
        if self.lines.peek(0)?.is_none_or(|text| is_comment(text) || is_rule(text)) {
            return Ok(false);
        }
        let (mut text, mut lines) = (self.lines.peek_whole(0)?.unwrap_or_default().to_owned(), 1);
        let mut is_open = columns.is_unfinished(&text);
        while is_open
            && text.len() < MAX_BYTES
            && let Some(next) = self.lines.peek_whole(lines)?
        {
            text.extend(["\n", next]);
            (lines, is_open) = (lines + 1, next.matches('"').count() % 2 == 0);
        }
        let record = if is_open { Err(ReadBoardError::Quote { line }) } else { columns.record(line, &text, form) };
        // A note below the table has one field, which may stand in the board's column.
        let is_note = record.is_err() && !is_open && !columns.fits(&text) && remarks::is_remark(&text, form);
        if is_note || matches!(record, Ok(Record::Foreign)) {
            return Ok(false);
        }
        self.lines.take(lines);
        if let Record::Board(entry) = record? {
            self.listed.push_back(entry);
        }
        Ok(true)
    }

    fn takes_watch_title(&mut self) -> Result<bool> {
        let Some(shape) = self.lines.peek(0)?.and_then(watched::shape_in_title) else { return Ok(false) };
        if self.lines.peek(1)? != Some("") || !self.lines.peek(2)?.is_some_and(watched::is_status) {
            return Ok(false);
        }
        (self.is_watched, self.stated_shape) = (true, Some(shape));
        self.lines.take(3);
        Ok(true)
    }

    /// Takes a line such as `4 4`, if the line below is too long to be a row of the same board and fits that size.
    fn takes_size(&mut self) -> Result<bool> {
        let (form, text) = (self.form, self.lines.peek(0)?.unwrap_or_default());
        let words = Vec::from_iter(text.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()).take(3));
        let [rows, columns] = words[..] else { return Ok(false) };
        let Ok(shape) = format!("{rows}x{columns}").parse::<Shape>() else { return Ok(false) };
        // Two unlike tiles are more likely a row that lacks cells.
        let is_size = rows == columns || form.rank(rows).and(form.rank(columns)).is_none();
        if shape.length(0) <= 2 || !form.shape.map_or(is_size, |given| given == shape) {
            return Ok(false);
        }
        // A spreadsheet's row keeps its empty cells.
        let has_blanks = Scan::of([(0, text)]).cells.len() > 2;
        let below = if has_blanks { None } else { self.lines.peek(1)?.map(|text| Scan::of([(0, text)]).cells.len()) };
        if below != Some(shape.length(0)) && below != Some(shape.cells()) {
            return Ok(false);
        }
        self.stated_shape = Some(shape);
        self.lines.take(1);
        Ok(true)
    }

    /// Takes at least the first line, and gives the boards that begin there.
    fn boards(&mut self, first: &str) -> Result<Vec<Entry>> {
        let (line, form) = (self.lines.number, self.form());
        let scan = Scan::of([(line, first)]);
        let may_be_heading = !self.is_past_headings && is_heading(&scan, form) && !remarks::announces_board(first);
        let opens_list = !may_be_heading || first.trim_end().ends_with(OPENING) || first.contains('[');
        let lines = if brackets::balance(first) > 0 && opens_list && !self.opens_lines_of_boards(first)? {
            self.bracketed_lines()?
        } else if is_rule(first) {
            drawing::tall_lines(&mut self.lines, form)?
        } else if !may_be_heading && self.starts_drawing(first, &scan)? {
            return self.drawn_board(&scan).map(Vec::from_iter);
        } else {
            1
        };
        let text = self.lines.take(lines);
        if is_filler(&text) {
            return Ok(Vec::new());
        }
        let is_prose = !text.contains(['=', ':', '[', '{', '/']) && !text.contains("((") && text.contains('(');
        let is_small = |boards: &[Entry]| boards.iter().all(|it| it.board.shape().cells() < SMALLEST_FLAT_BOARD);
        match Entry::all_of(line, &text, form) {
            Err(error) if error.is_ambiguity() => Err(error),
            Err(error)
                if may_be_heading
                    && lines == 1
                    && !text.starts_with(['[', '{'])
                    && self.record_width(self.header.as_deref(), &text).is_none() =>
            {
                self.first_heading.get_or_insert(error);
                self.header = Some(text);
                Ok(Vec::new())
            }
            Err(error) => Err(self.blame_header(line, &text, error)),
            Ok(boards)
                if may_be_heading && (is_prose || is_small(&boards) && text.starts_with(char::is_alphabetic)) =>
            {
                Ok(Vec::new())
            }
            Ok(_) if self.header.as_ref().is_some_and(|it| is_out_of_order(it, scan.cells.len())) => {
                Err(ReadBoardError::HeadingOrder { line })
            }
            Ok(mut boards) => {
                if watched::holds_turns(&text) {
                    self.is_watched = true;
                    let mentions = boards.iter_mut().filter_map(|entry| entry.mention.as_mut());
                    mentions.filter(|it| it.is_direction()).for_each(|it| it.role = Role::Earlier);
                }
                Ok(boards)
            }
        }
    }

    /// The number of a line's columns, if it is a record with tiles below the header.
    fn record_width(&self, header: Option<&str>, text: &str) -> Option<usize> {
        let tiles = Scan::of([(0, text)]).words().filter(|word| self.form().rank(word).is_some()).count();
        let is_record = tiles >= SMALLEST_FLAT_BOARD;
        columns::shared_width(header.filter(|_| is_record)?, text)
    }

    /// A record with more columns than a board has cells needs a header that tells them apart.
    fn blame_header(&self, line: usize, text: &str, error: ReadBoardError) -> ReadBoardError {
        let is_board = |width: usize| self.form().shape.map_or(width.isqrt().pow(2), Shape::cells) == width;
        // With no header, the record stands in for one.
        let has_surplus =
            self.header.is_none() && matches!(error, ReadBoardError::Cell { .. }) && !text.contains(['[', '/', '\n']);
        match self.record_width(if has_surplus { Some(text) } else { self.header.as_deref() }, text) {
            Some(width) if !is_board(width) => ReadBoardError::UnnamedColumns { line, cause: error.into() },
            _ => error,
        }
    }

    fn starts_drawing(&mut self, first: &str, scan: &Scan) -> Result<bool> {
        let form = self.form();
        if !drawing::is_first_row(scan, form) {
            return Ok(false);
        } else if first.trim_end().ends_with('/') {
            let can_see = self.may_wait
                || form.shape.is_some()
                || self.lines.arrived().filter(|line| !line.is_empty()).nth(scan.cells.len() - 1).is_some();
            return Ok(can_see && drawing::is_wrapped(&mut self.lines, scan.cells.len(), form)?);
        }
        Ok(!drawing::is_gap_above(&mut self.lines, form)?)
    }

    fn drawn_board(&mut self, first: &Scan) -> Result<Option<Entry>> {
        let (line, form, width) = (self.lines.number, self.form(), first.cells.len());
        let Extent { lines, rows } = drawing::extent(&mut self.lines, first, form, self.has_numbers)?;
        let text = self.lines.take(lines);
        if is_filler(&text) {
            return Ok(None);
        }
        let header = self.header.take();
        let is_settled = |entry: &Entry| form.shape.is_some() || is_square(entry.board.shape());
        let mut entry = Entry::of(line, &text, form);
        if let Some(header) = header.as_ref().filter(|_| rows > 1 && !entry.as_ref().is_ok_and(is_settled)) {
            let with_header = Entry::of(line.saturating_sub(1), &format!("{header}\n{text}"), form);
            entry = with_header.map(|entry| Entry { line, ..entry }).or(entry);
        }
        let entry = entry?;
        if let Some(count) = self.count.as_mut().filter(|_| form.shape.is_none()) {
            // The number may also be the side of the boards.
            (count.found, count.is_side) = (count.found + 1, count.stated == width as u64);
        }
        if header.is_some_and(|header| is_out_of_order(&header, width)) {
            Err(ReadBoardError::HeadingOrder { line })
        } else if rows == 1 && form.shape.is_none() && entry.mention.is_none() && text.matches(OPENING).count() < 2 {
            Err(ReadBoardError::RowOrBoard { line })
        } else if rows > 1 && !is_settled(&entry) {
            Err(ReadBoardError::RowsOrBoards { line })
        } else {
            Ok(Some(entry))
        }
    }

    /// Whether a bracket stands alone above a line that is a whole board.
    fn opens_lines_of_boards(&mut self, first: &str) -> Result<bool> {
        let form = self.form();
        let is_board = |text: &str| {
            Entry::of(0, text, form)
                .is_ok_and(|it| form.shape.is_some() || it.board.shape().cells() >= SMALLEST_FLAT_BOARD)
        };
        Ok(first.trim() == "[" && self.lines.peek(1)?.is_some_and(is_board))
    }

    /// The lines up to where the first one's brackets close, or that one alone if they never do.
    fn bracketed_lines(&mut self) -> Result<usize> {
        let (mut lines, mut depth, mut bytes) = (0, 0, 0);
        while !self.has_open_bracket
            && let Some(text) = self.lines.peek(lines)?
        {
            let opened = if is_comment(text) { 0 } else { brackets::balance(text) };
            (lines, depth, bytes) = (lines + 1, depth + opened, bytes + text.len() + 1);
            if depth <= 0 {
                return Ok(lines);
            } else if bytes > MAX_BYTES {
                let line = self.lines.number;
                self.lines.take(lines);
                return Err(ReadBoardError::TooLong { line, limit: MAX_BYTES });
            }
        }
        self.has_open_bracket = true;
        Ok(1)
    }
}

/// Whether a text is a spreadsheet's empty row, or one line of dashes or stars that divides a file.
fn is_filler(text: &str) -> bool {
    let scan = Scan::of(text.split('\n').map(|line| (0, line)));
    let is_flat = scan.cells.iter().all(|cell| cell.level == 0) && scan.claimed_axes < 2;
    scan.words().all(|word| is_flat && word.chars().all(|c| "-–—*".contains(c)))
}
