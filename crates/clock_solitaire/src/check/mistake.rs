//! Naming the mistake behind a rejected file.

use itertools::Itertools;
use libm::log;
use num_integer::binomial;

use super::results::{CONCEIVABLE, Results, slot};
use crate::law::hands_by_piles;
use crate::rules::Rules;
use crate::significance::{LEVEL, chi_square_test};

/// A mistake is named unless another explanation is this many times as likely.
const DECISIVE_ODDS: f64 = 100.0;

/// A common mistake that leaves its mark on a program's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake {
    /// Its lasting name, such as `face_up`.
    pub key: &'static str,
    /// What the program does.
    pub words: &'static str,
}

pub(super) const FACE_UP: Mistake = named("face_up", "counting face-up cards, not face-down ones");
pub(super) const ONE_TOO_MANY: Mistake = named("one_too_many", "off by one (one too many)");
pub(super) const ONE_TOO_FEW: Mistake = named("one_too_few", "off by one (one too few)");
pub(super) const NEVER_WINNING: Mistake = named("never_winning", "never winning");
pub(super) const PILES_NOT_CARDS: Mistake = named("piles_not_cards", "counting piles, not cards");
pub(super) const WIN_FLAGS: Mistake = named("win_flags", "writing only 0 or 1, for won or lost");
pub(super) const EARLY_KING: Mistake = named("early_king", "stopping before the last king");
pub(super) const REPEATED_SEEDS: Mistake = named(
    "repeated_seeds",
    "too few different seeds, as from the time or a constant",
);

const fn named(key: &'static str, words: &'static str) -> Mistake {
    Mistake { key, words }
}

/// The mistakes whose own law fits the file, and fits it far better than the true law does.
pub(super) fn by_their_laws(sample: &Results) -> Vec<Mistake> {
    let counts = sample.counts(CONCEIVABLE);
    if counts.iter().sum::<u64>() < sample.games {
        return Vec::new();
    }
    let log_likelihood = |chances: &[f64]| -> f64 {
        let seen = counts.iter().zip(chances).filter(|&(&count, _)| count > 0);
        seen.map(|(&count, &chance)| count as f64 * log(chance))
            .sum()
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
    let close = fitting
        .iter()
        .take_while(|(_, likelihood)| fitting[0].1 - likelihood < log(DECISIVE_ODDS));
    close.map(|&(mistake, _)| mistake).unique().collect()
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
    let losses = results()
        .skip(1)
        .map(|(left, chance)| (left, chance / (1.0 - fair[0])));
    let mut laws = vec![
        (FACE_UP, printing(&|left| cards - left)),
        (ONE_TOO_MANY, printing(&|left| left + 1)),
        (ONE_TOO_FEW, printing(&|left| left - 1)),
        (WIN_FLAGS, printing(&|left| (left == 0).into())),
        (WIN_FLAGS, printing(&|left| (left > 0).into())),
        (NEVER_WINNING, spread(losses)),
    ];
    if rules != Rules::new(size) {
        return laws;
    }
    // The cards left are any of the others alike, and a pile keeps as many as are left of its rank.
    let piles = hands_by_piles(size)
        .into_iter()
        .zip(&fair)
        .flat_map(|(hands, &chance)| {
            let all: f64 = hands.iter().sum();
            (0..)
                .zip(hands)
                .map(move |(piles, ways)| (piles, chance * ways / all))
        });
    laws.push((PILES_NOT_CARDS, spread(piles)));
    // King number `king` is card number `turned`, with the others before and after it.
    let chance = |king: i64, turned: i64| {
        let ways = binomial(turned - 1, king - 1) * binomial(cards - turned, suits - king);
        ways as f64 / binomial(cards, suits) as f64
    };
    let stopping_at =
        |king| spread((1..=cards).map(|turned| (cards - turned, chance(king, turned))));
    laws.extend((1..suits).map(|king| (EARLY_KING, stopping_at(king))));
    laws
}

fn spread(results: impl Iterator<Item = (i64, f64)>) -> Vec<f64> {
    let mut chances = vec![0.0; CONCEIVABLE.count()];
    results.for_each(|(result, chance)| chances[slot(result)] += chance);
    chances
}
