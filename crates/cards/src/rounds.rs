//! Playing a range of games on all threads, a round at a time.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::{GameId, GameRange};

/// Takes the next results, in the order of play, and says whether play goes on.
pub type Receiver<'a, R> = &'a mut dyn FnMut(&[R]) -> ControlFlow<()>;

/// Has `play` hand its results to `receive`, until that fails.
pub fn until_error<R, T, E>(
    receive: &mut dyn FnMut(&[R]) -> Result<(), E>,
    play: impl FnOnce(Receiver<R>) -> T,
) -> Result<T, E> {
    let mut received = Ok(());
    let outcome = play(&mut |results| {
        received = receive(results);
        match received {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    received.map(|()| outcome)
}

/// How games are shared out.
#[derive(Clone, Copy, Debug)]
pub struct Rounds {
    /// The results held at once, so that they can be handed on in order.
    pub round: usize,
    /// The games that a thread takes at a time.
    pub task: usize,
}

impl Rounds {
    /// Plays `games`, and gives how many had the result 0, 1, 2, ...
    ///
    /// `fill` plays the games from a given one on. `receive` gets the number of games before each
    /// round, and that round's results in order. It may end play.
    pub fn play<R: Copy + Default + Send + Sync + Into<usize>>(
        self,
        games: GameRange,
        fill: impl Fn(GameId, &mut [R]) + Sync,
        mut receive: impl FnMut(u64, &[R]) -> ControlFlow<()>,
    ) -> Vec<u64> {
        let mut counts = Vec::new();
        let mut results = Vec::new();
        for done in (0..games.count()).step_by(self.round) {
            let length = (games.count() - done).min(self.round as u64);
            results.resize(length as usize, R::default());
            let tasks = results.par_chunks_mut(self.task).enumerate();
            let counted = tasks.fold(Vec::new, |counts, (task, results)| {
                fill(games.at(done + (task * self.task) as u64), results);
                with_results(counts, results)
            });
            counts = add(counts, counted.reduce(Vec::new, add));
            if receive(done, &results).is_break() {
                break;
            }
        }
        counts
    }
}

fn with_results<R: Copy + Into<usize>>(mut counts: Vec<u64>, results: &[R]) -> Vec<u64> {
    let largest = results
        .iter()
        .fold(0, |largest, &one| one.into().max(largest));
    counts.resize(counts.len().max(largest + 1), 0);
    for &result in results {
        counts[result.into()] += 1;
    }
    counts
}

fn add(mut counts: Vec<u64>, more: Vec<u64>) -> Vec<u64> {
    counts.resize(counts.len().max(more.len()), 0);
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
    counts
}
