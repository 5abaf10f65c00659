//! Reading `-12.345` in one vector, and `1.5e-03` in little more. Every other spelling is left to `Decimal`'s parser.

use std::ops::Range;

use fearless_simd::{i16x16, prelude::*, u8x32, u16x16, u32x8, u64x4};

use crate::decimal::Scaled;

const _: () =
    assert!(cfg!(target_endian = "little"), "this and `integers` take bytes out of words");

/// Any number of this many digits fits a `u64`.
const MOST_DIGITS: usize = 19;
const WINDOW: usize = 32;
/// The window at offset n has ones in its last n bytes.
static TAILS: [[u8; WINDOW]; 2] = [[0; WINDOW], [0xff; WINDOW]];

/// The number that fills `range` of `text`. It is read from the window that ends with it, so one
/// at the very start of `text` is declined.
#[inline(always)]
pub(super) fn number<S: Simd>(
    simd: S,
    text: &[u8],
    range: Range<usize>,
    point: u8,
) -> Option<Scaled> {
    let (end, exponent) = match *text.get(..range.end)?.last_chunk()? {
        [b'e' | b'E', sign @ (b'+' | b'-'), tens @ b'0'..=b'9', ones @ b'0'..=b'9']
            if range.len() > 4 =>
        {
            let size = isize::from(10 * (tens - b'0') + (ones - b'0'));
            (range.end - 4, if sign == b'-' { -size } else { size })
        }
        _ => return without_exponent(simd, text, range, point),
    };
    let Scaled { digits, places } = without_exponent(simd, text, range.start..end, point)?;
    match places.checked_add_signed(-exponent) {
        Some(places) => (places < Scaled::PLACES).then_some(Scaled { digits, places }),
        None => {
            let scale = 10i64.checked_pow((exponent - places as isize) as u32)?;
            Some(Scaled { digits: digits.checked_mul(scale)?, places: 0 })
        }
    }
}

#[inline(always)]
fn without_exponent<S: Simd>(
    simd: S,
    text: &[u8],
    range: Range<usize>,
    point: u8,
) -> Option<Scaled> {
    let near: &[u8; WINDOW + 1] = text.get(..range.end)?.last_chunk()?;
    let is_negative = *text.get(range.start)? == b'-';
    let length = range.end.wrapping_sub(range.start + usize::from(is_negative));
    if (1..=8).contains(&length) {
        let (size, places) = in_one_word(*near.last_chunk()?, length, point)?;
        return Some(Scaled { digits: if is_negative { -size } else { size }, places });
    } else if !(1..WINDOW).contains(&length) {
        return None;
    }
    let (earlier, bytes) =
        (u8x32::from_slice(simd, &near[..WINDOW]), u8x32::from_slice(simd, &near[1..]));
    let inside = u32::MAX << (WINDOW - length);
    let others = (bytes - b'0').simd_gt(9).to_bitmask() as u32 & inside;
    let points = bytes.simd_eq(point).to_bitmask() as u32 & inside;
    let count = length - usize::from(points != 0);
    if (others ^ points) | points & points.wrapping_sub(1) != 0
        || !(1..=MOST_DIGITS).contains(&count)
    {
        return None;
    }
    // What comes before the point moves up one byte, to close the gap.
    let after_point = points.leading_zeros() as usize;
    let joined = earlier ^ (earlier ^ bytes) & tail(simd, after_point);
    let ones: u16x16<S> = ((joined - b'0') & tail(simd, count)).bitcast();
    let tens: i16x16<S> = ((ones * (10 << 8 | 1)) >> 8).bitcast();
    let weights: i16x16<S> = u32x8::splat(simd, 1 << 16 | 100).bitcast();
    let fours: u64x4<S> = tens.pairwise_dot_product(weights).bitcast();
    let eights = (fours & 0xffff_ffff) * 10_000 + (fours >> 32);
    let size =
        i64::try_from(eights[1] * 10u64.pow(16) + eights[2] * 10u64.pow(8) + eights[3]).ok()?;
    Some(Scaled { digits: if is_negative { -size } else { size }, places: after_point % WINDOW })
}

/// The digits and decimals in the last `length` of `bytes`. The same steps in a word take half the
/// time.
#[inline(always)]
fn in_one_word(bytes: [u8; 8], length: usize, point: u8) -> Option<(i64, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let mut word = (u64::from_le_bytes(bytes) ^ (EACH * 0x30)) & (u64::MAX << (64 - 8 * length));
    let others = (word.wrapping_add(EACH * 0x76) | word) & (EACH * 0x80);
    let mut places = 0;
    if others != 0 {
        let shift = others.trailing_zeros() - 7;
        if others & (others - 1) != 0 || (word >> shift) as u8 != point ^ 0x30 || length == 1 {
            return None;
        }
        let before = (1 << shift) - 1;
        word = (word & before) << 8 | word & !before << 8;
        places = 7 - shift as usize / 8;
    }
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64, places))
}

#[inline(always)]
fn tail<S: Simd>(simd: S, length: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &TAILS.as_flattened()[length..][..WINDOW])
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Decimal;

    #[test]
    fn it_agrees_with_the_general_parser_on_all_that_it_should_take() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(5);
        let levels = testing::instruction_sets();
        for _ in 0..100_000 {
            let length = random.random_range(0..36);
            let mut text: Vec<u8> = (0..length).map(|_| random.random_range(b'0'..=b'9')).collect();
            for _ in 0..random.random_range(0..3).min(length) {
                let other =
                    [b'.', b'.', b'-', b'/', b':', random.random()][random.random_range(0..6)];
                text[random.random_range(0..length) * usize::from(other != b'-')] = other;
            }
            let is_short =
                text.iter().filter(|byte| byte.is_ascii_digit()).count() < MOST_DIGITS - 2;
            let is_plain = is_short && !text.iter().any(|byte| b"eE+".contains(byte));
            let exponent = random.random_range(-40..40);
            if random.random() {
                text.extend(format!("e{exponent:+03}").bytes());
            }
            let expected = String::from_utf8_lossy(&text).parse::<Decimal>().ok();
            let line = [&[b'7'; WINDOW + 1][..], &text, b"\n"].concat();
            for &level in &levels {
                let found =
                    dispatch!(level, simd => number(simd, &line, WINDOW + 1..line.len() - 1, b'.'));
                if found.is_some() || is_plain && (-9..=2).contains(&exponent) {
                    assert_eq!(found.map(Decimal::from), expected, "{}", text.escape_ascii());
                }
            }
        }
    }
}
