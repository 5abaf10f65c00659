//! Which of the cards printed after a deal are the ones being turned.

use std::collections::HashSet;

use cards::Card;
use grading::{Kind, Line};
use itertools::Itertools;

use super::notation::card;
use super::split::{Printed, has_rows_of};
use crate::game::{Game, Move};

const MOST_LABELS: usize = 12;
/// Twice a game's.
const MOST_TURNS: usize = 104;

/// A card that seems to be turned.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) card: Card,
    /// The index of its line among those after the deal.
    pub(super) at: usize,
}

/// Where a program shows the card that it turns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// First in each list after this word.
    First(u64),
    /// Last in each list after this word.
    Last(u64),
    /// Wherever it is first named after this word, or after any.
    New(Option<u64>),
    /// Nowhere, but it leaves its row of the board.
    Board,
}

impl Source {
    /// All that are tried for `games`, the most usual first.
    pub(super) fn all(games: &[Printed]) -> Vec<Self> {
        let lists = games
            .iter()
            .flat_map(|game| &game.rest)
            .flat_map(|line| line.lists(Kind::Card));
        let labels = lists.map(|list| list[0].label).unique();
        let by_label = |label| {
            [
                Self::First(label),
                Self::Last(label),
                Self::New(Some(label)),
            ]
        };
        labels
            .take(MOST_LABELS)
            .flat_map(by_label)
            .chain([Self::New(None), Self::Board])
            .collect()
    }

    pub(super) fn turns(self, game: &Printed) -> Vec<Turn> {
        if self == Self::Board {
            return turns_on_boards(game);
        }
        let lines = game.rest.iter().enumerate();
        let cards =
            lines.flat_map(|(at, line)| self.cards(line).map(move |card| Turn { card, at }));
        let mut named = HashSet::new();
        let is_turned = |turn: &Turn| !matches!(self, Self::New(_)) || named.insert(turn.card);
        cards.filter(is_turned).take(MOST_TURNS).collect()
    }

    /// The cards of `line` that stand in the right place.
    pub(super) fn cards(self, line: &Line) -> impl Iterator<Item = Card> {
        let picked = line.lists(Kind::Card).flat_map(move |list| match self {
            Self::First(label) if label == list[0].label => &list[..1],
            Self::Last(label) if label == list[0].label => &list[list.len() - 1..],
            Self::New(label) if label.is_none_or(|label| label == list[0].label) => list,
            _ => &[],
        });
        picked.map(card)
    }
}

/// For each whole board after the deal, where it ends and which cards have moved so far. Only a
/// deal printed in equal rows has boards.
pub(super) fn boards(game: &Printed) -> Vec<(usize, HashSet<Card>)> {
    let has_cards = |line: &&Line| line.all(Kind::Card).next().is_some();
    let dealt: Vec<&Line> = game.deal.iter().filter(has_cards).collect();
    let width = dealt.first().map_or(0, |row| row.all(Kind::Card).count());
    if !has_rows_of(&game.deal, width) {
        return Vec::new();
    }
    // Its later words may mark the cards as face up or down.
    let first_word = |line: &Line| line.tokens.first().map(|token| token.label);
    let is_row = |line: &Line| match has_cards(&line) {
        true => dealt.iter().any(|row| first_word(row) == first_word(line)),
        false => {
            (line.has_words() || !line.text.ends_with(char::is_numeric))
                && dealt.iter().any(|row| row.shape == line.shape)
        }
    };
    let rows: Vec<usize> = (0..game.rest.len())
        .filter(|&at| is_row(&game.rest[at]))
        .collect();
    let mut arrived = HashSet::new();
    let mut by_arrivals = Vec::new();
    let mut by_absences = Vec::new();
    for board in rows.chunks_exact(dealt.len()) {
        let mut absent = HashSet::new();
        for (&at, before) in board.iter().zip(&dealt) {
            let before: HashSet<Card> = before.all(Kind::Card).map(card).collect();
            let now: HashSet<Card> = game.rest[at].all(Kind::Card).map(card).collect();
            arrived.extend(now.difference(&before));
            absent.extend(before.difference(&now));
        }
        by_arrivals.push((board[board.len() - 1], arrived.clone()));
        by_absences.push((board[board.len() - 1], absent));
    }
    // An absent card may only be covered, so absences count only where nothing else shows a move.
    let shows_cards = rows.iter().any(|&at| has_cards(&&game.rest[at]));
    if arrived.is_empty() && shows_cards {
        by_absences
    } else {
        by_arrivals
    }
}

/// As far as each board shows one move at most.
fn turns_on_boards(game: &Printed) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut before = HashSet::new();
    for (at, gone) in boards(game) {
        if !gone.is_superset(&before) || gone.len() > before.len() + 1 {
            break;
        }
        turns.extend(gone.difference(&before).map(|&card| Turn { card, at }));
        before = gone;
    }
    turns
}

/// The moves that a program does not show in its usual way.
#[derive(Clone, Copy, Default)]
pub(super) struct Omissions {
    first: bool,
    last: bool,
    kings: bool,
    /// Those whose card stays at its pile, which a board may not show.
    stays: bool,
}

impl Omissions {
    /// None first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits: u8| Self {
            first: bits & 1 != 0,
            last: bits & 2 != 0,
            kings: bits & 4 != 0,
            stays: bits & 8 != 0,
        })
    }

    /// The indices of the other moves of `game`.
    pub(super) fn shown(self, game: &Game) -> Vec<usize> {
        let is_omitted = |index: usize, step: Move| {
            self.first && index == 0
                || self.last && index + 1 == game.turned().len()
                || self.kings && step.to == game.centre()
                || self.stays && step.to == step.from
        };
        let shown = game
            .moves()
            .enumerate()
            .filter(|&(index, step)| !is_omitted(index, step));
        shown.map(|(index, _)| index).collect()
    }
}

/// The `shown` moves of `game` that `turns` start with, each as its index and that of its line.
pub(super) fn right_moves(game: &Game, shown: &[usize], turns: &[Turn]) -> Vec<(usize, usize)> {
    let pairs = shown.iter().copied().zip(turns);
    let right = pairs.take_while(|(index, turn)| game.turned()[*index] == turn.card);
    right.map(|(index, turn)| (index, turn.at)).collect()
}

/// For each turn, whether its card is on top of the pile that the turn before leads to. After a
/// wrong one, play is followed from wherever that card came.
pub(super) fn agreement(mut piles: Vec<Vec<Card>>, turns: &[Turn]) -> Vec<bool> {
    let mut pile = piles.len() - 1;
    let agrees = turns.iter().map(|turn| {
        let is_due = piles.get(pile).and_then(|cards| cards.first()) == Some(&turn.card);
        if is_due {
            piles[pile].remove(0);
        } else if let Some(cards) = piles.iter_mut().find(|cards| cards.contains(&turn.card)) {
            // A card above it that stays at its pile may have been turned unseen.
            let place = cards
                .iter()
                .position(|&card| card == turn.card)
                .unwrap_or(0);
            let has_stayed = cards[..place]
                .iter()
                .all(|card| card.rank.number() - 1 == pile);
            cards.drain(if has_stayed { 0 } else { place }..=place);
        }
        pile = turn.card.rank.number() - 1;
        is_due
    });
    agrees.collect()
}
