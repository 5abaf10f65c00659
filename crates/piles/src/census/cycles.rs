//! The cycles of a number of cards.

use crate::count::CardCount;
use crate::partition::Partition;

/// Positions that follow one another for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub(super) greatest: Partition,
    pub(super) length: usize,
    pub(super) basin: u64,
}

impl Cycle {
    /// Its positions in the order of play, from the greatest.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Partition> + use<> {
        let mut position = self.greatest.clone();
        (0..self.length).map(move |_| {
            let next = position.next();
            std::mem::replace(&mut position, next)
        })
    }

    /// How many starts end in it, its own positions among them.
    pub fn basin(&self) -> u64 {
        self.basin
    }

    /// Each cycle, with its basin not yet counted. They are found by playing from every staircase
    /// with the spare cards on its steps, which by Brandt's theorem misses none.
    pub(super) fn all(cards: CardCount) -> Vec<Self> {
        let side = cards.side();
        let spare = u32::from(cards.get() - cards.nearest_triangles()[0]);
        // Each bit says whether one step has a spare card.
        let patterns = (0..1u32 << side).filter(|steps| steps.count_ones() == spare);
        let starts = patterns.map(|steps| staircase_with_spares(side, steps));
        starts.filter_map(Self::with_greatest).collect()
    }

    /// The cycle through `start`, if that is its greatest position. So each is found only once.
    fn with_greatest(start: Partition) -> Option<Self> {
        let mut position = start.next();
        let mut length = 1;
        while position < start {
            position = position.next();
            length += 1;
        }
        (position == start).then_some(Self {
            length,
            greatest: start,
            basin: 0,
        })
    }
}

/// Piles of 0 to `side` - 1 cards, with one more on each that has its bit in `steps`.
fn staircase_with_spares(side: u16, steps: u32) -> Partition {
    Partition::sorted((0..side).map(|step| step + (steps >> step & 1) as u16))
}
