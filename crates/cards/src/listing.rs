//! Decks as text, in the format of UVa problem 170: bottom card first, `#` after the last deck.
//! Files joined by `cat` have a `#` after each.

use std::fmt;

use crate::{Card, Deck, DeckSize};

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cards().rchunks(self.size().ranks()) {
            let names: Vec<String> = row.iter().rev().map(Card::to_string).collect();
            writeln!(f, "{}", names.join(" "))?;
        }
        Ok(())
    }
}

/// Reads one or more whole decks, each listed from the bottom up, in any line layout.
///
/// ```
/// let size = cards::DeckSize::new(2, 2).unwrap();
/// let mut decks = cards::parse_decks("AC 2D\nad, 2♣\n#", size).unwrap();
/// assert_eq!(decks[0].deal().unwrap().to_string(), "2C");
/// ```
pub fn parse_decks(text: &str, size: DeckSize) -> Result<Vec<Deck>, ParseDecksError> {
    each_deck(text, size).collect()
}

/// Like [`parse_decks`], one at a time. An error is the last item.
pub fn each_deck(
    text: &str,
    size: DeckSize,
) -> impl Iterator<Item = Result<Deck, ParseDecksError>> {
    let lines =
        text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    let mut words = lines.zip(1..).flat_map(|(text, line)| {
        let words = text.split(is_separator).flat_map(|word| word.split_inclusive('#'));
        words.map(move |word| (word, line))
    });
    let mut listing =
        Some(Listing { ordered: Deck::ordered(size), decks: 0, open: Vec::new(), line: 1 });
    std::iter::from_fn(move || {
        let line = |listing: &Listing, cause| ParseDecksError { line: listing.line, cause };
        match listing.as_mut()?.next_deck(&mut words) {
            Ok(deck) => deck.map(Ok),
            Err(cause) => Some(Err(line(&listing.take()?, cause))),
        }
    })
}

fn is_separator(letter: char) -> bool {
    // Ctrl-Z ends a DOS file, and joined files carry a byte-order mark in the middle.
    letter.is_whitespace() || matches!(letter, ',' | ';' | '"' | '\'' | '\u{1a}' | '\u{feff}')
}

struct Listing {
    ordered: Deck,
    /// How many are complete.
    decks: usize,
    /// The line of the latest word.
    line: usize,
    /// The cards of the deck being read, each with its line.
    open: Vec<(Card, usize)>,
}

impl Listing {
    fn next_deck<'a>(
        &mut self,
        words: impl Iterator<Item = (&'a str, usize)>,
    ) -> Result<Option<Deck>, String> {
        let size = self.ordered.size();
        for (word, line) in words {
            self.line = line;
            if word != "#" {
                self.add(word.trim_end_matches('#'))?;
            }
            if self.open.len() == size.cards() {
                self.decks += 1;
                return Ok(Some(Deck::from_top(
                    size,
                    self.open.drain(..).rev().map(|(card, _)| card),
                )));
            } else if word.ends_with('#') && !self.open.is_empty() {
                break;
            }
        }
        match (self.open.len(), self.decks) {
            (0, 0) => Err("there are no cards".to_owned()),
            (0, _) => Ok(None),
            _ => Err(self.shortfall()),
        }
    }

    fn add(&mut self, word: &str) -> Result<(), String> {
        let size = self.ordered.size();
        let card = word.parse::<Card>().map_err(|error| error.to_string())?;
        if !self.ordered.cards().contains(&card) {
            let (ranks, suits) = (size.ranks(), size.suits());
            return Err(format!("{card:#} is not in a deck of {ranks} ranks and {suits} suits"));
        }
        if let Some(first) = self.line_of(card) {
            return Err(format!("{card:#} is repeated from line {first}; {}", self.shortfall()));
        }
        self.open.push((card, self.line));
        Ok(())
    }

    fn line_of(&self, card: Card) -> Option<usize> {
        self.open.iter().find(|&&(seen, _)| seen == card).map(|&(_, line)| line)
    }

    fn shortfall(&self) -> String {
        let absent = self.ordered.cards().iter().filter(|&&card| self.line_of(card).is_none());
        let names: Vec<String> = absent.map(|card| format!("{card:#}")).collect();
        let deck = self.decks + 1;
        let found = self.open.len();
        let cards = self.ordered.size().cards();
        format!("deck {deck} has {found} of its {cards} cards, and is missing {}", names.join(" "))
    }
}

/// A listing with a repeated, missing, unknown or misplaced card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseDecksError {
    line: usize,
    cause: String,
}

impl fmt::Display for ParseDecksError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ParseDecksError {}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: DeckSize = DeckSize::new(2, 2).unwrap();

    #[test]
    fn layouts_do_not_matter() {
        let clean = parse_decks("AC 2D\nAD 2C\n#\n", SMALL).unwrap();
        assert_eq!(clean[0].to_string(), "AC 2D\nAD 2C\n");
        for text in ["\u{feff}ac,2d,\r\nA♦;\"2c\"", "AC\r2D\r\rAD\t2C#", " AC 2D AD 2C\n#\n#\n\n"]
        {
            assert_eq!(parse_decks(text, SMALL).unwrap(), clean, "{text:?}");
        }
    }

    #[test]
    fn a_mutated_listing_is_refused_or_gives_whole_decks() {
        let id = crate::GameId { seed: 1, number: 1.try_into().unwrap() };
        let mut generator = crate::Generator::new(id);
        let mut below = |bound: usize| usize::from(generator.draw()) % bound;
        let letters: Vec<char> = "10TAKcs♠\u{fe0f}é#,; \"\r\n\0".chars().collect();
        let mut read = 0;
        for _ in 0..5000 {
            let mut text: Vec<char> =
                Deck::shuffled(DeckSize::FULL, id).to_string().chars().collect();
            for _ in 0..=below(3) {
                let at = below(text.len());
                text.splice(at..at + below(2), [letters[below(letters.len())]]);
            }
            for deck in parse_decks(&String::from_iter(text), DeckSize::FULL).unwrap_or_default() {
                assert_eq!(parse_decks(&deck.to_string(), DeckSize::FULL), Ok(vec![deck]));
                read += 1;
            }
            let word: String = (0..below(5)).map(|_| letters[below(letters.len())]).collect();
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
            ("AC 2D\r2C\r#", "line 3: deck 1 has 3 of its 4 cards, and is missing AD"),
            ("AC 2D AD 2C\n2C", "line 2: deck 2 has 1 of its 4 cards, and is missing AC AD 2D"),
            ("AC\n\nZZ", "line 3: \"ZZ\" is not a card"),
            ("AC 3C", "line 1: 3C is not in a deck of 2 ranks and 2 suits"),
            ("AC 2D\n#\nAD 2C", "line 2: deck 1 has 2 of its 4 cards"),
            ("#", "line 1: there are no cards"),
        ] {
            let error = parse_decks(text, SMALL).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
