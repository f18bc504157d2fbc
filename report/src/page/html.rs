use tune2048_plots::Error;
use tune2048_text::escape::markup;

use super::{Block, Report};
use crate::table::{Align, Cell, Table};

/// The empty icon stops a browser from asking a server for one.
const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<link rel="icon" href="data:,"/>
"#;
const STYLE: &str = include_str!("style.css");
/// Longer cells may wrap; shorter ones, such as intervals, stay on one line.
const LONGEST_UNBROKEN_CELL: usize = 32;
/// The characters that fit across a phone.
const PHONE_WIDTH: usize = 52;

impl Report {
    /// The page, with its style and charts inline. It has no script and fetches nothing.
    pub fn to_html(&self) -> Result<String, Error> {
        let title = markup(&self.title);
        let mut page = format!("{HEAD}<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n");
        page += &format!("<header>\n<h1>{title}</h1>\n");
        page.extend(self.summary.iter().map(|line| format!("<p>{}</p>\n", markup(line))));
        page += "</header>\n";
        for warning in &self.warnings {
            page += &format!("<p class=\"warning\"><strong>Warning:</strong> {}</p>\n", markup(warning));
        }
        for block in &self.blocks {
            page += &match block {
                Block::Heading(text) => format!("<h2>{}</h2>\n", markup(text)),
                Block::Paragraph(text) => format!("<p>{}</p>\n", markup(text)),
                Block::Code(text) => {
                    let lines: Vec<String> = text.lines().map(|line| markup(&line.replace('\t', "    "))).collect();
                    format!("<pre><code>{}</code></pre>\n", lines.join("\n"))
                }
                Block::Table(table) => table_html(table, false),
                Block::Matrix(table) => table_html(table, true),
                Block::Chart { picture, has_colour_scale, .. } => {
                    let class = if *has_colour_scale { " class=\"colour-scale\"" } else { "" };
                    format!("<figure{class}>\n{}{}</figure>\n", picture.to_svg()?, picture.narrow_svg())
                }
            };
        }
        Ok(page + "</main>\n</body>\n</html>\n")
    }
}

/// On a phone, a table that is too wide for it shows each row as a card, unless it is a matrix.
fn table_html(table: &Table, is_matrix: bool) -> String {
    let (alignments, shown) = (table.alignments(), table.shown());
    let class = |column: usize, text: &str| match alignments[column] {
        Align::Right => " class=\"right\"",
        Align::Left if text.chars().count() > LONGEST_UNBROKEN_CELL => " class=\"long\"",
        Align::Left => "",
    };
    let header = |(column, text): (usize, &String)| format!("<th{}>{}</th>", class(column, text), markup(text));
    let cell = |(column, (cell, text)): (usize, (&Cell, &String))| {
        let content = match (&cell.link, text.split_once(" (").filter(|_| alignments[column] == Align::Right)) {
            (Some(link), _) => format!("<a href=\"{link}\">{}</a>", markup(text)),
            // A line breaks before an interval, and not within it.
            (_, Some((value, interval))) => {
                format!("<span>{} <span>({}</span></span>", markup(value), markup(interval))
            }
            _ => markup(text),
        };
        format!("<td{} data-label=\"{}\">{content}</td>", class(column, text), markup(&table.headers[column]))
    };
    let row = |(cells, texts): (&Vec<Cell>, &Vec<String>)| {
        format!("<tr>{}</tr>\n", cells.iter().zip(texts).enumerate().map(cell).collect::<String>())
    };
    let head: String = table.headers.iter().enumerate().map(header).collect();
    let body: String = table.rows.iter().zip(&shown).map(row).collect();
    let width = |column: usize| shown.iter().map(|row| row[column].chars().count() + 2).max().unwrap_or(0);
    let kind = match (0..table.headers.len()).map(width).sum::<usize>() {
        _ if is_matrix => " matrix",
        PHONE_WIDTH.. => " wide",
        _ => "",
    };
    format!(
        "<div class=\"table{kind}\"><table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table></div>\n"
    )
}
