//! The `.w` files of moporgic/TDL2048. docs/learning.md gives their layout.

use super::Tuples;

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
        // Older files leave the number of digits out.
        let digits = if digits == 0 { u64::from(entries.max(1).ilog2() / 4) } else { digits };
        if named_in_words || digits > 8 || entries != 1 << (4 * digits) || cells >= entries {
            return Err("one of its tables belongs to no tuple of cells".to_owned());
        } else if entry_bytes != 4 {
            return Err(format!("its entries have {entry_bytes} bytes each, and only 32-bit floats are read"));
        }
        let content = self.take(4 * entries)?;
        while let size @ 1.. = self.number(2)? {
            let count = self.number(8)?;
            self.take(size.saturating_mul(count))?;
        }
        Ok((format!("{cells:00$x}", digits as usize), content))
    }
}

/// The file's tuples, which must be `expected` if that is given, and the content of each one's table.
pub(super) fn tables<'a>(bytes: &'a [u8], expected: Option<&Tuples>) -> Result<(Tuples, Vec<&'a [u8]>), String> {
    let mut reader = Reader(bytes);
    if reader.number(1)? != 0 {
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
