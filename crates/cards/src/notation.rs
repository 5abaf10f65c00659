//! Finding the cards in a line, however a program writes them.

use std::collections::HashMap;
use std::ops::Range;
use std::str::FromStr;

use crate::card::{Card, Rank, Suit};
use crate::deck::DeckSize;
use crate::halves::{Half, Meaning, SuitForm, halves_of};

/// The words that may stand between a rank and its suit.
const JOINTS: [&str; 6] = ["", "of", "suit", "rank", "value", "face"];
const MAX_JOINT_BYTES: usize = 16;
/// How much of a file is searched for its notation.
const SAMPLE_BYTES: usize = 1 << 18;
/// Most styles, such as `As`, also spell other things. So one counts only if so much of the deck
/// is written in it.
const MIN_PERCENT_OF_DECK: usize = 40;
/// One rank is about as common as another, so one that is this many times rarer is not in use.
const RARE: usize = 4;
/// In `Drew 5h as the next card`, the `as` before one of these words is no ace.
const AFTER_AS: [&str; 6] = ["the", "a", "face", "you", "card", "it"];

/// The ways in which one file writes cards.
#[derive(Debug)]
pub struct Notation {
    order: Order,
    styles: Vec<CardStyle>,
    /// The digit that stands for ten where each rank has one character, as in `1H` or `0H`.
    ten: Option<u8>,
    /// How often its commonest style is used.
    uses: usize,
}

/// What some words of a line name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// A card, such as `10 of Spades`.
    Card(Card),
    /// A rank alone, such as `Queens`.
    Rank(Rank),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    RankFirst,
    SuitFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct CardStyle {
    suit: SuitForm,
    joint: Joint,
}

/// What stands between a rank and its suit, in lower case and without spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Joint([u8; MAX_JOINT_BYTES]);

impl Joint {
    fn of(text: &str) -> Self {
        let mut joint = Self::default();
        let bytes = text.bytes().filter(|&byte| byte != b' ');
        for (place, byte) in joint.0.iter_mut().zip(bytes) {
            *place = byte.to_ascii_lowercase();
        }
        joint
    }
}

/// A rank and a suit that stand together.
struct Mention {
    rank: Meaning,
    suit: Suit,
    span: Range<usize>,
    style: CardStyle,
}

impl Mention {
    /// `ten` is the digit that stands for a ten, if one does.
    fn card(&self, ten: Option<u8>) -> Option<Card> {
        let rank = match self.rank {
            Meaning::Digits(digit) if Some(digit) == ten => Rank::Ten,
            Meaning::Digits(number @ 1..) => Rank::ALL[usize::from(number - 1) % Rank::ALL.len()],
            Meaning::Rank(rank) => rank,
            _ => return None,
        };
        Some(Card {
            rank,
            suit: self.suit,
        })
    }
}

impl Notation {
    /// The notation of `text`, with the order of rank and suit that finds the most cards in one style.
    pub fn of(text: &str, size: DeckSize) -> Self {
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&at| text.is_char_boundary(at));
        let sample = &text[..end.unwrap_or(0)];
        let rank_first = Self::in_order(Order::RankFirst, sample, size);
        let suit_first = Self::in_order(Order::SuitFirst, sample, size);
        if suit_first.uses > rank_first.uses {
            suit_first
        } else {
            rank_first
        }
    }

    fn in_order(order: Order, sample: &str, size: DeckSize) -> Self {
        let found: Vec<Mention> = sample
            .split(['\n', '\r'])
            .flat_map(|line| mentions(line, &halves_of(line), order))
            .collect();
        let mut notation = Self {
            order,
            styles: Vec::new(),
            ten: digit_for_ten(&found),
            uses: 0,
        };

        // Each bit stands for one card.
        let mut cards_by_style: HashMap<CardStyle, u64> = HashMap::new();
        for mention in &found {
            let bit = notation.card(mention).map_or(0, |card| 1 << card.index());
            *cards_by_style.entry(mention.style).or_default() |= bit;
        }
        for (style, cards) in cards_by_style {
            if 100 * cards.count_ones() as usize >= MIN_PERCENT_OF_DECK * size.cards() {
                let uses = found
                    .iter()
                    .filter(|mention| mention.style == style)
                    .count();
                notation.uses = notation.uses.max(uses);
                notation.styles.push(style);
            }
        }
        notation
    }

    /// Each card of `line` and where it stands, in any style. That suits a line with little else.
    pub(crate) fn cards_in(&self, line: &str) -> Vec<(Card, Range<usize>)> {
        let found = mentions(line, &halves_of(line), self.order).into_iter();
        found
            .filter_map(|mention| Some((self.card(&mention)?, mention.span)))
            .collect()
    }

    /// The cards of `line` that are in this file's styles, and its other ranks, from left to right.
    pub fn named_in(&self, line: &str) -> Vec<(Named, Range<usize>)> {
        let halves = halves_of(line);
        let mut cards = mentions(line, &halves, self.order);
        cards.retain(|mention| self.allows(mention.style) && !is_the_word_as(line, &mention.span));

        let mut named = Vec::with_capacity(halves.len());
        for mention in &cards {
            let card = self.card(mention);
            named.extend(card.map(|card| (Named::Card(card), mention.span.clone())));
        }
        for Half { meaning, span } in halves {
            if let Meaning::Rank(rank) = meaning
                && !is_within_any(&span, &cards)
            {
                named.push((Named::Rank(rank), span));
            }
        }
        named.sort_by_key(|(_, span)| span.start);
        named
    }

    fn card(&self, mention: &Mention) -> Option<Card> {
        mention.card(self.ten)
    }

    fn allows(&self, style: CardStyle) -> bool {
        let can_only_be_a_card = match style.suit {
            SuitForm::Word => style.joint == Joint::of("of"),
            SuitForm::Symbol => style.joint == Joint::of(""),
            SuitForm::Upper | SuitForm::Lower => false,
        };
        let is_always_allowed = can_only_be_a_card && self.order == Order::RankFirst;
        is_always_allowed || self.styles.contains(&style)
    }
}

