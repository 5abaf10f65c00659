//! Cutting a stream into blocks of bounded size, at line ends where there are any.

use std::io::{self, Read};

/// Small enough to stay in cache between being read and being parsed.
pub(super) const BLOCK_BYTES: usize = 256 * 1024;

pub(super) struct Blocks<R> {
    source: R,
    /// What the last block left over.
    carried: Vec<u8>,
    /// Whether the last block has been given. It always ends with a line end.
    pub(super) has_ended: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, carried: Vec::new(), has_ended: false }
    }

    /// The next block, of about `size` bytes, held in `buffer`.
    pub(super) fn next<'a>(
        &mut self,
        buffer: &'a mut Vec<u8>,
        size: usize,
    ) -> io::Result<&'a [u8]> {
        let mut filled = self.carried.len();
        buffer.resize(size.max(filled + 2), 0);
        buffer[..filled].copy_from_slice(&self.carried);
        // Always fill the block, so that the cuts do not depend on a pipe's timing.
        while filled < buffer.len() {
            match self.source.read(&mut buffer[filled..]) {
                Ok(0) => {
                    self.has_ended = true;
                    buffer[filled] = b'\n';
                    return Ok(&buffer[..=filled]);
                }
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.has_ended = true;
                    return Err(error);
                }
            }
        }
        // A final CR may be half of a CRLF.
        let text = buffer.strip_suffix(b"\r").unwrap_or(buffer);
        let last_end = text.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        let (block, rest) = buffer.split_at(last_end.map_or(text.len(), |end| end + 1));
        rest.clone_into(&mut self.carried);
        Ok(block)
    }
}

/// `text` after its first `lines` lines, and how many of those it does not hold.
pub(super) fn drop_lines(mut text: &[u8], mut lines: u64) -> (&[u8], u64) {
    while lines > 0 {
        let Some(end) = text.iter().position(|byte| matches!(byte, b'\n' | b'\r')) else {
            return (&[], lines);
        };
        text = text[end..].strip_prefix(b"\r\n").unwrap_or(&text[end + 1..]);
        lines -= 1;
    }
    (text, 0)
}
