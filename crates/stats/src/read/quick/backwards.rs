//! Parsing a vector of numbers at once, each from its last byte back to the mark before it.
//!
//! It knows `-12.345` and `1.5e-03`, in quotes or after a few spaces. Every other spelling is left
//! to `Decimal`'s parser.
//!
//! Each lane holds the text before one cell's end, reversed. The cell of `7,"-12.5e-03"` is read so:
//!
//! | Step | Takes | Gives |
//! |---|---|---|
//! | The closing quote | `"` | |
//! | `exponent` | `e-03` | -3 |
//! | `digits`, eight at a time | `12.5` | 125, with 1 decimal |
//! | `scale` | | 125, with 4 decimals |
//! | The sign | `-` | -125 |
//! | `starts_a_cell` | `,"` | It is a number |

use fearless_simd::prelude::*;

use crate::decimal::Scaled;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "bytes are taken out of words"
);

/// The bytes before a value's end that are looked at.
pub(super) const WINDOW: usize = 32;
pub(super) const MAX_LANES: usize = 8;
/// Any number of this many digits fits a `u64`.
const MAX_DIGITS: u64 = 19;
/// In place of the decimals of what is no number.
pub(super) const NONE: u64 = Scaled::PLACES as u64;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The characters between cells and before decimals.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub(super) cell: u8,
    pub(super) point: u8,
}

/// A value in each lane.
#[derive(Clone, Copy)]
pub(super) struct Values<S: Simd> {
    pub(super) digits: S::i64s,
    /// [`NONE`] for what is no number.
    pub(super) places: S::u64s,
}

impl<S: Simd> Values<S> {
    #[inline(always)]
    pub(super) fn are_numbers(&self) -> bool {
        self.places.simd_eq(NONE).all_false()
    }
}

/// A window of text in each lane, reversed: its last byte is the lowest of the first word.
#[derive(Clone, Copy)]
pub(super) struct Backwards<S: Simd> {
    simd: S,
    words: [S::u64s; 5],
    /// Whether only the first word holds text, and the others are zero.
    is_short: bool,
    /// The bits that were passed over and are no digits: a quote, an exponent and a point.
    skipped: S::u64s,
}

/// A run of digits with at most one point.
struct Digits<S: Simd> {
    /// The number that they make, without the point.
    size: S::u64s,
    count: S::u64s,
    /// How many stand after the point.
    places: S::u64s,
    /// The eight bytes before it, nearest first.
    before: S::u64s,
    may_have_point: S::mask64s,
    /// The lanes that have had nothing but digits so far.
    runs_on: S::mask64s,
}

impl<S: Simd> Digits<S> {
    /// Multiplies by ten to the `exponent`. Zeros are added where there are too few decimals.
    #[inline(always)]
    fn scale(&mut self, exponent: S::i64s) {
        let mut places = self.places.cast_signed() - exponent;
        while places.simd_lt(0).any_true() {
            let lacks_zero = places.simd_lt(0);
            self.size = lacks_zero.select(self.size * 10, self.size);
            self.count = lacks_zero.select(self.count + 1, self.count);
            places = lacks_zero.select(places + 1, places);
        }
        self.places = places.cast_unsigned();
    }
}

