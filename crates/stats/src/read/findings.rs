//! All that reading a block finds besides its numbers. Findings of consecutive blocks add up.

use super::format::{Format, Sink};
use super::quick::Taken;
use super::remark::{Fault, Note, Notice, Problem};
use super::text::{is_rule, trim, unwrap};

/// Line numbers count from the block's start.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// The lines that were finished.
    pub(super) lines: u64,
    pub(super) numbers: u64,
    pub(super) missing: u64,
    /// The rows with data, and the loose ones among them that have several values.
    pub(super) rows: u64,
    pub(super) wide_rows: u64,
    /// The first note of each kind, and how many there are.
    pub(super) notes: Vec<(Note, u64)>,
    /// The latest row with a word for a total, and its place among `rows`.
    pub(super) latest_total: Option<(Fault, u64)>,
    /// Reading stops here.
    pub(super) fault: Option<Fault>,
}

impl Findings {
    pub(super) fn note(&mut self, kind: Notice, text: &str) {
        match self.count_of(&kind) {
            Some(count) => *count += 1,
            None => self.notes.push((Note::new(kind, self.lines + 1, trim(text)), 1)),
        }
    }

    pub(super) fn count_of(&mut self, kind: &Notice) -> Option<&mut u64> {
        self.notes.iter_mut().find(|(note, _)| note.kind == *kind).map(|(_, count)| count)
    }

    pub(super) fn fault(&self, kind: Problem, text: &str) -> Fault {
        Fault::new(kind, self.lines + 1, trim(text))
    }

    /// Counts what a fast path took, and returns where that ends.
    pub(super) fn count(&mut self, Taken { end, rows }: Taken) -> usize {
        self.lines += rows;
        self.rows += rows;
        self.numbers += rows;
        end
    }

    /// Reads one value.
    pub(super) fn record(
        &mut self,
        format: &Format,
        text: &str,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        match format.notation.read(text).map_err(|problem| self.fault(problem, unwrap(text)))? {
            Some(number) => {
                self.numbers += 1;
                sink.take(number);
            }
            None => self.missing += 1,
        }
        Ok(())
    }

    /// Whether `line` is one that holds no data in any layout. Unless it is blank, it is recorded.
    pub(super) fn passes_over(&mut self, format: &Format, line: &str) -> bool {
        let line = trim(line);
        match line {
            "" => {}
            _ if format.notation.is_marked(line) => self.missing += 1,
            _ if format.headings.contains(line) => self.note(Notice::Repeated, line),
            _ if is_rule(line) => self.note(Notice::Rule, line),
            _ => return false,
        }
        true
    }

    pub(super) fn append(&mut self, later: Self) {
        let (lines, rows) = (self.lines, self.rows);
        let moved = |fault: Fault| Fault { line: lines + fault.line, ..fault };
        for (note, more) in later.notes {
            match self.count_of(&note.kind) {
                Some(count) => *count += more,
                None => self.notes.push((Note { line: lines + note.line, ..note }, more)),
            }
        }
        if let Some((total, row)) = later.latest_total {
            self.latest_total = Some((moved(total), rows + row));
        }
        self.fault = later.fault.map(moved);
        self.lines += later.lines;
        self.numbers += later.numbers;
        self.missing += later.missing;
        self.rows += later.rows;
        self.wide_rows += later.wide_rows;
    }
}
