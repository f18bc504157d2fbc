//! One self-contained HTML page, and its charts as files. Writing them is left to the caller.

mod html;

use std::collections::HashSet;

use tune2048_plots::Error;
use tune2048_plots::chart::Picture;
use tune2048_text::escape::slug;

use crate::names;
use crate::table::Table;

const LONGEST_FILE_STEM: usize = 80;

/// A page, built from top to bottom. Every string is plain text, never markup.
#[derive(Debug, Clone, Default)]
pub struct Report {
    title: String,
    summary: Vec<String>,
    warnings: Vec<String>,
    blocks: Vec<Block>,
    file_stems: HashSet<String>,
}

#[derive(Debug, Clone)]
enum Block {
    Heading(String),
    Paragraph(String),
    Code(String),
    Table(Table),
    Matrix(Table),
    Chart { file_stem: String, picture: Picture, has_colour_scale: bool },
}

/// A file's name, with no folder, and its content.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// Such as `fitness.svg`.
    pub name: String,
    /// The whole content.
    pub bytes: Vec<u8>,
}

impl Report {
    /// A page with only a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a line under the title. The first one is the headline.
    pub fn summary(&mut self, line: impl Into<String>) -> &mut Self {
        self.summary.push(line.into());
        self
    }

    /// Adds a warning under the summary.
    pub fn warning(&mut self, text: impl Into<String>) -> &mut Self {
        self.warnings.push(text.into());
        self
    }

    /// Starts a section, which holds what is added until the next one.
    pub fn section(&mut self, heading: impl Into<String>) -> &mut Self {
        self.add(Block::Heading(heading.into()))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Paragraph(text.into()))
    }

    /// Adds lines in a fixed-width font, such as a command or a weights file.
    pub fn code(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Code(text.into()))
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) -> &mut Self {
        self.add(Block::Table(table))
    }

    /// Adds a table of many narrow columns.
    pub fn matrix(&mut self, table: Table) -> &mut Self {
        self.add(Block::Matrix(table))
    }

    /// Adds a chart. Its files are named after `name`, cut down to lower-case letters, digits and hyphens,
    /// and numbered if that name is taken.
    pub fn chart(&mut self, name: &str, picture: Picture) -> &mut Self {
        self.add_chart(name, picture, false)
    }

    /// The same for a chart whose colours stand for values. A dark page leaves it light, since lighter means more.
    pub fn heat_map(&mut self, name: &str, picture: Picture) -> &mut Self {
        self.add_chart(name, picture, true)
    }

    fn add_chart(&mut self, name: &str, picture: Picture, has_colour_scale: bool) -> &mut Self {
        let mut stem = slug(name).unwrap_or_else(|| "chart".to_owned());
        stem.truncate(LONGEST_FILE_STEM);
        let file_stem = names::unique(&stem, &mut self.file_stems);
        self.add(Block::Chart { file_stem, picture, has_colour_scale })
    }

    /// `NAME.svg` and `NAME.png` for each chart, in the page's order.
    pub fn chart_files(&self) -> Result<Vec<File>, Error> {
        let mut files = Vec::new();
        for block in &self.blocks {
            if let Block::Chart { file_stem, picture, .. } = block {
                files.push(File { name: format!("{file_stem}.svg"), bytes: picture.to_svg()?.into_bytes() });
                files.push(File { name: format!("{file_stem}.png"), bytes: picture.to_png()? });
            }
        }
        Ok(files)
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}
