//! Rules 3 and 4: the header, and what else may stand above the data.

use super::list::is_number;
use super::sample::{Line, counts_up};
use super::table::{Grid, has_one_number};
use crate::read::message::ReadError;
use crate::read::options::{Comma, ReadOptions};
use crate::read::split::Delimiter::Mark;
use crate::read::text::is_date_or_time;

/// Rule 3: the header if there is one, and the first row of data.
pub(super) fn find(grid: &mut Grid) -> Result<(Option<usize>, usize), ReadError> {
    let Grid {
        delimiter,
        ref rows,
        width,
        named,
        ..
    } = *grid;
    let is_value = |cell: &String| {
        let first = cell.chars().find(|letter| letter.is_alphanumeric());
        width > 1 && first.is_some_and(char::is_numeric) && !is_date_or_time(cell)
    };
    let may_be_data = |row: &Line| width > 1 && row.has_number() || has_one_number(&row.text, true);
    let below = || (named.map_or(0, |at| at + 1)..rows.len()).filter(|&at| rows[at].fits(width));
    let first = below().find(|&at| rows[at].cells.iter().any(is_value));
    let first = first.or_else(|| below().find(|&at| may_be_data(&rows[at])));
    if named.is_some() {
        return Ok((named, first.unwrap_or(rows.len())));
    }
    let first = first.unwrap_or(0);
    if matches!(&rows[first..], [top, next, ..] if width > 1 && has_numbers_for_names(top, next)) {
        return Ok((Some(first), first + 1));
    }
    // Some programs end each row with a mark, but not the header.
    let lacks_mark = |row: &Line| row.cells.len() + 1 == width && rows[first].fits(width - 1);
    let is_joined = |at: usize| at + 1 == first || !rows[at + 1].is_apart;
    let may_be_header =
        |&at: &usize| (rows[at].fits(width) || lacks_mark(&rows[at])) && is_joined(at);
    let fullest = (0..first)
        .rev()
        .take_while(may_be_header)
        .max_by_key(|&at| rows[at].filled());
    if let Some(header) = fullest.filter(|&at| width > 1 && rows[at].filled() > 0) {
        grid.width = width.min(rows[header].cells.len());
        return Ok((Some(header), first));
    }
    let first = titles(rows, first);
    if let ([.., above], [top, ..], Mark(_)) = (&rows[..first], &rows[first..], delimiter)
        && above.filled() > 1
        && !top.is_apart
    {
        let advice = format!(
            "give --skip {} and choose a --column by number",
            above.number
        );
        return Err(above.refusal(format!(
            "may be a header that does not fit its rows; {advice}"
        )));
    }
    Ok((None, first))
}

fn numbers_of(row: &Line) -> Vec<&str> {
    row.cells
        .iter()
        .map(String::as_str)
        .filter(|cell| cell.starts_with(char::is_numeric))
        .collect()
}

fn is_year(cell: &str) -> bool {
    cell.parse()
        .is_ok_and(|year: u16| (1900..2100).contains(&year))
}

/// Whether `top` leaves a cell empty above the label of the `next` row.
fn has_corner(top: &Line, next: &Line) -> bool {
    top.cells.len() > 1 && top.cells[0].is_empty() && !next.cells[0].is_empty()
}

/// Whether `top` has consecutive years, or numbers its columns from 0, and the `next` row does not.
fn has_numbers_for_names(top: &Line, next: &Line) -> bool {
    let (names, values) = (numbers_of(top), numbers_of(next));
    let are_years = |cells: &[&str]| cells.iter().all(|cell| is_year(cell));
    let names_years = are_years(&names) && !are_years(&values);
    let has_corner = has_corner(top, next);
    let are_from_zero = top.cells[0] == "0" && next.cells[0] != "1" && !counts_up(values);
    has_corner && names == ["0"] || counts_up(names) && (names_years || has_corner || are_from_zero)
}

/// The end of rule 3: the first of `rows` is refused if it may be a header as well as data.
pub(super) fn refuse_if_doubtful(
    rows: &[Line],
    column: usize,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    let [top, next, ..] = rows else { return Ok(()) };
    let has_four_digits = |cell: &String| cell.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let is_lone_year = top.cells.get(column).is_some_and(|cell| is_year(cell))
        && !rows[1..]
            .iter()
            .filter_map(|row| row.cells.get(column))
            .any(has_four_digits);
    let mut pairs = top
        .cells
        .iter()
        .zip(&next.cells)
        .filter(|_| top.cells.len() > 1);
    let has_name =
        pairs.any(|(name, cell)| name.starts_with(char::is_alphabetic) && is_number(cell));
    let [names, values] = [top, next].map(numbers_of);
    let is_numbered = names.len() > 2 && counts_up(names) && !counts_up(values);
    if (is_lone_year || has_name || has_corner(top, next) || is_numbered)
        && options.comma != Some(Comma::List)
    {
        let advice = format!(
            "give --skip {} if so, or --comma list if it is data",
            top.number
        );
        return Err(top.refusal(format!("may be a header; {advice}")));
    }
    Ok(())
}

/// Rule 4, without a header: how many of the rows above the `first` of the data are titles. One with
/// a number must have a word too, and a blank line or a heading below it.
pub(super) fn titles(rows: &[Line], first: usize) -> usize {
    let is_title = |&at: &usize| {
        let mut words = rows[at].text.split(|letter: char| !letter.is_alphabetic());
        let has_word = words.any(|word| word.len() > 2) || rows[at].text.contains('=');
        let is_above_blank = rows
            .iter()
            .take(first + 1)
            .skip(at + 1)
            .any(|row| row.is_apart);
        let is_set_off = is_above_blank || rows[at + 1..first].iter().any(Line::is_heading);
        !rows[at].has_number() || is_set_off && has_word
    };
    let titles = (0..first).take_while(is_title).count();
    // Missing values under the last title are data.
    rows[..titles]
        .iter()
        .rposition(|row| row.filled() > 0)
        .map_or(0, |last| last + 1)
}
