//! All that reading a block finds besides its numbers. The counts of consecutive blocks add up.

use super::dialect::Dialect;
use super::message::{Note, ReadError, Remarks, Skipped, quote};
use super::options::Totals;
use super::text::{is_rule, trim};
use super::totals::label::names_a_summary;

/// What was passed over in some text. Line numbers count from the start of that text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    /// The lines that were finished.
    pub(super) lines: u64,
    pub(super) missing: u64,
    bad: u64,
    /// The rows that leave out their last cells.
    pub(super) short_rows: u64,
    notes: Vec<Note>,
}

impl Counts {
    /// Notes that the line being read, `text`, is skipped as this `kind` of thing.
    pub(super) fn note(&mut self, kind: Skipped, text: &str) {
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
        if !error.is_bad_row() {
            return Err(error.at(self.lines + 1));
        }
        let is_summary = names_a_summary(row);
        if options.totals == Some(Totals::Skip) && is_summary {
            self.note(Skipped::Totals, row);
        } else if options.skip_bad {
            self.bad += 1;
            self.note(Skipped::Bad, row);
        } else if is_summary {
            return Err(ReadError::bad_summary_row(row).at(self.lines + 1));
        } else {
            return Err(error.at(self.lines + 1));
        }
        Ok(())
    }

    /// Whether `line` is one that holds no data in any layout. Unless it is blank, it is recorded.
    pub(super) fn passes_over(&mut self, dialect: &Dialect, line: &str) -> bool {
        match trim(line) {
            "" => {}
            line if dialect.spelling.is_marked(line) => self.missing += 1,
            line if dialect.is_heading(line) => self.note(Skipped::RepeatedHeader, line),
            line if is_rule(line) => self.note(Skipped::Rule, line),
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
        self.short_rows += later.short_rows;
    }

    /// What the user should hear of a whole file.
    pub(super) fn remarks(&self, dialect: &Dialect) -> Remarks {
        let mut notes: Vec<String> = self.notes.iter().map(Note::to_string).collect();
        let unit = dialect.spelling.unit();
        if !unit.is_empty() {
            notes.push(format!("dropped the {} from every value", quote(&unit)));
        }
        match self.missing {
            0 => {}
            1 => notes.push("skipped 1 empty or missing value".to_owned()),
            missing => notes.push(format!("skipped {missing} empty or missing values")),
        }
        Remarks {
            skipped: self.missing + self.bad,
            bad: self.bad,
            notes,
            name: dialect.name.clone(),
            unit,
        }
    }
}
