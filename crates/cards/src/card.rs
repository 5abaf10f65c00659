//! Ranks, suits and cards.

use std::fmt;

/// A card's value, ace low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    /// Every rank, ascending.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [
            Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King,
        ]
    };

    /// From 1 for the ace to 13 for the king.
    pub const fn number(self) -> usize {
        self as usize
    }

    /// One of `A23456789TJQK`.
    pub const fn letter(self) -> char {
        b"A23456789TJQK"[self.number() - 1] as char
    }
}

/// A card's suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit, in the order of an unshuffled deck.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// One of `CDHS`.
    pub const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    /// One of `♣♦♥♠`.
    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// True for diamonds and hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// A playing card. It prints as two ASCII letters, and orders by rank and then by suit.
///
/// ```
/// let card: cards::Card = "10♠".parse().unwrap();
/// assert_eq!(card.to_string(), "TS");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// Its value.
    pub rank: Rank,
    /// Its suit.
    pub suit: Suit,
}

impl Card {
    /// Its place in an unshuffled deck of 52, from 0.
    pub const fn index(self) -> usize {
        Suit::ALL.len() * (self.rank.number() - 1) + self.suit as usize
    }
}

/// Two letters, such as `TH`. The alternate form, `{:#}`, writes a ten as `10H`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rank {
            Rank::Ten if f.alternate() => write!(f, "10{}", self.suit.letter()),
            rank => write!(f, "{}{}", rank.letter(), self.suit.letter()),
        }
    }
}
