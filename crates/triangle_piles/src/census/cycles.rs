//! The cycles of a number of cards.

use crate::count::CardCount;
use crate::game::Game;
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
        let cycle = |steps: u32| {
            let start = Partition::sorted((0..side).map(|step| step + (steps >> step & 1) as u16));
            let mut later =
                std::iter::successors(Some(start.next()), |position| Some(position.next()));
            let is_greatest = later.find(|position| *position >= start)? == start;
            is_greatest.then(|| Self {
                length: Game::play(start.clone()).cycle().len(),
                greatest: start,
                basin: 0,
            })
        };
        (0..1u32 << side)
            .filter(|steps| steps.count_ones() == spare)
            .filter_map(cycle)
            .collect()
    }
}
