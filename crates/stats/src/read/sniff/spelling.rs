//! Rule 5: a column has one spelling. A value that lacks it is refused in its turn.

use super::sample::{SampleRow, commonest, filled_cells};
use crate::read::dialect::Table;
use crate::read::message::ReadError;
use crate::read::notation::Notation;
use crate::read::options::ReadOptions;
use crate::read::spelling::{OtherText, Spelling, column_of_number};
use crate::read::split::Delimiter::{self, Mark, Nothing, Spaces};
use crate::read::text::{letters_of, trim};
use crate::read::way_out::WayOut;
use crate::read::written::{Unit, Written, is_full_marks, is_unit_sign};

const MIXED: &str = "starts rows with different labels or units, which may not be one set";
/// A longer cell is prose, whose commas and points say nothing of the table's numbers.
const MAX_NUMBER_BYTES: usize = 40;

/// The decimal mark that some numbers must have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DecimalMark {
    Point,
    Comma,
    Either,
    Conflicting,
}

pub(super) fn find(
    rows: &[&SampleRow],
    table: &Table,
    options: &ReadOptions,
) -> Result<Spelling, ReadError> {
    let values: Vec<Written> = filled_cells(rows, table.column)
        .filter_map(Written::of)
        .collect();
    let mut spelling = Spelling::new(options);
    spelling.other_text = other_text(rows, &values, table.delimiter)?;
    if !has_clear_ends(rows, &values, table.delimiter, &spelling) {
        return Ok(spelling);
    }
    spelling.has_spaces = true;
    if options.comma.is_none() {
        let Some(notation) = notation(rows, &values, table.delimiter) else {
            let marked = rows
                .iter()
                .find(|row| row.value(table.column).contains(['.', ',']));
            let row = marked.unwrap_or(&rows[0]);
            return Err(ReadError::ambiguous(row.value(table.column)).at(row.number));
        };
        spelling.notation = notation;
    }
    Ok(spelling)
}

/// The text that most `values` have around them, or else a name on each.
fn other_text(
    rows: &[&SampleRow],
    values: &[Written],
    delimiter: Delimiter,
) -> Result<OtherText, ReadError> {
    let (unit, count) = commonest(values.iter().map(Written::unit)).unwrap_or_default();
    // Letters after one value alone are more likely a slip, and `10:05` has no unit.
    let may_be_slip = count == 1 && !unit.after.is_empty() && !unit.text().contains(is_unit_sign);
    let has_digits = unit.after.contains(char::is_numeric) && !is_full_marks(&unit.after);
    if 2 * count > values.len() && !may_be_slip && !has_digits {
        return Ok(OtherText::Same(unit));
    }
    if delimiter != Nothing || values.len() <= 1 {
        return Ok(OtherText::Same(Unit::default()));
    }
    if count == 1 && are_evenly_spaced(rows) && values.iter().all(Written::has_name) {
        return Ok(OtherText::Names);
    }
    let last_row = rows[rows.len() - 1];
    Err(refusal_of_mixed(rows).or_give(column_of_number(&last_row.text)))
}

/// With no header to say that they are one set, `rows` must have one label, or a name each.
pub(super) fn refuse_mixed_labels(
    rows: &[&SampleRow],
    table: &Table,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    if options.column.is_some() || table.delimiter == Nothing {
        return Ok(());
    }
    let labels = rows
        .iter()
        .map(|row| row.values().map(letters_of).collect::<String>());
    let count = commonest(labels).map_or(0, |(_, count)| count);
    let may_be_units = table.column == 0 && table.delimiter == Spaces;
    let are_names = count == 1 && are_evenly_spaced(rows) && !may_be_units;
    if count < rows.len() && !are_names {
        return Err(refusal_of_mixed(rows).or_give([WayOut::Column(table.column + 1)]));
    }
    Ok(())
}

fn refusal_of_mixed(rows: &[&SampleRow]) -> ReadError {
    rows[0]
        .refusal(MIXED)
        .or_give([WayOut::Skip(rows[0].number)])
}

