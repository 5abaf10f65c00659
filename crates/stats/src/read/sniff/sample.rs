//! The head of a file, and its first rows as one delimiter splits them.

use std::fmt::Display;
use std::io::{self, BufRead, Read};

use itertools::Itertools;

use crate::read::message::ReadError;
use crate::read::options::ReadOptions;
use crate::read::spelling::Spelling;
use crate::read::split::{Delimiter, Rows};
use crate::read::text::{as_text, is_comment, is_one_of, is_rule, trim, unwrap};

const HEAD_BYTES: usize = 256 * 1024;
const MOST_ROWS: usize = 1000;
const INFINITE: [&str; 3] = ["inf", "infinity", "∞"];
/// Of a line that is longer, only this much is looked at.
pub(super) const LONGEST_LINE: usize = 4096;

/// The start of a file, after the lines that `--skip` drops.
pub(super) struct Head<'a> {
    pub(super) bytes: Vec<u8>,
    /// Whether the file ends there.
    pub(super) is_all: bool,
    pub(super) options: &'a ReadOptions,
}

/// A row that is no comment, no rule and not blank.
pub(super) struct Line {
    /// That of its first line in the file.
    pub(super) number: u64,
    /// Where the next line starts in the head, and how many come before that.
    pub(super) end: (usize, u64),
    pub(super) text: String,
    /// Without padding and quotes. Missing values are made empty.
    pub(super) cells: Vec<String>,
    /// Whether a blank line comes between the row above and this.
    pub(super) is_apart: bool,
    /// Whether the line directly above is a comment.
    pub(super) is_under_comment: bool,
}

impl<'a> Head<'a> {
    pub(super) fn read(source: &mut impl BufRead, options: &'a ReadOptions) -> io::Result<Self> {
        let (mut lines, mut previous) = (options.skip, 0);
        while let Some(&byte) = source.fill_buf()?.first() {
            let ends_crlf = previous == b'\r' && byte == b'\n';
            if lines == 0 && !ends_crlf {
                break;
            }
            lines -= u64::from(b"\r\n".contains(&byte) && !ends_crlf);
            previous = byte;
            source.consume(1);
        }
        let mut bytes = Vec::new();
        let is_all = source.take(HEAD_BYTES as u64).read_to_end(&mut bytes)? < HEAD_BYTES;
        Ok(Self {
            bytes,
            is_all,
            options,
        })
    }

    pub(super) fn sample(&self, delimiter: Delimiter) -> Vec<Line> {
        let mut head = self.bytes.clone();
        // A row that the head cuts short is left out, unless there is more than enough of it.
        if self.is_all
            || head
                .iter()
                .rev()
                .take(LONGEST_LINE)
                .all(|byte| !b"\r\n".contains(byte))
        {
            head.push(b'\n');
        }
        let spelling = Spelling::new(self.options);
        let cell = |text: String| match spelling.is_missing(&text) {
            true => String::new(),
            false => unwrap(&text).replace("\"\"", "\""),
        };
        let start_of = |line: &[u8]| as_text(&line[..line.len().min(LONGEST_LINE)]).into_owned();
        let mut splitter = Rows::new(&head, delimiter, self.is_all);
        let mut rows = Vec::new();
        let (mut lines, mut is_apart, mut is_under_comment) = (self.options.skip, false, false);
        while let Some(row) = splitter.next().filter(|_| rows.len() < MOST_ROWS) {
            let (number, text) = (lines + 1, start_of(&head[row.range]));
            lines += row.lines;
            if trim(&text).is_empty() {
                (is_apart, is_under_comment) = (true, false);
            } else if is_comment(&text, self.options) {
                is_under_comment = true;
            } else if !is_rule(trim(&text)) {
                let texts = splitter
                    .cells
                    .iter()
                    .map(|range| start_of(&head[range.clone()]));
                let (mut cells, end) = (Vec::from_iter(texts.map(cell)), (splitter.at, lines));
                cells.resize(cells.len().max(1), String::new());
                rows.push(Line {
                    number,
                    end,
                    text,
                    cells,
                    is_apart,
                    is_under_comment,
                });
                (is_apart, is_under_comment) = (false, false);
            }
        }
        rows
    }
}

impl Line {
    /// Without the empty cells at its end.
    pub(super) fn filled(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub(super) fn fits(&self, width: usize) -> bool {
        (self.filled()..=self.cells.len()).contains(&width)
    }

    /// Whether a word of it starts with a digit. `CO2` is a name, but `l0` is a slip for 10.
    pub(super) fn has_number(&self) -> bool {
        let text = self.cells.join(" ").to_lowercase();
        let mut words = text.split(|mark: char| !mark.is_alphanumeric() && !"._".contains(mark));
        let is_infinite = |cell: &String| is_one_of(cell.trim_start_matches('-'), &INFINITE);
        let is_mistyped = text.chars().all(|letter| "0123456789.-ol".contains(letter));
        self.cells.iter().any(is_infinite)
            || is_mistyped && text.contains(char::is_numeric)
            || words.any(|word| word.trim_start_matches('.').starts_with(char::is_numeric))
    }

    pub(super) fn is_heading(&self) -> bool {
        !self.has_number() && self.filled() > 0
    }

    /// An error that quotes it, and then says `what` of it.
    pub(super) fn refusal(&self, what: impl Display) -> ReadError {
        ReadError::about(&self.text, what).at(self.number)
    }
}

/// Whether `cells` are two or more whole numbers, each one more than the last.
pub(super) fn counts_up<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let number = |cell: &str| cell.trim_end_matches(['.', ')', ':']).parse().ok();
    let numbers: Option<Vec<u32>> = cells.into_iter().map(number).collect();
    numbers.is_some_and(|all| all.len() > 1 && all.is_sorted_by(|a, b| a < b && b - a == 1))
}

/// With how often it comes. Of equally common ones, the greatest.
pub(super) fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let counted = items
        .sorted()
        .dedup_with_count()
        .map(|(count, item)| (item, count));
    counted.max_by_key(|&(_, count)| count)
}
