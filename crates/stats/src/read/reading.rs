//! Reading block after block: the pure step, and the state that is carried from one to the next.

use super::findings::Findings;
use super::format::{Format, Layout, Sink};
use super::loose::{Loose, OpenLine};
use super::remark::{Fault, Note, Notice, Problem, ReadError, Remarks};
use super::table;

/// What came of a block, besides its numbers.
pub(super) struct Part {
    pub(super) found: Findings,
    /// The bytes after these belong to a row that ends in a later block.
    pub(super) used: usize,
    pub(super) open: Option<OpenLine>,
}

/// Depends on nothing but its arguments, so any thread can read any block.
pub(super) fn read_block(
    format: &Format,
    block: &[u8],
    mut open: Option<OpenLine>,
    is_last: bool,
    sink: &mut impl Sink,
) -> Part {
    let mut found = Findings::default();
    let outcome = match &format.layout {
        Layout::Table(table) => table::read(format, table, block, is_last, &mut found, sink),
        &Layout::Loose { is_list, .. } => {
            Loose { format, is_list, found: &mut found, sink }.read(block, &mut open)
        }
    };
    let used = *outcome.as_ref().unwrap_or(&0);
    Part { found: Findings { fault: outcome.err(), ..found }, used, open }
}

/// A file, as far as it has been read.
pub(super) struct Reading<'a> {
    format: &'a Format,
    /// The notes on what lies above the data.
    above: &'a [(Note, u64)],
    found: Findings,
    /// The start of a row that has not ended yet.
    carried: Vec<u8>,
    open: Option<OpenLine>,
}

impl<'a> Reading<'a> {
    /// `data` is the part of the head that follows `lines` lines.
    pub(super) fn new(
        format: &'a Format,
        lines: u64,
        above: &'a [(Note, u64)],
        data: Vec<u8>,
    ) -> Self {
        let found = Findings { lines, ..Findings::default() };
        Self { format, above, found, carried: data, open: None }
    }

    /// Whether the next block starts a row, and so may have been read on its own.
    pub(super) fn is_between_rows(&self) -> bool {
        self.carried.is_empty() && self.open.is_none()
    }

    /// Reads `block` after what is carried.
    pub(super) fn feed(
        &mut self,
        block: &[u8],
        is_last: bool,
        sink: &mut impl Sink,
    ) -> Result<(), ReadError> {
        self.carried.extend_from_slice(block);
        let part = read_block(self.format, &self.carried, self.open, is_last, sink);
        self.carried.drain(..part.used);
        self.advance(part)
    }

    /// Takes the `part` that was read from `block` on its own.
    pub(super) fn accept(&mut self, block: &[u8], part: Part) -> Result<(), ReadError> {
        self.carried.extend_from_slice(&block[part.used..]);
        self.advance(part)
    }

    fn advance(&mut self, part: Part) -> Result<(), ReadError> {
        self.open = part.open;
        self.found.append(part.found);
        let fault = match &self.format.layout {
            Layout::Loose { if_more_lines: Some(fault), .. } if self.found.rows > 1 => {
                Some(fault.clone())
            }
            _ => self.found.fault.take(),
        };
        fault.map_or(Ok(()), |fault| Err(self.refuse(fault)))
    }

    pub(super) fn finish(mut self, has_skipped: bool) -> Result<Remarks, ReadError> {
        let Findings { numbers, missing, rows, wide_rows, .. } = self.found;
        if let Some((total, _)) = self.found.latest_total.take().filter(|&(_, row)| row == rows) {
            self.found.notes.retain(|(note, _)| note.line != total.line);
            return Err(self.refuse(total));
        }
        if numbers == 0 {
            let has = |kind: Notice| self.all_notes().any(|(note, _)| note.kind == kind);
            let problem = match missing {
                1.. => Problem::OnlyMissing(missing),
                0 if has(Notice::TotalSkipped) => Problem::OnlyTotals,
                0 if has(Notice::Comment) => Problem::OnlyComments,
                0 => Problem::Empty { after_skip: has_skipped },
            };
            return Err(self.refuse(Fault::new(problem, 0, "")));
        }
        if wide_rows > 1 {
            self.found.note(Notice::AllNumbers { numbers, lines: rows }, "");
        }
        if missing > 0 {
            self.found.note(Notice::Missing(missing), "");
        }
        Ok(Remarks { skipped: missing, notes: self.sentences() })
    }

    pub(super) fn refuse(&self, error: impl Into<ReadError>) -> ReadError {
        ReadError { notes: self.sentences(), ..error.into() }
    }

    fn all_notes(&self) -> impl Iterator<Item = &(Note, u64)> {
        self.above.iter().chain(&self.found.notes)
    }

    fn sentences(&self) -> Vec<String> {
        self.all_notes().map(|(note, count)| note.sentence(*count)).collect()
    }
}
