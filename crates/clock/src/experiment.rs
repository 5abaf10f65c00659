//! Playing a range of games on all threads, and setting the results beside the law.

use std::ops::ControlFlow;

use cards::{GameId, GameRange, Receiver, Rounds};
use fearless_simd::Level;
use stats::Summary;

use crate::rules::Rules;
use crate::significance::{LEVEL, Z_95, chi_square_test, wilson_interval};

const ROUNDS: Rounds = Rounds {
    round: 1 << 22,
    task: 1 << 13,
};

/// The results of many games, each really shuffled, dealt and played.
///
/// ```
/// use clock::{Experiment, GameRange, Rules};
///
/// let experiment = Experiment::run(Rules::STANDARD, GameRange::new(1, 1, 10_000).unwrap());
/// let [low, high] = experiment.win_interval();
/// assert!(low < 1.0 / 13.0);
/// assert!(1.0 / 13.0 < high);
/// ```
#[derive(Clone, Debug)]
pub struct Experiment {
    rules: Rules,
    /// The games that were played.
    pub games: GameRange,
    counts: Vec<u64>,
    /// The first of them that was won.
    pub first_win: Option<GameId>,
}

impl Experiment {
    /// Plays `games` on rayon's threads. The outcome is the same on any number of them.
    pub fn run(rules: Rules, games: GameRange) -> Self {
        Self::play(rules, games, &mut |_| ControlFlow::Continue(()))
    }

    /// How many games left 0, 1, 2, ... cards face down.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The exact mean and deviation of the results.
    pub fn summary(&self) -> Summary {
        Summary::of_counts(&self.counts)
    }

    /// The 95% interval for the chance of winning.
    pub fn win_interval(&self) -> [f64; 2] {
        wilson_interval(self.counts[0], self.games.count())
    }

    /// The 95% interval for the mean. It uses the law's own deviation, which a handful of games
    /// could not estimate.
    pub fn mean_interval(&self) -> [f64; 2] {
        let mean = self.summary().mean().map_or(0.0, |mean| mean.to_f64());
        let reach = Z_95 * self.rules.law().sd().to_f64() / (self.games.count() as f64).sqrt();
        [-reach, reach].map(|offset| (mean + offset).clamp(0.0, self.rules.most_face_down() as f64))
    }

    /// The p-value of the chi-square test against the law. `None` with too few games.
    pub fn p_value(&self) -> Option<f64> {
        chi_square_test(&self.counts, &self.rules.law().chances())
    }

    /// Whether that test finds nothing, as it does 999 times in 1000 for games that follow the law.
    pub fn fits_the_law(&self) -> Option<bool> {
        self.p_value().map(|p_value| p_value >= LEVEL)
    }

    /// Like [`run`](Self::run), and hands the results to `receive`, many at a time, in game order.
    /// An error from that ends the experiment.
    pub fn run_with<E>(
        rules: Rules,
        games: GameRange,
        mut receive: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<Self, E> {
        cards::until_error(&mut receive, |receive| Self::play(rules, games, receive))
    }

    /// This is not generic, so that it is optimised here and not with each caller.
    fn play(rules: Rules, games: GameRange, receive: Receiver<u8>) -> Self {
        let level = Level::new();
        let mut first_win = None;
        let fill = |first: GameId, results: &mut [u8]| rules.fill(level, first, results);
        let mut counts = ROUNDS.play(games, fill, |done, results| {
            if first_win.is_none()
                && let Some(index) = results.iter().position(|&result| result == 0)
            {
                first_win = Some(games.at(done + index as u64));
            }
            receive(results)
        });
        counts.resize(rules.most_face_down() + 1, 0);
        Self {
            rules,
            games,
            counts,
            first_win,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use cards::DeckSize;

    use super::*;

    const ROUND: u64 = ROUNDS.round as u64;
    const TASK: usize = ROUNDS.task;

    #[test]
    fn results_come_in_order_across_rounds() {
        let rules = Rules::new(DeckSize::new(2, 2).unwrap());
        let games = GameRange::new(5, 10, ROUND + 100).unwrap();
        let result_at = |at: usize| rules.deal(games.at(at as u64)).face_down();
        let mut all = Vec::new();
        let Ok(Experiment {
            counts, first_win, ..
        }) = Experiment::run_with(rules, games, |results| {
            all.extend_from_slice(results);
            Ok::<(), Infallible>(())
        });
        for at in (0..100)
            .chain(TASK - 50..TASK + 50)
            .chain(all.len() - 200..all.len())
        {
            assert_eq!(usize::from(all[at]), result_at(at));
        }
        assert_eq!(
            counts[1],
            all.iter().filter(|&&result| result == 1).count() as u64
        );
        assert_eq!(counts.iter().sum::<u64>(), ROUND + 100);
        assert_eq!(
            first_win,
            (0..100)
                .find(|&at| result_at(at) == 0)
                .map(|at| games.at(at as u64))
        );
    }
}
