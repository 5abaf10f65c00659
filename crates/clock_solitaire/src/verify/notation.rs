//! Finding the cards in a line, however a program writes them.

use std::collections::HashMap;
use std::ops::Range;

use cards::{Card, DeckSize, Rank, Suit};
use grading::{Kind, Line, Token, Transcript, hash};

const RANK_NAMES: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];
const SUIT_NAMES: [&str; 4] = ["club", "diamond", "heart", "spade"];
const JOINTS: [&str; 6] = ["", "of", "suit", "rank", "value", "face"];
/// How much of a file is searched for its notation.
const SAMPLE_BYTES: usize = 1 << 18;

/// The ways in which one file writes cards. Most ways, such as `As`, also spell other things, so
/// one counts only if a good part of the deck is written that way.
pub(super) struct Notation {
    is_suit_first: bool,
    styles: Vec<Style>,
    /// The digit that stands for ten where each rank has one character, as in `1H` or `0H`.
    ten: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Style {
    suit: Form,
    /// A hash of what stands between rank and suit, spaces apart.
    joint: u64,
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
    /// A rank in digits, from 0 to 14.
    Digits(u8),
    Rank(Rank),
    Suit(Suit, Form),
}

struct Mention {
    rank: Half,
    suit: Suit,
    span: Range<usize>,
    style: Style,
}

/// The card that a token of [`Kind::Card`] stands for.
pub(super) fn card(token: &Token) -> Card {
    Card {
        rank: Rank::ALL[token.value as usize / 4],
        suit: Suit::ALL[token.value as usize % 4],
    }
}

/// The cards of `lines`, in the order printed.
pub(super) fn cards_of(lines: &[Line]) -> Vec<Card> {
    lines
        .iter()
        .flat_map(|line| line.all(Kind::Card))
        .map(card)
        .collect()
}

impl Notation {
    /// The order of rank and suit that finds the most cards in one style.
    pub(super) fn of(transcript: &Transcript, size: DeckSize) -> Self {
        let [suit_first, rank_first] = [true, false].map(|is_suit_first| {
            let lines = (0..transcript.end_within(0, SAMPLE_BYTES)).map(|at| transcript.line(at));
            let found: Vec<Mention> = lines
                .flat_map(|line| mentions(line, &halves(line), is_suit_first))
                .collect();
            let mut notation = Self {
                is_suit_first,
                styles: Vec::new(),
                ten: short_ten(&found),
            };
            let mut seen: HashMap<Style, u64> = HashMap::new();
            for mention in &found {
                *seen.entry(mention.style).or_default() |=
                    notation.value(mention).map_or(0, |at| 1 << at);
            }
            seen.retain(|_, cards| 5 * cards.count_ones() as usize >= 2 * size.cards());
            notation.styles = seen.into_keys().collect();
            let count = |style: &Style| {
                found
                    .iter()
                    .filter(|mention| mention.style == *style)
                    .count()
            };
            (notation.styles.iter().map(count).max(), notation)
        });
        if suit_first.0 > rank_first.0 {
            suit_first.1
        } else {
            rank_first.1
        }
    }

    /// The line at `index`, with its cards and the words that name a pile.
    pub(super) fn read<'a>(&self, transcript: &'a Transcript, index: usize) -> Line<'a> {
        let text = transcript.line(index);
        let halves = halves(text);
        let mut found = mentions(text, &halves, self.is_suit_first);
        found.retain(|mention| self.allows(mention.style) && !is_the_word_as(text, &mention.span));
        let token =
            |card: &Mention| Some(Token::new(Kind::Card, self.value(card)?, card.span.clone()));
        let mut tokens: Vec<Token> = found.iter().filter_map(token).collect();
        let names = halves.into_iter().filter_map(|(half, span)| {
            let Half::Rank(rank) = half else { return None };
            let next = found.partition_point(|mention| mention.span.end <= span.start);
            let is_in_card = found
                .get(next)
                .is_some_and(|mention| mention.span.start < span.end);
            (!is_in_card).then(|| Token::new(Kind::Name, rank.number() as u32, span))
        });
        tokens.extend(names);
        tokens.sort_by_key(|token| token.span.start);
        Line::new(index, text, tokens)
    }

    fn value(&self, mention: &Mention) -> Option<u32> {
        let rank = match mention.rank {
            Half::Digits(digit) if Some(digit) == self.ten => 10,
            Half::Digits(number @ 1..) => usize::from(number - 1) % 13 + 1,
            Half::Rank(rank) => rank.number(),
            _ => return None,
        };
        Some(4 * (rank as u32 - 1) + mention.suit as u32)
    }

    fn allows(&self, style: Style) -> bool {
        let is_plain = style
            == Style {
                suit: Form::Word,
                joint: joint_hash("of"),
            }
            || style
                == Style {
                    suit: Form::Symbol,
                    joint: joint_hash(""),
                };
        is_plain && !self.is_suit_first || self.styles.contains(&style)
    }
}

