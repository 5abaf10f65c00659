//! Cutting a stream into blocks of bounded size, at line ends where there are any.

use std::io::{self, Read};

use super::dialect::Structure;
use super::split::MAX_ROW_BYTES;

/// A block is small enough to stay in cache between being read and being parsed.
pub(super) const BLOCK_BYTES: usize = 512 * 1024;
/// The tail of a file is in no block, so that a table's last rows can be seen together. It has at
/// least so many bytes. The next block is read in behind it, so this is kept far from a multiple of
/// 4096: AMD's processors copy five times as slowly to a place just after the source's in its page.
const MIN_TAIL_BYTES: usize = 6 * 1024;
/// A table's tail also has so many CRs and LFs, however long its rows are.
const TAIL_LINE_ENDS: usize = 32;
/// This bounds the memory that an endless line takes.
const MAX_TAIL_BYTES: usize = 4 * MAX_ROW_BYTES;

pub(super) struct Blocks<R> {
    source: R,
    size: usize,
    is_table: bool,
    /// What the last block left over.
    carried: Vec<u8>,
    pub(super) has_ended: bool,
}

impl<R: Read> Blocks<R> {
    /// Blocks of about `size` bytes.
    pub(super) fn new(source: R, size: usize, layout: &Structure) -> Self {
        Self {
            source,
            size,
            is_table: matches!(layout, Structure::Table(_)),
            carried: Vec::new(),
            has_ended: false,
        }
    }

    /// The next block, held in `buffer`. It may be empty.
    pub(super) fn next<'a>(&mut self, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
        buffer.clone_from(&self.carried);
        // A long tail is copied each time, so it should be seldom.
        let wanted = self
            .size
            .max(self.carried.len().saturating_sub(2 * MIN_TAIL_BYTES));
        buffer.reserve(wanted.min(BLOCK_BYTES));
        // The block is always filled, so that the cuts do not depend on a pipe's timing.
        let length = self.source.by_ref().take(wanted as u64).read_to_end(buffer);
        self.has_ended = !length.as_ref().is_ok_and(|&length| length == wanted);
        length?;

        let text = &buffer[..self.start_of_tail(buffer)];
        // A final CR may be half of a CRLF.
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let last_end = memchr::memrchr2(b'\n', b'\r', text);
        let (block, rest) = buffer.split_at(last_end.map_or(text.len(), |end| end + 1));
        rest.clone_into(&mut self.carried);
        Ok(block)
    }

    /// Where the tail would start, if the file ended with `text`.
    fn start_of_tail(&self, text: &[u8]) -> usize {
        let latest = text.len().saturating_sub(MIN_TAIL_BYTES);
        if !self.is_table {
            return latest;
        }
        let earliest = text.len().saturating_sub(MAX_TAIL_BYTES);
        let line_end = memchr::memchr2_iter(b'\n', b'\r', text).nth_back(TAIL_LINE_ENDS);
        line_end.map_or(0, |end| end + 1).clamp(earliest, latest)
    }

    /// What is left after the last block, with a line end.
    pub(super) fn take_tail(&mut self) -> Vec<u8> {
        self.carried.push(b'\n');
        std::mem::take(&mut self.carried)
    }
}
