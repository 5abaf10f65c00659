//! The exact distribution of the number of cards left face down.

use std::ops::RangeInclusive;

use cards::DeckSize;
use num_bigint::BigUint;
use num_integer::{Integer, binomial};
use num_traits::ToPrimitive;
use stats::{Exact, Figures, Summary};

/// The exact distribution of the number of cards left face down.
#[derive(Clone, Debug)]
pub struct Law {
    /// For each result, its share of `all_ways`.
    ways: Vec<BigUint>,
    all_ways: BigUint,
}

impl Law {
    /// The cards turn up in a uniformly random order until the last king, so with N cards in S suits
    /// P(k face down) = C(N-1-k, S-1) / C(N, S): one king lies k from the end and the rest before it.
    pub(crate) fn of(size: DeckSize) -> Self {
        let cards = size.cards() as u64;
        let suits = size.suits() as u64;
        let ways = (0..=cards - suits)
            .map(|left| binomial(cards - 1 - left, suits - 1).into())
            .collect();
        Self {
            ways,
            all_ways: binomial(cards, suits).into(),
        }
    }

    /// When the last king is turned, the k cards left are any k of the n others, and each pile
    /// keeps as many as are left of its rank. Say the most is f. The k cards then turn up in a
    /// random order, and the king follows the last of those f: with j cards after it in
    /// C(k-1-j, f-1) of C(k, f) ways. The denominator C(n, k) C(k, f) is n! / (n-k)! (k-f)! f!.
    pub(crate) fn with_second_chance(size: DeckSize) -> Self {
        let first = Self::of(size);
        let others = size.cards() - size.suits();
        let factorial = |n: usize| (1..=n).product::<BigUint>();
        let hands_up_to = |most: usize| hands_of(size, size.ranks() - 1, 0..=most);
        let mut ways = vec![BigUint::ZERO; others - size.suits() + 1];
        ways[0] = &first.ways[0] * factorial(others);
        for most in 1..=size.suits() {
            let pairs = hands_up_to(most).into_iter().zip(hands_up_to(most - 1));
            let hands = pairs.map(|(all, lower)| all - lower);
            for (left, hands) in hands.enumerate().filter(|&(_, hands)| hands > 0) {
                let orders = factorial(others - left) * factorial(left - most) * factorial(most);
                let share = &first.ways[left] * hands * orders;
                for (after, ways) in ways.iter_mut().enumerate().take(left - most + 1) {
                    *ways += &share * binomial(left - 1 - after, most - 1);
                }
            }
        }
        Self {
            ways,
            all_ways: first.all_ways * factorial(others),
        }
    }

    /// The chance of leaving 0, 1, 2, ... cards, as far as the most that a game can leave.
    pub fn chances(&self) -> Vec<f64> {
        let double = |ways: &BigUint| ways.to_f64().unwrap_or(f64::NAN);
        self.ways
            .iter()
            .map(|ways| double(ways) / double(&self.all_ways))
            .collect()
    }

    /// The chance of leaving `face_down` cards, in lowest terms: `1/13`.
    pub fn fraction(&self, face_down: usize) -> String {
        let ways = self.ways.get(face_down).unwrap_or(&BigUint::ZERO);
        let common = ways.gcd(&self.all_ways);
        format!("{}/{}", ways / &common, &self.all_ways / &common)
    }

    /// The mean result.
    pub fn mean(&self) -> Exact {
        self.summary().mean().expect("there is a deal")
    }

    /// The result's standard deviation.
    pub fn sd(&self) -> Exact {
        self.summary().population_sd().expect("there is a deal")
    }

    /// The mean and deviation for people to read.
    pub fn figures(&self) -> Figures {
        let summary = self.summary();
        summary.figures(summary.population_sd(), None)
    }

    fn summary(&self) -> Summary {
        Summary::of_tally((0..).zip(self.ways.iter().cloned()))
    }
}

/// For each k, and each number of ranks: how many sets of k cards, with no king, have so many ranks.
pub fn hands_by_piles(size: DeckSize) -> Vec<Vec<f64>> {
    let others = size.ranks() - 1;
    let mut hands = vec![vec![0.0; others + 1]; others * size.suits() + 1];
    for ranks in 0..=others {
        let choices_of_ranks = binomial(others, ranks) as u64;
        let by_cards = hands_of(size, ranks, 1..=size.suits());
        for (row, ways) in hands.iter_mut().zip(by_cards) {
            row[ranks] = (ways * choices_of_ranks) as f64;
        }
    }
    hands
}

/// For each k, the ways to pick k cards from so many `ranks`, with a number within `each` of each.
fn hands_of(size: DeckSize, ranks: usize, each: RangeInclusive<usize>) -> Vec<u64> {
    (0..ranks).fold(vec![1], |hands, _| {
        let mut more = vec![0; hands.len() + size.suits()];
        for (cards, ways) in hands.into_iter().enumerate() {
            for taken in each.clone() {
                more[cards + taken] += ways * binomial(size.suits(), taken) as u64;
            }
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
        for (ranks, suits) in [
            (2, 1),
            (7, 1),
            (2, 2),
            (3, 2),
            (4, 2),
            (2, 3),
            (3, 3),
            (2, 4),
        ] {
            let size = DeckSize::new(ranks, suits).unwrap();
            for rules in [Rules::new(size), Rules::new(size).with_second_chance()] {
                let law = rules.law();
                let mut counts = vec![0u64; rules.most_face_down() + 1];
                each_order(&mut Deck::ordered(size).cards().to_vec(), 0, &mut |order| {
                    let deck = Deck::from_cards(size, order).unwrap();
                    counts[rules.play(&deck).unwrap().face_down()] += 1;
                });
                let deals: u64 = counts.iter().sum();
                assert_eq!(counts.len(), law.ways.len());
                assert!(counts.last() > Some(&0));
                for (&count, ways) in counts.iter().zip(&law.ways) {
                    assert_eq!(&law.all_ways * count, ways * deals, "{rules:?}");
                }
            }
        }
    }

    #[test]
    fn a_second_chance_has_its_known_figures() {
        let law = Rules::STANDARD.with_second_chance().law();
        assert_eq!(
            law.fraction(0),
            "418340488974691403951/1119099404311054366200"
        );
        assert_eq!(
            (law.figures().mean, law.figures().sd.unwrap()),
            ("2.10512".into(), "2.78886".into())
        );
        assert_eq!(
            Law::with_second_chance(DeckSize::new(3, 2).unwrap()).fraction(0),
            "77/90"
        );
    }

    #[test]
    fn the_full_deck_has_its_known_figures() {
        let law = Law::of(DeckSize::FULL);
        assert_eq!(
            (law.fraction(0), law.fraction(48)),
            ("1/13".into(), "1/270725".into())
        );
        assert_eq!(law.fraction(usize::MAX), "0/1");
        assert_eq!(
            (law.figures().mean, law.figures().sd.unwrap()),
            ("9.6".into(), "8.2365".into())
        );
    }
}
