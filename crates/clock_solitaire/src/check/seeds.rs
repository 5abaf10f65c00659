//! Whether too few different seeds explain a file. A game that is played again counts again, so
//! every count scatters more about the right value. A wrong rule moves the counts themselves.

use super::results::{CONCEIVABLE, Results};
use crate::significance::{
    Category, LEVEL, binomial_at_least, binomial_at_most, chi_square_tail, pooled,
};

/// Seconds plus milliseconds give about a thousand seeds, and a steady pace may hit half of them.
const FEWEST_SEEDS: f64 = 500.0;
/// The seed changes each millisecond, and no program plays more games than this in one.
const MAX_GAMES_A_SEED: u64 = 40;
/// The scatter is measured on a few dozen counts, so it may be this much more than it seems.
const MARGIN: f64 = 1.5;

/// Whether results equal the one before more often than the file's own counts explain.
pub(super) fn repeats_in_a_row(sample: &Results) -> bool {
    let games = sample.games;
    let squared_share = |&count: &u64| (count as f64 / games as f64).powi(2);
    let pair_chance: f64 = sample.counts(CONCEIVABLE).iter().map(squared_share).sum();
    let is_constant = sample.repeats + 1 == games;
    let is_unlikely = || binomial_at_least(sample.repeats, games - 1, pair_chance) < LEVEL;
    games > 9 && (is_constant || !sample.is_sorted() && pair_chance > 0.0 && is_unlikely())
}

/// Whether the file passes once each game counts only as one of the copies that it seems to have.
pub(super) fn explain(sample: &Results) -> bool {
    let different_in_a_row = sample.games - sample.repeats;
    if sample.games > MAX_GAMES_A_SEED * different_in_a_row {
        return false;
    }
    let chances = sample.rules.law().chances();
    let counts = sample.counts(sample.possible());
    let residual =
        |&Category { observed, expected }: &Category| (observed - expected) / expected.sqrt();
    let residuals: Vec<f64> = pooled(counts, &chances).iter().map(residual).collect();
    let freedom = residuals.len().max(2) - 1;
    let games = sample.games as f64;

    // A wrong rule hardly shows in the steps from one residual to the next, but scatter does.
    let steps: f64 = residuals
        .windows(2)
        .map(|pair| (pair[0] - pair[1]).powi(2))
        .sum();
    let scatter = MARGIN * steps / (2 * freedom) as f64;
    let run_length = if repeats_in_a_row(sample) {
        games / (games - sample.repeats as f64)
    } else {
        1.0
    };
    let in_a_row = 2.0 * run_length - 1.0;
    let copies = scatter.clamp(in_a_row, in_a_row * (MARGIN + games / FEWEST_SEEDS));

    let chi_square: f64 = residuals.iter().map(|residual| residual * residual).sum();
    let [wins, distinct] = [counts[0] as f64, games].map(|count| (count / copies).round() as u64);
    let wins_fit = binomial_at_most(wins, distinct, chances[0])
        .min(binomial_at_least(wins, distinct, chances[0]));
    chi_square_tail(chi_square / copies, freedom).min(wins_fit) >= LEVEL
}
