//! Finding the one reading of a file from its head, or refusing it. docs/stats.md has the rules.
//!
//! | Rule | Function |
//! |---|---|
//! | 1. A list | [`list::find`], with [`evidence`] |
//! | 2. A table | [`grid::find`], with [`fit`] |
//! | 3. The header | [`header::find`], with [`doubt`] |
//! | 4. No number is passed over | [`titles::count`] |
//! | 5. One spelling | [`spelling::find`] |
//! | 6. The column | [`column::choose`], with [`wanted`] |
//! | 7. Summary rows | [`totals::count_on_top`], and [`super::totals`] at the end of the file |

mod column;
mod doubt;
mod evidence;
mod fit;
mod grid;
mod header;
mod list;
mod sample;
mod spelling;
mod titles;
mod totals;
mod wanted;

use super::counts::Counts;
use super::dialect::{Dialect, Structure, Table};
use super::head::Head;
use super::message::{ReadError, Skipped};
use super::split::Delimiter;
use super::text::trim;
use super::totals::label::Usual;
use grid::Grid;
use list::Found;
use sample::SampleRow;

/// How a file is to be read, and from where.
pub(super) struct Start<'a> {
    pub(super) dialect: Dialect<'a>,
    /// What is passed over above the data.
    pub(super) above: Counts,
    /// Where the data starts in the head.
    pub(super) offset: usize,
}

pub(super) fn start<'a>(head: &Head<'a>) -> Result<Start<'a>, ReadError> {
    let lines = sample::of(head, Delimiter::Nothing);
    match list::find(&lines, head.options) {
        Some(found) => start_list(head, &lines, found),
        None => start_table(head, &grid::find(head, lines)),
    }
}

fn start_list<'a>(
    head: &Head<'a>,
    lines: &[SampleRow],
    found: Found,
) -> Result<Start<'a>, ReadError> {
    let mut titles = titles::count(lines, found.first);
    if titles == 0 && found.list.is_lone && found.first > 0 && titles::is_line_of_words(&lines[0]) {
        titles = 1 + titles::count(&lines[1..], found.first - 1);
    }
    let (above, data) = lines.split_at(titles);
    doubt::refuse_header(data, 0, head.options)?;

    let mut start = Start::new(Dialect::new(Structure::List(found.list), head.options));
    let is_directly_below = data.first().is_some_and(|line| !line.is_apart);
    let heading = above
        .last()
        .filter(|line| is_directly_below && line.is_heading());
    start.dialect.name = heading.map(|line| line.value(0).to_owned());
    start.pass_over(above, Skipped::Title);
    Ok(start)
}

fn start_table<'a>(head: &Head<'a>, grid: &Grid) -> Result<Start<'a>, ReadError> {
    let options = head.options;
    let top = header::find(grid)?;
    let header = top.header.map(|index| &grid.rows[index]);
    let names = header.map_or(Vec::new(), SampleRow::texts);
    let data: Vec<&SampleRow> = grid.rows[top.first..]
        .iter()
        .filter(|row| row.fits(top.width) && !row.repeats(header))
        .collect();
    let column = column::choose(&data, &names, top.width, options)?;
    let has_header_and_marks = header.is_some() && matches!(grid.delimiter, Delimiter::Mark(_));
    let table = Table {
        delimiter: grid.delimiter,
        width: top.width,
        column,
        may_be_short: has_header_and_marks && !fit::has_shifted_row(&data, top.width),
        usual: Usual::default(),
    };
    if header.is_none() {
        spelling::refuse_mixed_labels(&data, &table, options)?;
    }
    let mut dialect = Dialect::new(Structure::Table(table.clone()), options);
    dialect.spelling = spelling::find(&data, &table, options)?;
    dialect.name = names.get(column).map(|&name| name.to_owned());

    let heading_rows = top.headings(grid, column);
    let titles = &grid.rows[..heading_rows.start];
    let rows = &grid.rows[heading_rows.end..];
    let headings = &grid.rows[heading_rows];
    dialect.headings = headings
        .iter()
        .map(|row| trim(&row.text).to_owned())
        .collect();
    dialect.layout = Structure::Table(Table {
        usual: totals::find_usual(&dialect, rows),
        ..table
    });
    if header.is_none() {
        doubt::refuse_header(rows, column, options)?;
        doubt::refuse_title(rows, &dialect.spelling)?;
    }
    let summary_rows = totals::count_on_top(&dialect, rows, head)?;

    let mut start = Start::new(dialect);
    start.pass_over(titles, Skipped::Title);
    start.pass_over_headings(headings);
    start.pass_over(&rows[..summary_rows], Skipped::Totals);
    Ok(start)
}

impl<'a> Start<'a> {
    /// The start of a file whose data begins with its head.
    fn new(dialect: Dialect<'a>) -> Self {
        let mut above = Counts::default();
        above.lines = dialect.options.skip;
        Self {
            dialect,
            above,
            offset: 0,
        }
    }

    /// Moves below `rows`, with a note that they were skipped as this `kind` of thing.
    fn pass_over(&mut self, rows: &[SampleRow], kind: Skipped) {
        for row in rows {
            if row.filled() > 0 {
                self.above.lines = row.number - 1;
                self.above.note(kind, &row.text);
            }
            self.move_below(row);
        }
    }

    /// A header of words needs no note, since it can hide no number.
    fn pass_over_headings(&mut self, headings: &[SampleRow]) {
        match headings {
            [header, more @ ..] if !header.has_number() => {
                self.move_below(header);
                self.pass_over(more, Skipped::Heading);
            }
            _ => self.pass_over(headings, Skipped::Heading),
        }
    }

    fn move_below(&mut self, row: &SampleRow) {
        self.above.lines = row.last_number;
        self.offset = row.end;
    }
}
