//! The means of equal batches of games, beside the normal curve that the law predicts for them.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use stats::{Bin, Decimal, Exact, Summary};

use crate::law::Law;
use crate::significance::Z_95;

/// A bin that takes in so many possible totals need not take in a whole number of them.
const SMOOTH_TOTALS: u128 = 50;

/// It keeps a count for each total that a batch has had, which are few: most lie within a few
/// deviations of the mean.
pub struct Batches {
    size: u64,
    law: Law,
    totals: BTreeMap<u64, u64>,
    /// The games so far in the latest batch, and their total.
    games: u64,
    total: u64,
}

impl Batches {
    /// None yet, of `size` games each.
    pub fn new(size: NonZeroU64, law: Law) -> Self {
        Self { size: size.get(), law, totals: BTreeMap::new(), games: 0, total: 0 }
    }

    /// Takes the next `results`, in game order.
    pub fn add(&mut self, mut results: &[u8]) {
        while !results.is_empty() {
            let (now, later) =
                results.split_at((self.size - self.games).min(results.len() as u64) as usize);
            self.total += now.iter().copied().map(u64::from).sum::<u64>();
            self.games += now.len() as u64;
            if self.games == self.size {
                *self.totals.entry(self.total).or_default() += 1;
                (self.games, self.total) = (0, 0);
            }
            results = later;
        }
    }

    /// The games in each.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// How many are complete.
    pub fn count(&self) -> u64 {
        self.totals.values().sum()
    }

    /// The sample deviation of the means. `None` for one batch.
    pub fn sd(&self) -> Option<Exact> {
        let totals =
            Summary::of_tally(self.totals.iter().map(|(&total, &count)| (total as i64, count)));
        Some(totals.sample_sd()?.over_root(self.size).over_root(self.size))
    }

    /// σ/√N.
    pub fn exact_sd(&self) -> Exact {
        self.law.sd().over_root(self.size)
    }

    /// How many means lie within 1.96 exact deviations of the exact mean.
    pub fn within_interval(&self) -> u64 {
        let (mean, reach) = (self.law.mean().to_f64(), Z_95 * self.exact_sd().to_f64());
        let is_within = |total: u64| (total as f64 / self.size as f64 - mean).abs() <= reach;
        self.totals.iter().filter(|&(&total, _)| is_within(total)).map(|(_, count)| count).sum()
    }

    /// At most `most` bins of one round width, each with the count that the normal curve gives it.
    pub fn histogram(&self, most: usize) -> Vec<(Bin, f64)> {
        let (size, mean, sd) =
            (self.size as f64, self.law.mean().to_f64(), self.exact_sd().to_f64());
        let curve_ends = [-3.0, 3.0].map(|reach: f64| ((mean + reach * sd) * size) as u64);
        let ends = self.totals.keys().copied().chain(curve_ends).map(u128::from);
        let (low, high) = (ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0));
        // A width of `step` units of 10^-places spans `step * size / 10^places` totals.
        let widths = (0..12)
            .rev()
            .flat_map(|places| [1, 2, 5].map(|step| (step, places)))
            .chain([10, 20].map(|step| (step, 0)));
        let bin_of = |total: u128, (step, places): (u128, u32)| {
            total * 10u128.pow(places) / (step * u128::from(self.size))
        };
        let fits = |&(step, places): &(u128, u32)| {
            let (span, unit) = (step * u128::from(self.size), 10u128.pow(places));
            (span % unit == 0 || span / unit >= SMOOTH_TOTALS)
                && bin_of(high, (step, places)) - bin_of(low, (step, places)) < most as u128
        };
        let width @ (step, places) = widths.into_iter().find(fits).unwrap_or((50, 0));
        let edge = |bin: u128| {
            format!("{}e-{places}", bin * step).parse::<Decimal>().expect("it is a short decimal")
        };
        let first_total =
            |bin: u128| (bin * step * u128::from(self.size)).div_ceil(10u128.pow(places)) as u64;
        let share_below = |total: u64| {
            0.5 * libm::erfc((mean - (total as f64 - 0.5) / size) / (sd * std::f64::consts::SQRT_2))
        };
        let batches = self.count() as f64;
        let bin = |bin: u128| {
            let (from, to) = (first_total(bin), first_total(bin + 1));
            let (start, is_one_value) = (edge(bin).to_string(), from + 1 == to);
            let label =
                if is_one_value { start.clone() } else { format!("{start} to <{}", edge(bin + 1)) };
            let count = self.totals.range(from..to).map(|(_, count)| count).sum();
            (
                Bin { label, count, start, last_digits: (bin * step % 1000) as u64, is_one_value },
                batches * (share_below(to) - share_below(from)),
            )
        };
        (bin_of(low, width)..=bin_of(high, width)).map(bin).collect()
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
        let results: Vec<u8> = (0..games.count())
            .map(|at| Rules::STANDARD.deal(games.at(at)).face_down() as u8)
            .collect();
        for size in [1, 5, 7, 100, 1000] {
            let mut batches = Batches::new(size.try_into().unwrap(), Rules::STANDARD.law());
            results.chunks(333).for_each(|some| batches.add(some));
            let means: Vec<f64> = results
                .chunks(size as usize)
                .map(|batch| batch.iter().map(|&left| f64::from(left)).sum::<f64>() / size as f64)
                .collect();
            let (count, exact_sd) =
                (means.len() as f64, 8.236_504_112_789_6 / (size as f64).sqrt());
            let middle = means.iter().sum::<f64>() / count;
            let sd = (means.iter().map(|mean| (mean - middle).powi(2)).sum::<f64>()
                / (count - 1.0))
                .sqrt();
            assert!(
                (batches.sd().unwrap().to_f64() - sd).abs() < 1e-9
                    && (batches.exact_sd().to_f64() - exact_sd).abs() < 1e-9
            );
            assert_eq!(
                batches.within_interval(),
                means.iter().filter(|&mean| (mean - 9.6).abs() <= Z_95 * exact_sd).count() as u64
            );
            let bins = batches.histogram(15);
            assert!(
                bins.len() <= 15
                    && bins.iter().map(|(bin, _)| bin.count).sum::<u64>() == batches.count()
            );
            for pair in bins.windows(2) {
                let [from, to] = [0, 1].map(|at| pair[at].0.start.parse::<f64>().unwrap());
                assert_eq!(
                    pair[0].0.count,
                    means.iter().filter(|mean| (from..to).contains(*mean)).count() as u64
                );
            }
            assert!(
                size < 100
                    || (bins.iter().map(|(_, expected)| expected).sum::<f64>() / count - 1.0).abs()
                        < 0.003
            );
        }
    }
}
