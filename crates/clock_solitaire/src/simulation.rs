//! Playing a range of games on all threads.

use std::num::NonZeroU64;

use cards::{Deck, DeckSize, GameId};
use fearless_simd::Level;
use rayon::prelude::*;

use crate::game::Game;
use crate::lanes;

/// The results held at once, a byte each, so that they can be handed on in order.
const ROUND: u64 = 1 << 22;
/// The games in one thread's share of a round.
const TASK: usize = 1 << 13;

/// Consecutive games of one seed.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub(crate) size: DeckSize,
    pub(crate) first: GameId,
    pub(crate) last: NonZeroU64,
}

pub(crate) struct Tally {
    /// How many games left each number of cards face down.
    pub(crate) counts: Vec<u64>,
    pub(crate) first_win: Option<GameId>,
}

impl Batch {
    /// `None` if the game numbers would run past the last one.
    pub(crate) fn new(size: DeckSize, first: GameId, games: NonZeroU64) -> Option<Self> {
        Some(Self { size, first, last: first.number.checked_add(games.get() - 1)? })
    }

    pub(crate) fn games(self) -> u64 {
        self.last.get() - self.first.number.get() + 1
    }

    /// Plays every game, and hands the results to `receive` a stretch at a time, in game order.
    pub(crate) fn play<E>(
        self,
        mut receive: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let no_counts = || vec![0; self.size.cards() - self.size.suits() + 1];
        let add =
            |left: Vec<u64>, right: Vec<u64>| left.iter().zip(right).map(|(a, b)| a + b).collect();
        let mut tally = Tally { counts: no_counts(), first_win: None };
        let mut results = Vec::new();
        let level = Level::new();
        for done in (0..self.games()).step_by(ROUND as usize) {
            results.resize(ROUND.min(self.games() - done) as usize, 0);
            let tasks = results.par_chunks_mut(TASK).with_max_len(1).enumerate();
            let counts = tasks.map(|(task, results)| {
                self.fill(level, done + (task * TASK) as u64, results);
                let mut counts = no_counts();
                results.iter().for_each(|&result| counts[usize::from(result)] += 1);
                counts
            });
            tally.counts = add(tally.counts, counts.reduce(no_counts, add));
            let win_in_round = || results.iter().position(|&result| result == 0);
            tally.first_win =
                tally.first_win.or_else(|| Some(self.id_at(done + win_in_round()? as u64)));
            receive(&results)?;
        }
        Ok(tally)
    }

    fn id_at(self, offset: u64) -> GameId {
        GameId { number: self.first.number.saturating_add(offset), ..self.first }
    }

    fn fill(self, level: Level, offset: u64, results: &mut [u8]) {
        if self.size == DeckSize::FULL && !level.is_fallback() {
            lanes::play(level, self.id_at(offset), results);
        } else {
            for (step, result) in results.iter_mut().enumerate() {
                let deck = Deck::shuffled(self.size, self.id_at(offset + step as u64));
                *result = Game::play(deck).face_down() as u8;
            }
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn game(size: DeckSize, seed: u64, number: u64) -> Game {
        Game::play(Deck::shuffled(size, GameId { seed, number: number.try_into().unwrap() }))
    }

    fn batch(size: DeckSize, seed: u64, first: u64, games: u64) -> Batch {
        let first = GameId { seed, number: first.try_into().unwrap() };
        Batch::new(size, first, games.try_into().unwrap()).unwrap()
    }

    pub(crate) fn results(size: DeckSize, seed: u64, games: usize) -> Vec<u8> {
        let mut results = vec![0; games];
        batch(size, seed, 1, games as u64).fill(Level::new(), 0, &mut results);
        results
    }

    #[test]
    fn every_instruction_set_plays_the_plain_games() {
        let best = Level::new();
        let levels = [
            Some(Level::baseline()),
            Some(best),
            #[cfg(target_arch = "x86_64")]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            best.as_avx2().map(Level::Avx2),
        ];
        for (seed, first, games) in [
            (1, 1, 30_001),
            (0, 1, 1),
            (u64::MAX, (1 << 32) - 37, 200),
            (1 << 40, u64::MAX - 98, 99),
        ] {
            let plain: Vec<u8> = (0..games)
                .map(|at| game(DeckSize::FULL, seed, first + at).face_down() as u8)
                .collect();
            for level in levels.into_iter().flatten() {
                let mut fast = vec![99; games as usize];
                batch(DeckSize::FULL, seed, first, games).fill(level, 0, &mut fast);
                assert!(fast == plain, "{level:?}, seed {seed}");
            }
        }
    }

    #[test]
    fn results_come_in_order_across_rounds() {
        let size = DeckSize::new(2, 2).unwrap();
        let mut all = Vec::new();
        let tally = batch(size, 5, 10, ROUND + 100).play(|results| {
            all.extend_from_slice(results);
            Ok::<(), ()>(())
        });
        let Tally { counts, first_win } = tally.unwrap();
        for at in (0..100).chain(TASK - 50..TASK + 50).chain(all.len() - 200..all.len()) {
            assert_eq!(usize::from(all[at]), game(size, 5, 10 + at as u64).face_down());
        }
        assert_eq!(counts[1], all.iter().filter(|&&result| result == 1).count() as u64);
        assert_eq!(counts.iter().sum::<u64>(), ROUND + 100);
        let won = (10..).find(|&number| game(size, 5, number).face_down() == 0);
        assert_eq!(first_win.map(|id| id.number.get()), won);
    }
}
