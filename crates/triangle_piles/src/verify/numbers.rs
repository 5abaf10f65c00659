//! The numbers printed once a game: the cards announced before it, and the count after it.

use grading::{Evidence, Fit, Line, Observation, PlainWords, once_only};

use super::format::Format;
use super::track::{Track, is_staircase};
use super::view::is_within;
use super::{COUNT, START};
use crate::count::CardCount;

const CARDS: PlainWords = PlainWords {
    key: "cards",
    filler: "a dealing game in number of play playing starting the total using with",
};
const MOVES_MADE: PlainWords = PlainWords {
    key: "rounds moves steps turns iterations times",
    filler: "after completed done final finished game in it made needed number of over played reached solved \
             taken the this to took total was were finish complete",
};

/// `opening` has the lines that introduce `game`.
pub(super) fn add_cards(game: &Track, opening: &[Line], evidence: &mut Evidence) {
    let cards = u32::from(game.start.piles.cards().get());
    for line in once_only(opening) {
        for (slot, printed, words) in line.described_numbers() {
            // `52 cards` may be the deck that they are taken from, and a few moves may be chance.
            let is_triangular = CardCount::new(printed.into()).is_ok_and(CardCount::is_triangular);
            let fit = match printed == cards {
                true => Fit::Right,
                false if is_triangular && game.moves >= 4 => Fit::Far,
                false => Fit::Other,
            };
            let seen = Observation::new(slot, cards.into(), fit);
            evidence.add(
                Observation {
                    is_named: CARDS.fit(words),
                    ..seen
                },
                || {
                    let message = format!(
                        "The first position has {cards} cards, but {printed} are announced."
                    );
                    START.fault("wrong_start", game.start.line, message)
                },
            );
        }
    }
}

/// The count may be of moves or of positions, and may take in moves that change nothing.
pub(super) fn add_count(
    game: &Track,
    [opening, closing]: [&[Line]; 2],
    format: &Format,
    evidence: &mut Evidence,
) {
    let moves = game.moves + usize::from(!is_staircase(&game.last.piles));
    let most = moves + 1 + game.repeats;
    for line in once_only(closing).filter(|line| format.is_boundary(line)) {
        for (slot, value, words) in line.described_numbers() {
            let printed = value as usize;
            let fit = match printed {
                _ if (moves..=most).contains(&printed) => Fit::Right,
                _ if printed + 1 == moves && game.is_listed => Fit::Other,
                _ if printed == most + 1 && may_start_earlier(game, opening) => Fit::Other,
                _ if printed.abs_diff(moves) <= 4 => Fit::Near,
                _ => Fit::Far,
            };
            let seen = Observation {
                offset: Some(printed as i64 - moves as i64),
                is_named: MOVES_MADE.fit(words),
                ..Observation::new(slot, moves as u64, fit)
            };
            evidence.add(seen, || {
                let right = format!("{moves} (moves) or {} (positions)", moves + 1);
                let message = format!("The count is given as {printed}, but it should be {right}.");
                COUNT.fault("wrong_count", line.number, message)
            });
        }
    }
}

/// Whether the numbers before the start hold a position that leads to it, in some other layout.
fn may_start_earlier(game: &Track, opening: &[Line]) -> bool {
    let mut numbers: Vec<u16> = opening
        .iter()
        .flat_map(Line::numbers)
        .flat_map(u16::try_from)
        .collect();
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    game.start
        .piles
        .predecessors()
        .any(|before| is_within(before.piles(), &numbers))
}
