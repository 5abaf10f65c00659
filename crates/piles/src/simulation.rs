//! Playing many random starts on all threads.

use std::ops::ControlFlow;

use cards::{GameId, GameRange, Receiver, Rounds};

use crate::count::CardCount;
use crate::sampler::Sampler;

/// About how many cards each thread deals before the results are handed on in order.
const CARDS_A_ROUND: usize = 1 << 22;
/// The games in one thread's share of a round.
const TASK: usize = 64;
const MAX_HELD: usize = 1 << 21;

/// The lengths of many random games.
///
/// ```
/// use piles::{CardCount, GameRange, Simulation};
///
/// let games = GameRange::new(1, 1, 10_000).unwrap();
/// let simulation = Simulation::run(CardCount::new(45).unwrap(), games);
/// assert_eq!(simulation.counts[72], 623);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// The games that were played.
    pub games: GameRange,
    /// How many games took each number of moves. The last count is not zero.
    pub counts: Vec<u64>,
    /// The first of the longest games.
    pub longest: GameId,
}

impl Simulation {
    /// Plays `games` on rayon's threads. The outcome is the same on any number of them.
    pub fn run(cards: CardCount, games: GameRange) -> Self {
        Self::play(cards, games, &mut |_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), and hands the games' numbers of moves to `receive`, many at a time,
    /// in order. An error from that ends the simulation.
    pub fn run_with<E>(
        cards: CardCount,
        games: GameRange,
        mut receive: impl FnMut(&[u16]) -> Result<(), E>,
    ) -> Result<Self, E> {
        cards::until_error(&mut receive, |receive| Self::play(cards, games, receive))
    }

    /// This is not generic, so that it is optimised here and not with each caller.
    fn play(cards: CardCount, games: GameRange, receive: Receiver<u16>) -> Self {
        let sampler = Sampler::new(cards.get());
        let round =
            MAX_HELD.min(rayon::current_num_threads() * CARDS_A_ROUND / usize::from(cards.get()));
        let fill = |first: GameId, results: &mut [u16]| play_task(cards, &sampler, first, results);
        let mut longest = games.first();
        let mut most_moves = 0;
        let counts = Rounds { round, task: TASK }.play(games, fill, |done, results| {
            for (&moves, offset) in results.iter().zip(done..) {
                if moves > most_moves {
                    longest = games.at(offset);
                    most_moves = moves;
                }
            }
            receive(results)
        });
        Self {
            games,
            counts,
            longest,
        }
    }
}

/// Fills `results` with the moves of the games from `first` on.
fn play_task(cards: CardCount, sampler: &Sampler, first: GameId, results: &mut [u16]) {
    let mut timetable = Timetable::new(cards);
    for (result, offset) in results.iter_mut().zip(0..) {
        let id = GameId {
            number: first.number.saturating_add(offset),
            ..first
        };
        sampler.lay_out(id, |size, copies| timetable.add(size, copies));
        *result = timetable.play() as u16;
    }
}

/// A game played in constant time a move. A pile of s cards runs out s moves after it is made, so
/// a position is just how many piles run out at each move to come.
struct Timetable {
    cards: usize,
    side: usize,
    piles: usize,
    running_out: Vec<u16>,
    /// The pile that each move made, which is the number of piles before it.
    made: Vec<u16>,
}

impl Timetable {
    fn new(cards: CardCount) -> Self {
        let side = usize::from(cards.side());
        let cards = usize::from(cards.get());
        // No start takes more than k(k - 1) moves, and its end is seen within 2k more.
        let moves = side * (side + 1);
        let running_out = vec![0; moves + cards + 1];
        Self {
            cards,
            side,
            piles: 0,
            running_out,
            made: vec![0; moves],
        }
    }

    fn add(&mut self, size: usize, copies: usize) {
        self.running_out[size] += copies as u16;
        self.piles += copies;
    }

    /// The moves to a cycle. The table is left empty for the next game.
    fn play(&mut self) -> usize {
        let side = self.side;
        let mut piles = std::mem::take(&mut self.piles);
        let mut moves = 0;
        loop {
            for made in &mut self.made[moves..moves + side] {
                moves += 1;
                *made = piles as u16;
                self.running_out[moves + piles] += 1;
                piles = piles + 1 - usize::from(self.running_out[moves]);
            }
            // On a cycle, the last k piles made have k or k - 1 cards, and what is left of them is all.
            let mut latest = self.made[moves - side..moves]
                .iter()
                .map(|&size| usize::from(size));
            let hold_all_cards =
                latest.clone().sum::<usize>() == self.cards + side * (side - 1) / 2;
            if hold_all_cards && latest.all(|size| size == side || size + 1 == side) {
                break;
            }
        }
        self.running_out[..=moves + self.cards].fill(0);
        // The piles that a position goes on to make tell it from any other, and a cycle's length
        // divides k. So it was reached where those piles began to repeat.
        let last_change = (0..moves - side).rfind(|&at| self.made[at] != self.made[at + side]);
        last_change.map_or(0, |last| last + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Partition};

    #[test]
    fn the_timetable_finds_the_cycle_where_plain_play_does() {
        for cards in (1..=28).map(CardCount) {
            let mut timetable = Timetable::new(cards);
            for start in Partition::all(cards) {
                start
                    .piles()
                    .iter()
                    .for_each(|&size| timetable.add(size.into(), 1));
                assert_eq!(timetable.play(), Game::play(start).moves());
            }
        }
    }

    #[test]
    fn the_results_are_those_of_the_single_games() {
        for (cards, count) in [(17, 1000), (496, 40), (1500, 3)] {
            let games = GameRange::new(9, 5, count).unwrap();
            let plain: Vec<u16> = (0..count)
                .map(|at| {
                    Game::play(Partition::random(cards, games.at(at)).unwrap()).moves() as u16
                })
                .collect();
            let mut results = Vec::new();
            let Simulation {
                counts, longest, ..
            } = Simulation::run_with(CardCount(cards), games, |more| {
                results.extend_from_slice(more);
                Ok::<(), ()>(())
            })
            .unwrap();
            assert_eq!(results, plain);
            assert!(
                counts.iter().zip(0..).all(|(&count, at)| count
                    == plain.iter().filter(|&&moves| moves == at).count() as u64)
            );
            let first_longest = plain
                .iter()
                .position(|moves| Some(moves) == plain.iter().max())
                .unwrap();
            assert_eq!(longest, games.at(first_longest as u64));
        }
    }
}
