//! Count, sum, extremes, mean and deviation, in memory that does not grow with the data.

use std::collections::BTreeMap;

use num_bigint::BigInt;

use crate::decimal::{Digits, Scaled, power_of_ten};
use crate::exact::MAX_PLACES;
use crate::{Decimal, Exact};

/// The exact running sums of a set of numbers.
///
/// ```
/// let summary = stats::Summary::of_counts(&[1, 0, 2]); // 0, 2 and 2
/// assert_eq!(summary.mean().unwrap().round(3).to_string(), "1.333");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Wider than any one count, so that merging cannot overflow it.
    count: u128,
    /// By exponent, so that adding a number never rescales anything.
    groups: BTreeMap<i32, Group>,
}

#[derive(Clone, Debug)]
struct Group {
    min: Decimal,
    max: Decimal,
    /// The sums of digits and of their squares that fit machine words; `large` holds the rest.
    small: (i128, u128),
    large: (BigInt, BigInt),
}

/// A mean and deviation as text, rounded to the same place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    /// The mean.
    pub mean: String,
    /// The deviation, or `undefined`.
    pub sd: String,
    /// The decimal place that both were rounded to.
    pub places: u32,
}

impl Summary {
    /// The summary of `counts[0]` zeros, `counts[1]` ones, and so on.
    pub fn of_counts(counts: &[u64]) -> Self {
        Self::of_tally((0..).zip(counts.iter().copied()))
    }

    /// The summary of whole values, each with how often it comes.
    pub fn of_tally(tally: impl IntoIterator<Item = (i64, u64)>) -> Self {
        let mut summary = Self::default();
        for (value, times) in tally.into_iter().filter(|&(_, times)| times > 0) {
            let sum = BigInt::from(value) * times;
            summary.merge(Self::of_scaled(times, 0, [value, value], sum.clone(), sum * value));
        }
        summary
    }

    /// Of numbers with `places` decimals, from the extremes and sums of their digits.
    pub(crate) fn of_scaled(
        count: u64,
        places: usize,
        extremes: [i64; 2],
        sum: BigInt,
        squares: BigInt,
    ) -> Self {
        let [min, max] = extremes.map(|digits| Decimal::from(Scaled { digits, places }));
        let group = Group { min, max, small: (0, 0), large: (sum, squares) };
        Self {
            count: count.into(),
            groups: (count > 0).then_some((-(places as i32), group)).into_iter().collect(),
        }
    }

    /// Adds one number.
    pub fn add(&mut self, number: &Decimal) {
        self.count = self.count.saturating_add(1);
        let group = self.group_holding(number.exponent, number);
        if let Digits::Small(digits) = number.digits {
            let sum = group.small.0.checked_add(digits);
            let squares = group.small.1.checked_add(digits.unsigned_abs().pow(2));
            if let Some(small) = sum.zip(squares) {
                group.small = small;
                return;
            }
        }
        let digits = number.in_units(number.exponent);
        let (sum, squares) = std::mem::take(&mut group.small);
        group.large.1 += digits.pow(2) + squares;
        group.large.0 += digits + sum;
    }

    /// Adds all the numbers of `other`.
    pub fn merge(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        for (exponent, Group { min, max, small, large }) in other.groups {
            self.group_holding(exponent, &min);
            let group = self.group_holding(exponent, &max);
            group.large.0 += large.0 + small.0;
            group.large.1 += large.1 + small.1;
        }
    }

    /// The group of `exponent`, with its extremes stretched to take in `number`.
    fn group_holding(&mut self, exponent: i32, number: &Decimal) -> &mut Group {
        let group = self.groups.entry(exponent).or_insert_with(|| Group {
            min: number.clone(),
            max: number.clone(),
            small: (0, 0),
            large: Default::default(),
        });
        if *number < group.min {
            group.min = number.clone();
        } else if *number > group.max {
            group.max = number.clone();
        }
        group
    }

    /// How many numbers there are, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        self.count.try_into().unwrap_or(u64::MAX)
    }

    /// The smallest number.
    pub fn min(&self) -> Option<&Decimal> {
        self.groups.values().map(|group| &group.min).min()
    }

    /// The largest number.
    pub fn max(&self) -> Option<&Decimal> {
        self.groups.values().map(|group| &group.max).max()
    }

    /// The total.
    pub fn sum(&self) -> Decimal {
        Decimal::new(self.sums().0, self.finest_exponent())
    }

    /// `None` without numbers.
    pub fn mean(&self) -> Option<Exact> {
        let denominator = power_of_ten(self.finest_exponent()) * self.count;
        (self.count > 0).then(|| Exact::fraction(&self.sums().0, &denominator))
    }

    /// The deviation with n - 1 as divisor. `None` under two numbers.
    pub fn sample_sd(&self) -> Option<Exact> {
        self.deviation(self.count.saturating_sub(1))
    }

    /// The deviation with n as divisor. `None` without numbers.
    pub fn population_sd(&self) -> Option<Exact> {
        self.deviation(self.count)
    }

    /// The mean and the deviation `sd` for people to read: to exactly `decimals` places, or else to
    /// the deviation's sixth significant digit. With no spread the mean is shown in full.
    pub fn figures(&self, sd: Option<Exact>, decimals: Option<u32>) -> Figures {
        let decimals = decimals.map(|decimals| decimals.min(MAX_PLACES));
        let places = decimals
            .or_else(|| sd.as_ref()?.places_for(6))
            .or_else(|| {
                Some(self.min().filter(|_| self.min() == self.max())?.exponent.unsigned_abs())
            })
            .unwrap_or(self.finest_exponent().unsigned_abs());
        let show = |value: Option<Exact>| match value {
            Some(value) => format!("{:.*}", decimals.unwrap_or(0) as usize, value.round(places)),
            None => "undefined".to_owned(),
        };
        Figures { mean: show(self.mean()), sd: show(sd), places }
    }

    fn deviation(&self, divisor: u128) -> Option<Exact> {
        let (sum, squares) = self.sums();
        let denominator = power_of_ten(2 * self.finest_exponent()) * self.count * divisor;
        (divisor > 0).then(|| Exact::root_of(squares * self.count - sum.pow(2), denominator))
    }

    fn finest_exponent(&self) -> i32 {
        self.groups.keys().next().copied().unwrap_or(0)
    }

    /// The sum and the sum of squares, in units of the finest exponent.
    fn sums(&self) -> (BigInt, BigInt) {
        let (mut sum, mut squares) = (BigInt::ZERO, BigInt::ZERO);
        for (exponent, Group { small, large, .. }) in &self.groups {
            let scale = power_of_ten(exponent - self.finest_exponent());
            squares += (&large.1 + small.1) * scale.pow(2);
            sum += (&large.0 + small.0) * scale;
        }
        (sum, squares)
    }
}
