//! The fast path: a block with nothing but one integer of up to 15 digits a line.
//!
//! Vector compares check 64 bytes at a time and find where numbers end. The 16 bytes before each
//! end are gathered, and a loop that the compiler vectorises turns them into values and sums.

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

pub(super) struct Integers {
    pub(super) lines: u64,
    pub(super) summary: Summary,
}

/// `None` unless `block` is whole lines of that kind, or empty ones.
pub(super) fn scan(level: Level, block: &[u8]) -> Option<Integers> {
    let (b'\n' | b'\r') = block.last()? else {
        return None;
    };
    let (lines, totals) = dispatch!(level, simd => scan_with(simd, block))?;
    let Totals { count, min, max, sum, squares } = totals;
    Some(Integers {
        lines,
        summary: Summary::of_integers(count, [min, max], sum.into(), squares.into()),
    })
}

/// A block of 2^18 bytes has under 2^17 squares, each under 2^100.
struct Totals {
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
fn scan_with<S: Simd>(simd: S, block: &[u8]) -> Option<(u64, Totals)> {
    let mut totals = Totals { count: 0, min: i64::MAX, max: i64::MIN, sum: 0, squares: 0 };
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
        add(&windows[..found], &mut totals)?;
    }
    Some((lines, totals))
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

/// `None` if a number fills its window.
#[inline(always)]
fn add(windows: &[[u8; WINDOW]], totals: &mut Totals) -> Option<()> {
    let (mut min, mut max, mut sum) = (totals.min, totals.max, 0i64);
    let (mut high_squares, mut products, mut low_squares) = (0u64, 0u64, 0u64);
    let mut too_long = false;
    for window in windows {
        let [front, back] =
            [0, 8].map(|at| u64::from_le_bytes(std::array::from_fn(|i| window[at + i])));
        let (back_junk, front_junk) = (before_digits(back), before_digits(front));
        let front_junk = if back_junk == 0 { front_junk } else { u64::MAX };
        too_long |= front_junk == 0;
        let (high, low) = (eight_digits(front & !front_junk), eight_digits(back & !back_junk));
        let (word, junk) = if back_junk == 0 { (front, front_junk) } else { (back, back_junk) };
        // Of the bytes that can stand before a number, only `-` has this bit.
        let is_negative = word & junk & !(junk >> 8) & 0x2020_2020_2020_2020 != 0;
        let magnitude = (high * HALF + low) as i64;
        let value = if is_negative { -magnitude } else { magnitude };
        (min, max, sum) = (min.min(value), max.max(value), sum.wrapping_add(value));
        high_squares += high * high;
        products += high * low;
        low_squares += low * low;
    }
    let [high_squares, products, low_squares, half] =
        [high_squares, products, low_squares, HALF].map(u128::from);
    (totals.min, totals.max) = (min, max);
    totals.count += windows.len() as u64;
    totals.sum += i128::from(sum);
    totals.squares += (high_squares * half + 2 * products) * half + low_squares;
    (!too_long).then_some(())
}

/// All bits of the last byte of `word` that is no digit, and of every byte before it.
#[inline(always)]
fn before_digits(word: u64) -> u64 {
    // Of the bytes that passed the check, only digits have this bit.
    let mut marks = (!word & 0x1010_1010_1010_1010) >> 4;
    marks |= marks >> 8;
    marks |= marks >> 16;
    marks |= marks >> 32;
    (marks << 8).wrapping_sub(marks)
}

/// Joins neighbouring digits, then pairs, then fours.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let digits = word & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    u64::from((fours as u32) * 10_000 + (fours >> 32) as u32)
}
