//! Playing many random starts on all threads.

use std::cmp::Reverse;
use std::num::NonZeroU64;

use cards::GameId;
use rayon::prelude::*;

use crate::count::CardCount;
use crate::partition::Partition;
use crate::sampler::Sampler;

/// The games in one thread's share of the work.
const TASK: u64 = 64;

/// The lengths of many random games.
pub struct Simulation {
    /// How many games took each number of moves. The last count is not zero.
    pub counts: Vec<u64>,
    /// The first of the longest games.
    pub longest: NonZeroU64,
}

impl Simulation {
    /// Plays games 1 to `games` of `seed`, telling `advance` how many more are done.
    pub fn run(
        cards: CardCount,
        seed: u64,
        games: NonZeroU64,
        advance: impl Fn(u64) + Sync,
    ) -> Simulation {
        let sampler = Sampler::new(cards.get());
        let empty = || Simulation { counts: Vec::new(), longest: NonZeroU64::MAX };
        let play_task = |mut tally: Simulation, task: u64| {
            let count = TASK.min(games.get() - task * TASK);
            for offset in 0..count {
                let number = NonZeroU64::MIN.saturating_add(task * TASK + offset);
                let moves = moves_to_cycle(sampler.start(GameId { seed, number }));
                if moves >= tally.counts.len() {
                    tally.counts.resize(moves + 1, 0);
                    tally.longest = number;
                }
                tally.counts[moves] += 1;
            }
            advance(count);
            tally
        };
        (0..games.get().div_ceil(TASK)).into_par_iter().fold(empty, play_task).reduce(empty, merge)
    }
}

fn merge(one: Simulation, other: Simulation) -> Simulation {
    let mut both = [one, other];
    both.sort_by_key(|tally| (Reverse(tally.counts.len()), tally.longest));
    let [mut longer, shorter] = both;
    longer.counts.iter_mut().zip(shorter.counts).for_each(|(total, count)| *total += count);
    longer
}

/// Recognising the cycle by its shape spares a record of the positions.
fn moves_to_cycle(mut position: Partition) -> usize {
    let side = position.cards().side();
    let mut moves = 0;
    while !position.is_near_staircase(side) {
        position.advance();
        moves += 1;
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn the_cycle_is_recognised_where_plain_play_finds_it() {
        for start in (1..=24).map(CardCount).flat_map(Partition::all) {
            assert_eq!(moves_to_cycle(start.clone()), Game::play(start).moves());
        }
    }

    #[test]
    fn the_tally_is_that_of_the_single_games() {
        let sampler = Sampler::new(17);
        let moves_of = |number: u64| {
            Game::play(sampler.start(GameId { seed: 9, number: number.try_into().unwrap() }))
                .moves()
        };
        let moves: Vec<usize> = (1..=1000).map(moves_of).collect();
        let Simulation { counts, longest } =
            Simulation::run(CardCount(17), 9, 1000.try_into().unwrap(), |_| ());
        assert!(
            (0..counts.len())
                .all(|at| counts[at] == moves.iter().filter(|&&m| m == at).count() as u64)
        );
        assert_eq!(counts.iter().sum::<u64>(), 1000);
        assert_eq!(
            moves.iter().position(|&m| m + 1 == counts.len()),
            Some(longest.get() as usize - 1)
        );
    }
}
