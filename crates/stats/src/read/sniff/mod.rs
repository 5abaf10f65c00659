//! Finding the one reading of a file from its head, or refusing it. Each rule of docs/stats.md is
//! one function.
//!
//! | Rule | Function |
//! |---|---|
//! | 1. A list | [`list::as_list`] |
//! | 2. A table | [`table::separator`] |
//! | 3. The header | [`header::find`] |
//! | 4. No number is passed over | [`header::titles`] |
//! | 5. One spelling | [`column::spelling`] |
//! | 6. The column | [`column::choose`] |
//! | 7. Totals | [`super::totals`], as each row is read |

mod column;
mod header;
mod list;
mod sample;
mod table;

use std::io::{BufReader, Cursor, Read};

use super::counts::Counts;
use super::dialect::{Dialect, Layout, Table};
use super::message::ReadError;
use super::options::ReadOptions;
use super::split::Delimiter;
use super::text::trim;
use sample::{Head, Line};
use table::Grid;

/// The dialect of `source`, what is passed over above its data, and that data.
pub(super) fn start<R: Read>(
    source: R,
    options: &ReadOptions,
) -> Result<(Dialect<'_>, Counts, impl Read + use<R>), ReadError> {
    let mut source = BufReader::new(source);
    let mut head = Head::read(&mut source, options)?;
    let mut lines = head.sample(Delimiter::Nothing);
    let (dialect, rows_above) = match list::as_list(&lines, options) {
        Some((list, first)) => {
            let data = lines.split_off(header::titles(&lines, first));
            header::refuse_if_doubtful(&data, 0, options)?;
            let heading = lines
                .last()
                .filter(|_| data.first().is_some_and(|line| !line.is_apart));
            let name = heading.map(|line| line.cells[0].clone());
            (
                Dialect {
                    name,
                    ..Dialect::new(Layout::List(list), options)
                },
                lines,
            )
        }
        None => as_table(table::separator(&head, lines), options)?,
    };
    let mut above = Counts::default();
    for row in rows_above.iter().filter(|row| row.filled() > 0) {
        above.lines = row.number - 1;
        match dialect
            .headings
            .iter()
            .position(|heading| heading == trim(&row.text))
        {
            None => above.note("a title", &row.text),
            Some(0) if !row.has_number() => {}
            Some(_) => above.note("a heading", &row.text),
        }
    }
    let (offset, lines) = rows_above.last().map_or((0, options.skip), |row| row.end);
    head.bytes.drain(..offset.min(head.bytes.len()));
    // A terminal must not be read again after its end.
    let rest = source.take(if head.is_all { 0 } else { u64::MAX });
    Ok((
        dialect,
        Counts { lines, ..above },
        Cursor::new(head.bytes).chain(rest),
    ))
}

/// The dialect, and the rows above the data.
fn as_table(mut grid: Grid, options: &ReadOptions) -> Result<(Dialect<'_>, Vec<Line>), ReadError> {
    let (header, mut first) = header::find(&mut grid)?;
    let Grid {
        delimiter,
        mut rows,
        width,
        ..
    } = grid;
    let names = header.map_or(&[][..], |header| &rows[header].cells);
    let is_repeat = |row: &Line| header.is_some_and(|at| trim(&rows[at].text) == trim(&row.text));
    let data: Vec<&Line> = rows[first..]
        .iter()
        .filter(|row| row.fits(width) && !is_repeat(row))
        .collect();
    let column = column::choose(&data, names, width, options)?;
    let table = Table {
        delimiter,
        width,
        column,
        usual_texts: column::usual_texts(&data),
    };
    let spelling = column::spelling(&data, &table, header.is_some(), options)?;
    let mut dialect = Dialect {
        spelling,
        ..Dialect::new(Layout::Table(table), options)
    };
    if let Some(header) = header {
        // A row with a missing value is data, to be counted.
        let has_gap = |row: &Line| row.cells[column].is_empty() && !row.cells[0].is_empty();
        let is_heading = |row: &&Line| row.fits(width) && row.is_heading() && !has_gap(row);
        first = header
            + 1
            + rows[header + 1..first]
                .iter()
                .take_while(is_heading)
                .count();
        dialect.headings = rows[header..first]
            .iter()
            .map(|row| trim(&row.text).into())
            .collect();
        dialect.name = names.get(column).cloned();
    } else {
        header::refuse_if_doubtful(&rows[first..], column, options)?;
    }
    rows.truncate(first);
    Ok((dialect, rows))
}
