//! The two signs of too few different seeds. Neither is shown by a program with wrong rules.

use super::evidence::{CONCEIVABLE, Evidence};
use crate::significance::{Bin, LEVEL, binomial_at_least, chi_square_tail, pooled};

/// A wrong rule bends the counts along a curve of about this degree.
const SMOOTH_TERMS: usize = 3;

/// Whether results equal the one before more often than the file's own counts explain.
pub(super) fn repeats_in_a_row(evidence: &Evidence) -> bool {
    let games = evidence.games as f64;
    let pair: f64 =
        evidence.counts(CONCEIVABLE).iter().map(|&count| (count as f64 / games).powi(2)).sum();
    let is_constant = evidence.repeats + 1 == evidence.games;
    evidence.games > 9
        && (is_constant
            || !evidence.is_sorted()
                && pair > 0.0
                && binomial_at_least(evidence.repeats, evidence.games - 1, pair) < LEVEL)
}

/// Whether the counts scatter too much about the right shape. Playing each seed several times
/// multiplies the variance of every count alike, and leaves them independent.
pub(super) fn only_scatter(evidence: &Evidence) -> bool {
    let bins = pooled(evidence.counts(evidence.possible()), &evidence.rules.law().chances());
    if evidence.first_impossible.is_some() || bins.len() < SMOOTH_TERMS + 3 {
        return false;
    }
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let take_out = |from: &mut Vec<f64>, term: &[f64]| {
        let share = dot(from, term) / dot(term, term);
        from.iter_mut().zip(term).for_each(|(value, term)| *value -= share * term);
    };
    let residuals: Vec<f64> =
        bins.iter().map(|Bin { seen, due }| (seen - due) / due.sqrt()).collect();
    // Takes the orthogonal polynomials out of the residuals, by Gram-Schmidt.
    let (mut rough, mut terms) = (residuals.clone(), Vec::<Vec<f64>>::new());
    for degree in 0..=SMOOTH_TERMS as i32 {
        let mut term = bins
            .iter()
            .zip(0..)
            .map(|(bin, at)| bin.due.sqrt() * f64::from(at).powi(degree))
            .collect();
        terms.iter().for_each(|earlier| take_out(&mut term, earlier));
        take_out(&mut rough, &term);
        terms.push(term);
    }
    let (freedom, roughness) = (bins.len() - 1 - SMOOTH_TERMS, dot(&rough, &rough));
    let (smooth, scatter) = (
        (dot(&residuals, &residuals) - roughness) / SMOOTH_TERMS as f64,
        roughness / freedom as f64,
    );
    // A slip such as never giving an odd result, or giving 1 for a win, is rough too, but has a pattern.
    let alternation = -dot(&rough, &rough[1..]) / roughness;
    let mut squares: Vec<f64> = residuals.iter().map(|residual| residual * residual).collect();
    squares.sort_by(f64::total_cmp);
    let is_spread_out =
        10.0 * squares[squares.len() / 2] > scatter && squares[squares.len() - 1] < 14.0 * scatter;
    // Scatter empties a bin with a chance of about exp(-due / scatter).
    let has_gap = bins.iter().any(|bin| bin.seen == 0.0 && bin.due > 7.0 * scatter);
    chi_square_tail(roughness, freedom) < 0.05
        && smooth < 4.0 * scatter
        && alternation < 0.6
        && is_spread_out
        && !has_gap
}
