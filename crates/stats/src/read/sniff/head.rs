//! Buffering the head of a file until it settles the dialect.

use std::io::{Cursor, Read};

use super::sample::Head;
use super::{Sniffed, sniff};
use crate::read::message::ReadError;
use crate::read::options::ReadOptions;
use crate::read::split::MAX_ROW;

const FIRST_BYTES: usize = 128 * 1024;

/// What the head of `source` settles, and the data from its first row on.
pub(in crate::read) fn start<R: Read>(
    mut source: R,
    options: &ReadOptions,
) -> Result<(Sniffed<'_>, impl Read + use<R>), ReadError> {
    let mut text = Vec::new();
    let mut to_skip = options.skip;
    loop {
        let wanted = text.len().min(MAX_ROW - text.len()).max(FIRST_BYTES);
        let is_all = source.by_ref().take(wanted as u64).read_to_end(&mut text)? < wanted;
        text.drain(..skipped_length(&text, &mut to_skip));
        if is_all {
            text.push(b'\n');
            text.drain(..skipped_length(&text, &mut to_skip));
        }
        let head = Head { text: &text, lines_before: options.skip, is_all, options };
        if is_all || text.len() > MAX_ROW || to_skip == 0 && head.has_enough_rows() {
            let sniffed = sniff(head, options)?;
            text.drain(..sniffed.data.offset);
            // A terminal must not be read again after its end.
            return Ok((
                sniffed,
                Cursor::new(text).chain(source.take(if is_all { 0 } else { u64::MAX })),
            ));
        }
    }
}

/// How much of `text` its first `lines` lines take. They are counted down as they end.
fn skipped_length(text: &[u8], lines: &mut u64) -> usize {
    let mut at = 0;
    while *lines > 0 {
        match text[at..] {
            // A final CR may be half of a CRLF.
            [] | [b'\r'] => break,
            [b'\r', b'\n', ..] => {}
            [b'\r' | b'\n', ..] => *lines -= 1,
            _ => {}
        }
        at += 1;
    }
    at
}
