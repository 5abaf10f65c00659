//! The one splitter, which alone knows quotes and comments: [`Rows`] of cells for the sniffing and
//! for tables, and the [`Words`] of a line that has no columns.

use std::ops::Range;

use super::text::{as_text, is_spreadsheet_error, padding_length};

pub(super) const MAX_ROW_MIB: usize = 8;
pub(super) const MAX_ROW: usize = MAX_ROW_MIB << 20;
/// Cells past these are not kept, so that a row of nothing but commas takes little memory.
const MAX_COLUMNS: usize = 1 << 17;
/// No number is this long, so no more of a word is looked at.
pub(super) const MAX_WORD: usize = 512;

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
    /// Where a comment starts. A line of comment has no cells.
    pub(super) comment: Option<usize>,
}

pub(super) struct Rows<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    has_comments: bool,
    /// Whether no more text will come, so that an open quote stays open.
    is_all: bool,
    /// Where the next row starts.
    pub(super) at: usize,
    /// The latest row's cells, with their padding and quotes.
    pub(super) cells: Vec<Range<usize>>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        text: &'a [u8],
        delimiter: Delimiter,
        has_comments: bool,
        is_all: bool,
    ) -> Self {
        Self { text, delimiter, has_comments, is_all, at: 0, cells: Vec::new() }
    }

    /// `None` when no whole row is left.
    pub(super) fn next(&mut self) -> Option<Row> {
        let text = self.text;
        let start = self.at;
        let mut from = start;
        let mut lines = 1;
        self.cells.clear();
        loop {
            let mut at = from + self.padding(from, from == start);
            let may_be_comment =
                from == start || matches!(self.delimiter, Delimiter::Spaces | Delimiter::Gaps);
            if self.has_comments && may_be_comment && starts_comment(&text[at..]) {
                return self.end_row(at, lines, Some(at));
            }
            at = from + self.padding(from, false);
            if text.get(at) == Some(&b'"') && self.delimiter != Delimiter::Nothing {
                match self.quoted(at) {
                    Quoted::Closed { end, breaks } => (at, lines) = (end, lines + breaks),
                    Quoted::Unfinished if !self.is_all && text.len() - start <= MAX_ROW => {
                        return None;
                    }
                    _ => {
                        return Some(Row { has_open_quote: true, ..self.end_row(start, 1, None)? });
                    }
                }
            }
            at += match self.delimiter {
                Delimiter::Nothing => line_length(&text[at..])?,
                _ => (at..text.len()).position(|at| self.ends_cell(at))?,
            };
            self.keep(from..at);
            if matches!(text[at], b'\n' | b'\r') {
                return self.end_row(at, lines, None);
            }
            from = at + 1;
        }
    }

    /// The padding at `from`. A tab that delimits is padding only before a comment.
    fn padding(&self, from: usize, is_before_comment: bool) -> usize {
        let length = padding_length(&self.text[from..]);
        match self.delimiter {
            Delimiter::Mark(b'\t') if !is_before_comment => {
                self.text[from..from + length].iter().take_while(|&&byte| byte != b'\t').count()
            }
            _ => length,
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
        let is_cell = matches!(self.delimiter, Delimiter::Mark(_))
            || padding_length(&self.text[cell.clone()]) < cell.len();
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
    fn end_row(&mut self, from: usize, lines: u64, comment: Option<usize>) -> Option<Row> {
        let range = self.at..from + line_length(&self.text[from..])?;
        self.at = range.end + 1 + usize::from(self.text[range.end..].starts_with(b"\r\n"));
        Some(Row { has_open_quote: false, range, lines, comment })
    }
}

enum Quoted {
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

/// `#,name` is no comment, but a header whose first column is called #.
fn starts_comment(text: &[u8]) -> bool {
    let [b'#', rest @ ..] = text else { return false };
    let near = &text[..text.len().min(MAX_WORD)];
    !matches!(rest, [b',' | b';', ..])
        && !is_spreadsheet_error(&as_text(&near[..line_length(near).unwrap_or(near.len())]))
}

pub(super) enum Word {
    /// Empty between two separators.
    Value(Range<usize>),
    /// From here to the end of the line.
    Comment(usize),
}

/// The values of a line, or of a piece of one, between white space, semicolons and some commas.
pub(super) struct Words<'a> {
    pub(super) text: &'a [u8],
    /// Whether a comma separates even with a digit right after it.
    pub(super) is_list: bool,
    pub(super) has_comments: bool,
    pub(super) at: usize,
    /// Whether a separator here would only end the last value.
    pub(super) is_after_value: bool,
}

impl Words<'_> {
    /// The next word that starts before `limit`.
    #[inline]
    pub(super) fn next(&mut self, limit: usize) -> Option<Word> {
        loop {
            self.at += padding_length(&self.text[self.at..]);
            let start = self.at;
            let rest = &self.text[self.at..];
            if start >= limit.min(self.text.len()) {
                return None;
            } else if self.has_comments && starts_comment(rest) {
                self.at = self.text.len();
                return Some(Word::Comment(start));
            } else if !self.separates(rest) {
                self.is_after_value = true;
                self.at += self.word_length(&rest[..rest.len().min(MAX_WORD)]);
                return Some(Word::Value(start..self.at));
            }
            self.at += 1;
            if !std::mem::take(&mut self.is_after_value) {
                return Some(Word::Value(start..start));
            }
        }
    }

    fn separates(&self, text: &[u8]) -> bool {
        match text {
            [b';', ..] | [b','] | [b',', b' ' | b'\t' | b',' | b'"', ..] => true,
            [b',', ..] => self.is_list,
            _ => false,
        }
    }

    fn word_length(&self, text: &[u8]) -> usize {
        let closing = || text[1..].iter().position(|&byte| byte == b'"').map_or(0, |at| at + 2);
        let quoted = if text[0] == b'"' { closing() } else { 0 };
        let ends_word =
            |&at: &usize| matches!(text[at], b' ' | b'\t'..=b'\r') || self.separates(&text[at..]);
        (quoted.max(1)..text.len()).find(ends_word).unwrap_or(text.len())
    }
}
