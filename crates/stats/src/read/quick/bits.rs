//! Sets of places in 64 bytes of text. A `u64` has a bit for each, with the first byte's lowest.

use fearless_simd::{prelude::*, u8x64};

pub(super) const CHUNK_BYTES: usize = 64;

/// 64 bytes of text.
#[derive(Clone, Copy)]
pub(super) struct Chunk<S: Simd> {
    bytes: u8x64<S>,
    byte_before: u8,
}

/// The places in a chunk that have some kind of byte.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) at: u64,
    /// The places directly after such a byte, which may be the last of the chunk before.
    pub(super) after: u64,
}

impl<S: Simd> Chunk<S> {
    /// The chunk that follows the first byte of `text`. `None` if that is too short.
    #[inline(always)]
    pub(super) fn load(simd: S, text: &[u8]) -> Option<Self> {
        let text = text.first_chunk::<{ CHUNK_BYTES + 1 }>()?;
        Some(Self {
            bytes: u8x64::from_slice(simd, &text[1..]),
            byte_before: text[0],
        })
    }

    #[inline(always)]
    pub(super) fn find(&self, byte: u8) -> Found {
        let at = self.bytes.simd_eq(byte).to_bitmask();
        Found::new(at, self.byte_before == byte)
    }

    /// The ASCII characters other than blanks and control codes.
    #[inline(always)]
    pub(super) fn find_graphic(&self) -> Found {
        let at = (self.bytes - b'!').simd_le(b'~' - b'!').to_bitmask();
        Found::new(at, self.byte_before.is_ascii_graphic())
    }
}

impl Found {
    #[inline(always)]
    fn new(at: u64, is_before_chunk: bool) -> Self {
        Self {
            at,
            after: at << 1 | u64::from(is_before_chunk),
        }
    }
}

/// The places that have an odd number of `bits` up to and including them.
#[inline(always)]
pub(super) fn odd_so_far(mut bits: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << distance;
    }
    bits
}

/// The places before the first of `bits`.
#[inline(always)]
pub(super) fn before_first(bits: u64) -> u64 {
    bits.wrapping_sub(1) & !bits
}

/// Picks every `n`th place of a kind, from chunk to chunk.
pub(super) struct EveryNth {
    n: u32,
    /// Bits 0, n, 2n, and so on.
    pattern: u64,
    /// How many places are passed over before the next is picked.
    wait: u32,
}

impl EveryNth {
    /// It starts with the place that has so many `others` before it.
    pub(super) fn new(n: usize, others: usize) -> Self {
        Self {
            n: n as u32,
            pattern: (0..u64::BITS).step_by(n).map(|bit| 1 << bit).sum(),
            wait: others as u32,
        }
    }

    #[inline(always)]
    pub(super) fn pick<S: Simd>(&mut self, simd: S, places: u64) -> u64 {
        let picked = deposit(simd, self.pattern.unbounded_shl(self.wait), places);
        self.wait = self.wait + self.n * picked.count_ones() - places.count_ones();
        picked
    }
}

/// Keeps the first of `places` if the first of `choices` is set, and so on.
#[inline(always)]
fn deposit<S: Simd>(simd: S, mut choices: u64, mut places: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return deposit_at_once(avx2, choices, places);
    }
    // Other processors have no such instruction.
    let _ = simd;
    let mut kept = 0;
    while places != 0 {
        let first = places & places.wrapping_neg();
        kept |= first * (choices & 1);
        choices >>= 1;
        places ^= first;
    }
    kept
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit_at_once(avx2: Avx2, choices: u64, places: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(choices, places)
    }
);

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn every_nth_place_is_the_one_that_counting_finds() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(3);
        for level in testing::instruction_sets() {
            for n in [1, 2, 3, 7, 63, 64, 65, 200] {
                let others = random.random_range(0..n);
                let mut picker = EveryNth::new(n, others);
                let mut count = 0;
                for places in (0..50).map(|_| random.random::<u64>()).chain([0, u64::MAX]) {
                    let mut expected = 0;
                    for bit in (0..64).filter(|bit| places >> bit & 1 == 1) {
                        expected |= u64::from(count % n == others) << bit;
                        count += 1;
                    }
                    assert_eq!(
                        dispatch!(level, simd => picker.pick(simd, places)),
                        expected
                    );
                }
            }
        }
    }
}
