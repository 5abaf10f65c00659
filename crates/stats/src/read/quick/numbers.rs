//! The numbers of a stretch of text, each read by the quickest parser that can.

use fearless_simd::prelude::*;

use super::backwards::{Backwards, MAX_LANES, Marks, NONE, Values};

/// What a parser can read. Each is slower than the one before, which is used while it works.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Reach {
    /// Any integer without quotes, padding or an exponent.
    #[default]
    Integers,
    /// Any number that fits in eight bytes, with the mark before it.
    Short,
    All,
}

/// The values of a stretch, as digits and their numbers of decimals.
#[derive(Default)]
pub(super) struct Numbers {
    pub(super) digits: Vec<i64>,
    pub(super) places: Vec<u64>,
    reach: Reach,
}

impl Numbers {
    /// Parses the values whose windows start at `starts` in `text`. Says whether all are numbers.
    #[inline(always)]
    pub(super) fn parse<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        starts: &[u16],
        marks: Marks,
    ) -> bool {
        let count = starts.len();
        let lanes = S::u64s::LEN;
        self.digits.resize(count.next_multiple_of(lanes), 0);
        self.places.resize(count.next_multiple_of(lanes), 0);
        let digits = &mut self.digits[..];
        let places = &mut self.places[..digits.len()];
        // The last vector is filled up with copies.
        let mut last = [starts.first().copied().unwrap_or(0); MAX_LANES];
        last[..count % lanes].copy_from_slice(starts.chunks_exact(lanes).remainder());
        let mut are_numbers = true;
        for at in (0..count).step_by(lanes) {
            let starts = starts.get(at..at + lanes).unwrap_or(&last[..lanes]);
            let values = self.reach.parse(simd, text, starts, marks);
            // `Reach::Integers` lasts only while all values are numbers, so they need no second test.
            if self.reach != Reach::Integers {
                are_numbers &= values.are_numbers();
            }
            values.digits.store_slice(&mut digits[at..at + lanes]);
            values.places.store_slice(&mut places[at..at + lanes]);
        }
        self.digits.truncate(count);
        self.places.truncate(count);
        are_numbers
    }

    /// The indices of the values that are no numbers.
    pub(super) fn rows_without_number(&self) -> Vec<usize> {
        let mut rows = vec![0; self.places.len()];
        let mut count = 0;
        for (row, &places) in self.places.iter().enumerate() {
            rows[count] = row;
            // A branch here would often be guessed wrong.
            count += usize::from(places == NONE);
        }
        rows.truncate(count);
        rows
    }

    /// Keeps those of the first `rows` values whose digits and decimals are `wanted`.
    pub(super) fn retain(&mut self, rows: usize, wanted: impl Fn(i64, u64) -> bool) {
        let all_digits = &mut self.digits[..rows];
        let all_places = &mut self.places[..rows];
        let mut kept = 0;
        for row in 0..rows {
            let digits = all_digits[row];
            let places = all_places[row];
            all_digits[kept] = digits;
            all_places[kept] = places;
            kept += usize::from(wanted(digits, places));
        }
        self.digits.truncate(kept);
        self.places.truncate(kept);
    }
}

impl Reach {
    /// Parses one vector of values. If that takes a later reach, this becomes that one.
    #[inline(always)]
    fn parse<S: Simd>(&mut self, simd: S, text: &[u8], starts: &[u16], marks: Marks) -> Values<S> {
        if *self == Self::Integers {
            let values = Backwards::load(simd, text, starts).integers(marks);
            if values.are_numbers() {
                return values;
            }
            *self = Self::Short;
        }
        if *self == Self::Short {
            let ends = Backwards::load_short(simd, text, starts);
            let values = ends.numbers(marks);
            if ends.has_seen_all(values, marks) {
                return values;
            }
            *self = Self::All;
        }
        Backwards::load(simd, text, starts).numbers(marks)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Decimal;
    use crate::decimal::Scaled;
    use crate::read::quick::backwards::WINDOW;

    /// Digits with a few other bytes, and whether the parser must take them if they are a number.
    fn random_cell(random: &mut Xoshiro128PlusPlus, max_length: usize) -> (Vec<u8>, bool) {
        let length = random.random_range(0..max_length);
        let mut cell: Vec<u8> = (0..length)
            .map(|_| random.random_range(b'0'..=b'9'))
            .collect();
        for _ in 0..random.random_range(0..3).min(length) {
            let other = [b'.', b'.', b'-', b'/', b':', random.random::<u8>() | 0x40]
                [random.random_range(0..6)];
            cell[random.random_range(0..length) * usize::from(other != b'-')] = other;
        }
        let is_short = cell.iter().filter(|byte| byte.is_ascii_digit()).count() < 17;
        let is_plain = is_short && !cell.iter().any(|byte| b"eE".contains(byte));
        let exponent = if random.random() {
            random.random_range(-40..40)
        } else {
            0
        };
        if exponent != 0 {
            cell.extend(format!("e{exponent:+03}").bytes());
        }
        (cell, is_plain && (-9..=2).contains(&exponent))
    }

    #[test]
    fn it_agrees_with_the_general_parser_on_all_that_it_should_take() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(5);
        for max_length in [4, 9, 36].repeat(10_000) {
            let cells: Vec<_> = (0..random.random_range(1..20))
                .map(|_| random_cell(&mut random, max_length))
                .collect();
            let mut text = vec![b'7'; WINDOW];
            let mut starts = Vec::new();
            for (cell, _) in &cells {
                let (before, after) =
                    [(",", ""), ("\n", ""), (",  ", ""), (",\"", "\"")][random.random_range(0..4)];
                text.extend([before.as_bytes(), cell, after.as_bytes()].concat());
                starts.push((text.len() - WINDOW) as u16);
            }
            for level in testing::instruction_sets() {
                let mut numbers = Numbers::default();
                let are_numbers = dispatch!(level, simd => numbers.parse(simd, &text, &starts, Marks { cell: b',', point: b'.' }));
                assert_eq!(are_numbers, !numbers.places.contains(&NONE));
                for (at, (cell, is_due)) in cells.iter().enumerate() {
                    let scaled = Scaled {
                        digits: numbers.digits[at],
                        places: numbers.places[at] as usize,
                    };
                    let found = (numbers.places[at] != NONE).then(|| Decimal::from(scaled));
                    if found.is_some() || *is_due {
                        assert_eq!(
                            found,
                            String::from_utf8_lossy(cell).parse().ok(),
                            "{}",
                            cell.escape_ascii()
                        );
                    }
                }
            }
        }
    }
}
