//! Whether rows of numbers show a table, by a pattern that random numbers would hardly give.
//!
//! Each pattern counts only if a list of random numbers shows it less than once in 1000 times.

use itertools::Itertools;

use super::sample::commonest;
use crate::Decimal;
use crate::read::spelling::Spelling;

const MAX_CHANCE: f64 = 1e-3;
/// So many random numbers are in rising order once in 7! = 5040 times.
const MIN_RISING: usize = 7;
/// Take the share of their joint range that each of two columns covers, and raise the product to
/// one less than the rows. Random columns lie apart with less than this once in 1000 times.
const MAX_NARROWNESS: f64 = 2e-4;
/// In columns of more rows, an outlier is not to hide that they lie apart.
const MAX_UNTRIMMED_ROWS: usize = 12;

/// Rows of numbers. A missing one is `None`.
pub(super) struct Numbers {
    rows: Vec<Vec<Option<f64>>>,
    /// Whether each is written with decimals.
    have_fractions: Vec<Vec<bool>>,
    /// The worth of the finest digit among them.
    step: f64,
}

/// The values that a column covers.
#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
}

impl Numbers {
    /// From the `words` of each row.
    pub(super) fn new(words: &[Vec<&str>], spelling: &Spelling) -> Self {
        let mut numbers = Self {
            rows: Vec::new(),
            have_fractions: Vec::new(),
            step: 1.0,
        };
        for row in words {
            let values = row
                .iter()
                .map(|word| spelling.read(word).unwrap_or(None))
                .collect_vec();
            for value in values.iter().flatten() {
                numbers.step = numbers.step.min(0.1f64.powi(value.places() as i32));
            }
            numbers.rows.push(
                values
                    .iter()
                    .map(|value| value.as_ref().map(Decimal::to_f64))
                    .collect(),
            );
            numbers
                .have_fractions
                .push(row.iter().map(|word| word.contains(['.', ','])).collect());
        }
        numbers
    }

    pub(super) fn show_a_table(&self) -> bool {
        let all = self.rows.iter().flatten().flatten().copied().collect_vec();
        if self.rows.len() < 2 || all.is_sorted() || all.iter().rev().is_sorted() {
            return false;
        }
        let possible_values = Span::of(&all).map_or(1.0, |span| self.values_in(span));
        let first_column = self
            .rows
            .iter()
            .filter_map(|row| *row.first()?)
            .collect_vec();
        let first_row = self.rows[0].iter().flatten().copied().collect_vec();
        let rises = first_column.is_sorted() && first_column.iter().dedup().count() >= MIN_RISING;
        let has_row_numbers = counts_beyond_chance(&first_column, possible_values);
        let has_column_numbers = counts_beyond_chance(&first_row, possible_values);
        rises
            || has_row_numbers
            || has_column_numbers
            || self.have_columns_apart()
            || self.have_whole_beside_decimals(&all)
    }

    /// How many different values there is room for in `span`.
    fn values_in(&self, span: Span) -> f64 {
        (span.high - span.low) / self.step + 1.0
    }

    /// Whether one column has only whole numbers, and another mostly decimals. `all` are the values.
    fn have_whole_beside_decimals(&self, all: &[f64]) -> bool {
        let Some((width, rows)) = commonest(self.rows.iter().map(Vec::len)) else {
            return false;
        };
        let full_rows = self.have_fractions.iter().filter(|row| row.len() == width);
        let decimals = (0..width).map(|column| full_rows.clone().filter(|row| row[column]).count());
        let Some((0, most)) = decimals.minmax().into_option() else {
            return false;
        };
        // Of marks in halves every second one is whole, and of quarters every fourth.
        let is_step = |step: &f64| all.iter().all(|value| (value / step).fract() == 0.0);
        let chance_of_whole = [0.5, 0.25].into_iter().find(is_step).unwrap_or(self.step);
        let mut chance_a_row = chance_of_whole;
        if most == rows {
            chance_a_row *= 1.0 - chance_of_whole;
        }
        let pairs = (width * (width - 1)) as f64;
        2 * most > rows && pairs * chance_a_row.powi(rows as i32) < MAX_CHANCE
    }

    fn have_columns_apart(&self) -> bool {
        let Some((width, rows)) = commonest(self.rows.iter().map(Vec::len)) else {
            return false;
        };
        let spans = (0..width)
            .filter_map(|column| self.span_of(column, width))
            .collect_vec();
        let lowest = spans
            .iter()
            .min_by(|one, other| one.high.total_cmp(&other.high));
        let highest = spans
            .iter()
            .max_by(|one, other| one.low.total_cmp(&other.low));
        let Some((&lowest, &highest)) = lowest
            .zip(highest)
            .filter(|(lowest, highest)| lowest.high < highest.low)
        else {
            return false;
        };
        let both = self.values_in(Span {
            low: lowest.low,
            high: highest.high,
        });
        let shares = self.values_in(lowest) / both * self.values_in(highest) / both;
        let pairs = (width * (width - 1) / 2) as f64;
        pairs * shares.powi(rows as i32 - 1) < MAX_NARROWNESS
    }

    /// The span of `column` in the full rows of this `width`. `None` if most of it is missing.
    fn span_of(&self, column: usize, width: usize) -> Option<Span> {
        let cells = self
            .rows
            .iter()
            .filter(|row| row.len() == width)
            .map(|row| row[column]);
        let values = cells
            .clone()
            .flatten()
            .sorted_by(f64::total_cmp)
            .collect_vec();
        let trimmed = values.len().saturating_sub(MAX_UNTRIMMED_ROWS) / 4;
        Span::of(&values[trimmed..values.len() - trimmed])
            .filter(|_| 2 * values.len() > cells.count())
    }
}

impl Span {
    fn of(values: &[f64]) -> Option<Self> {
        let (&low, &high) = values.iter().minmax().into_option()?;
        Some(Self { low, high })
    }
}

/// Whether each of `numbers` is one more than the last, which so many `possible_values` make rare.
fn counts_beyond_chance(numbers: &[f64], possible_values: f64) -> bool {
    if numbers.len() < 2 || !numbers.is_sorted_by(|one, next| one + 1.0 == *next) {
        return false;
    }
    let starts_like_a_count = numbers[0] == 0.0 || numbers[0] == 1.0;
    let lucky_draws = numbers.len() - usize::from(!starts_like_a_count);
    possible_values.powi(-(lucky_draws as i32)) < MAX_CHANCE
}
