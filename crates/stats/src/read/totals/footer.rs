//! Finding where a table's footer starts: by its words first, and by arithmetic only where chance
//! cannot explain that.

use itertools::Itertools;

use super::entry::Entry;
use super::figure::Figure;
use super::groups::Groups;
use super::label::{Hint, MAX_FOOTER_ROWS};
use crate::read::dialect::Dialect;
use crate::read::options::Totals;
use crate::read::split::{BlockEnd, Row, Rows};
use crate::read::text::as_text;
use crate::{Decimal, Summary};

/// `1`, `2`, `3` is ordinary data. So arithmetic says nothing of a row with fewer above it.
pub(in crate::read) const MIN_ROWS_SUMMED: u64 = 3;

/// A row of the tail, and where it stands.
pub(in crate::read) struct Placed {
    pub(in crate::read) entry: Entry,
    pub(in crate::read) row: Row,
    /// How many lines of the tail come before it.
    pub(in crate::read) lines_above: u64,
}

/// The rows at the end of a table.
pub(in crate::read) struct Tail {
    rows: Vec<Placed>,
    /// The indices of the first row that may start the footer, and of the last with a value.
    first: usize,
    last: usize,
}

/// A row that may start the footer.
struct Candidate {
    index: usize,
    /// All the data above it.
    above: Summary,
    is_group_total: bool,
}

impl Tail {
    /// The rows of `text`. `None` if it can have no footer, or that is to be read as data.
    pub(in crate::read) fn of(dialect: &Dialect, text: &[u8]) -> Option<Self> {
        let table = dialect.labelled_table()?;
        if dialect.options.totals == Some(Totals::Keep) {
            return None;
        }
        let mut splitter = Rows::new(text, table.delimiter, BlockEnd::Final);
        let mut rows = Vec::new();
        let mut lines_above = 0;
        while let Some(row) = splitter.next() {
            if row.has_open_quote && !dialect.options.skip_bad {
                // That row will be refused, and its cells could mislead the arithmetic.
                return None;
            }
            let lines = row.lines;
            let entry = Entry::of(
                dialect,
                table,
                &as_text(&text[row.range.clone()]),
                &splitter.cells(),
            );
            rows.extend(entry.map(|entry| Placed {
                entry,
                row,
                lines_above,
            }));
            lines_above += lines;
        }
        let last = rows
            .iter()
            .rposition(|placed| placed.entry.value.is_some())?;
        Some(Self {
            rows,
            first: (last + 1).saturating_sub(MAX_FOOTER_ROWS),
            last,
        })
    }

    /// Where in its text the rows start that may be the footer.
    pub(in crate::read) fn start_of_last_rows(&self) -> usize {
        self.rows[self.first].row.range.start
    }

    /// The rows of the footer, if there is one. `above` is the data above the last rows. `groups`
    /// are given where the totals of groups are being left out.
    pub(in crate::read) fn footer(&self, above: &Summary, groups: Option<Groups>) -> &[Placed] {
        let candidates = self.candidates(above.clone(), groups);
        let named = candidates
            .iter()
            .position(|candidate| self.is_named(candidate));
        let above_named = &candidates[..named.unwrap_or(candidates.len())];
        let end = named.map_or(self.last + 1, |named| candidates[named].index);
        let by_figures = above_named
            .iter()
            .find(|candidate| self.starts_figures(candidate, end))
            .filter(|start| named.is_none_or(|named| !self.counts_in(&candidates[named], start)));
        let by_words = by_figures.or(named.map(|named| &candidates[named]));
        // The shortest footer that fits, since a student's mark is often some figure by chance.
        let by_arithmetic = || candidates.iter().rfind(|candidate| self.adds_up(candidate));
        match by_words.or_else(by_arithmetic) {
            Some(start) => &self.rows[start.index..],
            None => &[],
        }
    }

    fn entry(&self, candidate: &Candidate) -> &Entry {
        &self.rows[candidate.index].entry
    }

