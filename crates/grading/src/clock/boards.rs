//! The piles, where a program prints them all again during or after a game.

use std::collections::HashSet;

use cards::Card;

use super::split::{Printed, has_rows_of};
use super::tokens::{card, count_cards};
use crate::{Kind, Label, Line};

pub(super) struct Board {
    /// The index of its last line among those after the deal.
    pub(super) at: usize,
    /// The cards that have left their piles so far.
    pub(super) moved: HashSet<Card>,
}

/// Each whole board after the deal. Only a deal that is printed in equal rows has boards.
pub(super) fn boards(game: &Printed) -> Vec<Board> {
    let dealt: Vec<&Line> = game
        .deal
        .iter()
        .filter(|line| count_cards(line) > 0)
        .collect();
    let width = dealt.first().map_or(0, |row| count_cards(row));
    if !has_rows_of(&game.deal, width) {
        return Vec::new();
    }
    let rows: Vec<usize> = (0..game.rest.len())
        .filter(|&at| is_row(&game.rest[at], &dealt))
        .collect();
    let mut arrived = HashSet::new();
    let mut by_arrivals = Vec::new();
    let mut by_absences = Vec::new();
    for board in rows.chunks_exact(dealt.len()) {
        let mut absent = HashSet::new();
        for (&at, before) in board.iter().zip(&dealt) {
            let before = set_of(before);
            let now = set_of(&game.rest[at]);
            arrived.extend(now.difference(&before));
            absent.extend(before.difference(&now));
        }
        let at = board[board.len() - 1];
        by_arrivals.push(Board {
            at,
            moved: arrived.clone(),
        });
        by_absences.push(Board { at, moved: absent });
    }
    // An absent card may only be covered, so absences count only where nothing else shows a move.
    let shows_cards = rows.iter().any(|&at| count_cards(&game.rest[at]) > 0);
    if arrived.is_empty() && shows_cards {
        by_absences
    } else {
        by_arrivals
    }
}

/// Whether `line` is printed like one of the rows that were `dealt`.
fn is_row(line: &Line, dealt: &[&Line]) -> bool {
    if count_cards(line) > 0 {
        // A row's later words may mark its cards as face up or down.
        return dealt
            .iter()
            .any(|row| first_label(row) == first_label(line));
    }
    let is_a_bare_count = !line.has_words() && line.text.ends_with(char::is_numeric);
    !is_a_bare_count && dealt.iter().any(|row| row.shape == line.shape)
}

fn first_label(line: &Line) -> Option<Label> {
    line.tokens.first().map(|token| token.label)
}

fn set_of(line: &Line) -> HashSet<Card> {
    line.all(Kind::Card).map(card).collect()
}
