//! Rules 5 and 6: which column is read, and how it is spelled.

use super::sample::{Line, commonest, counts_up};
use crate::read::dialect::Table;
use crate::read::message::{ReadError, list_columns};
use crate::read::options::ReadOptions;
use crate::read::spelling::{AMBIGUOUS, Notation, Parts, Spelling, is_unit_sign};
use crate::read::split::Delimiter::{self, Mark, Nothing, Spaces};
use crate::read::text::{is_date_or_time, letters_of, trim};
use crate::read::totals::has_summary_word;

const MIXED: &str = "starts rows with different labels or units, which may not be one set; choose \
    a --column to read them all, or give --skip N if the first are titles";

fn filled<'a>(rows: &[&'a Line], column: usize) -> impl Iterator<Item = &'a str> {
    rows.iter()
        .map(move |row| &*row.cells[column])
        .filter(|cell| !cell.is_empty())
}

/// Rule 6: the column that was asked for, or else the only one that could be meant.
pub(super) fn choose(
    rows: &[&Line],
    names: &[String],
    width: usize,
    options: &ReadOptions,
) -> Result<usize, ReadError> {
    let columns = list_columns(width, names);
    if let Some(wanted) = &options.column {
        let is_named = |&at: &usize| names[at].to_lowercase() == wanted.to_lowercase();
        let named: Vec<usize> = (0..width.min(names.len())).filter(is_named).collect();
        let what = format!("is not the name of one column; give --column one of {columns}");
        return match (wanted.parse::<usize>(), &named[..]) {
            (Ok(number), _) if (1..=width).contains(&number) => Ok(number - 1),
            (_, &[column]) => Ok(column),
            _ => Err(ReadError::about(wanted, what)),
        };
    }
    let could_be_meant = |&column: &usize| {
        let is_unnamed = column == 0 && names.first().is_some_and(String::is_empty);
        let is_label =
            |cell: &str| is_date_or_time(cell) || is_unnamed && cell.parse::<u64>().is_ok();
        filled(rows, column).any(|cell| cell.contains(char::is_numeric) && !is_label(cell))
    };
    match (
        (0..width)
            .filter(could_be_meant)
            .collect::<Vec<_>>()
            .as_slice(),
        rows,
    ) {
        (&[column], _) if column > 0 || !counts_up(filled(rows, 0)) => Ok(column),
        (_, [row, ..]) if width > 1 => Err(row.refusal(format!(
            "is a row of a table; choose a --column from {columns}. If it is none, give --comma \
             list (every number is data), or --comma decimal or thousands (it is one number)"
        ))),
        _ => Ok(0),
    }
}

/// Rule 5: the one spelling of the table's column. A value that lacks it is refused in its turn.
pub(super) fn spelling(
    rows: &[&Line],
    &Table {
        column, delimiter, ..
    }: &Table,
    has_header: bool,
    options: &ReadOptions,
) -> Result<Spelling, ReadError> {
    let values: Vec<Parts> = filled(rows, column).filter_map(Parts::of).collect();
    let mut spelling = Spelling::new(options);
    // A title such as `Report 2026` looks like a name and a value, but for the blank line under it.
    let are_evenly_spaced = rows
        .iter()
        .skip(2)
        .all(|row| row.is_apart == rows[1].is_apart);
    let (key, count) = commonest(values.iter().map(Parts::key)).unwrap_or_default();
    let text = format!("{}{}", key.0, key.1);
    // Letters on one value alone are more likely a slip, and `10:05` has no unit.
    let may_be_unit = count > 1 || key.1.is_empty() || text.contains(is_unit_sign);
    if 2 * count > values.len() && may_be_unit && !text.contains(char::is_numeric) {
        spelling.key = Some(key);
    } else if delimiter == Nothing && values.len() > 1 {
        if count > 1 || !are_evenly_spaced || !values.iter().all(Parts::has_name) {
            return Err(rows[0].refusal(MIXED));
        }
        spelling.key = None;
    }
    if !has_header && options.column.is_none() && delimiter != Nothing {
        let labels = rows.iter().map(|row| letters_of(&row.cells.concat()));
        let count = commonest(labels).map_or(0, |(_, count)| count);
        let are_names = count == 1 && are_evenly_spaced && (column > 0 || delimiter != Spaces);
        if count < rows.len() && !are_names {
            return Err(rows[0].refusal(MIXED));
        }
    }
    // Elsewhere a comma or a space may separate two numbers.
    let is_closed = matches!(delimiter, Mark(_))
        || spelling.unit().contains(is_unit_sign)
        || rows
            .iter()
            .all(|row| !row.text.contains(',') || trim(&row.text).starts_with('"'))
            && !values.iter().any(|value| value.number.contains(' '));
    spelling.has_spaces |= is_closed;
    let marked = rows
        .iter()
        .find(|row| row.cells[column].contains(['.', ',']));
    if is_closed && options.comma.is_none() {
        let doubt = |row: &&Line| ReadError::about(&row.cells[column], AMBIGUOUS).at(row.number);
        spelling.notation =
            notation(rows, &values, delimiter).ok_or_else(|| doubt(marked.unwrap_or(&rows[0])))?;
    }
    Ok(spelling)
}

/// The notation that fits the column's `values`, or else all the numbers of the table. `None` if
/// two fit and give different values.
fn notation(rows: &[&Line], values: &[Parts], delimiter: Delimiter) -> Option<Notation> {
    let cells = rows.iter().flat_map(|row| &row.cells);
    let marked = cells.filter(|cell| cell.contains(['.', ',']) && cell.len() < 40);
    let mut others: Vec<Parts> = marked.filter_map(|cell| Parts::of(cell)).collect();
    others.retain(|parts| parts.key().0.chars().count() < 2);
    let fits = |value: &Parts| {
        [Notation::Point, Notation::Comma].map(|notation| notation.parse(&value.number).is_ok())
    };
    // Whether some number can have only a decimal point, and whether some only a decimal comma.
    let needs = |numbers: &[Parts]| {
        [[true, false], [false, true]].map(|only| numbers.iter().any(|value| fits(value) == only))
    };
    let any = |test: fn(&str) -> bool| values.iter().any(|value| test(&value.number));
    // A program that prints `12.500` prints `950.000` too, so beside `950` it may be thousands.
    let may_be_grouped = any(|text| !text.contains('.'))
        && any(|text| text.contains('.') && text.ends_with('0'))
        || any(|text| text.contains('.')) && delimiter == Mark(b';');
    match [needs(values), needs(&others)] {
        [[true, false], _] | [[false, false], [true, false]] => Some(Notation::Point),
        [[false, true], _] | [[false, false], [false, true]] => Some(Notation::Comma),
        [[false, false], _] if may_be_grouped || any(|text| text.contains(',')) => None,
        _ => Some(Notation::Plain),
    }
}

/// The letters of each text with a summary word that most rows have, as in `Total face down: 12`.
pub(super) fn usual_texts(rows: &[&Line]) -> Vec<String> {
    let usual = |column: usize| {
        let texts = filled(rows, column)
            .filter(|cell| has_summary_word(cell))
            .map(letters_of);
        commonest(texts).and_then(|(text, count)| (2 * count > rows.len()).then_some(text))
    };
    (0..rows.iter().map(|row| row.cells.len()).min().unwrap_or(0))
        .filter_map(usual)
        .collect()
}
