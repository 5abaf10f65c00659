//! Listing where the rows of a stretch of text end, and their values.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::bits::{CHUNK_BYTES, Chunk, before_first};
use super::cut::{Breaks, Cutter, Shape};

/// A longer row is declined.
pub(super) const MAX_STRETCH: usize = 8192;

/// Offsets in a stretch, in order.
struct Offsets {
    all: Box<[u16]>,
    count: usize,
}

impl Offsets {
    fn new() -> Self {
        Self {
            all: vec![0; MAX_STRETCH + CHUNK_BYTES].into(),
            count: 0,
        }
    }

    /// Adds one for each of `bits`, in the chunk at `base`.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, base: usize, mut bits: u64) {
        let room = &mut self.all[self.count..][..CHUNK_BYTES];
        self.count += bits.count_ones() as usize;
        if const { S::u8s::LEN == CHUNK_BYTES } {
            let places = u8x64::from_fn(simd, |place| place as u8);
            let chosen = mask8x64::from_bitmask(simd, bits);
            let (low, high) = places.compress_merge(chosen, places).widen();
            (low + base as u16).store_slice(&mut room[..CHUNK_BYTES / 2]);
            (high + base as u16).store_slice(&mut room[CHUNK_BYTES / 2..]);
            return;
        }
        // Narrower vectors cannot compress. Fours waste less than a loop of varying length.
        for four in room.as_chunks_mut::<4>().0 {
            for offset in four {
                *offset = base as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
}

/// Where the rows of a stretch end, and their values.
pub(super) struct Index {
    shape: Shape,
    rows: Offsets,
    /// Unused in a list, whose values end with their rows.
    values: Offsets,
}

impl Index {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            rows: Offsets::new(),
            values: Offsets::new(),
        }
    }

    /// Where the wanted cell of each row ends.
    pub(super) fn value_ends(&self) -> &[u16] {
        let ends = if self.shape.is_list() {
            &self.rows
        } else {
            &self.values
        };
        &ends.all[..self.rows.count]
    }

    /// How many bytes of `stretch` its first `rows` rows take, with their line ends.
    pub(super) fn length_of(&self, rows: usize, stretch: &[u8]) -> usize {
        let Some(last) = rows.checked_sub(1) else {
            return 0;
        };
        let end = usize::from(self.rows.all[last]);
        end + 1 + usize::from(stretch[end..].starts_with(b"\r\n"))
    }

    /// Indexes the `length` bytes that follow the first of `text`, up to any row that is not
    /// ordinary or the end of the text. Says whether it got through them all.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, text: &[u8], length: usize) -> bool {
        self.rows.count = 0;
        self.values.count = 0;
        if self.shape.is_list() {
            self.fill_list(simd, text, length)
        } else {
            self.fill_table(simd, text, length)
        }
    }

    #[inline(always)]
    fn fill_list<S: Simd>(&mut self, simd: S, text: &[u8], length: usize) -> bool {
        for base in (0..length).step_by(CHUNK_BYTES) {
            let Some(chunk) = Chunk::load(simd, &text[base..]) else {
                return false;
            };
            self.rows.push(simd, base, Breaks::of(&chunk).row_ends);
        }
        true
    }

    #[inline(always)]
    fn fill_table<S: Simd>(&mut self, simd: S, text: &[u8], length: usize) -> bool {
        let mut cutter = Cutter::new(self.shape);
        for base in (0..length).step_by(CHUNK_BYTES) {
            let Some(chunk) = Chunk::load(simd, &text[base..]) else {
                return false;
            };
            let cuts = cutter.cut(simd, &chunk);
            self.rows
                .push(simd, base, cuts.row_ends & before_first(cuts.faults));
            self.values.push(simd, base, cuts.value_ends);
            if cuts.faults != 0 {
                return false;
            }
        }
        true
    }
}
