//! Count, sum, extremes, mean and deviation, in memory that does not grow with the data.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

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
    count: BigInt,
    /// The smallest number and the largest.
    extremes: Option<[Decimal; 2]>,
    /// The exponent of the last digit of `sum`. The last digit of `squares` has twice this.
    exponent: i32,
    sum: BigInt,
    squares: BigInt,
}

/// A mean and deviation as text, rounded to the same place.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// The mean.
    pub mean: String,
    /// The deviation. One value has none.
    pub sd: Option<String>,
    /// The decimal place that both were rounded to.
    pub places: u32,
    /// The mean before it was rounded.
    pub mean_value: f64,
}

impl Figures {
    /// The deviation, or `undefined`.
    pub fn sd_text(&self) -> &str {
        self.sd.as_deref().unwrap_or("undefined")
    }
}

impl Summary {
    /// The summary of `counts[0]` zeros, `counts[1]` ones, and so on.
    pub fn of_counts(counts: &[u64]) -> Self {
        Self::of_tally((0..).zip(counts.iter().copied()))
    }

    /// The summary of whole values, each with how often it comes.
    pub fn of_tally(tally: impl IntoIterator<Item = (i64, impl Into<BigInt>)>) -> Self {
        let mut summary = Self::default();
        for (value, times) in tally {
            let times: BigInt = times.into();
            if !times.is_zero() {
                let sum = &times * value;
                summary.merge(Self::of_scaled(
                    times,
                    0,
                    [value, value],
                    sum.clone(),
                    sum * value,
                ));
            }
        }
        summary
    }

    /// Of one or more numbers with `places` decimals, from the extremes and sums of their digits.
    pub(crate) fn of_scaled(
        count: BigInt,
        places: usize,
        extremes: [i64; 2],
        sum: BigInt,
        squares: BigInt,
    ) -> Self {
        let extremes = Some(extremes.map(|digits| Scaled { digits, places }.into()));
        Self {
            count,
            extremes,
            exponent: -(places as i32),
            sum,
            squares,
        }
    }

    /// Adds one number.
    pub fn add(&mut self, number: &Decimal) {
        let extremes = Some([number.clone(), number.clone()]);
        let exponent = number.exponent;
        let sum = number.in_units(exponent);
        self.merge(Self {
            count: 1.into(),
            extremes,
            exponent,
            squares: sum.pow(2),
            sum,
        });
    }

    /// Adds all the numbers of `other`.
    pub fn merge(&mut self, mut other: Self) {
        self.count += &other.count;
        let ends = || self.extremes.iter().chain(&other.extremes).flatten();
        self.extremes = ends()
            .min()
            .zip(ends().max())
            .map(|(min, max)| [min.clone(), max.clone()]);
        self.refine_to(other.exponent);
        other.refine_to(self.exponent);
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// Gives the sums room for digits of this `exponent`.
    fn refine_to(&mut self, exponent: i32) {
        if exponent < self.exponent {
            let scale = power_of_ten(self.exponent - exponent);
            self.squares *= scale.pow(2);
            self.sum *= scale;
            self.exponent = exponent;
        }
    }

    /// How many numbers there are, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        self.count.to_u64().unwrap_or(u64::MAX)
    }

    /// The smallest number.
    pub fn min(&self) -> Option<&Decimal> {
        self.extremes.as_ref().map(|[min, _]| min)
    }

    /// The largest number.
    pub fn max(&self) -> Option<&Decimal> {
        self.extremes.as_ref().map(|[_, max]| max)
    }

    /// The most decimals that any of the numbers was written with.
    pub(crate) fn places(&self) -> u32 {
        self.exponent.unsigned_abs()
    }

    /// The total.
    pub fn sum(&self) -> Decimal {
        Decimal::new(self.sum.clone(), self.exponent)
    }

    /// `None` without numbers.
    pub fn mean(&self) -> Option<Exact> {
        let denominator = power_of_ten(self.exponent) * &self.count;
        self.count
            .is_positive()
            .then(|| Exact::fraction(&self.sum, &denominator))
    }

    /// The deviation with n - 1 as divisor. `None` under two numbers.
    pub fn sample_sd(&self) -> Option<Exact> {
        self.deviation(&self.count - 1)
    }

    /// The deviation with n as divisor. `None` without numbers.
    pub fn population_sd(&self) -> Option<Exact> {
        self.deviation(self.count.clone())
    }

    /// The mean and the deviation `sd` to exactly `decimals` places, or else to the deviation's
    /// sixth significant digit. Equal values show in full.
    pub fn figures(&self, sd: Option<Exact>, decimals: Option<u32>) -> Figures {
        let decimals = decimals.map(|decimals| decimals.min(MAX_PLACES));
        let in_full = self.min().map_or(0, |value| value.exponent.unsigned_abs());
        let places = decimals
            .or_else(|| sd.as_ref()?.places_for(6))
            .unwrap_or(in_full);
        let padded_places = decimals.unwrap_or(0) as usize;
        let show = |value: &Exact| format!("{:.padded_places$}", value.round(places));
        let mean = self.mean();
        Figures {
            mean: mean.as_ref().map_or("undefined".to_owned(), show),
            sd: sd.as_ref().map(show),
            places,
            mean_value: mean.as_ref().map_or(f64::NAN, Exact::to_f64),
        }
    }

    fn deviation(&self, divisor: BigInt) -> Option<Exact> {
        let numerator = &self.squares * &self.count - self.sum.pow(2);
        let denominator = power_of_ten(2 * self.exponent) * &self.count * &divisor;
        divisor
            .is_positive()
            .then(|| Exact::root_of(numerator, denominator))
    }
}
