//! The cards of a line, as its tokens.

use cards::{Card, Named, Notation, Rank, Suit};

use crate::line::{Kind, Line, Token};
use crate::transcript::Transcript;

/// The line at `index`, with its cards and the words that name a pile.
pub(super) fn read_line<'a>(
    notation: &Notation,
    transcript: &'a Transcript,
    index: usize,
) -> Line<'a> {
    let text = transcript.line(index);
    let tokens = notation
        .named_in(text)
        .into_iter()
        .map(|(named, span)| match named {
            Named::Card(card) => Token::new(Kind::Card, card.index() as u32, span),
            Named::Rank(rank) => Token::new(Kind::Name, rank.number() as u32, span),
        });
    Line::new(index, text, tokens.collect())
}

/// The card that a token of [`Kind::Card`] stands for.
pub(super) fn card(token: &Token) -> Card {
    let index = token.value as usize;
    Card {
        rank: Rank::ALL[index / Suit::ALL.len()],
        suit: Suit::ALL[index % Suit::ALL.len()],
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