    fn candidates(&self, mut above: Summary, mut groups: Option<Groups>) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for index in self.first..=self.last {
            let entry = &self.rows[index].entry;
            let mut is_total = false;
            let mut is_group_total = false;
            if let Some(groups) = &mut groups {
                is_total = groups.take_if_total(entry, &above);
                is_group_total = is_total && groups.are_several();
            }
            // In a table of several groups, each total has data below it but the last.
            if is_group_total {
                candidates.clear();
            }
            candidates.push(Candidate {
                index,
                above: above.clone(),
                is_group_total,
            });
            if let Some(value) = entry.value.as_ref().filter(|_| !is_total) {
                above.add(value);
            }
        }
        candidates
    }

    /// The entries with a value, from `candidate` up to the row at `end`.
    fn entries(&self, candidate: &Candidate, end: usize) -> Vec<&Entry> {
        let rows = self.rows[candidate.index..end].iter();
        let entries = rows.map(|placed| &placed.entry);
        entries.filter(|entry| entry.value.is_some()).collect()
    }

    /// Whether its label is a summary's name, or is empty as all those below it are.
    fn is_named(&self, candidate: &Candidate) -> bool {
        let entry = self.entry(candidate);
        let rest = self.entries(candidate, self.last + 1);
        let is_unlabelled = entry.value.is_some()
            && rest.len() as u64 <= candidate.above.count()
            && rest
                .iter()
                .all(|entry| matches!(entry.hint, Hint::Unlabelled | Hint::Summary));
        let is_closing_total = entry.says_total && candidate.index == self.last;
        let is_called_so = entry.hint == Hint::Summary || is_unlabelled || is_closing_total;
        is_called_so && candidate.above.count() > 0 && !candidate.is_group_total
    }

    /// Whether each row from `candidate` up to `end` is the figure that it names, as `Max` may be, or
    /// a figure with decimals that the data lacks, as `Moyenne` may be above `Minimum`.
    fn starts_figures(&self, candidate: &Candidate, end: usize) -> bool {
        let data = &candidate.above;
        let entries = self.entries(candidate, end);
        let is_its_figure = |entry: &&Entry| entry.is_the_figure_it_names(data);
        // A half is as likely the last student's mark.
        let is_fine_figure = |value: &Decimal| {
            value.places() > data.places() && !is_half(value) && Figure::any_is(value, data)
        };
        let is_figure =
            |entry: &&Entry| is_its_figure(entry) || entry.value.iter().any(is_fine_figure);
        let has_words = end <= self.last || entries.iter().any(is_its_figure);
        let has_value = self.entry(candidate).value.is_some();
        has_value && has_words && !candidate.is_group_total && entries.iter().all(is_figure)
    }

    /// Whether the footer from `named` on has a sum or a mean that needs the rows from `earlier` on.
    /// Those are then data, as a student called Max is.
    fn counts_in(&self, named: &Candidate, earlier: &Candidate) -> bool {
        let entries = self.entries(named, self.last + 1);
        let values = entries.iter().flat_map(|entry| &entry.value);
        let mut pairs = values.cartesian_product([Figure::Sum, Figure::Mean]);
        pairs.any(|(value, figure)| {
            figure.is(value, &named.above) && !Figure::any_is(value, &earlier.above)
        })
    }

    /// Whether each row from `candidate` on is a figure of those above, and one beyond chance.
    fn adds_up(&self, candidate: &Candidate) -> bool {
        let data = &candidate.above;
        let entries = self.entries(candidate, self.last + 1);
        let mut values = entries.iter().flat_map(|entry| &entry.value);
        let is_below_data = data.count() >= MIN_ROWS_SUMMED.max(entries.len() as u64);
        let are_figures = values.clone().all(|value| Figure::any_is(value, data));
        let is_beyond_chance =
            values.any(|value| value.places() > data.places() || self.is_new_sum(value, candidate));
        let has_value = self.entry(candidate).value.is_some();
        let may_start = has_value && !candidate.is_group_total && !self.goes_on(candidate);
        may_start && is_below_data && are_figures && is_beyond_chance
    }

    /// Whether the label of `candidate` goes on from that of the row above, as those of data do.
    fn goes_on(&self, candidate: &Candidate) -> bool {
        let label = &self.entry(candidate).label;
        let above = self.rows[..candidate.index].last();
        above.is_some_and(|above| label.goes_on_from(&above.entry.label))
    }

    /// Whether `value` is the sum of all above `candidate`, and none of those has the same.
    fn is_new_sum(&self, value: &Decimal, candidate: &Candidate) -> bool {
        let mut earlier = self.rows[..candidate.index].iter();
        let is_repeat = earlier.any(|other| other.entry.value.as_ref() == Some(value));
        Figure::Sum.is(value, &candidate.above) && !is_repeat && *value != 0.into()
    }
}

fn is_half(value: &Decimal) -> bool {
    value.to_f64().fract().abs() == 0.5
}
