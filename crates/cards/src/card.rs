//! Ranks, suits and cards.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

const HOLLOW_SYMBOLS: [char; 4] = ['♧', '♢', '♡', '♤'];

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

/// Two letters, such as `TH`. The alternate form, `{:#}`, writes a ten as `10H`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rank {
            Rank::Ten if f.alternate() => write!(f, "10{}", self.suit.letter()),
            rank => write!(f, "{}{}", rank.letter(), self.suit.letter()),
        }
    }
}

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        // Phones follow a suit symbol with a selector for its emoji or text form.
        let bare = text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        let (ten, rest) = bare
            .strip_prefix("10")
            .map_or(("", bare), |rest| ("T", rest));
        let letters = ten
            .chars()
            .chain(rest.chars())
            .map(|letter| letter.to_ascii_uppercase());
        let card = letters.collect_tuple().and_then(|(letter, mark)| {
            let marks = |suit: Suit| [suit.letter(), suit.symbol(), HOLLOW_SYMBOLS[suit as usize]];
            let rank = Rank::ALL.into_iter().find(|rank| rank.letter() == letter)?;
            let suit = Suit::ALL
                .into_iter()
                .find(|&suit| marks(suit).contains(&mark))?;
            Some(Self { rank, suit })
        });
        card.ok_or_else(|| ParseCardError(text.chars().take(20).collect()))
    }
}

/// Text that names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a card (cards look like AH, 7C, TS or 10S)")]
pub struct ParseCardError(String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back() {
        for rank in Rank::ALL {
            for suit in Suit::ALL {
                let card = Card { rank, suit };
                assert_eq!(card.to_string().parse(), Ok(card));
                assert_eq!(card.to_string().to_lowercase().parse(), Ok(card));
                assert_eq!(
                    format!("{}{}", rank.letter(), suit.symbol()).parse(),
                    Ok(card)
                );
            }
        }
    }

    #[test]
    fn tens_have_several_spellings() {
        for text in ["10H", "10h", "t♡", "10♥\u{fe0f}"] {
            assert_eq!(
                text.parse(),
                Ok(Card {
                    rank: Rank::Ten,
                    suit: Suit::Hearts
                })
            );
        }
    }

    #[test]
    fn near_misses_are_refused() {
        for text in [
            "", "A", "1S", "11S", "1AS", "0S", "10", "AX", "ASS", "SA", "♠",
        ] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
