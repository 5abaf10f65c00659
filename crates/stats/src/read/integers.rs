//! The fastest path: a block with nothing but one integer of up to 15 digits a line.
//!
//! Vector compares check 64 bytes at a time and find where numbers end. The 16 bytes before each
//! end are gathered, and turned into values and sums a vector at a time.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::Summary;

const CHUNK: usize = 64;
/// The bytes kept of each number: its digits, and before them at least a sign or a line end.
const WINDOW: usize = 16;
/// Text is taken in stretches that keep the gathered windows in the first-level cache, and keep
/// each sum of products of two 8-digit halves within a `u64`.
const STRETCH: usize = 32 * CHUNK;
const MOST_NUMBERS: usize = STRETCH / 2;
const HALF: u64 = 100_000_000;
/// Of the bytes that pass the check, only digits have this bit.
const DIGIT_BITS: u64 = u64::from_le_bytes([0x10; 8]);
/// Of the others, only `-` has this one.
const MINUS_BITS: u64 = u64::from_le_bytes([0x20; 8]);

pub(super) struct Integers {
    pub(super) lines: u64,
    pub(super) summary: Summary,
}

/// `None` unless `block` is whole lines of that kind, or empty ones.
pub(super) fn scan(level: Level, block: &[u8]) -> Option<Integers> {
    let (b'\n' | b'\r') = block.last()? else {
        return None;
    };
    let (lines, sums) = dispatch!(level, simd => scan_with(simd, block))?;
    let BlockSums { count, min, max, sum, squares } = sums;
    Some(Integers {
        lines,
        summary: Summary::of_scaled(count, 0, [min, max], sum.into(), squares.into()),
    })
}

/// A block has under 2^18 squares, each under 2^100.
struct BlockSums {
    count: u64,
    min: i64,
    max: i64,
    sum: i128,
    squares: u128,
}

/// A bit for each byte of a chunk that is of each kind.
#[derive(Clone, Copy, Default)]
struct Kinds {
    digit: u64,
    minus: u64,
    carriage_return: u64,
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, block: &[u8]) -> Option<(u64, BlockSums)> {
    let mut sums = BlockSums { count: 0, min: i64::MAX, max: i64::MIN, sum: 0, squares: 0 };
    let mut lines = 0;
    let mut previous = Kinds::default();
    // The end of the last stretch, then this one, then room for a window that is not there.
    let mut text = [b'\n'; WINDOW + STRETCH + CHUNK];
    let mut windows = [[0; WINDOW]; MOST_NUMBERS + CHUNK];
    for stretch in block.chunks(STRETCH) {
        text.copy_within(STRETCH..STRETCH + WINDOW, 0);
        text[WINDOW..][..stretch.len()].copy_from_slice(stretch);
        let (mut found, mut faults) = (0, 0);
        for start in (0..stretch.len()).step_by(CHUNK) {
            let near: &[u8; WINDOW + CHUNK] = text[start..].first_chunk()?;
            let present = u64::MAX >> (start + CHUNK).saturating_sub(stretch.len());
            let bytes = u8x64::from_slice(simd, &near[WINDOW..]);
            let digit = (bytes - b'0').simd_lt(10).to_bitmask();
            let minus = bytes.simd_eq(b'-').to_bitmask();
            let carriage_return = bytes.simd_eq(b'\r').to_bitmask();
            let line_feed = bytes.simd_eq(b'\n').to_bitmask();
            let after_digit = digit << 1 | previous.digit >> 63;
            let after_minus = minus << 1 | previous.minus >> 63;
            let after_return = carriage_return << 1 | previous.carriage_return >> 63;
            previous = Kinds { digit, minus, carriage_return };
            let foreign = !(digit | minus | carriage_return | line_feed);
            faults |= (foreign | minus & after_digit | after_minus & !digit) & present;
            lines +=
                u64::from(((carriage_return | line_feed & !after_return) & present).count_ones());
            found +=
                gather(near, after_digit & !digit & present, windows[found..].first_chunk_mut()?);
        }
        if faults != 0 {
            return None;
        }
        add(simd, &mut windows, found, &mut sums)?;
    }
    Some((lines, sums))
}

