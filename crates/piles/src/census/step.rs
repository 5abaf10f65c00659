//! One backward move, packed in three words and made in every vector lane at once.
//!
//! A position is held as its outline, from the low bit and the largest pile: 1 is a pile of the
//! current size, and 0 makes the size one less. Undoing a move deletes one pile's bit and adds bits
//! at the far end for the piles of one card.
//!
//! Take the piles 5, 3, 3, 1, and undo the move that made the 5. The other three get their cards
//! back, and the two cards left over were piles of one. So the position before was 4, 4, 2, 1, 1:
//!
//! ```text
//! bit                        0 1 2 3 4 5 6 7
//! 5, 3, 3, 1                 1 0 0 1 1 0 0 1    from size 5
//! delete the 5's bit         0 0 1 1 0 0 1
//! drop the leading zeros     1 1 0 0 1          from size 3, which is 4 with the cards back
//! step down, add two piles   1 1 0 0 1 0 1 1    4, 4, 2, 1, 1
//! ```
//!
//! Nearly half of all positions are Gardens of Eden, and each is reached in the same way: by undoing
//! a largest pile that leads the next by more than two. Those are counted on sight, without a step.

use fearless_simd::prelude::*;

use crate::partition::Partition;

pub(super) const MAX_CARDS: u16 = 210;
/// No start takes more than k(k - 1) moves, where k is the side of the staircase that holds it.
pub(super) const MAX_MOVES: usize = 20 * 19;

/// The lead is how far the largest pile exceeds the next. Undoing a larger one gives a Garden of Eden.
const MAX_LEAD: u16 = 2;

/// Where each field lies in a step's third word. All but the depth are bytes.
const LARGEST: u32 = 0;
const PILES: u32 = LARGEST + 8;
/// The pile to undo: its bit in the outline, and its size.
const BIT: u32 = PILES + 8;
const SIZE: u32 = BIT + 8;
const DEPTH: u32 = SIZE + 8;

const _: () = {
    assert!(
        MAX_CARDS <= u8::MAX as u16,
        "a size or a number of piles fits a byte"
    );
    assert!(longest(2) <= u8::MAX as usize, "a bit's place fits a byte");
    assert!(MAX_MOVES < 1 << (63 - DEPTH), "a depth fits its field");
    assert!(
        20 * 21 / 2 >= MAX_CARDS,
        "a staircase of side 20 holds the cards"
    );
};

/// The most that the largest pile and the number of piles add up to in an outline of so many words.
const fn longest(words: usize) -> usize {
    64 * words
}

/// The outline's low and high words, then the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step(pub(super) [u64; 3]);

impl Step {
    /// Fills a vector. It is not the last of two equal piles, and they have no cards.
    pub(super) const IDLE: Self = Self([0b11, 0, 0]);

    /// Undoes pile `index` of `position`, which lies `depth` moves from its cycle. `None` if the
    /// outline is too long, as very few are.
    pub(super) fn new(position: &Partition, index: usize, depth: usize) -> Option<Self> {
        let piles = position.piles();
        let bit_of = |at: usize| u64::from(piles[0] - piles[at]) + at as u64;
        let fields = u64::from(piles[0]) << LARGEST
            | (piles.len() as u64) << PILES
            | bit_of(index) << BIT
            | u64::from(piles[index]) << SIZE
            | (depth as u64) << DEPTH;
        (usize::from(piles[0]) + piles.len() <= longest(2)).then(|| {
            let outline: u128 = (0..piles.len()).map(|at| 1 << bit_of(at)).sum();
            Self([outline as u64, (outline >> 64) as u64, fields])
        })
    }

    /// The position that the step starts from.
    pub(super) fn position(self) -> Partition {
        let bits = (0..128).filter(|bit| self.outline() >> bit & 1 == 1);
        Partition::sorted(
            bits.zip(0..)
                .map(|(bit, at)| self.field(LARGEST) + at - bit),
        )
    }

    /// The position that it leads to.
    pub(super) fn predecessor(self) -> Partition {
        self.position().undo(self.field(SIZE))
    }

    pub(super) fn fits_one_word(self) -> bool {
        usize::from(self.field(LARGEST) + self.field(PILES)) <= longest(1)
    }

    fn field(self, at: u32) -> u16 {
        (self.0[2] >> at & 0xff) as u16
    }

    pub(super) fn depth(self) -> usize {
        (self.0[2] >> DEPTH) as usize
    }

    /// For a step that has passed over a Garden of Eden: a key that sorts as those positions do, by
    /// depth and then by all the piles but the largest.
    pub(super) fn sort_key(self) -> SortKey {
        let after_largest = self.outline() >> 1;
        let rest = after_largest.unbounded_shr(after_largest.trailing_zeros());
        SortKey {
            rough: (self.0[2] >> SIZE) as i64,
            rest: rest.reverse_bits(),
        }
    }

