//! Whether too few different seeds explain a file. A game that is played again counts again, so
//! every count scatters more about the right value. A wrong rule moves the counts themselves.

use clock::significance::{
    Category, LEVEL, binomial_at_least, binomial_at_most, chi_square_tail, pooled,
};

use super::sample::{CONCEIVABLE, Results};

/// Seconds plus milliseconds give about a thousand seeds, and a steady pace may hit half of them.
const MIN_SEEDS: f64 = 500.0;
/// The seed changes each millisecond, and no program plays more games than this in one.
const MAX_GAMES_A_SEED: u64 = 40;
/// The scatter is measured on a few dozen counts, so it may be this much more than it seems.
const MARGIN: f64 = 1.5;

/// Fewer results say nothing of their seeds.
const MIN_GAMES: u64 = 10;

/// Whether results equal the one before more often than the file's own counts explain.
pub(super) fn repeats_in_a_row(sample: &Results) -> bool {
    let games = sample.games;
    if games < MIN_GAMES || sample.is_sorted() {
        return false;
    }
    let shares = sample
        .counts(CONCEIVABLE)
        .iter()
        .map(|&count| count as f64 / games as f64);
    let of_two_equal: f64 = shares.map(|share| share.powi(2)).sum();
    let is_constant = sample.repeats + 1 == games;
    let are_beyond_chance =
        of_two_equal > 0.0 && binomial_at_least(sample.repeats, games - 1, of_two_equal) < LEVEL;
    is_constant || are_beyond_chance
}

/// Whether the file passes once each game counts only as one of the copies that it seems to have.
pub(super) fn explain(sample: &Results) -> bool {
    let different_in_a_row = sample.games - sample.repeats;
    if sample.games > MAX_GAMES_A_SEED * different_in_a_row {
        return false;
    }
    let chances = sample.rules.law().chances();
    let counts = sample.counts(sample.possible());
    let residuals: Vec<f64> = pooled(counts, &chances).iter().map(residual).collect();
    let freedom = residuals.len().max(2) - 1;
    let copies = copies_of_a_game(sample, &residuals, freedom);

    let chi_square: f64 = residuals.iter().map(|residual| residual * residual).sum();
    let [wins, games] =
        [counts[0], sample.games].map(|count| (count as f64 / copies).round() as u64);
    let p_values = [
        chi_square_tail(chi_square / copies, freedom),
        binomial_at_most(wins, games, chances[0]),
        binomial_at_least(wins, games, chances[0]),
    ];
    p_values.iter().all(|&p_value| p_value >= LEVEL)
}

fn residual(category: &Category) -> f64 {
    (category.observed - category.expected) / category.expected.sqrt()
}

/// How many times each game seems to count, as far as the exercise's seeds could cause that.
fn copies_of_a_game(sample: &Results, residuals: &[f64], freedom: usize) -> f64 {
    // A wrong rule hardly shows in the steps from one residual to the next, but scatter does.
    let steps: f64 = residuals
        .windows(2)
        .map(|pair| (pair[0] - pair[1]).powi(2))
        .sum();
    let scatter = MARGIN * steps / (2 * freedom) as f64;
    let games = sample.games as f64;
    let run_length = if repeats_in_a_row(sample) {
        games / (games - sample.repeats as f64)
    } else {
        1.0
    };
    let in_a_row = 2.0 * run_length - 1.0;
    scatter.clamp(in_a_row, in_a_row * (MARGIN + games / MIN_SEEDS))
}
