//! All that reading a block finds besides its numbers. The counts of consecutive blocks add up.

use super::dialect::Dialect;
use super::message::{Note, ReadError, quote};
use super::options::Totals;
use super::text::{is_rule, trim};
use super::totals;

/// Line numbers count from the block's start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    /// The lines that were finished.
    pub(super) lines: u64,
    pub(super) missing: u64,
    pub(super) bad: u64,
    pub(super) notes: Vec<Note>,
}

impl Counts {
    /// Notes that the line being read, `text`, is skipped as this `kind` of thing.
    pub(super) fn note(&mut self, kind: &'static str, text: &str) {
        let line = self.lines + 1;
        match self.notes.iter_mut().find(|note| note.kind == kind) {
            Some(note) => note.count += 1,
            None => self.notes.push(Note {
                kind,
                line,
                quoted: quote(text),
                count: 1,
            }),
        }
    }

    /// Skips `row` if a flag allows that, and otherwise passes on its `error`.
    pub(super) fn skip_or_refuse(
        &mut self,
        dialect: &Dialect,
        row: &str,
        error: ReadError,
    ) -> Result<(), ReadError> {
        let options = dialect.options;
        if options.totals == Some(Totals::Skip) && totals::has_summary_word(row) {
            self.note(totals::NOTE, row);
        } else if options.skip_bad && error.is_bad_row {
            self.bad += 1;
            self.note("bad", row);
        } else {
            return Err(error.at(self.lines + 1));
        }
        Ok(())
    }

    /// Whether `line` is one that holds no data in any layout. Unless it is blank, it is recorded.
    pub(super) fn passes_over(&mut self, dialect: &Dialect, line: &str) -> bool {
        let is_heading = |line: &str| dialect.headings.iter().any(|heading| heading == line);
        match trim(line) {
            "" => {}
            line if dialect.spelling.is_marked(line) => self.missing += 1,
            line if is_heading(line) => self.note("a repeated header", line),
            line if is_rule(line) => self.note("a table rule or code fence", line),
            _ => return false,
        }
        true
    }

    pub(super) fn append(&mut self, later: Self) {
        for more in later.notes {
            match self.notes.iter_mut().find(|note| note.kind == more.kind) {
                Some(note) => note.count += more.count,
                None => self.notes.push(Note {
                    line: self.lines + more.line,
                    ..more
                }),
            }
        }
        self.lines += later.lines;
        self.missing += later.missing;
        self.bad += later.bad;
    }
}
