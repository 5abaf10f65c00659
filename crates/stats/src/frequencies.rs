//! How often each value occurs, for quantiles and histograms.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::decimal::{Scaled, power_of_ten};
use crate::sorted_list::SortedList;
use crate::{Bin, Decimal};

/// A count takes about as much memory as this many listed values.
const REPEATS_WORTH_COUNTING: usize = 16;
/// From this many listed values on, it is checked now and then whether they mostly repeat.
const FIRST_REVIEW: usize = 1 << 20;
/// That check tries one value from each of so many lists.
const REVIEWED_LISTS: usize = 8;

/// A collection of values.
#[derive(Clone, Debug, Default)]
pub struct Frequencies {
    counts: HashMap<Decimal, u128>,
    /// Values that seldom repeat, as sorted lists of digits by their number of decimals. They are
    /// never merged: every question is answered by searching each list.
    lists: BTreeMap<usize, Vec<SortedList>>,
    listed: usize,
}

impl Frequencies {
    /// `counts[0]` zeros, `counts[1]` ones, and so on.
    pub fn of_counts(counts: &[u64]) -> Self {
        let seen = (0..)
            .map(Decimal::from)
            .zip(counts.iter().map(|&count| u128::from(count)));
        Self {
            counts: seen.filter(|&(_, count)| count > 0).collect(),
            ..Self::default()
        }
    }

    /// Counts one more `number`.
    pub fn add(&mut self, number: Decimal) {
        *self.counts.entry(number).or_default() += 1;
    }

    /// Adds all the values of `other`.
    pub fn merge(&mut self, other: Self) {
        for (value, count) in other.counts {
            let total = self.counts.entry(value).or_default();
            *total = total.saturating_add(count);
        }
        for (places, lists) in other.lists {
            self.lists.entry(places).or_default().extend(lists);
        }
        let review = self.listed.next_power_of_two().max(FIRST_REVIEW);
        self.listed += other.listed;
        if self.listed > review && self.mostly_repeat() {
            self.count_lists();
        }
    }

    /// Adds values that have these `digits`, and so many decimal `places`.
    pub(crate) fn add_scaled(&mut self, places: usize, digits: Vec<i64>) {
        let Some(list) = SortedList::of(digits) else {
            return;
        };
        if list.len() >= list.count_changes() * REPEATS_WORTH_COUNTING {
            return self.count_list(places, &list);
        }
        self.listed += list.len();
        self.lists.entry(places).or_default().push(list);
    }

    /// Replaces all the lists by counts.
    fn count_lists(&mut self) {
        for (places, lists) in std::mem::take(&mut self.lists) {
            for list in &lists {
                self.count_list(places, list);
            }
        }
        self.listed = 0;
    }

    fn count_list(&mut self, places: usize, list: &SortedList) {
        for (count, digits) in list.iter().dedup_with_count() {
            let value = Decimal::from(Scaled { digits, places });
            *self.counts.entry(value).or_default() += count as u128;
        }
    }

    /// Whether over three in four of a few listed values come often enough to be counted.
    fn mostly_repeat(&self) -> bool {
        let mut tried = 0;
        let mut repeating = 0;
        for lists in self.lists.values() {
            for list in lists.iter().take(REVIEWED_LISTS) {
                let value = i128::from(list.get(list.len() / 3));
                let copies = listed_up_to(lists, value) - listed_up_to(lists, value - 1);
                repeating += usize::from(copies >= REPEATS_WORTH_COUNTING);
                tried += 1;
            }
        }
        4 * repeating > 3 * tried
    }

    /// The minimum, lower quartile, median, upper quartile and maximum, by R's default rule
    /// (type 7): the quantile p lies p(n - 1) steps along the sorted values, on a straight line
    /// between its neighbours. `None` without values.
    pub fn quartiles(&self) -> Option<[Decimal; 5]> {
        let sorted = Sorted::of(self)?;
        let [lower, median, upper] = [1, 2, 3].map(|quarters| sorted.quartile(quarters));
        let [min, max] = sorted.ends();
        Some([min, lower, median, upper, max])
    }

    /// How many values lie in each of at most `max_bins` bins (but two may be needed).
    pub fn histogram(&self, max_bins: usize) -> Vec<(Bin, u64)> {
        let Some(sorted) = Sorted::of(self) else {
            return Vec::new();
        };
        let [min, max] = sorted.ends();
        let places = sorted.exponent.unsigned_abs();
        let mut histogram = Vec::new();
        for bin in Bin::all([&min, &max], places, max_bins, |_| true) {
            let count = sorted.below(&bin.end) - sorted.below(&bin.start);
            histogram.push((bin, count.try_into().unwrap_or(u64::MAX)));
        }
        histogram
    }

    /// An exponent with which every value is a whole number of units.
    fn exponent(&self) -> i32 {
        let counted = self.counts.keys().map(|value| value.exponent);
        let mut exponent = counted.min().unwrap_or(0);
        for (&places, lists) in &self.lists {
            for digits in lists.iter().flat_map(SortedList::iter) {
                // No value of these lists could lower it further.
                if exponent <= -(places as i32) {
                    break;
                }
                exponent = exponent.min(Decimal::from(Scaled { digits, places }).exponent);
            }
        }
        exponent
    }

