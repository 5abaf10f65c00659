//! Deciding from the first lines where the data starts and how it is laid out.

use super::header::{Header, column_number};
use super::loose::Loose;
use super::parser::Line;
use super::split::{Delimiter, fits, used_width};
use super::table::Table;
use super::{Comma, ReadError, ReadOptions, cell, quote};

const QUOTED_TITLES: usize = 5;

pub(super) enum Layout {
    Loose(Loose),
    Table(Table),
}

/// The layout of the data, and its lines among `lines`. What is skipped goes into `notes`.
pub(super) fn decide<'a>(
    lines: &'a [Line],
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Layout, &'a [Line]), ReadError> {
    let declared = lines.first().and_then(|line| Delimiter::declared_by(&line.text));
    let lines = &lines[usize::from(declared.is_some())..];
    let delimiters = declared.as_ref().map_or(&Delimiter::ALL[..], std::slice::from_ref);
    let wanted = options.column.as_deref();

    if let Some(header) = delimiters.iter().find_map(|&mark| Header::find(lines, mark, wanted)) {
        let line = lines[header.index].number;
        let column = header.choose(wanted, line)?;
        note_titles(&lines[..header.index], notes);
        let described = header.describe(column);
        match wanted {
            None => notes.push(format!("reading column {described}, the only numeric one")),
            Some(wanted) if wanted.trim().parse::<usize>().is_ok() => {
                notes.push(format!("reading column {described}, as named on line {line}"));
            }
            Some(_) => {}
        }
        let table = Table::new(header.delimiter, header.names.len(), column, options.comma);
        let body = &lines[header.index + 1..];
        let rules = body.iter().take_while(|line| is_rule(&line.text)).count();
        return Ok((Layout::Table(table), &body[rules..]));
    }

    let (layout, start) = match wanted {
        Some(wanted) if !lines.is_empty() => {
            let (table, start) =
                table_without_header(lines, delimiters, wanted, options.comma, notes)?;
            (Layout::Table(table), start)
        }
        _ => {
            let above = lines.iter().take_while(|line| is_title(&line.text)).count();
            // Empty cells under the last title are missing values.
            let start = lines[..above]
                .iter()
                .rposition(|line| !is_empty_row(&line.text))
                .map_or(0, |last| last + 1);
            if let Some([above, first, ..]) = start.checked_sub(1).map(|last| &lines[last..]) {
                refuse_mismatched_header(above, first)?;
            }
            let is_list = declared == Some(Delimiter::Mark(b',')) || is_one_list(&lines[start..]);
            (Layout::Loose(Loose::new(options.comma, is_list)), start)
        }
    };
    let (titles, data) = lines.split_at(start);
    if let ([first, ..], []) = (titles, data) {
        let has_values = first.text.contains(char::is_numeric);
        let hint =
            if has_values { "; for a table without a header, choose a --column" } else { "" };
        let cause =
            format!("{} is not a number, and no numbers follow it{hint}", quote(&first.text));
        return Err(ReadError::at(first.number, cause));
    }
    note_titles(titles, notes);
    Ok((layout, data))
}

/// Tabs or semicolons in both lines make a table, whose columns must not be read as one set just
/// because its header has more or fewer cells than its rows.
fn refuse_mismatched_header(above: &Line, first: &Line) -> Result<(), ReadError> {
    for delimiter in [Delimiter::Mark(b'\t'), Delimiter::Mark(b';')] {
        let widths =
            [above, first].map(|line| used_width(&delimiter.split(cell::trim(&line.text))));
        if widths.iter().all(|&width| width > 1) {
            let cause = format!(
                "{} looks like a header, but does not match the rows under it; \
                 give --skip {} and choose a --column by number",
                quote(&above.text),
                above.number
            );
            return Err(ReadError::at(above.number, cause));
        }
    }
    Ok(())
}

