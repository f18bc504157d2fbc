//! Cuts a file into the pieces that hold a board each, and the remarks between them.

use std::collections::VecDeque;
use std::io::Read;

use super::heading::{is_heading, is_out_of_order};
use super::lines::Lines;
use super::notation::{Form, Notation};
use super::reading::{Guess, Reading};
use super::scan::{OPENING, Scan, is_comment, is_rule};
use super::{ReadBoardError, brackets, layout, moves, surroundings, table};
use crate::{Direction, Shape};

/// With no shape given, a flat line of up to this many cells is a row.
const LONGEST_ROW: usize = layout::SMALLEST_FLAT_BOARD - 1;
/// The most text between a bracket and its partner on a later line.
pub(super) const MAX_BRACKETED_BYTES: usize = 4 << 20;

type Result<T> = std::result::Result<T, ReadBoardError>;

pub(super) enum Passage {
    Boards(Vec<Reading>),
    /// Numbered turns of `watch --json`, whose `played` is the move that led to each.
    Turns(VecDeque<(Option<u64>, Reading)>),
    /// A move on a line of its own.
    Move(Direction),
}

pub(super) struct Passages<R> {
    lines: Lines<R>,
    pub form: Form,
    /// The shape that the title of a watched game gives.
    watched_shape: Option<Shape>,
    /// Lines that are read and not yet used.
    ahead: VecDeque<String>,
    /// The number of the first of those, or else of the next to read.
    next_line: usize,
    /// The line on which the latest passage starts.
    pub line: usize,
    is_past_headings: bool,
    /// Why the first heading is no board: the error if no board follows.
    first_heading: Option<ReadBoardError>,
    /// Whether to wait for the line after a board, since a move may stand there.
    pub looks_ahead: bool,
    /// Whether a bracket was open at the end of the file. Looking for each later one's partner would take long.
    has_open_bracket: bool,
    /// The header of the table that is being read, whose rows may be numbered.
    header: Option<String>,
}

impl<R: Read> Passages<R> {
    pub fn new(reader: R, form: Form) -> Self {
        let (watched_shape, ahead, is_past_headings, first_heading, looks_ahead, has_open_bracket, header) =
            Default::default();
        let (lines, next_line, line) = (Lines::new(reader), 1, 0);
        Self {
            lines,
            form,
            watched_shape,
            ahead,
            next_line,
            line,
            is_past_headings,
            first_heading,
            looks_ahead,
            has_open_bracket,
            header,
        }
    }

    /// Whether a move may follow on a line of its own. It goes by what has arrived, so as never to stall a pipe.
    pub fn expects_move(&self) -> bool {
        let arrived = self.lines.arrived();
        let arrived = surroundings::without_markup(String::from_utf8_lossy(&arrived[..arrived.len().min(256)]).into());
        let coming = self.ahead.iter().map(String::as_str).chain(arrived.split(['\n', '\r']));
        let has_content = |line: &&str| !line.trim().is_empty() && !is_rule(line) && !is_comment(line);
        let is_move = |line: &str| moves::is_remark(line) && moves::named_in("", line).is_some();
        self.looks_ahead || coming.filter(has_content).take_while(|line| moves::is_remark(line)).any(is_move)
    }

    fn peek(&mut self, index: usize) -> Result<Option<&str>> {
        while self.ahead.len() <= index
            && let Some(line) = self.lines.next_line()?
        {
            self.ahead.push_back(surroundings::without_markup(line));
        }
        Ok(self.ahead.get(index).map(String::as_str))
    }

    fn take(&mut self, lines: usize) -> String {
        self.next_line += lines;
        Vec::from_iter(self.ahead.drain(..lines)).join("\n")
    }

    fn form(&self) -> Form {
        Form { shape: self.form.shape.or(self.watched_shape), ..self.form }
    }

