//! Finding the one reading of a file from its head, or refusing it. Each rule of docs/stats.md is
//! one function.
//!
//! | Rule | Function |
//! |---|---|
//! | 1. A list | [`list::as_list`] |
//! | 2. A table | [`table::separator`] |
//! | 3. The header | [`table::header`] |
//! | 4. No number is passed over | [`titles`] |
//! | 5. One spelling | [`column::spelling`] |
//! | 6. The column | [`column::choose`] |
//! | 7. Totals | [`super::totals`], as each row is read |

mod column;
mod list;
mod sample;
mod table;

use std::io::{BufRead, BufReader, Cursor, Read};

use fearless_simd::Level;

use super::counts::Counts;
use super::dialect::{Dialect, Layout, Table};
use super::message::ReadError;
use super::options::ReadOptions;
use super::spelling::Spelling;
use super::split::Delimiter;
use super::text::trim;
use sample::{Head, LONGEST_LINE, Line, sample};

const HEAD_BYTES: usize = 256 * 1024;

/// The dialect of `source`, what is passed over above its data, and that data.
pub(super) fn start<R: Read>(
    source: R,
    options: &ReadOptions,
) -> Result<(Dialect<'_>, Counts, impl Read + use<R>), ReadError> {
    let mut source = BufReader::new(source);
    skip_lines(&mut source, options.skip)?;
    let mut head = Vec::new();
    let is_all = source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)? < HEAD_BYTES;
    // A row that the head cuts short is left out, unless there is more than enough of it.
    let whole = head.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |last| last + 1);
    let length = if is_all || head.len() - whole > LONGEST_LINE { head.len() } else { whole };
    let text = [&head[..length], b"\n"].concat();

    let lines = sample((&text, is_all), Delimiter::Nothing, options);
    let (mut dialect, mut rows, first) = match list::as_list(&lines, options) {
        Some((list, first)) => {
            let first = titles(&lines, first);
            let name = first.checked_sub(1).map(|above| lines[above].cells[0].clone());
            let name = name.filter(|_| lines.get(first).is_some_and(|line| !line.is_apart));
            table::refuse_doubtful_header(&lines[first..], 0, options)?;
            (Dialect { name, ..dialect(Layout::List(list), options) }, lines, first)
        }
        None => as_table((&text, is_all), lines, options)?,
    };
    rows.truncate(first);
    dialect.allows_quick &= dialect.spelling.is_plain();
    let mut above = Counts::default();
    for row in rows.iter().filter(|row| row.filled() > 0) {
        above.lines = row.number - 1;
        match dialect.headings.iter().position(|heading| heading == trim(&row.text)) {
            None => above.note("a title", &row.text),
            Some(0) if !row.has_number() => {}
            Some(_) => above.note("a heading", &row.text),
        }
    }
    let (offset, lines) = rows.last().map_or((0, options.skip), |row| row.end);
    above.lines = lines;
    head.drain(..offset.min(head.len()));
    // A terminal must not be read again after its end.
    Ok((dialect, above, Cursor::new(head).chain(source.take(if is_all { 0 } else { u64::MAX }))))
}

fn skip_lines(source: &mut impl BufRead, mut lines: u64) -> std::io::Result<()> {
    let mut previous = 0;
    while let Some(&byte) = source.fill_buf()?.first() {
        let ends_crlf = previous == b'\r' && byte == b'\n';
        if lines == 0 && !ends_crlf {
            break;
        }
        lines -= u64::from(b"\r\n".contains(&byte) && !ends_crlf);
        previous = byte;
        source.consume(1);
    }
    Ok(())
}

fn dialect(layout: Layout, options: &ReadOptions) -> Dialect<'_> {
    let (spelling, headings) = (Spelling::new(options), Vec::new());
    Dialect {
        options,
        layout,
        spelling,
        name: None,
        headings,
        allows_quick: true,
        level: Level::new(),
    }
}

/// The dialect, the sampled rows, and how many of them lie above the data.
fn as_table<'a>(
    head: Head,
    lines: Vec<Line>,
    options: &'a ReadOptions,
) -> Result<(Dialect<'a>, Vec<Line>, usize), ReadError> {
    let mut grid = table::separator(head, lines, options);
    let (header, mut first) = table::header(&mut grid)?;
    let table::Grid { delimiter, rows, width, .. } = grid;
    let names = header.map_or(&[][..], |header| &rows[header].cells);
    let is_data = |row: &&Line| {
        row.fits(width) && header.is_none_or(|at| trim(&rows[at].text) != trim(&row.text))
    };
    let data: Vec<&Line> = rows[first..].iter().filter(is_data).collect();
    let column = column::choose(&data, names, width, options)?;
    let spelling = column::spelling(&data, column, delimiter, header.is_some(), options)?;
    let mut headings = Vec::new();
    if let Some(header) = header {
        let is_heading = |row: &&Line| row.fits(width) && !row.has_number() && row.filled() > 0;
        let more = rows[header + 1..first].iter().take_while(is_heading);
        // A row with a missing value is data, to be counted.
        first = header
            + 1
            + more
                .take_while(|row| !row.cells[column].is_empty() || row.cells[0].is_empty())
                .count();
        headings.extend(rows[header..first].iter().map(|row| trim(&row.text).to_owned()));
    } else {
        table::refuse_doubtful_header(&rows[first..], column, options)?;
    }
    let layout =
        Layout::Table(Table { delimiter, width, column, usual_texts: column::usual_texts(&data) });
    let name = names.get(column).cloned();
    // A repeat of a header such as 2019 would pass for a row.
    let allows_quick = !name
        .as_ref()
        .is_some_and(|name| name.ends_with(char::is_numeric) && spelling.read(name).is_ok());
    Ok((
        Dialect { spelling, name, headings, allows_quick, ..dialect(layout, options) },
        rows,
        first,
    ))
}

/// Rule 4, without a header: how many of the rows above the `first` of the data are titles. One with
/// a number must have a word too, and a blank line or a heading below it.
fn titles(rows: &[Line], first: usize) -> usize {
    let is_heading = |row: &Line| !row.has_number() && row.filled() > 0;
    let is_title = |index: usize| {
        let has_word = rows[index]
            .text
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| word.len() > 2);
        let is_above_blank = rows.iter().take(first + 1).skip(index + 1).any(|row| row.is_apart);
        let is_set_off = is_above_blank || rows[index + 1..first].iter().any(is_heading);
        !rows[index].has_number() || is_set_off && (has_word || rows[index].text.contains('='))
    };
    let titles = (0..first).take_while(|&index| is_title(index)).count();
    // Missing values under the last title are data.
    rows[..titles].iter().rposition(|row| row.filled() > 0).map_or(0, |last| last + 1)
}
