//! Finding where a table's footer starts: by arithmetic first, and then by its labels.

use super::entry::Entry;
use super::groups::Groups;
use super::label::{Label, MAX_FOOTER_ROWS};
use crate::Summary;
use crate::read::dialect::Dialect;
use crate::read::options::Totals;
use crate::read::split::{Ending, Row, Rows};
use crate::read::text::as_text;

/// `1`, `2`, `3` is ordinary data. So a sum with more rows under it needs so many above it.
const MIN_ROWS_ABOVE: u64 = 3;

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
        let mut splitter = Rows::new(text, table.delimiter, Ending::Final);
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
        let by_arithmetic = candidates.iter().find(|candidate| self.sums_up(candidate));
        match by_arithmetic.or_else(|| self.start_by_label(&candidates)) {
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

    /// Whether `candidate` is the sum or the mean of all above it, and chance does not explain that.
    fn sums_up(&self, candidate: &Candidate) -> bool {
        let entry = self.entry(candidate);
        let earlier = &self.rows[..candidate.index];
        let is_repeat = earlier.iter().any(|other| other.entry.value == entry.value);
        let goes_on = earlier
            .last()
            .is_some_and(|above| entry.label.goes_on_from(&above.entry.label));
        let is_below_enough_data =
            candidate.above.count() >= MIN_ROWS_ABOVE && self.leaves_more_data(candidate);
        let is_well_placed = candidate.index == self.last || is_below_enough_data;
        is_well_placed && !is_repeat && !goes_on && entry.is_sum_or_mean(&candidate.above)
    }

    /// Whether a footer from `candidate` on would have no more values than the data has.
    fn leaves_more_data(&self, candidate: &Candidate) -> bool {
        let footer = self.rows[candidate.index..].iter();
        footer.filter(|placed| placed.entry.value.is_some()).count() as u64
            <= candidate.above.count()
    }

    /// The first row that is called a summary, or an earlier one if it sums up the rows above that:
    /// `Count` may stand between the data and its `Mean`.
    fn start_by_label<'a>(&self, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
        let called = candidates
            .iter()
            .position(|candidate| self.is_called_summary(candidate))?;
        let entry = self.entry(&candidates[called]);
        let mut up_to_it = candidates[..=called].iter();
        let start = up_to_it.rfind(|candidate| {
            candidate.above.count() >= MIN_ROWS_ABOVE && entry.is_sum_or_mean(&candidate.above)
        });
        start.or(Some(&candidates[called]))
    }

    fn is_called_summary(&self, candidate: &Candidate) -> bool {
        let entry = self.entry(candidate);
        let is_below_data = match entry.label {
            Label::Nothing => self.leaves_more_data(candidate),
            _ => candidate.above.count() > 0,
        };
        let is_closing_total = entry.says_total && candidate.index == self.last;
        let is_called = entry.is_called_summary(&candidate.above) || is_closing_total;
        is_below_data && is_called && !candidate.is_group_total
    }
}
