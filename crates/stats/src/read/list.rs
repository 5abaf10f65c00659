//! Reading a block of a list, where every number counts. A line may be of any length.

use super::counts::Counts;
use super::dialect::{Dialect, List};
use super::gather::Gatherer;
use super::message::{ReadError, Skipped};
use super::notation::is_spaced_number;
use super::quick::Quick;
use super::split::{BlockEnd, Delimiter, Rows};
use super::text::{as_text, start_of_comment, trim};
use super::words::Words;
use crate::Decimal;
use crate::decimal::Scaled;

/// Of a line that has not ended within this many bytes, the start is read without waiting.
const LONG_LINE_BYTES: usize = 4096;

pub(super) struct ListReader<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) list: &'a List,
    pub(super) counts: &'a mut Counts,
    pub(super) sink: &'a mut Gatherer,
}

impl ListReader<'_> {
    /// Reads what it can of `block`, and says how many bytes that is.
    pub(super) fn read(mut self, block: &[u8]) -> Result<usize, ReadError> {
        let mut lines = Rows::new(block, Delimiter::Nothing, BlockEnd::MoreToCome);
        let mut quick = Quick::new(self.dialect);
        let mut numbers = Vec::new();
        loop {
            if let Some(quick) = &mut quick {
                lines.at = quick.read(block, lines.at, self.counts, self.sink);
            }
            let Some(line) = lines.next() else { break };
            self.read_line(&block[line.range], &mut numbers)?;
            self.counts.lines += 1;
        }
        let unended = &block[lines.at..];
        let must_be_seen_whole = unended.contains(&b'#') || self.dialect.options.skip_bad;
        if unended.len() < LONG_LINE_BYTES || must_be_seen_whole {
            return Ok(lines.at);
        }
        let length = self.length_of_whole_words(unended);
        self.read_line(&unended[..length], &mut numbers)?;
        Ok(lines.at + length)
    }

    fn length_of_whole_words(&self, text: &[u8]) -> usize {
        let last_digit = text
            .windows(3)
            .rposition(|three| three[0].is_ascii_digit() && self.list.comma.ends_word(&three[1..]));
        last_digit.map_or(0, |last| last + 1)
    }

    /// Takes all the numbers of `line`, or none: `Seed 5` must not leave a 5 behind.
    fn read_line(&mut self, line: &[u8], numbers: &mut Vec<Scaled>) -> Result<(), ReadError> {
        let may_be_plain = self.dialect.spelling.is_bare() && !self.list.is_lone;
        if may_be_plain && self.parse_plain(line, numbers) {
            for &number in numbers.iter() {
                self.sink.take_scaled(number);
            }
            return Ok(());
        }
        let line = as_text(line);
        if self.counts.passes_over(self.dialect, &line) {
            return Ok(());
        }
        let comment_start = start_of_comment(&line, self.dialect.options);
        let (data, comment) = line.split_at(comment_start.unwrap_or(line.len()));
        let data = self.without_label(data);
        let values = match self.values_in(data, comment) {
            Ok(values) => values,
            Err(error) => return self.counts.skip_or_refuse(self.dialect, &line, error),
        };
        for value in values {
            match value {
                Some(number) => self.sink.take(number),
                None => self.counts.missing += 1,
            }
        }
        if !comment.is_empty() {
            self.counts.note(Skipped::Comment, comment);
        }
        Ok(())
    }

    fn without_label<'t>(&mut self, data: &'t str) -> &'t str {
        if let Some(label) = &self.list.label
            && let Some(rest) = trim(data).strip_prefix(label)
        {
            self.counts.note(Skipped::Label, label);
            return rest;
        }
        data
    }

    /// The values of a line with this `data` and this `comment`. A missing one is `None`.
    fn values_in(&self, data: &str, comment: &str) -> Result<Vec<Option<Decimal>>, ReadError> {
        if may_be_value(trim(comment)) {
            return Err(ReadError::doubtful_comment(comment));
        }
        if self.list.is_lone && is_spaced_number(trim(data)) {
            return Err(ReadError::ambiguous(data));
        }
        let words = Words::of(data, self.list.comma);
        let values: Vec<_> = words.map(|word| self.dialect.spelling.read(word)).collect();
        // If the `Seed:` of `Seed: 5` were marked as missing, its 5 would count.
        let is_bad =
            |value: &Result<_, ReadError>| value.as_ref().is_err_and(ReadError::is_bad_row);
        let numbers = values.iter().filter(|value| value.is_ok()).count();
        let may_be_labelled = numbers == 1 || numbers > 1 && values.first().is_some_and(is_bad);
        if may_be_labelled && values.iter().any(is_bad) {
            return Err(ReadError::unfit_row(data, "has more than numbers"));
        }
        values.into_iter().collect()
    }

    /// Says whether `line` has only short plain numbers, which need no text, and gives them.
    fn parse_plain(&self, line: &[u8], numbers: &mut Vec<Scaled>) -> bool {
        numbers.clear();
        let mut rest = line.trim_ascii_start();
        while let Some((number, after)) = Scaled::starting(rest) {
            numbers.push(number);
            rest = match after {
                [] | [b' ' | b'\t', ..] => after.trim_ascii_start(),
                [b',', more @ ..] if self.list.comma.ends_word(after) => more.trim_ascii_start(),
                _ => return false,
            };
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
