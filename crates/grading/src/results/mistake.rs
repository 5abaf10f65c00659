//! Naming the mistake behind a rejected file.

use cards::DeckSize;
use clock::Rules;
use clock::hands_by_piles;
use clock::significance::{LEVEL, chi_square_test};
use itertools::Itertools;
use libm::log;
use num_integer::binomial;

use super::sample::{CONCEIVABLE, Results, slot};

/// A mistake is named unless another explanation is this many times as likely.
const DECISIVE_ODDS: f64 = 100.0;

/// A common mistake that leaves its mark on a program's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "`words` says what each is")]
pub enum Mistake {
    FaceUp,
    OneTooMany,
    OneTooFew,
    NeverWinning,
    PilesNotCards,
    WinFlags,
    EarlyKing,
    RepeatedSeeds,
}

impl Mistake {
    /// Its lasting name, as in JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::FaceUp => "face_up",
            Self::OneTooMany => "one_too_many",
            Self::OneTooFew => "one_too_few",
            Self::NeverWinning => "never_winning",
            Self::PilesNotCards => "piles_not_cards",
            Self::WinFlags => "win_flags",
            Self::EarlyKing => "early_king",
            Self::RepeatedSeeds => "repeated_seeds",
        }
    }

    /// What a program with this mistake does.
    pub const fn words(self) -> &'static str {
        match self {
            Self::FaceUp => "counting face-up cards, not face-down ones",
            Self::OneTooMany => "off by one (one too many)",
            Self::OneTooFew => "off by one (one too few)",
            Self::NeverWinning => "never winning",
            Self::PilesNotCards => "counting piles, not cards",
            Self::WinFlags => "writing only 0 or 1, for won or lost",
            Self::EarlyKing => "stopping before the last king",
            Self::RepeatedSeeds => "too few different seeds, as from the time or a constant",
        }
    }
}

/// The chance of each [`CONCEIVABLE`] result.
type Chances = Vec<f64>;

/// The mistakes whose own law fits the file, and fits it far better than the true law does.
pub(super) fn by_their_laws(sample: &Results) -> Vec<Mistake> {
    let counts = sample.counts(CONCEIVABLE);
    if counts.iter().sum::<u64>() < sample.games {
        return Vec::new();
    }
    let margin = log(DECISIVE_ODDS);
    let of_true_law = log_likelihood(counts, &printing(sample.rules, |left| left));
    let mut fitting = Vec::new();
    for (mistake, chances) in laws(sample.rules) {
        let fits = chi_square_test(counts, &chances).is_none_or(|p_value| p_value >= LEVEL);
        let likelihood = log_likelihood(counts, &chances);
        if fits && likelihood > of_true_law + margin {
            fitting.push((mistake, likelihood));
        }
    }
    fitting.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let best = fitting.first().map_or(0.0, |&(_, likelihood)| likelihood);
    fitting.retain(|&(_, likelihood)| best - likelihood < margin);
    fitting
        .into_iter()
        .map(|(mistake, _)| mistake)
        .unique()
        .collect()
}

fn log_likelihood(counts: &[u64], chances: &[f64]) -> f64 {
    let seen = counts.iter().zip(chances).filter(|&(&count, _)| count > 0);
    seen.map(|(&count, &chance)| count as f64 * log(chance))
        .sum()
}

/// The law of the results for each way to make each mistake.
fn laws(rules: Rules) -> Vec<(Mistake, Chances)> {
    let size = rules.size();
    let cards = size.cards() as i64;
    let mut laws = vec![
        (Mistake::FaceUp, printing(rules, |left| cards - left)),
        (Mistake::OneTooMany, printing(rules, |left| left + 1)),
        (Mistake::OneTooFew, printing(rules, |left| left - 1)),
        (
            Mistake::WinFlags,
            printing(rules, |left| (left == 0).into()),
        ),
        (Mistake::WinFlags, printing(rules, |left| (left > 0).into())),
        (Mistake::NeverWinning, only_losses(rules)),
    ];
    if !rules.has_second_chance() {
        laws.push((Mistake::PilesNotCards, counting_piles(rules)));
        laws.extend(
            (1..size.suits()).map(|king| (Mistake::EarlyKing, stopping_at(king as i64, size))),
        );
    }
    laws
}

/// The law of a program that plays rightly, and then writes what is `printed` for its total.
fn printing(rules: Rules, printed: impl Fn(i64) -> i64) -> Chances {
    spread((0..).map(printed).zip(rules.law().chances()))
}

fn only_losses(rules: Rules) -> Chances {
    let chances = rules.law().chances();
    let of_a_loss = 1.0 - chances[0];
    spread((1..).zip(chances[1..].iter().map(|chance| chance / of_a_loss)))
}

/// The cards left are any of the others alike, and a pile keeps as many as are left of its rank.
fn counting_piles(rules: Rules) -> Chances {
    let mut results = Vec::new();
    for (hands, chance) in hands_by_piles(rules.size())
        .into_iter()
        .zip(rules.law().chances())
    {
        let all_hands: f64 = hands.iter().sum();
        results.extend((0..).zip(hands.iter().map(|ways| chance * ways / all_hands)));
    }
    spread(results)
}

/// King number `king` is some card number `turned`, with the other kings before and after it.
fn stopping_at(king: i64, size: DeckSize) -> Chances {
    let cards = size.cards() as i64;
    let suits = size.suits() as i64;
    let all_ways = binomial(cards, suits) as f64;
    spread((1..=cards).map(|turned| {
        let ways = binomial(turned - 1, king - 1) * binomial(cards - turned, suits - king);
        (cards - turned, ways as f64 / all_ways)
    }))
}

/// Adds up the chances of `results`, in which one may come several times.
fn spread(results: impl IntoIterator<Item = (i64, f64)>) -> Chances {
    let mut chances = vec![0.0; CONCEIVABLE.count()];
    for (result, chance) in results {
        chances[slot(result)] += chance;
    }
    chances
}
