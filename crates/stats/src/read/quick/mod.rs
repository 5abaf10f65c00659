//! The fast twin of the table and list readers. It takes rows that are ordinary in every way,
//! and stops at the first that is not. That one is read with full care.
//!
//! A stretch of text goes through three short loops: [`index`] finds where the values end,
//! [`numbers`] parses them, and the sink adds them. A list is a table of one column.

mod backwards;
mod bits;
mod cut;
mod index;
mod numbers;

use fearless_simd::{Level, dispatch};

use super::counts::Counts;
use super::dialect::{Dialect, Structure};
use super::gather::Gatherer;
use super::spelling::MISSING;
use super::split::Delimiter;
use crate::decimal::Scaled;
use backwards::{Marks, NONE, WINDOW};
use cut::Shape;
use index::{Index, MAX_STRETCH};
use numbers::Numbers;

/// Stretches double from this, so that little is wasted if a row near the start is declined.
const FIRST_STRETCH: usize = 128;

pub(super) struct Quick<'a> {
    dialect: &'a Dialect<'a>,
    level: Level,
    marks: Marks,
    index: Index,
    numbers: Numbers,
    /// The digits of each number that `--missing` names, for each count of decimals.
    marked: Vec<[i64; Scaled::PLACES]>,
    /// How many rows have needed care since one was taken.
    declined: u64,
}

/// What an ordinary row of `dialect` is like. `None` if all its rows need care.
fn shape_of(dialect: &Dialect) -> Option<Shape> {
    // A repeat of a header such as 2019 would pass for a row.
    let name = dialect.name.as_deref().unwrap_or_default();
    let is_name_a_number = name.ends_with(char::is_numeric) && dialect.spelling.read(name).is_ok();
    if is_name_a_number || !dialect.spelling.is_plain() {
        return None;
    }
    let Structure::Table(table) = &dialect.layout else {
        return Some(Shape::LIST);
    };
    let mark = match table.delimiter {
        Delimiter::Gaps => return None,
        Delimiter::Nothing => return Some(Shape::LIST),
        Delimiter::Mark(mark) => mark,
        Delimiter::Spaces => b' ',
    };
    Some(Shape {
        mark,
        width: table.width,
        column: table.column,
    })
}

impl<'a> Quick<'a> {
    /// `None` if it could take no row of `dialect`.
    pub(super) fn new(dialect: &'a Dialect) -> Option<Self> {
        let shape = shape_of(dialect)?;
        Some(Self {
            dialect,
            level: dialect.level?,
            marks: Marks {
                cell: shape.mark,
                point: dialect.spelling.notation.decimal_mark() as u8,
            },
            index: Index::new(shape),
            numbers: Numbers::default(),
            marked: dialect.spelling.marked_digits(),
            declined: 0,
        })
    }

    /// Takes rows of `text` from `start`, and returns where they end.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        mut start: usize,
        counts: &mut Counts,
        sink: &mut Gatherer,
    ) -> usize {
        self.declined += 1;
        // Trying costs as much as a careful row, so it is done less and less often.
        if start < WINDOW || !self.declined.is_power_of_two() {
            return start;
        }
        let mut length = FIRST_STRETCH;
        loop {
            let is_ordinary =
                dispatch!(self.level, simd => self.index.fill(simd, &text[start - 1..], length));
            let found = self.index.value_ends().len();
            let taken = self.parse(text, start, counts);
            self.drop_marked(counts);
            dispatch!(self.level, _ => sink.take_all(&self.numbers.digits, &self.numbers.places));
            counts.lines += taken as u64;
            start += self.index.length_of(taken, &text[start..]);
            if taken > 0 {
                self.declined = 0;
            }
            let is_row_too_long = taken == 0 && length == MAX_STRETCH;
            if !is_ordinary || taken < found || is_row_too_long {
                return start;
            }
            length = MAX_STRETCH.min(2 * length);
        }
    }

    /// Parses the values of the rows that have been indexed from `start`, up to one that needs
    /// care. Says how many rows come before that one.
    fn parse(&mut self, text: &[u8], start: usize, counts: &mut Counts) -> usize {
        let ends = self.index.value_ends();
        let windows = &text[start - WINDOW..];
        let are_numbers =
            dispatch!(self.level, simd => self.numbers.parse(simd, windows, ends, self.marks));
        if are_numbers {
            return ends.len();
        }
        let taken = self.count_gaps(&text[start..], counts);
        self.numbers.retain(taken, |_, places| places != NONE);
        taken
    }

    fn drop_marked(&mut self, counts: &mut Counts) {
        for marked in &self.marked {
            let count = self.numbers.digits.len();
            self.numbers
                .retain(count, |digits, places| digits != marked[places as usize]);
            counts.missing += (count - self.numbers.digits.len()) as u64;
        }
    }

    /// Counts the gaps up to a row with neither a number nor a gap. Says how many rows come before
    /// that one.
    fn count_gaps(&self, stretch: &[u8], counts: &mut Counts) -> usize {
        for row in self.numbers.rows_without_number() {
            let start = self.index.length_of(row, stretch);
            let line = stretch[start..self.index.length_of(row + 1, stretch)].trim_ascii();
            let up_to_value = &stretch[start..self.index.value_ends()[row].into()];
            let mut cells = up_to_value.rsplit(|&byte| byte == self.marks.cell);
            let cell = cells.next().unwrap_or_default();
            if is_gap(self.dialect, cell.trim_ascii(), line) {
                counts.missing += 1;
            } else if !line.is_empty() {
                return row;
            }
        }
        self.numbers.places.len()
    }
}

/// Whether `cell` is a missing value, in a `line` that is no rule and no repeated title.
fn is_gap(dialect: &Dialect, cell: &[u8], line: &[u8]) -> bool {
    let bare = match cell {
        [b'"', inside @ .., b'"'] => inside,
        _ => cell,
    };
    let is_missing = MISSING
        .iter()
        .any(|word| bare.eq_ignore_ascii_case(word.as_bytes()));
    let may_be_rule = !line.iter().any(u8::is_ascii_alphanumeric);
    let has_odd_start = !line.first().is_some_and(u8::is_ascii_graphic);
    let mut headings = dialect.headings.iter().map(String::as_bytes);
    // The first bytes are compared apart, which mostly spares a call.
    let may_be_heading =
        headings.any(|heading| heading.first() == line.first() && line.starts_with(heading));
    is_missing && !may_be_rule && !has_odd_start && !may_be_heading
}
