//! Decks: ordered, shuffled and dealt.

use std::fmt;

use itertools::Itertools;

use crate::card::{Card, Rank, Suit};
use crate::random::{GameId, Generator};

/// Which cards a deck holds: the lowest ranks of the first suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeckSize {
    ranks: usize,
    suits: usize,
}

impl DeckSize {
    /// The usual 52 cards.
    pub const FULL: Self = Self {
        ranks: 13,
        suits: 4,
    };

    /// `None` unless there are 2 to 13 ranks and 1 to 4 suits.
    pub const fn new(ranks: usize, suits: usize) -> Option<Self> {
        match (ranks, suits) {
            (2..=13, 1..=4) => Some(Self { ranks, suits }),
            _ => None,
        }
    }

    /// How many ranks, from the ace up.
    pub const fn ranks(self) -> usize {
        self.ranks
    }

    /// How many suits, in the order of [`Suit::ALL`].
    pub const fn suits(self) -> usize {
        self.suits
    }

    /// How many cards.
    pub const fn cards(self) -> usize {
        self.ranks * self.suits
    }
}

/// A face-down stack of different cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    size: DeckSize,
    /// Top first. An array, because simulations make a deck for every game.
    cards: [Card; DeckSize::FULL.cards()],
    dealt: usize,
}

impl Deck {
    /// From the top: the aces, the twos and so on, each in the order of [`Suit::ALL`].
    pub fn ordered(size: DeckSize) -> Self {
        let cards = Rank::ALL[..size.ranks].iter().flat_map(|&rank| {
            Suit::ALL[..size.suits]
                .iter()
                .map(move |&suit| Card { rank, suit })
        });
        Self::from_top(size, cards)
    }

    /// The deck of game `id`, by a Fisher-Yates shuffle of the ordered one.
    pub fn shuffled(size: DeckSize, id: GameId) -> Self {
        let mut deck = Self::ordered(size);
        let mut generator = Generator::new(id);
        for last in (1..size.cards()).rev() {
            deck.cards
                .swap(last, generator.below(last as u32 + 1) as usize);
        }
        deck
    }

    /// A whole deck with `cards` in that order, top first. `None` unless each is there once.
    ///
    /// ```
    /// use cards::{Deck, DeckSize};
    ///
    /// let mut cards = Deck::ordered(DeckSize::FULL).cards().to_vec();
    /// cards.reverse();
    /// assert_eq!(Deck::from_cards(DeckSize::FULL, &cards).unwrap().cards(), cards);
    /// assert!(Deck::from_cards(DeckSize::FULL, &cards[1..]).is_none());
    /// ```
    pub fn from_cards(size: DeckSize, cards: &[Card]) -> Option<Self> {
        let bit = |card: &Card| 1u64 << (4 * card.rank.number() + card.suit as usize);
        let set_of = |cards: &[Card]| cards.iter().fold(0, |bits, card| bits | bit(card));
        let is_whole =
            cards.len() == size.cards() && set_of(cards) == set_of(Self::ordered(size).cards());
        is_whole.then(|| Self::from_top(size, cards.iter().copied()))
    }

    fn from_top(size: DeckSize, given: impl Iterator<Item = Card>) -> Self {
        let mut cards = [Card {
            rank: Rank::Ace,
            suit: Suit::Clubs,
        }; _];
        given.enumerate().for_each(|(at, card)| cards[at] = card);
        Self {
            size,
            cards,
            dealt: 0,
        }
    }

    /// The size it had before any card was dealt.
    pub fn size(&self) -> DeckSize {
        self.size
    }

    /// Takes the top card.
    #[inline]
    pub fn deal(&mut self) -> Option<Card> {
        let top = *self.cards().first()?;
        self.dealt += 1;
        Some(top)
    }

    /// The cards not yet dealt, top first.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[self.dealt..self.size.cards()]
    }
}

/// The deck in the format of UVa problem 170: from the bottom card up, a line for each round dealt.
impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.cards().rchunks(self.size().ranks());
        rows.try_for_each(|row| writeln!(f, "{}", row.iter().rev().format(" ")))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn shuffled(size: DeckSize, seed: u64, number: u64) -> Deck {
        Deck::shuffled(
            size,
            GameId {
                seed,
                number: number.try_into().unwrap(),
            },
        )
    }

    fn top_first(mut deck: Deck) -> String {
        let names: Vec<_> = std::iter::from_fn(|| deck.deal())
            .map(|c| c.to_string())
            .collect();
        names.join(" ")
    }

    fn chi_square(counts: impl Iterator<Item = u32>, expected: f64) -> f64 {
        counts
            .map(|count| (f64::from(count) - expected).powi(2) / expected)
            .sum()
    }

    #[test]
    fn an_ordered_deck_deals_its_aces_first() {
        assert_eq!(
            top_first(Deck::ordered(DeckSize::new(3, 2).unwrap())),
            "AC AD 2C 2D 3C 3D"
        );
    }

    #[test]
    fn a_deck_is_built_only_from_its_own_cards_once_each() {
        let build = |names: &str| {
            let cards: Vec<Card> = names.split(' ').map(|name| name.parse().unwrap()).collect();
            let deck = Deck::from_cards(DeckSize::new(2, 1).unwrap(), &cards);
            deck.map(top_first)
        };
        assert_eq!(build("2C AC").unwrap(), "2C AC");
        for names in ["2C 2C", "AC KS", "AC", &["AC 2C"; 30].join(" ")] {
            assert_eq!(build(names), None, "{names}");
        }
    }

    #[test]
    fn seeds_give_the_deals_they_always_have() {
        let known = include_str!("known_deals.txt")
            .lines()
            .filter(|line| !line.starts_with('#'));
        for line in known {
            let (key, cards) = line.split_once(": ").unwrap();
            let key: Vec<u64> = key.split(' ').map(|word| word.parse().unwrap()).collect();
            let size = DeckSize::new(key[2] as usize, key[3] as usize).unwrap();
            assert_eq!(top_first(shuffled(size, key[0], key[1])), cards, "{key:?}");
        }
    }

    #[test]
    fn every_order_of_six_cards_is_as_likely() {
        let mut orders = HashMap::new();
        for number in 1..=72_000 {
            let deck = shuffled(DeckSize::new(3, 2).unwrap(), 0, number);
            *orders.entry(top_first(deck)).or_insert(0) += 1;
        }
        assert_eq!(orders.len(), 720);
        // 719 degrees of freedom, give or take four deviations.
        assert!((567.0..871.0).contains(&chi_square(orders.into_values(), 100.0)));
    }

    #[test]
    fn every_card_is_as_likely_in_every_place() {
        for key in [|n| (7, n), |n| (n, 1)] {
            let mut counts = vec![0; 52 * 52];
            for (seed, number) in (1..=52_000).map(key) {
                let deck = shuffled(DeckSize::FULL, seed, number);
                for (place, card) in deck.cards().iter().enumerate() {
                    counts[place * 52 + (card.rank.number() - 1) * 4 + card.suit as usize] += 1;
                }
            }
            // The mean is 52 * 51, give or take four deviations.
            assert!((2358.0..2946.0).contains(&chi_square(counts.into_iter(), 1000.0)));
        }
    }

    #[test]
    fn neighbouring_seeds_share_no_games() {
        let keys = (0..100).flat_map(|seed| (1..=100).map(move |number| (seed, number)));
        let deals: HashSet<_> = keys
            .map(|(seed, number)| top_first(shuffled(DeckSize::FULL, seed, number)))
            .collect();
        assert_eq!(deals.len(), 10_000);
    }
}
