//! The lines of a file without their markup, in bounded memory, whatever the encoding and line ends.

use std::collections::VecDeque;
use std::io::{BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::clean;
use crate::error::ReadBoardError;

type Result<T> = std::result::Result<T, ReadBoardError>;

/// The most text in one line, or in a list or a record over several.
pub(crate) const MAX_BYTES: usize = 16 << 20;

/// A failed read or an overlong line ends them.
pub(crate) struct Lines<R> {
    bytes: Option<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    after_carriage_return: bool,
    /// Lines that are read and not yet taken.
    ahead: VecDeque<String>,
    /// The number of the next line to be taken.
    pub number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(reader);
        let bytes = Some(BufReader::new(text));
        Self { bytes, after_carriage_return: false, ahead: VecDeque::new(), number: 1 }
    }

    /// The lines that have begun to arrive, without their comments. A writer finishes its line before it waits.
    pub fn arrived(&self) -> impl Iterator<Item = String> {
        let unread = self.bytes.as_ref().map_or(&[][..], BufReader::buffer).split(|byte| b"\r\n".contains(byte));
        let unread = unread.map(|line| clean::without_markup(String::from_utf8_lossy(line).into_owned()));
        self.ahead.iter().cloned().chain(unread).map(|line| clean::without_comment(&line).to_owned())
    }

    /// A line that is still to be taken, with its comment: in a table's record, `#` is text.
    pub fn peek_whole(&mut self, index: usize) -> Result<Option<&str>> {
        while self.ahead.len() <= index
            && let Some(line) = self.read()?
        {
            let checked = clean::check_colours(self.number + self.ahead.len(), &line);
            self.ahead.push_back(if checked.is_ok() { clean::without_markup(line) } else { String::new() });
            checked?;
        }
        Ok(self.ahead.get(index).map(String::as_str))
    }

    /// The same without its comment.
    pub fn peek(&mut self, index: usize) -> Result<Option<&str>> {
        Ok(self.peek_whole(index)?.map(clean::without_comment))
    }

    /// The first lines of those that were peeked at, to be tidied in place.
    pub fn peeked(&mut self, lines: usize) -> &mut [String] {
        &mut self.ahead.make_contiguous()[..lines]
    }

    /// Takes lines that were peeked at, and gives them without their comments.
    pub fn take(&mut self, lines: usize) -> String {
        self.number += lines;
        Vec::from_iter(self.ahead.drain(..lines).map(|line| clean::without_comment(&line).to_owned())).join("\n")
    }

    fn read(&mut self) -> Result<Option<String>> {
        let Some(mut bytes) = self.bytes.take() else { return Ok(None) };
        let mut line = Vec::new();
        // Fixed-width exports pad with zero bytes.
        while let Some(byte) = bytes.by_ref().bytes().find(|byte| !matches!(byte, Ok(0))).transpose()? {
            let ends_crlf = std::mem::replace(&mut self.after_carriage_return, byte == b'\r') && byte == b'\n';
            match byte {
                _ if ends_crlf => {}
                b'\n' | b'\r' => {
                    self.bytes = Some(bytes);
                    break;
                }
                _ if line.len() == MAX_BYTES => {
                    return Err(ReadBoardError::TooLong { line: self.number + self.ahead.len(), limit: MAX_BYTES });
                }
                _ => line.push(byte),
            }
        }
        let is_past_the_end = self.bytes.is_none() && line.is_empty();
        Ok((!is_past_the_end).then(|| String::from_utf8_lossy(&line).into_owned()))
    }
}
