//! What is printed with each move: the pile that the card goes to, and the cards face up there.

use cards::Card;
use grading::{Evidence, Fit, Kind, Line, Observation, PlainWords, Token, hash, once_only};
use itertools::Itertools;

use super::checks::{DESTINATIONS, FACE_UP_LISTS};
use super::notation::card;
use crate::game::Game;

const FACE_UP: PlainWords = PlainWords {
    key: "up faceup",
    filler: "are at cards face in now on pile the there this",
};
/// More lines than this after a move are a board.
const MOST_LINES: usize = 8;

/// Which number or word of a move's `lines` is the pile of the card turned in move `index`.
pub(super) fn add_destination(game: &Game, index: usize, lines: &[Line], evidence: &mut Evidence) {
    let turned = game.turned()[index];
    let pile = turned.rank.number();
    let piles = game.centre();
    let lines = if lines.len() > MOST_LINES {
        &lines[..1]
    } else {
        lines
    };
    for line in once_only(lines) {
        let tokens: Vec<_> = line
            .tokens
            .iter()
            .filter(|token| token.kind != Kind::Card)
            .take(8)
            .collect();
        for (place, token) in tokens.iter().enumerate() {
            let printed = token.value as usize;
            let slot = hash([line.shape, tokens.len() as u64, place as u64]);
            // A word is the rank itself. Numbers may wrap around, as with the centre as pile 0.
            let is_numbered_from = |first: usize| match token.kind {
                Kind::Name => printed == pile,
                _ => printed <= piles + 1 && (printed + first) % piles == pile % piles,
            };
            let is_hour = if pile == piles {
                printed + 1 >= piles
            } else {
                printed == pile % (piles - 1)
            };
            let fits = [
                is_numbered_from(0),
                is_numbered_from(1),
                is_numbered_from(2),
                is_hour,
            ];
            for (reading, fits) in fits.into_iter().enumerate() {
                let fit = if fits { Fit::Right } else { Fit::Far };
                // Below 10, so that one number is never proof.
                let right = pile as u64 % 10;
                evidence.add(
                    Observation {
                        reading,
                        ..Observation::new(slot, right, fit)
                    },
                    || {
                        let named = &line.text[token.span.clone()];
                        let own = if reading < 3 {
                            (piles + pile - reading) % piles
                        } else {
                            pile
                        };
                        let own = if own == 0 && reading == 0 { piles } else { own };
                        let message =
                            format!("{turned:#} is sent to pile {named}, but its pile is {own}.");
                        DESTINATIONS.fault("wrong_destination", line.number, message)
                    },
                );
            }
        }
    }
}

/// Which list in a move's `lines` is the cards face up where move `index` ends.
pub(super) fn add_face_up_list(game: &Game, index: usize, lines: &[Line], evidence: &mut Evidence) {
    let turned = game.turned()[index];
    let right: Vec<Card> = game.face_up_at(turned.rank.number(), index + 1).collect();
    // A list of one cannot be told from the card turned.
    if right.len() < 2 {
        return;
    }
    for line in lines {
        let has_turned = |list: &&[Token]| list.iter().any(|token| card(token) == turned);
        for list in line.lists(Kind::Card).filter(has_turned) {
            let printed: Vec<Card> = list.iter().map(card).collect();
            let fit = if printed.iter().any(|card| !right.contains(card)) {
                Fit::Other
            } else if right.iter().all(|card| printed.contains(card)) {
                Fit::Right
            } else {
                Fit::Far
            };
            let words = &line.text[..list[0].span.start];
            let is_named =
                words.contains("cards") && line.number > lines[0].number && FACE_UP.fit(words);
            let seen = Observation::new(hash([line.shape, list[0].label]), index as u64 % 10, fit);
            evidence.add(Observation { is_named, ..seen }, || {
                let (printed, right) = (printed.iter().format(" "), right.iter().format(" "));
                let message = format!("The face-up cards are given as {printed:#}, not {right:#}.");
                FACE_UP_LISTS.fault("wrong_face_up_list", line.number, message)
            });
        }
    }
}