/// The table, and the index of its first row.
fn table_without_header(
    lines: &[Line],
    delimiters: &[Delimiter],
    wanted: &str,
    comma: Option<Comma>,
    notes: &mut Vec<String>,
) -> Result<(Table, usize), ReadError> {
    let splits_most = |delimiter: &Delimiter| {
        let split = lines.iter().filter(|line| delimiter.split(&line.text).len() > 1).count();
        2 * split >= lines.len()
            && (*delimiter != Delimiter::Mark(b',') || commas_delimit(lines, comma))
    };
    let delimiter = delimiters.iter().copied().find(splits_most).unwrap_or(Delimiter::Spaces);
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| delimiter.split(&line.text)).collect();
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let first_data = lines.iter().position(|line| !is_title(&line.text));
    let width = first_data
        .map_or_else(|| *widths.select_nth_unstable(rows.len() / 2).1, |first| rows[first].len());
    let Some(column) = column_number(wanted, width) else {
        return Err(ReadError(format!(
            "there is no column {}: no header has that name, \
             and --column takes a number up to {width}",
            quote(wanted)
        )));
    };
    let is_above_data = |&(line, row): &(&Line, &Vec<&str>)| {
        let holds_value =
            fits(row, width) && (cell::looks_numeric(row[column]) || cell::is_missing(row[column]));
        is_title(&line.text) && !holds_value
    };
    let start = lines.iter().zip(&rows).take_while(is_above_data).count();
    if let Some(Line { number, text }) = lines.get(start).filter(|line| is_title(&line.text)) {
        notes.push(format!("found no header, so line {number} is read as data: {}", quote(text)));
    }
    Ok((Table::new(delimiter, width, column, comma), start))
}

/// In `1 2,5` the comma may be part of a number, with spaces as the delimiter.
fn commas_delimit(lines: &[Line], comma: Option<Comma>) -> bool {
    let is_inside_number = |line: &Line| {
        let words = Delimiter::Spaces.split(&line.text);
        (words.len() > 1 || comma.is_some()) && words.into_iter().any(cell::is_comma_number)
    };
    comma == Some(Comma::List)
        || lines.iter().any(|line| line.text.contains(",\""))
        || !lines.iter().any(is_inside_number)
}

/// Whether a line above the data is text about it, rather than a spoiled value.
fn is_title(line: &str) -> bool {
    let parts = line.split(|letter: char| letter.is_whitespace() || ",;|".contains(letter));
    let parts: Vec<&str> = parts
        .filter(|part| !cell::unwrap(part).is_empty())
        .take_while(|&part| part != "#")
        .collect();
    let count = |test: fn(&str) -> bool| parts.iter().filter(|part| test(part)).count();
    let (words, numeric) = (count(cell::is_word), count(cell::looks_numeric));
    if words == 0 {
        numeric + count(cell::is_missing) == 0
    } else if cell::looks_numeric(parts[0]) {
        // "100 games of clock", but not "10 ms".
        words > numeric
    } else {
        words >= count(cell::is_number)
    }
}

fn is_empty_row(line: &str) -> bool {
    line.split([',', ';', '\t']).all(|text| cell::unwrap(text).is_empty())
}

fn is_rule(line: &str) -> bool {
    (line.contains("---") || line.contains("===")) && !line.contains(char::is_alphanumeric)
}

/// Whether the data is one line whose commas can only be separators.
fn is_one_list(data: &[Line]) -> bool {
    let [line] = data else { return false };
    let mut words =
        line.text.split([' ', '\t', ';']).take_while(|word| !cell::starts_comment(word));
    !words.any(|word| cell::is_comma_number(word.trim_end_matches(',')))
}

fn note_titles(titles: &[Line], notes: &mut Vec<String>) {
    let titles: Vec<&Line> = titles.iter().filter(|line| !is_empty_row(&line.text)).collect();
    for Line { number, text } in titles.iter().take(QUOTED_TITLES) {
        notes.push(format!("skipped line {number} as a title or header: {}", quote(text)));
    }
    if let [.., last] = &titles[titles.len().min(QUOTED_TITLES)..] {
        notes.push(format!("skipped more text above the data, down to line {}", last.number));
    }
}
