//! The first game of a saved transcript, which may have lost its top.

use std::collections::HashSet;

use super::closing::Closing;
use super::follow::Ending;
use super::split::{Printed, Reader};
use super::tokens::count_cards;
use crate::{Finding, FindingKind, Line};

/// How the `first` game ends, as far as a cut in the lines `before` it cannot explain that.
pub(super) fn allow_for_a_cut(
    ending: Ending,
    first: &Printed,
    before: &[Line],
    reader: &Reader,
) -> Ending {
    if first.deal.is_empty() && !has_heading(first, before) {
        unless_proven(ending, first)
    } else if starts_in_play(first, before) {
        unless_right(ending)
    } else if first.deal.first().is_some_and(|line| line.number == 1) {
        unless_next_game(ending, first, reader)
    } else {
        ending
    }
}

fn has_heading(first: &Printed, before: &[Line]) -> bool {
    // The very first line may be only the end of one that is in play.
    let mut whole_lines = before.iter().filter(|line| line.number > 1);
    whole_lines.any(|line| first.rest.iter().all(|later| later.shape != line.shape))
}

/// Whether a move or a piece of a board comes before the deal, which may then be a board too. A
/// whole deck before it is only the shuffle.
fn starts_in_play(first: &Printed, before: &[Line]) -> bool {
    let cards_before: usize = before.iter().map(count_cards).sum();
    let deck: usize = first.deal.iter().map(count_cards).sum();
    let mut with_cards = before.iter().filter(|line| count_cards(line) > 0);
    let comes_again = with_cards
        .any(|line| line.number == 1 || first.rest.iter().any(|later| later.shape == line.shape));
    deck > 0 && comes_again && !cards_before.is_multiple_of(deck)
}

fn unless_right(ending: Ending) -> Ending {
    match ending {
        Ending::Failed(Finding {
            line: Some(line), ..
        }) => Ending::Failed(Finding::unclear(line)),
        ending => ending,
    }
}

/// A game that may have lost its first moves counts only if its total shows that it has not, or if
/// it turns every card.
fn unless_proven(ending: Ending, printed: &Printed) -> Ending {
    if let Ending::Finished(right) = &ending {
        let closing = Closing::new(&printed.rest, right.last_move(), &HashSet::new());
        let face_down = right.game.face_down();
        if face_down == 0 || closing.names_total(face_down) {
            return ending;
        }
    }
    Ending::Failed(Finding::unclear(
        printed.rest.first().map_or(1, |line| line.number),
    ))
}

/// A deal that is all on the very first line may have lost its first words. Then later deals do not look like
/// it, and the next game would seem to be this one going on too long.
fn unless_next_game(ending: Ending, printed: &Printed, reader: &Reader) -> Ending {
    if let Ending::Failed(failure) = &ending
        && failure.kind == FindingKind::LateEnd
        && let Some(line) = failure.line
    {
        let before = printed.rest.partition_point(|other| other.number < line);
        if reader.has_a_deal(&printed.rest[..before]) {
            return Ending::Failed(Finding::unclear(line));
        }
    }
    ending
}
