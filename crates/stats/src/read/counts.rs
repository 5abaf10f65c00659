//! All that reading a block finds besides its numbers. The counts of consecutive blocks add up.

use super::dialect::Dialect;
use super::message::{Note, ReadError, ReadErrorKind};
use super::text::{is_rule, trim};

/// Line numbers count from the block's start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    /// The lines that were finished.
    pub(super) lines: u64,
    pub(super) numbers: u64,
    pub(super) missing: u64,
    pub(super) bad: u64,
    /// The rows with data, and the loose ones among them that have several values.
    pub(super) rows: u64,
    pub(super) wide_rows: u64,
    pub(super) notes: Vec<Note>,
}

impl Counts {
    /// Makes a note about the line being read.
    pub(super) fn note(&mut self, template: &'static str, text: &str) {
        match self.notes.iter_mut().find(|note| note.template == template) {
            Some(note) => note.count += 1,
            None => self.notes.push(Note::new(template, self.lines + 1, text)),
        }
    }

    /// Passes on the `outcome` of reading `row`, unless it is an error that `--skip-bad` settles.
    pub(super) fn settle(
        &mut self,
        dialect: &Dialect,
        row: &str,
        outcome: Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        match outcome {
            Err(error) if error.kind() == ReadErrorKind::BadRow && dialect.options.skip_bad => {
                self.bad += 1;
                self.note("skipped {lines} as bad: {text}", row);
                Ok(())
            }
            outcome => outcome.map_err(|error| error.at(self.lines + 1)),
        }
    }

    /// Whether `line` is one that holds no data in any layout. Unless it is blank, it is recorded.
    pub(super) fn passes_over(&mut self, dialect: &Dialect, line: &str) -> bool {
        let line = trim(line);
        match line {
            "" => {}
            _ if dialect.spelling.is_marked(line) => {
                self.missing += 1;
                self.rows += 1;
            }
            _ if dialect.headings.iter().any(|heading| heading == line) => {
                self.note("skipped {lines} as a repeated header: {text}", line)
            }
            _ if is_rule(line) => {
                self.note("skipped {lines} as a table rule or code fence: {text}", line)
            }
            _ => return false,
        }
        true
    }

    pub(super) fn append(&mut self, later: Self) {
        for more in later.notes {
            match self.notes.iter_mut().find(|note| note.template == more.template) {
                Some(note) => note.count += more.count,
                None => self.notes.push(Note { line: self.lines + more.line, ..more }),
            }
        }
        self.lines += later.lines;
        self.numbers += later.numbers;
        self.missing += later.missing;
        self.bad += later.bad;
        self.rows += later.rows;
        self.wide_rows += later.wide_rows;
    }
}
