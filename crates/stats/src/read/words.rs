//! Cutting one line of a list into its words.

use super::notation::is_number;
use super::text::trim;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// What a comma between two digits does. Any other comma separates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InnerComma {
    Separates,
    Joins,
}

impl InnerComma {
    /// Whether the first byte of `rest` ends a word.
    pub(super) fn ends_word(self, rest: &[u8]) -> bool {
        match rest {
            [b',', b'0'..=b'9', ..] => self == Self::Separates,
            _ => matches!(rest, [b' ' | b'\t' | b';' | b',', ..]),
        }
    }
}

/// The words of a line, with an empty one between two marks.
pub(super) struct Words<'a> {
    rest: &'a str,
    comma: InnerComma,
    /// Whether a comma or a semicolon has come since the last word.
    is_after_mark: bool,
}

impl<'a> Words<'a> {
    pub(super) fn of(line: &'a str, comma: InnerComma) -> Self {
        Self {
            rest: without_brackets(trim(line)),
            comma,
            is_after_mark: false,
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let bytes = self.rest.as_bytes();
            let end = (0..bytes.len()).find(|&at| self.comma.ends_word(&bytes[at..]));
            let (word, after) = self.rest.split_at(end.unwrap_or(bytes.len()));
            self.rest = after.get(1..).unwrap_or_default();
            let is_before_mark = after.starts_with([',', ';']);
            let is_between_marks = self.is_after_mark && is_before_mark;
            if is_between_marks || !trim(word).is_empty() {
                self.is_after_mark = is_before_mark;
                return Some(word);
            }
            self.is_after_mark |= is_before_mark;
        }
        None
    }
}

/// A list may open on one line and close on another, and so each end is taken alone.
fn without_brackets(line: &str) -> &str {
    let unended = line.trim_end_matches([',', ';']);
    if !line.starts_with(OPENING) && !unended.ends_with(CLOSING) {
        return line;
    }
    let inner = unended
        .trim_start_matches(OPENING)
        .trim_end_matches(CLOSING);
    // Accountants write a negative number as `(5)`.
    let may_be_negative = unended.starts_with('(') && unended.ends_with(')') && is_number(inner);
    if may_be_negative { line } else { inner }
}
