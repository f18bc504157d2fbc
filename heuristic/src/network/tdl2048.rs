//! The `.w` files of moporgic/TDL2048. docs/learning.md gives their layout.

use tune2048_game::Shape;

use super::Tuples;
use super::tuples::symmetries;

/// How packed files begin, and the command that unpacks each.
const PACKED: [(&[u8], &str); 3] = [(b"\xfd7zXZ", "xz -dk"), (b"\x1f\x8b", "gzip -dk"), (b"PK\x03\x04", "unzip")];
const NOT_ONE: &str = "it is no weights file of TDL2048";

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: u64) -> Result<&'a [u8], String> {
        let taken = usize::try_from(count).ok().and_then(|count| self.0.split_off(..count));
        taken.ok_or_else(|| "it is cut short".to_owned())
    }

    fn number(&mut self, bytes: u64) -> Result<u64, String> {
        Ok(self.take(bytes)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// A table's name, and its content.
    fn table(&mut self) -> Result<(String, &'a [u8]), String> {
        if self.number(1)? != 4 {
            return Err(NOT_ONE.to_owned());
        }
        let (cells, digits, named_in_words) = (self.number(4)?, self.number(2)?, self.number(2)? != 0);
        let (entry_bytes, entries) = (self.number(2)?, self.number(8)?);
        // A name may be padded to eight digits, the first of which then numbers its stage. Older files give no count.
        let (is_padded, tuple_cells) = ([0, 8].contains(&digits), u64::from(entries.max(1).ilog2() / 4));
        if named_in_words || entries != 1 << (4 * tuple_cells.max(1)) || !(is_padded || digits == tuple_cells) {
            return Err("one of its tables belongs to no tuple of cells".to_owned());
        } else if cells >= entries {
            return Err("it has several stages, and does not tell at which tiles they begin".to_owned());
        } else if entry_bytes != 4 {
            return Err(format!("its entries have {entry_bytes} bytes each, and only 32-bit floats are read"));
        }
        let content = self.take(entries.saturating_mul(4))?;
        while let size @ 1.. = self.number(2)? {
            let count = self.number(8)?;
            self.take(size.saturating_mul(count))?;
        }
        Ok((format!("{cells:00$x}", tuple_cells as usize), content))
    }
}

/// The file's tuples, which must be `expected` if that is given, and the content of each one's table.
pub(super) fn tables<'a>(bytes: &'a [u8], expected: Option<&Tuples>) -> Result<(Tuples, Vec<&'a [u8]>), String> {
    let mut reader = Reader(bytes);
    if let Some((_, command)) = PACKED.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(format!("it is packed: unpack it first, with {command}"));
    } else if reader.number(1)? != 0 {
        return Err(NOT_ONE.to_owned());
    }
    let (names, contents): (Vec<_>, Vec<_>) =
        (0..reader.number(4)?).map(|_| reader.table()).collect::<Result<_, _>>()?;
    let tuples = Tuples::try_from(names).map_err(|error| error.to_string())?;
    match expected.filter(|&expected| *expected != tuples) {
        Some(expected) => Err(format!("its tuples are {tuples}, and not {expected}")),
        None if reader.0.is_empty() => Ok((tuples, contents)),
        None => Err("more follows its last table".to_owned()),
    }
}

/// The indices of the tuples that TDL2048 reads under no symmetry. The file does not say, but such a tuple has a table
/// for each of its images: all eight as it writes them, or in its oldest networks one for each set of cells.
pub(super) fn without_symmetry(tuples: &Tuples) -> Vec<usize> {
    let all: Vec<&[u8]> = tuples.tables().map(|(tuple, _)| tuple.cells.as_slice()).collect();
    let images = |cells: &[u8]| -> Vec<Vec<u8>> {
        let moved = |image: Vec<usize>| cells.iter().map(|&cell| image[usize::from(cell)] as u8).collect();
        symmetries(Shape::STANDARD).map(moved).collect()
    };
    let set = |cells: &[u8]| cells.iter().map(|&cell| 1 << cell).sum::<u32>();
    let has_set = |image: &Vec<u8>| all.iter().any(|cells| set(cells) == set(image));
    let has_every_set = all.len() > 1 && all.iter().all(|cells| images(cells).iter().all(has_set));
    let has_every_image = |cells: &[u8]| images(cells).iter().all(|image| all.contains(&image.as_slice()));
    (0..all.len()).filter(|&index| has_every_set || has_every_image(all[index])).collect()
}
