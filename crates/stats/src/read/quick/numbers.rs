//! Parsing a vector of numbers at once, each from its last byte back to the mark before it.
//!
//! It knows `-12.345` and `1.5e-03`, in quotes or after a few spaces. Every other spelling is left
//! to `Decimal`'s parser.

use fearless_simd::prelude::*;

use crate::decimal::Scaled;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "bytes are taken out of words"
);

/// The bytes before a value's end that are looked at.
pub(super) const WINDOW: usize = 32;
const MAX_LANES: usize = 8;
/// Any number of this many digits fits a `u64`.
const MAX_DIGITS: u64 = 19;
/// In place of the decimals of what is no number.
pub(super) const NONE: u64 = Scaled::PLACES as u64;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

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

/// The characters between cells and before decimals.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub(super) cell: u8,
    pub(super) point: u8,
}

/// A value in each lane.
#[derive(Clone, Copy)]
struct Values<S: Simd> {
    digits: S::i64s,
    /// [`NONE`] for what is no number.
    places: S::u64s,
}

impl<S: Simd> Values<S> {
    #[inline(always)]
    fn are_numbers(&self) -> bool {
        self.places.simd_eq(NONE).all_false()
    }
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
            are_numbers &= values.are_numbers();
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
            let values = Backwards::load(simd, text, starts).value::<false>(marks);
            if values.are_numbers() {
                return values;
            }
            *self = Self::Short;
        }
        if *self == Self::Short {
            let ends = Backwards::load_short(simd, text, starts);
            let values = ends.value::<true>(marks);
            if ends.has_seen_all(values, marks) {
                return values;
            }
            *self = Self::All;
        }
        Backwards::load(simd, text, starts).value::<true>(marks)
    }
}

/// A window of text in each lane, reversed: its last byte is the lowest of the first word.
#[derive(Clone, Copy)]
struct Backwards<S: Simd> {
    simd: S,
    words: [S::u64s; 5],
    /// Whether only the first word holds text, and the others are zero.
    is_short: bool,
    /// The bits that were passed over and are no digits: a quote, an exponent and a point.
    skipped: S::u64s,
}

/// A run of digits with at most one point.
struct Digits<S: Simd> {
    size: S::u64s,
    count: S::u64s,
    places: S::u64s,
    /// The eight bytes before it, nearest first.
    before: S::u64s,
    may_have_point: S::mask64s,
    /// The lanes that have had nothing but digits so far.
    runs_on: S::mask64s,
}

impl<S: Simd> Backwards<S> {
    #[inline(always)]
    fn load(simd: S, text: &[u8], starts: &[u16]) -> Self {
        let zero = S::u64s::splat(simd, 0);
        let mut windows = [0; WINDOW * MAX_LANES];
        for lane in 0..S::u64s::LEN {
            let window = &text[starts[lane].into()..][..WINDOW];
            windows.as_chunks_mut::<WINDOW>().0[lane] = window.try_into().expect("it is a window");
        }
        let mut parts = [zero; 4];
        for (at, part) in parts.iter_mut().enumerate() {
            *part = S::u8s::from_slice(simd, &windows[at * S::u8s::LEN..][..S::u8s::LEN]).bitcast();
        }
        // From one window after another to a window in each lane.
        let (even, odd) = parts[0].deinterleave(parts[1]);
        let (more_even, more_odd) = parts[2].deinterleave(parts[3]);
        let (first, third) = even.deinterleave(more_even);
        let (second, last) = odd.deinterleave(more_odd);
        let words = [
            last.swap_bytes(),
            third.swap_bytes(),
            second.swap_bytes(),
            first.swap_bytes(),
            zero,
        ];
        Self {
            simd,
            words,
            is_short: false,
            skipped: zero,
        }
    }

