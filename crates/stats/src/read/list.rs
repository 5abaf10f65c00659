//! Reading a block of a list, where every number counts. A line may be of any length.

use super::counts::Counts;
use super::dialect::{Dialect, List};
use super::gather::Gatherer;
use super::message::ReadError;
use super::quick::Quick;
use super::spelling::{AMBIGUOUS, is_spaced_number};
use super::split::{Delimiter, Rows};
use super::text::{COMMENT, MAY_BE_DATA, as_text, trim};
use crate::Decimal;
use crate::decimal::Scaled;

/// Of a line that has not ended within this many bytes, the start is read without waiting.
const LONG_LINE: usize = 4096;

pub(super) struct ListReader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) list: List,
    pub(super) counts: &'a mut Counts,
    pub(super) sink: &'a mut Gatherer,
}

impl ListReader<'_> {
    /// Reads what it can of `block`, and says how many bytes that is.
    pub(super) fn read(mut self, block: &[u8]) -> Result<usize, ReadError> {
        let mut lines = Rows::new(block, Delimiter::Nothing, false);
        let mut quick = Quick::new(self.dialect);
        let mut numbers = Vec::new();
        loop {
            lines.at = quick.read(block, lines.at, self.counts, self.sink);
            let Some(line) = lines.next() else { break };
            self.read_line(&block[line.range], &mut numbers)?;
            self.counts.lines += 1;
        }
        // A comment and a line that may be skipped must be seen whole.
        let rest = &block[lines.at..];
        if rest.len() < LONG_LINE || rest.contains(&b'#') || self.dialect.options.skip_bad {
            return Ok(lines.at);
        }
        let ends_word = |pair: &[u8]| pair[0].is_ascii_digit() && self.list.separates(&pair[1..]);
        let length = rest
            .windows(3)
            .rposition(ends_word)
            .map_or(0, |last| last + 1);
        self.read_line(&rest[..length], &mut numbers)
            .and(Ok(lines.at + length))
    }

    /// Takes all the numbers of `line`, or none: `Seed 5` must not leave a 5 behind.
    fn read_line(&mut self, line: &[u8], numbers: &mut Vec<Scaled>) -> Result<(), ReadError> {
        if self.dialect.spelling.is_bare() && !self.list.is_lone && self.take_plain(line, numbers) {
            return Ok(());
        }
        let Self { dialect, list, .. } = *self;
        let line = as_text(line);
        if self.counts.passes_over(dialect, &line) {
            return Ok(());
        }
        let comment = line.find('#').filter(|_| !dialect.options.no_comments);
        let (data, comment) = line.split_at(comment.unwrap_or(line.len()));
        let values: Result<Vec<Option<Decimal>>, ReadError> = if may_be_value(trim(comment)) {
            Err(ReadError::bad_row(comment, MAY_BE_DATA))
        } else if list.is_lone && is_spaced_number(trim(data)) {
            Err(ReadError::about(data, AMBIGUOUS))
        } else {
            list.words(data)
                .map(|word| dialect.spelling.read(word))
                .collect()
        };
        let values = match values {
            Ok(values) => values,
            Err(error) => return self.counts.skip_or_refuse(dialect, &line, error),
        };
        for value in values {
            match value {
                Some(number) => self.sink.take(number),
                None => self.counts.missing += 1,
            }
        }
        if !comment.is_empty() {
            self.counts.note(COMMENT, comment);
        }
        Ok(())
    }

    /// Takes `line` if it has only short plain numbers between blanks, which needs no text.
    fn take_plain(&mut self, line: &[u8], numbers: &mut Vec<Scaled>) -> bool {
        numbers.clear();
        let mut rest = line.trim_ascii_start();
        while let Some((number, after)) = Scaled::starting(rest) {
            numbers.push(number);
            rest = match after {
                [] | [b' ' | b'\t', ..] => after.trim_ascii_start(),
                [b',', more @ ..] if self.list.separates(after) => more.trim_ascii_start(),
                _ => return false,
            };
        }
        if rest.is_empty() {
            numbers
                .iter()
                .for_each(|&number| self.sink.take_scaled(number));
        }
        rest.is_empty()
    }
}

/// `#12` or `#DIV/0!` stands where a value would. `#left` and `####` do not.
fn may_be_value(comment: &str) -> bool {
    let has_digit = comment.contains(char::is_numeric);
    let is_in_capitals =
        comment.contains(char::is_uppercase) && !comment.contains(char::is_lowercase);
    !comment.contains(char::is_whitespace) && (has_digit || is_in_capitals)
}

impl List {
    /// Whether the first byte of `rest` ends a word.
    fn separates(self, rest: &[u8]) -> bool {
        match rest {
            [b',', b'0'..=b'9', ..] => self.has_commas,
            _ => matches!(rest, [b' ' | b'\t' | b';' | b',', ..]),
        }
    }

    /// The words of `line`, and an empty one between two marks. A list may be in brackets.
    pub(super) fn words(self, line: &str) -> impl Iterator<Item = &str> {
        let line = trim(line);
        let line = line.strip_prefix('[').unwrap_or(line);
        let mut rest = line.strip_suffix(']').unwrap_or(line);
        let mut is_after_mark = false;
        std::iter::from_fn(move || {
            while !rest.is_empty() {
                let bytes = rest.as_bytes();
                let end = (0..bytes.len()).find(|&at| self.separates(&bytes[at..]));
                let (word, after) = rest.split_at(end.unwrap_or(bytes.len()));
                let is_before_mark = after.starts_with([',', ';']);
                let is_value = !trim(word).is_empty() || is_after_mark && is_before_mark;
                is_after_mark = is_before_mark || is_after_mark && !is_value;
                rest = after.get(1..).unwrap_or_default();
                if is_value {
                    return Some(word);
                }
            }
            None
        })
    }
}