    /// The smallest and the largest value of each list.
    fn ends_of_lists(&self) -> Vec<Decimal> {
        let mut ends = Vec::new();
        for (&places, lists) in &self.lists {
            for list in lists {
                for digits in [list.get(0), list.get(list.len() - 1)] {
                    ends.push(Scaled { digits, places }.into());
                }
            }
        }
        ends
    }
}

/// How many values of the `lists` are no larger than `digits`.
fn listed_up_to(lists: &[SortedList], digits: i128) -> usize {
    lists.iter().map(|list| list.count_up_to(digits)).sum()
}

/// The values in order, as whole numbers of units of ten to the `exponent`.
struct Sorted<'a> {
    lists: &'a BTreeMap<usize, Vec<SortedList>>,
    /// Each counted value, and how many are no larger.
    counted: Vec<(&'a Decimal, u128)>,
    /// The largest that leaves every value whole.
    exponent: i32,
    min: BigInt,
    max: BigInt,
}

impl<'a> Sorted<'a> {
    fn of(frequencies: &'a Frequencies) -> Option<Self> {
        let mut counted = Vec::new();
        let mut so_far: u128 = 0;
        for (value, &count) in frequencies.counts.iter().sorted_unstable() {
            so_far = so_far.saturating_add(count);
            counted.push((value, so_far));
        }
        let mut ends = frequencies.ends_of_lists();
        let outermost = counted.first().into_iter().chain(counted.last());
        ends.extend(outermost.map(|&(value, _)| value.clone()));
        let exponent = frequencies.exponent();
        Some(Self {
            lists: &frequencies.lists,
            counted,
            exponent,
            min: ends.iter().min()?.in_units(exponent),
            max: ends.iter().max()?.in_units(exponent),
        })
    }

    /// The smallest value and the largest.
    fn ends(&self) -> [Decimal; 2] {
        [&self.min, &self.max].map(|end| Decimal::new(end.clone(), self.exponent))
    }

    /// The value so many `quarters` of the way from the first to the last.
    fn quartile(&self, quarters: u128) -> Decimal {
        let last = self.at_most(&self.max) - 1;
        // `last * quarters / 4`, in two parts so that it cannot overflow.
        let rank = last / 4 * quarters + last % 4 * quarters / 4;
        let percent = 25 * (last % 4 * quarters % 4);
        let low = self.value_at(rank);
        if percent == 0 {
            return Decimal::new(low, self.exponent);
        }
        let high = self.value_at(rank + 1);
        Decimal::new(low * (100 - percent) + high * percent, self.exponent - 2)
    }

    /// How many values are smaller than `edge`.
    fn below(&self, edge: &Decimal) -> u128 {
        self.at_most(&(edge.in_units(self.exponent) - 1))
    }

    /// How many values are no larger than `units`.
    fn at_most(&self, units: &BigInt) -> u128 {
        let value = Decimal::new(units.clone(), self.exponent);
        let smaller = self.counted.partition_point(|&(other, _)| *other <= value);
        let mut count = self.counted[..smaller]
            .last()
            .map_or(0, |&(_, so_far)| so_far);
        for (&places, lists) in self.lists {
            let digits =
                (units * power_of_ten(places as i32)).div_floor(&power_of_ten(self.exponent));
            let beyond = if digits.is_negative() {
                i128::MIN
            } else {
                i128::MAX
            };
            let listed = listed_up_to(lists, digits.to_i128().unwrap_or(beyond));
            count = count.saturating_add(listed as u128);
        }
        count
    }

    /// The value that has `rank` others before it, by bisection.
    fn value_at(&self, rank: u128) -> BigInt {
        let mut low = self.min.clone();
        let mut high = self.max.clone();
        while low < high {
            let middle: BigInt = (&low + &high) >> 1;
            if self.at_most(&middle) > rank {
                high = middle
            } else {
                low = middle + 1
            }
        }
        low
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(numbers: &str) -> Frequencies {
        let mut frequencies = Frequencies::default();
        numbers
            .split(' ')
            .for_each(|number| frequencies.add(number.parse().unwrap()));
        frequencies
    }

    #[test]
    fn quartiles_interpolate() {
        let quartiles = |numbers| {
            of(numbers)
                .quartiles()
                .unwrap()
                .map(|q| q.to_string())
                .join(" ")
        };
        assert_eq!(quartiles("1 2 3 4 5 6 7 8 9 10"), "1 3.25 5.5 7.75 10");
        assert_eq!(quartiles("7"), "7 7 7 7 7");
        assert_eq!(quartiles("0.1 -2 0.1 30"), "-2 -0.425 0.1 7.575 30");
    }

    #[test]
    fn bins_are_round_and_hold_every_value() {
        let bins = |numbers, most| {
            let bins = of(numbers).histogram(most).into_iter();
            format!(
                "{:?}",
                bins.map(|(bin, count)| (bin.label, count))
                    .collect::<Vec<_>>()
            )
        };
        assert_eq!(bins("1 3 3", 3), r#"[("1", 1), ("2", 0), ("3", 2)]"#);
        assert_eq!(
            bins("-2 0 4 5", 3),
            r#"[("-5 to -1", 1), ("0 to 4", 2), ("5 to 9", 1)]"#
        );
        assert_eq!(
            bins("0.01 0.5 0.99", 2),
            r#"[("0 to <0.5", 1), ("0.5 to <1", 2)]"#
        );
    }
}
