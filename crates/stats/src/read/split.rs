//! The one splitter, which alone knows quotes: it cuts text into [`Rows`] of cells.

use std::borrow::Cow;
use std::ops::Range;

use super::text::as_text;

pub(super) const MAX_ROW_MIB: usize = 8;
pub(super) const MAX_ROW_BYTES: usize = MAX_ROW_MIB << 20;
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

/// What follows a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockEnd {
    /// More text, in which an open quote may still close.
    MoreToCome,
    Final,
    /// Nothing, and the piece is the last row of a table whose other rows are whole.
    MayBeCut,
}

pub(super) struct Row {
    /// Whether it is just the first line of a row with a quote that does not close at a cell's end.
    pub(super) has_open_quote: bool,
    /// Where it stands in the text, without its line end.
    pub(super) range: Range<usize>,
    pub(super) lines: u64,
}

pub(super) struct Rows<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    ending: BlockEnd,
    /// Where the next row starts.
    pub(super) at: usize,
    /// Where the latest row's cells stand.
    cells: Vec<Range<usize>>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a [u8], delimiter: Delimiter, ending: BlockEnd) -> Self {
        Self {
            text,
            delimiter,
            ending,
            at: 0,
            cells: Vec::new(),
        }
    }

    /// The latest row's cells, with their padding and quotes.
    pub(super) fn cell_bytes(&self) -> impl Iterator<Item = &'a [u8]> {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// The latest row's cells as text.
    pub(super) fn cells(&self) -> Vec<Cow<'a, str>> {
        self.cell_bytes().map(as_text).collect()
    }

    /// The next row. `None` when no whole one is left.
    pub(super) fn next(&mut self) -> Option<Row> {
        let mut cell_start = self.at;
        let mut lines = 1;
        self.cells.clear();
        loop {
            let mut at = cell_start + self.padding(cell_start);
            if self.text.get(at) == Some(&b'"') && self.delimiter != Delimiter::Nothing {
                match self.quoted(at) {
                    Quoted::Closed { end, breaks } => {
                        at = end;
                        lines += breaks;
                    }
                    Quoted::Unfinished if self.may_go_on() => return None,
                    Quoted::Unfinished | Quoted::Stray => {
                        let first_line = self.end_row(self.at, 1)?;
                        return Some(Row {
                            has_open_quote: true,
                            ..first_line
                        });
                    }
                }
            }
            let cell_end = self.end_of_cell(at)?;
            self.keep(cell_start..cell_end);
            if matches!(self.text[cell_end], b'\n' | b'\r') {
                return self.end_row(cell_end, lines);
            }
            cell_start = cell_end + 1;
        }
    }

    /// Whether the row that is being cut may go on in later text.
    fn may_go_on(&self) -> bool {
        self.ending == BlockEnd::MoreToCome && self.text.len() - self.at <= MAX_ROW_BYTES
    }

    /// How many blanks stand at `from`, with the byte-order mark of a file that was joined on.
    fn padding(&self, from: usize) -> usize {
        let rest = &self.text[from..];
        let unmarked = rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest);
        let blanks = unmarked
            .iter()
            .take_while(|&&byte| self.is_padding(byte))
            .count();
        rest.len() - unmarked.len() + blanks
    }

    fn is_padding(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && self.delimiter != Delimiter::Mark(byte)
    }

    fn end_of_cell(&self, from: usize) -> Option<usize> {
        match self.delimiter {
            Delimiter::Nothing => Some(from + line_length(&self.text[from..])?),
            _ => (from..self.text.len()).find(|&at| self.ends_cell(at)),
        }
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
        let may_be_blank = matches!(self.delimiter, Delimiter::Mark(_) | Delimiter::Nothing);
        let is_cell = may_be_blank || self.padding(cell.start) < cell.len();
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
        let mut later = end..self.text.len();
        let Some(next) = later.find(|&at| self.text[at] != b' ' || self.ends_cell(at)) else {
            return Quoted::Unfinished;
        };
        let closes_its_cell = self.ends_cell(next) && end - self.at <= MAX_ROW_BYTES;
        if breaks == 0 || closes_its_cell {
            Quoted::Closed { end, breaks }
        } else {
            Quoted::Stray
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
    /// The quote closes just before `end`, and after so many line `breaks`.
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
