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

use fearless_simd::prelude::*;

use crate::partition::Partition;

pub(super) const MAX_CARDS: u16 = 127;
/// No start takes more than k(k - 1) moves, where k is the side of the next staircase: 16.
pub(super) const MOST_MOVES: usize = 16 * 15;

/// Where each byte-sized field lies in a step's third word.
const LARGEST: u32 = 0;
const DEPTH: u32 = 8;
const PILES: u32 = 16;
/// The size of the pile to undo, and its bit in the outline.
const SIZE: u32 = 24;
const BIT: u32 = 32;
const ROUGH_RANK: u64 = 0xff << DEPTH | 0xff << LARGEST;

/// Every field is a byte: sizes, counts and bits are at most the number of cards.
const _: () = {
    assert!(MAX_CARDS < u128::BITS as u16, "an outline takes one bit more than the cards");
    assert!(MAX_CARDS <= u8::MAX as u16 && MOST_MOVES <= u8::MAX as usize);
    assert!(LARGEST + 8 <= DEPTH && DEPTH + 8 <= PILES && PILES + 8 <= SIZE && SIZE + 8 <= BIT);
};

/// The outline's low and high words, then the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step(pub(super) [u64; 3]);

impl Step {
    /// Undoes the largest pile of `position`, which lies `depth` moves from its cycle.
    pub(super) fn first_from(position: &Partition, depth: u64) -> Self {
        let piles = position.piles();
        let outline: u128 =
            piles.iter().zip(0..).map(|(size, at)| 1 << (piles[0] - size + at)).sum();
        let (largest, count) = (u64::from(piles[0]), piles.len() as u64);
        let fields = depth << DEPTH | largest << LARGEST | count << PILES | largest << SIZE;
        Self([outline as u64, (outline >> 64) as u64, fields])
    }

    /// The position that the step starts from.
    pub(super) fn position(self) -> Partition {
        let largest = u16::from((self.0[2] >> LARGEST) as u8);
        let bits = (0..128).filter(|bit| self.outline() >> bit & 1 == 1);
        Partition::sorted(bits.zip(0..).map(|(bit, at)| largest + at - bit))
    }

    pub(super) fn depth(self) -> usize {
        usize::from((self.0[2] >> DEPTH) as u8)
    }

    /// The depth, and then the largest pile, as one number.
    pub(super) fn rough_rank(self) -> i64 {
        (self.0[2] & ROUGH_RANK) as i64
    }

    /// Orders by depth, and then as the positions do.
    pub(super) fn rank(self) -> (i64, u128) {
        (self.rough_rank(), self.outline().reverse_bits())
    }

    fn outline(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }
}

/// What comes of a vector of steps.
pub(super) struct Outcome<S: Simd> {
    /// Of the position reached.
    pub(super) depth: S::i64s,
    pub(super) rough_rank: S::i64s,
    /// The first step from the position reached. A Garden of Eden cannot take it.
    pub(super) onward: [S::u64s; 3],
    pub(super) is_garden: S::mask64s,
    /// The step that undoes the next smaller pile instead, if that can be the new one.
    pub(super) sibling: [S::u64s; 3],
    pub(super) has_sibling: S::mask64s,
}

