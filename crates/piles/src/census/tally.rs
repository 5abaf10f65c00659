//! What the walk has counted, and the plain walk that takes the positions which cannot be packed.

use super::step::{MAX_MOVES, SortKey, Step};
use crate::partition::Partition;

pub(super) struct Tally {
    pub(super) levels: [u64; MAX_MOVES + 2],
    pub(super) gardens: u64,
    /// The greatest of the deepest positions, after its depth.
    pub(super) worst: Option<(usize, Partition)>,
    /// A packed Garden of Eden whose key is no higher than this is not the worst.
    pub(super) to_beat: SortKey,
}

impl Tally {
    pub(super) fn new(to_beat: SortKey) -> Self {
        Self {
            levels: [0; _],
            gardens: 0,
            worst: None,
            to_beat,
        }
    }

    /// Counts `position`. Its predecessors are left to `steps` if it can be packed, and else are
    /// visited in the same way.
    pub(super) fn visit(&mut self, position: Partition, depth: usize, steps: &mut Vec<Step>) {
        self.levels[depth] += 1;
        if position.is_garden_of_eden() {
            self.gardens += 1;
            return self.consider(depth, position);
        }
        for before in position.predecessors() {
            // The undone pile has a card for each pile that there was.
            let index = position
                .piles()
                .partition_point(|&pile| usize::from(pile) > before.piles().len());
            match Step::new(&position, index, depth).filter(|_| !before.is_garden_of_eden()) {
                Some(step) => return steps.push(step),
                None => self.visit(before, depth + 1, steps),
            }
        }
    }

    pub(super) fn consider(&mut self, depth: usize, position: Partition) {
        self.worst = self.worst.take().max(Some((depth, position)));
    }

    /// Considers the Garden of Eden that `step` has passed over.
    #[inline]
    pub(super) fn consider_garden(&mut self, step: Step) {
        if step.sort_key() > self.to_beat {
            let position = step.position();
            self.to_beat = step.sort_key();
            self.consider(step.depth() + 1, position.undo(position.piles()[0]));
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.levels
            .iter_mut()
            .zip(other.levels)
            .for_each(|(total, count)| *total += count);
        self.gardens += other.gardens;
        self.worst = self.worst.take().max(other.worst);
        self.to_beat = self.to_beat.max(other.to_beat);
    }
}
