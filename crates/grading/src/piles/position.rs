//! A printed position, and how two positions may be related.

use piles::Partition;

use crate::{Slot, Token};

/// Printed numbers that may be the piles.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub(super) piles: Partition,
    pub(super) slot: Slot,
    /// Its first line.
    pub(super) line: usize,
    pub(super) last_line: usize,
    /// How many lines up to here are not in play. Two positions of one game have the same number.
    pub(super) boundaries: usize,
}

impl Position {
    pub(super) fn cards(&self) -> u16 {
        self.piles.cards().get()
    }

    /// A lone number is more often a count of something.
    pub(super) fn has_several_piles(&self) -> bool {
        self.piles.piles().len() > 1
    }

    /// Whether `whole`, which comes later in the same game, is this with more piles.
    pub(super) fn is_part_of(&self, whole: &Self) -> bool {
        let has_fewer_cards = self.cards() < whole.cards();
        let is_same_game = !whole.is_apart_from(self);
        has_fewer_cards && is_same_game && is_within(self.piles.piles(), whole.piles.piles())
    }

    /// Whether a line that is not in play stands between `earlier` and this one.
    pub(super) fn is_apart_from(&self, earlier: &Self) -> bool {
        self.boundaries > earlier.boundaries
    }
}

pub(super) fn sum(list: &[Token]) -> u64 {
    list.iter().map(|token| u64::from(token.value)).sum()
}

pub(super) fn is_staircase(piles: &Partition) -> bool {
    let sizes = piles.piles();
    sizes.iter().rev().copied().eq(1..=sizes.len() as u16)
}

/// Whether every pile of `part` is one of `whole`. Both have their largest first.
pub(super) fn is_within(part: &[u16], whole: &[u16]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|pile| rest.any(|other| other == pile))
}

/// Whether `after` would follow from `before` if its new pile had another size.
pub(super) fn is_near(before: &Partition, after: &Partition) -> bool {
    let before = before.piles();
    let after = after.piles();
    let kept = before.partition_point(|&pile| pile > 1);
    if before.len() < 2 || after.len() != kept + 1 {
        return false;
    }
    let mut rest = after.iter();
    let has_old_piles = before[..kept]
        .iter()
        .all(|pile| rest.any(|other| other + 1 == *pile));
    let is_a_growing_deal = is_within(before, after);
    has_old_piles && !is_a_growing_deal
}
