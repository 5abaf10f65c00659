//! A table's last rows, which may sum it up.

use std::ops::Range;

use super::gather::Gatherer;
use super::message::ReadError;
use super::split::Row;
use super::table::TableReader;
use super::text::Likeness;
use super::value::is_word;
use crate::{Decimal, Summary};

/// Fewer values than this often add up to the next by chance.
const FEWEST_SUMMED: u64 = 3;
/// More rows than this with words in a column of numbers are data.
const MOST_SUMMARY_ROWS: usize = 20;

/// Reads the end of a table. `above` sums up the numbers before it.
pub(super) fn read_last_rows(
    mut reader: TableReader,
    mut above: Summary,
    sink: &mut Gatherer,
) -> Result<(), ReadError> {
    let table = reader.table;
    let mut splitter = reader.rows(true);
    let rows: Vec<(Row, Vec<Range<usize>>)> =
        std::iter::from_fn(|| Some((splitter.next()?, splitter.cells.clone()))).collect();
    let value_of = |index: usize| {
        reader.dialect.spelling.read(&reader.text(rows[index].1.get(table.column)?)).ok()?
    };
    let has_word_among_numbers = |&&(index, _): &&(usize, Decimal)| {
        table
            .numeric
            .iter()
            .filter_map(|&column| rows[index].1.get(column))
            .any(|cell| is_word(&reader.text(cell)))
    };
    // From the last up.
    let values: Vec<(usize, Decimal)> =
        (0..rows.len()).rev().filter_map(|index| Some((index, value_of(index)?))).collect();
    let mut summary_rows = values.iter().take_while(has_word_among_numbers).count();
    if summary_rows > MOST_SUMMARY_ROWS || summary_rows == values.len() {
        summary_rows = 0;
    }
    let (summaries, data) = values.split_at(summary_rows);

    for (index, (row, cells)) in rows.iter().enumerate() {
        let mut likeness = reader.label_likeness(cells);
        if summaries.iter().any(|summary| summary.0 == index) {
            likeness = Some(Likeness::Sure);
        } else if let Some((_, value)) = data.first().filter(|last| last.0 == index) {
            above.merge(sink.clone().finish().summary);
            let is_sum = table.width > 1
                && above.count() >= FEWEST_SUMMED
                && *value == above.sum()
                && *value != 0.into();
            let has_totals_word = table.shared_label.is_none()
                && cells.iter().any(|cell| Likeness::of(&reader.text(cell)).is_some());
            if likeness.is_some() || is_sum && has_totals_word {
                likeness = Some(Likeness::Sure);
            } else if is_sum {
                likeness = Some(Likeness::Possible);
            }
        }
        reader.read_row(row, cells, likeness, sink)?;
    }
    Ok(())
}
