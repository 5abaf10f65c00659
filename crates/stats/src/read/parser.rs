//! The general reader: walks the lines, holds back the first ones until the layout is known, and
//! hands the rest to that layout.

use std::borrow::Cow;

use super::blocks::BLOCK_BYTES;
use super::layout::{self, Layout};
use super::{ReadError, ReadOptions, Remarks, cell};
use crate::Decimal;

const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 128 * 1024;

/// One of the first lines, neither blank nor a comment.
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

/// Where a layout puts what it reads.
pub(super) struct Values<'a> {
    take: &'a mut dyn FnMut(Decimal),
    counts: &'a mut Counts,
}

#[derive(Default)]
struct Counts {
    read: u64,
    skipped: u64,
}

impl Values<'_> {
    pub(super) fn record(&mut self, value: Option<Decimal>) {
        match value {
            Some(number) => {
                self.counts.read += 1;
                (self.take)(number);
            }
            None => self.counts.skipped += 1,
        }
    }
}

/// What becomes of the rest of a line that did not end in its block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unfinished {
    Ignored,
    Read,
}

#[derive(Default)]
struct Sample {
    lines: Vec<Line>,
    /// Comments that may turn out to look like rows of a table.
    comments: Vec<Line>,
    bytes: usize,
}

pub(super) struct Parser<'a> {
    options: &'a ReadOptions,
    line: u64,
    unfinished: Option<Unfinished>,
    sample: Sample,
    layout: Option<Layout>,
    counts: Counts,
    notes: Vec<String>,
    first_row_of_hashes: Option<u64>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            line: 1,
            unfinished: None,
            sample: Sample::default(),
            layout: None,
            counts: Counts::default(),
            notes: Vec::new(),
            first_row_of_hashes: None,
        }
    }

    pub(super) fn feed(
        &mut self,
        mut block: &[u8],
        take: &mut dyn FnMut(Decimal),
    ) -> Result<(), ReadError> {
        // Checking a whole block at once is much quicker than line by line.
        let utf8 = str::from_utf8(block).ok();
        while !block.is_empty() {
            let length = block.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (bytes, rest) = block.split_at(length.unwrap_or(block.len()));
            let text = match utf8 {
                Some(all) => Cow::Borrowed(&all[all.len() - block.len()..][..bytes.len()]),
                None => utf8_or_latin1(bytes),
            };
            self.piece(&text, length.is_some(), take)?;
            block = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        }
        Ok(())
    }

    /// Counts a block of `lines` lines, `numbers` of them lone integers and the rest blank, in
    /// place of reading it. Returns false where the block might mean something else.
    pub(super) fn pass_over_integers(&mut self, lines: u64, numbers: u64) -> bool {
        let (Some(Layout::Loose(loose)), None) = (&mut self.layout, self.unfinished) else {
            return false;
        };
        loose.count_lines(numbers, 1);
        self.line += lines;
        self.counts.read += numbers;
        true
    }

    pub(super) fn finish(mut self, take: &mut dyn FnMut(Decimal)) -> Result<Remarks, ReadError> {
        if self.layout.is_none() {
            self.settle_layout(true, take)?;
        }
        let Self { counts: Counts { read, skipped }, mut notes, .. } = self;
        match self.layout {
            Some(Layout::Loose(loose)) => loose.finish(read, &mut notes),
            Some(Layout::Table(table)) => table.finish(&mut notes)?,
            None => {}
        }
        notes.extend(self.first_row_of_hashes.map(|line| {
            format!(
                "skipped line {line} as a comment, \
                 though a spreadsheet shows ### for a number that is too wide"
            )
        }));
        let missing =
            format!("{skipped} empty or missing value{}", if skipped == 1 { "" } else { "s" });
        match (read, skipped) {
            (0, 0) if self.options.skip > 0 => {
                return Err(ReadError("--skip leaves no numbers".into()));
            }
            (0, 0) => {
                return Err(ReadError("there are no numbers: the data is empty".into()));
            }
            (0, _) => return Err(ReadError(format!("there are no numbers, only {missing}"))),
            (_, 0) => {}
            _ => notes.push(format!("skipped {missing}")),
        }
        Ok(Remarks { skipped, notes })
    }

    /// Takes a line, or with `ends` false the part of one that fits a block.
    fn piece(
        &mut self,
        text: &str,
        ends: bool,
        take: &mut dyn FnMut(Decimal),
    ) -> Result<(), ReadError> {
        let number = self.line;
        let content = text.trim_start_matches(cell::is_padding);
        let mut rest_of_line = self.unfinished;
        if number <= self.options.skip || self.unfinished == Some(Unfinished::Ignored) {
            rest_of_line = Some(Unfinished::Ignored);
        } else if self.unfinished.is_none() && cell::starts_comment(content) {
            rest_of_line = Some(Unfinished::Ignored);
            self.comment(number, content);
        } else if self.unfinished.is_some() || !content.is_empty() {
            rest_of_line = Some(Unfinished::Read);
            self.data(number, text, ends, take)?;
        }
        self.unfinished = rest_of_line.filter(|_| !ends);
        self.line += u64::from(ends);
        Ok(())
    }

    fn comment(&mut self, number: u64, text: &str) {
        const KEPT: usize = 20;
        let is_among_data = self.layout.is_some() || !self.sample.lines.is_empty();
        if is_among_data && text.len() > 2 && cell::trim(text).bytes().all(|byte| byte == b'#') {
            self.first_row_of_hashes.get_or_insert(number);
        }
        if !text[1..].starts_with(char::is_alphanumeric) || text.len() > SAMPLE_BYTES / KEPT {
            return;
        }
        match &mut self.layout {
            Some(Layout::Table(table)) => table.notice_comment(number, text),
            None if self.sample.comments.len() < KEPT => {
                self.sample.comments.push(Line { number, text: text.to_owned() });
            }
            _ => {}
        }
    }

    fn data(
        &mut self,
        number: u64,
        text: &str,
        ends: bool,
        take: &mut dyn FnMut(Decimal),
    ) -> Result<(), ReadError> {
        let values = &mut Values { take, counts: &mut self.counts };
        match &mut self.layout {
            Some(Layout::Loose(loose)) => {
                loose.read(number, text, values)?;
                if ends {
                    loose.end_line();
                }
            }
            Some(Layout::Table(table)) if ends => table.read(number, text, values)?,
            Some(Layout::Table(_)) => return Err(too_long(number)),
            None => {
                let sample = &mut self.sample;
                sample.bytes += text.len();
                sample.lines.push(Line { number, text: text.to_owned() });
                let has_enough = sample.bytes >= SAMPLE_BYTES && sample.lines.len() > 2;
                if !ends || has_enough || sample.lines.len() == SAMPLE_LINES {
                    self.settle_layout(ends, take)?;
                }
            }
        }
        Ok(())
    }

    fn settle_layout(
        &mut self,
        last_ends: bool,
        take: &mut dyn FnMut(Decimal),
    ) -> Result<(), ReadError> {
        let Sample { lines, comments, .. } = std::mem::take(&mut self.sample);
        let (layout, data) = layout::decide(&lines, self.options, &mut self.notes)?;
        if !last_ends && data.is_empty() {
            return Err(too_long(self.line));
        }

        self.layout = Some(layout);
        comments.iter().for_each(|line| self.comment(line.number, &line.text));
        for (index, Line { number, text }) in data.iter().enumerate() {
            self.data(*number, text, last_ends || index + 1 < data.len(), take)?;
        }
        Ok(())
    }
}

fn too_long(line: u64) -> ReadError {
    ReadError::at(line, format_args!("a table's line is limited to {} KiB", BLOCK_BYTES / 1024))
}

fn utf8_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}