    /// Loads only the last eight bytes of each window.
    #[inline(always)]
    fn load_short(simd: S, text: &[u8], starts: &[u16]) -> Self {
        let zero = S::u64s::splat(simd, 0);
        let mut ends = [0; MAX_LANES];
        for lane in 0..S::u64s::LEN {
            let end = &text[usize::from(starts[lane]) + WINDOW - 8..][..8];
            ends[lane] = u64::from_le_bytes(end.try_into().expect("it is a word"));
        }
        let first = S::u64s::from_slice(simd, &ends[..S::u64s::LEN]).swap_bytes();
        Self {
            simd,
            words: [first, zero, zero, zero, zero],
            is_short: true,
            skipped: zero,
        }
    }

    /// Whether the first word holds the whole of each cell that is not a number among `values`.
    #[inline(always)]
    fn has_seen_all(&self, values: Values<S>, marks: Marks) -> bool {
        let word = self.words[0];
        let bytes: S::u8s = word.bitcast();
        let borders = bytes.simd_eq(marks.cell) | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        let borders: S::u64s = borders.select(bytes, S::u8s::splat(self.simd, 0)).bitcast();
        // Within quotes, a mark is only text.
        let may_go_on = borders.simd_eq(0) | starts_with::<S>(word, b'"');
        (may_go_on & values.places.simd_eq(NONE)).all_false()
    }

    /// The value of each whole cell. Without `ANY`, only bare integers are numbers.
    #[inline(always)]
    fn value<const ANY: bool>(mut self, marks: Marks) -> Values<S> {
        let Marks { cell: mark, point } = marks;
        let is_quoted = starts_with::<S>(self.words[0], b'"') & S::mask64s::splat(self.simd, ANY);
        self.skip(1, is_quoted);
        let exponent = if ANY {
            self.exponent()
        } else {
            S::i64s::splat(self.simd, 0)
        };
        // Outside quotes, a comma between cells is no decimal comma.
        let may_have_point = is_quoted | S::mask64s::splat(self.simd, ANY && point != mark);
        let Digits {
            mut size,
            mut count,
            places,
            mut before,
            ..
        } = self.digits(point, may_have_point);
        let mut is_number = count.simd_gt(0);
        let mut places = places.cast_signed() - exponent;
        while places.simd_lt(0).any_true() {
            let lacks_zero = places.simd_lt(0);
            size = lacks_zero.select(size * 10, size);
            count = lacks_zero.select(count + 1, count);
            places = lacks_zero.select(places + 1, places);
        }
        let size = size.cast_signed();
        is_number &= match ANY {
            true => count.simd_le(MAX_DIGITS) & size.simd_ge(0),
            // This is known long before the size is.
            false => count.simd_lt(MAX_DIGITS),
        };

        let is_negative = starts_with::<S>(before, b'-');
        before = is_negative.select(before >> 8, before);
        is_number &= starts_with::<S>(before, b'"') | !is_quoted;
        before = is_quoted.select(before >> 8, before);
        while ANY && mark != b' ' && starts_with::<S>(before, b' ').any_true() {
            before = starts_with::<S>(before, b' ').select(before >> 8, before);
        }
        is_number &= starts_with::<S>(before, mark)
            | starts_with::<S>(before, b'\n')
            | starts_with::<S>(before, b'\r');
        let none = S::u64s::splat(self.simd, NONE);
        let places = is_number.select(places.cast_unsigned().min(none), none);
        Values {
            digits: is_negative.select(-size, size),
            places,
        }
    }

    /// Reads an ending such as `e-03`. 0 where there is none.
    #[inline(always)]
    fn exponent(&mut self) -> S::i64s {
        let zero = S::i64s::splat(self.simd, 0);
        let word = self.word(0);
        let has_letter = starts_with::<S>(word >> 24 | 0x20, b'e');
        if has_letter.all_false() {
            return zero;
        }
        let ones = (word & 0xff) - u64::from(b'0');
        let tens = (word >> 8 & 0xff) - u64::from(b'0');
        let is_negative = starts_with::<S>(word >> 16, b'-');
        let has_sign = is_negative | starts_with::<S>(word >> 16, b'+');
        let is_exponent = has_letter & has_sign & ones.max(tens).simd_le(9);
        self.skip(4, is_exponent);
        let size = (tens * 10 + ones).cast_signed();
        is_exponent.select(is_negative.select(-size, size), zero)
    }

