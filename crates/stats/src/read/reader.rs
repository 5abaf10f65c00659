//! Reading block after block: the pure step, and the state that is carried from one to the next.

use super::counts::Counts;
use super::dialect::{Dialect, Layout};
use super::gather::{Gathered, Gatherer, Keep};
use super::list::ListReader;
use super::message::{Note, ReadError, Remarks, quote};
use super::options::Totals;
use super::split::{MAX_ROW, MAX_ROW_MIB};
use super::table::TableReader;
use super::text::as_text;
use super::totals::{self, LastRow};
use crate::Summary;

/// What came of a block.
pub(super) struct Part {
    pub(super) gathered: Gathered,
    pub(super) counts: Counts,
    /// How many bytes were read. Those after belong to a row that ends in a later block.
    pub(super) used: Result<usize, ReadError>,
}

/// Depends on nothing but its arguments, so any thread can read any block.
pub(super) fn read_block(dialect: &Dialect, block: &[u8], keep: Keep, is_all: bool) -> Part {
    let (mut counts, mut gatherer) = (Counts::default(), Gatherer::new(keep));
    let sink = &mut gatherer;
    let used = match &dialect.layout {
        Layout::Table(table) => TableReader {
            dialect,
            table,
            counts: &mut counts,
            sink,
        }
        .read(block, is_all),
        &Layout::List(list) => ListReader {
            dialect,
            list,
            counts: &mut counts,
            sink,
        }
        .read(block),
    };
    Part {
        gathered: gatherer.finish(),
        counts,
        used,
    }
}

/// A file, as far as it has been read.
pub(super) struct Reader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) keep: Keep,
    /// Takes what is kept of each block's numbers, in order.
    hand_on: &'a mut (dyn FnMut(Gathered) + Send),
    summary: Summary,
    counts: Counts,
    /// The start of a row that has not ended yet.
    carried: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// `counts` are those of the lines above the data.
    pub(super) fn new(
        dialect: &'a Dialect<'a>,
        counts: Counts,
        keep: Keep,
        hand_on: &'a mut (dyn FnMut(Gathered) + Send),
    ) -> Self {
        Self {
            dialect,
            keep,
            hand_on,
            summary: Summary::default(),
            counts,
            carried: Vec::new(),
        }
    }

    /// Takes `block`, and the `part` that came of reading it alone. That is no good if a row ran
    /// into the block.
    pub(super) fn take(&mut self, block: &[u8], part: Option<Part>) -> Result<(), ReadError> {
        if let Some(part) = part.filter(|_| self.carried.is_empty()) {
            return self.accept(block, part);
        }
        let text = [&std::mem::take(&mut self.carried), block].concat();
        self.accept(&text, read_block(self.dialect, &text, self.keep, false))
    }

    fn accept(&mut self, block: &[u8], mut part: Part) -> Result<(), ReadError> {
        let lines_before = self.counts.lines;
        self.counts.append(part.counts);
        self.summary
            .merge(std::mem::take(&mut part.gathered.summary));
        (self.hand_on)(part.gathered);
        let used = part
            .used
            .map_err(|error| self.with_advice(error, lines_before))?;
        self.carried.extend_from_slice(&block[used..]);
        if self.carried.len() > MAX_ROW + (1 << 20) {
            let what = format!("starts a row that is past the limit of {MAX_ROW_MIB} MiB");
            let start = as_text(&self.carried[..100]);
            return Err(ReadError::about(&start, what).at(self.counts.lines + 1));
        }
        Ok(())
    }

    fn with_advice(&self, mut error: ReadError, lines_before: u64) -> ReadError {
        error.line += lines_before;
        if error.is_bad_row {
            error.message += "; give --skip-bad to pass over such rows, or ";
            error.message += &match self.summary.count() {
                0 => format!("--skip {} if the data starts below", error.line),
                _ => "--missing TEXT for just this one".to_owned(),
            };
        }
        error
    }

    /// Reads the `tail` of the file, where a table's last row may sum it up.
    pub(super) fn finish(mut self, tail: &[u8]) -> Result<(Summary, Remarks), ReadError> {
        let Self { dialect, keep, .. } = self;
        let tail = [&std::mem::take(&mut self.carried), tail].concat();
        let mut rest = &tail[..];
        if let Layout::Table(table) = &dialect.layout
            && dialect.options.totals != Some(Totals::Keep)
            && let Some(last) = LastRow::of(dialect, table, &tail)
        {
            let above = &tail[..last.range.start];
            self.accept(above, read_block(dialect, above, keep, true))?;
            rest = &tail[above.len()..];
            if last.may_sum_up(&self.summary) {
                let row = as_text(&tail[last.range.clone()]);
                if dialect.options.totals.is_none() {
                    return Err(totals::refusal(&row).at(self.counts.lines + 1));
                }
                self.counts.note(totals::NOTE, &row);
                rest = &tail[last.range.end..];
            }
        }
        self.accept(rest, read_block(dialect, rest, keep, true))?;
        let remarks = self.remarks();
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

    fn remarks(&self) -> Remarks {
        let Counts {
            missing,
            bad,
            ref notes,
            ..
        } = self.counts;
        let mut notes: Vec<String> = notes.iter().map(Note::to_string).collect();
        let (name, unit) = (self.dialect.name.clone(), self.dialect.spelling.unit());
        if !unit.is_empty() {
            notes.push(format!("dropped the {} from every value", quote(&unit)));
        }
        if missing > 0 {
            let plural = if missing == 1 { "" } else { "s" };
            notes.push(format!("skipped {missing} empty or missing value{plural}"));
        }
        Remarks {
            skipped: missing + bad,
            notes,
            name,
            unit,
        }
    }
}
