//! Count, sum, extremes, mean and deviation, in memory that does not grow with the data.

use std::collections::BTreeMap;

use num_bigint::BigInt;

use crate::decimal::{Scaled, power_of_ten};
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
    /// Of the digits, and of their squares.
    sum: BigInt,
    squares: BigInt,
}

/// A mean and deviation as text, rounded to the same place.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// The mean.
    pub mean: String,
    /// The deviation, or `undefined`.
    pub sd: String,
    /// The decimal place that both were rounded to.
    pub places: u32,
    /// The mean before it was rounded.
    pub mean_value: f64,
}

impl Figures {
    /// To exactly `decimals` places, or else to the deviation's sixth significant digit. With no
    /// spread, `places` are shown.
    pub fn new(mean: Option<Exact>, sd: Option<Exact>, decimals: Option<u32>, places: u32) -> Self {
        let decimals = decimals.map(|decimals| decimals.min(MAX_PLACES));
        let places = decimals.or_else(|| sd.as_ref()?.places_for(6)).unwrap_or(places);
        let mean_value = mean.as_ref().map_or(f64::NAN, Exact::to_f64);
        let show = |value: Option<Exact>| match value {
            Some(value) => format!("{:.*}", decimals.unwrap_or(0) as usize, value.round(places)),
            None => "undefined".to_owned(),
        };
        Self { mean: show(mean), sd: show(sd), places, mean_value }
    }

    /// The mean on a chart.
    #[cfg(feature = "cli")]
    pub fn mark(&self) -> cli::Mark {
        cli::Mark { value: self.mean_value, text: self.mean.clone() }
    }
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
        let group = Group { min, max, sum, squares };
        Self {
            count: count.into(),
            groups: (count > 0).then_some((-(places as i32), group)).into_iter().collect(),
        }
    }

    /// Adds one number.
    pub fn add(&mut self, number: &Decimal) {
        self.count = self.count.saturating_add(1);
        let group = self.group_holding(number.exponent, number);
        let digits = number.in_units(number.exponent);
        group.squares += digits.pow(2);
        group.sum += digits;
    }

    /// Adds all the numbers of `other`.
    pub fn merge(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        for (exponent, Group { min, max, sum, squares }) in other.groups {
            self.group_holding(exponent, &min);
            let group = self.group_holding(exponent, &max);
            group.sum += sum;
            group.squares += squares;
        }
    }

    /// The group of `exponent`, with its extremes stretched to take in `number`.
    fn group_holding(&mut self, exponent: i32, number: &Decimal) -> &mut Group {
        let group = self.groups.entry(exponent).or_insert_with(|| Group {
            min: number.clone(),
            max: number.clone(),
            sum: BigInt::ZERO,
            squares: BigInt::ZERO,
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

    /// The mean and the deviation `sd`, as [`Figures::new`] rounds them. Equal values show in full.
    pub fn figures(&self, sd: Option<Exact>, decimals: Option<u32>) -> Figures {
        let only_value = self.min().filter(|_| self.min() == self.max());
        let exponent = only_value.map_or(self.finest_exponent(), |value| value.exponent);
        Figures::new(self.mean(), sd, decimals, exponent.unsigned_abs())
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
        for (exponent, group) in &self.groups {
            let scale = power_of_ten(exponent - self.finest_exponent());
            squares += &group.squares * scale.pow(2);
            sum += &group.sum * scale;
        }
        (sum, squares)
    }
}
