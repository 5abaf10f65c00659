//! The end of rules 3 and 4: a first row that may be data, and may not be, is refused.

use itertools::Itertools;

use super::header::{has_corner, is_year, numbers_of};
use super::sample::{SampleRow, counts_up};
use crate::Decimal;
use crate::read::message::ReadError;
use crate::read::notation::is_number;
use crate::read::options::{Comma, ReadOptions};
use crate::read::spelling::{Spelling, column_of_number};
use crate::read::way_out::WayOut;

/// Fewer numbers count up too often by chance, and fewer values have no range to speak of.
const MIN_NUMBERS: usize = 3;

/// Refuses the first of `rows` if it may be a header.
pub(super) fn refuse_header(
    rows: &[SampleRow],
    column: usize,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    let [top, next, ..] = rows else {
        return Ok(());
    };
    let is_lone_year = is_year(top.value(column))
        && !rows[1..]
            .iter()
            .any(|row| has_four_digits(row.value(column)));
    let may_be_header = is_lone_year
        || has_word_over_number(top, next)
        || has_corner(top, next)
        || numbers_its_columns(top, next);
    if may_be_header && options.comma != Some(Comma::List) {
        return Err(top
            .refusal("may be a header")
            .or_give([WayOut::Comma(Comma::List), WayOut::Skip(top.number)]));
    }
    Ok(())
}

fn has_four_digits(cell: &str) -> bool {
    cell.bytes().take_while(u8::is_ascii_digit).count() == 4
}

fn has_word_over_number(top: &SampleRow, next: &SampleRow) -> bool {
    let mut pairs = top.values().zip(next.values());
    top.width() > 1
        && pairs.any(|(above, below)| above.starts_with(char::is_alphabetic) && is_number(below))
}

fn numbers_its_columns(top: &SampleRow, next: &SampleRow) -> bool {
    let names = numbers_of(top);
    names.len() >= MIN_NUMBERS && counts_up(names) && !counts_up(numbers_of(next))
}

/// Over lines like `Ann 88`, the title `Quiz 1` looks like one more. So the first of such `rows` is
/// refused if its number lies below the others by more than twice their range.
pub(super) fn refuse_title(rows: &[SampleRow], spelling: &Spelling) -> Result<(), ReadError> {
    let Some((top, others)) = rows.split_first().filter(|_| spelling.has_names()) else {
        return Ok(());
    };
    let values = others
        .iter()
        .filter_map(|row| value_of(row, spelling))
        .collect_vec();
    let (Some(first), Some((min, max))) = (
        value_of(top, spelling),
        values.iter().minmax().into_option(),
    ) else {
        return Ok(());
    };
    let lies_far_below = min.minus(&first).to_f64() > 2.0 * max.minus(min).to_f64();
    let is_like_a_title =
        top.text.starts_with(char::is_alphabetic) && !top.text.contains([':', '=']);
    if values.len() >= MIN_NUMBERS && lies_far_below && is_like_a_title {
        let ways_out = column_of_number(&top.text)
            .into_iter()
            .chain([WayOut::Skip(top.number)]);
        return Err(top.refusal("may be a title").or_give(ways_out));
    }
    Ok(())
}

fn value_of(row: &SampleRow, spelling: &Spelling) -> Option<Decimal> {
    spelling.read(&row.text).ok()?
}
