//! Summing a block's numbers in machine words, before they join the exact totals.

use num_bigint::BigInt;

use crate::decimal::Scaled;
use crate::{Decimal, Frequencies, Summary};

/// What is kept beside the sums.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Nothing,
    Frequencies,
    /// Every number, in order.
    Each,
}

/// What is kept of some numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Gathered {
    pub(super) summary: Summary,
    pub(super) frequencies: Frequencies,
    pub(super) each: Vec<Decimal>,
}

impl Gathered {
    pub(super) fn merge(&mut self, other: Self) {
        self.summary.merge(other.summary);
        self.frequencies.merge(other.frequencies);
        self.each.extend(other.each);
    }
}

/// Where the numbers go.
#[derive(Clone)]
pub(super) struct Gatherer {
    keep: Keep,
    /// By their number of decimals.
    sums: [Sums; Scaled::PLACES],
    values: [Vec<i64>; Scaled::PLACES],
    /// Of 0, 1, 2, ..., which is all that the games give, in place of `values`.
    small_counts: [u64; 256],
    /// The numbers that are too long for those.
    others: Gathered,
}

#[derive(Clone, Copy)]
struct Sums {
    count: u64,
    min: i64,
    max: i64,
    sum: i128,
    squares: u128,
    /// How often `squares` has wrapped around.
    carries: u64,
}

impl Gatherer {
    pub(super) fn new(keep: Keep) -> Self {
        let none = Sums { count: 0, min: i64::MAX, max: i64::MIN, sum: 0, squares: 0, carries: 0 };
        Self {
            keep,
            sums: [none; _],
            values: Default::default(),
            small_counts: [0; _],
            others: Gathered::default(),
        }
    }

    pub(super) fn finish(self) -> Gathered {
        let mut all = self.others;
        all.frequencies.merge(Frequencies::of_counts(&self.small_counts));
        for (places, (sums, values)) in self.sums.into_iter().zip(self.values).enumerate() {
            let Sums { count: count @ 1.., min, max, sum, squares, carries } = sums else {
                continue;
            };
            let squares = (BigInt::from(carries) << u128::BITS) + squares;
            all.summary.merge(Summary::of_scaled(count, places, [min, max], sum.into(), squares));
            all.frequencies.add_scaled(places, values);
        }
        all
    }

    pub(super) fn take(&mut self, number: Decimal) {
        if let Some(scaled) = number.to_scaled() {
            return self.take_scaled(scaled);
        }
        self.others.summary.add(&number);
        match self.keep {
            Keep::Nothing => {}
            Keep::Frequencies => self.others.frequencies.add(number),
            Keep::Each => self.others.each.push(number),
        }
    }

    #[inline(always)]
    pub(super) fn take_scaled(&mut self, Scaled { digits, places }: Scaled) {
        let sums = &mut self.sums[places];
        let (squares, has_wrapped) =
            sums.squares.overflowing_add(u128::from(digits.unsigned_abs()).pow(2));
        sums.count += 1;
        sums.sum += i128::from(digits);
        sums.squares = squares;
        if has_wrapped {
            sums.carries += 1;
        }
        if digits < sums.min || digits > sums.max {
            (sums.min, sums.max) = (sums.min.min(digits), sums.max.max(digits));
        }
        if self.keep == Keep::Each {
            self.others.each.push(Scaled { digits, places }.into());
        } else if self.keep == Keep::Frequencies {
            match self.small_counts.get_mut(digits as usize).filter(|_| places == 0) {
                Some(count) => *count += 1,
                None => self.values[places].push(digits),
            }
        }
    }
}
