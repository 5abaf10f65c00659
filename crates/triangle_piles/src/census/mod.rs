//! Visiting every partition by walking the moves backwards from the cycles. Each position has one
//! successor, so the walk is a forest and needs no table of what it has seen.

mod step;
mod walk;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use num_traits::ToPrimitive;

use crate::count::{CardCount, CardCountError};
use crate::game::Game;
use crate::partition::Partition;
use crate::sampler::partition_numbers;
use step::Step;
use walk::Tally;

/// What becomes of every start with some number of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    levels: Vec<u64>,
    worst_start: Partition,
    /// Ascending, one for each cycle.
    cycle_lengths: Vec<usize>,
    gardens: u64,
}

impl Census {
    /// The most cards whose outlines fit 128 bits.
    #[doc(hidden)]
    pub const MAX_CARDS: u16 = step::MAX_CARDS;

    /// Visits every partition of 1 to 127 `cards`, on rayon's threads.
    pub fn take(cards: u16) -> Result<Self, CardCountError> {
        Self::take_with(cards, |_| ())
    }

    /// How many starts there are.
    pub fn partitions(&self) -> u64 {
        self.levels.iter().sum()
    }

    /// How many starts are 0, 1, 2, ... moves from a cycle.
    pub fn levels(&self) -> &[u64] {
        &self.levels
    }

    /// The greatest of the starts that need the most moves.
    pub fn worst_start(&self) -> &Partition {
        &self.worst_start
    }

    /// How many positions no move leads to.
    pub fn gardens_of_eden(&self) -> u64 {
        self.gardens
    }
}

#[doc(hidden)]
impl Census {
    /// Also tells `advance` how many more partitions have been visited.
    pub fn take_with(cards: u16, advance: impl Fn(u64) + Sync) -> Result<Self, CardCountError> {
        Ok(census_with(Level::new(), CardCount::within(Self::MAX_CARDS, cards.into())?, advance))
    }

    /// How many partitions a census will visit, by a formula that no result depends on.
    pub fn work(cards: CardCount) -> u64 {
        partition_numbers(cards.get())[usize::from(cards.get())].to_u64().unwrap_or(u64::MAX)
    }

    pub fn cycle_lengths(&self) -> &[usize] {
        &self.cycle_lengths
    }
}

fn census_with(level: Level, cards: CardCount, advance: impl Fn(u64) + Sync) -> Census {
    let (cyclic, cycle_lengths) = cycles(cards);
    let mut tally = Tally::after(Step::default());
    let mut roots = Vec::new();
    for position in &cyclic {
        tally.count(Step::first_from(position, 0));
        for entry in position.predecessors().filter(|before| !cyclic.contains(before)) {
            let step = Step::first_from(&entry, 1);
            tally.count(step);
            if entry.is_garden_of_eden() {
                tally.gardens += 1;
            } else {
                roots.push(step);
            }
        }
    }
    let shared = Mutex::new(tally);
    rayon::scope(|scope| share_out(scope, level, roots, &shared, &advance));
    let Tally { levels, gardens, worst } =
        shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    let levels = levels.into_iter().take_while(|&count| count > 0).collect();
    Census { levels, worst_start: worst.position(), cycle_lengths, gardens }
}

/// Walks for a while, then offers half of what is left to other threads. The trees are too
/// lopsided to divide in advance.
fn share_out<'a>(
    scope: &rayon::Scope<'a>,
    level: Level,
    steps: Vec<Step>,
    shared: &'a Mutex<Tally>,
    advance: &'a (impl Fn(u64) + Sync),
) {
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut tally = Tally::after(lock().worst);
    let left = walk::take_turn(level, &steps, &mut tally);
    advance(tally.levels.iter().sum());
    lock().merge(tally);
    // Dealt alternately, because the large trees lie together at the bottom of the stack.
    for first in 0..left.len().min(2) {
        let half = left[first..].iter().copied().step_by(2).collect();
        scope.spawn(move |scope| share_out(scope, level, half, shared, advance));
    }
}

/// The positions on cycles, and the cycles' lengths. They are found by playing from every
/// staircase with the spare cards on its steps, which by Brandt's theorem misses none.
fn cycles(cards: CardCount) -> (BTreeSet<Partition>, Vec<usize>) {
    let side = cards.side();
    let spare = u32::from(cards.get() - cards.nearest_triangles()[0]);
    let mut cyclic = BTreeSet::new();
    let mut lengths = Vec::new();
    for steps in (0..1u32 << side).filter(|steps| steps.count_ones() == spare) {
        let start = Partition::sorted((0..side).map(|step| step + (steps >> step & 1) as u16));
        if !cyclic.contains(&start) {
            let game = Game::play(start);
            lengths.push(game.cycle().len());
            cyclic.extend(game.cycle().iter().cloned());
        }
    }
    lengths.sort_unstable();
    (cyclic, lengths)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn census(cards: u16) -> Census {
        Census::take(cards).unwrap()
    }

    fn by_playing_every_start(cards: CardCount) -> Census {
        let games: Vec<Game> = Partition::all(cards).map(Game::play).collect();
        let (most, worst_start) =
            games.iter().map(|game| (game.moves(), game.positions()[0].clone())).max().unwrap();
        let mut levels = vec![0; most + 1];
        games.iter().for_each(|game| levels[game.moves()] += 1);
        let cycles: BTreeMap<_, _> =
            games.iter().map(|game| (game.cycle().iter().min(), game.cycle().len())).collect();
        let mut cycle_lengths: Vec<usize> = cycles.into_values().collect();
        cycle_lengths.sort();
        let reached: BTreeSet<Partition> =
            Partition::all(cards).map(|start| start.next()).collect();
        Census { levels, worst_start, cycle_lengths, gardens: (games.len() - reached.len()) as u64 }
    }

    #[test]
    fn the_backward_walk_agrees_with_playing_forwards() {
        for cards in (1..=30).map(CardCount) {
            let expected = by_playing_every_start(cards);
            for level in testing::instruction_sets() {
                assert_eq!(census_with(level, cards, |_| ()), expected);
            }
        }
    }

    #[test]
    fn forty_five_cards_give_the_known_counts() {
        let Census { levels, gardens, .. } = census(45);
        assert_eq!(
            (levels.iter().sum(), levels.len() - 1, levels[72], gardens),
            (89_134u64, 72, 5686, 38_032)
        );
    }

    #[test]
    fn fifty_cards_and_under_match_the_published_tables() {
        // OEIS A201144, A037306 and A183110, from 41 cards; A123975 ends at 48.
        let most_rounds = [42, 51, 61, 71, 73, 73, 64, 55, 50, 51];
        let cycles = [14, 10, 4, 1, 1, 1, 5, 12, 22, 26];
        let longest = [9, 9, 9, 9, 1, 10, 10, 10, 10, 10];
        for (at, found) in (41..=50).map(census).enumerate() {
            let length = *found.cycle_lengths.last().unwrap();
            let figures = (found.levels.len() - 1 + length, found.cycle_lengths.len(), length);
            assert_eq!(figures, (most_rounds[at], cycles[at], longest[at]));
        }
        assert_eq!(census(48).gardens, 63_171);
    }

    #[test]
    fn outlines_past_64_bits_lose_no_partition() {
        for cards in [63, 64, 66, 73] {
            let found = census(cards);
            assert_eq!(
                partition_numbers(cards)[usize::from(cards)],
                found.levels.iter().sum::<u64>().into()
            );
            assert_eq!(Game::play(found.worst_start).moves(), found.levels.len() - 1);
        }
    }
}
