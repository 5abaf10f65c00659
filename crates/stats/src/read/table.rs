//! Reading a block of a table, of which one column counts.

use std::borrow::Cow;

use super::counts::Counts;
use super::dialect::{Dialect, Table};
use super::gather::Gatherer;
use super::message::{ReadError, Skipped};
use super::quick::Quick;
use super::split::{BlockEnd, Delimiter, MAX_ROW_MIB, Row, Rows};
use super::text::{as_text, is_comment, trim};

pub(super) struct TableReader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) table: &'a Table,
    pub(super) counts: &'a mut Counts,
    pub(super) sink: &'a mut Gatherer,
}

impl TableReader<'_> {
    /// Reads the whole rows of `block`, and says how many bytes they take.
    pub(super) fn read(mut self, block: &[u8], ending: BlockEnd) -> Result<usize, ReadError> {
        let mut rows = Rows::new(block, self.table.delimiter, ending);
        let mut quick = Quick::new(self.dialect);
        loop {
            if let Some(quick) = &mut quick {
                rows.at = quick.read(block, rows.at, self.counts, self.sink);
            }
            let Some(row) = rows.next() else {
                return Ok(rows.at);
            };
            let text = as_text(&block[row.range.clone()]);
            if !self.counts.passes_over(self.dialect, &text)
                && let Err(error) = self.read_row(&row, &text, &rows.cells(), ending)
            {
                self.counts.skip_or_refuse(self.dialect, &text, error)?;
            }
            self.counts.lines += row.lines;
        }
    }

    fn read_row(
        &mut self,
        row: &Row,
        text: &str,
        cells: &[Cow<str>],
        ending: BlockEnd,
    ) -> Result<(), ReadError> {
        if is_comment(text, self.dialect.options) {
            return self.read_comment(text, cells);
        }
        let swallows_rows =
            row.lines > 1 && text.lines().all(|line| self.is_row_without_quotes(line));
        if row.has_open_quote || swallows_rows {
            let what = format!("has a stray quote, or one that stays open past {MAX_ROW_MIB} MiB");
            return Err(ReadError::unfit_row(text, what));
        }
        if self.table.may_be_short && cells.len() < self.table.width {
            let has_text = cells.iter().any(|cell| !trim(cell).is_empty());
            if ending == BlockEnd::MayBeCut && has_text {
                let difference = self.table.difference_from(cells.len());
                return Err(ReadError::unfit_row(
                    text,
                    difference + ", and may be cut off",
                ));
            }
            self.counts.short_rows += 1;
        }
        match self.table.value(&self.dialect.spelling, text, cells)? {
            Some(number) => self.sink.take(number),
            None => self.counts.missing += 1,
        }
        Ok(())
    }

    /// `#ff0000,10` may be a row, and so may `#DIV/0!,10`.
    fn read_comment(&mut self, text: &str, cells: &[Cow<str>]) -> Result<(), ReadError> {
        let has_width = self.table.width > 1 && cells.len() == self.table.width;
        let starts_like_prose = trim(text).starts_with("# ");
        let looks_like_a_row = has_width && !starts_like_prose;
        if self.has_value(text, cells) || looks_like_a_row {
            return Err(ReadError::doubtful_comment(text));
        }
        self.counts.note(Skipped::Comment, text);
        Ok(())
    }

    fn is_row_without_quotes(&self, line: &str) -> bool {
        let cells: Vec<Cow<str>> = match self.table.delimiter {
            Delimiter::Mark(mark) => line.split(char::from(mark)).map(Cow::from).collect(),
            _ => line.split_whitespace().map(Cow::from).collect(),
        };
        self.has_value(line, &cells)
    }

    /// Whether these `cells` are a whole row with a value.
    fn has_value(&self, text: &str, cells: &[Cow<str>]) -> bool {
        let value = self.table.value(&self.dialect.spelling, text, cells);
        cells.len() >= self.table.width && matches!(value, Ok(Some(_)))
    }
}
