//! Cutting a stream into blocks of bounded size, at line ends where there are any.

use std::io::{self, Read};

/// Small enough to stay in cache between being read and being parsed.
pub(super) const BLOCK_BYTES: usize = 512 * 1024;
/// At least so much of the end is in no block, so that a table's last rows can be seen together.
const TAIL_BYTES: usize = 4096;

pub(super) struct Blocks<R> {
    source: R,
    size: usize,
    /// What the last block left over.
    carried: Vec<u8>,
    pub(super) has_ended: bool,
}

impl<R: Read> Blocks<R> {
    /// Blocks of about `size` bytes.
    pub(super) fn new(source: R, size: usize) -> Self {
        Self {
            source,
            size,
            carried: Vec::new(),
            has_ended: false,
        }
    }

    /// The next block, held in `buffer`. It may be empty.
    pub(super) fn next<'a>(&mut self, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
        buffer.clone_from(&self.carried);
        // Always fill the block, so that the cuts do not depend on a pipe's timing.
        let wanted = (self.size + TAIL_BYTES).saturating_sub(buffer.len()).max(2);
        buffer.reserve(wanted.min(BLOCK_BYTES));
        let length = self.source.by_ref().take(wanted as u64).read_to_end(buffer);
        self.has_ended = !length.as_ref().is_ok_and(|&length| length == wanted);
        length?;
        let text = &buffer[..buffer.len().saturating_sub(TAIL_BYTES)];
        // A final CR may be half of a CRLF.
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let last_end = text.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        let (block, rest) = buffer.split_at(last_end.map_or(text.len(), |end| end + 1));
        rest.clone_into(&mut self.carried);
        Ok(block)
    }

    /// What is left after the last block, with a line end.
    pub(super) fn into_tail(mut self) -> Vec<u8> {
        self.carried.push(b'\n');
        self.carried
    }
}
