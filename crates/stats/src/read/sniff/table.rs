//! Rule 2: a table has one separator that gives its rows one width.

use std::cmp::Reverse;

use super::list::is_number;
use super::sample::{Head, Line, commonest};
use crate::read::options::ReadOptions;
use crate::read::spelling::{Notation, Parts, is_unit_sign};
use crate::read::split::Delimiter::{self, Gaps, Mark, Nothing, Spaces};

/// Those least likely to occur inside a cell come first.
const DELIMITERS: [Delimiter; 6] = [
    Mark(b'\t'),
    Mark(b';'),
    Mark(b','),
    Mark(b'|'),
    Spaces,
    Gaps,
];

/// The sampled rows, as one delimiter splits them.
pub(super) struct Grid {
    pub(super) delimiter: Delimiter,
    pub(super) rows: Vec<Line>,
    pub(super) width: usize,
    /// The row that holds the name given to `--column`.
    pub(super) named: Option<usize>,
    /// Whether it has that column, by name or by number.
    has_column: bool,
}

impl Grid {
    /// Its width is that of most rows with a number, unless the named row has one that fits some.
    fn new(delimiter: Delimiter, rows: Vec<Line>, options: &ReadOptions) -> Self {
        let widths = rows
            .iter()
            .filter(|row| row.has_number())
            .map(|row| row.cells.len());
        let width = commonest(widths).map_or(1, |(width, _)| width);
        let wanted = options.column.as_ref().map(|name| name.to_lowercase());
        let number: Option<usize> = wanted.as_ref().and_then(|name| name.parse().ok());
        let is_numbered = number.is_some_and(|number| number <= width);
        let own_width = |row: &Line| {
            if row.fits(width) {
                width
            } else {
                row.cells.len()
            }
        };
        let heads_rows = |&at: &usize| {
            let fits = |row: &Line| row.has_number() && row.fits(own_width(&rows[at]));
            let (above, below) = (&rows[..at], &rows[at + 1..]);
            // A name such as 2019 may also be a value, but then it has data above it.
            rows[at]
                .cells
                .iter()
                .any(|cell| Some(cell.to_lowercase()) == wanted)
                && !(number.is_some() && above.iter().any(fits))
                && (below.iter().any(fits) || !below.iter().any(Line::has_number))
        };
        let named = (0..rows.len())
            .filter(|_| wanted.is_some() && !is_numbered)
            .find(heads_rows);
        let width = named.map_or(width, |at| own_width(&rows[at]));
        Self {
            delimiter,
            width,
            rows,
            named,
            has_column: is_numbered || named.is_some(),
        }
    }

    /// Whether `test` holds for most rows with a number.
    fn mostly(&self, test: impl Fn(&Line) -> bool) -> bool {
        let with_numbers: Vec<&Line> = self.rows.iter().filter(|row| row.has_number()).collect();
        2 * with_numbers.iter().filter(|row| test(row)).count() > with_numbers.len()
    }

    fn is_table(&self) -> bool {
        self.width > 1 && (self.named.is_some() || self.mostly(|row| row.fits(self.width)))
    }
}

/// The separator that gives the most rows one width. Without one, each line is one cell.
pub(super) fn separator(head @ Head { bytes, options, .. }: &Head, lines: Vec<Line>) -> Grid {
    let lines = Grid::new(Nothing, lines, options);
    let is_amount = |row: &Line| row.text.contains(is_unit_sign) && has_one_number(&row.text, true);
    let has_marks = options.has_marks_in_numbers() || lines.mostly(is_amount);
    let are_single = lines.mostly(|row| has_one_number(&row.text, has_marks));
    let is_spaced_list = |Line { text, .. }: &Line| {
        let mut words = text.split_whitespace();
        text.trim().contains(' ') && words.all(|word| is_number(word) && !word.ends_with(','))
    };
    let separates = |delimiter: &Delimiter| match *delimiter {
        // Every comma may lie inside a number.
        Mark(b',') if lines.mostly(is_spaced_list) => false,
        Mark(b',') if has_marks => {
            bytes
                .windows(2)
                .any(|pair| pair[1] == b',' && !pair[0].is_ascii_digit())
                || !are_single && options.column.is_none()
        }
        Mark(mark) => bytes.contains(&mark),
        _ => !are_single || options.column.is_some(),
    };
    let grid = |delimiter| Grid::new(delimiter, head.sample(delimiter), options);
    let tables = DELIMITERS
        .into_iter()
        .filter(separates)
        .map(grid)
        .filter(Grid::is_table);
    let best = tables.min_by_key(|grid| {
        let fitting = grid.rows.iter().filter(|row| row.fits(grid.width)).count();
        Reverse((grid.has_column, matches!(grid.delimiter, Mark(_)), fitting))
    });
    best.filter(|grid| grid.has_column || lines.named.is_none())
        .unwrap_or(lines)
}

/// Whether `text` is one number with perhaps a label or a unit. With `has_marks`, that number may
/// have commas and spaces in it.
pub(super) fn has_one_number(text: &str, has_marks: bool) -> bool {
    let Some(parts) = Parts::of(text) else {
        return false;
    };
    let is_bare = !parts.number.contains(' ') && Notation::Plain.parse(&parts.number).is_ok();
    (is_bare || has_marks && is_number(&parts.number))
        && (!parts.after.contains(char::is_numeric) || parts.has_name())
}
