//! Reading decks in the format of UVa problem 170: bottom card first, `#` after the last deck.
//! Files joined by `cat` have a `#` after each. The cards may be written in any
//! [`Notation`].

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use itertools::Itertools;

use crate::card::Card;
use crate::deck::{Deck, DeckSize};
use crate::notation::Notation;

/// A message shows so many characters of a word that is no card.
const MAX_SHOWN: usize = 20;

/// A listing with a repeated, missing, unknown or misplaced card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseDecksError {
    line: usize,
    cause: String,
}

/// Reads one or more whole decks, each listed from the bottom up. It gives their cards deck after
/// deck, each top first, since millions of `Deck`s would take much more room.
///
/// ```
/// let size = cards::DeckSize::new(2, 2).unwrap();
/// let cards = cards::read_decks("AC 2D\nad, 2♣\n#", size).unwrap();
/// assert_eq!(cards[0].to_string(), "2C");
/// ```
pub fn read_decks(text: &str, size: DeckSize) -> Result<Vec<Card>, ParseDecksError> {
    let mut listing = Listing {
        notation: Notation::of(text, size),
        size,
        whole: Vec::new(),
        open: Vec::new(),
        gap: String::new(),
        line: 0,
    };
    for line in text.lines().flat_map(|line| line.split('\r')) {
        listing.line += 1;
        listing
            .add_line(line)
            .map_err(|cause| listing.error(cause))?;
    }
    if !listing.open.is_empty() {
        return Err(listing.error(listing.shortfall()));
    }
    if listing.whole.is_empty() {
        return Err(listing.error("there are no cards".to_owned()));
    }
    Ok(listing.whole)
}

/// The cards so far.
struct Listing {
    notation: Notation,
    size: DeckSize,
    whole: Vec<Card>,
    /// The cards of the deck being read.
    open: Vec<Listed>,
    /// The spaces, marks and line ends since the last card.
    gap: String,
    /// The number of the line being read.
    line: usize,
}

struct Listed {
    card: Card,
    line: usize,
    /// A hash of the gap before it.
    gap: u64,
}

impl Listing {
    fn error(&self, cause: String) -> ParseDecksError {
        ParseDecksError {
            line: self.line.max(1),
            cause,
        }
    }

    /// A `#` ends a deck, or starts a comment if words follow it.
    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let mut pieces = line.split('#');
        self.add_text(pieces.next().unwrap_or_default())?;
        for piece in pieces {
            let starts_with_card = self
                .notation
                .cards_in(piece)
                .first()
                .is_some_and(|(_, span)| span.start == 0);
            if !starts_with_card && piece.contains(char::is_alphanumeric) {
                break;
            }
            if !self.open.is_empty() {
                return Err(self.shortfall());
            }
            self.add_text(piece)?;
        }
        self.gap.push('\n');
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Result<(), String> {
        let mut cards = self.notation.cards_in(text);
        let start = cards
            .first()
            .map_or(0, |(_, first)| end_of_label(&text[..first.start]));
        let strays = stray_words(text, start, &cards);
        if let Some(word) = strays.first() {
            // A title may name a card, but only above the first deck, lest a printed game pass.
            let may_name_cards = self.whole.is_empty() && strays.len() >= cards.len();
            let is_title = self.open.is_empty() && (cards.is_empty() || may_name_cards);
            if !is_title {
                return Err(format!(
                    "\"{word:.MAX_SHOWN$}\" is not a card (cards look like AH, 10S, H5 or 5 of Hearts)"
                ));
            }
            cards.clear();
        }
        let mut end = start;
        for (card, span) in cards {
            self.gap += &text[end..span.start];
            self.add_card(card)?;
            end = span.end;
        }
        self.gap += &text[end..];
        Ok(())
    }

    fn add_card(&mut self, card: Card) -> Result<(), String> {
        let ranks = self.size.ranks();
        let suits = self.size.suits();
        if card.rank.number() > ranks || card.suit as usize >= suits {
            return Err(format!(
                "{card:#} is not in a deck of {ranks} ranks and {suits} suits"
            ));
        }
        if let Some(first) = self.line_of(card) {
            return Err(format!(
                "{card:#} is repeated from line {first}; {}",
                self.shortfall()
            ));
        }
        let mut hasher = DefaultHasher::new();
        self.gap.hash(&mut hasher);
        self.gap.clear();
        self.open.push(Listed {
            card,
            line: self.line,
            gap: hasher.finish(),
        });
        if self.open.len() < self.size.cards() {
            return Ok(());
        }
        if self.may_be_piles() {
            return Err(format!(
                "{ranks} groups of {suits} cards may be the piles, and not a deck from the bottom card up; \
                 if they are a deck, put them on one line with only spaces between"
            ));
        }
        self.whole
            .extend(self.open.drain(..).rev().map(|listed| listed.card));
        Ok(())
    }

    /// Whether the open deck has one kind of gap after each pile's worth of cards, and another
    /// kind elsewhere. With as many ranks as suits, our own listing has that too.
    fn may_be_piles(&self) -> bool {
        let suits = self.size.suits();
        let piles = self.open.chunks(suits);
        let within = piles
            .clone()
            .flat_map(|pile| &pile[1..])
            .map(|listed| listed.gap)
            .collect_vec();
        let are_set_apart = piles.skip(1).all(|pile| !within.contains(&pile[0].gap));
        are_set_apart && suits > 1 && suits != self.size.ranks()
    }

