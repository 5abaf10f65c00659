//! Intervals and tail probabilities. They use `libm`, so that every machine prints the same digits.

use libm::{erfc, exp, lgamma, log};

/// How often a fair file may be rejected, by all the tests together.
pub const LEVEL: f64 = 0.001;
/// The normal quantile of a two-sided 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// With less in a category, the statistic's far tail is heavier than the chi-square curve says.
const MIN_EXPECTED: f64 = 10.0;

/// The 95% interval for a proportion, by Wilson's score method.
pub(crate) fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let k = successes as f64;
    let n = trials as f64;
    let z2 = Z_95 * Z_95;
    let reach = Z_95 * (k * (n - k) / n + z2 / 4.0).sqrt();
    [-reach, reach].map(|offset| ((k + z2 / 2.0 + offset) / (n + z2)).clamp(0.0, 1.0))
}

/// Neighbouring results, which a chi-square test counts together.
#[derive(Debug, Default)]
pub struct Category {
    /// How many games had one of the results.
    pub observed: f64,
    /// How many the law expects.
    pub expected: f64,
}

impl Category {
    fn add(&mut self, other: Self) {
        self.observed += other.observed;
        self.expected += other.expected;
    }
}

/// The p-value of Pearson's test of `counts` against `chances`. `None` with under two categories.
pub fn chi_square_test(counts: &[u64], chances: &[f64]) -> Option<f64> {
    let categories = pooled(counts, chances);
    let statistic = categories
        .iter()
        .map(|Category { observed, expected }| {
            (observed - expected) * (observed - expected) / expected
        })
        .sum();
    (categories.len() > 1).then(|| chi_square_tail(statistic, categories.len() - 1))
}

/// The categories from the top down, with sparse ones pooled.
pub fn pooled(counts: &[u64], chances: &[f64]) -> Vec<Category> {
    let total = counts.iter().sum::<u64>() as f64;
    let mut categories: Vec<Category> = Vec::new();
    let mut open = Category::default();
    for (&count, chance) in counts.iter().zip(chances).rev() {
        open.add(Category {
            observed: count as f64,
            expected: chance * total,
        });
        if open.expected >= MIN_EXPECTED {
            categories.push(std::mem::take(&mut open));
        }
    }
    if let Some(last) = categories.last_mut() {
        last.add(open);
    }
    categories
}

/// The upper incomplete gamma function, which is a finite sum at whole and half orders.
pub fn chi_square_tail(statistic: f64, freedom: usize) -> f64 {
    let x = statistic / 2.0;
    if x == 0.0 {
        return 1.0;
    }
    let (start, first_order) = if freedom % 2 == 1 {
        (erfc(x.sqrt()), 0.5)
    } else {
        (0.0, 0.0)
    };
    let orders = (0..freedom / 2).map(|step| first_order + step as f64);
    let terms = orders.map(|order| exp(order * log(x) - x - lgamma(order + 1.0)));
    (start + terms.sum::<f64>()).min(1.0)
}

/// The chance of at least `successes` in `trials`.
pub fn binomial_at_least(successes: u64, trials: u64, chance: f64) -> f64 {
    if successes == 0 || chance >= 1.0 {
        return 1.0;
    }
    let n = trials as f64;
    if (successes as f64) < n * chance {
        return 1.0 - binomial_at_most(successes - 1, trials, chance);
    }
    // Beyond the mean the terms only fall.
    let negligible = binomial_exactly(successes, trials, chance) * 1e-18;
    let terms = (successes..=trials).map(|count| binomial_exactly(count, trials, chance));
    terms
        .take_while(|&term| term > negligible)
        .fold(0.0, |sum, term| sum + term)
}

/// The chance of exactly so many `successes` in `trials`.
fn binomial_exactly(successes: u64, trials: u64, chance: f64) -> f64 {
    let n = trials as f64;
    let k = successes as f64;
    let log_of_ways = lgamma(n + 1.0) - lgamma(k + 1.0) - lgamma(n - k + 1.0);
    exp(log_of_ways + k * log(chance) + (n - k) * log(1.0 - chance))
}

/// The chance of at most `successes` in `trials`.
pub fn binomial_at_most(successes: u64, trials: u64, chance: f64) -> f64 {
    binomial_at_least(trials - successes, trials, 1.0 - chance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chi_square_tails_match_the_printed_tables() {
        for (statistic, freedom, tail) in [
            (3.841, 1, 0.05),
            (13.816, 2, 0.001),
            (11.070, 5, 0.05),
            (29.588, 10, 0.001),
            (63.691, 40, 0.01),
        ] {
            assert!(
                (chi_square_tail(statistic, freedom) / tail - 1.0).abs() < 1e-3,
                "{freedom}"
            );
        }
        assert_eq!(chi_square_tail(1e12, 48), 0.0);
    }

    #[test]
    fn sparse_categories_are_pooled() {
        let pooled = chi_square_test(&[60, 30, 6, 4], &[0.5, 0.41, 0.05, 0.04]).unwrap();
        assert!((pooled - chi_square_tail(4.0, 1)).abs() < 1e-12);
        assert_eq!(chi_square_test(&[9, 9], &[0.5, 0.5]), None);
    }

    #[test]
    fn binomial_tails_match_pascals_triangle() {
        for (trials, chance) in [(1, 0.5), (20, 0.5), (100, 1.0 / 13.0)] {
            let mut row = vec![1.0];
            for _ in 0..trials {
                let padded = [&[0.0], &row[..], &[0.0]].concat();
                row = padded
                    .windows(2)
                    .map(|pair| pair[0] * chance + pair[1] * (1.0 - chance))
                    .collect();
            }
            for k in 0..row.len() {
                let (above, below): (f64, f64) = (row[k..].iter().sum(), row[..=k].iter().sum());
                assert!((binomial_at_least(k as u64, trials, chance) / above - 1.0).abs() < 1e-9);
                assert!((binomial_at_most(k as u64, trials, chance) / below - 1.0).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn wilson_bounds_are_where_the_score_test_turns() {
        for bound in wilson_interval(81, 263) {
            let score = (81.0 / 263.0 - bound).abs() / (bound * (1.0 - bound) / 263.0).sqrt();
            assert!((score - Z_95).abs() < 1e-9);
        }
    }
}
