//! Buffering the head of a file until it settles the format.

use std::io::Read;

use super::advice;
use super::blocks::{Blocks, drop_lines};
use super::options::ReadOptions;
use super::remark::ReadError;
use super::sniff::{self, Head, Sniffed};
use super::split::MAX_ROW;

/// The head is read in steps of this size, whatever the size of the later blocks.
pub(super) const HEAD_BYTES: usize = 128 * 1024;

/// The format of the file, and the part of its data that has been read to find it.
pub(super) fn settle(
    blocks: &mut Blocks<impl Read>,
    options: &ReadOptions,
) -> Result<(Sniffed, Vec<u8>), ReadError> {
    let (mut text, mut buffer) = (Vec::new(), Vec::new());
    let (mut to_skip, mut wanted) = (options.skip, HEAD_BYTES / 2);
    loop {
        while text.len() < wanted && !blocks.has_ended {
            let (kept, left) = drop_lines(blocks.next(&mut buffer, HEAD_BYTES)?, to_skip);
            text.extend_from_slice(kept);
            to_skip = left;
        }
        let head =
            Head { text: &text, lines_before: options.skip, is_all: blocks.has_ended, options };
        if head.is_all || text.len() > MAX_ROW || head.has_enough_rows() {
            let sniffed = advice::with_skip(head, sniff::sniff(head))?;
            text.drain(..sniffed.data.offset);
            return Ok((sniffed, text));
        }
        wanted = (2 * text.len()).min(MAX_ROW + 1);
    }
}