    fn line_of(&self, card: Card) -> Option<usize> {
        self.open
            .iter()
            .find(|listed| listed.card == card)
            .map(|listed| listed.line)
    }

    fn shortfall(&self) -> String {
        let ordered = Deck::ordered(self.size);
        let missing = ordered
            .cards()
            .iter()
            .filter(|&&card| self.line_of(card).is_none());
        let cards = self.size.cards();
        let deck = self.whole.len() / cards + 1;
        format!(
            "deck {deck} has {} of its {cards} cards, and is missing {:#}",
            self.open.len(),
            missing.format(" ")
        )
    }
}

/// Where a label such as `Deck 1:` or `deck =` ends, in the text `before` a line's first card.
fn end_of_label(before: &str) -> usize {
    before.rfind([':', '=']).map_or(0, |at| at + 1)
}

/// The words of `text`, from `start` on, that are none of its `cards`.
fn stray_words<'a>(
    text: &'a str,
    mut start: usize,
    cards: &[(Card, Range<usize>)],
) -> Vec<&'a str> {
    let mut words = Vec::new();
    let ends = cards
        .iter()
        .map(|(_, span)| span.clone())
        .chain(std::iter::once(text.len()..text.len()));
    for span in ends {
        let pieces = text[start..span.start].split(|character: char| !character.is_alphanumeric());
        words.extend(pieces.filter(|word| !word.is_empty()));
        start = span.end;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: DeckSize = DeckSize::new(2, 2).unwrap();

    fn parse_decks(text: &str, size: DeckSize) -> Result<Vec<Deck>, ParseDecksError> {
        let cards = read_decks(text, size)?;
        Ok(cards
            .chunks(size.cards())
            .map(|deck| Deck::from_cards(size, deck).unwrap())
            .collect())
    }

    #[test]
    fn a_list_in_brackets_is_a_deck_but_a_list_of_piles_is_not() {
        let size = DeckSize::new(3, 2).unwrap();
        let plain = parse_decks("AC 2D 3C AD 2C 3D", size);
        assert_eq!(
            parse_decks("['AC', '2D', '3C',\n 'AD', '2C', '3D']", size),
            plain
        );
        for piles in [
            "AC 2D\n3C AD\n2C 3D",
            r#"[["AC","2D"],["3C","AD"],["2C","3D"]]"#,
            "AC\n2D\n\n3C\nAD\n\n2C\n3D",
            "AC 2D | 3C AD | 2C 3D",
            "Pile 1: AC 2D\nPile 2: 3C AD\nPile 3: 2C 3D",
        ] {
            assert!(
                parse_decks(piles, size)
                    .unwrap_err()
                    .to_string()
                    .contains("may be the piles")
            );
        }
    }

    #[test]
    fn layouts_do_not_matter() {
        let clean = parse_decks("AC 2D\nAD 2C\n#\n", SMALL).unwrap();
        assert_eq!(clean[0].to_string(), "AC 2D\nAD 2C\n");
        for text in [
            "\u{feff}ac,2d,\r\nA♦;\"2c\"",
            "AC\r2D\r\rAD\t2C#",
            " AC 2D AD 2C\n#\n#\n\n",
            "Saved as deck 1\n# not 2C\nAC 2D # the bottom\nAD 2C",
            "Deck 1: CA D2 DA C2",
            "Ace of Clubs\n2 of Diamonds\nace of diamonds\nTwo of Clubs",
        ] {
            assert_eq!(parse_decks(text, SMALL).unwrap(), clean, "{text:?}");
        }
    }

    #[test]
    fn a_mutated_listing_is_refused_or_gives_whole_decks() {
        let id = crate::GameId {
            seed: 1,
            number: 1.try_into().unwrap(),
        };
        let mut generator = crate::Generator::new(id);
        let mut below = |bound: usize| usize::from(generator.draw()) % bound;
        let letters: Vec<char> = "10TAKcs♠\u{fe0f}é#,; \"\r\n\0".chars().collect();
        let mut read = 0;
        for _ in 0..5000 {
            let mut text: Vec<char> = Deck::shuffled(DeckSize::FULL, id)
                .to_string()
                .chars()
                .collect();
            for _ in 0..=below(3) {
                let at = below(text.len());
                text.splice(at..at + below(2), [letters[below(letters.len())]]);
            }
            for deck in parse_decks(&String::from_iter(text), DeckSize::FULL).unwrap_or_default() {
                assert_eq!(
                    parse_decks(&deck.to_string(), DeckSize::FULL),
                    Ok(vec![deck])
                );
                read += 1;
            }
        }
        assert!(read > 0);
    }

    #[test]
    fn faults_are_named_with_their_line() {
        for (text, message) in [
            ("AC 2D\r\nAC 2C", "line 2: AC is repeated from line 1"),
            (
                "AC 2D\r2C\r#",
                "line 3: deck 1 has 3 of its 4 cards, and is missing AD",
            ),
            (
                "AC 2D AD 2C\n2C",
                "line 2: deck 2 has 1 of its 4 cards, and is missing AC AD 2D",
            ),
            ("AC\n\nZZ", "line 3: \"ZZ\" is not a card"),
            (
                "AC 3C",
                "line 1: 3C is not in a deck of 2 ranks and 2 suits",
            ),
            ("AC 2D\n#\nAD 2C", "line 2: deck 1 has 2 of its 4 cards"),
            ("#", "line 1: there are no cards"),
        ] {
            let error = parse_decks(text, SMALL).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
