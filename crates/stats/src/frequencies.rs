//! How often each value occurs, for quantiles and histograms.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::decimal::{Scaled, power_of_ten};
use crate::sort::sort;
use crate::{Bin, Decimal};

/// A count takes about as much memory as this many listed values.
const REPEATS_WORTH_COUNTING: usize = 16;
/// From this many listed values on, it is checked now and then whether they mostly repeat.
const FIRST_REVIEW: usize = 1 << 20;

/// A collection of values.
#[derive(Clone, Debug, Default)]
pub struct Frequencies {
    counts: HashMap<Decimal, u128>,
    /// Values that seldom repeat, as sorted lists of digits by their number of decimals. They are
    /// never merged: every question is answered by searching each list.
    lists: BTreeMap<usize, Vec<Vec<i64>>>,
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
            for (places, lists) in std::mem::take(&mut self.lists) {
                lists
                    .iter()
                    .for_each(|list| self.count_sorted(places, list));
            }
            self.listed = 0;
        }
    }

    pub(crate) fn add_scaled(&mut self, places: usize, mut list: Vec<i64>) {
        sort(&mut list);
        let changes = list.windows(2).filter(|pair| pair[0] != pair[1]).count();
        if list.len() >= changes * REPEATS_WORTH_COUNTING {
            return self.count_sorted(places, &list);
        }
        list.shrink_to_fit();
        self.listed += list.len();
        self.lists.entry(places).or_default().push(list);
    }

    fn count_sorted(&mut self, places: usize, list: &[i64]) {
        for same in list.chunk_by(i64::eq) {
            let value = Scaled {
                digits: same[0],
                places,
            }
            .into();
            *self.counts.entry(value).or_default() += same.len() as u128;
        }
    }

    /// Judged by one value of each of the first lists.
    fn mostly_repeat(&self) -> bool {
        let (mut tried, mut repeating) = (0, 0);
        for lists in self.lists.values() {
            for value in lists
                .iter()
                .take(8)
                .map(|list| i128::from(list[list.len() / 3]))
            {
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
        let last = sorted.at_most(&sorted.max) - 1;
        let [lower, median, upper] = [1, 2, 3].map(|quarter| {
            // `last * quarter / 4`, in two parts so that it cannot overflow.
            let step = last / 4 * quarter + last % 4 * quarter / 4;
            let percent = 25 * (last % 4 * quarter % 4);
            let low = sorted.value_at(step);
            let high = if percent == 0 {
                low.clone()
            } else {
                sorted.value_at(step + 1)
            };
            Decimal::new(low * (100 - percent) + high * percent, sorted.exponent - 2)
        });
        let [min, max] = [sorted.min, sorted.max].map(|end| Decimal::new(end, sorted.exponent));
        Some([min, lower, median, upper, max])
    }

    /// How many values lie in each of at most `most` bins (but two may be needed).
    pub fn histogram(&self, most: usize) -> Vec<(Bin, u64)> {
        let Some(sorted) = Sorted::of(self) else {
            return Vec::new();
        };
        let Sorted { exponent, .. } = sorted;
        let [min, max] = [&sorted.min, &sorted.max].map(|end| Decimal::new(end.clone(), exponent));
        let below = |edge: &Decimal| sorted.at_most(&(edge.in_units(exponent) - 1));
        let with_count = |bin: Bin| {
            let count = below(&bin.end) - below(&bin.start);
            (bin, count.try_into().unwrap_or(u64::MAX))
        };
        let bins = Bin::all([&min, &max], exponent.unsigned_abs(), most, |_| true);
        bins.into_iter().map(with_count).collect()
    }
}

/// How many values of the sorted `lists` are no larger than `digits`.
fn listed_up_to(lists: &[Vec<i64>], digits: i128) -> usize {
    lists
        .iter()
        .map(|list| list.partition_point(|&other| i128::from(other) <= digits))
        .sum()
}

/// The values in order, as whole numbers of units of ten to the `exponent`.
struct Sorted<'a> {
    lists: &'a BTreeMap<usize, Vec<Vec<i64>>>,
    /// Each counted value, and how many are no larger.
    counted: Vec<(&'a Decimal, u128)>,
    /// The largest that leaves every value whole.
    exponent: i32,
    min: BigInt,
    max: BigInt,
}

impl<'a> Sorted<'a> {
    fn of(Frequencies { counts, lists, .. }: &'a Frequencies) -> Option<Self> {
        let mut counted: Vec<(&Decimal, u128)> = counts
            .iter()
            .map(|(value, &count)| (value, count))
            .collect();
        counted.sort_unstable();
        for at in 1..counted.len() {
            counted[at].1 = counted[at].1.saturating_add(counted[at - 1].1);
        }
        let mut exponent = counts.keys().map(|value| value.exponent).min().unwrap_or(0);
        let outermost = counted.first().into_iter().chain(counted.last());
        let mut ends: Vec<Decimal> = outermost.map(|&(value, _)| value.clone()).collect();
        for (&places, lists) in lists {
            let decimal = |digits: i64| Decimal::from(Scaled { digits, places });
            ends.extend(
                lists
                    .iter()
                    .flat_map(|list| [list[0], list[list.len() - 1]])
                    .map(decimal),
            );
            for &digits in lists.iter().flatten() {
                if exponent <= -(places as i32) {
                    break;
                }
                exponent = exponent.min(decimal(digits).exponent);
            }
        }
        let [min, max] = [ends.iter().min()?, ends.iter().max()?].map(|end| end.in_units(exponent));
        Some(Self {
            lists,
            counted,
            exponent,
            min,
            max,
        })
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
        let (mut low, mut high) = (self.min.clone(), self.max.clone());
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
