//! Rule 6: which column is read.

use itertools::Itertools;

use super::sample::{SampleRow, counts_up, filled_cells};
use super::wanted::Wanted;
use crate::read::message::{ReadError, list_columns};
use crate::read::options::ReadOptions;
use crate::read::text::is_date_or_time;
use crate::read::way_out::WayOut;

/// The column that was asked for, or else the only one that could be meant.
pub(super) fn choose(
    rows: &[&SampleRow],
    names: &[&str],
    width: usize,
    options: &ReadOptions,
) -> Result<usize, ReadError> {
    if let Some(text) = &options.column {
        return find_wanted(&Wanted::of(text), names, width);
    }
    let Some(first_row) = rows.first().filter(|_| width > 1) else {
        return Ok(0);
    };
    let candidates = (0..width).filter(|&column| could_be_meant(rows, names, column));
    match candidates.exactly_one() {
        Ok(column) if column > 0 || !counts_up(filled_cells(rows, 0)) => Ok(column),
        _ => {
            let any_column = WayOut::AnyColumn(list_columns(width, names));
            let what = if names.is_empty() {
                "may be a row of a table"
            } else {
                "is a row of a table"
            };
            Err(first_row
                .refusal(what)
                .or_give([any_column])
                .or_give(WayOut::COMMAS))
        }
    }
}

fn find_wanted(wanted: &Wanted, names: &[&str], width: usize) -> Result<usize, ReadError> {
    let named = names
        .iter()
        .take(width)
        .positions(|name| wanted.is_name_of(name))
        .collect_vec();
    match (wanted.index_within(width), &named[..]) {
        (Some(placed), [other, ..]) if !named.contains(&placed) => Err(ReadError::new(format!(
            "{text} is the name of column {} and the place of another; give --column '\"{text}\"' for the name, \
             or --column '{}' for the place",
            other + 1,
            place_unlike(wanted.text),
            text = wanted.text
        ))),
        (Some(column), _) | (None, &[column]) => Ok(column),
        (None, _) => {
            let what = format!(
                "is not the name of one column; give --column one of {}",
                list_columns(width, names)
            );
            Err(ReadError::about(wanted.text, what))
        }
    }
}

/// The other way to write the place that `text` gives.
fn place_unlike(text: &str) -> String {
    text.strip_prefix('#')
        .map_or(format!("#{text}"), str::to_owned)
}

/// Any column with digits could be meant, unless it holds dates, times or unnamed row numbers.
fn could_be_meant(rows: &[&SampleRow], names: &[&str], column: usize) -> bool {
    let is_unnamed = column == 0 && names.first() == Some(&"");
    filled_cells(rows, column).any(|cell| {
        let is_row_number = is_unnamed && cell.parse::<u64>().is_ok();
        cell.contains(char::is_numeric) && !is_date_or_time(cell) && !is_row_number
    })
}
