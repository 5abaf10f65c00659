//! Reading a block without columns, where every number counts. A line may be of any length.

use std::ops::Range;

use super::counts::Counts;
use super::dialect::Dialect;
use super::gather::Gatherer;
use super::message::{Note, ReadError, ReadErrorKind};
use super::options::{Comma, Totals};
use super::quick::Quick;
use super::split::{Delimiter, MAX_WORD, Row, Rows, Word, Words};
use super::table::total_error;
use super::text::{Likeness, as_text, trim};
use super::value;
use crate::Decimal;

/// A line this long is read piece by piece, and is never looked at as a whole.
pub(super) const LONG_LINE: usize = 4 * MAX_WORD;

/// How far a long line had got when its block ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct OpenLine {
    values: u64,
    is_after_value: bool,
    is_in_comment: bool,
}

pub(super) struct Loose<'a> {
    pub(super) dialect: &'a Dialect<'a>,
    pub(super) is_list: bool,
    pub(super) counts: &'a mut Counts,
    pub(super) sink: &'a mut Gatherer,
}

impl Loose<'_> {
    /// Reads what it can of `block`, and says how many bytes that is.
    pub(super) fn read(
        &mut self,
        block: &[u8],
        open: &mut Option<OpenLine>,
    ) -> Result<usize, ReadError> {
        let mut lines = Rows::new(block, Delimiter::Nothing, false, false);
        if let Some(so_far) = *open
            && let Some(Row { range: line, .. }) = lines.next()
        {
            self.read_words(block, 0..line.end, line.end, so_far)?;
            self.counts.lines += 1;
            *open = None;
        }
        let mut quick = Quick::new(self.dialect);
        // A line that is still open fills the block, which need not be searched again.
        while open.is_none() {
            lines.at = quick.read(block, lines.at, self.counts, self.sink);
            let Some(Row { range: line, .. }) = lines.next() else { break };
            self.read_line(block, line)?;
            self.counts.lines += 1;
        }
        if block.len() - lines.at < LONG_LINE {
            return Ok(lines.at);
        }
        // What starts nearer the edge might not end before it.
        let limit = block.len() - 2 * MAX_WORD;
        let (used, so_far) =
            self.read_words(block, lines.at..block.len(), limit, open.unwrap_or_default())?;
        *open = Some(so_far);
        Ok(used)
    }

    fn read_line(&mut self, text: &[u8], range: Range<usize>) -> Result<(), ReadError> {
        let dialect = self.dialect;
        if range.len() < LONG_LINE {
            let line = as_text(&text[range.clone()]);
            if self.counts.passes_over(dialect, &line) {
                return Ok(());
            }
            let label = line
                .split(|letter: char| letter.is_numeric() || letter == '#')
                .next()
                .unwrap_or("");
            match (Likeness::of(label), dialect.options.totals) {
                (Some(_), Some(Totals::Skip)) => {
                    self.counts.note(Note::TOTALS, &line);
                    return Ok(());
                }
                (Some(_), None) if !dialect.options.skip_bad => {
                    return Err(total_error(&line).at(self.counts.lines + 1));
                }
                _ => {}
            }
            // Passing over only the word in `Seed 5` would leave its number to be read as data.
            let is_one_row = !self.is_list || !line.contains(',');
            let is_suspect = dialect.options.skip_bad || line.contains(char::is_alphabetic);
            if is_one_row
                && is_suspect
                && let Err(error) = self.try_line(text, range.clone())
            {
                return self.counts.settle(dialect, &line, Err(error));
            }
            if dialect.options.comma != Some(Comma::List)
                && trim(&line).contains(' ')
                && value::is_spaced_number(trim(&line))
            {
                let note = "{lines}: {text} is ambiguous: it is read as separate numbers, so remove the spaces if they separate thousands";
                self.counts.note(note, &line);
            }
        }
        self.read_words(text, range.clone(), range.end, OpenLine::default()).map(drop)
    }

    /// Looks for a bad word before any number of the line is taken.
    fn try_line(&self, text: &[u8], range: Range<usize>) -> Result<(), ReadError> {
        let mut words = self.words(text, range.clone(), OpenLine::default());
        while let Some(Word::Value(word)) = words.next(range.end) {
            let word = as_text(&text[word]);
            match self.dialect.spelling.read(&word) {
                Err(_) if value::is_word(&word) => {
                    return Err(ReadErrorKind::BadRow
                        .about(&as_text(&text[range]), "has text that is not a number"));
                }
                Err(error) if error.kind() == ReadErrorKind::BadRow => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn words<'a>(&self, text: &'a [u8], range: Range<usize>, line: OpenLine) -> Words<'a> {
        // A program may print a list in brackets. R's `[1] 10` keeps its other one, and is refused.
        let stretch = text[range.clone()].trim_ascii_end();
        let end = range.start + stretch.strip_suffix(b"]").map_or(range.len(), <[u8]>::len);
        let opened = stretch.trim_ascii_start().strip_prefix(b"[").filter(|_| line.values == 0);
        let start = range.start + opened.map_or(0, |rest| stretch.len() - rest.len());
        Words {
            text: &text[..end],
            is_list: self.is_list,
            has_comments: !self.dialect.options.no_comments,
            at: if line.is_in_comment { end } else { start },
            is_after_value: line.is_after_value,
        }
    }

    /// Reads the words that start before `limit` in a stretch of `text` with no line end.
    fn read_words(
        &mut self,
        text: &[u8],
        range: Range<usize>,
        limit: usize,
        mut line: OpenLine,
    ) -> Result<(usize, OpenLine), ReadError> {
        let mut words = self.words(text, range.clone(), line);
        while let Some(word) = words.next(limit) {
            let word = match word {
                Word::Value(word) => word,
                Word::Comment(start) => {
                    self.counts.note(
                        Note::COMMENT,
                        &as_text(&text[start..range.end.min(start + MAX_WORD)]),
                    );
                    line.is_in_comment = true;
                    break;
                }
            };
            line.values += 1;
            self.counts.rows += u64::from(line.values == 1);
            self.counts.wide_rows += u64::from(line.values == 2);
            if let Err(error) = self.read_word(&text[..range.end], word.clone()) {
                self.counts.settle(self.dialect, &as_text(&text[word]), Err(error))?;
            }
        }
        Ok((words.at, OpenLine { is_after_value: words.is_after_value, ..line }))
    }

    fn read_word(&mut self, text: &[u8], word: Range<usize>) -> Result<(), ReadError> {
        let dialect = self.dialect;
        if dialect.options.comma != Some(Comma::List)
            && value::is_before_padded_group(&text[word.clone()], &text[word.end..])
        {
            let what = "is ambiguous: its space may separate thousands; give --comma list if these are separate numbers";
            return Err(
                ReadErrorKind::Ambiguous.about(&as_text(&text[word.start..word.end + 4]), what)
            );
        }
        let number: Option<Decimal> = match dialect.spelling.read_plain(&text[word.clone()]) {
            Some(number) => Some(number),
            None => dialect.spelling.read(&as_text(&text[word]))?,
        };
        self.counts.missing += u64::from(number.is_none());
        self.counts.numbers += u64::from(number.is_some());
        number.into_iter().for_each(|number| self.sink.take(number));
        Ok(())
    }
}