/// In a deck that has aces by name and no tens, whichever of 1 and 0 is commoner.
fn digit_for_ten(found: &[Mention]) -> Option<u8> {
    let count = |rank: Meaning| found.iter().filter(|mention| mention.rank == rank).count();
    let digit = u8::from(count(Meaning::Digits(1)) >= count(Meaning::Digits(0)));
    let uses = count(Meaning::Digits(digit));
    let has_tens = RARE * (count(Meaning::Digits(10)) + count(Meaning::Rank(Rank::Ten))) >= uses;
    let has_aces = RARE * count(Meaning::Rank(Rank::Ace)) > uses;
    (has_aces && !has_tens).then_some(digit)
}

fn is_the_word_as(line: &str, span: &Range<usize>) -> bool {
    let next_word = line[span.end..]
        .strip_prefix(' ')
        .and_then(|rest| rest.split(' ').next());
    matches!(&line[span.clone()], "as" | "As")
        && next_word.is_some_and(|word| AFTER_AS.contains(&word))
}

fn is_within_any(span: &Range<usize>, mentions: &[Mention]) -> bool {
    let next = mentions.partition_point(|mention| mention.span.end <= span.start);
    mentions
        .get(next)
        .is_some_and(|mention| mention.span.start < span.end)
}

/// Each rank and suit that stand together, in any style.
fn mentions(line: &str, halves: &[Half], order: Order) -> Vec<Mention> {
    halves
        .windows(2)
        .filter_map(|pair| mention_of(line, &pair[0], &pair[1], order))
        .collect()
}

fn mention_of(line: &str, first: &Half, second: &Half, order: Order) -> Option<Mention> {
    let (rank, suit) = match order {
        Order::RankFirst => (first.meaning, second.meaning),
        Order::SuitFirst => (second.meaning, first.meaning),
    };
    let (Meaning::Digits(_) | Meaning::Rank(_), Meaning::Suit(suit, form)) = (rank, suit) else {
        return None;
    };
    let style = CardStyle {
        suit: form,
        joint: joint(&line[first.span.end..second.span.start])?,
    };
    Some(Mention {
        rank,
        suit,
        span: first.span.start..second.span.end,
        style,
    })
}

/// What joins the halves of `10 of Spades`, `10-S` or `rank=10, suit=S`.
fn joint(between: &str) -> Option<Joint> {
    let word = between.trim_matches(|character: char| !character.is_alphanumeric());
    let is_known = JOINTS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let joint = if word.is_empty() { between } else { word };
    (is_known && between.len() <= MAX_JOINT_BYTES).then(|| Joint::of(joint))
}

/// One card with its rank first, such as `TS`, `10♠` or `ten of spades`.
impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        let upper = text.to_ascii_uppercase();
        let found = mentions(&upper, &halves_of(&upper), Order::RankFirst);
        let whole = found.iter().find(|mention| mention.span == (0..text.len()));
        // Only the rest of a deck could tell whether `1S` is the ace or the ten.
        let sure = whole.filter(|mention| mention.rank != Meaning::Digits(1));
        let card = sure.and_then(|mention| mention.card(None));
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
            "", "A", "1S", "15S", "1AS", "0S", "10", "AX", "ASS", "SA", "♠",
        ] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
