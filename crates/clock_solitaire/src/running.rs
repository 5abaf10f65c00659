//! The mean so far, as games are played.

use stats::Exact;

/// The mean of the first games, at up to 200 counts that are evenly spaced on a log axis.
///
/// ```
/// let mut running = clock_solitaire::RunningMean::new(3);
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
    const MOST_POINTS: u64 = 200;

    /// For an experiment of so many `games`.
    pub fn new(games: u64) -> Self {
        let points = games.min(Self::MOST_POINTS);
        // Early on, every game is a point.
        let stop =
            |point: u64| (libm::pow(games as f64, point as f64 / points as f64) as u64).max(point);
        let mut stops: Vec<u64> = (1..points).map(stop).chain([games]).collect();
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
        while let Some(&stop) = self
            .stops
            .get(self.totals.len())
            .filter(|_| !results.is_empty())
        {
            let (now, later) =
                results.split_at((stop - self.games).min(results.len() as u64) as usize);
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
        let point =
            |(&games, &total): (&u64, &u64)| (games, Exact::fraction(&total.into(), &games.into()));
        self.stops.iter().zip(&self.totals).map(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
