//! Rules 5 and 6: which column is read, and how it is spelled.

use std::collections::HashMap;
use std::hash::Hash;

use super::sample::{Line, counts_up};
use crate::read::message::{ReadError, list_columns};
use crate::read::options::ReadOptions;
use crate::read::spelling::{AMBIGUOUS, Notation, Parts, Spelling, is_unit_sign};
use crate::read::split::Delimiter;
use crate::read::text::{is_date_or_time, letters_of, trim};
use crate::read::totals::has_summary_word;

fn filled<'a>(rows: &[&'a Line], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(move |row| &*row.cells[column]).filter(|cell| !cell.is_empty())
}

/// Rule 6: the column that was asked for, or else the only one that could be meant.
pub(super) fn choose(
    rows: &[&Line],
    names: &[String],
    width: usize,
    options: &ReadOptions,
) -> Result<usize, ReadError> {
    let all: Vec<usize> = (0..width).collect();
    if let Some(wanted) = &options.column {
        let is_named = |&column: &usize| {
            names.get(column).is_some_and(|name| name.to_lowercase() == wanted.to_lowercase())
        };
        return match (
            wanted.parse::<usize>(),
            &all.iter().copied().filter(is_named).collect::<Vec<_>>()[..],
        ) {
            (Ok(number), _) if (1..=width).contains(&number) => Ok(number - 1),
            (_, &[column]) => Ok(column),
            _ => {
                let columns = list_columns(&all, names);
                Err(ReadError::about(
                    wanted,
                    format!("is not the name of one column; give --column one of {columns}"),
                ))
            }
        };
    }
    let could_be_meant = |&column: &usize| {
        let mut with_digits = filled(rows, column).filter(|cell| cell.contains(char::is_numeric));
        let is_unnamed = column == 0 && names.first().is_some_and(String::is_empty);
        with_digits
            .any(|cell| !(is_date_or_time(cell) || is_unnamed && cell.parse::<u64>().is_ok()))
    };
    match all.iter().copied().filter(could_be_meant).collect::<Vec<_>>()[..] {
        _ if width == 1 => Ok(0),
        [column] if column > 0 || !counts_up(filled(rows, 0)) => Ok(column),
        _ => {
            let (text, line) = rows.first().map_or(("", 0), |row| (&*row.text, row.number));
            let columns = list_columns(&all, names);
            let what = format!(
                "is a row of a table; choose a --column from {columns}. If it is none, give --comma list \
                 (every number is data), or --comma decimal or thousands (it is one number)"
            );
            Err(ReadError::about(text, what).at(line))
        }
    }
}

/// Rule 5: the one spelling of `column`. A value that does not have it is refused in its turn.
pub(super) fn spelling(
    rows: &[&Line],
    column: usize,
    delimiter: Delimiter,
    has_header: bool,
    options: &ReadOptions,
) -> Result<Spelling, ReadError> {
    let values: Vec<Parts> = filled(rows, column).filter_map(Parts::of).collect();
    let mut spelling = Spelling::new(options);
    let keys = values.iter().map(Parts::key);
    let is_unit = |key: &(String, String), count: usize| {
        // Letters on one value alone are more likely a slip, and `10:05` has no unit.
        let text = format!("{}{}", key.0, key.1);
        !text.contains(char::is_numeric)
            && (count > 1 || key.1.is_empty() || text.contains(is_unit_sign))
    };
    let refusal = |what: &str| ReadError::about(&rows[0].text, what).at(rows[0].number);
    let mixed = "starts rows with different labels or units, which may not be one set; choose a --column \
        to read them all, or give --skip N if the first are titles";
    let are_names = values.len() > 1
        && values.iter().all(Parts::has_name)
        && differ(keys.clone())
        && are_evenly_spaced(rows);
    match commonest(keys) {
        Some((key, count)) if 2 * count > values.len() && is_unit(&key, count) => {
            spelling.key = Some(key)
        }
        _ if are_names && delimiter == Delimiter::Nothing => spelling.key = None,
        _ if values.len() > 1 && delimiter == Delimiter::Nothing => return Err(refusal(mixed)),
        _ => {}
    }
    if !has_header && options.column.is_none() && delimiter != Delimiter::Nothing {
        let labels = || {
            rows.iter().map(|row| row.cells.iter().map(|cell| letters_of(cell)).collect::<String>())
        };
        let are_same = commonest(labels()).is_none_or(|(_, count)| count == rows.len());
        if !(are_same
            || differ(labels())
                && are_evenly_spaced(rows)
                && (column > 0 || delimiter != Delimiter::Spaces))
        {
            return Err(refusal(mixed));
        }
    }
    // Elsewhere a comma or a space may separate two numbers.
    let is_closed = matches!(delimiter, Delimiter::Mark(_))
        || spelling.unit().contains(is_unit_sign)
        || rows.iter().all(|row| !row.text.contains(',') || trim(&row.text).starts_with('"'))
            && !values.iter().any(|value| value.number.contains(' '));
    spelling.has_spaces |= is_closed;
    if is_closed && options.comma.is_none() {
        spelling.notation = notation(rows, &values, delimiter).ok_or_else(|| {
            let row =
                rows.iter().find(|row| row.cells[column].contains(['.', ','])).unwrap_or(&rows[0]);
            ReadError::about(&row.cells[column], AMBIGUOUS).at(row.number)
        })?;
    }
    Ok(spelling)
}

