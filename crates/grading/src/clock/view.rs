//! The ways in which a program may show the card that it turns.

use std::collections::HashSet;

use cards::Card;
use itertools::Itertools;

use super::boards::{Board, boards};
use super::split::Printed;
use super::tokens::card;
use super::turns::Turn;
use crate::{Kind, Label, Line, Token};

/// Only the first so many words that stand before a card are tried.
const MAX_LABELS: usize = 12;
/// This is twice the moves of the longest game, which is enough to show one that plays on.
const MAX_TURNS: usize = 104;

/// One way to find the moves in lines. A label is the word before a list of cards.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    /// The card is first in each list with this label.
    First(Label),
    /// It is last in each list with this label.
    Last(Label),
    /// It is wherever it is first named with this label, or with any.
    New(Option<Label>),
    /// It is not named, but leaves its row of the board.
    Board,
}

impl View {
    /// All that are tried for `games`, the most usual first.
    pub(super) fn all(games: &[Printed]) -> Vec<Self> {
        let lists = games
            .iter()
            .flat_map(|game| &game.rest)
            .flat_map(|line| line.lists(Kind::Card));
        let mut views = Vec::new();
        for label in lists.map(|list| list[0].label).unique().take(MAX_LABELS) {
            views.extend([
                Self::First(label),
                Self::Last(label),
                Self::New(Some(label)),
            ]);
        }
        views.extend([Self::New(None), Self::Board]);
        views
    }

    pub(super) fn turns(self, game: &Printed) -> Vec<Turn> {
        let lines = game.rest.iter().enumerate();
        let named =
            lines.flat_map(|(at, line)| self.cards(line).map(move |card| Turn { card, at }));
        match self {
            Self::Board => turns_on_boards(game),
            Self::New(_) => named.unique_by(|turn| turn.card).take(MAX_TURNS).collect(),
            Self::First(_) | Self::Last(_) => named.take(MAX_TURNS).collect(),
        }
    }

    /// The cards of `line` that stand in the right place.
    pub(super) fn cards(self, line: &Line) -> impl Iterator<Item = Card> {
        line.lists(Kind::Card)
            .flat_map(move |list| self.pick(list))
            .map(card)
    }

    fn pick(self, list: &[Token]) -> &[Token] {
        match self {
            Self::First(label) if label == list[0].label => &list[..1],
            Self::Last(label) if label == list[0].label => &list[list.len() - 1..],
            Self::New(label) if label.is_none_or(|label| label == list[0].label) => list,
            _ => &[],
        }
    }
}

/// The turns, as far as each board shows one move at most.
fn turns_on_boards(game: &Printed) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut before = HashSet::new();
    for Board { at, moved } in boards(game) {
        let is_one_move_on = moved.is_superset(&before) && moved.len() <= before.len() + 1;
        if !is_one_move_on {
            break;
        }
        turns.extend(moved.difference(&before).map(|&card| Turn { card, at }));
        before = moved;
    }
    turns
}
