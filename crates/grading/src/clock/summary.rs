//! What a program that prints no moves says of a game: its last board, its last card or a score.

use clock::Game;

use super::boards::boards;
use super::closing::TOTAL_WORDS;
use super::split::Printed;
use super::tokens::{cards_of, count_cards};
use crate::{Line, Score, once_only};

/// The numbers printed once after the deal.
fn scores<'a>(printed: &Printed<'a>) -> impl Iterator<Item = Score<'a>> {
    once_only(&printed.rest).flat_map(Line::scores)
}

/// Whether a score is the cards turned, or those left.
pub(super) fn has_right_score(printed: &Printed, game: &Game) -> bool {
    scores(printed).any(|score| score.is(game.turned().len()) || score.is(game.face_down()))
}

pub(super) fn has_near_score(printed: &Printed, game: &Game) -> bool {
    let total = game.face_down() as i64;
    scores(printed).any(|score| score.value.abs_diff(total) <= 1 || score.is(game.turned().len()))
}

pub(super) fn names_total(printed: &Printed, game: &Game) -> bool {
    scores(printed).any(|score| score.is(game.face_down()) && TOTAL_WORDS.fit(score.words))
}

pub(super) fn stops_somewhere(printed: &Printed, game: &Game) -> bool {
    moves_made(printed, game).is_some()
}

pub(super) fn stops_at_the_end(printed: &Printed, game: &Game) -> bool {
    moves_made(printed, game) == Some(game.turned().len())
}

/// After how many moves of `game` the printed one stops, going by its last board or its last card.
pub(super) fn moves_made(printed: &Printed, game: &Game) -> Option<usize> {
    moves_by_board(printed, game).or_else(|| moves_by_card(printed, game))
}

fn moves_by_board(printed: &Printed, game: &Game) -> Option<usize> {
    let gone = boards(printed).pop()?.moved;
    if gone.is_empty() {
        return None;
    }
    (1..=game.turned().len()).rfind(|&moves| {
        let mut moved = game.moves().take(moves).filter(|step| step.from != step.to);
        let are_moved_gone = moved.all(|step| gone.contains(&step.card));
        // A board of face-down cards alone also loses those that stay at their pile.
        are_moved_gone
            && gone
                .iter()
                .all(|card| game.turned()[..moves].contains(card))
    })
}

/// The card must be named with the count of moves that it came at.
fn moves_by_card(printed: &Printed, game: &Game) -> Option<usize> {
    let line = once_only(&printed.rest).find(|line| count_cards(line) == 1)?;
    let last = cards_of(std::slice::from_ref(line))[0];
    let moves = 1 + game.turned().iter().position(|&card| card == last)?;
    scores(printed)
        .any(|score| score.is(moves))
        .then_some(moves)
}
