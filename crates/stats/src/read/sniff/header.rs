//! Rule 3: the header, and the headings under it.

use std::ops::Range;

use super::grid::{Grid, has_one_number};
use super::sample::{SampleRow, counts_up};
use super::titles;
use crate::read::message::ReadError;
use crate::read::split::Delimiter::Mark;
use crate::read::text::starts_with_number;

const YEARS: Range<u16> = 1900..2100;

/// What stands at the top of a table. Rows are given by their index.
pub(super) struct Top {
    pub(super) header: Option<usize>,
    /// The first row that is surely data.
    pub(super) first: usize,
    /// The table's width, without an empty cell at the end of each row.
    pub(super) width: usize,
}

pub(super) fn find(grid: &Grid) -> Result<Top, ReadError> {
    let rows = &grid.rows;
    let width = grid.width;
    let first = first_row_of_data(grid);
    if grid.named.is_some() {
        return Ok(Top {
            header: grid.named,
            first: first.unwrap_or(rows.len()),
            width,
        });
    }
    let first = first.unwrap_or(0);
    if width > 1
        && let [top, next, ..] = &rows[first..]
        && has_numbers_for_names(top, next)
    {
        return Ok(Top {
            header: Some(first),
            first: first + 1,
            width,
        });
    }
    if let Some(header) = words_above(grid, first) {
        return Ok(Top {
            header: Some(header),
            first,
            width: width.min(rows[header].width()),
        });
    }
    let first = titles::count(rows, first);
    refuse_unfitting_header(grid, first)?;
    Ok(Top {
        header: None,
        first,
        width,
    })
}

impl Top {
    /// The header and the headings under it, such as a row of units. The data starts at their end.
    pub(super) fn headings(&self, grid: &Grid, column: usize) -> Range<usize> {
        let Some(header) = self.header else {
            return self.first..self.first;
        };
        let between = grid.rows[header + 1..self.first].iter();
        let more = between.take_while(|row| {
            row.fits(self.width) && row.is_heading() && !lacks_its_value(row, column)
        });
        header..header + 1 + more.count()
    }
}

/// A row with a label and a missing value is data, to be counted.
fn lacks_its_value(row: &SampleRow, column: usize) -> bool {
    row.value(column).is_empty() && !row.value(0).is_empty()
}

/// The first row with a cell that starts with a number, or else with a number anywhere.
fn first_row_of_data(grid: &Grid) -> Option<usize> {
    let start = grid.named.map_or(0, |header| header + 1);
    let mut fitting = (start..grid.rows.len()).filter(|&index| grid.rows[index].fits(grid.width));
    if grid.width == 1 {
        return fitting.find(|&index| has_one_number(&grid.rows[index].text));
    }
    let with_value = fitting
        .clone()
        .find(|&index| grid.rows[index].values().any(starts_with_number));
    with_value.or_else(|| {
        fitting
            .find(|&index| grid.rows[index].has_number() || has_one_number(&grid.rows[index].text))
    })
}

/// The fullest of the rows that stand together above the `first` of the data, and fit the table.
fn words_above(grid: &Grid, first: usize) -> Option<usize> {
    let rows = &grid.rows;
    let mut fullest: Option<usize> = None;
    for index in (0..first).rev() {
        // Some programs end each row with a mark, but not the header.
        let lacks_last_mark =
            rows[index].width() + 1 == grid.width && rows[first].fits(grid.width - 1);
        let is_joined = index + 1 == first || !rows[index + 1].is_apart;
        let fits = rows[index].fits(grid.width) || lacks_last_mark;
        if !fits || !is_joined {
            break;
        }
        if fullest.is_none_or(|other| rows[index].filled() >= rows[other].filled()) {
            fullest = Some(index);
        }
    }
    fullest.filter(|&index| grid.width > 1 && rows[index].filled() > 0)
}

/// A title of several cells directly above the `first` row of data may be a header gone wrong.
fn refuse_unfitting_header(grid: &Grid, first: usize) -> Result<(), ReadError> {
    let ([.., above], [top, ..]) = grid.rows.split_at(first) else {
        return Ok(());
    };
    if matches!(grid.delimiter, Mark(_)) && above.filled() > 1 && !top.is_apart {
        let what = format!(
            "may be a header that does not fit its rows; give --skip {} and choose a --column by number",
            above.number
        );
        return Err(above.refusal(what));
    }
    Ok(())
}

/// The cells of `row` that start with a digit.
pub(super) fn numbers_of(row: &SampleRow) -> Vec<&str> {
    row.values()
        .filter(|cell| cell.starts_with(char::is_numeric))
        .collect()
}

pub(super) fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|year| YEARS.contains(&year))
}

/// Whether `top` leaves a cell empty above the label of the `next` row.
pub(super) fn has_corner(top: &SampleRow, next: &SampleRow) -> bool {
    top.width() > 1 && top.value(0).is_empty() && !next.value(0).is_empty()
}

/// Whether `top` has consecutive years, or numbers its columns from 0, and the `next` row does not.
fn has_numbers_for_names(top: &SampleRow, next: &SampleRow) -> bool {
    let names = numbers_of(top);
    let values = numbers_of(next);
    if has_corner(top, next) {
        return names == ["0"] || counts_up(names);
    }
    let names_years =
        names.iter().all(|cell| is_year(cell)) && !values.iter().all(|cell| is_year(cell));
    let counts_from_zero = top.value(0) == "0" && next.value(0) != "1" && !counts_up(values);
    (names_years || counts_from_zero) && counts_up(names)
}