#[inline(always)]
pub(super) fn take<S: Simd>(simd: S, [low, high, fields]: [S::u64s; 3]) -> Outcome<S> {
    let zero = S::i64s::splat(simd, 0);
    let (largest, piles) = (field::<S>(fields, LARGEST), field::<S>(fields, PILES));
    let (size, bit) = (field::<S>(fields, SIZE), field::<S>(fields, BIT));
    let before = low_bits(simd, bit);

    // Adding one carries through the piles of this size, which leaves just the smaller ones.
    let carried = (low | before[0]) + 1;
    let carry = carried.simd_eq(0).to_vector().cast_unsigned();
    let smaller = [low & carried, high & ((high | before[1]) - carry)];
    let is_high = smaller[0].simd_eq(0);
    let word = is_high.select(smaller[1], smaller[0]);
    let next_bit = ((word - 1) & !word).count_ones().cast_signed() + (is_high.to_vector() & 64);
    let passed = piles - (smaller[0].count_ones() + smaller[1].count_ones()).cast_signed();
    // Zero or less when there is no smaller pile.
    let next_size = largest + passed - next_bit;
    let cursor = next_size << SIZE | next_bit << BIT;

    // The largest of the other piles, and how far the outline moves down to start from it.
    let loses_largest = bit.simd_eq(0) & (low & 2).simd_eq(0);
    let others_largest = loses_largest.select(next_size.max(zero), largest);
    let lead = largest - others_largest;
    let (shift, by_a_word) = ((lead & 63).cast_unsigned(), lead.simd_gt(63));
    let others = [
        low & before[0] | (low >> 1 | high << 63) & !before[0],
        high & before[1] | high >> 1 & !before[1],
    ];
    let others =
        [by_a_word.select(others[1], others[0]), by_a_word.select(zero.cast_unsigned(), others[1])];
    let singles_from = low_bits(simd, others_largest + piles - 1);
    let singles_to = low_bits(simd, others_largest + size);
    let (depth, new_largest) = (field::<S>(fields, DEPTH) + 1, others_largest + 1);
    let rough_rank = depth << DEPTH | new_largest << LARGEST;
    Outcome {
        depth,
        rough_rank,
        onward: [
            others[0] >> shift | others[1] << 1 << (shift ^ 63) | singles_from[0] ^ singles_to[0],
            others[1] >> shift | singles_from[1] ^ singles_to[1],
            (rough_rank | size << PILES | new_largest << SIZE).cast_unsigned(),
        ],
        // It has `size` piles, and needs one of at least `size - 1` cards to have a predecessor.
        is_garden: lead.simd_gt(2),
        sibling: [low, high, fields & ((1 << SIZE) - 1) | cursor.cast_unsigned()],
        has_sibling: next_size.simd_gt(piles - 2) & next_size.simd_gt(0),
    }
}

#[inline(always)]
fn field<S: Simd>(fields: S::u64s, at: u32) -> S::i64s {
    (fields >> at & 0xff).cast_signed()
}

/// Two words with the lowest `count` bits set, for a count under 128.
#[inline(always)]
fn low_bits<S: Simd>(simd: S, count: S::i64s) -> [S::u64s; 2] {
    let part = !(S::u64s::splat(simd, u64::MAX) << (count & 63).cast_unsigned());
    let fills_low = count.simd_gt(63).to_vector().cast_unsigned();
    [part | fills_low, part & fills_low]
}

#[cfg(test)]
mod tests {
    use cards::GameId;
    use fearless_simd::dispatch;

    use super::*;
    use crate::sampler::Sampler;

    fn compare_with_plain<S: Simd>(simd: S, position: &Partition) {
        let mut step = Some(Step::first_from(position, 0));
        assert_eq!(step.unwrap().position(), *position);
        let mut predecessors = position.predecessors().peekable();
        while let Some(before) = predecessors.next() {
            let outcome = take(simd, step.unwrap().0.map(|word| S::u64s::splat(simd, word)));
            let first_lane = |words: [S::u64s; 3]| Step(words.map(|lanes| lanes[0]));
            assert_eq!(first_lane(outcome.onward), Step::first_from(&before, 1));
            assert_eq!(outcome.is_garden.all_true(), before.predecessors().next().is_none());
            step = outcome.has_sibling.all_true().then(|| first_lane(outcome.sibling));
            assert_eq!(step.is_some(), predecessors.peek().is_some());
        }
    }

    #[test]
    fn the_packed_move_is_the_plain_one_at_127_cards() {
        let sampler = Sampler::new(127);
        let random =
            (1..3000).map(|n| sampler.start(GameId { seed: 1, number: n.try_into().unwrap() }));
        let two_arms = (1..=127).flat_map(|arm| (0..=127 - arm).map(move |second| (arm, second)));
        let hooks = two_arms.map(|(arm, second)| {
            Partition::sorted([arm, second].into_iter().chain((arm + second..127).map(|_| 1)))
        });
        for position in random.chain(hooks) {
            for level in testing::instruction_sets() {
                dispatch!(level, simd => compare_with_plain(simd, &position));
            }
        }
    }
}
