//! The exact distribution of the number of cards left face down.

use std::ops::RangeInclusive;

use cards::DeckSize;
use num_integer::{binomial, gcd};
use stats::{Exact, Figures, Summary};

/// The exact distribution of the number of cards left face down.
#[derive(Clone, Debug)]
pub struct Law {
    /// For each result, its share of `all_ways`.
    ways: Vec<u64>,
    all_ways: u64,
}

impl Law {
    /// The cards turn up in a uniformly random order until the last king, so with N cards in S suits
    /// P(k face down) = C(N-1-k, S-1) / C(N, S): one king lies k from the end and the rest before it.
    pub(crate) fn of(size: DeckSize) -> Self {
        let (cards, suits) = (size.cards() as u64, size.suits() as u64);
        let ways = (0..=cards - suits).map(|left| binomial(cards - 1 - left, suits - 1)).collect();
        Self { ways, all_ways: binomial(cards, suits) }
    }

    /// The chance of leaving 0, 1, 2, ... cards, as far as the most that a game can leave.
    pub fn chances(&self) -> Vec<f64> {
        self.ways.iter().map(|&ways| ways as f64 / self.all_ways as f64).collect()
    }

    /// The chance of leaving `face_down` cards, in lowest terms: `1/13`.
    pub fn fraction(&self, face_down: usize) -> String {
        let ways = self.ways.get(face_down).copied().unwrap_or(0);
        let common = gcd(ways, self.all_ways);
        format!("{}/{}", ways / common, self.all_ways / common)
    }

    /// The mean result.
    pub fn mean(&self) -> Exact {
        Summary::of_counts(&self.ways).mean().expect("a law has results")
    }

    /// The result's standard deviation.
    pub fn sd(&self) -> Exact {
        Summary::of_counts(&self.ways).population_sd().expect("a law has results")
    }

    /// The mean and deviation for people to read.
    #[doc(hidden)]
    pub fn figures(&self) -> Figures {
        Summary::of_counts(&self.ways).figures(Some(self.sd()), None)
    }
}

/// For each k, and each number of ranks: how many sets of k cards, with no king, have so many ranks.
pub(crate) fn hands_by_piles(size: DeckSize) -> Vec<Vec<f64>> {
    let others = size.ranks() - 1;
    let by_ranks: Vec<Vec<u64>> =
        (0..=others).map(|ranks| hands_of(size, ranks, 1..=size.suits())).collect();
    let hands = |cards: usize, ranks: usize| {
        by_ranks[ranks].get(cards).unwrap_or(&0) * binomial(others, ranks) as u64
    };
    (0..=others * size.suits())
        .map(|cards| (0..=others).map(|ranks| hands(cards, ranks) as f64).collect())
        .collect()
}

/// For each k, the ways to pick k cards from so many `ranks`, with a number within `each` of each.
fn hands_of(size: DeckSize, ranks: usize, each: RangeInclusive<usize>) -> Vec<u64> {
    (0..ranks).fold(vec![1], |hands, _| {
        let mut more = vec![0; hands.len() + size.suits()];
        for (cards, ways) in hands.into_iter().enumerate() {
            each.clone().for_each(|taken| {
                more[cards + taken] += ways * binomial(size.suits(), taken) as u64
            });
        }
        more
    })
}

#[cfg(test)]
mod tests {
    use cards::{Card, Deck};

    use super::*;
    use crate::Rules;

    fn each_order(cards: &mut [Card], fixed: usize, visit: &mut impl FnMut(&[Card])) {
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
            let rules = Rules::new(size);
            let law = rules.law();
            let mut counts = vec![0; rules.most_face_down() + 1];
            each_order(&mut Deck::ordered(size).cards().to_vec(), 0, &mut |order| {
                let deck = Deck::from_cards(size, order).unwrap();
                counts[rules.play(&deck).unwrap().face_down()] += 1;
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
        assert_eq!(law.fraction(usize::MAX), "0/1");
        assert_eq!((law.figures().mean, law.figures().sd), ("9.6".into(), "8.2365".into()));
    }
}
