//! The lines of a file, in bounded memory, whatever its encoding and line ends.

use std::io::{BufReader, Read};

use super::ReadBoardError;
use crate::text::{Decoded, decoded};

pub(super) const MAX_BYTES: usize = 1 << 16;

/// An error ends them.
pub(super) struct Lines<R> {
    unopened: Option<R>,
    bytes: Option<BufReader<Decoded<R>>>,
    number: usize,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { unopened: Some(reader), bytes: None, number: 0, after_carriage_return: false }
    }

    /// What can be read without waiting.
    pub fn arrived(&self) -> &[u8] {
        self.bytes.as_ref().map_or(&[], BufReader::buffer)
    }

    pub fn next_line(&mut self) -> Result<Option<String>, ReadBoardError> {
        if let Some(reader) = self.unopened.take() {
            self.bytes = Some(BufReader::new(decoded(reader)?));
        }
        let Some(mut bytes) = self.bytes.take() else { return Ok(None) };
        self.number += 1;
        let mut line = Vec::new();
        while let Some(byte) = bytes.by_ref().bytes().next().transpose()? {
            let ends_crlf = std::mem::replace(&mut self.after_carriage_return, byte == b'\r') && byte == b'\n';
            match byte {
                _ if ends_crlf => {}
                b'\n' | b'\r' => {
                    self.bytes = Some(bytes);
                    break;
                }
                _ if line.len() == MAX_BYTES => return Err(ReadBoardError::LineTooLong { line: self.number }),
                _ => line.push(byte),
            }
        }
        let is_past_the_end = self.bytes.is_none() && line.is_empty();
        Ok((!is_past_the_end).then(|| String::from_utf8_lossy(&line).into_owned()))
    }
}
