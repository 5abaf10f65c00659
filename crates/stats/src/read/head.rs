//! The start of a file, from which its dialect is found.

use std::io::{self, BufRead, Read};

use super::options::ReadOptions;
use super::split::{BlockEnd, Delimiter, MAX_ROW_BYTES, Rows};

const HEAD_BYTES: usize = 256 * 1024;
/// A longer head is read if it takes that to have so many rows: some titles, a header and data.
const MIN_ROWS: usize = 12;
/// Two of the longest rows fit, under a header as long.
const MAX_HEAD_BYTES: usize = 4 * MAX_ROW_BYTES;

/// The start of a file, after the lines that `--skip` drops.
pub(super) struct Head<'a> {
    pub(super) bytes: Vec<u8>,
    pub(super) is_whole_file: bool,
    pub(super) options: &'a ReadOptions,
}

impl<'a> Head<'a> {
    pub(super) fn read(source: &mut dyn BufRead, options: &'a ReadOptions) -> io::Result<Self> {
        skip_lines(source, options.skip)?;
        let mut bytes = Vec::new();
        let mut size = HEAD_BYTES;
        loop {
            let more = (size - bytes.len()) as u64;
            source.take(more).read_to_end(&mut bytes)?;
            if bytes.len() < size || size >= MAX_HEAD_BYTES || is_enough(&bytes, options) {
                break;
            }
            size *= 2;
        }
        Ok(Self {
            is_whole_file: bytes.len() < size,
            bytes,
            options,
        })
    }

    /// Whether it surely has all of the file's line of this `number`.
    pub(super) fn holds_line(&self, number: u64) -> bool {
        let whole_lines = memchr::memchr_iter(b'\n', &self.bytes).count() as u64;
        self.is_whole_file || number <= self.options.skip + whole_lines
    }
}

/// Whether `bytes` show how their file is written.
fn is_enough(bytes: &[u8], options: &ReadOptions) -> bool {
    // A quoted cell may hold line ends, and the separator is not known yet.
    let has_rows = [b',', b';', b'\t'].into_iter().all(|mark| {
        let mut rows = Rows::new(bytes, Delimiter::Mark(mark), BlockEnd::MoreToCome);
        (0..MIN_ROWS).all(|_| rows.next().is_some())
    });
    // A list may be one line of any length.
    let is_in_a_list = |byte: &u8| b"0123456789+-.eE ,;\t[".contains(byte);
    has_rows || options.column.is_none() && bytes.iter().all(is_in_a_list)
}

/// A line may end in LF, CR or CRLF.
fn skip_lines(source: &mut dyn BufRead, mut lines: u64) -> io::Result<()> {
    let mut previous = 0;
    while let Some(&byte) = source.fill_buf()?.first() {
        let ends_crlf = previous == b'\r' && byte == b'\n';
        if lines == 0 && !ends_crlf {
            break;
        }
        if matches!(byte, b'\r' | b'\n') && !ends_crlf {
            lines -= 1;
        }
        previous = byte;
        source.consume(1);
    }
    Ok(())
}
