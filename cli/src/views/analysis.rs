//! Explanations of boards, one after another, as text, JSON or CSV.

use std::path::Path;

use tune2048_app::output_file::OutputFile;
use tune2048_app::requests::analyze::{Explanation, Played};
use tune2048_app::{Error, Result};
use tune2048_boards::Reading;
use tune2048_game::Direction;
use tune2048_report::table::{Cell, Table};
use tune2048_text::format;

use crate::output::Output;

pub struct Explanations<'a> {
    is_csv: bool,
    output: &'a Output,
    file: Option<OutputFile>,
    /// The directions of the first board, which a CSV header names.
    directions: Option<Vec<Direction>>,
    /// Whether a CSV header names the moves that were played.
    has_played: bool,
}

impl<'a> Explanations<'a> {
    /// `has_played` says that some board has a move, though the first may have none.
    pub fn new(csv: Option<&Path>, has_played: bool, output: &'a Output) -> Result<Self> {
        let file = csv.filter(|path| path.as_os_str() != "-").map(OutputFile::create).transpose()?;
        Ok(Self { is_csv: csv.is_some(), output, file, directions: None, has_played })
    }

    pub fn is_empty(&self) -> bool {
        self.directions.is_none()
    }

    pub fn show(&mut self, Reading { board, line, .. }: &Reading, it: &Explanation) -> Result {
        let is_first = self.is_empty();
        self.has_played |= is_first && it.played.is_some();
        if self.is_csv && !self.has_played && it.played.is_some() {
            return Err(Error::BadInput(format!(
                "line {line}: the first board has no move, so the CSV has no columns for this one; \
                 give --boards a file in place of a pipe, or use --json"
            )));
        }
        let directions = self.directions.get_or_insert_with(|| Direction::all(board.shape()).collect());
        if !self.is_csv && self.output.wants_json {
            return self.output.json(it);
        } else if !self.is_csv {
            return self.output.write(&format!("{}{}", if is_first { "" } else { "\n" }, text(it)));
        } else if Direction::all(board.shape()).count() > directions.len() {
            return Err(Error::BadInput(format!(
                "{board} has more axes than the first board, which set the CSV columns"
            )));
        }
        let csv = csv_table(it, directions, self.has_played).to_csv();
        let csv: String = csv.split_inclusive('\n').skip(usize::from(!is_first)).collect();
        self.file.as_mut().map_or_else(|| self.output.write(&csv), |file| file.write(&csv))
    }

    pub fn finish(self) -> Result {
        self.file.map_or(Ok(()), OutputFile::finish)
    }
}

fn csv_table(it: &Explanation, directions: &[Direction], has_played: bool) -> Table {
    let mut columns = vec![
        ("board".to_owned(), Cell::text(&it.board)),
        ("value".to_owned(), Cell::number(it.value)),
        ("best".to_owned(), Cell::text(it.best.unwrap_or_default())),
        ("depth".to_owned(), Cell::count(it.depth.into())),
    ];
    for direction in directions {
        let value = it.moves.get(direction.name()).map_or_else(Cell::empty, |legal| Cell::number(legal.value));
        columns.push((direction.to_string(), value));
    }
    columns.extend(it.terms.iter().map(|(name, part)| (format!("term.{name}"), Cell::number(*part))));
    if has_played {
        let (played, loss) = it.played.as_ref().map_or(("", None), |it| (it.played, it.played_loss));
        columns.push(("played".to_owned(), Cell::text(played)));
        columns.push(("played_loss".to_owned(), loss.map_or_else(Cell::empty, Cell::number)));
    }
    let (headers, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let mut table = Table::new(headers);
    table.row(cells);
    table
}

fn text(it: &Explanation) -> String {
    let mut text = format!("{}\n\n", it.board);
    if !it.terms.is_empty() {
        let mut terms = Table::new(["Term", "Value"]);
        it.terms.iter().for_each(|(name, part)| _ = terms.row([Cell::text(name), Cell::number(*part)]));
        terms.row([Cell::text("(sum)"), Cell::number(it.value)]);
        text += &(terms.to_text() + "\n");
    }
    let Some(best) = it.best else { return text + "No move is legal.\n" };
    let shown = format::told_apart(&it.moves.values().map(|legal| legal.value).collect::<Vec<_>>());
    let mut moves = Table::new(["Move", "Value", "Points", "Board after the slide"]);
    for ((&direction, legal), shown) in it.moves.iter().zip(shown) {
        let value = Cell::number(legal.value).shown_as(shown);
        moves.row([Cell::text(direction), value, Cell::count(legal.gained), Cell::text(&legal.board)]);
    }
    let table = it.table_hit_rate.map_or("no table".to_owned(), |rate| format!("{} table hits", format::percent(rate)));
    let nodes = format::counted(it.nodes, "node");
    let played = it.played.as_ref().map_or(String::new(), |Played { played, played_loss }| match played_loss {
        Some(loss) => format!("Played: {played}, whose value is {} below the best\n", format::number(*loss)),
        None => format!("Played: {played}, which is not legal\n"),
    });
    format!("{text}{}\nBest: {best} (depth {}, {nodes}, {table})\n{played}", moves.to_text(), it.depth)
}