    pub fn next(&mut self) -> Result<Option<Passage>> {
        while let Some(first) = self.peek(0)?.map(str::to_owned) {
            self.line = self.next_line;
            if is_comment(&first) {
                self.take(1);
                continue;
            } else if let Some(shape) = moves::watched_shape(&first)
                && self.is_watch_title()?
            {
                (self.looks_ahead, self.watched_shape) = (true, Some(shape));
                self.take(1);
                continue;
            } else if moves::is_remark(&first) {
                self.take(1);
                let Some(direction) = moves::named_in("", &first) else { continue };
                self.looks_ahead = true;
                return Ok(Some(Passage::Move(direction)));
            }
            let passage = self.boards(&first);
            if !matches!(passage, Ok(None)) {
                self.is_past_headings = true;
                return passage;
            }
        }
        self.first_heading.take().filter(|_| !self.is_past_headings).map_or(Ok(None), Err)
    }

    fn is_watch_title(&mut self) -> Result<bool> {
        Ok(self.peek(1)? == Some("") && self.peek(2)?.is_some_and(|line| line.starts_with("Start, score")))
    }

    /// Takes at least the first line. `None` if it begins no board.
    fn boards(&mut self, first: &str) -> Result<Option<Passage>> {
        let (line, form, scan) = (self.line, self.form(), Scan::of([(self.line, first)]));
        let may_be_heading = !self.is_past_headings && is_heading(&scan, form.notation);
        let mut is_drawn = false;
        let opens_list = !may_be_heading || first.trim_end().ends_with(OPENING) || first.contains('[');
        let lines = if brackets::balance(first) > 0 && opens_list && !self.opens_lines_of_boards(first)? {
            self.bracketed_lines()?
        } else if is_rule(first) {
            self.tall_lines()?
        } else if !may_be_heading && self.starts_drawing(&scan) {
            let (lines, rows) = self.drawn_lines()?;
            is_drawn = rows > 1;
            lines
        } else {
            1
        };
        let text = self.take(lines);
        // A spreadsheet saves an empty row as a line of separators.
        if Scan::of(text.split('\n').map(|text| (line, text))).words().next().is_none() {
            return Ok(None);
        }
        let is_prose = !text.contains(['=', ':', '[', '{', '/']) && !text.contains("((") && text.contains('(');
        let is_small = |boards: &[Reading]| boards[0].board.shape().cells() < layout::SMALLEST_FLAT_BOARD;
        let mut boards = Reading::all_of_passage(line, &text, form);
        let is_settled = |boards: &Vec<Reading>| form.shape.is_some() || layout::is_square(boards[0].board.shape());
        let header = self.header.take();
        if let Some(header) = header.as_ref().filter(|_| is_drawn && !boards.as_ref().is_ok_and(is_settled)) {
            let with_header = Reading::of_passage(line.saturating_sub(1), &format!("{header}\n{text}"), form);
            boards = with_header.map(|reading| vec![Reading { line, ..reading }]).or(boards);
        }
        if let Ok([first, ..]) = boards.as_deref_mut() {
            let is_empty = first.board.ranks().iter().all(|&rank| rank == 0);
            let order = header.filter(|header| is_out_of_order(header)).map(|_| Guess::HeadingsOutOfOrder);
            first.guess = first.guess.or(order).or(is_empty.then_some(Guess::NoTiles));
        }
        match boards {
            Err(error) if may_be_heading && lines == 1 && !text.starts_with(['[', '{']) => {
                self.first_heading.get_or_insert(error);
                self.header = Some(text);
                Ok(None)
            }
            Ok(boards)
                if may_be_heading && (is_prose || is_small(&boards) && text.starts_with(char::is_alphabetic)) =>
            {
                Ok(None)
            }
            Ok(mut boards)
                if lines == 1 && form.shape.is_none() && self.is_row(&scan) && boards[0].played.is_none() =>
            {
                boards[0].guess = Some(Guess::RowAsBoard);
                Ok(Some(Passage::Boards(boards)))
            }
            Ok(boards) if is_drawn && form.shape.is_none() && !layout::is_square(boards[0].board.shape()) => {
                Err(ReadBoardError::Ambiguous { line })
            }
            Ok(boards) => Ok(Some(match moves::watched_turns(&text) {
                Some(turns) if turns.len() == boards.len() => Passage::Turns(turns.into_iter().zip(boards).collect()),
                _ => Passage::Boards(boards),
            })),
            Err(error) => Err(error),
        }
    }

