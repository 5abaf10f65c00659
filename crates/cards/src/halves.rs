//! The words and symbols of a line that may be half of a card: a rank or a suit.

use std::ops::Range;

use crate::card::{Rank, Suit};

const RANK_NAMES: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];
/// Other names of the first ranks.
const LOW_RANK_NAMES: [&str; 2] = ["one", "deuce"];
const SUIT_NAMES: [&str; 4] = ["club", "diamond", "heart", "spade"];
/// Unicode has the suits in this order, first black and then white.
const SUITS_BY_SYMBOL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
/// Phones follow a suit's symbol with one of these, for its text or its emoji form.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
/// An ace may count as 14.
const MAX_RANK_NUMBER: u8 = 14;

/// How a suit is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SuitForm {
    Upper,
    Lower,
    Word,
    Symbol,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// A rank in digits, from 0 up.
    Digits(u8),
    Rank(Rank),
    Suit(Suit, SuitForm),
}

pub(crate) struct Half {
    pub(crate) meaning: Meaning,
    pub(crate) span: Range<usize>,
}

pub(crate) fn halves_of(line: &str) -> Vec<Half> {
    let mut halves = Vec::with_capacity(16);
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let mut length = first.len_utf8();
        if let '♠'..='♧' = first {
            length = rest.len() - rest[length..].trim_start_matches(SELECTORS).len();
            let suit = SUITS_BY_SYMBOL[first as usize % SUITS_BY_SYMBOL.len()];
            halves.push(Half {
                meaning: Meaning::Suit(suit, SuitForm::Symbol),
                span: start..start + length,
            });
        } else if first.is_alphanumeric() {
            let word = leading_word(rest, first);
            length = word.len();
            add_word(word, start, &mut halves);
        }
        start += length;
    }
    halves
}

/// The letters that `text` starts with, or its digits if the `first` is one.
fn leading_word(text: &str, first: char) -> &str {
    let is_of_another_kind =
        |next: char| !next.is_alphanumeric() || next.is_ascii_digit() != first.is_ascii_digit();
    &text[..text.find(is_of_another_kind).unwrap_or(text.len())]
}

/// `word` stands at byte `start`. It may be one half, or both.
fn add_word(word: &str, start: usize, halves: &mut Vec<Half>) {
    let end = start + word.len();
    if let Some(meaning) = meaning_of(word) {
        halves.push(Half {
            meaning,
            span: start..end,
        });
    } else if let Some(joint) = joint_within(word)
        && let Some(first) = meaning_of(&word[..joint.start])
        && let Some(second) = meaning_of(&word[joint.end..])
    {
        halves.push(Half {
            meaning: first,
            span: start..start + joint.start,
        });
        halves.push(Half {
            meaning: second,
            span: start + joint.end..end,
        });
    }
}

/// What stands between the halves of `AS` or `AceOfSpades`.
fn joint_within(word: &str) -> Option<Range<usize>> {
    if let [first, second] = *word.as_bytes()
        && word.is_ascii()
    {
        // `at` and `aH` are no cards.
        let has_likely_case = first.is_ascii_uppercase() || second.is_ascii_lowercase();
        let has_suit = [first, second]
            .iter()
            .any(|letter| b"CDHS".contains(&letter.to_ascii_uppercase()));
        return (has_likely_case && has_suit).then_some(1..1);
    }
    let of = word
        .as_bytes()
        .windows(2)
        .position(|pair| pair.eq_ignore_ascii_case(b"of"))?;
    Some(of..of + 2)
}

fn meaning_of(word: &str) -> Option<Meaning> {
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        let number = word
            .parse()
            .ok()
            .filter(|&number| number <= MAX_RANK_NUMBER)?;
        return Some(Meaning::Digits(number));
    }
    if let [letter] = *word.as_bytes() {
        return meaning_of_letter(char::from(letter));
    }
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    if let Some(at) = place_among(&SUIT_NAMES, singular) {
        return Some(Meaning::Suit(Suit::ALL[at], SuitForm::Word));
    }
    let at =
        place_among(&RANK_NAMES, singular).or_else(|| place_among(&LOW_RANK_NAMES, singular))?;
    Some(Meaning::Rank(Rank::ALL[at]))
}

fn meaning_of_letter(letter: char) -> Option<Meaning> {
    let upper = letter.to_ascii_uppercase();
    if let Some(suit) = Suit::ALL.into_iter().find(|suit| suit.letter() == upper) {
        let form = if letter == upper {
            SuitForm::Upper
        } else {
            SuitForm::Lower
        };
        return Some(Meaning::Suit(suit, form));
    }
    Rank::ALL
        .into_iter()
        .find(|rank| rank.letter() == upper)
        .map(Meaning::Rank)
}

fn place_among(names: &[&str], word: &str) -> Option<usize> {
    names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(word))
}
