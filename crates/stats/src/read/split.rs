//! The one splitter, which alone knows quotes: it cuts text into [`Rows`] of cells.

use std::borrow::Cow;
use std::ops::Range;

use super::text::as_text;

pub(super) const MAX_ROW_MIB: usize = 8;
pub(super) const MAX_ROW: usize = MAX_ROW_MIB << 20;
/// Cells past these are not kept, so that a row of nothing but commas takes little memory.
const MAX_COLUMNS: usize = 1 << 17;

/// What stands between the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    Mark(u8),
    /// Any white space.
    Spaces,
    /// Two spaces or more, for tables whose names have spaces in them.
    Gaps,
    /// Each line is one cell, and quotes do not join lines.
    Nothing,
}

pub(super) struct Row {
    /// Whether it is just the first line of a row with a quote that does not close at a cell's end.
    pub(super) has_open_quote: bool,
    /// Without its line end.
    pub(super) range: Range<usize>,
    pub(super) lines: u64,
}

pub(super) struct Rows<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    /// Whether no more text will come, so that an open quote stays open.
    is_all: bool,
    /// Where the next row starts.
    pub(super) at: usize,
    /// The latest row's cells, with their padding and quotes.
    pub(super) cells: Vec<Range<usize>>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a [u8], delimiter: Delimiter, is_all: bool) -> Self {
        Self {
            text,
            delimiter,
            is_all,
            at: 0,
            cells: Vec::new(),
        }
    }

    /// `None` when no whole row is left.
    pub(super) fn next(&mut self) -> Option<Row> {
        let text = self.text;
        let start = self.at;
        let mut from = start;
        let mut lines = 1;
        self.cells.clear();
        loop {
            let mut at = from + self.padding(from);
            if text.get(at) == Some(&b'"') && self.delimiter != Delimiter::Nothing {
                match self.quoted(at) {
                    Quoted::Closed { end, breaks } => (at, lines) = (end, lines + breaks),
                    Quoted::Unfinished if !self.is_all && text.len() - start <= MAX_ROW => {
                        return None;
                    }
                    _ => {
                        return Some(Row {
                            has_open_quote: true,
                            ..self.end_row(start, 1)?
                        });
                    }
                }
            }
            at += match self.delimiter {
                Delimiter::Nothing => line_length(&text[at..])?,
                _ => (at..text.len()).position(|at| self.ends_cell(at))?,
            };
            self.keep(from..at);
            if matches!(text[at], b'\n' | b'\r') {
                return self.end_row(at, lines);
            }
            from = at + 1;
        }
    }

    /// The blanks at `from`, after the byte-order mark of a file that was joined on.
    fn padding(&self, from: usize) -> usize {
        let rest = &self.text[from..];
        let mark = if rest.starts_with("\u{feff}".as_bytes()) {
            3
        } else {
            0
        };
        let is_blank =
            |byte: &&u8| b" \t".contains(byte) && self.delimiter != Delimiter::Mark(**byte);
        mark + rest[mark..].iter().take_while(is_blank).count()
    }

    #[inline]
    fn ends_cell(&self, at: usize) -> bool {
        match (self.text[at], self.delimiter) {
            (b'\n' | b'\r', _) | (b' ' | b'\t', Delimiter::Spaces) => true,
            (byte, Delimiter::Mark(mark)) => byte == mark,
            (b' ', Delimiter::Gaps) => self.text.get(at + 1) == Some(&b' '),
            _ => false,
        }
    }

    fn keep(&mut self, cell: Range<usize>) {
        let is_cell = matches!(self.delimiter, Delimiter::Mark(_) | Delimiter::Nothing)
            || self.padding(cell.start) < cell.len();
        if is_cell && self.cells.len() < MAX_COLUMNS {
            self.cells.push(cell);
        }
    }

    /// What comes of the quote at `open`. A doubled quote inside is text.
    fn quoted(&self, open: usize) -> Quoted {
        let mut end = open + 1;
        let mut breaks = 0;
        loop {
            match self.text[end..] {
                [] | [_] => return Quoted::Unfinished,
                [b'"', b'"', ..] => end += 1,
                [b'"', ..] => break,
                [b'\r', b'\n', ..] => {}
                [b'\n' | b'\r', ..] => breaks += 1,
                _ => {}
            }
            end += 1;
        }
        end += 1;
        match (end..self.text.len()).find(|&at| self.text[at] != b' ' || self.ends_cell(at)) {
            None => Quoted::Unfinished,
            Some(next) if breaks == 0 || self.ends_cell(next) && end - self.at <= MAX_ROW => {
                Quoted::Closed { end, breaks }
            }
            Some(_) => Quoted::Stray,
        }
    }

    /// Ends the row at the first line end from `from` on.
    fn end_row(&mut self, from: usize, lines: u64) -> Option<Row> {
        let range = self.at..from + line_length(&self.text[from..])?;
        self.at = range.end + 1 + usize::from(self.text[range.end..].starts_with(b"\r\n"));
        Some(Row {
            has_open_quote: false,
            range,
            lines,
        })
    }
}

enum Quoted {
    /// Just before `end`, and after so many line `breaks`.
    Closed {
        end: usize,
        breaks: u64,
    },
    /// It took in lines, and closed in the middle of a cell.
    Stray,
    Unfinished,
}

fn line_length(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}

/// The text of each of the `cells` that [`Rows`] found in `block`.
pub(super) fn cells_of<'a>(block: &'a [u8], cells: &[Range<usize>]) -> Vec<Cow<'a, str>> {
    cells
        .iter()
        .map(|cell| as_text(&block[cell.clone()]))
        .collect()
}
