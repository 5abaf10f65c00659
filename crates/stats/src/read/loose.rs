//! Data without columns: every number between white space counts.

use super::cell::Fault;
use super::parser::Values;
use super::split::quoted_length;
use super::{Comma, ReadError, cell, quote};
use crate::ParseDecimalError::Malformed;

pub(super) struct Loose {
    /// As the user gave it.
    comma: Option<Comma>,
    commas_separate: bool,
    line: LineSoFar,
    /// How many lines had cells, and the fewest and the most that one had.
    shape: (u64, u64, u64),
    thousands_note: Option<String>,
}

/// A line longer than a block arrives in pieces.
#[derive(Default)]
struct LineSoFar {
    cells: u64,
    after_value: bool,
    in_comment: bool,
}

impl Loose {
    pub(super) fn new(comma: Option<Comma>, is_list: bool) -> Self {
        Self {
            comma,
            commas_separate: comma.map_or(is_list, |comma| comma == Comma::List),
            line: LineSoFar::default(),
            shape: (0, u64::MAX, 0),
            thousands_note: None,
        }
    }

    /// Reads a line, or a piece of one.
    pub(super) fn read(
        &mut self,
        number: u64,
        text: &str,
        values: &mut Values,
    ) -> Result<(), ReadError> {
        let starts_line = self.line.cells == 0;
        let starts_data = starts_line && self.shape.0 == 0;
        // Most lines are one plain number.
        if !self.line.in_comment
            && let Some(number) = cell::read_plain(text, self.comma)
        {
            values.record(Some(number));
            self.line =
                LineSoFar { cells: self.line.cells + 1, after_value: true, in_comment: false };
            return Ok(());
        }
        let mut rest = if self.line.in_comment { "" } else { text };
        // Where the last value starts in `text`, if it could be a group of thousands.
        let mut group: Option<&str> = None;
        loop {
            rest = rest.trim_start_matches(cell::is_padding);
            if rest.is_empty() || cell::starts_comment(rest) {
                self.line.in_comment |= !rest.is_empty();
                break;
            }
            let (word, after) = if self.separates(rest.as_bytes()) {
                if std::mem::take(&mut self.line.after_value) {
                    rest = &rest[1..];
                    continue;
                }
                ("", &rest[1..])
            } else {
                self.line.after_value = true;
                rest.split_at(self.word_length(rest))
            };
            if let Some(before) = group.filter(|_| is_padded_group(word)) {
                return Err(spaced_thousands(number, &before[..before.len() - after.len()]));
            }
            let joins_next = matches!(after.as_bytes(), [b' ', b'0'..=b'9', ..]);
            group = (joins_next && self.comma != Some(Comma::List) && cell::is_leading_group(word))
                .then_some(rest);
            let value = cell::read(word, self.comma).map_err(|fault| match fault {
                Fault::Number(Malformed) if starts_data => Fault::PerhapsTitle,
                _ => fault,
            });
            values.record(value.map_err(|fault| fault.at(number, word))?);
            self.line.cells += 1;
            rest = after;
        }
        if starts_line
            && self.line.cells > 1
            && self.thousands_note.is_none()
            && self.comma != Some(Comma::List)
        {
            self.thousands_note = cell::is_spaced_number(cell::trim(text)).then(|| {
                format!(
                    "line {number}: {} is ambiguous: it is read as separate numbers, \
                     so remove the spaces if they separate thousands",
                    quote(text)
                )
            });
        }
        Ok(())
    }

    pub(super) fn end_line(&mut self) {
        let cells = std::mem::take(&mut self.line).cells;
        self.count_lines(u64::from(cells > 0), cells);
    }

    /// Records `lines` lines of `cells` cells each.
    pub(super) fn count_lines(&mut self, lines: u64, cells: u64) {
        if lines > 0 {
            let (total, fewest, most) = self.shape;
            self.shape = (total + lines, fewest.min(cells), most.max(cells));
        }
    }

    pub(super) fn finish(self, count: u64, notes: &mut Vec<String>) {
        notes.extend(self.thousands_note);
        if let (lines @ 2.., fewest @ 2.., most) = self.shape
            && fewest == most
        {
            notes.push(format!(
                "read all {count} numbers, from {lines} lines of {most}; \
                 if this is a table, choose a --column"
            ));
        }
    }

    /// Whether `text` starts with a separator. A comma before a digit may be part of a number.
    fn separates(&self, text: &[u8]) -> bool {
        match text {
            [b';', ..] | [b','] | [b',', b' ' | b'\t' | b',' | b'"', ..] => true,
            [b',', ..] => self.commas_separate,
            _ => false,
        }
    }

    fn word_length(&self, text: &str) -> usize {
        let bytes = text.as_bytes();
        let ends_word =
            |&at: &usize| matches!(bytes[at], b' ' | b'\t'..=b'\r') || self.separates(&bytes[at..]);
        (quoted_length(text).unwrap_or(0)..bytes.len()).find(ends_word).unwrap_or(bytes.len())
    }
}

/// Nobody pads a value to `050` just after writing `1`, but `1 050` is a common way to write 1050.
fn is_padded_group(word: &str) -> bool {
    word.starts_with('0') && word.split(['.', ',']).next().is_some_and(cell::is_later_group)
}

fn spaced_thousands(line: u64, text: &str) -> ReadError {
    let cause = format!(
        "{} is ambiguous: its space may separate thousands; remove it if so, \
         or give --comma list if these are separate numbers",
        quote(text)
    );
    ReadError::at(line, cause)
}
