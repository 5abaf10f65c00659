//! The first game of a saved transcript, which may have lost its top.

use std::collections::HashSet;

use super::closing::Closing;
use super::follow::Ending;
use super::split::{Printed, Reader};
use super::tokens::count_cards;
use crate::{Finding, FindingKind, Line, Transcript};

/// How the `first` game ends, as far as a cut in the lines `before` it cannot explain that.
pub(super) fn allow_for_a_cut(
    ending: Ending,
    first: &Printed,
    before: &[Line],
    reader: &Reader,
) -> Ending {
    let transcript = reader.transcript;
    let is_deal_on_top = first
        .deal
        .first()
        .is_some_and(|line| transcript.may_start_within(line.number));
    if first.deal.is_empty() && !has_heading(first, before, transcript) {
        unless_proven(ending, first)
    } else if starts_in_play(first, before, transcript) {
        without_blame(ending)
    } else if is_deal_on_top {
        unless_next_game(ending, first, reader)
    } else {
        ending
    }
}

fn has_heading(first: &Printed, before: &[Line], transcript: &Transcript) -> bool {
    before
        .iter()
        .any(|line| !may_be_of_play(line, first, transcript))
}

/// Whether a move or a piece of a board comes `before` the deal, which may then be a board too.
fn starts_in_play(first: &Printed, before: &[Line], transcript: &Transcript) -> bool {
    if first.deal.is_empty() {
        return false;
    }
    let cards_in = |lines: &[Line]| -> usize { lines.iter().map(count_cards).sum() };
    // A program may print the deck before it deals, once or twice.
    let are_whole_decks = cards_in(before).is_multiple_of(cards_in(&first.deal));
    let mut with_cards = before.iter().filter(|line| count_cards(line) > 0);
    !are_whole_decks && with_cards.any(|line| may_be_of_play(line, first, transcript))
}

/// Whether `line` is printed again as the `game` is played, or has lost the words that would tell.
fn may_be_of_play(line: &Line, game: &Printed, transcript: &Transcript) -> bool {
    let comes_again = game.rest.iter().any(|later| later.shape == line.shape);
    comes_again || transcript.may_start_within(line.number)
}

/// Turns a fault into a line that cannot be followed.
fn without_blame(ending: Ending) -> Ending {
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
