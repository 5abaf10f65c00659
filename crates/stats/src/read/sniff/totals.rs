//! What rule 7 asks of the sampled rows: those directly under the header, and any that says `Total`.

use itertools::Itertools;

use super::sample::{MAX_ROWS, SampleRow};
use crate::Summary;
use crate::read::dialect::Dialect;
use crate::read::gather::{Gatherer, Keep};
use crate::read::head::Head;
use crate::read::message::ReadError;
use crate::read::options::Totals;
use crate::read::totals::entry::Entry;
use crate::read::totals::footer::MIN_ROWS_SUMMED;
use crate::read::totals::label::{Hint, Label, MAX_FOOTER_ROWS, Usual, is_just_total};

fn entry_of(dialect: &Dialect, row: &SampleRow) -> Option<Entry> {
    Entry::of(dialect, dialect.labelled_table()?, &row.text, &row.texts())
}

/// The labels and cells that are too common among `rows` to mark a summary.
pub(super) fn find_usual(dialect: &Dialect, rows: &[SampleRow]) -> Usual {
    let mut entries = rows
        .iter()
        .filter_map(|row| entry_of(dialect, row))
        .collect_vec();
    while entries.pop_if(|entry| entry.value.is_none()).is_some() {}
    let stretches = entries.iter().map(|entry| &entry.label).dedup_with_count();
    let suspects = stretches
        .filter(|(_, label)| label.hint() != Hint::Data)
        .collect_vec();
    let times = suspects.iter().counts_by(|&(_, label)| label);
    // A footer is short and stands in one place, as a category such as `average` does not.
    let usual = suspects
        .iter()
        .filter(|&&(length, label)| length > MAX_FOOTER_ROWS || times[label] > 1)
        .map(|&(_, label)| label)
        .unique()
        .filter(|label| !closes_each_group(label, &entries));

    let with_numbers = rows.iter().filter(|row| row.has_number()).collect_vec();
    let width = with_numbers
        .first()
        .filter(|_| with_numbers.len() > 1)
        .map_or(0, |row| row.width());
    Usual {
        labels: usual.cloned().collect(),
        total_columns: (0..width)
            .filter(|&column| {
                with_numbers
                    .iter()
                    .all(|row| is_just_total(row.value(column)))
            })
            .collect(),
    }
}

/// Whether each row with this `label` is the figure that it names, of the rows since the one before.
fn closes_each_group(label: &Label, entries: &[Entry]) -> bool {
    let Some(figure) = label.figure().filter(|_| label.hint() == Hint::Summary) else {
        return false;
    };
    let mut groups = entries.split_inclusive(|entry| entry.label == *label);
    groups.all(|group| match group {
        [rows @ .., last] if last.label == *label => {
            let is_figure = |value| figure.is(value, &summary_of(rows));
            rows.len() > 1 && last.value.as_ref().is_some_and(is_figure)
        }
        _ => true,
    })
}

/// How many summary rows stand above the data in `rows`, for `--totals skip` to pass over. Without
/// that flag the first is refused, and so is any row that says `Total`.
pub(super) fn count_on_top(
    dialect: &Dialect,
    rows: &[SampleRow],
    head: &Head,
) -> Result<usize, ReadError> {
    if dialect.options.totals == Some(Totals::Keep) {
        return Ok(0);
    }
    let entries = rows
        .iter()
        .filter_map(|row| Some((row, entry_of(dialect, row)?)));
    let (lines, entries): (Vec<&SampleRow>, Vec<Entry>) = entries.unzip();
    let is_whole_table = head.is_whole_file && rows.len() < MAX_ROWS - dialect.headings.len();

    let mut count = 0;
    while !dialect.headings.is_empty()
        && count < MAX_FOOTER_ROWS
        && let Some((top, below)) = entries[count..].split_first()
    {
        let others = summary_of(below);
        let is_summary = is_called_summary(top, &others) || is_whole_table && sums_up(top, below);
        if !is_summary {
            break;
        }
        count += 1;
    }
    if dialect.options.totals == Some(Totals::Skip) {
        return Ok(count);
    }
    let first_summary = if count > 0 {
        Some(0)
    } else {
        entries.iter().position(|entry| entry.says_total)
    };
    match first_summary {
        Some(index) => Err(ReadError::summary_row(&lines[index].text).at(lines[index].number)),
        None => Ok(0),
    }
}

fn summary_of(entries: &[Entry]) -> Summary {
    let mut gatherer = Gatherer::new(Keep::Nothing);
    for value in entries.iter().filter_map(|entry| entry.value.clone()) {
        gatherer.take(value);
    }
    gatherer.finish().summary
}

fn is_called_summary(top: &Entry, others: &Summary) -> bool {
    let is_called_so = matches!(top.hint, Hint::Summary | Hint::Unlabelled);
    let is_summary = is_called_so || top.is_the_figure_it_names(others);
    is_summary && top.value.is_some() && others.count() > 0
}

/// Whether `top` is the sum of the rows `below`, in a table where no word marks a summary.
fn sums_up(top: &Entry, below: &[Entry]) -> bool {
    let others = summary_of(below);
    let is_repeat = below.iter().any(|entry| entry.value == top.value);
    let is_any_named = below.iter().any(|entry| entry.hint == Hint::Summary);
    let has_words = matches!(top.label, Label::Words(_));
    let is_sum = others.count() >= MIN_ROWS_SUMMED && top.value == Some(others.sum());
    has_words && is_sum && !is_repeat && !is_any_named
}
