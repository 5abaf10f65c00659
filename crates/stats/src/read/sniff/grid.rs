//! Rule 2: a table has one separator that gives its rows one width.

use std::cmp::Reverse;

use itertools::Itertools;

use super::fit;
use super::sample::{self, SampleRow, commonest};
use super::wanted::Wanted;
use crate::read::head::Head;
use crate::read::notation::{Notation, is_number};
use crate::read::options::ReadOptions;
use crate::read::split::Delimiter::{self, Gaps, Mark, Nothing, Spaces};
use crate::read::text::starts_with_number;
use crate::read::written::{Written, is_full_marks, is_unit_sign};

/// The delimiters that are least likely to occur inside a cell come first.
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
    pub(super) rows: Vec<SampleRow>,
    pub(super) width: usize,
    /// The index of the row that holds the name given to `--column`.
    pub(super) named: Option<usize>,
    /// Whether it has that column, by name or by place.
    has_column: bool,
}

/// How well a grid fits, with what matters most first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_column: bool,
    has_mark: bool,
    fitting_rows: usize,
}

/// The grid in which the most rows have one width. Without one, each of the `lines` is one cell.
pub(super) fn find(head: &Head, lines: Vec<SampleRow>) -> Grid {
    let lines = Grid::new(Nothing, lines, head.options);
    let look = Look::at(&lines, head.options);
    let delimiters = DELIMITERS
        .into_iter()
        .filter(|&delimiter| look.may_separate(delimiter, head));
    let grids =
        delimiters.map(|delimiter| Grid::new(delimiter, sample::of(head, delimiter), head.options));
    match grids
        .filter(Grid::is_table)
        .min_by_key(|grid| Reverse(grid.merit()))
    {
        Some(best) if best.has_column || lines.named.is_none() => best,
        _ => lines,
    }
}

impl Grid {
    /// Its width is that of most rows with a number, unless the named row has one that fits some.
    fn new(delimiter: Delimiter, rows: Vec<SampleRow>, options: &ReadOptions) -> Self {
        let widths = rows
            .iter()
            .filter(|row| row.has_number())
            .map(SampleRow::width);
        let width = commonest(widths).map_or(1, |(width, _)| width);
        let mut grid = Self {
            delimiter,
            rows,
            width,
            named: None,
            has_column: false,
        };
        let wanted = options.column.as_deref().map(Wanted::of);
        if let Some(name) = wanted
            .as_ref()
            .filter(|wanted| wanted.index_within(width).is_none())
        {
            grid.named = grid.find_named_header(name);
        }
        if grid.named.is_none() {
            grid.fit_to_likely_header();
        }
        let place = wanted.and_then(|wanted| wanted.index_within(grid.width));
        grid.has_column = grid.named.is_some() || place.is_some();
        grid
    }

    /// The row with the `wanted` name, which then gives the table its width. One with rows of its
    /// own width under it comes first, since a title may name the columns too.
    fn find_named_header(&mut self, wanted: &Wanted) -> Option<usize> {
        let with_name =
            (0..self.rows.len()).filter(|&index| self.may_be_named_header(index, wanted));
        let with_name = with_name.collect_vec();
        let over_its_rows = with_name.iter().find(|&&index| self.heads_its_rows(index));
        let &header = over_its_rows.or(with_name.first())?;
        let plain_width = over_its_rows.map(|_| self.width_under(&self.rows[header]));
        self.width = fit::to_header(&mut self.rows, header, self.delimiter).or(plain_width)?;
        Some(header)
    }

    /// Where no name says which row is the header, it is the nearest above the values that is wide
    /// enough for them, or else the one directly above.
    fn fit_to_likely_header(&mut self) {
        let has_value = |row: &SampleRow| row.values().any(starts_with_number);
        let Some(first @ 1..) = self.rows.iter().position(has_value) else {
            return;
        };
        if self.rows[first].is_apart || !self.mostly(|row| row.is_split) {
            return;
        }
        let widest = self.rows[first..].iter().map(SampleRow::filled).max();
        let top = self.rows[..first].iter().rposition(|row| row.is_apart);
        let wide_enough =
            (top.unwrap_or(0)..first).rfind(|&row| Some(self.rows[row].filled()) >= widest);
        let header = wide_enough.unwrap_or(first - 1);
        if let Some(width) = fit::to_header(&mut self.rows, header, self.delimiter) {
            self.width = width;
        }
    }

