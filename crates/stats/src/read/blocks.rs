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
        Self { source, size, carried: Vec::new(), has_ended: false }
    }

    /// The next block, held in `buffer`. It may be empty.
    pub(super) fn next<'a>(&mut self, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
        let mut filled = self.carried.len();
        buffer.resize((self.size + TAIL_BYTES).max(filled + 2), 0);
        buffer[..filled].copy_from_slice(&self.carried);
        // Always fill the block, so that the cuts do not depend on a pipe's timing.
        while filled < buffer.len() && !self.has_ended {
            match self.source.read(&mut buffer[filled..]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.has_ended = true;
                    return Err(error);
                }
            }
        }
        let text = &buffer[..filled.saturating_sub(TAIL_BYTES)];
        // A final CR may be half of a CRLF.
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let last_end = text.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        let (block, rest) = buffer[..filled].split_at(last_end.map_or(text.len(), |end| end + 1));
        rest.clone_into(&mut self.carried);
        Ok(block)
    }

    /// What is left after the last block, with a line end.
    pub(super) fn into_tail(mut self) -> Vec<u8> {
        self.carried.push(b'\n');
        self.carried
    }
}
