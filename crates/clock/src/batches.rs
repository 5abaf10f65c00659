//! The means of equal batches of games.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::ops::Range;

use stats::{Exact, Summary};

use crate::law::Law;
use crate::normal::Normal;
use crate::significance::Z_95;

/// Sample means: results cut into equal batches, beside what the law predicts for those.
///
/// ```
/// use clock::{Batches, Rules};
///
/// let mut batches = Batches::new(2.try_into().unwrap(), Rules::STANDARD.law());
/// batches.add(&[0, 2, 10, 4, 7]);
/// assert!(batches.totals().eq([(2, 1), (14, 1)]));
/// ```
#[derive(Clone, Debug)]
pub struct Batches {
    size: u64,
    law: Law,
    /// How many batches had each total. Few different totals occur, so this stays small.
    totals: BTreeMap<u64, u64>,
    /// The totals of the first batches, in the order of play.
    first_totals: Vec<u64>,
    /// The games so far in the unfinished batch, and their total.
    games: u64,
    total: u64,
}

impl Batches {
    /// [`means`](Self::means) lists no more than this.
    pub const MAX_LISTED: usize = 10_000;

    /// Starts with no results. Each batch will have `size` games.
    pub fn new(size: NonZeroU64, law: Law) -> Self {
        Self {
            size: size.get(),
            law,
            totals: BTreeMap::new(),
            first_totals: Vec::new(),
            games: 0,
            total: 0,
        }
    }

    /// Takes the next `results`, in game order.
    pub fn add(&mut self, mut results: &[u8]) {
        while !results.is_empty() {
            let room = (self.size - self.games).min(results.len() as u64);
            let (now, later) = results.split_at(room as usize);
            self.total += now.iter().copied().map(u64::from).sum::<u64>();
            self.games += now.len() as u64;
            if self.games == self.size {
                self.finish_batch();
            }
            results = later;
        }
    }

    fn finish_batch(&mut self) {
        *self.totals.entry(self.total).or_default() += 1;
        if self.first_totals.len() < Self::MAX_LISTED {
            self.first_totals.push(self.total);
        }
        self.games = 0;
        self.total = 0;
    }

    /// The mean of each batch, in the order of play. `None` if there are too many to list.
    pub fn means(&self) -> Option<Vec<Exact>> {
        let means = self
            .first_totals
            .iter()
            .map(|&total| Exact::fraction(&total.into(), &self.size.into()));
        (self.count() <= Self::MAX_LISTED as u64).then(|| means.collect())
    }

    /// The games in each.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// How many have one of these `totals`.
    pub(crate) fn count_within(&self, totals: Range<u64>) -> u64 {
        self.totals()
            .filter(|(total, _)| totals.contains(total))
            .map(|(_, count)| count)
            .sum()
    }

    /// How many are complete.
    pub fn count(&self) -> u64 {
        self.totals.values().sum()
    }

    /// The sample deviation of the means. `None` for one batch.
    pub fn sd(&self) -> Option<Exact> {
        let totals = Summary::of_tally(
            self.totals
                .iter()
                .map(|(&total, &count)| (total as i64, count)),
        );
        Some(
            totals
                .sample_sd()?
                .over_root(self.size)
                .over_root(self.size),
        )
    }

    /// The deviation that the law gives the means: σ/√N.
    pub fn exact_sd(&self) -> Exact {
        self.law.sd().over_root(self.size)
    }

    /// The normal curve that the law gives the means.
    pub fn normal(&self) -> Normal {
        Normal {
            mean: self.law.mean().to_f64(),
            sd: self.exact_sd().to_f64(),
        }
    }

    /// The least and the greatest mean that lie within 1.96 exact deviations of the exact mean. On
    /// the normal curve, 95% do.
    pub fn interval(&self) -> [f64; 2] {
        let mean = self.law.mean().to_f64();
        let reach = Z_95 * self.exact_sd().to_f64();
        [mean - reach, mean + reach]
    }

    fn is_within_interval(&self) -> impl Fn(u64) -> bool {
        let [low, high] = self.interval();
        move |total| (low..=high).contains(&(total as f64 / self.size as f64))
    }

    /// How many means lie within the [`interval`](Self::interval).
    pub fn within_interval(&self) -> u64 {
        let is_within = self.is_within_interval();
        self.totals()
            .filter(|&(total, _)| is_within(total))
            .map(|(_, count)| count)
            .sum()
    }

    /// The same among the first so many `batches`, which are no more than can be listed.
    pub fn first_within_interval(&self, batches: usize) -> usize {
        let is_within = self.is_within_interval();
        self.first_totals
            .iter()
            .take(batches)
            .filter(|&&total| is_within(total))
            .count()
    }

    /// Each total that a batch has had, ascending, with how many had it.
    pub fn totals(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        self.totals.iter().map(|(&total, &count)| (total, count))
    }
}

#[cfg(test)]
mod tests {
    use cards::GameRange;

    use super::*;
    use crate::Rules;

    #[test]
    fn the_figures_are_those_of_the_plain_means() {
        let games = GameRange::new(1, 1, 42_000).unwrap();
        let result = |at| Rules::STANDARD.deal(games.at(at)).face_down() as u8;
        let results: Vec<u8> = (0..games.count()).map(result).collect();
        for size in [1, 5, 7, 100, 1000] {
            let mut batches = Batches::new(size.try_into().unwrap(), Rules::STANDARD.law());
            results.chunks(333).for_each(|some| batches.add(some));
            let mean_of =
                |batch: &[u8]| batch.iter().copied().map(f64::from).sum::<f64>() / size as f64;
            let means: Vec<f64> = results.chunks(size as usize).map(mean_of).collect();
            let count = means.len() as f64;
            let middle = means.iter().sum::<f64>() / count;
            let squares: f64 = means.iter().map(|mean| (mean - middle).powi(2)).sum();
            let exact_sd = 8.236_504_112_789_6 / (size as f64).sqrt();
            let within = means
                .iter()
                .filter(|&mean| (mean - 9.6).abs() <= Z_95 * exact_sd);
            assert!(
                (batches.sd().unwrap().to_f64() - (squares / (count - 1.0)).sqrt()).abs() < 1e-9
            );
            assert!((batches.exact_sd().to_f64() - exact_sd).abs() < 1e-9);
            assert_eq!(batches.within_interval(), within.count() as u64);
            let listed = batches
                .means()
                .map(|listed| listed.iter().map(Exact::to_f64).collect());
            assert_eq!(listed, (means.len() <= 10_000).then_some(means));
        }
    }
}
