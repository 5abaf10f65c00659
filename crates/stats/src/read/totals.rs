//! Rule 7: a row that may sum up the others is refused.

use std::ops::Range;

use super::dialect::{Dialect, Table};
use super::message::ReadError;
use super::split::{Rows, cells_of};
use super::text::{as_text, is_date_or_time, is_one_of, unwrap};
use crate::{Decimal, Summary};

pub(super) const NOTE: &str = "totals";
/// A gradebook's `Points Possible` is no student either.
pub(super) const SUMMARY_WORDS: [&str; 18] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "min",
    "minimum",
    "max",
    "maximum",
    "std",
    "stdev",
    "stddev",
    "deviation",
    "possible",
    "summary",
];

pub(super) fn has_summary_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic())
        .any(|word| is_one_of(word, &SUMMARY_WORDS))
}

pub(super) fn refusal(row: &str) -> ReadError {
    let advice = "give --totals skip to leave such rows out, or --totals keep to read them";
    ReadError::about(row, format!("may sum up other rows; {advice}"))
}

/// A table's last row with a value.
pub(super) struct LastRow {
    /// Without its line end.
    pub(super) range: Range<usize>,
    value: Decimal,
    /// Whether its value has more decimals than the one above, as a rounded mean has.
    is_finer: bool,
}

impl LastRow {
    /// `None` for a plain column, or for a row that is data since it has a date or the next number.
    pub(super) fn of(dialect: &Dialect, table: &Table, tail: &[u8]) -> Option<Self> {
        let mut rows = Rows::new(tail, table.delimiter, true);
        let mut last_two = [None, None];
        while let Some(row) = rows.next() {
            let cells = cells_of(tail, &rows.cells);
            let text = as_text(&tail[row.range.clone()]);
            if let Ok(Some(value)) = table.value(dialect, &text, &cells) {
                last_two[0] = last_two[1].replace((row.range, value, unwrap(&cells[0]).to_owned()));
            }
        }
        let [Some((_, above, label_above)), Some((range, value, label))] = last_two else {
            return None;
        };
        let number = |label: &str| label.parse::<u32>().ok().map(u64::from);
        let is_next = number(&label_above).is_some_and(|above| Some(above + 1) == number(&label));
        let is_plain = table.width == 1 && dialect.spelling.key.is_some();
        let is_data = is_plain || is_next || is_date_or_time(&label);
        (!is_data).then_some(Self {
            range,
            is_finer: value.exponent < above.exponent,
            value,
        })
    }

    /// Whether it equals the sum or the mean of the numbers `above` it. Equal values prove nothing.
    pub(super) fn may_sum_up(&self, above: &Summary) -> bool {
        let places = if self.is_finer {
            self.value.exponent.unsigned_abs()
        } else {
            100
        };
        let is_sum = above.count() >= 2 && self.value == above.sum() && self.value != 0.into();
        let is_mean = above.count() >= 3
            && above
                .mean()
                .is_some_and(|mean| mean.round(places) == self.value);
        is_sum || is_mean && above.min() != above.max()
    }
}
