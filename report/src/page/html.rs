use tune2048_plots::Error;
use tune2048_plots::escape::markup;

use super::{Block, Report};
use crate::table::{Align, Table};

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
                Block::Table(table) => table_html(table),
                Block::Chart { picture, .. } => format!("<figure>\n{}</figure>\n", picture.to_svg()?),
            };
        }
        Ok(page + "</main>\n</body>\n</html>\n")
    }
}

fn table_html(table: &Table) -> String {
    let alignments = table.alignments();
    let row = |tag: &str, texts: Vec<&String>| {
        let cells = texts.into_iter().zip(&alignments).map(|(text, align)| {
            let class = match align {
                Align::Right => " class=\"right\"",
                Align::Left if text.chars().count() > LONGEST_UNBROKEN_CELL => " class=\"long\"",
                Align::Left => "",
            };
            format!("<{tag}{class}>{}</{tag}>", markup(text))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let head = row("th", table.headers.iter().collect());
    let body: String = table.rows.iter().map(|cells| row("td", cells.iter().map(|c| &c.shown).collect())).collect();
    format!("<div class=\"table\"><table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n")
}
