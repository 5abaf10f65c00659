//! Naming the mistake behind a rejected file.

use libm::log;

use super::{Evidence, LEVEL};
use crate::significance::chi_square_test;

/// A mistake is named unless another explanation is this many times as likely.
const DECISIVE_ODDS: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    FaceUp,
    OneTooMany,
    OneTooFew,
    NeverWinning,
    ClockSeed,
}

impl Mistake {
    /// The mistakes whose own law fits the file, and fits it better than the true law does.
    pub(super) fn explaining(evidence: &Evidence) -> Vec<Self> {
        let counts = &evidence.counts;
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

/// The chances of a program's results if it makes `mistake`, laid out like the evidence's counts.
fn law_with(mistake: Option<Mistake>, evidence: &Evidence) -> Vec<f64> {
    let fair = evidence.law.chances();
    let mut chances = vec![0.0; evidence.counts.len()];
    for (left, &chance) in fair.iter().enumerate() {
        let (slot, chance) = match mistake {
            Some(Mistake::FaceUp) => (evidence.size.cards() - left + 1, chance),
            Some(Mistake::OneTooMany) => (left + 2, chance),
            Some(Mistake::OneTooFew) => (left, chance),
            Some(Mistake::NeverWinning) if left == 0 => continue,
            Some(Mistake::NeverWinning) => (left + 1, chance / (1.0 - fair[0])),
            Some(Mistake::ClockSeed) | None => (left + 1, chance),
        };
        chances[slot] = chance;
    }
    chances
}
