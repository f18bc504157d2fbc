use std::fmt;
use std::str::FromStr;

use super::NetworkError;
use super::error::refuse;
use super::order::Order;
use super::view::{STAGES, View};

/// Some cells, and how they are seen. As text a cell is a hex digit, counted in reading order: `relative:012345`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuple {
    pub view: View,
    pub cells: Vec<u8>,
}

impl Tuple {
    pub(super) fn plain(cells: Vec<u8>) -> Self {
        Self { view: View::Plain, cells }
    }

    /// The entries of its table.
    pub fn entries(&self) -> usize {
        if self.view == View::Stage { STAGES } else { 1 << (self.view.bits() * self.cells.len()) }
    }

    pub(super) fn order(&self) -> Order {
        Order::of(if self.view == View::Small { 0 } else { self.cells.len() })
    }
}

impl FromStr for Tuple {
    type Err = NetworkError;

    fn from_str(name: &str) -> Result<Self, NetworkError> {
        let lower_case = name.to_ascii_lowercase();
        let (view, digits) = View::split(&lower_case);
        let cells: Option<Vec<u8>> = digits.chars().map(|digit| digit.to_digit(16).map(|cell| cell as u8)).collect();
        let name: String = name.chars().take(40).collect();
        let Some(cells) = cells.filter(|cells| view != View::Stage || cells.is_empty()) else {
            let forms = "5x4, 4x5, 4x6, 8x6 or cells as hex digits, perhaps after relative: or small:, or stage";
            return refuse(format!("{name:?} is no tuple: write {forms}"));
        };
        let most = if view == View::Small { 8 } else { 7 };
        if view != View::Stage && !(1..=most).contains(&cells.len()) {
            return refuse(format!("a tuple has 1 to 7 cells, or 8 after small:, and {name:?} has {}", cells.len()));
        } else if first_repeat(&cells).is_some() {
            return refuse(format!("the tuple {name:?} names a cell twice"));
        }
        Ok(Self { view, cells })
    }
}

impl fmt::Display for Tuple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.view.prefix())?;
        self.cells.iter().try_for_each(|cell| write!(f, "{cell:x}"))
    }
}

pub(super) fn first_repeat<T: PartialEq>(items: &[T]) -> Option<usize> {
    (1..items.len()).find(|&index| items[..index].contains(&items[index]))
}
