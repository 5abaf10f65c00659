//! What comes of one game, where it stops following the rules.

use std::iter::successors;

use piles::Game;

use super::checks::{END, MOVES};
use super::follow::{Afterwards, Followed, Stray};
use super::position::is_near;
use crate::beside::{self, Compared, MOVES_SHOWN};
use crate::{Finding, FindingKind, Line};

/// With fewer cards, one move that is nearly right may be chance.
const MIN_CARDS: u16 = 10;
/// Piles in a row may take a move each to come in order, and each move may be printed so often.
const MAX_PRINTS_A_MOVE: usize = 3;

pub(super) enum Ending {
    Finished,
    /// Two lists that follow one another by chance, as in a menu.
    NoGame,
    /// It is wrong, or unclear.
    Failed(Finding),
}

/// What is printed after a game's last right position.
pub(super) struct Closing<'a> {
    /// The whole lines with words that are not in play.
    pub(super) last_words: Vec<&'a Line<'a>>,
    /// Whether the program ended by itself after them.
    pub(super) ends_run: bool,
}

impl Ending {
    pub(super) fn of(game: &Followed, closing: &Closing) -> Self {
        let unclear = Self::Failed(Finding::unclear(game.last.last_line));
        if let Some(stray) = game
            .stray
            .as_ref()
            .filter(|_| !game.last.piles.is_on_cycle())
        {
            if is_wrong_move(game, stray) {
                return Self::Failed(wrong_move(game, stray));
            }
            if !game.is_finished() && game.moves > 1 {
                return unclear;
            }
        }
        if game.is_finished() && game.moves > 0 {
            let goes_on_and_on =
                game.repeats > MAX_PRINTS_A_MOVE * (game.last.piles.piles().len() + 1);
            // A game with no staircase ends in a cycle, which a wrong game may meet by chance.
            let has_staircase = game.due.cards().is_triangular();
            let leaves_its_cycle = !has_staircase && game.stray.is_some();
            return if goes_on_and_on || leaves_its_cycle {
                unclear
            } else {
                Self::Finished
            };
        }
        if game.moves <= 1 {
            return Self::NoGame;
        }
        let has_stopped = closing.ends_run || !closing.last_words.is_empty();
        if has_stopped && game.due.cards().is_triangular() {
            return early_end(game, closing).map_or(unclear, Self::Failed);
        }
        unclear
    }
}

fn is_wrong_move(game: &Followed, stray: &Stray) -> bool {
    let last = &game.last.piles;
    let printed = &stray.position.piles;
    if !last.cards().is_triangular() {
        return false;
    }
    if stray.afterwards == Afterwards::PlayResumes {
        return true;
    }
    let has_a_right_move = game.moves > 0 && last.cards().get() >= MIN_CARDS;
    let is_a_game = stray.afterwards == Afterwards::PlayGoesOn || has_a_right_move;
    if is_a_game && is_near(last, printed) {
        return true;
    }
    let keeps_the_cards = game.moves > 1 && printed.cards() == last.cards() && !game.is_finished();
    // The program may print only some of the positions.
    keeps_the_cards && !Game::play(last.clone()).positions().contains(printed)
}

fn wrong_move(game: &Followed, stray: &Stray) -> Finding {
    let printed = stray.position.piles.join(" ");
    let before = game.last.piles.join(" ");
    let due = game.due.join(" ");
    let message = format!("{printed} does not follow from {before}: it should be {due}.");
    let fault = MOVES.fault(FindingKind::WrongMove, stray.position.line, message);
    Finding {
        excerpt: beside::table(&last_moves(game, printed)),
        ..with_replay(fault, game)
    }
}

/// The last right moves of `game`, and then the position that is `printed` in place of the next.
fn last_moves(game: &Followed, printed: String) -> Vec<Compared> {
    let positions = successors(Some(game.start.piles.clone()), |piles| Some(piles.next()));
    let wrong = game.moves + 1;
    let numbered = positions.enumerate().take(wrong + 1);
    let shown = numbered.skip((wrong + 1).saturating_sub(MOVES_SHOWN));
    shown
        .map(|(number, piles)| Compared {
            number,
            printed: if number == wrong {
                printed.clone()
            } else {
                piles.join(" ")
            },
            right: piles.join(" "),
        })
        .collect()
}

fn with_replay(fault: Finding, game: &Followed) -> Finding {
    Finding {
        replay: Some(format!(
            "triangle_piles --start {}",
            game.start.piles.join(",")
        )),
        ..fault
    }
}

/// The staircase, or the right count, shows that the other moves were made but not printed.
fn early_end(game: &Followed, closing: &Closing) -> Option<Finding> {
    let rest = Game::play(game.last.piles.clone());
    let moves = game.moves + rest.moves();
    let mut numbers = closing.last_words.iter().flat_map(|line| line.numbers());
    let has_right_count = numbers.any(|number| (moves..=moves + 1).contains(&(number as usize)));
    if game.skips_to_end || has_right_count {
        return None;
    }
    let last = game.last.piles.join(" ");
    let staircase = rest.cycle()[0].join(" ");
    let message = format!("The game stops at {last}. It should go on to {staircase}.");
    Some(with_replay(
        END.fault(FindingKind::EarlyEnd, game.last.line, message),
        game,
    ))
}
