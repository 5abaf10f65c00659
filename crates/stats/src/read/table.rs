//! Data in columns, of which one is read.

use super::parser::Values;
use super::split::{Delimiter, fits, quoted_length, used_width};
use super::{Comma, ReadError, cell, quote};

/// A quote still open after this many lines is a stray one.
const MAX_ROW_LINES: u64 = 30;
const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "sum", "mean", "average", "avg"];

pub(super) struct Table {
    delimiter: Delimiter,
    width: usize,
    column: usize,
    comma: Option<Comma>,
    /// A row whose quoted cell runs on to the next line, and the line it started on.
    open_row: Option<(u64, String)>,
    comment_note: Option<String>,
}

impl Table {
    pub(super) fn new(
        delimiter: Delimiter,
        width: usize,
        column: usize,
        comma: Option<Comma>,
    ) -> Self {
        Self { delimiter, width, column, comma, open_row: None, comment_note: None }
    }

    pub(super) fn read(
        &mut self,
        number: u64,
        text: &str,
        values: &mut Values,
    ) -> Result<(), ReadError> {
        let joined = self.open_row.take().map(|(first, start)| (first, start + "\n" + text));
        let (first, row) = joined.as_ref().map_or((number, text), |(first, row)| (*first, row));
        let cells = self.delimiter.split(row);
        let is_open = cells.last().is_some_and(|last| quoted_length(last).is_none());
        if is_open && number - first < MAX_ROW_LINES {
            self.open_row = Some((first, row.to_owned()));
            return Ok(());
        }
        let swallowed_lines =
            |text: &&str| text.contains('\n') && quoted_length(text) != Some(text.trim_end().len());
        if is_open || joined.is_some() && cells.iter().any(swallowed_lines) {
            return Err(unclosed(first, row));
        }
        if is_total(&cells) {
            let cause = format!("{} looks like a row of totals, not data; remove it", quote(row));
            return Err(ReadError::at(first, cause));
        }
        let text = if fits(&cells, self.width) {
            cells[self.column]
        } else if used_width(&cells) == 0 {
            ""
        } else {
            let (found, width) = (cells.len(), self.width);
            let cause =
                format!("{} does not have the table's {width} columns, but {found}", quote(row));
            return Err(ReadError::at(first, cause));
        };
        let uncommented = || text.split_once(" # ").map_or(text, |(value, _)| value);
        let value = cell::read(text, self.comma).or_else(|_| cell::read(uncommented(), self.comma));
        values.record(value.map_err(|fault| fault.at(first, text))?);
        Ok(())
    }

    /// `#1,10` is a comment, but its writer may have meant a row.
    pub(super) fn notice_comment(&mut self, number: u64, text: &str) {
        let cells = self.delimiter.split(&text[1..]);
        if self.comment_note.is_none()
            && fits(&cells, self.width)
            && cell::is_number(cells[self.column])
        {
            self.comment_note = Some(format!(
                "lines that start with # are skipped as comments, \
                 though line {number} looks like a row: {}",
                quote(text)
            ));
        }
    }

    pub(super) fn finish(self, notes: &mut Vec<String>) -> Result<(), ReadError> {
        notes.extend(self.comment_note);
        self.open_row.map_or(Ok(()), |(line, row)| Err(unclosed(line, &row)))
    }
}

/// Whether the row's label, its first cell of words, starts or ends with a word for a total.
fn is_total(cells: &[&str]) -> bool {
    let is_total_word = |word: &str| cell::is_one_of(word, &TOTALS);
    let names_total = |text: &&str| {
        let parts = text.split(|letter: char| !letter.is_alphanumeric());
        let mut words = parts.filter(|word| !word.is_empty());
        words.next().is_some_and(is_total_word) || words.next_back().is_some_and(is_total_word)
    };
    cells
        .iter()
        .position(names_total)
        .is_some_and(|at| !cells[..at].iter().any(|text| cell::is_word(text)))
}

fn unclosed(line: u64, row: &str) -> ReadError {
    ReadError::at(line, format_args!("{} has a quote that is not closed", quote(row)))
}