impl<S: Simd> Backwards<S> {
    /// Loads the window of `text` at each of `starts`.
    #[inline(always)]
    pub(super) fn load(simd: S, text: &[u8], starts: &[u16]) -> Self {
        let zero = S::u64s::splat(simd, 0);
        let mut windows = [0; WINDOW * MAX_LANES];
        #[expect(clippy::needless_range_loop, reason = "an iterator measures slower")]
        for lane in 0..S::u64s::LEN {
            let start = usize::from(starts[lane]);
            let window = &text[start..start + WINDOW];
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
    pub(super) fn load_short(simd: S, text: &[u8], starts: &[u16]) -> Self {
        let zero = S::u64s::splat(simd, 0);
        let mut ends = [0; MAX_LANES];
        for lane in 0..S::u64s::LEN {
            let end = usize::from(starts[lane]) + WINDOW;
            let word = &text[end - 8..end];
            ends[lane] = u64::from_le_bytes(word.try_into().expect("it is a word"));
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
    pub(super) fn has_seen_all(&self, values: Values<S>, marks: Marks) -> bool {
        let word = self.words[0];
        let bytes: S::u8s = word.bitcast();
        let borders = bytes.simd_eq(marks.cell) | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        let borders: S::u64s = borders.select(bytes, S::u8s::splat(self.simd, 0)).bitcast();
        // Within quotes, a mark is only text.
        let may_go_on = borders.simd_eq(0) | starts_with::<S>(word, b'"');
        (may_go_on & values.places.simd_eq(NONE)).all_false()
    }

    /// The value of each cell that is a bare integer.
    #[inline(always)]
    pub(super) fn integers(mut self, marks: Marks) -> Values<S> {
        let nowhere = S::mask64s::splat(self.simd, false);
        let digits = self.digits(marks.point, nowhere);
        let (is_negative, before) = take_byte::<S>(digits.before, b'-');
        // The count is known long before the size is, so only that is tested.
        let fits = digits.count.simd_gt(0) & digits.count.simd_lt(MAX_DIGITS);
        let is_number = fits & is_border::<S>(before, marks);
        self.values(&digits, is_negative, is_number)
    }

    /// The value of each cell that is a number.
    #[inline(always)]
    pub(super) fn numbers(mut self, marks: Marks) -> Values<S> {
        let is_quoted = starts_with::<S>(self.words[0], b'"');
        self.skip(1, is_quoted);
        let exponent = self.exponent();
        // Outside quotes, a comma between cells is no decimal comma.
        let may_have_point = is_quoted | S::mask64s::splat(self.simd, marks.point != marks.cell);
        let mut digits = self.digits(marks.point, may_have_point);
        let has_digits = digits.count.simd_gt(0);
        digits.scale(exponent);
        let fits = digits.count.simd_le(MAX_DIGITS) & digits.size.cast_signed().simd_ge(0);
        let (is_negative, before) = take_byte::<S>(digits.before, b'-');
        let is_number = has_digits & fits & starts_a_cell::<S>(before, is_quoted, marks);
        self.values(&digits, is_negative, is_number)
    }

    #[inline(always)]
    fn values(
        &self,
        digits: &Digits<S>,
        is_negative: S::mask64s,
        is_number: S::mask64s,
    ) -> Values<S> {
        let size = digits.size.cast_signed();
        let none = S::u64s::splat(self.simd, NONE);
        Values {
            digits: is_negative.select(-size, size),
            places: is_number.select(digits.places.min(none), none),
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

    /// Reads up to 24 digits, and one `point` in the lanes that may have one.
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

    /// The word at `index` of what is left once the skipped bytes are gone.
    #[inline(always)]
    fn word(&self, index: usize) -> S::u64s {
        shift::<S>(self.words[index], self.words[index + 1], self.skipped)
    }

    #[inline(always)]
    fn skip(&mut self, bytes: u64, lanes: S::mask64s) {
        self.skipped = lanes.select(self.skipped + 8 * bytes, self.skipped);
    }
}

/// Whether the bytes `before` a number lead back to its cell's border, over any quote and padding.
#[inline(always)]
fn starts_a_cell<S: Simd>(mut before: S::u64s, is_quoted: S::mask64s, marks: Marks) -> S::mask64s {
    let has_both_quotes_or_none = starts_with::<S>(before, b'"') | !is_quoted;
    before = is_quoted.select(before >> 8, before);
    while marks.cell != b' ' && starts_with::<S>(before, b' ').any_true() {
        (_, before) = take_byte::<S>(before, b' ');
    }
    has_both_quotes_or_none & is_border::<S>(before, marks)
}

/// The lanes whose next byte ends a cell or a line.
#[inline(always)]
fn is_border<S: Simd>(words: S::u64s, marks: Marks) -> S::mask64s {
    starts_with::<S>(words, marks.cell)
        | starts_with::<S>(words, b'\n')
        | starts_with::<S>(words, b'\r')
}

/// The lanes that start with `byte`, and all the `words` without it.
#[inline(always)]
fn take_byte<S: Simd>(words: S::u64s, byte: u8) -> (S::mask64s, S::u64s) {
    let has_it = starts_with::<S>(words, byte);
    (has_it, has_it.select(words >> 8, words))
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
