//! Rules 2 and 3: a table's separator, and its header.

use std::cmp::Reverse;

use super::list::is_number;
use super::sample::{Head, Line, counts_up, sample};
use super::titles;
use crate::read::message::ReadError;
use crate::read::options::{Comma, ReadOptions};
use crate::read::spelling::{Notation, Parts, is_unit_sign};
use crate::read::split::Delimiter::{self, Gaps, Mark, Nothing, Spaces};
use crate::read::text::is_date_or_time;

/// Those least likely to occur inside a cell come first.
const DELIMITERS: [Delimiter; 6] = [Mark(b'\t'), Mark(b';'), Mark(b','), Mark(b'|'), Spaces, Gaps];

/// The sampled rows, as one delimiter splits them.
pub(super) struct Grid {
    pub(super) delimiter: Delimiter,
    pub(super) rows: Vec<Line>,
    pub(super) width: usize,
    /// The row that holds the name given to `--column`.
    named: Option<usize>,
    /// Whether it has that column, by name or by number.
    has_column: bool,
}

impl Grid {
    /// Its width is that of most rows with a number, unless the named row has one that fits some.
    fn new(delimiter: Delimiter, rows: Vec<Line>, options: &ReadOptions) -> Self {
        let mut widths: Vec<usize> =
            rows.iter().filter(|row| row.has_number()).map(|row| row.cells.len()).collect();
        widths.sort_unstable();
        let width =
            widths.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(1, |same| same[0]);
        let number: Option<usize> = options.column.as_ref().and_then(|name| name.parse().ok());
        let is_numbered = number.is_some_and(|number| number <= width);
        let wanted = options.column.as_ref().filter(|_| !is_numbered);
        let holds_name = |row: &Line| {
            row.cells
                .iter()
                .any(|cell| wanted.is_some_and(|name| cell.to_lowercase() == name.to_lowercase()))
        };
        let own_width = |row: &Line| if row.fits(width) { width } else { row.cells.len() };
        let heads_rows = |&at: &usize| {
            let fits = |row: &Line| row.has_number() && row.fits(own_width(&rows[at]));
            let (above, below) = (&rows[..at], &rows[at + 1..]);
            // A name such as 2019 may also be a value, but then it has data above it.
            holds_name(&rows[at])
                && !(number.is_some() && above.iter().any(fits))
                && (below.iter().any(fits) || !below.iter().any(Line::has_number))
        };
        let named = (0..rows.len()).find(heads_rows);
        let width = named.map_or(width, |at| own_width(&rows[at]));
        Self { delimiter, width, rows, named, has_column: is_numbered || named.is_some() }
    }

    /// Whether most rows with a number have its width, or it has the named row.
    fn is_table(&self) -> bool {
        let with_numbers = || self.rows.iter().filter(|row| row.has_number());
        let fitting = with_numbers().filter(|row| row.fits(self.width)).count();
        self.width > 1 && (self.named.is_some() || 2 * fitting > with_numbers().count())
    }
}

/// Rule 2: the separator that gives the most rows one width. Without one, each line is one cell.
pub(super) fn separator(head @ (text, _): Head, lines: Vec<Line>, options: &ReadOptions) -> Grid {
    let whole_lines = Grid::new(Nothing, lines, options);
    let values: Vec<&str> =
        whole_lines.rows.iter().filter(|row| row.has_number()).map(|row| &*row.text).collect();
    let most_are = |test: &dyn Fn(&str) -> bool| {
        2 * values.iter().filter(|text| test(text)).count() > values.len()
    };
    let are_amounts = most_are(&|text| text.contains(is_unit_sign) && has_one_number(text, true));
    let are_single =
        most_are(&|text| has_one_number(text, are_amounts || options.has_marks_in_numbers()));
    let is_spaced_list = |text: &str| {
        text.trim().contains(' ')
            && text.split_whitespace().all(|word| is_number(word) && !word.ends_with(','))
    };
    let separates = |delimiter: &Delimiter| match *delimiter {
        // Every comma may lie inside a number.
        Mark(b',') if most_are(&is_spaced_list) => false,
        Mark(b',') if are_amounts || options.has_marks_in_numbers() => {
            text.windows(2).any(|pair| pair[1] == b',' && !pair[0].is_ascii_digit())
                || !are_single && options.column.is_none()
        }
        Mark(mark) => text.contains(&mark),
        _ => !are_single || options.column.is_some(),
    };
    let grids = DELIMITERS
        .into_iter()
        .filter(separates)
        .map(|one| Grid::new(one, sample(head, one, options), options));
    let best = grids.filter(Grid::is_table).min_by_key(|grid| {
        let fitting = grid.rows.iter().filter(|row| row.fits(grid.width)).count();
        Reverse((grid.has_column, matches!(grid.delimiter, Mark(_)), fitting))
    });
    best.filter(|grid| grid.has_column || whole_lines.named.is_none()).unwrap_or(whole_lines)
}

