//! Naming the mistake behind a rejected file.

use libm::log;

use super::evidence::{CONCEIVABLE, Evidence, slot};
use crate::significance::{LEVEL, chi_square_test};

/// A mistake is named unless another explanation is this many times as likely.
const DECISIVE_ODDS: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    FaceUp,
    OneTooMany,
    OneTooFew,
    NeverWinning,
    ClockSeed,
}

impl Mistake {
    /// The mistakes whose own law fits the file, and fits it better than the true law does.
    pub(super) fn explaining(evidence: &Evidence) -> Vec<Self> {
        let counts = evidence.counts(CONCEIVABLE);
        if counts.iter().sum::<u64>() < evidence.games {
            return Vec::new();
        }
        let log_likelihood = |chances: &[f64]| -> f64 {
            let seen = counts.iter().zip(chances).filter(|&(&count, _)| count > 0);
            seen.map(|(&count, &chance)| count as f64 * log(chance)).sum()
        };
        let fair = log_likelihood(&law_with(None, evidence));
        let mut fitting: Vec<(Self, f64)> =
            [Self::FaceUp, Self::OneTooMany, Self::OneTooFew, Self::NeverWinning]
                .into_iter()
                .map(|mistake| (mistake, law_with(Some(mistake), evidence)))
                .filter(|(_, chances)| {
                    chi_square_test(counts, chances).is_none_or(|p_value| p_value >= LEVEL)
                })
                .map(|(mistake, chances)| (mistake, log_likelihood(&chances)))
                .filter(|&(_, likelihood)| likelihood > fair)
                .collect();
        fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
        let close = fitting
            .iter()
            .take_while(|(_, likelihood)| fitting[0].1 - likelihood < log(DECISIVE_ODDS));
        close.map(|&(mistake, _)| mistake).collect()
    }
}

/// The chance of each [`CONCEIVABLE`] result from a program that makes `mistake`.
fn law_with(mistake: Option<Mistake>, evidence: &Evidence) -> Vec<f64> {
    let fair = evidence.rules.law().chances();
    let mut chances = vec![0.0; CONCEIVABLE.count()];
    for (left, &chance) in (0..).zip(&fair) {
        let (printed, chance) = match mistake {
            Some(Mistake::FaceUp) => (evidence.rules.size().cards() as i64 - left, chance),
            Some(Mistake::OneTooMany) => (left + 1, chance),
            Some(Mistake::OneTooFew) => (left - 1, chance),
            Some(Mistake::NeverWinning) if left == 0 => continue,
            Some(Mistake::NeverWinning) => (left, chance / (1.0 - fair[0])),
            Some(Mistake::ClockSeed) | None => (left, chance),
        };
        chances[slot(printed)] = chance;
    }
    chances
}
