//! A network's tables as the file that exported code reads.

use std::sync::Arc;

use minijinja::{Value, context};
use tune2048_game::Shape;
use tune2048_heuristic::network::view::View;
use tune2048_heuristic::network::{Tables, sha256, symmetries};

use crate::Language::{self, JavaScript};
use crate::language::Constant::{Count, Number, Text};
use crate::{ExportError, SmallTables};

/// Node and browsers read no larger file at once.
const MOST_BYTES_IN_JAVASCRIPT: usize = (1 << 31) - 1;

/// The views that have cells, each with the code's name for its ranks, and the letter for one cell's.
const SEEN: [(View, &str, &str); 3] =
    [(View::Plain, "ranks", "r"), (View::Relative, "relative", "q"), (View::Small, "capped", "s")];

pub struct TablesFile {
    /// It holds a hash of the content, so code never meets the tables of another export.
    pub name: String,
    pub content: Vec<u8>,
    tables: Arc<Tables>,
    shape: Shape,
    /// Of small tables: the unit of their entries, how many they keep, and what that costs in words.
    small: Option<(f32, usize, String)>,
}

impl TablesFile {
    /// Every entry as a little-endian 32-bit float, one table after another.
    pub fn whole(tables: Arc<Tables>, shape: Shape, language: Language) -> Result<Self, ExportError> {
        if language == JavaScript && 4 * tables.tuples().entries() > MOST_BYTES_IN_JAVASCRIPT {
            return Err(ExportError::TooLargeForJavaScript);
        }
        Ok(Self::new(tables.in_file_order()?, tables, shape, None))
    }

    pub fn small(small: SmallTables, shape: Shape, cost: String) -> Self {
        Self::new(small.content, small.tables, shape, Some((small.step, small.kept, cost)))
    }

    fn new(content: Vec<u8>, tables: Arc<Tables>, shape: Shape, small: Option<(f32, usize, String)>) -> Self {
        Self { name: format!("network-{}.bin", &sha256(&content)[..12]), content, tables, shape, small }
    }

    /// For each way to turn or mirror the board, the cell that each cell is read from.
    pub(crate) fn symmetries(&self) -> Vec<Vec<u8>> {
        symmetries(self.shape).map(|image| image.into_iter().map(|cell| cell as u8).collect()).collect()
    }

    pub(crate) fn constants(&self, language: Language) -> String {
        let tuples = self.tables.tuples();
        let heading =
            format!("The file beside this one with a table for each of the tuples {}.", tuples.names().join(", "));
        let file = [("TABLES_FILE", Text(&self.name)), ("ENTRIES", Count(tuples.entries()))];
        let small = self.small.iter().map(|(step, kept, cost)| {
            let heading =
                format!("It keeps only the entries that games read most, as whole multiples of a step.\n{cost}");
            language.constants(&heading, &[("KEPT_ENTRIES", Count(*kept)), ("STEP", Number(f64::from(*step)))])
        });
        [language.constants(&heading, &file)].into_iter().chain(small).collect::<Vec<_>>().join("\n\n")
    }

    /// What the templates are told. They hold the rank of the cell N in `rN`, or with another view's letter.
    pub(crate) fn choices(&self) -> Value {
        let tables = || self.tables.tuples().tables();
        let tuples = tables().enumerate().map(|(number, (tuple, entries))| {
            let letter = SEEN.iter().find(|(view, ..)| *view == tuple.view).map(|(.., letter)| letter);
            let index = letter.map_or("stage".to_owned(), |letter| {
                let digit = |(place, cell): (usize, &u8)| match place {
                    0 => format!("{letter}{cell}"),
                    _ => format!("{letter}{cell} << {}", tuple.view.bits() * place),
                };
                tuple.cells.iter().enumerate().map(digit).collect::<Vec<_>>().join(" | ")
            });
            let index = match entries.start {
                0 => index,
                start if tuple.cells.len() < 2 => format!("{start:#x} + {index}"),
                start => format!("{start:#x} + ({index})"),
            };
            context! { index, once => self.tables.is_read_once(number) }
        });
        let has = |view| tables().any(|(tuple, _)| tuple.view == view);
        let views = SEEN.into_iter().filter(|&(view, ..)| has(view)).map(|(view, ranks, letter)| {
            let is_read = |cell: &u8| tables().any(|(tuple, _)| tuple.view == view && tuple.cells.contains(cell));
            context! { letter, ranks, cells => (0..self.shape.cells() as u8).filter(is_read).collect::<Vec<_>>() }
        });
        context! {
            views => views.collect::<Vec<_>>(),
            tuples => tuples.collect::<Vec<_>>(),
            relative => has(View::Relative),
            small => has(View::Small),
            stage => has(View::Stage),
            step => self.small.is_some(),
        }
    }
}
