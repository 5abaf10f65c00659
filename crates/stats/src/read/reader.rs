//! Reading block after block: the pure step, and the state that is carried from one to the next.

use super::counts::Counts;
use super::dialect::{Dialect, Layout};
use super::gather::Gatherer;
use super::loose::{Loose, OpenLine};
use super::message::{Note, ReadError, ReadErrorKind, Remarks};
use super::table::TableReader;
use super::totals;
use crate::Summary;

/// What came of a block, besides its numbers.
#[derive(Debug, PartialEq)]
pub(super) struct Part {
    pub(super) counts: Counts,
    /// How many bytes were read. Those after belong to a row that ends in a later block.
    pub(super) used: Result<usize, ReadError>,
    pub(super) open: Option<OpenLine>,
}

/// Depends on nothing but its arguments, so any thread can read any block.
pub(super) fn read_block(
    dialect: &Dialect,
    block: &[u8],
    mut open: Option<OpenLine>,
    sink: &mut Gatherer,
) -> Part {
    let mut counts = Counts::default();
    let used = match &dialect.layout {
        Layout::Table(table) => {
            TableReader { dialect, table, block, counts: &mut counts }.read(sink)
        }
        &Layout::Loose { is_list, .. } => {
            Loose { dialect, is_list, counts: &mut counts, sink }.read(block, &mut open)
        }
    };
    Part { counts, used, open }
}

/// A file, as far as it has been read.
pub(super) struct Reader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    /// The notes on what lies above the data.
    above: &'a [String],
    counts: Counts,
    /// The start of a row that has not ended yet.
    carried: Vec<u8>,
    open: Option<OpenLine>,
}

impl<'a> Reader<'a> {
    /// One for the data that follows `lines` lines.
    pub(super) fn new(dialect: &'a Dialect<'a>, lines: u64, above: &'a [String]) -> Self {
        let counts = Counts { lines, ..Counts::default() };
        Self { dialect, above, counts, carried: Vec::new(), open: None }
    }

    /// Whether the next block starts a row, and so may have been read on its own.
    pub(super) fn is_between_rows(&self) -> bool {
        self.carried.is_empty() && self.open.is_none()
    }

    /// Reads `block` after what is carried.
    pub(super) fn feed(&mut self, block: &[u8], sink: &mut Gatherer) -> Result<(), ReadError> {
        self.carried.extend_from_slice(block);
        let text = std::mem::take(&mut self.carried);
        self.accept(&text, read_block(self.dialect, &text, self.open, sink))
    }

    /// Takes the `part` that was read from `block`.
    pub(super) fn accept(&mut self, block: &[u8], part: Part) -> Result<(), ReadError> {
        let lines_before = self.counts.lines;
        self.open = part.open;
        self.counts.append(part.counts);
        match (&self.dialect.layout, part.used) {
            (Layout::Loose { if_more_lines: Some(error), .. }, _) if self.counts.rows > 1 => {
                Err(self.refuse(error.clone()))
            }
            (_, Err(error)) => {
                let line = lines_before + error.line;
                Err(self.refuse(error.at(line)))
            }
            (_, Ok(used)) => {
                self.carried.extend_from_slice(&block[used..]);
                Ok(())
            }
        }
    }

    /// Reads the `tail` of the file. `above` sums up all the numbers before it.
    pub(super) fn finish(
        mut self,
        tail: &[u8],
        above: Summary,
        sink: &mut Gatherer,
    ) -> Result<Remarks, ReadError> {
        if let Layout::Table(table) = &self.dialect.layout {
            let block = &[&self.carried, tail].concat();
            let mut counts = Counts::default();
            let reader = TableReader { dialect: self.dialect, table, block, counts: &mut counts };
            let used = totals::read_last_rows(reader, above, sink).and(Ok(block.len()));
            self.accept(block, Part { counts, used, open: None })?;
        } else {
            self.feed(tail, sink)?;
        }
        let Counts { numbers, missing, bad, rows, wide_rows, .. } = self.counts;
        if numbers == 0 {
            return Err(self.refuse(ReadErrorKind::Empty.because(self.why_empty())));
        }
        let mut notes = self.notes();
        if wide_rows > 1 {
            notes.push(format!("read all {numbers} numbers, from {rows} lines; if this is a table, choose a --column"));
        }
        if missing > 0 {
            notes.push(format!(
                "skipped {missing} empty or missing value{}",
                if missing == 1 { "" } else { "s" }
            ));
        }
        Ok(Remarks { skipped: missing + bad, notes })
    }

    fn why_empty(&self) -> &'static str {
        let has = |template: &str| self.counts.notes.iter().any(|note| note.template == template);
        if self.counts.bad > 0 {
            "--skip-bad leaves no numbers; for a table, choose a --column"
        } else if self.counts.missing > 0 {
            "there are no numbers, only empty or missing values"
        } else if has(Note::TOTALS) {
            "there are no numbers, only totals; give --totals keep to read them"
        } else if has(Note::COMMENT) {
            "there are no numbers, only comments; give --no-comments to read lines that start with #"
        } else if self.dialect.options.skip > 0 {
            "--skip leaves no numbers; give a smaller one"
        } else {
            "there are no numbers: the data is empty"
        }
    }

    /// Completes `error` with its way out and the notes so far.
    pub(super) fn refuse(&self, error: impl Into<ReadError>) -> ReadError {
        let mut error = error.into();
        if error.kind() == ReadErrorKind::BadRow {
            let may_be_title = self.counts.numbers == 0 && self.dialect.headings.is_empty();
            let narrower = match may_be_title {
                true => format!("--skip {} if the data starts below", error.line),
                false => "--missing TEXT for just this one".to_owned(),
            };
            error.message += &format!("; give --skip-bad to pass over such rows, or {narrower}");
        }
        error.notes = self.notes();
        error
    }

    fn notes(&self) -> Vec<String> {
        self.above.iter().cloned().chain(self.counts.notes.iter().map(Note::to_string)).collect()
    }
}
