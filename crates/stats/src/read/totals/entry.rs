//! One row of a table, and whether it sums up some others.

use super::label::{Hint, Label, is_just_total};
use crate::read::dialect::{Dialect, Table};
use crate::read::text::{is_comment, is_rule, trim, unquoted};
use crate::read::written::Written;
use crate::{Decimal, Summary};

/// Of fewer values, the mean is too often met by chance.
const MIN_VALUES_OF_A_MEAN: u64 = 3;
/// Where values may fall on so many steps, one is the rounded mean about once in 1000 times.
const MIN_STEPS_TO_ROUND: f64 = 3000.0;

/// What rule 7 needs to know of a row.
#[derive(Debug)]
pub(in crate::read) struct Entry {
    pub(in crate::read) label: Label,
    hint: Hint,
    /// `None` if it is missing, or the row is bad.
    pub(in crate::read) value: Option<Decimal>,
    /// Whether one of its cells is just `Total`.
    pub(in crate::read) says_total: bool,
    /// Whether all its cells are empty.
    pub(in crate::read) is_empty: bool,
}

impl Entry {
    /// The entry of the row that is `text`. `None` for a line that is no row, such as a comment.
    pub(in crate::read) fn of(
        dialect: &Dialect,
        table: &Table,
        text: &str,
        cells: &[impl AsRef<str>],
    ) -> Option<Self> {
        let line = trim(text);
        let is_blank = line.is_empty() && cells.len() < table.width.max(2);
        if is_blank
            || is_rule(line)
            || is_comment(line, dialect.options)
            || dialect.is_heading(line)
        {
            return None;
        }
        let value = table.value(&dialect.spelling, text, cells).unwrap_or(None);
        let mut cells: Vec<&str> = cells.iter().map(|cell| unquoted(cell.as_ref())).collect();
        // A line such as `90 total` has its name and its value in one cell.
        if table.width == 1
            && let Some(written) = Written::of(line)
        {
            cells.extend([written.before, written.after]);
        }
        let label = Label::of(&cells, table.column);
        let is_usual = table.usual.labels.contains(&label);
        let mut total_columns = (0..cells.len()).filter(|&column| is_just_total(cells[column]));
        let says_total = total_columns.any(|column| !table.usual.total_columns.contains(&column));
        Some(Self {
            hint: if is_usual { Hint::Data } else { label.hint() },
            label,
            says_total: says_total && value.is_some(),
            value,
            is_empty: cells.iter().all(|cell| cell.is_empty()),
        })
    }

    /// Whether its label says that it sums up the `others`.
    pub(in crate::read) fn is_called_summary(&self, others: &Summary) -> bool {
        let value = self.value.as_ref();
        match self.hint {
            Hint::Data => false,
            Hint::Summary => true,
            Hint::Max => value.is_some() && value == others.max(),
            Hint::Min => value.is_some() && value == others.min(),
            Hint::MaybeSum => others.count() > 1 && value > others.max(),
        }
    }

    /// Whether its value is the sum of the `others`.
    pub(in crate::read) fn is_sum(&self, others: &Summary) -> bool {
        let sum = others.sum();
        others.count() > 1 && sum != 0.into() && self.value == Some(sum)
    }

    /// Whether its value is the sum or the mean of the `others`.
    pub(in crate::read) fn is_sum_or_mean(&self, others: &Summary) -> bool {
        let are_enough = others.count() >= MIN_VALUES_OF_A_MEAN;
        let is_mean = are_enough
            && self
                .value
                .as_ref()
                .is_some_and(|value| is_mean(value, others));
        self.is_sum(others) || is_mean
    }
}

/// A mean may be rounded, but only where few other values would be rounded to it too.
fn is_mean(value: &Decimal, others: &Summary) -> bool {
    let (Some(mean), Some(min), Some(max)) = (others.mean(), others.min(), others.max()) else {
        return false;
    };
    let places = others.places().max(value.places());
    let steps = max.minus(min).to_f64() * 10f64.powi(places as i32);
    let may_be_rounded = value.places() > others.places() || steps >= MIN_STEPS_TO_ROUND;
    let mean = if may_be_rounded {
        mean.round(places)
    } else {
        mean.precise(places)
    };
    mean == *value
}
