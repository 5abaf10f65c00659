//! Reading a block of a table, of which one column counts.

use std::borrow::Cow;

use super::counts::Counts;
use super::dialect::{Dialect, Table};
use super::gather::Gatherer;
use super::message::ReadError;
use super::options::Totals;
use super::quick::Quick;
use super::split::{Delimiter, MAX_ROW_MIB, Row, Rows, cells_of};
use super::text::{COMMENT, MAY_BE_DATA, as_text, is_comment, letters_of, trim, unwrap};
use super::totals;
use crate::Decimal;

pub(super) struct TableReader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) table: &'a Table,
    pub(super) counts: &'a mut Counts,
    pub(super) sink: &'a mut Gatherer,
}

impl TableReader<'_> {
    /// Reads the whole rows of `block`, and says how many bytes they take. `is_all` says that no
    /// more text will come.
    pub(super) fn read(mut self, block: &[u8], is_all: bool) -> Result<usize, ReadError> {
        let mut rows = Rows::new(block, self.table.delimiter, is_all);
        let mut quick = Quick::new(self.dialect);
        loop {
            rows.at = quick.read(block, rows.at, self.counts, self.sink);
            let Some(row) = rows.next() else {
                return Ok(rows.at);
            };
            let text = as_text(&block[row.range.clone()]);
            if !self.counts.passes_over(self.dialect, &text)
                && let Err(error) = self.read_row(&row, &text, &cells_of(block, &rows.cells))
            {
                self.counts.skip_or_refuse(self.dialect, &text, error)?;
            }
            self.counts.lines += row.lines;
        }
    }

    fn read_row(&mut self, row: &Row, text: &str, cells: &[Cow<str>]) -> Result<(), ReadError> {
        let Self { dialect, table, .. } = *self;
        let value = table.value(dialect, text, cells);
        if is_comment(text, dialect.options) {
            // `#ff0000,10` may be a row, and so may `#DIV/0!,10`.
            let has_width = table.width > 1 && cells.len() == table.width;
            if matches!(value, Ok(Some(_))) || has_width && !trim(text).starts_with("# ") {
                return Err(ReadError::bad_row(text, MAY_BE_DATA));
            }
            self.counts.note(COMMENT, text);
            return Ok(());
        }
        let is_row = |line: &str| table.fits_without_quotes(dialect, line);
        if row.has_open_quote || row.lines > 1 && text.lines().all(is_row) {
            let what = format!("has a stray quote, or one that stays open past {MAX_ROW_MIB} MiB");
            return Err(ReadError::bad_row(text, what));
        }
        let keeps_totals = dialect.options.totals == Some(Totals::Keep);
        let is_summary = |cell: &Cow<str>| {
            totals::has_summary_word(cell) && !table.usual_texts.contains(&letters_of(cell))
        };
        match value? {
            None => self.counts.missing += 1,
            Some(_) if !keeps_totals && cells.iter().any(is_summary) => {
                return Err(totals::refusal(text));
            }
            Some(number) => self.sink.take(number),
        }
        Ok(())
    }
}

impl Table {
    fn fits_without_quotes(&self, dialect: &Dialect, line: &str) -> bool {
        let cells: Vec<Cow<str>> = match self.delimiter {
            Delimiter::Mark(mark) => line.split(char::from(mark)).map(Cow::from).collect(),
            _ => line.split_whitespace().map(Cow::from).collect(),
        };
        matches!(self.value(dialect, line, &cells), Ok(Some(_)))
    }

    /// The value in the row that is `text`. `None` if it is missing.
    pub(super) fn value(
        &self,
        dialect: &Dialect,
        text: &str,
        cells: &[Cow<str>],
    ) -> Result<Option<Decimal>, ReadError> {
        let Self { width, column, .. } = *self;
        let last_filled = cells.iter().rposition(|cell| !unwrap(cell).is_empty());
        let Some(last_filled) = last_filled else {
            return Ok(None);
        };
        if last_filled >= width || cells.len() < width {
            let what = format!(
                "does not have the table's {width} columns, but {}",
                cells.len()
            );
            return Err(ReadError::bad_row(text, what));
        }
        dialect.spelling.read(&cells[column])
    }
}
