//! The first rows of a file, as one delimiter splits them.

use std::fmt::Display;

use itertools::Itertools;

use crate::read::head::Head;
use crate::read::message::ReadError;
use crate::read::spelling::Spelling;
use crate::read::split::{BlockEnd, Delimiter, Rows};
use crate::read::text::{as_text, is_comment, is_one_of, is_rule, trim, unquoted};

pub(super) const MAX_ROWS: usize = 1000;
/// Of a line that is longer, only this much is looked at.
pub(super) const MAX_LINE_BYTES: usize = 4096;
const INFINITE: [&str; 3] = ["inf", "infinity", "∞"];

/// A row that is no comment, no rule and not blank.
pub(super) struct SampleRow {
    /// The numbers of its first and its last line in the file.
    pub(super) number: u64,
    pub(super) last_number: u64,
    /// Where the next line starts in the head.
    pub(super) end: usize,
    pub(super) text: String,
    /// There is at least one.
    cells: Vec<Cell>,
    /// Whether it was written with more than one.
    pub(super) is_split: bool,
    has_number: bool,
    /// Whether a blank line comes between the row above and this.
    pub(super) is_apart: bool,
    /// The line directly above, if that is a comment.
    pub(super) comment_above: Option<String>,
}

struct Cell {
    /// Its text without padding and quotes.
    text: String,
    is_missing: bool,
}

/// The first rows of `head`.
pub(super) fn of(head: &Head, delimiter: Delimiter) -> Vec<SampleRow> {
    let text = with_last_line_ended(head);
    let ending = if head.is_whole_file {
        BlockEnd::Final
    } else {
        BlockEnd::MoreToCome
    };
    let spelling = Spelling::new(head.options);
    let mut splitter = Rows::new(&text, delimiter, ending);
    let mut lines = Vec::new();
    let mut last_number = head.options.skip;
    let mut is_apart = false;
    let mut comment_above = None;
    while lines.len() < MAX_ROWS
        && let Some(row) = splitter.next()
    {
        let number = last_number + 1;
        last_number += row.lines;
        let text = start_of(&text[row.range]);
        if trim(&text).is_empty() {
            is_apart = true;
            comment_above = None;
        } else if is_comment(&text, head.options) {
            comment_above = Some(text);
        } else if !is_rule(trim(&text)) {
            let cells = cells_of(&splitter, &spelling);
            lines.push(SampleRow {
                number,
                last_number,
                end: splitter.at.min(head.bytes.len()),
                text,
                has_number: has_number(&cells),
                is_split: cells.len() > 1,
                cells,
                is_apart,
                comment_above: comment_above.take(),
            });
            is_apart = false;
        }
    }
    lines
}

/// A row that the head cuts short is left unended, and so out of the sample, unless it is long.
fn with_last_line_ended(head: &Head) -> Vec<u8> {
    let mut text = head.bytes.clone();
    let last_bytes = &text[text.len().saturating_sub(MAX_LINE_BYTES)..];
    let is_long = memchr::memchr2(b'\n', b'\r', last_bytes).is_none();
    if head.is_whole_file || is_long {
        text.push(b'\n');
    }
    text
}

fn start_of(bytes: &[u8]) -> String {
    as_text(&bytes[..bytes.len().min(MAX_LINE_BYTES)]).into_owned()
}

fn cells_of(splitter: &Rows, spelling: &Spelling) -> Vec<Cell> {
    let mut cells: Vec<Cell> = splitter
        .cell_bytes()
        .map(|bytes| Cell::new(bytes, spelling))
        .collect();
    if cells.is_empty() {
        cells.push(Cell::empty());
    }
    cells
}

impl Cell {
    fn new(bytes: &[u8], spelling: &Spelling) -> Self {
        let written = start_of(bytes);
        let mut text = unquoted(&written).to_owned();
        if text.contains('"') {
            text = text.replace("\"\"", "\"");
        }
        Self {
            text,
            is_missing: spelling.is_missing(&written),
        }
    }

    fn empty() -> Self {
        Self {
            text: String::new(),
            is_missing: true,
        }
    }

    fn value(&self) -> &str {
        if self.is_missing { "" } else { &self.text }
    }
}

/// Whether a word in `cells` starts with a digit. `CO2` is a name, but `l0` is a slip for 10.
fn has_number(cells: &[Cell]) -> bool {
    let is_mistyped = matches!(cells, [only] if is_mistyped_number(only.value()));
    is_mistyped || cells.iter().any(|cell| holds_number(cell.value()))
}

fn holds_number(text: &str) -> bool {
    let mut words = text
        .split(|character: char| !character.is_alphanumeric() && !matches!(character, '.' | '_'));
    words.any(|word| word.trim_start_matches('.').starts_with(char::is_numeric))
        || is_one_of(text.trim_start_matches('-'), &INFINITE)
}

fn is_mistyped_number(text: &str) -> bool {
    text.chars()
        .all(|character| "0123456789.-oOlL".contains(character))
        && text.contains(char::is_numeric)
}

impl SampleRow {
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// Adds the empty cells that it leaves out at its end.
    pub(super) fn pad_to(&mut self, width: usize) {
        self.cells.resize_with(width.max(self.width()), Cell::empty);
    }

    /// Adds an empty cell in front, so that it stands over the last columns.
    pub(super) fn shift_right(&mut self) {
        self.cells.insert(0, Cell::empty());
    }

    /// Its cells as they are written. A heading such as `Na` is never a missing value.
    pub(super) fn texts(&self) -> Vec<&str> {
        self.cells.iter().map(|cell| cell.text.as_str()).collect()
    }

    /// Its cells, with the missing values made empty.
    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(Cell::value)
    }

    /// Its cell in `column`. That is empty if the value is missing, or the row too short.
    pub(super) fn value(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", Cell::value)
    }

    /// How many cells it has, without the empty ones at its end.
    pub(super) fn filled(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.value().is_empty())
            .map_or(0, |last| last + 1)
    }

    pub(super) fn fits(&self, width: usize) -> bool {
        (self.filled()..=self.width()).contains(&width)
    }

    pub(super) fn has_number(&self) -> bool {
        self.has_number
    }

    pub(super) fn is_heading(&self) -> bool {
        !self.has_number && self.filled() > 0
    }

    pub(super) fn repeats(&self, header: Option<&Self>) -> bool {
        header.is_some_and(|header| trim(&header.text) == trim(&self.text))
    }

    /// An error that quotes it, and then says `what` of it.
    pub(super) fn refusal(&self, what: impl Display) -> ReadError {
        ReadError::about(&self.text, what).at(self.number)
    }
}

/// The cells of `rows` in `column` that are not missing.
pub(super) fn filled_cells<'a>(
    rows: &[&'a SampleRow],
    column: usize,
) -> impl Iterator<Item = &'a str> {
    rows.iter()
        .map(move |row| row.value(column))
        .filter(|cell| !cell.is_empty())
}

/// Whether `cells` are two or more whole numbers, each one more than the last.
pub(super) fn counts_up<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let numbers = cells
        .into_iter()
        .map(|cell| cell.trim_end_matches(['.', ')', ':']).parse::<u32>());
    let Ok(numbers) = numbers.collect::<Result<Vec<_>, _>>() else {
        return false;
    };
    numbers.len() > 1 && numbers.is_sorted_by(|one, next| next.checked_sub(1) == Some(*one))
}

/// The commonest of `items`, with how often it comes. Of equally common ones, the greatest.
pub(super) fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let (count, item) = items
        .sorted()
        .dedup_with_count()
        .max_by_key(|&(count, _)| count)?;
    Some((item, count))
}
