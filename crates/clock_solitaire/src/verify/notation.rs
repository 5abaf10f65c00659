//! Finding the cards in a line, however a program writes them.

use std::collections::HashMap;
use std::ops::Range;

use cards::{Card, DeckSize, Rank, Suit};
use grading::transcript::{is_among, wording};

const RANK_NAMES: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];
const SUIT_NAMES: [&str; 4] = ["club", "diamond", "heart", "spade"];

/// The ways in which one file writes cards. Most ways, such as `As`, also spell other things, so
/// one counts only if a good part of the deck is written that way.
pub(super) struct Notation {
    is_suit_first: bool,
    styles: Vec<Style>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Style {
    suit: Form,
    /// What stands between rank and suit, with spaces collapsed.
    joint: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Upper,
    Lower,
    Word,
    Symbol,
}

#[derive(Clone, Copy)]
enum Half {
    Rank(Rank),
    Suit(Suit, Form),
}

pub(super) struct Mention {
    pub(super) card: Card,
    pub(super) range: Range<usize>,
    style: Style,
    /// Whether it is also an English word, as `as` is.
    is_word: bool,
}

impl Notation {
    /// Those of `text` with the rank first, and with the suit first.
    pub(super) fn both(text: &str, size: DeckSize) -> [Self; 2] {
        [false, true].map(|is_suit_first| {
            let mut seen: HashMap<Style, u64> = HashMap::new();
            for Mention { card, style, .. } in
                text.lines().flat_map(|line| mentions(line, is_suit_first))
            {
                *seen.entry(style).or_default() |= bit(card);
            }
            seen.retain(|_, cards| 5 * cards.count_ones() as usize >= 2 * size.cards());
            Self { is_suit_first, styles: seen.into_keys().collect() }
        })
    }

    /// The cards of `line`, and the wording of the rest of it.
    pub(super) fn read(&self, line: &str) -> (Vec<Mention>, u64) {
        let mut found = mentions(line, self.is_suit_first);
        found.retain(|mention| self.allows(&mention.style));
        if self.is_suit_first && found.is_empty() {
            found = mentions(line, false);
            found.retain(|mention| mention.style.joint == "of");
        }
        // A line such as `Drew 5h as the next card` names one card.
        if found.iter().any(|mention| !mention.is_word) || line.starts_with("As ") {
            let is_in_sentence = |at: &Range<usize>| {
                let next = line[at.end..].strip_prefix(' ').and_then(|rest| rest.split(' ').next());
                next.is_some_and(|word| ["the", "a", "face", "you", "card", "it"].contains(&word))
            };
            found.retain(|mention| !(mention.is_word && is_in_sentence(&mention.range)));
        }
        let starts = [0].into_iter().chain(found.iter().map(|mention| mention.range.end));
        let ends = found.iter().map(|mention| mention.range.start).chain([line.len()]);
        let words = starts.zip(ends).flat_map(|(start, end)| {
            line[start..end].split(|letter: char| !letter.is_alphabetic())
        });
        let rest = wording(words.filter(|word| !names_a_pile(word)));
        (found, rest)
    }

    fn allows(&self, style: &Style) -> bool {
        // Padding writes `9 S` beside `10S`.
        let is_padded = |other: &Style| {
            other.suit == style.suit && style.joint.is_empty() && other.joint == " "
        };
        let is_plain =
            matches!((style.suit, &*style.joint), (Form::Word, "of") | (Form::Symbol, ""));
        is_plain && !self.is_suit_first
            || self.styles.iter().any(|other| other == style || is_padded(other))
    }
}

/// As in `the Queens`, `pile Q`, `3rd`, `3 o'clock` or `the centre`. Such a word changes from move
/// to move, as a pile's number does.
fn names_a_pile(word: &str) -> bool {
    let word = word.to_lowercase();
    is_among(&word, "sixes st nd rd th o clock center centre middle")
        || matches!(half(word.trim_end_matches('s')), Some(Half::Rank(_)))
}

/// One of 52 bits.
pub(super) fn bit(card: Card) -> u64 {
    1 << (4 * (card.rank.number() - 1) + card.suit as usize)
}

/// Each rank and suit that stand together, in any style.
fn mentions(line: &str, is_suit_first: bool) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut previous: Option<(Half, Range<usize>)> = None;
    for (half, range) in halves(line) {
        let pair = match (previous.take(), half) {
            (Some((Half::Rank(rank), first)), Half::Suit(suit, form)) if !is_suit_first => {
                Some((rank, suit, form, first))
            }
            (Some((Half::Suit(suit, form), first)), Half::Rank(rank)) if is_suit_first => {
                Some((rank, suit, form, first))
            }
            _ => None,
        };
        match pair.and_then(|(rank, suit, form, first)| {
            Some((Card { rank, suit }, form, joint(&line[first.end..range.start])?, first))
        }) {
            Some((card, suit, joint, first)) => {
                let range = first.start..range.end;
                let is_word = matches!(&line[range.clone()], "as" | "As");
                found.push(Mention { card, range, style: Style { suit, joint }, is_word });
            }
            None => previous = Some((half, range)),
        }
    }
    found
}

