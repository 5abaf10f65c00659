//! The exact distribution of the number of cards left face down.

use cards::DeckSize;
use num_integer::{binomial, gcd};
use stats::{Figures, Summary};

/// The cards turn up in a uniformly random order until the last king, so with N cards in S suits
/// P(k face down) = C(N-1-k, S-1) / C(N, S): one king lies k from the end and the rest before it.
pub(crate) struct Law {
    /// For each k, the placings of the kings that leave k cards.
    ways: Vec<u64>,
    all_ways: u64,
}

impl Law {
    pub(crate) fn of(size: DeckSize) -> Self {
        let (cards, suits) = (size.cards() as u64, size.suits() as u64);
        let ways = (0..=cards - suits).map(|left| binomial(cards - 1 - left, suits - 1)).collect();
        Self { ways, all_ways: binomial(cards, suits) }
    }

    /// How many results there can be: 0 up to one less than this.
    pub(crate) fn outcomes(&self) -> usize {
        self.ways.len()
    }

    pub(crate) fn chances(&self) -> Vec<f64> {
        self.ways.iter().map(|&ways| ways as f64 / self.all_ways as f64).collect()
    }

    /// The chance of `face_down` cards, in lowest terms.
    pub(crate) fn fraction(&self, face_down: usize) -> String {
        let common = gcd(self.ways[face_down], self.all_ways);
        format!("{}/{}", self.ways[face_down] / common, self.all_ways / common)
    }

    /// The law as a population.
    pub(crate) fn summary(&self) -> Summary {
        Summary::of_counts(&self.ways)
    }

    pub(crate) fn figures(&self) -> Figures {
        let summary = self.summary();
        summary.figures(summary.population_sd(), None)
    }
}

#[cfg(test)]
mod tests {
    use cards::{Deck, parse_decks};

    use super::*;
    use crate::game::Game;

    fn each_order(cards: &mut [&str], fixed: usize, visit: &mut impl FnMut(&[&str])) {
        if fixed == cards.len() {
            visit(cards);
        }
        for other in fixed..cards.len() {
            cards.swap(fixed, other);
            each_order(cards, fixed + 1, visit);
            cards.swap(fixed, other);
        }
    }

    #[test]
    fn playing_every_deal_of_small_decks_gives_the_law() {
        for (ranks, suits) in [(2, 1), (7, 1), (2, 2), (3, 2), (4, 2), (2, 3), (3, 3), (2, 4)] {
            let size = DeckSize::new(ranks, suits).unwrap();
            let law = Law::of(size);
            let listing = Deck::ordered(size).to_string();
            let mut counts = vec![0; law.outcomes()];
            each_order(&mut listing.split_whitespace().collect::<Vec<_>>(), 0, &mut |order| {
                let deck = parse_decks(&order.join(" "), size).unwrap().remove(0);
                counts[Game::play(deck).face_down()] += 1;
            });
            let deals: u64 = counts.iter().sum();
            for (count, ways) in counts.iter().zip(&law.ways) {
                assert_eq!(count * law.all_ways, ways * deals, "{size:?}");
            }
        }
    }

    #[test]
    fn the_full_deck_has_its_known_figures() {
        let law = Law::of(DeckSize::FULL);
        assert_eq!((law.fraction(0), law.fraction(48)), ("1/13".into(), "1/270725".into()));
        assert_eq!((law.figures().mean, law.figures().sd), ("9.6".into(), "8.2365".into()));
    }
}