    #[inline(always)]
    fn digits(&mut self, point: u8, may_have_point: S::mask64s) -> Digits<S> {
        let zero = S::u64s::splat(self.simd, 0);
        let runs_on = S::mask64s::splat(self.simd, true);
        let mut digits = Digits {
            size: zero,
            count: zero,
            places: zero,
            before: zero,
            may_have_point,
            runs_on,
        };
        // Written out, so that the index is a constant in each.
        if self.read_word(0, point, &mut digits)
            && !self.is_short
            && self.read_word(1, point, &mut digits)
        {
            self.read_word(2, point, &mut digits);
        }
        digits
    }

    /// Reads up to eight more digits, and says whether any lane had so many.
    #[inline(always)]
    fn read_word(&mut self, index: usize, point: u8, digits: &mut Digits<S>) -> bool {
        let zero = S::u64s::splat(self.simd, 0);
        let mut word = self.word(index);
        let mut run = digits.runs_on.select(digit_bytes::<S>(word), zero);
        let next = word >> (run.count_ones() & 63);
        let is_point = starts_with::<S>(next, point) & digits.may_have_point & digits.runs_on;
        if is_point.any_true() {
            digits.places = is_point.select(digits.count + (run.count_ones() >> 3), digits.places);
            digits.may_have_point &= !is_point;
            // The digits before the point close up.
            self.skip(1, is_point);
            word = word & run | self.word(index) & !run;
            run = digits.runs_on.select(digit_bytes::<S>(word), zero);
        }
        let bits = run.count_ones();
        digits.size += value_of(self.simd, word & run) * 10u64.pow(8 * index as u32);
        digits.count += bits >> 3;
        digits.before = digits
            .runs_on
            .select(shift::<S>(word, self.word(index + 1), bits), digits.before);
        digits.runs_on = bits.simd_eq(64);
        digits.runs_on.any_true()
    }

    #[inline(always)]
    fn word(&self, index: usize) -> S::u64s {
        shift::<S>(self.words[index], self.words[index + 1], self.skipped)
    }

    #[inline(always)]
    fn skip(&mut self, bytes: u64, lanes: S::mask64s) {
        self.skipped = lanes.select(self.skipped + 8 * bytes, self.skipped);
    }
}

#[inline(always)]
fn starts_with<S: Simd>(words: S::u64s, byte: u8) -> S::mask64s {
    (words & 0xff).simd_eq(u64::from(byte))
}

/// `low` without its lowest `bits`, which are under 64, and filled up from `high`.
#[inline(always)]
fn shift<S: Simd>(low: S::u64s, high: S::u64s, bits: S::u64s) -> S::u64s {
    low >> (bits & 63) | (high << 1) << (!bits & 63)
}

/// Ones in the bytes of the digits that each of `words` starts with.
#[inline(always)]
fn digit_bytes<S: Simd>(words: S::u64s) -> S::u64s {
    let values = words ^ (EACH_BYTE * u64::from(b'0'));
    // A byte over 9 sets its top bit, and a borrow finds the first such byte.
    let others = ((values + EACH_BYTE * (127 - 9)) | values) >> 7 & EACH_BYTE;
    (others - 1) & !others
}

/// The number whose digits are in the bytes of each of `words`, lowest first.
#[inline(always)]
fn value_of<S: Simd>(simd: S, words: S::u64s) -> S::u64s {
    let digits: S::u16s = (words & (EACH_BYTE * 0x0f)).bitcast();
    let pairs = digits - (digits >> 8) * (256 - 10);
    let weights: S::i16s = S::u32s::splat(simd, 100 << 16 | 1).bitcast();
    let fours: S::u64s = pairs.cast_signed().pairwise_dot_product(weights).bitcast();
    // The mask lets the compiler use the quick 32-bit multiply on the result.
    (fours + (fours >> 32) * 10_000) & 0xffff_ffff
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Decimal;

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
