//! What many deals say about the shuffle and its seeds.

use std::collections::HashSet;

use cards::{Card, Deck, DeckSize, Suit};
use clock::significance::{LEVEL, chi_square_tail};

use super::checks::{FRESH_DEALS, SHUFFLE};
use crate::{Checklist, Finding, FindingKind, Transcript, hash};

/// The test needs each card about so many times in each place.
const MIN_EXPECTED: usize = 5;
/// Smaller decks repeat their deals by chance.
const MIN_CARDS: usize = 20;
/// A float holds no p-value that is much smaller.
const MIN_P_VALUE: f64 = 1e-300;

/// A whole deck, as it is printed.
pub(super) struct Deal {
    /// Where it starts.
    pub(super) line: usize,
    pub(super) cards: Vec<Card>,
}

pub(super) fn different(deals: &[Deal]) -> HashSet<&[Card]> {
    deals.iter().map(|deal| deal.cards.as_slice()).collect()
}

pub(super) fn judge_freshness(
    deals: &[Deal],
    size: DeckSize,
    transcript: &Transcript,
    checklist: &mut Checklist,
) {
    if size.cards() < MIN_CARDS || deals.is_empty() {
        return;
    }
    let all_cards = deals.iter().flat_map(|deal| &deal.cards);
    let values = all_cards.map(|card| Suit::ALL.len() * card.rank.number() + card.suit as usize);
    checklist.fingerprint = Some(hash(values.map(|value| value as u64)));

    let games = deals.len();
    let different = different(deals).len();
    checklist.confirm_if(FRESH_DEALS, different > 1);
    let mut seen = HashSet::new();
    let Some(repeat) = deals.iter().find(|deal| !seen.insert(&deal.cards)) else {
        return;
    };
    // Seconds plus milliseconds give some runs the same seed by chance.
    let may_be_chance = !transcript.is_saved() && 2 * different > games;
    if different == 1 {
        let message = format!(
            "All {games} games have the same deal. Shuffle for each game, and seed only once and differently in each run."
        );
        checklist.add(FRESH_DEALS.fault(FindingKind::SameDeal, repeat.line, message));
    } else if !may_be_chance {
        let message = format!(
            "Only {different} of the {games} deals are different, and this is the first repeat. \
             That points to the seeding, such as a time-based seed, and not to the rules."
        );
        checklist.add(Finding::remark(
            FindingKind::RepeatedDeals,
            repeat.line,
            message,
        ));
    }
}

/// Tests whether any card favours any place, if there are enough `deals`.
pub(super) fn judge_fairness(deals: &[Deal], size: DeckSize, checklist: &mut Checklist) {
    let deals = different(deals);
    if size.cards() < MIN_CARDS || deals.len() < MIN_EXPECTED * size.cards() {
        return;
    }
    let p_value = p_value_of(&deals, size);
    if p_value >= LEVEL {
        return checklist.confirm(SHUFFLE);
    }
    let chance = if p_value < MIN_P_VALUE {
        format!("p < {MIN_P_VALUE:e}")
    } else {
        format!("p = {p_value:.1e}")
    };
    let message = format!(
        "The shuffle is biased: over {} different deals, some cards favour some places ({chance}; \
         a fair shuffle gets under {LEVEL} once in 1000 files). Swap each place with one chosen \
         from itself and those not yet done.",
        deals.len()
    );
    checklist.add(SHUFFLE.fault(FindingKind::BiasedShuffle, None, message));
}

fn p_value_of(deals: &HashSet<&[Card]>, size: DeckSize) -> f64 {
    let cards = size.cards();
    let ordered = Deck::ordered(size);
    let mut counts = vec![0u32; cards * cards];
    for (place, card) in deals.iter().flat_map(|deal| deal.iter().enumerate()) {
        let index = ordered.cards().partition_point(|other| other < card);
        counts[place * cards + index] += 1;
    }
    let expected = deals.len() as f64 / cards as f64;
    let pearson: f64 = counts
        .iter()
        .map(|&count| (f64::from(count) - expected).powi(2) / expected)
        .sum();
    // A deal puts each card in exactly one place, which widens the statistic by this factor.
    let widening = cards as f64 / (cards - 1) as f64;
    chi_square_tail(pearson / widening, (cards - 1).pow(2))
}
