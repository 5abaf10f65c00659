//! Reading a block without columns, where every number counts. A line may be of any length.

use std::ops::Range;

use fearless_simd::dispatch;

use super::cell;
use super::findings::Findings;
use super::format::{Format, Sink};
use super::options::{Comma, Totals};
use super::remark::{Fault, Notice, Problem};
use super::split::{Delimiter, MAX_WORD, Row, Rows, Word, Words};
use super::text::{TotalsWord, decode, trim};
use super::{plain, quick};
use crate::ParseDecimalError::Malformed;

/// A line this long is read piece by piece, and is never looked at as a whole.
pub(super) const LONG_LINE: usize = 4 * MAX_WORD;

/// How far a long line had got when its block ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct OpenLine {
    values: u64,
    is_after_value: bool,
    is_in_comment: bool,
}

pub(super) struct Loose<'a, S> {
    pub(super) format: &'a Format,
    pub(super) is_list: bool,
    pub(super) found: &'a mut Findings,
    pub(super) sink: &'a mut S,
}

impl<S: Sink> Loose<'_, S> {
    /// Reads what it can of `block`, and says how many bytes that is.
    pub(super) fn read(
        &mut self,
        block: &[u8],
        open: &mut Option<OpenLine>,
    ) -> Result<usize, Fault> {
        let mut lines = Rows::new(block, Delimiter::Nothing, false, false);
        if let Some(so_far) = *open
            && let Some(Row { range: line, .. }) = lines.next()
        {
            self.read_words(block, 0..line.end, line.end, so_far)?;
            self.found.lines += 1;
            *open = None;
        }
        loop {
            lines.at = self.found.count(quick::lines(self.format, block, lines.at, self.sink));
            let Some(Row { range: line, .. }) = lines.next() else { break };
            self.read_line(block, line)?;
            self.found.lines += 1;
        }
        if block.len() - lines.at < LONG_LINE {
            return Ok(lines.at);
        }
        // What starts nearer the edge might not end before it.
        let (used, so_far) = self.read_words(
            block,
            lines.at..block.len(),
            block.len() - 2 * MAX_WORD,
            open.unwrap_or_default(),
        )?;
        *open = Some(so_far);
        Ok(used)
    }

    fn read_line(&mut self, text: &[u8], range: Range<usize>) -> Result<(), Fault> {
        if range.len() >= LONG_LINE {
            return self.read_words(text, range.clone(), range.end, OpenLine::default()).map(drop);
        }
        let (format, line) = (self.format, decode(&text[range.clone()]));
        if self.found.passes_over(format, &line) {
            return Ok(());
        }
        let label =
            line.split(|letter: char| letter.is_numeric() || letter == '#').next().unwrap_or("");
        match (TotalsWord::of(label), format.totals) {
            (Some(_), Some(Totals::Skip)) => {
                self.found.note(Notice::TotalSkipped, &line);
                return Ok(());
            }
            (Some(_), None) => {
                return Err(self.found.fault(Problem::Total { may_keep: false }, &line));
            }
            _ => {}
        }
        let before = self.found.numbers + self.found.missing;
        match self.read_words(text, range.clone(), range.end, OpenLine::default()) {
            // Passing over only the word in `Seed 5` would leave its number to be read as data.
            Err(Fault { kind: kind @ Problem::Number(Malformed), text, .. })
                if before == self.found.numbers + self.found.missing && cell::is_word(&text) =>
            {
                return Err(self.found.fault(kind, &line));
            }
            Ok((_, OpenLine { values: 2.., .. }))
                if format.notation.comma != Some(Comma::List)
                    && cell::is_spaced_number(trim(&line)) =>
            {
                self.found.note(Notice::SpacedNumber, &line);
            }
            outcome => _ = outcome?,
        }
        Ok(())
    }

    /// Reads the words that start before `limit` in a stretch of `text` with no line end.
    fn read_words(
        &mut self,
        text: &[u8],
        Range { start, end }: Range<usize>,
        limit: usize,
        mut line: OpenLine,
    ) -> Result<(usize, OpenLine), Fault> {
        let Self { format, is_list, found, sink } = self;
        let mut words = Words {
            text: &text[..end],
            is_list: *is_list,
            has_comments: format.has_comments,
            at: if line.is_in_comment { end } else { start },
            is_after_value: line.is_after_value,
        };
        while let Some(word) = words.next(limit) {
            let range = match word {
                Word::Value(range) => range,
                Word::Comment(start) => {
                    found.note(Notice::Comment, &decode(&text[start..end.min(start + MAX_WORD)]));
                    line.is_in_comment = true;
                    break;
                }
            };
            line.values += 1;
            found.rows += u64::from(line.values == 1);
            found.wide_rows += u64::from(line.values == 2);
            let (word, comma) = (&text[range.clone()], format.notation.comma);
            if comma != Some(Comma::List)
                && cell::is_before_padded_group(word, &text[range.end..end])
            {
                let problem = Problem::PaddedGroup { may_join: false };
                return Err(found.fault(problem, &decode(&text[range.start..range.end + 4])));
            }
            match format.plain_point.and_then(
                |point| dispatch!(format.level, simd => plain::number(simd, text, range, point)),
            ) {
                Some(number) => {
                    sink.take_scaled(number);
                    found.numbers += 1;
                }
                None => found.record(format, &decode(word), *sink)?,
            }
        }
        Ok((words.at, OpenLine { is_after_value: words.is_after_value, ..line }))
    }
}
