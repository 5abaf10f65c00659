//! Opening a text file, or stdin, however it was saved.

use std::fs::{File, Metadata};
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::io::message::note;
use crate::io::progress::Progress;
use crate::io::text::shown;
use crate::system;

/// How much of a file decides whether it is text.
const SNIFFED_BYTES: u64 = 1024;

const BINARY: &str = "this is a binary file, such as a spreadsheet, or UTF-16 without a \
    byte-order mark; save it as CSV or text in UTF-8";
const MAX_WHOLE_MIB: u64 = 64;

/// An open source of text.
pub struct Input {
    /// What to call it in messages.
    pub name: String,
    file: File,
    /// Its length in bytes, or 0 for a pipe or a device.
    length: u64,
}

impl Input {
    /// Opens `path`; `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        let name = Self::name_of(path);
        let opened = if path == Path::new("-") {
            system::as_file(io::stdin())
        } else {
            File::open(path)
        };
        let file = opened.with_context(|| format!("cannot read {name}"))?;
        let length = file
            .metadata()
            .ok()
            .filter(Metadata::is_file)
            .map_or(0, |about| about.len());
        Ok(Self { name, file, length })
    }

    /// What to call the input at `path` in messages.
    pub fn name_of(path: &Path) -> String {
        if path == Path::new("-") {
            "stdin".to_owned()
        } else {
            shown(path)
        }
    }

    /// Tells the user each of `notes` about this input.
    pub fn note_all(&self, notes: &[String]) {
        notes
            .iter()
            .for_each(|text| note(format_args!("{}: {text}", self.name)));
    }

    /// All the text, for what cannot be read as a stream.
    pub fn read_whole(&self) -> Result<String> {
        let name = &self.name;
        let limit = MAX_WHOLE_MIB << 20;
        let refusal =
            format!("{name}: this is past the limit of {MAX_WHOLE_MIB} MiB; split the file");
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self.bytes()?);
        // UTF-16 takes twice the bytes.
        ensure!(self.length <= 2 * limit + 2, refusal);
        let mut whole = Vec::new();
        text.take(limit + 1)
            .read_to_end(&mut whole)
            .context(name.clone())?;
        ensure!(whole.len() as u64 <= limit, refusal);
        Ok(String::from_utf8_lossy(&whole).into_owned())
    }

    /// Its bytes, unless they are no text. A large file shows progress until this is dropped.
    pub fn bytes(&self) -> Result<impl Read + Send> {
        // A pipe has no length to measure against, and its writer may be showing a bar already.
        let progress = Progress::start(self.length);
        let mut bytes = Counted {
            file: &self.file,
            progress,
        };
        let mut start = Vec::new();
        bytes
            .by_ref()
            .take(SNIFFED_BYTES)
            .read_to_end(&mut start)
            .context(self.name.clone())?;
        let is_utf16 = matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        ensure!(is_utf16 || !start.contains(&0), "{}: {BINARY}", self.name);
        Ok(Cursor::new(start).chain(bytes))
    }
}

struct Counted<'a> {
    file: &'a File,
    progress: Progress,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file
            .read(buffer)
            .inspect(|&length| self.progress.advance(length as u64))
    }
}