/// Copies the window before each of `ends`, and returns how many there are. It works in fours,
/// past the last one if need be, because a loop of varying length is slower than the waste.
#[inline(always)]
fn gather(
    text: &[u8; WINDOW + CHUNK],
    mut ends: u64,
    windows: &mut [[u8; WINDOW]; CHUNK / 2],
) -> usize {
    let count = ends.count_ones() as usize;
    for four in windows.as_chunks_mut::<4>().0 {
        for window in four {
            window.copy_from_slice(&text[ends.trailing_zeros() as usize..][..WINDOW]);
            ends &= ends.wrapping_sub(1);
        }
        if ends == 0 {
            break;
        }
    }
    count
}

/// Adds the numbers in the first `count` of `windows`. `None` if one fills its window.
#[inline(always)]
fn add<S: Simd>(
    simd: S,
    windows: &mut [[u8; WINDOW]],
    count: usize,
    sums: &mut BlockSums,
) -> Option<()> {
    let lanes = S::u64s::LEN;
    // The last vector is filled up with copies, which cannot move the extremes.
    let (padded, first) = (count.next_multiple_of(lanes), windows[0]);
    windows[count..padded].fill(first);
    let zero = S::u64s::splat(simd, 0);
    let (mut min, mut max) = (S::i64s::splat(simd, sums.min), S::i64s::splat(simd, sums.max));
    let (mut sum, mut high_squares, mut products, mut low_squares) =
        (zero.cast_signed(), zero, zero, zero);
    let mut too_long = S::mask64s::splat(simd, false);
    let mut places = S::i64s::from_fn(simd, |lane| lane as i64);
    for bytes in windows[..padded].as_flattened().chunks_exact(lanes * WINDOW) {
        let (one, other) = bytes.split_at(S::u8s::LEN);
        let one: S::u64s = S::u8s::from_slice(simd, one).bitcast();
        let (front, back) = one.deinterleave(S::u8s::from_slice(simd, other).bitcast::<S::u64s>());
        let is_real = places.simd_lt(count as i64).to_vector();
        places += lanes as i64;

        let (low, mut before) = trailing_digits(simd, back);
        let real_low = low & is_real.cast_unsigned();
        let mut magnitude = low;
        let runs_on = before.simd_eq(0);
        if runs_on.any_true() {
            let (high, further) = trailing_digits(simd, runs_on.select(front, zero));
            before = runs_on.select(further, before);
            too_long |= before.simd_eq(0);
            magnitude += product::<S>(high, S::u64s::splat(simd, HALF));
            let real_high = high & is_real.cast_unsigned();
            high_squares += product::<S>(real_high, real_high);
            products += product::<S>(real_high, low);
        }
        low_squares += product::<S>(real_low, real_low);
        let is_positive = (before & MINUS_BITS).simd_eq(0);
        let value = is_positive.select(magnitude.cast_signed(), -magnitude.cast_signed());
        (min, max) = (min.min(value), max.max(value));
        sum += value & is_real;
    }
    let [high_squares, products, low_squares] =
        [high_squares, products, low_squares].map(|lanes| u128::from(lanes.reduce_sum()));
    (sums.min, sums.max) = (min.reduce_min(), max.reduce_max());
    sums.count += count as u64;
    sums.sum += i128::from(sum.reduce_sum());
    sums.squares +=
        (high_squares * u128::from(HALF) + 2 * products) * u128::from(HALF) + low_squares;
    too_long.all_false().then_some(())
}

/// The value of the digits that end each word of text, and the byte before them among zeros.
#[inline(always)]
fn trailing_digits<S: Simd>(simd: S, words: S::u64s) -> (S::u64s, S::u64s) {
    // Reversed, the last digit is the lowest byte, and a borrow finds the first byte that is none.
    let words = words.swap_bytes();
    let others = (!words & DIGIT_BITS) >> 4;
    let run = (others - 1) & !others;
    let digits: S::u16s = (words & run & 0x0f0f_0f0f_0f0f_0f0f).bitcast();
    let pairs = digits - (digits >> 8) * (256 - 10);
    let weights: S::i16s = S::u32s::splat(simd, 100 << 16 | 1).bitcast();
    let fours: S::u64s = pairs.cast_signed().pairwise_dot_product(weights).bitcast();
    let value = (fours & 0xffff_ffff) + product::<S>(fours >> 32, S::u64s::splat(simd, 10_000));
    (value, words & !run & (run << 8 | 0xff))
}

/// The masks let the compiler use the quick 32-bit multiply.
#[inline(always)]
fn product<S: Simd>(left: S::u64s, right: S::u64s) -> S::u64s {
    (left & 0xffff_ffff) * (right & 0xffff_ffff)
}