/// In a deck that has aces by name and no tens, whichever of 1 and 0 is commoner.
fn short_ten(found: &[Mention]) -> Option<u8> {
    let count = |test: &dyn Fn(Half) -> bool| found.iter().filter(|m| test(m.rank)).count();
    let digits = |digit: u8| count(&|half| matches!(half, Half::Digits(other) if other == digit));
    let aces = count(&|half| matches!(half, Half::Rank(Rank::Ace)));
    let tens = digits(10) + count(&|half| matches!(half, Half::Rank(Rank::Ten)));
    let digit = u8::from(digits(1) >= digits(0));
    (4 * tens < digits(digit) && 4 * aces > digits(digit)).then_some(digit)
}

/// `Drew 5h as the next card` names one card.
fn is_the_word_as(line: &str, span: &Range<usize>) -> bool {
    let next = line[span.end..]
        .strip_prefix(' ')
        .and_then(|rest| rest.split(' ').next());
    matches!(&line[span.clone()], "as" | "As")
        && next.is_some_and(|word| ["the", "a", "face", "you", "card", "it"].contains(&word))
}

/// Each rank and suit that stand together, in any style.
fn mentions(line: &str, halves: &[(Half, Range<usize>)], is_suit_first: bool) -> Vec<Mention> {
    let pair = |[first, second]: [&(Half, Range<usize>); 2]| {
        let (rank, suit) = if is_suit_first {
            (second.0, first.0)
        } else {
            (first.0, second.0)
        };
        let (Half::Digits(_) | Half::Rank(_), Half::Suit(suit, form)) = (rank, suit) else {
            return None;
        };
        let style = Style {
            suit: form,
            joint: joint(&line[first.1.end..second.1.start])?,
        };
        Some(Mention {
            rank,
            suit,
            span: first.1.start..second.1.end,
            style,
        })
    };
    halves
        .windows(2)
        .filter_map(|two| pair([&two[0], &two[1]]))
        .collect()
}

/// What joins the halves of `10 of Spades`, `10-S` or `rank=10, suit=S`.
fn joint(between: &str) -> Option<u64> {
    let word = between.trim_matches(|letter: char| !letter.is_alphanumeric());
    let is_known = JOINTS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let joint = if word.is_empty() { between } else { word };
    (is_known && between.len() <= 16).then(|| joint_hash(joint))
}

fn joint_hash(joint: &str) -> u64 {
    hash(
        joint
            .bytes()
            .filter(|&byte| byte != b' ')
            .map(|byte| byte.to_ascii_lowercase().into()),
    )
}

fn halves(line: &str) -> Vec<(Half, Range<usize>)> {
    let mut found = Vec::with_capacity(16);
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let mut length = first.len_utf8();
        if let '♠'..='♧' = first {
            // Phones follow a suit symbol with a selector for its emoji or text form.
            length = rest.len()
                - rest[length..]
                    .trim_start_matches(['\u{fe0e}', '\u{fe0f}'])
                    .len();
            let suit =
                [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs][first as usize % 4];
            found.push((Half::Suit(suit, Form::Symbol), start..start + length));
        } else if first.is_alphanumeric() {
            let is_alike = |letter: char| {
                letter.is_alphanumeric() && letter.is_ascii_digit() == first.is_ascii_digit()
            };
            length = rest.find(|letter| !is_alike(letter)).unwrap_or(rest.len());
            let word = &rest[..length];
            let end = start + length;
            if let Some(half) = half(word) {
                found.push((half, start..end));
            } else if let Some((front, back)) = split_word(word)
                && let (Some(first), Some(second)) = (half(&word[..front]), half(&word[back..]))
            {
                found.extend([(first, start..start + front), (second, start + back..end)]);
            }
        }
        start += length;
    }
    found
}

/// Where the halves of `AS` or `AceOfSpades` would end and start.
fn split_word(word: &str) -> Option<(usize, usize)> {
    let is_suit = |letter: &u8| b"CDHS".contains(&letter.to_ascii_uppercase());
    let of = word
        .as_bytes()
        .windows(2)
        .position(|pair| pair.eq_ignore_ascii_case(b"of"));
    match word.as_bytes() {
        // `at` is a word, and no card.
        [a, b] if word.is_ascii() && (a.is_ascii_uppercase() || b.is_ascii_lowercase()) => {
            (is_suit(a) || is_suit(b)).then_some((1, 1))
        }
        _ => of.map(|at| (at, at + 2)),
    }
}

fn half(word: &str) -> Option<Half> {
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        return word
            .parse()
            .ok()
            .filter(|&number| number <= 14)
            .map(Half::Digits);
    }
    if let [letter] = word.as_bytes() {
        let upper = char::from(letter.to_ascii_uppercase());
        let form = if letter.is_ascii_uppercase() {
            Form::Upper
        } else {
            Form::Lower
        };
        let suit = Suit::ALL.into_iter().find(|suit| suit.letter() == upper);
        let rank = Rank::ALL.into_iter().find(|rank| rank.letter() == upper);
        return suit
            .map(|suit| Half::Suit(suit, form))
            .or(rank.map(Half::Rank));
    }
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let place = |names: &[&str]| {
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(singular))
    };
    let rank = place(&RANK_NAMES).or_else(|| place(&["one", "deuce"]));
    let suit = place(&SUIT_NAMES).map(|at| Half::Suit(Suit::ALL[at], Form::Word));
    suit.or(rank.map(|at| Half::Rank(Rank::ALL[at])))
}
