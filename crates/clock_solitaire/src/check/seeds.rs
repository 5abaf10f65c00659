//! The two signs of too few different seeds. Neither is shown by a program with wrong rules.

use super::results::{CONCEIVABLE, Results};
use crate::significance::{Category, LEVEL, binomial_at_least, pooled};

/// Whether results equal the one before more often than the file's own counts explain.
pub(super) fn repeats_in_a_row(sample: &Results) -> bool {
    let games = sample.games();
    let squared_share = |&count: &u64| (count as f64 / games as f64).powi(2);
    let pair_chance: f64 = sample.counts(CONCEIVABLE).iter().map(squared_share).sum();
    let is_constant = sample.repeats + 1 == games;
    let is_unlikely = || binomial_at_least(sample.repeats, games - 1, pair_chance) < LEVEL;
    games > 9 && (is_constant || !sample.is_sorted() && pair_chance > 0.0 && is_unlikely())
}

/// Whether the counts only scatter too much about the right shape. Playing each seed several times
/// adds independent noise to every count. A wrong rule moves neighbouring counts together.
pub(super) fn only_scatter(sample: &Results) -> bool {
    let categories = pooled(sample.counts(sample.possible()), &sample.rules.law().chances());
    if sample.first_impossible.is_some() || categories.len() < 6 {
        return false;
    }
    let residual =
        |&Category { observed, expected }: &Category| (observed - expected) / expected.sqrt();
    let residuals: Vec<f64> = categories.iter().map(residual).collect();
    let mut squares: Vec<f64> = residuals.iter().map(|residual| residual * residual).collect();
    squares.sort_by(f64::total_cmp);
    let chi_square: f64 = squares.iter().sum();
    let variance = chi_square / squares.len() as f64;
    let correlation = residuals.windows(2).map(|pair| pair[0] * pair[1]).sum::<f64>() / chi_square;
    // A slip such as giving 1 for a win disturbs only a few counts.
    let is_spread_out = 10.0 * squares[squares.len() / 2] > variance
        && squares[squares.len() - 1] < 14.0 * variance;
    // Noise empties a category with a chance of about exp(-expected / variance).
    let has_gap = categories.iter().any(|one| one.observed == 0.0 && one.expected > 7.0 * variance);
    (-0.6..0.35).contains(&correlation) && is_spread_out && !has_gap
}
