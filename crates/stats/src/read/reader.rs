//! Reading block after block, with the state that is carried from one to the next.

use std::mem;

use super::counts::Counts;
use super::dialect::{Dialect, Structure};
use super::gather::{Gathered, Keep};
use super::message::{ReadError, Remarks, Skipped};
use super::options::Totals;
use super::portion::Portion;
use super::split::{BlockEnd, MAX_ROW_BYTES, MAX_ROW_MIB, Rows};
use super::text::as_text;
use super::totals::entry::Entry;
use super::totals::footer::Tail;
use super::totals::groups::{self, Groups};
use super::way_out::WayOut;
use crate::Summary;

/// What is carried may hold a block's worth of text besides the longest row.
const MAX_CARRIED_BYTES: usize = MAX_ROW_BYTES + (1 << 20);
/// So much of an endless row is enough to quote.
const QUOTED_BYTES: usize = 100;

/// Takes what is kept of each block's numbers, in order.
pub(super) type HandOn<'a> = &'a mut (dyn FnMut(Gathered) + Send);

/// A file, as far as it has been read.
pub(super) struct Reader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) keep: Keep,
    hand_on: HandOn<'a>,
    summary: Summary,
    counts: Counts,
    groups: Groups,
    /// The start of a row that has not ended yet.
    carried: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// `counts` are those of the lines above the data.
    pub(super) fn new(
        dialect: &'a Dialect<'a>,
        counts: Counts,
        keep: Keep,
        hand_on: HandOn<'a>,
    ) -> Self {
        Self {
            dialect,
            keep,
            hand_on,
            summary: Summary::default(),
            counts,
            groups: Groups::default(),
            carried: Vec::new(),
        }
    }

    /// Takes `block`, and the `portion` that came of reading it alone. That is no good if a row ran
    /// into the block.
    pub(super) fn take(&mut self, block: &[u8], part: Option<Portion>) -> Result<(), ReadError> {
        if let Some(part) = part.filter(|_| self.carried.is_empty()) {
            return self.accept(block, part);
        }
        let text = [&mem::take(&mut self.carried), block].concat();
        self.read(&text, BlockEnd::MoreToCome)
    }

    /// Reads the `tail` of the file, where a table may have a footer.
    pub(super) fn finish(mut self, tail: &[u8]) -> Result<(Summary, Remarks), ReadError> {
        let text = [&mem::take(&mut self.carried), tail].concat();
        match Tail::of(self.dialect, &text) {
            Some(tail) => self.read_tail(&text, &tail)?,
            None => self.read_last_rows(&text)?,
        }
        let remarks = self.counts.remarks(self.dialect);
        if self.summary.count() == 0 {
            let notes: String = remarks
                .notes
                .iter()
                .map(|note| format!("; {note}"))
                .collect();
            return Err(ReadError::new(format!("there are no numbers{notes}")));
        }
        Ok((self.summary, remarks))
    }

    fn read_tail(&mut self, text: &[u8], tail: &Tail) -> Result<(), ReadError> {
        let edge = tail.start_of_last_rows();
        self.read(&text[..edge], BlockEnd::Final)?;
        let may_skip = self.dialect.options.totals == Some(Totals::Skip);
        let footer = tail.footer(&self.summary, may_skip.then(|| self.groups.clone()));
        let Some(first) = footer.first() else {
            return self.read_last_rows(&text[edge..]);
        };
        self.read(&text[edge..first.row.range.start], BlockEnd::Final)?;

        let lines_above = self.counts.lines;
        for placed in footer {
            self.counts.lines = lines_above + placed.lines_above - first.lines_above;
            let row = as_text(&text[placed.row.range.clone()]);
            if placed.entry.is_empty {
                continue;
            }
            if !may_skip {
                return Err(ReadError::summary_row(&row).at(self.counts.lines + 1));
            }
            self.counts.note(Skipped::Totals, &row);
        }
        Ok(())
    }

    /// Reads `text`, which ends the file. A last row that is the only short one may be cut off.
    fn read_last_rows(&mut self, text: &[u8]) -> Result<(), ReadError> {
        let Structure::Table(table) = &self.dialect.layout else {
            return self.read(text, BlockEnd::Final);
        };
        let mut rows = Rows::new(text, table.delimiter, BlockEnd::Final);
        let mut start_of_last = 0;
        while let Some(row) = rows.next() {
            if !text[row.range.clone()].trim_ascii().is_empty() {
                start_of_last = row.range.start;
            }
        }
        let (others, last) = text.split_at(start_of_last);
        self.read(others, BlockEnd::Final)?;
        let is_any_short = self.counts.short_rows > 0;
        self.read(
            last,
            if is_any_short {
                BlockEnd::Final
            } else {
                BlockEnd::MayBeCut
            },
        )
    }

    /// Reads `text`, which starts a row. With `--totals skip`, the totals of groups are left out.
    fn read(&mut self, text: &[u8], ending: BlockEnd) -> Result<(), ReadError> {
        let Some(table) = groups::table_to_search(self.dialect, text) else {
            return self.read_all(text, ending);
        };
        let mut rows = Rows::new(text, table.delimiter, ending);
        let mut start = 0;
        while let Some(row) = rows.next() {
            if !groups::may_hold_total(&text[row.range.clone()]) {
                continue;
            }
            let row_text = as_text(&text[row.range.clone()]);
            let Some(entry) = Entry::of(self.dialect, table, &row_text, &rows.cells()) else {
                continue;
            };
            self.read_all(&text[start..row.range.start], BlockEnd::Final)?;
            start = row.range.start;
            if self.groups.take_if_total(&entry, &self.summary) {
                self.counts.note(Skipped::Totals, &row_text);
                self.counts.lines += row.lines;
                start = rows.at;
            }
        }
        self.read_all(&text[start..], ending)
    }

    fn read_all(&mut self, text: &[u8], ending: BlockEnd) -> Result<(), ReadError> {
        self.accept(text, Portion::read(self.dialect, text, self.keep, ending))
    }

    fn accept(&mut self, block: &[u8], mut part: Portion) -> Result<(), ReadError> {
        let lines_before = self.counts.lines;
        self.counts.append(part.counts);
        self.summary.merge(mem::take(&mut part.gathered.summary));
        (self.hand_on)(part.gathered);
        let used = part
            .used
            .map_err(|error| self.placed(error, lines_before))?;
        self.carried.extend_from_slice(&block[used..]);
        if self.carried.len() > MAX_CARRIED_BYTES {
            let start = as_text(&self.carried[..QUOTED_BYTES]);
            let what = format!("starts a row that is past the limit of {MAX_ROW_MIB} MiB");
            return Err(ReadError::about(&start, what).at(self.counts.lines + 1));
        }
        Ok(())
    }

    /// The `error` of a block that has so many `lines_before` it, as an error of the file.
    fn placed(&self, error: ReadError, lines_before: u64) -> ReadError {
        let line = lines_before + error.line;
        let may_be_title = error.is_bad_row() && self.summary.count() == 0;
        error
            .at(line)
            .or_give(may_be_title.then_some(WayOut::Skip(line)))
    }
}
