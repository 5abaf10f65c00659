//! Cutting a range of numbers into equal bins of a round width. Every chart's bars come from here.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::Decimal;
use crate::decimal::power_of_ten;

const MAX_BINS: usize = 10_000;
/// Numbers on both sides of 0 need two bins, however wide those are.
const MIN_BINS: usize = 2;

/// The numbers from `start` on and short of `end`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bin {
    /// The least number that it holds.
    pub start: Decimal,
    /// The least number past it.
    pub end: Decimal,
    /// The range in words: `7`, `0 to 4` or `0.5 to <1`.
    pub label: String,
    /// How many different numbers it has room for.
    pub capacity: f64,
    /// The last digits of its start that differ from bin to bin. They tell how round it is.
    pub last_digits: u64,
}

/// A round width: 1, 2 or 5 times a power of ten. Lengths are counted in units of the last digit.
struct Width {
    units: BigInt,
    power: BigInt,
    /// The exponent of a unit.
    exponent: i32,
}

impl Bin {
    /// Up to `max_bins` bins (but two may be needed) that hold `min` to `max`, for numbers with up
    /// to so many decimal `places`. The width is the narrowest round one that is `allowed`.
    pub fn all(
        [min, max]: [&Decimal; 2],
        places: u32,
        max_bins: usize,
        allowed: impl Fn(&Decimal) -> bool,
    ) -> Vec<Self> {
        let exponent = (-(places as i32)).min(min.exponent).min(max.exponent);
        let [min, max] = [min, max].map(|end| end.in_units(exponent));
        for width in Width::all(exponent) {
            let first = min.div_floor(&width.units);
            let count = max.div_floor(&width.units) - &first + 1u32;
            let count = count.to_usize().unwrap_or(usize::MAX);
            let fits = count <= max_bins.min(MAX_BINS) && allowed(&width.value(&width.units));
            if fits || count <= MIN_BINS {
                return (0..count).map(|index| width.bin(&first + index)).collect();
            }
        }
        unreachable!("some width is wider than the range")
    }

    /// Up to `max_bins` bins for the `counts` of 0, 1, 2, ..., each with its count. The last ends with
    /// the last of those, so the first may reach below 0.
    pub fn ending_with(counts: &[u64], max_bins: usize) -> Vec<(Self, u64)> {
        let least = counts.iter().position(|&count| count > 0).unwrap_or(0);
        let span = counts.len() - least;
        let mut widths = Width::all(0).filter_map(|width| width.units.to_usize());
        let width = widths
            .find(|&width| span.div_ceil(width) <= max_bins.max(1))
            .unwrap_or(span);
        let mut bins = Vec::new();
        for from_the_end in (0..span.div_ceil(width)).rev() {
            let end = counts.len() - from_the_end * width;
            let first = end.saturating_sub(width);
            let last = end - 1;
            let bin = Self {
                start: (end as i64 - width as i64).into(),
                end: (end as i64).into(),
                label: if first == last {
                    last.to_string()
                } else {
                    format!("{first} to {last}")
                },
                capacity: width as f64,
                last_digits: if width == 1 { first } else { from_the_end } as u64 % 1000,
            };
            bins.push((bin, counts[first..end].iter().sum()));
        }
        bins
    }

    /// Its bar in a chart, with no length yet.
    #[cfg(feature = "cli")]
    pub fn bar(&self) -> charts::Bar {
        let start = charts::Landmark::new(self.start.to_f64(), &self.start);
        charts::Bar::new(&self.label, start, self.capacity, self.last_digits)
    }

    /// The totals of `count` whole numbers whose mean lies in this bin.
    pub fn totals(&self, count: u64) -> Range<u64> {
        self.start.times_rounded_up(count)..self.end.times_rounded_up(count)
    }
}

impl Width {
    /// Every one, from a single unit up.
    fn all(exponent: i32) -> impl Iterator<Item = Self> {
        (0..).map(power_of_ten).flat_map(move |power| {
            [1u32, 2, 5].map(|times| Self {
                units: &power * times,
                power: power.clone(),
                exponent,
            })
        })
    }

    fn value(&self, units: &BigInt) -> Decimal {
        Decimal::new(units.clone(), self.exponent)
    }

    /// The bin that starts so many `widths` from 0.
    fn bin(&self, widths: BigInt) -> Bin {
        let start_units = widths * &self.units;
        let end_units = &start_units + &self.units;
        let start = self.value(&start_units);
        let end = self.value(&end_units);
        let label = if self.units == 1.into() {
            start.to_string()
        } else if self.exponent == 0 {
            format!("{start} to {}", end_units - 1u32)
        } else {
            format!("{start} to <{end}")
        };
        let last_digits = start_units / &self.power % 1000u32;
        Bin {
            start,
            end,
            label,
            capacity: self
                .units
                .to_u64()
                .map_or(f64::INFINITY, |units| units as f64),
            last_digits: last_digits.magnitude().to_u64().unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_can_end_with_the_last_count() {
        let bins = Bin::ending_with(&[0, 1, 2, 3, 4, 5, 6], 2).into_iter();
        let found: Vec<(String, u64)> = bins.map(|(bin, count)| (bin.label, count)).collect();
        assert_eq!(found, [("0 to 1".into(), 1), ("2 to 6".into(), 20)]);
    }
}
