//! Visiting every partition by walking the moves backwards from the cycles. Each position has one
//! successor, so the walk is a forest and needs no table of what it has seen.

mod cycles;
mod step;
mod tally;
mod walk;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use num_traits::ToPrimitive;

use crate::count::{CardCount, CardCountError};
use crate::partition::Partition;
use crate::sampler::partition_numbers;
pub use cycles::Cycle;
use step::{SortKey, Step};
use tally::Tally;

/// What becomes of every start with some number of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    levels: Vec<u64>,
    worst_start: Partition,
    cycles: Vec<Cycle>,
    gardens: u64,
}

impl Census {
    /// The most cards in a census.
    pub const MAX_CARDS: u16 = step::MAX_CARDS;

    /// Visits every partition of 1 to 210 `cards`, on rayon's threads.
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

    /// The cycles, with the largest basin first.
    pub fn cycles(&self) -> &[Cycle] {
        &self.cycles
    }

    /// How many positions no move leads to.
    pub fn gardens_of_eden(&self) -> u64 {
        self.gardens
    }

    /// Like [`take`](Self::take), and now and then tells `advance` how many more partitions have
    /// been visited.
    pub fn take_with(cards: u16, advance: impl Fn(u64) + Sync) -> Result<Self, CardCountError> {
        Ok(census_with(
            Level::new(),
            CardCount::within(Self::MAX_CARDS, cards.into())?,
            &advance,
        ))
    }

    /// How many partitions a census will visit, or `u64::MAX` if more. It comes from a formula
    /// that no result depends on.
    pub fn size(cards: CardCount) -> u64 {
        partition_numbers(cards.get())[usize::from(cards.get())]
            .to_u64()
            .unwrap_or(u64::MAX)
    }

    /// The cycles' lengths, ascending.
    pub fn cycle_lengths(&self) -> Vec<usize> {
        let mut lengths: Vec<usize> = self.cycles.iter().map(|cycle| cycle.length).collect();
        lengths.sort_unstable();
        lengths
    }
}

fn census_with(level: Level, cards: CardCount, advance: &(dyn Fn(u64) + Sync)) -> Census {
    let mut cycles = Cycle::all(cards);
    let basins: Vec<AtomicU64> = cycles.iter().map(|_| AtomicU64::new(0)).collect();
    let walk = Walk {
        level,
        total: Mutex::new(Tally::new(SortKey::default())),
        advance,
    };
    rayon::scope(|scope| {
        for (cycle, basin) in cycles.iter().zip(&basins) {
            let walk = &walk;
            scope.spawn(move |scope| walk.take_turn(scope, basin, |tally| leave(cycle, tally)));
        }
    });
    cycles
        .iter_mut()
        .zip(basins)
        .for_each(|(cycle, basin)| cycle.basin = basin.into_inner());
    cycles.sort_by(|a, b| (b.basin, &b.greatest).cmp(&(a.basin, &a.greatest)));
    let Tally {
        levels,
        gardens,
        worst,
        ..
    } = walk
        .total
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    let levels = levels.into_iter().take_while(|&count| count > 0).collect();
    Census {
        levels,
        worst_start: worst.expect("there is a start").1,
        cycles,
        gardens,
    }
}

/// Counts `cycle` and the positions that move onto it, and returns the steps from those.
fn leave(cycle: &Cycle, tally: &mut Tally) -> Vec<Step> {
    let mut steps = Vec::new();
    for position in cycle.positions() {
        for before in position
            .predecessors()
            .filter(|before| !before.is_on_cycle())
        {
            tally.visit(before, 1, &mut steps);
        }
        tally.levels[0] += 1;
        tally.consider(0, position);
    }
    steps
}

/// What the threads share.
struct Walk<'a> {
    level: Level,
    total: Mutex<Tally>,
    advance: &'a (dyn Fn(u64) + Sync),
}

