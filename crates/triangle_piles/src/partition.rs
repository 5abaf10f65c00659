//! A position, and the move that is the whole game.

/// The sizes of the piles, largest first. They compare lexicographically.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Partition(Vec<u16>);

/// 1 + 2 + ... + `side`.
pub(crate) fn triangle(side: u16) -> u16 {
    side * (side + 1) / 2
}

/// The side of the smallest staircase with room for `cards`.
pub(crate) fn side_for(cards: u16) -> u16 {
    let side = (2 * cards).isqrt();
    if triangle(side) < cards { side + 1 } else { side }
}

impl Partition {
    /// From piles in any order. Empty ones are dropped.
    pub(crate) fn new(piles: impl IntoIterator<Item = u16>) -> Self {
        let mut piles: Vec<u16> = piles.into_iter().filter(|&pile| pile > 0).collect();
        piles.sort_unstable_by(|a, b| b.cmp(a));
        Self(piles)
    }

    /// Every partition of `cards`, greatest first.
    pub(crate) fn all(cards: u16) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self(vec![cards])), |Self(piles)| {
            let split = piles.iter().rposition(|&pile| pile > 1)?;
            let (size, loose) = (piles[split] - 1, piles[split..].iter().sum::<u16>());
            let refill = std::iter::repeat_n(size, usize::from(loose / size)).chain([loose % size]);
            Some(Self::new(piles[..split].iter().copied().chain(refill)))
        })
    }

    pub(crate) fn piles(&self) -> &[u16] {
        &self.0
    }

    pub(crate) fn cards(&self) -> u16 {
        self.0.iter().sum()
    }

    pub(crate) fn join(&self, separator: &str) -> String {
        self.0.iter().map(u16::to_string).collect::<Vec<_>>().join(separator)
    }

    /// Takes one card from every pile to form a new pile.
    pub(crate) fn advance(&mut self) {
        let piles = &mut self.0;
        let new_pile = piles.len() as u16;
        piles.iter_mut().for_each(|pile| *pile -= 1);
        while piles.pop_if(|pile| *pile == 0).is_some() {}
        piles.insert(piles.partition_point(|&pile| pile >= new_pile), new_pile);
    }

    pub(crate) fn next(&self) -> Self {
        let mut next = self.clone();
        next.advance();
        next
    }

    /// The positions that move to this one. The pile just made has a card for each pile there
    /// was, so it can be any that is at least as large as the number of the others.
    pub(crate) fn predecessors(&self) -> impl Iterator<Item = Self> {
        let (piles, others) = (&self.0, self.0.len() - 1);
        let could_be_new = move |&at: &usize| {
            usize::from(piles[at]) >= others && piles.get(at + 1) != Some(&piles[at])
        };
        (0..piles.len()).filter(could_be_new).map(move |new| {
            let grown = piles[..new].iter().chain(&piles[new + 1..]).map(|pile| pile + 1);
            Self::new(grown.chain(std::iter::repeat_n(1, usize::from(piles[new]) - others)))
        })
    }

    /// Whether no move leads here.
    pub(crate) fn is_garden_of_eden(&self) -> bool {
        self.predecessors().next().is_none()
    }

    /// A position recurs exactly when it is a staircase with at most one card more on each step
    /// (Brandt's theorem). `side` is [`side_for`] its cards.
    pub(crate) fn is_on_cycle(&self, side: u16) -> bool {
        let near = |(&pile, full): (&u16, u16)| pile == full || pile + 1 == full;
        near((&(self.0.len() as u16), side)) && self.0.iter().zip((1..=side).rev()).all(near)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_are_listed_once_each() {
        let of_five: Vec<String> = Partition::all(5).map(|partition| partition.join("")).collect();
        assert_eq!(of_five, ["5", "41", "32", "311", "221", "2111", "11111"]);
        assert_eq!(Partition::all(30).count(), 5604);
    }

    #[test]
    fn predecessors_undo_exactly_the_moves() {
        for cards in 1..=14 {
            for position in Partition::all(cards) {
                let mut found: Vec<Partition> = position.predecessors().collect();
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