/// Whether `text` is one number with perhaps a label or a unit. With `has_marks`, that number may
/// have commas and spaces in it.
fn has_one_number(text: &str, has_marks: bool) -> bool {
    let notations =
        if has_marks { &[Notation::Point, Notation::Comma][..] } else { &[Notation::Plain] };
    Parts::of(text).is_some_and(|parts| {
        notations.iter().any(|notation| notation.parse(&parts.number).is_ok())
            && (has_marks || !parts.number.contains(' '))
            && (!parts.after.contains(char::is_numeric) || parts.has_name())
    })
}

/// Rule 3: the header if there is one, and the first row of data.
pub(super) fn header(grid: &mut Grid) -> Result<(Option<usize>, usize), ReadError> {
    let Grid { delimiter, ref rows, width, named, .. } = *grid;
    let is_value = |cell: &String| {
        cell.chars().find(|letter| letter.is_alphanumeric()).is_some_and(char::is_numeric)
            && !is_date_or_time(cell)
    };
    let start = named.map_or(0, |header| header + 1);
    let first_where = |test: &dyn Fn(&Line) -> bool| {
        (start..rows.len()).find(|&at| rows[at].fits(width) && test(&rows[at]))
    };
    let first = first_where(&|row| width > 1 && row.cells.iter().any(is_value))
        .or_else(|| {
            first_where(&|row| width > 1 && row.has_number() || has_one_number(&row.text, true))
        })
        .unwrap_or(if named.is_some() { rows.len() } else { 0 });
    if named.is_some() {
        return Ok((named, first));
    } else if let [top, next, ..] = &rows[first..]
        && width > 1
        && has_numbers_for_names(top, next)
    {
        return Ok((Some(first), first + 1));
    }
    // Some programs end each row with a mark, but not the header.
    let is_over_data = |row: &Line| {
        row.fits(width) || rows[first].fits(row.cells.len()) && row.cells.len() + 1 == width
    };
    let run = (0..first)
        .rev()
        .take_while(|&at| is_over_data(&rows[at]) && (at + 1 == first || !rows[at + 1].is_apart));
    if let Some(header) =
        run.max_by_key(|&at| rows[at].filled()).filter(|&at| width > 1 && rows[at].filled() > 0)
    {
        grid.width = width.min(rows[header].cells.len());
        return Ok((Some(header), first));
    }
    let first = titles(rows, first);
    match &rows[first.saturating_sub(1)..] {
        [above, top, ..]
            if first > 0 && matches!(delimiter, Mark(_)) && above.filled() > 1 && !top.is_apart =>
        {
            let advice = format!("give --skip {} and choose a --column by number", above.number);
            let what = format!("may be a header, but does not fit the rows under it; {advice}");
            Err(ReadError::about(&above.text, what).at(above.number))
        }
        _ => Ok((None, first)),
    }
}

fn numbers_of(row: &Line) -> Vec<&str> {
    row.cells.iter().map(String::as_str).filter(|cell| cell.starts_with(char::is_numeric)).collect()
}

fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

/// Whether `top` has consecutive years, or numbers its columns from 0, and the `next` row does not.
fn has_numbers_for_names(top: &Line, next: &Line) -> bool {
    let (names, values) = (numbers_of(top), numbers_of(next));
    let are_years =
        names.iter().all(|name| is_year(name)) && !values.iter().all(|cell| is_year(cell));
    let has_corner = top.cells[0].is_empty() && !next.cells[0].is_empty();
    let are_from_zero = top.cells[0] == "0" && next.cells[0] != "1" && !counts_up(values);
    has_corner && names == ["0"] || counts_up(names) && (are_years || has_corner || are_from_zero)
}

/// The end of rule 3: the first of `rows` is refused if it may be a header as well as data.
pub(super) fn refuse_doubtful_header(
    rows: &[Line],
    column: usize,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    let [top, next, ..] = rows else { return Ok(()) };
    let has_four_digits = |cell: &String| cell.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let is_lone_year = top.cells.get(column).is_some_and(|cell| is_year(cell))
        && !rows[1..].iter().filter_map(|row| row.cells.get(column)).any(has_four_digits);
    let is_over_number = |(above, below): (&String, &String)| {
        above.starts_with(char::is_alphabetic) && is_number(below)
    };
    let has_corner = top.cells[0].is_empty() && next.filled() > 1 && !next.cells[0].is_empty();
    let has_names = top.cells.len() > 1
        && (has_corner || top.cells.iter().zip(&next.cells).any(is_over_number));
    let is_numbered =
        numbers_of(top).len() > 2 && counts_up(numbers_of(top)) && !counts_up(numbers_of(next));
    if !(is_lone_year || has_names || is_numbered) || options.comma == Some(Comma::List) {
        return Ok(());
    }
    let advice = format!("give --skip {} if so, or --comma list if it is data", top.number);
    Err(ReadError::about(&top.text, format!("may be a header; {advice}")).at(top.number))
}