impl Walk<'_> {
    /// Does some `work` in one basin, then offers half of the steps left to other threads. The
    /// trees are too lopsided to divide in advance.
    fn take_turn<'a>(
        &'a self,
        scope: &rayon::Scope<'a>,
        basin: &'a AtomicU64,
        work: impl FnOnce(&mut Tally) -> Vec<Step>,
    ) {
        let total = || self.total.lock().unwrap_or_else(PoisonError::into_inner);
        let mut tally = Tally::new(total().to_beat);
        let left = work(&mut tally);
        let visited = tally.levels.iter().sum();
        basin.fetch_add(visited, Ordering::Relaxed);
        (self.advance)(visited);
        total().merge(tally);
        // Dealt alternately, because the large trees lie together at the bottom of the stack.
        for first in 0..left.len().min(2) {
            let half: Vec<Step> = left[first..].iter().copied().step_by(2).collect();
            scope.spawn(move |scope| self.resume(scope, basin, &half));
        }
    }

    fn resume<'a>(&'a self, scope: &rayon::Scope<'a>, basin: &'a AtomicU64, steps: &[Step]) {
        self.take_turn(scope, basin, |tally| {
            walk::take_turn(self.level, steps, tally)
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use cards::GameId;

    use super::*;
    use crate::game::Game;

    fn census(cards: u16) -> Census {
        Census::take(cards).unwrap()
    }

    fn by_playing_every_start(cards: CardCount) -> Census {
        let games: Vec<Game> = Partition::all(cards).map(Game::play).collect();
        let (most, worst_start) = games
            .iter()
            .map(|game| (game.moves(), game.positions()[0].clone()))
            .max()
            .unwrap();
        let mut levels = vec![0; most + 1];
        games.iter().for_each(|game| levels[game.moves()] += 1);
        let mut basins = BTreeMap::new();
        games.iter().for_each(|game| {
            *basins
                .entry((game.cycle().iter().max().unwrap(), game.cycle().len()))
                .or_insert(0) += 1
        });
        let mut cycles: Vec<Cycle> = basins
            .into_iter()
            .rev()
            .map(|((greatest, length), basin)| Cycle {
                greatest: greatest.clone(),
                length,
                basin,
            })
            .collect();
        cycles.sort_by_key(|cycle| std::cmp::Reverse(cycle.basin));
        let reached: BTreeSet<Partition> =
            Partition::all(cards).map(|start| start.next()).collect();
        Census {
            levels,
            worst_start,
            cycles,
            gardens: (games.len() - reached.len()) as u64,
        }
    }

    #[test]
    fn the_backward_walk_agrees_with_playing_forwards() {
        for cards in (1..=30).map(CardCount) {
            let expected = by_playing_every_start(cards);
            for level in testing::instruction_sets() {
                assert_eq!(census_with(level, cards, &|_| ()), expected);
            }
        }
    }

    #[test]
    fn forty_five_cards_give_the_known_counts() {
        let Census {
            levels, gardens, ..
        } = census(45);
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
            let length = *found.cycle_lengths().last().unwrap();
            let figures = (found.levels.len() - 1 + length, found.cycles.len(), length);
            assert_eq!(figures, (most_rounds[at], cycles[at], longest[at]));
        }
        assert_eq!(census(48).gardens, 63_171);
    }

    #[test]
    fn seventeen_cards_have_their_known_basins() {
        assert_eq!(
            census(17)
                .cycles()
                .iter()
                .map(Cycle::basin)
                .collect::<Vec<_>>(),
            [185, 87, 25]
        );
    }

    /// A whole census is out of a test's reach here, so it takes the trees behind single positions.
    #[test]
    fn the_packed_walk_is_the_plain_one_up_to_210_cards() {
        fn plain(position: Partition, depth: usize, all: &mut Vec<(usize, Partition)>) -> bool {
            all.push((depth, position.clone()));
            all.len() < 3000
                && position
                    .predecessors()
                    .all(|before| plain(before, depth + 1, all))
        }
        let mut long_ones = 0;
        for (cards, number) in [127, 128, 153, 210]
            .into_iter()
            .flat_map(|cards| (1..400u64).map(move |number| (cards, number)))
        {
            // One or two long piles among random ones, and some moves on.
            let arms = [number as u16 % 100, number as u16 % 7 * 4];
            let rest = Partition::random(
                cards - arms[0] - arms[1],
                GameId {
                    seed: 1,
                    number: number.try_into().unwrap(),
                },
            )
            .unwrap();
            let start = Partition::sorted(rest.piles().iter().copied().chain(arms));
            let root = (0..number % 5).fold(start, |position, _| position.next());
            let mut all = Vec::new();
            if !plain(root.clone(), 300, &mut all) {
                continue;
            }
            long_ones += all
                .iter()
                .filter(|(_, position)| Step::new(position, 0, 0).is_none())
                .count();
            for level in testing::instruction_sets() {
                let mut tally = Tally::new(SortKey::default());
                let mut steps = Vec::new();
                tally.visit(root.clone(), 300, &mut steps);
                while !steps.is_empty() {
                    steps = walk::take_turn(level, &steps, &mut tally);
                }
                assert!(
                    (300..330).all(|depth| tally.levels[depth]
                        == all.iter().filter(|found| found.0 == depth).count() as u64),
                    "{root:?}"
                );
                assert_eq!(
                    tally.gardens,
                    all.iter()
                        .filter(|found| found.1.is_garden_of_eden())
                        .count() as u64
                );
                assert_eq!(tally.worst.as_ref(), all.iter().max());
            }
        }
        assert!(long_ones > 100, "{long_ones}");
    }

    #[test]
    fn outlines_past_64_bits_lose_no_partition() {
        for cards in [63, 64, 66, 73] {
            let found = census(cards);
            assert_eq!(
                partition_numbers(cards)[usize::from(cards)],
                found.levels.iter().sum::<u64>().into()
            );
            assert_eq!(
                Game::play(found.worst_start).moves(),
                found.levels.len() - 1
            );
        }
    }
}
