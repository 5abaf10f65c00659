//! Cutting a stream into blocks of bounded size that split no value.

use std::io::{self, Read};

/// Small enough to stay in cache between being read and being parsed.
pub(super) const BLOCK_BYTES: usize = 256 * 1024;

pub(super) struct Blocks<R> {
    source: R,
    size: usize,
    /// What the last block left over.
    carried: Vec<u8>,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(source: R, size: usize) -> Self {
        Self { source, size, carried: Vec::new(), ended: false }
    }

    /// The next block, held in `buffer`. It ends at a line end, unless one line fills it.
    pub(super) fn next<'a>(&mut self, buffer: &'a mut Vec<u8>) -> io::Result<Option<&'a [u8]>> {
        if self.ended {
            return Ok(None);
        }
        buffer.resize(self.size, 0);
        let mut filled = self.carried.len();
        buffer[..filled].copy_from_slice(&self.carried);
        // Always fill the block, so that the cuts do not depend on a pipe's timing.
        while filled < self.size {
            match self.source.read(&mut buffer[filled..]) {
                Ok(0) => {
                    self.ended = true;
                    buffer[filled] = b'\n';
                    return Ok(Some(&buffer[..=filled]));
                }
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.ended = true;
                    return Err(error);
                }
            }
        }
        let (block, rest) = buffer.split_at(cut(buffer));
        rest.clone_into(&mut self.carried);
        Ok(Some(block))
    }
}

fn cut(full: &[u8]) -> usize {
    // A final CR may be half of a CRLF.
    let text = full.strip_suffix(b"\r").unwrap_or(full);
    let after_last = |marks: &[u8], from: usize| {
        text[from..].iter().rposition(|byte| marks.contains(byte)).map(|at| from + at + 1)
    };
    // Half a block without a space is too long for one number, so there a comma is no part of one.
    let half = text.len() / 2;
    after_last(b"\n\r", 0)
        .or_else(|| after_last(b" \t;", half))
        .or_else(|| after_last(b",", half))
        .unwrap_or(text.len())
}