    fn width_under(&self, header: &SampleRow) -> usize {
        if header.fits(self.width) {
            self.width
        } else {
            header.width()
        }
    }

    /// Whether the row at `index` has the `wanted` name, and not as a value among the data.
    fn may_be_named_header(&self, index: usize, wanted: &Wanted) -> bool {
        let header = &self.rows[index];
        let has_name = header.texts().iter().any(|cell| wanted.is_name_of(cell));
        let is_among_data =
            || wanted.may_be_a_value() && has_data(&self.rows[..index], self.width_under(header));
        has_name && !is_among_data()
    }

    /// Whether the row at `index` stands over rows of its own width.
    fn heads_its_rows(&self, index: usize) -> bool {
        let below = &self.rows[index + 1..];
        has_data(below, self.width_under(&self.rows[index]))
            || !below.iter().any(SampleRow::has_number)
    }

    /// Whether `test` holds for most rows with a number.
    fn mostly(&self, test: impl Fn(&SampleRow) -> bool) -> bool {
        let with_numbers = self.rows.iter().filter(|row| row.has_number());
        2 * with_numbers.clone().filter(|row| test(row)).count() > with_numbers.count()
    }

    fn is_table(&self) -> bool {
        self.width > 1 && (self.named.is_some() || self.mostly(|row| row.fits(self.width)))
    }

    fn merit(&self) -> Merit {
        Merit {
            has_column: self.has_column,
            has_mark: matches!(self.delimiter, Mark(_)),
            fitting_rows: self
                .rows
                .iter()
                .filter(|row| row.is_split && row.fits(self.width))
                .count(),
        }
    }
}

fn has_data(rows: &[SampleRow], width: usize) -> bool {
    rows.iter().any(|row| row.has_number() && row.fits(width))
}

/// What most lines look like before they are split.
struct Look {
    /// Whether commas and spaces may stand inside their numbers, as in `$1,250`.
    have_inner_marks: bool,
    have_one_number: bool,
    /// Whether they are like `1,5 2,5`.
    are_spaced_lists: bool,
}

impl Look {
    fn at(lines: &Grid, options: &ReadOptions) -> Self {
        let are_amounts =
            lines.mostly(|line| line.text.contains(is_unit_sign) && has_one_number(&line.text));
        let have_inner_marks = options.has_marks_in_numbers() || are_amounts;
        let has_one = if have_inner_marks {
            has_one_number
        } else {
            has_one_plain_number
        };
        Self {
            have_inner_marks,
            have_one_number: lines.mostly(|line| has_one(&line.text)),
            are_spaced_lists: lines.mostly(|line| is_spaced_list(&line.text)),
        }
    }

    fn may_separate(&self, delimiter: Delimiter, head: &Head) -> bool {
        let is_column_given = head.options.column.is_some();
        match delimiter {
            Mark(b',') if self.are_spaced_lists => false,
            Mark(b',') if self.have_inner_marks => {
                let has_outer_comma = head
                    .bytes
                    .windows(2)
                    .any(|pair| pair[1] == b',' && !pair[0].is_ascii_digit());
                let may_be_pairs = !self.have_one_number && !is_column_given;
                has_outer_comma || may_be_pairs
            }
            Mark(mark) => memchr::memchr(mark, &head.bytes).is_some(),
            Spaces | Gaps | Nothing => !self.have_one_number || is_column_given,
        }
    }
}

fn is_spaced_list(text: &str) -> bool {
    let mut words = text.split_whitespace();
    text.trim().contains(' ') && words.all(|word| is_number(word) && !word.ends_with(','))
}

/// The one number of `text`, which may have a label or a unit too.
fn only_number(text: &str) -> Option<String> {
    let written = Written::of(text)?;
    let has_another = written.after.contains(char::is_numeric)
        && !written.has_name()
        && !is_full_marks(written.after);
    (!has_another).then_some(written.number)
}

/// Whether `text` has one number, in any notation.
pub(super) fn has_one_number(text: &str) -> bool {
    only_number(text).is_some_and(|number| is_number(&number))
}

/// Whether `text` has one number, with no comma or space in it.
fn has_one_plain_number(text: &str) -> bool {
    only_number(text).is_some_and(|number| !number.contains(' ') && Notation::Plain.fits(&number))
}
