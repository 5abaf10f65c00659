//! The totals of groups within a table, which `--totals skip` looks for in the whole file.

use std::collections::VecDeque;

use memchr::memmem;

use super::entry::Entry;
use super::figure::{Figure, rounds_to};
use super::label::Hint;
use crate::read::dialect::{Dialect, Table};
use crate::read::options::Totals;
use crate::{Decimal, Summary};

/// A total may sum up so many groups, or else all of them.
const MAX_GROUPS: usize = 1000;

/// The table of `dialect`, if its `text` is to be searched for totals and may have some.
pub(in crate::read) fn table_to_search<'a>(dialect: &'a Dialect, text: &[u8]) -> Option<&'a Table> {
    let table = dialect.labelled_table()?;
    (dialect.options.totals == Some(Totals::Skip) && may_hold_total(text)).then_some(table)
}

/// A quick look, which spares most text the closer one.
pub(in crate::read) fn may_hold_total(text: &[u8]) -> bool {
    let text = text.to_ascii_lowercase();
    let words = ["total", "sum", "mean", "average"];
    words
        .iter()
        .any(|word| memmem::find(&text, word.as_bytes()).is_some())
}

/// The groups so far.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Groups {
    /// For each of the latest totals, the sum of all the data above it.
    sums: VecDeque<Decimal>,
    /// How many values there are above the latest total.
    count: u64,
}

impl Groups {
    /// Says whether `entry` is a total, and if so starts a new group. `above` is all the data above.
    pub(in crate::read) fn take_if_total(&mut self, entry: &Entry, above: &Summary) -> bool {
        let Some(value) = &entry.value else {
            return false;
        };
        let sum = above.sum();
        let sum_before_group = sum.minus(value);
        let is_sum = *value == sum || self.sums.contains(&sum_before_group);
        let is_named_sum = entry.label.figure() == Some(Figure::Sum) && above.count() > 0 && is_sum;
        let is_total = entry.says_total || is_named_sum || self.is_named_mean(entry, above);
        if is_total {
            self.sums.push_front(sum);
            self.sums.truncate(MAX_GROUPS);
            self.count = above.count();
        }
        is_total
    }

    /// Whether `entry` is called just the mean, and is that of the latest group.
    fn is_named_mean(&self, entry: &Entry, above: &Summary) -> bool {
        let is_named = entry.hint == Hint::Summary && entry.label.figure() == Some(Figure::Mean);
        let count = above.count() - self.count;
        let sum = above.sum().minus(self.sums.front().unwrap_or(&0.into()));
        let is_mean = |value| rounds_to(sum.to_f64() / count as f64, value);
        is_named && count > 1 && entry.value.as_ref().is_some_and(is_mean)
    }

    pub(in crate::read) fn are_several(&self) -> bool {
        self.sums.len() > 1
    }
}
