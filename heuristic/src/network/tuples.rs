use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tune2048_game::Shape;

use super::NetworkError;
use super::order::Order;

pub(super) const MAX_TUPLES: usize = 32;
const MAX_TUPLE_CELLS: usize = 7;
const MAX_BOARD_CELLS: usize = 16;
/// Four gibibytes of values.
const MAX_ENTRIES: usize = 1 << 30;

/// 4x6 is Yeh and others' network, and 8x6 Matsuzaki's.
const NAMED: [(&str, &str); 3] = [
    ("4x5", "01234,45678,01245,45689"),
    ("4x6", "012345,456789,012456,45689a"),
    ("8x6", "012456,456789,012345,234569,01259a,345678,134567,01489a"),
];

/// Lists of cells, each with a table. As text a cell is a hex digit, counted in reading order: `012345,456789`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Tuples(Vec<Vec<u8>>);

impl Tuples {
    /// 4x6 on the standard board. Otherwise every block of six cells, symmetries aside, and the six nearest a corner.
    pub fn default_for(shape: Shape) -> Result<Self, NetworkError> {
        check_shape(shape)?;
        if shape == Shape::STANDARD {
            return "4x6".parse();
        }
        let (width, height) = (shape.length(0), shape.length(1));
        let mut corner: Vec<u8> = (0..shape.cells() as u8).collect();
        corner.sort_by_key(|&cell| usize::from(cell) / width + usize::from(cell) % width);
        corner.truncate(6);
        corner.sort_unstable();
        let sizes: &[_] = if width.min(height) == 1 { &[(1, 6), (6, 1)] } else { &[(2, 3), (3, 2)] };
        let blocks = sizes.iter().flat_map(|&(rows, columns)| {
            let fits = move |first: &usize| first / width + rows <= height && first % width + columns <= width;
            let cells =
                move |first: usize| (0..6).map(|at| (first + at / columns * width + at % columns) as u8).collect();
            (0..shape.cells()).filter(fits).map(cells)
        });
        let (mut tuples, mut seen) = (Vec::new(), Vec::new());
        for tuple in blocks.chain([corner]) {
            let as_set = |image: Vec<usize>| tuple.iter().map(|&cell| 1 << image[usize::from(cell)]).sum::<u32>();
            let least_image = symmetries(shape).map(as_set).min();
            if !seen.contains(&least_image) {
                seen.push(least_image);
                tuples.push(tuple);
            }
        }
        Ok(Self(tuples))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|cells| cells.iter().map(|cell| format!("{cell:x}")).collect()).collect()
    }

    /// Each tuple's cells, and where its table lies among all entries.
    pub fn tables(&self) -> impl Iterator<Item = (&[u8], Range<usize>)> {
        self.0.iter().scan(0, |end, cells| {
            let start = std::mem::replace(end, *end + (1 << (4 * cells.len())));
            Some((cells.as_slice(), start..*end))
        })
    }

    /// The entries of all tables together.
    pub fn entries(&self) -> usize {
        self.tables().map(|(_, entries)| entries.len()).sum()
    }

    /// From an entry's place in memory to its place among the tables of a file, and back.
    pub fn reorder(&self, place: u32) -> Option<u32> {
        let (cells, entries) = self.tables().find(|(_, entries)| entries.contains(&(place as usize)))?;
        Some(entries.start as u32 + Order::of(cells.len()).apply(place - entries.start as u32))
    }

    pub fn check_fit(&self, shape: Shape) -> Result<(), NetworkError> {
        check_shape(shape)?;
        match self.0.iter().flatten().find(|&&cell| usize::from(cell) >= shape.cells()) {
            Some(cell) => {
                refuse(format!("a {shape} board has the cells 0 to {:x}, and no {cell:x}", shape.cells() - 1))
            }
            None => Ok(()),
        }
    }
}

fn refuse<T>(cause: String) -> Result<T, NetworkError> {
    Err(NetworkError::Tuples(cause))
}

fn check_shape(shape: Shape) -> Result<(), NetworkError> {
    if shape.axes() == 2 && shape.cells() <= MAX_BOARD_CELLS {
        return Ok(());
    }
    refuse(format!("a network needs a board of two axes and at most {MAX_BOARD_CELLS} cells, and not {shape}"))
}

/// For each way to turn or mirror a board onto itself, where each cell goes. A square has eight, and others four.
pub fn symmetries(shape: Shape) -> impl Iterator<Item = Vec<usize>> {
    let (width, height) = (shape.length(0), shape.length(1));
    (0..if width == height { 8 } else { 4 }).map(move |way| {
        let image = |cell: usize| {
            let row = if way & 2 == 0 { cell / width } else { height - 1 - cell / width };
            let column = if way & 1 == 0 { cell % width } else { width - 1 - cell % width };
            if way & 4 == 0 { row * width + column } else { column * width + row }
        };
        (0..shape.cells()).map(image).collect()
    })
}

fn cells_of(name: &str) -> Result<Vec<u8>, NetworkError> {
    let cells: Option<Vec<u8>> = name.chars().map(|digit| digit.to_digit(16).map(|cell| cell as u8)).collect();
    let name: String = name.chars().take(40).collect();
    match cells {
        None => refuse(format!("{name:?} is no tuple: write 4x5, 4x6, 8x6, or cells as hex digits, as in 0123,0145")),
        Some(cells) if !(1..=MAX_TUPLE_CELLS).contains(&cells.len()) => {
            refuse(format!("a tuple has 1 to {MAX_TUPLE_CELLS} cells, and {name:?} has {}", cells.len()))
        }
        Some(cells) if first_repeat(&cells).is_some() => refuse(format!("the tuple {name:?} names a cell twice")),
        Some(cells) => Ok(cells),
    }
}

fn first_repeat<T: PartialEq>(items: &[T]) -> Option<usize> {
    (1..items.len()).find(|&index| items[..index].contains(&items[index]))
}

impl TryFrom<Vec<String>> for Tuples {
    type Error = NetworkError;

    fn try_from(names: Vec<String>) -> Result<Self, NetworkError> {
        if !(1..=MAX_TUPLES).contains(&names.len()) {
            return refuse(format!("a network has 1 to {MAX_TUPLES} tuples, not {}", names.len()));
        }
        let tuples = Self(names.iter().map(|name| cells_of(name)).collect::<Result<_, _>>()?);
        match first_repeat(&tuples.0) {
            Some(index) => refuse(format!("the tuple {:?} is listed twice", names[index])),
            None if tuples.entries() > MAX_ENTRIES => {
                refuse("a network's tables take at most 4 GiB, and each tuple of seven cells takes 1 GiB".to_owned())
            }
            None => Ok(tuples),
        }
    }
}

impl From<Tuples> for Vec<String> {
    fn from(tuples: Tuples) -> Self {
        tuples.names()
    }
}

impl FromStr for Tuples {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let names = named.map_or(text, |(_, list)| list).split([',', ' ']).filter(|name| !name.is_empty());
        names.map(str::to_owned).collect::<Vec<_>>().try_into()
    }
}

impl fmt::Display for Tuples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = self.names().join(",");
        f.pad(NAMED.iter().find(|(_, known)| *known == list).map_or(&list, |(name, _)| name))
    }
}
