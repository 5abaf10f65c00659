//! The mean so far, as games are played.

use std::num::NonZeroU64;

use stats::Exact;

/// The mean of the first games, at up to 200 counts that are evenly spaced on a log axis.
///
/// ```
/// let mut running = clock::RunningMean::new(3);
/// running.add(&[0, 4, 5]);
/// let means: Vec<_> = running.points().map(|(games, mean)| (games, mean.to_f64())).collect();
/// assert_eq!(means, [(1, 0.0), (2, 2.0), (3, 3.0)]);
/// ```
#[derive(Clone, Debug)]
pub struct RunningMean {
    /// The counts of games at which the mean is taken, and the total at each one reached.
    stops: Vec<u64>,
    totals: Vec<u64>,
    games: u64,
    total: u64,
}

impl RunningMean {
    const MAX_POINTS: u64 = 200;

    /// For an experiment of so many `games`.
    pub fn new(games: u64) -> Self {
        let points = games.min(Self::MAX_POINTS);
        let mut stops = Vec::new();
        for point in 1..points {
            let on_log_axis = libm::pow(games as f64, point as f64 / points as f64) as u64;
            // Early on, every game is a point.
            stops.push(on_log_axis.max(point));
        }
        stops.push(games);
        stops[0] = 1;
        stops.dedup();
        Self {
            stops,
            totals: Vec::new(),
            games: 0,
            total: 0,
        }
    }

    /// Takes the next `results`, in game order.
    pub fn add(&mut self, mut results: &[u8]) {
        while !results.is_empty()
            && let Some(&stop) = self.stops.get(self.totals.len())
        {
            let room = (stop - self.games).min(results.len() as u64);
            let (now, later) = results.split_at(room as usize);
            self.total += now.iter().copied().map(u64::from).sum::<u64>();
            self.games += now.len() as u64;
            if self.games == stop {
                self.totals.push(self.total);
            }
            results = later;
        }
    }

    /// Each count of games reached, with their mean.
    pub fn points(&self) -> impl Iterator<Item = (u64, Exact)> {
        let reached = self.stops.iter().zip(&self.totals);
        reached.map(|(&games, &total)| (games, Exact::fraction(&total.into(), &games.into())))
    }
}

/// The running mean of each of the first few batches of an experiment.
#[derive(Clone, Debug)]
pub struct RunningMeans {
    size: u64,
    paths: Vec<RunningMean>,
}

impl RunningMeans {
    /// For so many `batches` of `size` games each.
    pub fn new(size: NonZeroU64, batches: usize) -> Self {
        Self {
            size: size.get(),
            paths: vec![RunningMean::new(size.get()); batches],
        }
    }

    /// Takes the next `results`, in game order.
    pub fn add(&mut self, mut results: &[u8]) {
        for path in &mut self.paths {
            let room = (self.size - path.games).min(results.len() as u64);
            let (now, later) = results.split_at(room as usize);
            path.add(now);
            results = later;
        }
    }

    /// One for each batch.
    pub fn paths(&self) -> &[RunningMean] {
        &self.paths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_batch_has_a_path_of_its_own() {
        let mut means = RunningMeans::new(2.try_into().unwrap(), 2);
        means.add(&[0, 4, 5]);
        means.add(&[1, 9, 9]);
        let values = |path: &RunningMean| path.points().map(|(_, mean)| mean.to_f64()).collect();
        let paths: Vec<Vec<f64>> = means.paths().iter().map(values).collect();
        assert_eq!(paths, [[0.0, 2.0], [5.0, 3.0]]);
    }

    #[test]
    fn the_points_rise_from_one_to_all_and_hold_the_plain_means() {
        for games in [1, 2, 199, 200, 201, 1105, 100_000] {
            let results: Vec<u8> = (0..games).map(|game| (game * game % 49) as u8).collect();
            let mut running = RunningMean::new(games);
            results.chunks(77).for_each(|some| running.add(some));
            let counts: Vec<u64> = running.points().map(|point| point.0).collect();
            assert!(counts.is_sorted_by(|a, b| a < b));
            assert!(counts.len() <= 200);
            assert_eq!((counts[0], counts[counts.len() - 1]), (1, games));
            for (count, mean) in running.points() {
                let total: f64 = results[..count as usize]
                    .iter()
                    .copied()
                    .map(f64::from)
                    .sum();
                assert!((mean.to_f64() - total / count as f64).abs() < 1e-12);
            }
        }
    }
}