/// A title such as `Report 2026` looks like a name and a value, but for the blank line under it.
fn are_evenly_spaced(rows: &[&SampleRow]) -> bool {
    rows.iter()
        .skip(2)
        .all(|row| row.is_apart == rows[1].is_apart)
}

/// Whether it is clear where each value ends. If not, a comma or a space may separate two numbers.
fn has_clear_ends(
    rows: &[&SampleRow],
    values: &[Written],
    delimiter: Delimiter,
    spelling: &Spelling,
) -> bool {
    let has_open_comma = rows
        .iter()
        .any(|row| row.text.contains(',') && !trim(&row.text).starts_with('"'));
    let has_space = values.iter().any(|value| value.number.contains(' '));
    let has_no_other_cut = !has_open_comma && !has_space;
    matches!(delimiter, Mark(_)) || spelling.unit().contains(is_unit_sign) || has_no_other_cut
}

/// The notation that fits the column's `values`, or else all the numbers of the table. `None` if
/// two fit and give different values.
fn notation(rows: &[&SampleRow], values: &[Written], delimiter: Delimiter) -> Option<Notation> {
    let mut mark = decimal_mark(values);
    let has_marks = values.iter().any(|value| value.number.contains(['.', ',']));
    if mark == DecimalMark::Either {
        mark = match decimal_mark(&marked_numbers(rows)) {
            DecimalMark::Conflicting => DecimalMark::Either,
            of_table => of_table,
        };
    }
    match mark {
        DecimalMark::Point => Some(Notation::Point),
        DecimalMark::Comma => Some(Notation::Comma),
        DecimalMark::Either if has_marks && may_have_thousands(values, delimiter) => None,
        DecimalMark::Either | DecimalMark::Conflicting => Some(Notation::Plain),
    }
}

fn decimal_mark(numbers: &[Written]) -> DecimalMark {
    let needs_point = needs(numbers, Notation::Point, Notation::Comma);
    let needs_comma = needs(numbers, Notation::Comma, Notation::Point);
    if needs_point && needs_comma {
        DecimalMark::Conflicting
    } else if needs_point {
        DecimalMark::Point
    } else if needs_comma {
        DecimalMark::Comma
    } else {
        DecimalMark::Either
    }
}

/// Whether one of the `numbers` fits `notation` and not the `other`.
fn needs(numbers: &[Written], notation: Notation, other: Notation) -> bool {
    let mut marked = numbers
        .iter()
        .filter(|written| written.number.contains(['.', ',']));
    marked.any(|written| notation.fits(&written.number) && !other.fits(&written.number))
}

/// All the numbers of the table that have a point or a comma, and at most a sign before them.
fn marked_numbers<'a>(rows: &[&'a SampleRow]) -> Vec<Written<'a>> {
    let cells = rows.iter().flat_map(|row| row.values());
    let marked = cells.filter(|cell| cell.len() < MAX_NUMBER_BYTES && cell.contains(['.', ',']));
    let numbers = marked.filter_map(Written::of);
    numbers
        .filter(|written| written.unit().before.chars().count() <= 1)
        .collect()
}

/// Whether the marks in `values`, which fit either notation, may well set thousands apart.
fn may_have_thousands(values: &[Written], delimiter: Delimiter) -> bool {
    let numbers = values.iter().map(|value| value.number.as_str());
    let has_comma = numbers.clone().any(|number| number.contains(','));
    // A program that prints `12.500` prints `950.000` too, so beside `950` it may be thousands.
    let has_whole = numbers.clone().any(|number| !number.contains('.'));
    let has_padded = numbers
        .clone()
        .any(|number| number.contains('.') && number.ends_with('0'));
    let is_padded_beside_whole = has_whole && has_padded;
    // Semicolons are used where the comma is the decimal mark.
    has_comma || is_padded_beside_whole || delimiter == Mark(b';')
}
