//! A position, and the move that is the whole game.

use crate::count::{CardCount, CardCountError};

/// The sizes of the piles, largest first, with 1 to 10,000 cards in all. Partitions compare
/// lexicographically.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Partition(Vec<u16>);

impl Partition {
    /// From piles in any order. Empty ones are dropped.
    pub fn new(piles: impl IntoIterator<Item = u16>) -> Result<Self, CardCountError> {
        let partition = Self::sorted(piles);
        CardCount::new(partition.0.iter().copied().map(u64::from).sum())?;
        Ok(partition)
    }

    /// Like [`new`](Self::new), for a number of cards that is known to be allowed.
    pub(crate) fn sorted(piles: impl IntoIterator<Item = u16>) -> Self {
        let mut piles: Vec<u16> = piles.into_iter().filter(|&pile| pile > 0).collect();
        piles.sort_unstable_by(|a, b| b.cmp(a));
        Self(piles)
    }

    /// The sizes, largest first.
    pub fn piles(&self) -> &[u16] {
        &self.0
    }

    /// Takes one card from every pile to form a new pile.
    pub(crate) fn advance(&mut self) {
        let piles = &mut self.0;
        let new_pile = piles.len() as u16;
        piles.iter_mut().for_each(|pile| *pile -= 1);
        while piles.pop_if(|pile| *pile == 0).is_some() {}
        piles.insert(piles.partition_point(|&pile| pile >= new_pile), new_pile);
    }

    /// The position one move on.
    pub fn next(&self) -> Self {
        let mut next = self.clone();
        next.advance();
        next
    }

    /// The positions that move to this one. A Garden of Eden has none.
    pub fn predecessors(&self) -> impl Iterator<Item = Self> {
        // The pile just made has a card for each pile there was, so it can be any that is at least
        // as large as the number of the others.
        let sizes = self.0.chunk_by(u16::eq).map(|same| same[0]);
        sizes
            .take_while(|&size| usize::from(size) + 1 >= self.0.len())
            .map(|size| self.undo(size))
    }

    /// The position before the move that made a pile of `size`, which must be one that can be new.
    pub(crate) fn undo(&self, size: u16) -> Self {
        let mut piles: Vec<u16> = self.0.iter().map(|pile| pile + 1).collect();
        piles.remove(self.0.partition_point(|&pile| pile > size));
        piles.resize(size.into(), 1);
        Self(piles)
    }

    /// Every partition of `cards`, greatest first.
    pub fn all(cards: CardCount) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self(vec![cards.get()])), |Self(piles)| {
            let split = piles.iter().rposition(|&pile| pile > 1)?;
            let size = piles[split] - 1;
            let loose: u16 = piles[split..].iter().sum();
            let refill = std::iter::repeat_n(size, usize::from(loose / size)).chain([loose % size]);
            Some(Self::sorted(piles[..split].iter().copied().chain(refill)))
        })
    }

    /// How many cards there are in all.
    pub fn cards(&self) -> CardCount {
        CardCount(self.0.iter().sum())
    }

    /// The sizes as text, with `separator` between them.
    pub fn join(&self, separator: &str) -> String {
        self.0
            .iter()
            .map(u16::to_string)
            .collect::<Vec<_>>()
            .join(separator)
    }

    /// The sum, over all the cards, of the number of a card's pile and its height, both from 0. No
    /// move raises it, and it is least on the cycles. docs/mathematics.md has the argument.
    pub fn energy(&self) -> u32 {
        let mut energy = 0;
        for (number, &size) in (0..).zip(&self.0) {
            let size = u32::from(size);
            energy += number * size + size * (size - 1) / 2;
        }
        energy
    }

    /// Whether no move leads here.
    pub fn is_garden_of_eden(&self) -> bool {
        usize::from(self.0[0]) + 1 < self.0.len()
    }

    /// Whether play comes back here. It does exactly from a staircase with at most one card more
    /// on each step (Brandt's theorem).
    pub fn is_on_cycle(&self) -> bool {
        let side = self.cards().side();
        let near = |(&pile, full): (&u16, u16)| pile == full || pile + 1 == full;
        near((&(self.0.len() as u16), side)) && self.0.iter().zip((1..=side).rev()).all(near)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_are_listed_once_each() {
        let of_five: Vec<String> = Partition::all(CardCount(5))
            .map(|partition| partition.join(""))
            .collect();
        assert_eq!(of_five, ["5", "41", "32", "311", "221", "2111", "11111"]);
        assert_eq!(Partition::all(CardCount(30)).count(), 5604);
    }

    #[test]
    fn a_partition_has_from_1_to_10_000_cards() {
        assert_eq!(Partition::new([0, 1, 9999]).unwrap().piles(), [9999, 1]);
        for piles in [&[][..], &[0], &[10_000, 1], &[u16::MAX, 2]] {
            assert!(Partition::new(piles.iter().copied()).is_err());
        }
    }

    #[test]
    fn no_move_raises_the_energy_and_it_is_least_exactly_on_the_cycles() {
        for cards in (1..=21).map(CardCount) {
            let least = Partition::all(cards)
                .map(|position| position.energy())
                .min();
            for position in Partition::all(cards) {
                let diagonals = (0..)
                    .zip(position.piles())
                    .flat_map(|(pile, &size)| pile..pile + u32::from(size));
                assert_eq!(position.energy(), diagonals.sum::<u32>());
                assert!(position.next().energy() <= position.energy());
                assert_eq!(Some(position.energy()) == least, position.is_on_cycle());
            }
        }
    }

    #[test]
    fn predecessors_undo_exactly_the_moves() {
        for cards in (1..=14).map(CardCount) {
            for position in Partition::all(cards) {
                let mut found: Vec<Partition> = position.predecessors().collect();
                assert_eq!(position.is_garden_of_eden(), found.is_empty());
                found.sort_by(|a, b| b.cmp(a));
                assert!(
                    found
                        .into_iter()
                        .eq(Partition::all(cards).filter(|start| start.next() == position))
                );
            }
        }
    }
}
