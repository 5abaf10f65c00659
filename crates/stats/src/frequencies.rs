//! How often each value occurs, for quantiles and histograms.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::Decimal;
use crate::decimal::power_of_ten;

/// A count for each distinct value.
#[derive(Clone, Debug, Default)]
pub struct Frequencies {
    counts: HashMap<Decimal, u128>,
}

impl Frequencies {
    /// `counts[0]` zeros, `counts[1]` ones, and so on.
    pub fn of_counts(counts: &[u64]) -> Self {
        let seen = (0..)
            .map(Decimal::from)
            .zip(counts.iter().map(|&n| u128::from(n)))
            .filter(|&(_, n)| n > 0);
        Self { counts: seen.collect() }
    }

    /// Counts one more `number`.
    pub fn add(&mut self, number: Decimal) {
        *self.counts.entry(number).or_default() += 1;
    }

    /// The minimum, lower quartile, median, upper quartile and maximum, by R's default rule
    /// (type 7): the quantile p lies p(n - 1) steps along the sorted values, on a straight line
    /// between its neighbours. `None` without values.
    pub fn quartiles(&self) -> Option<[Decimal; 5]> {
        let last = self.counts.values().sum::<u128>().checked_sub(1)?;
        let mut sorted: Vec<(&Decimal, &u128)> = self.counts.iter().collect();
        sorted.sort_unstable();
        let at = |rank: u128| {
            let mut passed = 0;
            let reached = sorted.iter().find(|&&(_, &count)| {
                passed += count;
                passed > rank
            });
            reached.expect("the rank is below the total").0
        };
        Some([0, 1, 2, 3, 4].map(|quarter| {
            let steps = last * quarter;
            let (low, high, share) = (at(steps / 4), at(steps.div_ceil(4)), 25 * (steps % 4));
            let exponent = low.exponent.min(high.exponent);
            let hundredths =
                low.in_units(exponent) * (100 - share) + high.in_units(exponent) * share;
            Decimal::new(hundredths, exponent - 2)
        }))
    }

    /// Labelled counts in at most `most` bins (but two may be needed), of one round width.
    pub fn bins(&self, most: usize) -> Vec<(String, u64)> {
        let exponent = self.counts.keys().map(|value| value.exponent).min().unwrap_or(0);
        let Some((min, max)) = self.counts.keys().min().zip(self.counts.keys().max()) else {
            return Vec::new();
        };
        let bin_of = |value: &Decimal, width: &BigInt| value.in_units(exponent).div_floor(width);
        let width = (0..)
            .flat_map(|power| [1u32, 2, 5].map(|step| power_of_ten(power) * step))
            .find(|width| bin_of(max, width) - bin_of(min, width) < most.clamp(2, 10_000).into())
            .expect("some width is wider than the data");
        let first = bin_of(min, &width);
        let index = |value: &Decimal| (bin_of(value, &width) - &first).to_usize().unwrap_or(0);
        let mut counts = vec![0u128; index(max) + 1];
        self.counts.iter().for_each(|(value, count)| counts[index(value)] += count);
        let label = |bin: usize| {
            let start: BigInt = (&first + bin) * &width;
            let edge = |offset: BigInt| Decimal::new(&start + offset, exponent);
            if width == 1.into() {
                edge(BigInt::ZERO).to_string()
            } else if exponent == 0 {
                // The end bins stop at the data, so that their shortness is not taken for a dip.
                match (edge(BigInt::ZERO).max(min.clone()), edge(&width - 1).min(max.clone())) {
                    (low, high) if low == high => low.to_string(),
                    (low, high) => format!("{low} to {high}"),
                }
            } else {
                format!("{} to <{}", edge(BigInt::ZERO), edge(width.clone()))
            }
        };
        counts
            .into_iter()
            .enumerate()
            .map(|(bin, count)| (label(bin), u64::try_from(count).unwrap_or(u64::MAX)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(numbers: &str) -> Frequencies {
        let mut frequencies = Frequencies::default();
        numbers.split(' ').for_each(|number| frequencies.add(number.parse().unwrap()));
        frequencies
    }

    #[test]
    fn quartiles_interpolate() {
        let quartiles = |numbers| of(numbers).quartiles().unwrap().map(|q| q.to_string()).join(" ");
        assert_eq!(quartiles("1 2 3 4 5 6 7 8 9 10"), "1 3.25 5.5 7.75 10");
        assert_eq!(quartiles("7"), "7 7 7 7 7");
        assert_eq!(quartiles("0.1 -2 0.1 30"), "-2 -0.425 0.1 7.575 30");
    }

    #[test]
    fn bins_are_round_and_hold_every_value() {
        let bins = |numbers, most| format!("{:?}", of(numbers).bins(most));
        assert_eq!(bins("1 3 3", 3), r#"[("1", 1), ("2", 0), ("3", 2)]"#);
        assert_eq!(bins("-2 0 4 5", 3), r#"[("-2 to -1", 1), ("0 to 4", 2), ("5", 1)]"#);
        assert_eq!(bins("0.01 0.5 0.99", 2), r#"[("0 to <0.5", 1), ("0.5 to <1", 2)]"#);
    }
}
