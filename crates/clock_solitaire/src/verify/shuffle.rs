//! What many deals say about the shuffle and its seeds.

use std::collections::HashSet;

use cards::{Card, Deck, DeckSize};
use grading::{Checklist, Finding, hash};

use super::checks::{FRESH_DEALS, SHUFFLE};
use crate::significance::{LEVEL, chi_square_tail};

/// The test needs each card about five times in each place.
const LEAST_EXPECTED: usize = 5;
/// Smaller decks repeat their deals by chance.
const FEWEST_CARDS: usize = 20;

/// `deals` are whole decks, each with the line where it starts.
pub(super) fn judge(
    deals: &[(usize, Vec<Card>)],
    size: DeckSize,
    are_runs: bool,
    checklist: &mut Checklist,
) {
    let cards = size.cards();
    let mut distinct = HashSet::new();
    let repeats: Vec<usize> = deals
        .iter()
        .filter(|(_, deal)| !distinct.insert(deal))
        .map(|&(line, _)| line)
        .collect();
    let (games, different) = (deals.len(), distinct.len());
    if cards < FEWEST_CARDS || games == 0 {
        return;
    }
    let all_cards = deals.iter().flat_map(|(_, deal)| deal);
    checklist.fingerprint =
        Some(hash(all_cards.map(|card| {
            (4 * card.rank.number() + card.suit as usize) as u64
        })));
    checklist.confirm(FRESH_DEALS, different > 1);
    match repeats.first().copied() {
        None => {}
        line if different == 1 => {
            let message = format!(
                "All {games} games have the same deal. Shuffle for each game, and seed only once and differently in each run."
            );
            checklist.add(FRESH_DEALS.fault("same_deal", line, message));
        }
        // Seconds plus milliseconds give some runs the same seed by chance.
        _ if are_runs && 2 * different > games => {}
        line => {
            let message = format!(
                "Only {different} of the {games} deals are different, and this is the first repeat. \
                 That points to the seeding, such as a time-based seed, and not to the rules."
            );
            checklist.add(Finding::new("repeated_deals", line, message));
        }
    }
    if different < LEAST_EXPECTED * cards {
        return;
    }
    let ordered = Deck::ordered(size);
    let mut counts = vec![0u32; cards * cards];
    for (place, card) in distinct.iter().flat_map(|deal| deal.iter().enumerate()) {
        counts[place * cards + ordered.cards().partition_point(|other| other < card)] += 1;
    }
    let expected = different as f64 / cards as f64;
    let pearson: f64 = counts
        .iter()
        .map(|&count| (f64::from(count) - expected).powi(2) / expected)
        .sum();
    // A deal puts each card in exactly one place, which widens the statistic by that factor.
    let p_value = chi_square_tail(
        pearson * (cards - 1) as f64 / cards as f64,
        (cards - 1).pow(2),
    );
    if p_value < LEVEL {
        let message = format!(
            "The shuffle is biased: over {different} different deals, some cards favour some places (p = {p_value:.1e}; \
             a fair shuffle gets under {LEVEL} once in 1000 files). Swap each place with one chosen from itself and those not yet done."
        );
        let message = message.replace("p = 0.0e0", "p < 1e-300");
        checklist.add(SHUFFLE.fault("biased_shuffle", None, message));
    }
    checklist.confirm(SHUFFLE, true);
}