/// The notation that fits all the numbers of the table, or else those of the column. `None` if two
/// fit and give different values.
fn notation(rows: &[&Line], values: &[Parts], delimiter: Delimiter) -> Option<Notation> {
    let cells = rows
        .iter()
        .flat_map(|row| &row.cells)
        .filter(|cell| cell.contains(['.', ',']) && cell.len() < 40);
    let others: Vec<Parts> = cells
        .filter_map(|cell| Parts::of(cell))
        .filter(|parts| parts.key().0.chars().count() < 2)
        .collect();
    let rules_out = |notation: Notation, numbers: &[Parts]| {
        let other = if notation == Notation::Point { Notation::Comma } else { Notation::Point };
        numbers
            .iter()
            .any(|one| notation.parse(&one.number).is_err() && other.parse(&one.number).is_ok())
    };
    let has = |mark: char| values.iter().any(|value| value.number.contains(mark));
    // A program that prints `12.500` prints `950.000` too, so beside `950` it may be thousands.
    let looks_grouped = values.iter().any(|value| !value.number.contains('.'))
        && values.iter().any(|value| value.number.contains('.') && value.number.ends_with('0'));
    let evidence = [values, &others]
        .map(|numbers| [Notation::Point, Notation::Comma].map(|one| rules_out(one, numbers)));
    match evidence {
        [[true, false], _] | [[false, false], [true, false]] => Some(Notation::Comma),
        [[false, true], _] | [[false, false], [false, true]] => Some(Notation::Point),
        [[false, false], _]
            if has(',') || has('.') && (looks_grouped || delimiter == Delimiter::Mark(b';')) =>
        {
            None
        }
        _ => Some(Notation::Plain),
    }
}

/// The letters of each text with a summary word that most rows have, as in `Total face down: 12`.
pub(super) fn usual_texts(rows: &[&Line]) -> Vec<String> {
    let width = rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
    let usual = |column| {
        commonest(filled(rows, column).filter(|cell| has_summary_word(cell)).map(letters_of))
    };
    (0..width)
        .filter_map(usual)
        .filter(|(_, count)| 2 * count > rows.len())
        .map(|(text, _)| text)
        .collect()
}

fn commonest<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: HashMap<T, usize> = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count)
}

fn differ<T: Hash + Eq>(items: impl Iterator<Item = T>) -> bool {
    commonest(items).is_none_or(|(_, count)| count == 1)
}

/// A title such as `Report 2026` looks like a name and a value, but for the blank line under it.
fn are_evenly_spaced(rows: &[&Line]) -> bool {
    rows.iter().skip(2).all(|row| row.is_apart == rows[1].is_apart)
}
