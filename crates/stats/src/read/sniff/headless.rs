//! Tables without a header.

use super::header::{column_number, several_columns};
use super::looks::{counts_up, is_candidate, is_empty_row, is_title, is_unit, shape_of};
use super::sample::{Head, Line, Sample};
use crate::read::message::{ReadError, ReadErrorKind, list_columns, quote};
use crate::read::options::Comma;
use crate::read::split::Delimiter;
use crate::read::value::{self, Spelling};

/// What may end the label in `Score: 10` or `x = 10`.
pub(super) const LABEL_ENDS: [Delimiter; 2] = [Delimiter::Mark(b':'), Delimiter::Mark(b'=')];

pub(super) struct Headless<'a> {
    pub(super) sample: Sample<'a>,
    pub(super) width: usize,
    pub(super) column: usize,
    /// The index of the first row of data.
    pub(super) first: usize,
}

impl<'a> Headless<'a> {
    /// The table that has column number `wanted`.
    pub(super) fn with_column(
        head: Head<'a>,
        delimiters: &[Delimiter],
        wanted: &str,
    ) -> Result<Self, ReadError> {
        let splits_most = |sample: &Sample| {
            let split = sample.rows.iter().filter(|row| row.cells.len() > 1).count();
            2 * split >= sample.rows.len() && really_delimits(sample, head.options.comma)
        };
        let sample = head
            .samples(delimiters)
            .find(splits_most)
            .unwrap_or_else(|| head.sample(Delimiter::Spaces));
        let spelling = Spelling::new(head.options);
        let data = sample.rows.iter().filter(|row| !is_title(&row.text, &spelling));
        let width = usual_width(data).or(usual_width(sample.rows.iter())).unwrap_or(0);
        let column = column_number(wanted, width).ok_or_else(|| {
            ReadErrorKind::Column.because(format!(
                "there is no column {}: no header has that name; --column takes a number up to {width}; \
                 if the header is lower down, give --skip",
                quote(wanted)
            ))
        })?;
        Ok(Self::under_titles(sample, width, column, &spelling))
    }

    /// A table whose rows have labels: `ann,10`, or `Total face down: 10`. Its one numeric column
    /// is read; with several it is an error.
    pub(super) fn labelled(
        head: Head<'a>,
        delimiters: &[Delimiter],
    ) -> Option<Result<Self, ReadError>> {
        let delimiters = [&LABEL_ENDS[..], delimiters].concat();
        head.samples(&delimiters).find_map(|sample| {
            let width = usual_width(sample.rows.iter())?;
            let rows = sample.rows.iter().filter(|row| !is_empty_row(&row.text));
            let body: Vec<&Line> = rows
                .clone()
                .filter(|row| row.fits(width) && row.cells().any(is_candidate))
                .collect();
            let labelled = body.iter().filter(|row| shape_of(&row.text).has_text).count();
            // Under titles such as `Seed: 5`, a line of bare numbers is the data.
            let is_bare = |row: &Line| {
                let shape = shape_of(&row.text);
                !shape.has_text && shape.numbers > usize::from(row.fits(width))
            };
            let least = if matches!(sample.delimiter, Delimiter::Mark(_)) { 1 } else { 2 };
            if width < 2
                || labelled < least
                || 2 * labelled < rows.clone().count()
                || rows.clone().any(is_bare)
                || !really_delimits(&sample, head.options.comma)
                || LABEL_ENDS.contains(&sample.delimiter)
                    && (width > 2 || !body.iter().all(|row| is_label_and_value(row)))
            {
                return None;
            }
            let cells = |at: usize| body.iter().map(move |row| &*row.cells[at]);
            let row_numbers = (0..body[0].width().saturating_sub(1))
                .find(|&at| body.len() > 1 && counts_up(cells(at)));
            let numeric: Vec<usize> = (0..width)
                .filter(|&at| cells(at).any(is_candidate) && Some(at) != row_numbers)
                .collect();
            let column = match numeric[..] {
                [] => return None,
                [only] => only,
                _ if LABEL_ENDS.contains(&sample.delimiter) => width - 1,
                // `1,2,oops,4` is a spoiled list.
                _ if body.len() == 1 => return None,
                _ => {
                    let message = several_columns(&list_columns(&numeric, &[]));
                    return Some(Err(ReadErrorKind::Column.because(message).at(body[0].number())));
                }
            };
            // `10 ms` and `2 s` are not 10 and 2.
            let has_mixed_units = column + 1 < width
                && cells(column + 1).all(is_unit)
                && cells(column + 1).any(|unit| unit != body[0].cells[column + 1]);
            let is_readable = !(has_mixed_units && sample.delimiter == Delimiter::Spaces)
                && cells(column).any(is_value);
            is_readable.then(|| {
                Ok(Self::under_titles(sample, width, column, &Spelling::new(head.options)))
            })
        })
    }

    fn under_titles(sample: Sample<'a>, width: usize, column: usize, spelling: &Spelling) -> Self {
        let is_above_data = |row: &&Line| {
            let holds_value = row.fits(width)
                && (value::looks_numeric(&row.cells[column])
                    || value::is_missing(&row.cells[column]));
            is_title(&row.text, spelling) && !holds_value
        };
        let first = sample.rows.iter().take_while(is_above_data).count();
        Self { sample, width, column, first }
    }
}

fn usual_width<'a>(rows: impl Iterator<Item = &'a Line<'a>>) -> Option<usize> {
    let mut widths: Vec<usize> = rows.map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied()
}

fn is_value(text: &str) -> bool {
    value::is_number(text) || value::split_unit(text).is_some() || value::is_spaced_number(text)
}

/// `Game 1: 10`, but not the time in `ann 12:30`, nor `Left: 10 cards`, which spaces split better.
fn is_label_and_value(row: &Line) -> bool {
    let (label, value) = (&row.cells[0], &row.cells[1]);
    let is_set_apart =
        !label.ends_with(char::is_numeric) || row.text.contains(": ") || row.text.contains("= ");
    is_set_apart && (is_value(value) || !value.contains([' ', '\t', ',', ';', '|']))
}

/// In `1 2,5` the comma may be part of a number, with spaces as the delimiter.
fn really_delimits(sample: &Sample, comma: Option<Comma>) -> bool {
    let is_inside_number = |row: &Line| {
        let words = row.text.split_whitespace().map(|word| word.trim_end_matches(','));
        let is_number = |word: &str| {
            value::is_comma_number(
                &value::split_unit(word).map_or(word.to_owned(), |(_, bare)| bare),
            )
        };
        (words.clone().count() > 1 || comma.is_some()) && words.into_iter().any(is_number)
    };
    sample.delimiter != Delimiter::Mark(b',')
        || comma == Some(Comma::List)
        || sample.rows.iter().any(|row| row.text.contains(",\"") || row.text.contains("\","))
        || !sample.rows.iter().any(is_inside_number)
}
