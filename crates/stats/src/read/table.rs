//! Reading a block of a table, of which one column counts.

use std::borrow::Cow;
use std::ops::Range;

use super::counts::Counts;
use super::dialect::{Dialect, Table};
use super::gather::Gatherer;
use super::message::ReadErrorKind::{self, BadRow};
use super::message::{Note, ReadError};
use super::options::Totals;
use super::quick::Quick;
use super::split::{Delimiter, MAX_ROW, MAX_ROW_MIB, Row, Rows};
use super::text::{Likeness, as_text, label_key, unwrap};

pub(super) struct TableReader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) table: &'a Table,
    pub(super) block: &'a [u8],
    pub(super) counts: &'a mut Counts,
}

impl<'a> TableReader<'a> {
    /// Reads the whole rows of the block, and says how many bytes they take.
    pub(super) fn read(mut self, sink: &mut Gatherer) -> Result<usize, ReadError> {
        let mut rows = self.rows(false);
        let mut quick = Quick::new(self.dialect);
        loop {
            rows.at = quick.read(self.block, rows.at, self.counts, sink);
            let Some(row) = rows.next() else { break };
            quick.expect(rows.cells.len());
            self.read_row(&row, &rows.cells, self.label_likeness(&rows.cells), sink)?;
        }
        self.check_length(self.block.len() - rows.at).and(Ok(rows.at))
    }

    pub(super) fn rows(&self, is_all: bool) -> Rows<'a> {
        Rows::new(self.block, self.table.delimiter, !self.dialect.options.no_comments, is_all)
    }

    pub(super) fn text(&self, range: &Range<usize>) -> Cow<'a, str> {
        as_text(&self.block[range.clone()])
    }

    /// How much the first filled of `cells` is like the label of a total.
    pub(super) fn label_likeness(&self, cells: &[Range<usize>]) -> Option<Likeness> {
        let label =
            cells.iter().map(|cell| self.text(cell)).find(|text| !unwrap(text).is_empty())?;
        Likeness::of(&label).filter(|_| self.table.shared_label != Some(label_key(unwrap(&label))))
    }

    /// `likeness` is that of the row to a total.
    pub(super) fn read_row(
        &mut self,
        row: &Row,
        cells: &[Range<usize>],
        likeness: Option<Likeness>,
        sink: &mut Gatherer,
    ) -> Result<(), ReadError> {
        self.check_length(row.range.len())?;
        if let Some(start) = row.comment {
            self.counts.note(Note::COMMENT, &self.text(&(start..row.range.end)));
        }
        let text = self.text(&(row.range.start..row.comment.unwrap_or(row.range.end)));
        if !self.counts.passes_over(self.dialect, &text) {
            let outcome = match (likeness, self.dialect.options.totals) {
                _ if row.has_open_quote => Err(BadRow.about(
                    &text,
                    format!(
                        "has a quote that is not closed at a cell's end within {MAX_ROW_MIB} MiB"
                    ),
                )),
                (None, _) | (_, Some(Totals::Keep)) => self.read_value(&text, cells, sink),
                (Some(_), Some(Totals::Skip)) => {
                    self.counts.note(Note::TOTALS, &text);
                    Ok(())
                }
                (Some(Likeness::Possible), None) => {
                    self.counts.note("read {lines} as data, though it may be a total: {text}; --totals skip|keep settles it", &text);
                    self.read_value(&text, cells, sink)
                }
                (Some(Likeness::Sure), None) => Err(total_error(&text)),
            };
            if row.lines > 1 {
                self.counts.note(Note::SPANS_LINES, &text);
            }
            self.counts.settle(self.dialect, &text, outcome)?;
        }
        self.counts.lines += row.lines;
        Ok(())
    }

    fn read_value(
        &mut self,
        row: &str,
        cells: &[Range<usize>],
        sink: &mut Gatherer,
    ) -> Result<(), ReadError> {
        let Table { delimiter, width, column, .. } = *self.table;
        let is_filled = |cell: &Range<usize>| !unwrap(&self.text(cell)).is_empty();
        let Some(last_filled) = cells.iter().rposition(is_filled) else {
            self.counts.missing += 1;
            return Ok(());
        };
        // Between spaces, a missing cell would move the later ones.
        let may_be_short = matches!(delimiter, Delimiter::Mark(_)) || column == 0;
        if last_filled >= width || cells.len() < if may_be_short { column + 1 } else { width } {
            return Err(BadRow.about(
                row,
                format!("does not have the table's {width} columns, but {}", cells.len()),
            ));
        }
        let cell = self.text(&cells[column]);
        let comment = cell.find(" # ").filter(|_| !self.dialect.options.no_comments);
        let (value, comment) = cell.split_at(comment.unwrap_or(cell.len()));
        let number = self.dialect.spelling.read(value)?;
        if !comment.is_empty() {
            self.counts.note(Note::COMMENT, comment);
        }
        if cells.len() < width {
            self.counts.note("read {lines}, which has fewer cells than the table: {text}", row);
        }
        self.counts.rows += 1;
        self.counts.missing += u64::from(number.is_none());
        self.counts.numbers += u64::from(number.is_some());
        number.into_iter().for_each(|number| sink.take(number));
        Ok(())
    }

    fn check_length(&self, length: usize) -> Result<(), ReadError> {
        if length <= MAX_ROW {
            return Ok(());
        }
        let message = format!(
            "a table's row is limited to {MAX_ROW_MIB} MiB; to start after it, give --skip and this line's number"
        );
        Err(ReadErrorKind::TooLong.because(message).at(self.counts.lines + 1))
    }
}

pub(super) fn total_error(row: &str) -> ReadError {
    ReadErrorKind::Total.about(row, "looks like a row of totals, not data; give --totals skip to leave such rows out, or --totals keep to read them")
}
