//! The two ways of rule 2 in which a header and its rows may differ in width.

use itertools::Itertools;

use super::sample::{SampleRow, commonest};
use crate::read::notation::is_number;
use crate::read::split::Delimiter::{self, Mark};

/// Makes the row at `header` and those below it one width, where rule 2 allows. Gives that width.
pub(super) fn to_header(
    rows: &mut [SampleRow],
    header: usize,
    delimiter: Delimiter,
) -> Option<usize> {
    let (top, below) = rows[header..].split_first_mut()?;
    if stands_over_last_columns(top, below, delimiter) {
        top.shift_right();
        return Some(top.width());
    }
    let width = top.filled();
    let widths = below
        .iter()
        .filter(|row| row.has_number())
        .map(SampleRow::filled);
    let (usual_width, _) = commonest(widths)?;
    let is_any_short = below.iter().any(|row| row.width() < width);
    if !matches!(delimiter, Mark(_)) || usual_width > width || !is_any_short {
        return None;
    }
    below.iter_mut().for_each(|row| row.pad_to(width));
    Some(width)
}

/// Whether `header` is one cell short of every row `below`, as R and pandas write it. Their first
/// column names the rows.
fn stands_over_last_columns(header: &SampleRow, below: &[SampleRow], delimiter: Delimiter) -> bool {
    let last = header.width();
    let rows = below.iter().filter(|row| row.has_number()).collect_vec();
    let is_one_short = !rows.is_empty() && rows.iter().all(|row| row.width() == last + 1);
    if !is_one_short || below[0].is_apart {
        return false;
    }
    let have_names = rows.iter().map(|row| row.texts()[0]).all_unique();
    // Some programs end each row with a mark, and a last column of remarks may lack its heading.
    let filled = rows.iter().filter(|row| !row.texts()[last].is_empty());
    let is_last_column_used = 2 * filled.count() > rows.len();
    // The extra cell may instead be half of `Ann Lee`, or of `1,5`.
    let may_be_cut_in_two = |row: &&SampleRow| match delimiter {
        Mark(b',') => is_number(&row.texts()[last - 1..].join(",")),
        Mark(_) => false,
        _ => row.value(last).starts_with(char::is_alphabetic),
    };
    let is_as_r_writes_it = header.text.starts_with(' ') || rows[0].text.starts_with('"');
    let is_as_pandas_writes_it = rows[0].value(0) == "0" && last > 1;
    let has_one_reading =
        is_as_r_writes_it || is_as_pandas_writes_it || !rows.iter().all(may_be_cut_in_two);
    have_names && is_last_column_used && has_one_reading
}

/// Whether the only short one of these `rows` has lost a cell from its middle: its last number lies
/// in the range of the next column, which is apart from that of its own.
pub(super) fn has_shifted_row(rows: &[&SampleRow], width: usize) -> bool {
    let (full, short): (Vec<&SampleRow>, Vec<&SampleRow>) =
        rows.iter().partition(|row| row.filled() >= width);
    let [row] = short[..] else {
        return false;
    };
    let range_of = |column: usize| {
        let numbers = full.iter().flat_map(|row| row.value(column).parse::<f64>());
        numbers.minmax().into_option()
    };
    let last = row.filled().saturating_sub(1);
    let (Ok(value), Some(own), Some(next)) = (
        row.value(last).parse::<f64>(),
        range_of(last),
        range_of(last + 1),
    ) else {
        return false;
    };
    let are_apart = own.1 < next.0 || next.1 < own.0;
    are_apart && (next.0..=next.1).contains(&value)
}
