//! Decks as text, in the format of UVa problem 170: bottom card first, `#` after the last deck.
//! Files joined by `cat` have a `#` after each.

use std::fmt;

use itertools::Itertools;

use crate::{Card, Deck, DeckSize};

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.cards().rchunks(self.size().ranks());
        rows.try_for_each(|row| writeln!(f, "{}", row.iter().rev().format(" ")))
    }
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
    let lines = text
        .split('\n')
        .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    let mut listing = Listing {
        ordered: Deck::ordered(size),
        whole: Vec::new(),
        open: Vec::new(),
    };
    let mut place = Place { line: 1, group: 0 };
    let groups = lines
        .zip(1..)
        .flat_map(|(text, line)| text.split(']').map(move |text| (text, line)));
    for (group, (text, line)) in groups.enumerate() {
        for word in text
            .split(is_separator)
            .flat_map(|word| word.split_inclusive('#'))
        {
            place = Place { line, group };
            listing
                .add(word, place)
                .map_err(|cause| ParseDecksError { line, cause })?;
        }
    }
    let cause = match (listing.open.len(), listing.whole.len()) {
        (0, 0) => "there are no cards".to_owned(),
        (0, _) => return Ok(listing.whole),
        _ => listing.shortfall(),
    };
    Err(ParseDecksError {
        line: place.line,
        cause,
    })
}

fn is_separator(letter: char) -> bool {
    // Ctrl-Z ends a DOS file, and joined files carry a byte-order mark in the middle.
    letter.is_whitespace() || ",;\"'[(){}\u{1a}\u{feff}".contains(letter)
}

#[derive(Clone, Copy)]
struct Place {
    line: usize,
    /// Equal for the cards of one line, or of one list in brackets.
    group: usize,
}

struct Listing {
    ordered: Deck,
    whole: Vec<Card>,
    /// The cards of the deck being read.
    open: Vec<(Card, Place)>,
}

impl Listing {
    fn add(&mut self, word: &str, place: Place) -> Result<(), String> {
        let size = self.ordered.size();
        let (ranks, suits) = (size.ranks(), size.suits());
        if word != "#" {
            let card = word
                .trim_end_matches('#')
                .parse::<Card>()
                .map_err(|error| error.to_string())?;
            if !self.ordered.cards().contains(&card) {
                return Err(format!(
                    "{card:#} is not in a deck of {ranks} ranks and {suits} suits"
                ));
            } else if let Some(first) = self.line_of(card) {
                return Err(format!(
                    "{card:#} is repeated from line {first}; {}",
                    self.shortfall()
                ));
            }
            self.open.push((card, place));
        }
        if self.open.len() == size.cards() {
            let mut groups = self.open.chunk_by(|one, next| one.1.group == next.1.group);
            if ranks != suits && suits > 1 && groups.all(|group| group.len() == suits) {
                return Err(format!(
                    "{ranks} rows of {suits} cards may be the piles, and not a deck from the bottom \
                     card up; if they are a deck, put them on one line"
                ));
            }
            self.whole
                .extend(self.open.drain(..).rev().map(|(card, _)| card));
        }
        if word.ends_with('#') && !self.open.is_empty() {
            Err(self.shortfall())
        } else {
            Ok(())
        }
    }

    fn line_of(&self, card: Card) -> Option<usize> {
        self.open
            .iter()
            .find(|&&(seen, _)| seen == card)
            .map(|(_, place)| place.line)
    }

    fn shortfall(&self) -> String {
        let absent = self
            .ordered
            .cards()
            .iter()
            .filter(|&&card| self.line_of(card).is_none());
        let names = absent.format(" ");
        let cards = self.ordered.size().cards();
        let (deck, found) = (self.whole.len() / cards + 1, self.open.len());
        format!("deck {deck} has {found} of its {cards} cards, and is missing {names:#}")
    }
}

/// A listing with a repeated, missing, unknown or misplaced card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseDecksError {
    line: usize,
    cause: String,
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
            let word: String = (0..below(5))
                .map(|_| letters[below(letters.len())])
                .collect();
            if let Ok(card) = word.parse::<Card>() {
                assert_eq!(format!("{card:#}").parse(), Ok(card));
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
