//! Naming the mistake behind a rejected file.

use std::fmt;

use libm::log;
use num_integer::binomial;

use super::results::{CONCEIVABLE, Results, slot};
use crate::law::hands_by_piles;
use crate::rules::Rules;
use crate::significance::{LEVEL, chi_square_test};

/// A mistake is named unless another explanation is this many times as likely.
const DECISIVE_ODDS: f64 = 100.0;

/// A common mistake that leaves its mark on a program's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// Counting the face-up cards.
    FaceUp,
    /// Counting one card too many.
    OneTooMany,
    /// Counting one card too few.
    OneTooFew,
    /// Never winning.
    NeverWinning,
    /// Playing the same few deals again and again.
    RepeatedSeeds,
    /// Counting the piles that are left.
    PilesNotCards,
    /// Giving only 0 or 1, for a win or a loss.
    WinFlags,
    /// Stopping before the last king.
    EarlyKing,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key_and_words().1)
    }
}

impl Mistake {
    /// Its lasting name, such as `face_up`.
    pub fn key(self) -> &'static str {
        self.key_and_words().0
    }

    fn key_and_words(self) -> (&'static str, &'static str) {
        match self {
            Self::FaceUp => ("face_up", "counting face-up cards, not face-down ones"),
            Self::OneTooMany => ("one_too_many", "off by one (one too many)"),
            Self::OneTooFew => ("one_too_few", "off by one (one too few)"),
            Self::NeverWinning => ("never_winning", "never winning"),
            Self::RepeatedSeeds => (
                "repeated_seeds",
                "too few different seeds, as from a time-based seed or a fixed one",
            ),
            Self::PilesNotCards => ("piles_not_cards", "counting piles, not cards"),
            Self::WinFlags => ("win_flags", "writing 0 or 1 for a win, not the number of cards"),
            Self::EarlyKing => ("early_king", "stopping at an earlier king than the last"),
        }
    }
}

/// The mistakes whose own law fits the file, and fits it far better than the true law does.
pub(super) fn by_their_laws(sample: &Results) -> Vec<Mistake> {
    let counts = sample.counts(CONCEIVABLE);
    if counts.iter().sum::<u64>() < sample.games {
        return Vec::new();
    }
    let log_likelihood = |chances: &[f64]| -> f64 {
        let seen = counts.iter().zip(chances).filter(|&(&count, _)| count > 0);
        seen.map(|(&count, &chance)| count as f64 * log(chance)).sum()
    };
    let fair = log_likelihood(&spread((0..).zip(sample.rules.law().chances())));
    let mut fitting: Vec<(Mistake, f64)> = laws(sample.rules)
        .into_iter()
        .filter(|(_, chances)| {
            chi_square_test(counts, chances).is_none_or(|p_value| p_value >= LEVEL)
        })
        .map(|(mistake, chances)| (mistake, log_likelihood(&chances)))
        .filter(|&(_, likelihood)| likelihood > fair + log(DECISIVE_ODDS))
        .collect();
    fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
    let close =
        fitting.iter().take_while(|(_, likelihood)| fitting[0].1 - likelihood < log(DECISIVE_ODDS));
    let mut mistakes = Vec::new();
    for &(mistake, _) in close {
        if !mistakes.contains(&mistake) {
            mistakes.push(mistake);
        }
    }
    mistakes
}

/// For each way to make each mistake, the chance of each [`CONCEIVABLE`] result.
fn laws(rules: Rules) -> Vec<(Mistake, Vec<f64>)> {
    let fair = rules.law().chances();
    let size = rules.size();
    let (cards, suits) = (size.cards() as i64, size.suits() as i64);
    let results = || (0..).zip(fair.iter().copied());
    let printing = |printed: &dyn Fn(i64) -> i64| {
        spread(results().map(|(left, chance)| (printed(left), chance)))
    };
    let mut laws = vec![
        (Mistake::FaceUp, printing(&|left| cards - left)),
        (Mistake::OneTooMany, printing(&|left| left + 1)),
        (Mistake::OneTooFew, printing(&|left| left - 1)),
        (Mistake::WinFlags, printing(&|left| (left == 0).into())),
        (Mistake::WinFlags, printing(&|left| (left > 0).into())),
        (
            Mistake::NeverWinning,
            spread(results().skip(1).map(|(left, chance)| (left, chance / (1.0 - fair[0])))),
        ),
    ];
    if rules != Rules::new(size) {
        return laws;
    }
    // The cards left are any of the others alike, and a pile keeps as many as are left of its rank.
    let piles = hands_by_piles(size).into_iter().zip(&fair).flat_map(|(hands, &chance)| {
        let all: f64 = hands.iter().sum();
        (0..).zip(hands).map(move |(piles, ways)| (piles, chance * ways / all))
    });
    laws.push((Mistake::PilesNotCards, spread(piles)));
    // King number `king` is card number `turned`, with the others before and after it.
    let stopping_at =
        |king: i64| {
            let ways = move |turned: i64| {
                binomial(turned - 1, king - 1) * binomial(cards - turned, suits - king)
            };
            spread((1..=cards).map(|turned| {
                (cards - turned, ways(turned) as f64 / binomial(cards, suits) as f64)
            }))
        };
    laws.extend((1..suits).map(|king| (Mistake::EarlyKing, stopping_at(king))));
    laws
}

fn spread(results: impl Iterator<Item = (i64, f64)>) -> Vec<f64> {
    let mut chances = vec![0.0; CONCEIVABLE.count()];
    results.for_each(|(result, chance)| chances[slot(result)] += chance);
    chances
}
