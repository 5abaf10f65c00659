//! Finding the cards in a line, however a program writes them.

use std::collections::HashMap;
use std::ops::Range;

use cards::{Card, DeckSize, Rank, Suit};
use grading::{Kind, Line, Token, Transcript, hash};

use super::halves::{Form, Half, Meaning, halves_of};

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
pub(crate) struct Notation {
    order: Order,
    styles: Vec<Style>,
    /// The digit that stands for ten where each rank has one character, as in `1H` or `0H`.
    ten: Option<u8>,
    /// How often its commonest style is used.
    uses: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    RankFirst,
    SuitFirst,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Style {
    suit: Form,
    /// A hash of what stands between rank and suit, spaces apart.
    joint: u64,
}

/// A rank and a suit that stand together.
struct Mention {
    rank: Meaning,
    suit: Suit,
    span: Range<usize>,
    style: Style,
}

/// The card that a token of [`Kind::Card`] stands for.
pub(super) fn card(token: &Token) -> Card {
    card_of(token.value)
}

fn card_of(value: u32) -> Card {
    let value = value as usize;
    Card {
        rank: Rank::ALL[value / Suit::ALL.len()],
        suit: Suit::ALL[value % Suit::ALL.len()],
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

pub(super) fn count_cards(line: &Line) -> usize {
    line.all(Kind::Card).count()
}

impl Notation {
    /// The notation of `text`, with the order of rank and suit that finds the most cards in one style.
    pub(crate) fn of(text: &str, size: DeckSize) -> Self {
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
        let mut cards_by_style: HashMap<Style, u64> = HashMap::new();
        for mention in &found {
            *cards_by_style.entry(mention.style).or_default() |=
                notation.value(mention).map_or(0, |at| 1 << at);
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
            .filter_map(|mention| Some((card_of(self.value(&mention)?), mention.span)))
            .collect()
    }

    /// The line at `index`, with its cards and the words that name a pile.
    pub(super) fn read<'a>(&self, transcript: &'a Transcript, index: usize) -> Line<'a> {
        let text = transcript.line(index);
        let halves = halves_of(text);
        let mut cards = mentions(text, &halves, self.order);
        cards.retain(|mention| self.allows(mention.style) && !is_the_word_as(text, &mention.span));

        let mut tokens = Vec::with_capacity(halves.len());
        for mention in &cards {
            tokens.extend(
                self.value(mention)
                    .map(|value| Token::new(Kind::Card, value, mention.span.clone())),
            );
        }
        for Half { meaning, span } in halves {
            if let Meaning::Rank(rank) = meaning
                && !is_within_any(&span, &cards)
            {
                tokens.push(Token::new(Kind::Name, rank.number() as u32, span));
            }
        }
        tokens.sort_by_key(|token| token.span.start);
        Line::new(index, text, tokens)
    }

    /// The value of its token, which [`card`] reads again.
    fn value(&self, mention: &Mention) -> Option<u32> {
        let rank = match mention.rank {
            Meaning::Digits(digit) if Some(digit) == self.ten => Rank::Ten,
            Meaning::Digits(number @ 1..) => Rank::ALL[usize::from(number - 1) % Rank::ALL.len()],
            Meaning::Rank(rank) => rank,
            _ => return None,
        };
        Some((Suit::ALL.len() * (rank.number() - 1)) as u32 + mention.suit as u32)
    }

    fn allows(&self, style: Style) -> bool {
        let can_only_be_a_card = match style.suit {
            Form::Word => style.joint == joint_hash("of"),
            Form::Symbol => style.joint == joint_hash(""),
            Form::Upper | Form::Lower => false,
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
    let style = Style {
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
fn joint(between: &str) -> Option<u64> {
    let word = between.trim_matches(|character: char| !character.is_alphanumeric());
    let is_known = JOINTS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let joint = if word.is_empty() { between } else { word };
    (is_known && between.len() <= MAX_JOINT_BYTES).then(|| joint_hash(joint))
}

fn joint_hash(joint: &str) -> u64 {
    let bytes = joint.bytes().filter(|&byte| byte != b' ');
    hash(bytes.map(|byte| byte.to_ascii_lowercase().into()))
}
