//! The first rows of a file, as one delimiter splits them.

use std::borrow::Cow;

use crate::read::options::ReadOptions;
use crate::read::split::{Delimiter, Rows};
use crate::read::text::{as_text, is_rule, trim, unwrap};
use crate::read::value::Spelling;

const MOST_ROWS: usize = 1000;
const MOST_BYTES: usize = 128 * 1024;
/// A header and two rows, however long they are.
const FEWEST_ROWS: usize = 3;
/// Of a line that is longer, only this much is sampled.
const LONGEST_LINE: usize = 64 * 1024;

/// Those least likely to occur inside a cell come first.
pub(super) const DELIMITERS: [Delimiter; 6] = [
    Delimiter::Mark(b'\t'),
    Delimiter::Mark(b';'),
    Delimiter::Mark(b','),
    Delimiter::Mark(b'|'),
    Delimiter::Spaces,
    Delimiter::Gaps,
];

/// The start of a file.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub(super) text: &'a [u8],
    pub(super) lines_before: u64,
    /// Whether it is the whole file.
    pub(super) is_all: bool,
    pub(super) options: &'a ReadOptions,
}

/// Where a line of the head starts.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Place {
    pub(in crate::read) offset: usize,
    pub(in crate::read) lines_before: u64,
}

#[derive(Clone, Default)]
pub(super) struct Line<'a> {
    pub(super) start: Place,
    /// Where the next one starts.
    pub(super) end: Place,
    pub(super) text: Cow<'a, str>,
    /// Without padding and quotes. The user's marks for missing values are made empty.
    pub(super) cells: Vec<Cow<'a, str>>,
}

impl Line<'_> {
    pub(super) fn number(&self) -> u64 {
        self.start.lines_before + 1
    }

    /// Without empty cells at the end.
    pub(super) fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether it has `width` cells, and nothing in any beyond.
    pub(super) fn fits(&self, width: usize) -> bool {
        (self.width()..=self.cells.len()).contains(&width)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell)
    }
}

pub(super) struct Sample<'a> {
    pub(super) delimiter: Delimiter,
    /// Without blank lines, comments and rules.
    pub(super) rows: Vec<Line<'a>>,
    pub(super) comments: Vec<Line<'a>>,
    /// Whether more of the file would add nothing that matters.
    is_enough: bool,
}

impl<'a> Head<'a> {
    pub(super) fn has_enough_rows(self) -> bool {
        self.samples(&DELIMITERS).all(|sample| sample.is_enough)
    }

    /// A sample for each of `delimiters` that could make a difference.
    pub(super) fn samples(self, delimiters: &[Delimiter]) -> impl Iterator<Item = Sample<'a>> {
        let occurs = move |delimiter: &&Delimiter| match delimiter {
            Delimiter::Mark(mark) => self.text.contains(mark),
            _ => true,
        };
        delimiters.iter().filter(occurs).map(move |&delimiter| self.sample(delimiter))
    }

    pub(super) fn sample(self, delimiter: Delimiter) -> Sample<'a> {
        let spelling = Spelling::new(self.options);
        let mut splitter = Rows::new(self.text, delimiter, !self.options.no_comments, self.is_all);
        let mut rows = Vec::new();
        let mut comments = Vec::new();
        let mut bytes = 0;
        let mut start = Place { offset: 0, lines_before: self.lines_before };
        while (rows.len() < FEWEST_ROWS || rows.len() < MOST_ROWS && bytes < MOST_BYTES)
            && let Some(row) = splitter.next()
        {
            let end = Place { offset: splitter.at, lines_before: start.lines_before + row.lines };
            let text = start_of(&self.text[row.range.clone()]);
            let line =
                Line { start: std::mem::replace(&mut start, end), end, text, cells: Vec::new() };
            if row.comment.is_some() && splitter.cells.is_empty() {
                // The last may be a header, and the first are quoted.
                comments.truncate(MOST_ROWS);
                comments.push(line);
            } else if !trim(&line.text).is_empty() && !is_rule(trim(&line.text)) {
                let cells =
                    splitter.cells.iter().map(|cell| bare(&self.text[cell.clone()], &spelling));
                rows.push(Line { cells: cells.collect(), ..line });
                bytes += row.range.len();
            }
        }
        let is_enough = rows.len() >= FEWEST_ROWS;
        if delimiter == Delimiter::Nothing
            && !is_enough
            && self.text.len() - start.offset > LONGEST_LINE
        {
            rows.push(Line {
                start,
                end: start,
                text: start_of(&self.text[start.offset..]),
                cells: Vec::new(),
            });
        }
        Sample { delimiter, rows, comments, is_enough }
    }
}

fn start_of(line: &[u8]) -> Cow<'_, str> {
    as_text(&line[..line.len().min(LONGEST_LINE)])
}

fn bare<'a>(cell: &'a [u8], spelling: &Spelling) -> Cow<'a, str> {
    match start_of(cell) {
        text if spelling.is_marked(&text) => Cow::Borrowed(""),
        Cow::Borrowed(text) if !text.contains("\"\"") => Cow::Borrowed(unwrap(text)),
        text if trim(&text).starts_with('"') => unwrap(&text).replace("\"\"", "\"").into(),
        text => unwrap(&text).to_owned().into(),
    }
}
