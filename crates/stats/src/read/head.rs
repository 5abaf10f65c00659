//! The start of a file, from which its dialect is found.

use std::io::{self, BufRead, Read};

use super::options::ReadOptions;

const HEAD_BYTES: usize = 256 * 1024;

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
        source.take(HEAD_BYTES as u64).read_to_end(&mut bytes)?;
        Ok(Self {
            is_whole_file: bytes.len() < HEAD_BYTES,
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
