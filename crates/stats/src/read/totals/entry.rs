//! One row of a table, and whether it sums up some others.

use super::label::{Hint, Label, is_just_total};
use crate::read::dialect::{Dialect, Table};
use crate::read::text::{is_comment, is_rule, trim, unquoted};
use crate::read::written::Written;
use crate::{Decimal, Summary};

/// What rule 7 needs to know of a row.
#[derive(Debug)]
pub(in crate::read) struct Entry {
    pub(in crate::read) label: Label,
    pub(in crate::read) hint: Hint,
    /// `None` if it is missing, or the row is bad.
    pub(in crate::read) value: Option<Decimal>,
    /// Whether one of its cells is just `Total`.
    pub(in crate::read) says_total: bool,
    /// Whether all its cells are empty.
    pub(in crate::read) is_empty: bool,
}

impl Entry {
    /// The entry of the row that is `text`. `None` for a line that is no row, such as a comment.
    pub(in crate::read) fn of(
        dialect: &Dialect,
        table: &Table,
        text: &str,
        cells: &[impl AsRef<str>],
    ) -> Option<Self> {
        let line = trim(text);
        let is_blank = line.is_empty() && cells.len() < table.width.max(2);
        if is_blank
            || is_rule(line)
            || is_comment(line, dialect.options)
            || dialect.is_heading(line)
        {
            return None;
        }
        let value = table.value(&dialect.spelling, text, cells).unwrap_or(None);
        let mut cells: Vec<&str> = cells.iter().map(|cell| unquoted(cell.as_ref())).collect();
        // A line such as `90 total` has its name and its value in one cell.
        if table.width == 1
            && let Some(written) = Written::of(line)
        {
            cells.extend([written.before, written.after]);
        }
        let label = Label::of(&cells, table.column);
        let is_usual = table.usual.labels.contains(&label);
        let mut total_columns = (0..cells.len()).filter(|&column| is_just_total(cells[column]));
        let says_total = total_columns.any(|column| !table.usual.total_columns.contains(&column));
        Some(Self {
            hint: if is_usual { Hint::Data } else { label.hint() },
            label,
            says_total: says_total && value.is_some(),
            value,
            is_empty: cells.iter().all(|cell| cell.is_empty()),
        })
    }

    /// Whether its label may name a figure, and its value is that figure of the `data`.
    pub(in crate::read) fn is_the_figure_it_names(&self, data: &Summary) -> bool {
        match (self.hint, &self.value) {
            (Hint::Perhaps(figure), Some(value)) => data.count() > 1 && figure.is(value, data),
            _ => false,
        }
    }
}