    fn outline(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortKey {
    /// The depth and the second pile, as one number.
    pub(super) rough: i64,
    rest: u128,
}

/// What comes of a vector of steps.
pub(super) struct Outcome<S: Simd> {
    /// Of equal piles only the last is undone.
    pub(super) is_new: S::mask64s,
    /// Whether the position reached needs more words. Then the next five mean nothing.
    pub(super) is_too_long: S::mask64s,
    pub(super) depth: S::i64s,
    /// Whether a Garden of Eden moves to the position reached, and that one's [`SortKey::rough`].
    pub(super) has_garden: S::mask64s,
    pub(super) rough_key: S::i64s,
    /// The first other step from the position reached.
    pub(super) onward: [S::u64s; 3],
    pub(super) has_onward: S::mask64s,
    /// The step that undoes the next pile instead, if that can be the new one.
    pub(super) sibling: [S::u64s; 3],
    pub(super) has_sibling: S::mask64s,
}

/// Takes one step in each lane. With one of `WORDS`, the outline's high word is known to be zero,
/// and the compiler drops all the work on it.
#[inline(always)]
pub(super) fn take<S: Simd, const WORDS: usize>(
    simd: S,
    [low, high, fields]: [S::u64s; 3],
) -> Outcome<S> {
    let high = if WORDS == 2 {
        high
    } else {
        S::u64s::splat(simd, 0)
    };
    let [largest, piles] = [field::<S>(fields, LARGEST), field::<S>(fields, PILES)];
    let [size, bit] = [field::<S>(fields, SIZE), field::<S>(fields, BIT)];

    // Delete the pile's bit: the bits before it stay, and those after it move down.
    let before = low_bits::<S, WORDS>(simd, bit);
    let after = [(low >> 1 | high << 63) & !before[0], high >> 1 & !before[1]];
    let others = [low & before[0] | after[0], high & before[1] | after[1]];
    // How much smaller the next pile is; more than `size` if there is none.
    let gap = trailing_zeros::<S, WORDS>(after) - bit;

    // Drop the leading zeros, which are there only if the largest pile has gone.
    let lead = lead::<S>(low) & bit.simd_eq(0).to_vector();
    let shift = lead.cast_unsigned();
    let others = [
        others[0] >> shift | others[1] << 1 << (shift ^ 63),
        others[1] >> shift,
    ];
    let others_largest = largest - lead;

    // Add piles of one card until there are `size` piles.
    let singles_from = low_bits::<S, WORDS>(simd, others_largest + piles - 1);
    let singles_to = low_bits::<S, WORDS>(simd, others_largest + size);
    let singles = [
        singles_from[0] ^ singles_to[0],
        singles_from[1] ^ singles_to[1],
    ];
    let outline = [others[0] | singles[0], others[1] | singles[1]];
    let new_largest = others_largest + 1;
    let depth = (fields >> DEPTH).cast_signed() + 1;

    // The next step undoes the largest pile, or the second if that would give a Garden of Eden.
    let has_garden = (outline[0] & ((1 << (MAX_LEAD + 2)) - 2)).simd_eq(0);
    let second_bit = trailing_zeros::<S, WORDS>([outline[0] & !1, outline[1]]);
    let next_bit = second_bit & has_garden.to_vector();
    let next_size = new_largest - ((second_bit - 1) & has_garden.to_vector());
    let rough_key = depth << (DEPTH - SIZE) | next_size & next_size.simd_gt(0).to_vector();
    let next_fields = new_largest << LARGEST | size << PILES | next_bit << BIT | rough_key << SIZE;

    let to_next_pile = ((gap + 1) << BIT) - (gap << SIZE);
    Outcome {
        is_new: gap.simd_gt(0),
        is_too_long: (new_largest + size).simd_gt(longest(WORDS) as i64),
        depth,
        has_garden,
        rough_key,
        onward: [outline[0], outline[1], next_fields.cast_unsigned()],
        has_onward: can_be_new::<S>(next_size, size),
        sibling: [low, high, fields + to_next_pile.cast_unsigned()],
        has_sibling: can_be_new::<S>(size - gap, piles),
    }
}

/// The lead of the outline that starts with `low`, if that is at most [`MAX_LEAD`].
#[inline(always)]
fn lead<S: Simd>(low: S::u64s) -> S::i64s {
    let at_least_one = !low >> 1 & 1;
    let at_least_two = at_least_one & !low >> 2;
    (at_least_one + at_least_two).cast_signed()
}

/// Whether a pile of `size` could be the one just made, among so many `piles`. Where there is no
/// such pile, `size` is negative.
#[inline(always)]
fn can_be_new<S: Simd>(size: S::i64s, piles: S::i64s) -> S::mask64s {
    (size + 2).simd_gt(piles) & size.simd_gt(0)
}

#[inline(always)]
fn field<S: Simd>(fields: S::u64s, at: u32) -> S::i64s {
    (fields >> at & 0xff).cast_signed()
}

/// All the bits of `WORDS` if they are zero.
#[inline(always)]
fn trailing_zeros<S: Simd, const WORDS: usize>([low, high]: [S::u64s; 2]) -> S::i64s {
    let is_high = low.simd_eq(0).to_vector() & (1 - WORDS as i64);
    let word = low | high & is_high.cast_unsigned();
    ((word - 1) & !word).count_ones().cast_signed() + (is_high & 64)
}

/// Two words with the lowest `count` bits set, for a count under `longest(WORDS)`.
#[inline(always)]
fn low_bits<S: Simd, const WORDS: usize>(simd: S, count: S::i64s) -> [S::u64s; 2] {
    let part = !(S::u64s::splat(simd, u64::MAX) << (count & 63).cast_unsigned());
    let fills_low = (count.simd_gt(63).to_vector() & (1 - WORDS as i64)).cast_unsigned();
    [part | fills_low, part & fills_low]
}