/// What joins the halves of `10 of Spades`, `10-S` or `rank=10, suit=S`.
fn joint(between: &str) -> Option<String> {
    if between.len() > 16 || between.contains(char::is_numeric) {
        return None;
    }
    let letters = between.replace(|letter: char| !letter.is_alphabetic(), "").to_lowercase();
    match &*letters {
        "" if between.trim().is_empty() => Some(between.chars().take(1).map(|_| ' ').collect()),
        "" => Some(between.replace(' ', "")),
        "of" | "suit" | "rank" | "value" | "face" => Some(letters),
        _ => None,
    }
}

fn halves(line: &str) -> Vec<(Half, Range<usize>)> {
    let mut found = Vec::new();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let run = |test: fn(char) -> bool| rest.find(|letter| !test(letter)).unwrap_or(rest.len());
        let mut length = run(if first.is_ascii_digit() {
            |letter| letter.is_ascii_digit()
        } else {
            char::is_alphabetic
        });
        let word = &rest[..length];
        let mut add = |half: Half, range: Range<usize>| {
            found.push((half, start + range.start..start + range.end))
        };
        if let Some(at) = "♣♦♥♠♧♢♡♤".chars().position(|symbol| symbol == first) {
            // Phones follow a suit symbol with a selector for its emoji or text form.
            length = rest.len()
                - rest[first.len_utf8()..].trim_start_matches(['\u{fe0e}', '\u{fe0f}']).len();
            add(Half::Suit(Suit::ALL[at % 4], Form::Symbol), 0..length);
        } else if let Some(half) = half(word) {
            add(half, 0..length);
        } else if let Some((front, back)) = split_word(word) {
            half(&word[..front]).into_iter().for_each(|half| add(half, 0..front));
            half(&word[back..]).into_iter().for_each(|half| add(half, back..length));
        }
        start += length.max(first.len_utf8());
    }
    found
}

/// Where the halves of `AS` or `AceOfSpades` end and start.
fn split_word(word: &str) -> Option<(usize, usize)> {
    match word.as_bytes() {
        [a, b] if word.is_ascii() && (a.is_ascii_uppercase() || b.is_ascii_lowercase()) => {
            half(&word[..1]).and(half(&word[1..])).and(Some((1, 1)))
        }
        bytes => bytes
            .windows(2)
            .position(|pair| pair.eq_ignore_ascii_case(b"of"))
            .map(|at| (at, at + 2)),
    }
}

fn half(word: &str) -> Option<Half> {
    let rank = |at: usize| Half::Rank(Rank::ALL[at]);
    if let Ok(number @ 1..=14) = word.parse::<usize>() {
        return Some(rank((number - 1) % 13));
    }
    if let [letter] = word.as_bytes() {
        let (upper, form) = (
            letter.to_ascii_uppercase().into(),
            if letter.is_ascii_uppercase() { Form::Upper } else { Form::Lower },
        );
        let suit = Suit::ALL
            .into_iter()
            .find(|suit| suit.letter() == upper)
            .map(|suit| Half::Suit(suit, form));
        return suit.or(Rank::ALL.iter().position(|rank| rank.letter() == upper).map(rank));
    }
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let suit = SUIT_NAMES.iter().position(|name| name.eq_ignore_ascii_case(singular));
    let named = RANK_NAMES.iter().position(|name| name.eq_ignore_ascii_case(word));
    let nicknamed =
        [("one", 0), ("deuce", 1)].into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    suit.map(|at| Half::Suit(Suit::ALL[at], Form::Word))
        .or(named.or(nicknamed.map(|(_, at)| at)).map(rank))
}
