//! Cutting a range of numbers into equal bins of a round width. Every chart's bars come from here.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::Decimal;
use crate::decimal::power_of_ten;

const MAX_BINS: usize = 10_000;

/// The numbers from `start` on and short of `end`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bin {
    /// The least number that it holds.
    pub start: Decimal,
    /// The least number past it.
    pub end: Decimal,
    /// The range in words: `7`, `0 to 4` or `0.5 to <1`.
    pub label: String,
    /// Whether it holds only its start.
    pub is_single: bool,
    /// The last digits of its start that differ from bin to bin. They tell how round it is.
    pub last_digits: u64,
}

impl Bin {
    /// At most `most` bins (but two may be needed) that hold `min` to `max`, for numbers with up to
    /// so many decimal `places`. The width is the narrowest round one that is `allowed`.
    pub fn all(
        [min, max]: [&Decimal; 2],
        places: u32,
        most: usize,
        allowed: impl Fn(&Decimal) -> bool,
    ) -> Vec<Self> {
        let exponent = (-(places as i32)).min(min.exponent).min(max.exponent);
        let value = |units: &BigInt| Decimal::new(units.clone(), exponent);
        let [min, max] = [min, max].map(|end| end.in_units(exponent));
        let widths = (0..).flat_map(|power| [1u32, 2, 5].map(|step| (power_of_ten(power), step)));
        let (unit, width) = (widths.map(|(unit, step)| (unit.clone(), unit * step)))
            .find(|(_, width)| {
                let bins: BigInt = max.div_floor(width) - min.div_floor(width) + 1;
                bins <= most.clamp(2, MAX_BINS).into()
                    && (bins < 3.into() || allowed(&value(width)))
            })
            .expect("some width is wider than the range");
        let bin = |start: BigInt| {
            let (end, is_single) = (&start + &width, width == 1.into());
            let last: BigInt = &end - 1;
            // The end bins of whole numbers stop at the data, so that a short bar is no surprise.
            let label = match (value((&start).max(&min)), value((&last).min(&max))) {
                (low, high) if low == high && (exponent == 0 || is_single) => low.to_string(),
                (low, high) if exponent == 0 => format!("{low} to {high}"),
                _ => format!("{} to <{}", value(&start), value(&end)),
            };
            let last_digits = (&start / &unit % 1000u32).magnitude().to_u64().unwrap_or(0);
            Self {
                start: value(&start),
                end: value(&end),
                label,
                is_single,
                last_digits,
            }
        };
        let first = min.div_floor(&width) * &width;
        let starts = std::iter::successors(Some(first), |start| Some(start + &width));
        starts.take_while(|start| *start <= max).map(bin).collect()
    }

    /// The totals of `count` whole numbers whose mean lies in this bin.
    pub fn totals(&self, count: u64) -> Range<u64> {
        self.start.times_rounded_up(count)..self.end.times_rounded_up(count)
    }
}