    /// Whether a bracket stands alone above a line that is a whole board.
    fn opens_lines_of_boards(&mut self, first: &str) -> Result<bool> {
        let form = self.form();
        let is_board = |text: &str| {
            let reading = Reading::of_passage(0, text, form);
            reading.is_ok_and(|it| form.shape.is_some() || it.board.shape().cells() >= layout::SMALLEST_FLAT_BOARD)
        };
        Ok(first.trim() == "[" && self.peek(1)?.is_some_and(is_board))
    }

    /// The lines up to where the first one's brackets close, or that one alone if they never do.
    fn bracketed_lines(&mut self) -> Result<usize> {
        let (mut lines, mut depth, mut bytes) = (0, 0, 0);
        while !self.has_open_bracket
            && let Some(text) = self.peek(lines)?
        {
            let opened = if is_comment(text) { 0 } else { brackets::balance(text) };
            (lines, depth, bytes) = (lines + 1, depth + opened, bytes + text.len() + 1);
            if depth <= 0 {
                return Ok(lines);
            } else if bytes > MAX_BRACKETED_BYTES {
                self.take(lines);
                return Err(ReadBoardError::ListTooLong { line: self.line });
            }
        }
        self.has_open_bracket = true;
        Ok(1)
    }

    /// The lines of a grid with tall cells, from its top rule, or else that rule alone.
    fn tall_lines(&mut self) -> Result<usize> {
        let most_rows = self.form().shape.map_or(LONGEST_ROW, |shape| shape.cells() / shape.length(0));
        let mut below = 0;
        while below < most_rows * table::TALL_ROW_LINES
            && self.peek(below + 1)?.is_some_and(|text| table::continues_tall_grid(below, text))
        {
            below += 1;
        }
        let rows = below / table::TALL_ROW_LINES;
        Ok(if rows > 1 { 1 + rows * table::TALL_ROW_LINES } else { 1 })
    }

    fn is_row(&self, line: &Scan) -> bool {
        let Form { shape, notation } = self.form();
        let longest = shape.map_or(LONGEST_ROW, |shape| shape.cells() - 1);
        let is_whole = line.words().any(|word| notation.ranks_of_word(word).is_some());
        let is_flat = line.cells.iter().all(|cell| cell.level == 0) && !line.has_keys();
        (1..=longest).contains(&line.cells.len()) && is_flat && !is_whole && notation != Notation::Bitboard
    }

    fn starts_drawing(&self, line: &Scan) -> bool {
        // One cell off is a ragged row, or a trailing comma. Further off, the line is meant as a whole board.
        let has_row_length = |shape: Shape| line.cells.len().abs_diff(shape.length(0)) <= 1;
        self.is_row(line) && self.form().shape.map_or(line.cells.len() > 1, has_row_length)
    }

    /// The lines of the board whose rows start at the first, and how many of them are rows.
    fn drawn_lines(&mut self) -> Result<(usize, usize)> {
        let shape = self.form().shape;
        let most_rows = shape.map_or(LONGEST_ROW + 1, |shape| shape.cells() / shape.length(0));
        let has_layers = shape.is_some_and(|shape| shape.axes() > 2);
        let (mut lines, mut rows) = (1, 1);
        let header =
            |ahead: &VecDeque<String>, lines| table::has_empty_header(ahead.range(..lines).map(String::as_str));
        while (rows < most_rows || rows == most_rows && header(&self.ahead, lines))
            && let Some(text) = self.peek(lines)?.map(str::to_owned)
        {
            let scan = Scan::of([(0, text.as_str())]);
            let is_blank = text.trim().is_empty() && !has_layers;
            let is_next_header =
                rows == most_rows && scan.words().next().is_none() && self.peek(lines + 1)?.is_some_and(is_rule);
            if moves::is_remark(&text) || is_next_header || is_blank || !(scan.cells.is_empty() || self.is_row(&scan)) {
                break;
            } else if scan.cells.is_empty() && lines > 4 * most_rows {
                // Comments and rules without end must not fill the memory.
                break;
            }
            (lines, rows) = (lines + 1, rows + usize::from(!scan.cells.is_empty()));
        }
        Ok((lines, rows))
    }
}
