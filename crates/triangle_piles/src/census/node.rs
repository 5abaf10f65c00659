//! A partition packed as its outline, and the backward move on that form. Nothing here branches
//! on the position, because no predictor can guess the shape of these trees.

use crate::partition::Partition;

/// `LOW_BITS[n]` has its lowest n bits set. It takes any byte, so that no index needs a check.
static LOW_BITS: [u128; 256] = {
    let mut table = [u128::MAX; 256];
    let mut count = 0;
    while count < 128 {
        table[count] = (1 << count) - 1;
        count += 1;
    }
    table
};

#[inline(always)]
fn low_bits(count: u32) -> u128 {
    LOW_BITS[usize::from(count as u8)]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Node {
    /// From the low bit and the largest pile: 1 is a pile of the current size, and 0 makes the
    /// size one less.
    outline: u128,
    largest: u32,
    piles: u32,
    /// Moves from the cycle.
    pub(super) depth: u32,
    /// The bit of the pile to undo next, and in the second byte its size.
    cursor: u32,
}

impl Node {
    pub(super) fn new(partition: &Partition, depth: u32) -> Self {
        let piles = partition.piles();
        let bits = piles
            .iter()
            .zip(0..)
            .map(|(size, index)| 1 << (piles[0] - size + index));
        Self {
            outline: bits.sum(),
            largest: piles[0].into(),
            piles: piles.len() as u32,
            depth,
            cursor: 0,
        }
    }

    pub(super) fn partition(self) -> Partition {
        let bits = (0..128).filter(|bit| self.outline >> bit & 1 == 1);
        Partition::new(
            bits.zip(0..)
                .map(|(bit, index)| (self.largest + index - bit) as u16),
        )
    }

    /// Orders by depth, and then as the partitions do.
    pub(super) fn rank(self) -> (u32, u32, u128) {
        (self.depth, self.largest, self.outline.reverse_bits())
    }

    /// How much smaller the second pile is than the first.
    #[inline(always)]
    pub(super) fn lead(self) -> u32 {
        (self.outline >> 1).trailing_zeros().min(self.largest)
    }

    /// Whether [`Self::undo_largest`] could outrank `other`.
    #[inline(always)]
    pub(super) fn may_lead_past(self, lead: u32, other: Self) -> bool {
        ((self.depth + 1) << 8 | (self.largest - lead + 1)) >= (other.depth << 8 | other.largest)
    }

    /// The position before, if the largest pile is the new one. It has that many piles, and its
    /// largest is our second plus one, so it is a Garden of Eden exactly when `lead` is over 2.
    #[inline(always)]
    pub(super) fn undo_largest(self, lead: u32) -> Self {
        let second = self.largest - lead;
        self.dealt_back(self.outline >> 1 >> lead, second, self.largest)
    }

    /// The position before, if the pile at the cursor is the new one. It is never a Garden of
    /// Eden, since a larger pile remains.
    #[inline(always)]
    pub(super) fn undo_at_cursor(self) -> Self {
        let kept = low_bits(self.cursor);
        self.dealt_back(
            self.outline & kept | self.outline >> 1 & !kept,
            self.largest,
            self.cursor >> 8,
        )
    }

    /// Deals a pile of `size` onto the `others`: a card each, and the rest as piles of one.
    #[inline(always)]
    fn dealt_back(self, others: u128, their_largest: u32, size: u32) -> Self {
        let singles = low_bits(their_largest + size) ^ low_bits(their_largest + self.piles - 1);
        Self {
            outline: others | singles,
            largest: their_largest + 1,
            piles: size,
            depth: self.depth + 1,
            cursor: 0,
        }
    }

    /// This node with its cursor on the next smaller pile, and whether that can be the new one.
    #[inline(always)]
    pub(super) fn at_next_size(self) -> (Self, bool) {
        let firsts_of_size = self.outline & !(self.outline << 1);
        let bit = (firsts_of_size & !low_bits(self.cursor + 1)).trailing_zeros();
        let size = (self.largest + (self.outline & low_bits(bit)).count_ones()) as i32 - bit as i32;
        (
            Self {
                cursor: (size as u32) << 8 | bit,
                ..self
            },
            size >= (self.piles as i32 - 1).max(1),
        )
    }
}

#[cfg(test)]
mod tests {
    use cards::GameId;

    use super::*;
    use crate::sampler::Sampler;

    #[test]
    fn the_packed_move_is_the_plain_one_up_to_127_cards() {
        let sampler = Sampler::new(127);
        let random = (1..3000).map(|number| {
            sampler.start(GameId {
                seed: 1,
                number: number.try_into().unwrap(),
            })
        });
        let hooks =
            (1..=127).map(|arm| Partition::new([arm].into_iter().chain((arm..127).map(|_| 1))));
        let pairs = (1..=63).map(|small| Partition::new([127 - small, small]));
        for position in random.chain(hooks).chain(pairs) {
            let mut node = Node::new(&position, 0);
            assert_eq!(node.partition(), position);
            let mut plain = position.predecessors();
            let Some(first) = plain.next() else { continue };
            assert_eq!(node.undo_largest(node.lead()), Node::new(&first, 1));
            assert_eq!(node.lead() > 2, first.predecessors().next().is_none());
            while let (next, true) = node.at_next_size() {
                node = next;
                assert_eq!(node.undo_at_cursor(), Node::new(&plain.next().unwrap(), 1));
            }
            assert_eq!(plain.next(), None);
        }
    }
}
