//! The fast twin of the table and list readers. It takes rows that are ordinary in every way,
//! and stops at the first that is not. That one is read with full care.
//!
//! A stretch of text goes through three short loops: [`index`] finds where the values end,
//! [`numbers`] parses them, and the sink adds them. A list is a table of one column.

mod index;
mod numbers;

use fearless_simd::dispatch;

use super::counts::Counts;
use super::dialect::{Dialect, Layout, Table};
use super::gather::Gatherer;
use super::spelling::MISSING;
use super::split::Delimiter;
use crate::decimal::Scaled;
use index::{Index, MAX_STRETCH, Shape};
use numbers::{NONE, Numbers, WINDOW};

/// Stretches double from this, so that little is wasted if a row near the start is declined.
const FIRST_STRETCH: usize = 128;

pub(super) struct Quick<'a> {
    dialect: &'a Dialect<'a>,
    /// `None` if no row can be taken.
    shape: Option<Shape>,
    index: Index,
    numbers: Numbers,
    marked: Vec<[i64; Scaled::PLACES]>,
    /// How many rows have needed care since one was taken.
    declined: u64,
}

impl<'a> Quick<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> Self {
        let Dialect { spelling, name, .. } = dialect;
        // A repeat of a header such as 2019 would pass for a row.
        let is_number =
            |name: &str| name.ends_with(char::is_numeric) && spelling.read(name).is_ok();
        let shape = match dialect.layout {
            _ if !spelling.is_plain() || name.as_deref().is_some_and(is_number) => None,
            Layout::List(_) => Some(Shape::LIST),
            Layout::Table(Table {
                delimiter,
                width,
                column,
                ..
            }) => match delimiter {
                Delimiter::Gaps => None,
                Delimiter::Nothing => Some(Shape::LIST),
                Delimiter::Mark(mark) => Some(Shape {
                    mark,
                    width,
                    column,
                }),
                Delimiter::Spaces => Some(Shape {
                    mark: b' ',
                    width,
                    column,
                }),
            },
        };
        let marked = spelling.marked_digits();
        let (index, numbers) = (Index::new(), Numbers::default());
        Self {
            dialect,
            shape,
            index,
            numbers,
            marked,
            declined: 0,
        }
    }

    /// Takes rows of `text` from `start`, and returns where they end.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        mut start: usize,
        counts: &mut Counts,
        sink: &mut Gatherer,
    ) -> usize {
        let (Some(shape), Some(level)) = (self.shape, self.dialect.level) else {
            return start;
        };
        self.declined += 1;
        // Trying costs as much as a careful row, so it is done less and less often.
        if start < WINDOW || !self.declined.is_power_of_two() {
            return start;
        }
        let point = self.dialect.spelling.notation.decimal_mark() as u8;
        let mut length = FIRST_STRETCH;
        loop {
            let is_regular =
                dispatch!(level, simd => self.index.fill(simd, &text[start - 1..], length, shape));
            let ends = self.index.value_ends();
            let found = ends.len();
            let windows = &text[start - WINDOW..];
            let are_numbers = dispatch!(level, simd => self.numbers.parse(simd, windows, ends, shape.mark, point));
            let mut taken = found;
            if !are_numbers {
                taken = self.count_gaps(&text[start..], shape.mark, counts);
                self.numbers.retain(taken, |_, places| places != NONE);
            }
            if taken > 0 {
                self.declined = 0;
            }
            counts.lines += taken as u64;
            for mark in &self.marked {
                let count = self.numbers.digits.len();
                self.numbers
                    .retain(count, |digits, places| digits != mark[places as usize]);
                counts.missing += (count - self.numbers.digits.len()) as u64;
            }
            dispatch!(level, _ => sink.take_all(&self.numbers.digits, &self.numbers.places));
            start += self.index.length_of(taken, &text[start..]);
            if !is_regular || taken < found || taken == 0 && length == MAX_STRETCH {
                return start;
            }
            length = MAX_STRETCH.min(2 * length);
        }
    }

    /// Counts the gaps up to a row with neither a number nor a gap. Says how many rows come before
    /// that one.
    fn count_gaps(&self, stretch: &[u8], mark: u8, counts: &mut Counts) -> usize {
        let Self {
            dialect,
            index,
            numbers,
            ..
        } = self;
        for row in (0..numbers.places.len()).filter(|&row| numbers.places[row] == NONE) {
            let start = index.length_of(row, stretch);
            let line = stretch[start..index.length_of(row + 1, stretch)].trim_ascii();
            let up_to_value = &stretch[start..index.value_ends()[row].into()];
            let cell = up_to_value
                .rsplit(|&byte| byte == mark)
                .next()
                .unwrap_or_default();
            if is_gap(dialect, cell.trim_ascii(), line) {
                counts.missing += 1;
            } else if !line.is_empty() {
                return row;
            }
        }
        numbers.places.len()
    }
}

/// Whether `cell` is a missing value, in a `line` that is no rule and no repeated title.
fn is_gap(dialect: &Dialect, cell: &[u8], line: &[u8]) -> bool {
    let bare = if let [b'"', inside @ .., b'"'] = cell {
        inside
    } else {
        cell
    };
    let is_heading = |heading: &String| line.starts_with(heading.as_bytes());
    MISSING
        .iter()
        .any(|word| bare.eq_ignore_ascii_case(word.as_bytes()))
        && line.iter().any(u8::is_ascii_alphanumeric)
        && line.first().is_some_and(u8::is_ascii_graphic)
        && !dialect.headings.iter().any(is_heading)
}
