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

/// Where the numbers go.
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

impl Sums {
    const NONE: Self = Self {
        count: 0,
        min: i64::MAX,
        max: i64::MIN,
        sum: 0,
        squares: 0,
        carries: 0,
    };

    /// They are the sums of digits with so many decimal `places`.
    fn to_summary(self, places: usize) -> Summary {
        let squares = (BigInt::from(self.carries) << u128::BITS) + self.squares;
        Summary::of_scaled(
            self.count.into(),
            places,
            [self.min, self.max],
            self.sum.into(),
            squares,
        )
    }

    #[inline(always)]
    fn add(&mut self, count: u64, [min, max]: [i64; 2], sum: i64, squares: u128) {
        let (squares, has_wrapped) = self.squares.overflowing_add(squares);
        self.count += count;
        self.sum += i128::from(sum);
        self.squares = squares;
        if has_wrapped {
            self.carries += 1;
        }
        if min < self.min || max > self.max {
            self.min = self.min.min(min);
            self.max = self.max.max(max);
        }
    }
}

impl Gatherer {
    pub(super) fn new(keep: Keep) -> Self {
        Self {
            keep,
            sums: [Sums::NONE; _],
            values: Default::default(),
            small_counts: [0; _],
            others: Gathered::default(),
        }
    }

    pub(super) fn finish(self) -> Gathered {
        let mut all = self.others;
        all.frequencies
            .merge(Frequencies::of_counts(&self.small_counts));
        for (places, (sums, values)) in self.sums.into_iter().zip(self.values).enumerate() {
            if sums.count > 0 {
                all.summary.merge(sums.to_summary(places));
                all.frequencies.add_scaled(places, values);
            }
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

    /// Takes up to 4096 numbers, as their digits and their numbers of decimals.
    #[inline(always)]
    pub(super) fn take_all(&mut self, all_digits: &[i64], all_places: &[u64]) {
        let Some(&first) = all_places.first() else {
            return;
        };
        // This looks at them all, with no early way out, so that it becomes vector code.
        let differences = all_places
            .iter()
            .fold(0, |bits, places| bits | places ^ first);
        if differences == 0 && self.take_short(all_digits, first as usize) {
            return;
        }
        for (at, &digits) in all_digits.iter().enumerate() {
            let places = all_places[at] as usize;
            self.take_scaled(Scaled { digits, places });
        }
    }

    /// Declines if a number has more than 51 bits. The compiler turns the loop into vector code.
    #[inline(always)]
    fn take_short(&mut self, all_digits: &[i64], places: usize) -> bool {
        const HALF: u32 = 26;
        assert!(all_digits.len() <= 4096, "the sums might overflow");
        let mut min = i64::MAX;
        let mut max = i64::MIN;
        let mut sum = 0i64;
        // The square of each is made from its two halves.
        let mut highs: u64 = 0;
        let mut products: u64 = 0;
        let mut lows: u64 = 0;
        for &digits in all_digits {
            let high = digits.unsigned_abs() >> HALF & ((1 << HALF) - 1);
            let low = digits.unsigned_abs() & ((1 << HALF) - 1);
            min = min.min(digits);
            max = max.max(digits);
            sum = sum.wrapping_add(digits);
            highs += high * high;
            products += high * low;
            lows += low * low;
        }
        if min.unsigned_abs().max(max.unsigned_abs()) >= 1 << 51 {
            return false;
        }
        let mut squares = u128::from(highs) << (2 * HALF);
        squares += (u128::from(products) << (HALF + 1)) + u128::from(lows);
        self.sums[places].add(all_digits.len() as u64, [min, max], sum, squares);
        if self.keep == Keep::Frequencies && places > 0 {
            self.values[places].extend_from_slice(all_digits);
        } else if self.keep != Keep::Nothing {
            for &digits in all_digits {
                self.keep(Scaled { digits, places });
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn take_scaled(&mut self, number @ Scaled { digits, places }: Scaled) {
        self.sums[places].add(
            1,
            [digits; 2],
            digits,
            u128::from(digits.unsigned_abs()).pow(2),
        );
        self.keep(number);
    }

    #[inline(always)]
    fn keep(&mut self, Scaled { digits, places }: Scaled) {
        if self.keep == Keep::Each {
            self.others.each.push(Scaled { digits, places }.into());
        } else if self.keep == Keep::Frequencies {
            match self.small_counts.get_mut(digits as usize) {
                Some(count) if places == 0 => *count += 1,
                _ => self.values[places].push(digits),
            }
        }
    }
}
