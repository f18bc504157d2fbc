//! An analysis as text, JSON or CSV.

use std::path::Path;

use serde_json::{Map, Value, json};
use tune2048_game::{Board, Direction};
use tune2048_plots::format;
use tune2048_plots::table::{Cell, Table};
use tune2048_search::{Analysis, MoveValue};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::output::Output;
use crate::output_file::OutputFile;

pub struct View<'a> {
    form: Form,
    output: &'a Output,
    file: Option<OutputFile>,
    /// The directions of the first board, which a CSV header names.
    directions: Option<Vec<Direction>>,
}

enum Form {
    Text,
    Json,
    Csv,
}

impl<'a> View<'a> {
    pub fn new(csv: Option<&Path>, context: &Context<'a>) -> Result<Self> {
        let form = match csv {
            Some(_) => Form::Csv,
            None if context.global.json => Form::Json,
            None => Form::Text,
        };
        let file = csv.filter(|path| path.as_os_str() != "-").map(OutputFile::create).transpose()?;
        Ok(Self { form, output: context.output, file, directions: None })
    }

    pub fn show(&mut self, board: &Board, analysis: &Analysis) -> Result {
        let is_first = self.directions.is_none();
        let directions = self.directions.get_or_insert_with(|| Direction::all(board.shape()).collect());
        let text = match self.form {
            Form::Json => return self.output.json(&json(board, analysis)),
            Form::Text => format!("{}{}", if is_first { "" } else { "\n" }, text(board, analysis)),
            Form::Csv if Direction::all(board.shape()).count() > directions.len() => {
                return Err(Error::BadInput(format!(
                    "{board} has more axes than the first board, which set the CSV columns"
                )));
            }
            Form::Csv => {
                let csv = csv_table(board, analysis, directions).to_csv()?;
                csv.split_inclusive('\n').skip(usize::from(!is_first)).collect()
            }
        };
        self.file.as_mut().map_or_else(|| self.output.write(&text), |file| file.write(&text))
    }

    pub fn finish(self) -> Result {
        self.file.map_or(Ok(()), OutputFile::finish)
    }
}

fn hit_rate(analysis: &Analysis) -> Option<f64> {
    let effort = analysis.effort;
    (effort.lookups > 0).then(|| effort.hits as f64 / effort.lookups as f64)
}

fn json(board: &Board, analysis: &Analysis) -> Value {
    let entry = |it: &MoveValue| {
        (it.direction.to_string(), json!({ "value": it.value, "gained": it.gained, "board": it.board.to_string() }))
    };
    json!({
        "board": board.to_string(),
        "value": analysis.value,
        "terms": analysis.terms.iter().map(|(name, part)| (name.clone(), json!(part))).collect::<Map<_, _>>(),
        "best": analysis.best.map(Direction::name),
        "moves": analysis.moves.iter().map(entry).collect::<Map<_, _>>(),
        "depth": analysis.depth,
        "nodes": analysis.effort.nodes,
        "table_hit_rate": hit_rate(analysis),
    })
}

fn csv_table(board: &Board, analysis: &Analysis, directions: &[Direction]) -> Table {
    let mut columns = vec![
        ("board".to_owned(), Cell::text(board.to_string())),
        ("value".to_owned(), Cell::number(analysis.value)),
        ("best".to_owned(), Cell::text(analysis.best.map_or("", Direction::name))),
        ("depth".to_owned(), Cell::count(analysis.depth.into())),
    ];
    for &direction in directions {
        let legal = analysis.moves.iter().find(|it| it.direction == direction);
        columns.push((direction.to_string(), legal.map_or_else(Cell::empty, |it| Cell::number(it.value))));
    }
    columns.extend(analysis.terms.iter().map(|(name, part)| (format!("term.{name}"), Cell::number(*part))));
    let (headers, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let mut table = Table::new(headers);
    table.row(cells);
    table
}

fn text(board: &Board, analysis: &Analysis) -> String {
    let shown = format::told_apart(&analysis.moves.iter().map(|it| it.value).collect::<Vec<_>>());
    let mut text = format!("{board}\n\n");
    if !analysis.terms.is_empty() {
        let mut terms = Table::new(["Term", "Value"]);
        analysis.terms.iter().for_each(|(name, part)| _ = terms.row([Cell::text(name), Cell::number(*part)]));
        terms.row([Cell::text("(sum)"), Cell::number(analysis.value)]);
        text += &(terms.to_text() + "\n");
    }
    let Some(best) = analysis.best else { return text + "No move is legal.\n" };
    let mut moves = Table::new(["Move", "Value", "Points", "Board after the slide"]);
    for (it, shown) in analysis.moves.iter().zip(shown) {
        moves.row([
            Cell::text(it.direction.name()),
            Cell::number(it.value).shown_as(shown),
            Cell::count(it.gained),
            Cell::text(it.board.to_string()),
        ]);
    }
    let table =
        hit_rate(analysis).map_or("no table".to_owned(), |rate| format!("{} table hits", format::percent(rate)));
    let nodes = format::counted(analysis.effort.nodes, "node");
    format!("{text}{}\nBest: {best} (depth {}, {nodes}, {table})\n", moves.to_text(), analysis.depth)
}
