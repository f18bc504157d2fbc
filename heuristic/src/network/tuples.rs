use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tune2048_game::Shape;

use super::NetworkError;
use super::error::refuse;
use super::tuple::{Tuple, first_repeat};
use super::view::View;

pub(super) const MAX_TUPLES: usize = 32;
const MAX_BOARD_CELLS: usize = 16;
/// Four gibibytes of values.
const MAX_ENTRIES: usize = 1 << 30;

/// 4x6 is Yeh and others' network, and 8x6 Matsuzaki's. 5x4 has every line and block, and 2x8 every two rows.
const NAMED: [(&str, &str); 5] = [
    ("5x4", "0123,4567,0145,1256,569a"),
    ("4x5", "01234,45678,01245,45689"),
    ("4x6", "012345,456789,012456,45689a"),
    ("8x6", "012456,456789,012345,234569,01259a,345678,134567,01489a"),
    ("2x8", "01234567,456789ab"),
];

/// The tuples of a network, each with a table. As text they are a list, in which a name stands for several: `4x6,0123`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Tuples(Vec<Tuple>);

impl Tuples {
    /// Every block of six cells, symmetries aside, and the six nearest a corner.
    pub fn blocks_of(shape: Shape) -> Result<Self, NetworkError> {
        check_shape(shape)?;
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
                tuples.push(Tuple::plain(tuple));
            }
        }
        Ok(Self(tuples))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(Tuple::to_string).collect()
    }

    /// Each tuple, and where its table lies among all entries.
    pub fn tables(&self) -> impl Iterator<Item = (&Tuple, Range<usize>)> {
        self.0.iter().scan(0, |end, tuple| {
            let start = std::mem::replace(end, *end + tuple.entries());
            Some((tuple, start..*end))
        })
    }

    /// Whether a tuple is read under no symmetry: the stage, which none changes, or one of those `listed`.
    pub(super) fn is_read_once(&self, index: usize, listed: &[usize]) -> bool {
        self.0[index].view == View::Stage || listed.contains(&index)
    }

    /// The entries of all tables together.
    pub fn entries(&self) -> usize {
        self.tables().map(|(_, entries)| entries.len()).sum()
    }

    /// From an entry's place in memory to its place among the tables of a file, and back.
    pub fn reorder(&self, place: u32) -> Option<u32> {
        let (tuple, entries) = self.tables().find(|(_, entries)| entries.contains(&(place as usize)))?;
        Some(entries.start as u32 + tuple.order().apply(place - entries.start as u32))
    }

    pub fn check_fit(&self, shape: Shape) -> Result<(), NetworkError> {
        check_shape(shape)?;
        match self.0.iter().flat_map(|tuple| &tuple.cells).find(|&&cell| usize::from(cell) >= shape.cells()) {
            Some(cell) => {
                refuse(format!("a {shape} board has the cells 0 to {:x}, and no {cell:x}", shape.cells() - 1))
            }
            None => Ok(()),
        }
    }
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

/// Each name, under each view that has cells, with the tuples that it stands for.
fn named() -> impl Iterator<Item = (String, Vec<String>)> {
    [View::Plain, View::Relative, View::Small].map(View::prefix).into_iter().flat_map(|view| {
        let seen = move |name: &str| format!("{view}{name}");
        NAMED.map(|(name, list)| (seen(name), list.split(',').map(seen).collect()))
    })
}

impl TryFrom<Vec<String>> for Tuples {
    type Error = NetworkError;

    fn try_from(names: Vec<String>) -> Result<Self, NetworkError> {
        if !(1..=MAX_TUPLES).contains(&names.len()) {
            return refuse(format!("a network has 1 to {MAX_TUPLES} tuples, not {}", names.len()));
        }
        let tuples = Self(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?);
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
        let spelt_out = |item: &str| {
            let known = named().find(|(name, _)| name.eq_ignore_ascii_case(item));
            known.map_or_else(|| vec![item.to_owned()], |(_, names)| names)
        };
        let items = text.trim().split([',', ' ']).filter(|item| !item.is_empty());
        items.flat_map(spelt_out).collect::<Vec<_>>().try_into()
    }
}

impl fmt::Display for Tuples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, mut items) = (self.names(), Vec::new());
        let mut rest = names.as_slice();
        while let Some(first) = rest.first() {
            let known = named().find(|(_, names)| rest.starts_with(names));
            let (item, count) = known.map_or((first.clone(), 1), |(name, names)| (name, names.len()));
            items.push(item);
            rest = &rest[count..];
        }
        f.pad(&items.join(","))
    }
}
