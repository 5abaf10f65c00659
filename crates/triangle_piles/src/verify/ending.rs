//! What comes of one game, where it stops following the rules.

use grading::{END, Finding, Line, MOVES};

use super::track::{Sequel, Track};
use super::view::{Position, is_near};
use crate::game::Game;

/// One near move of fewer cards may be chance.
const FEWEST_CARDS: u16 = 10;

pub(super) enum Ending {
    Finished,
    /// Two lists that follow one another by chance, as in a menu.
    NoGame,
    /// It is wrong, or unclear.
    Failed(Finding),
}

impl Ending {
    /// `last_words` are the whole lines after `game` that are not seen in play. `ends_run` says that
    /// the program ended by itself after them.
    pub(super) fn of(game: &Track, last_words: &[&Line], ends_run: bool) -> Self {
        let unclear = || Self::Failed(Finding::unclear(game.last.last_line));
        if let Some((stray, sequel)) = &game.stray
            && !game.last.piles.is_on_cycle()
        {
            if is_wrong_move(game, stray, *sequel) {
                return wrong_move(game, stray);
            } else if !game.is_finished() && game.moves > 1 {
                return unclear();
            }
        }
        // Piles in a row may take a move each to come in order, and each may be printed thrice.
        let goes_on_and_on = game.repeats > 3 * (game.last.piles.piles().len() + 1);
        if game.is_finished() && game.moves > 0 {
            if goes_on_and_on {
                unclear()
            } else {
                Self::Finished
            }
        } else if game.moves <= 1 {
            Self::NoGame
        } else if (ends_run || !last_words.is_empty()) && game.next.cards().is_triangular() {
            early_end(game, last_words).map_or_else(unclear, Self::Failed)
        } else {
            unclear()
        }
    }
}

fn is_wrong_move(game: &Track, stray: &Position, sequel: Sequel) -> bool {
    let last = &game.last.piles;
    let is_a_game =
        sequel == Sequel::GoesOn || game.moves > 0 && last.cards().get() >= FEWEST_CARDS;
    let is_a_slip = game.moves > 1 && stray.piles.cards() == last.cards() && !game.is_finished();
    // The program may print only some of the positions.
    let comes_later = || Game::play(last.clone()).positions().contains(&stray.piles);
    last.cards().is_triangular()
        && (sequel == Sequel::Resumes
            || is_a_game && is_near(last, &stray.piles)
            || is_a_slip && !comes_later())
}

fn wrong_move(game: &Track, stray: &Position) -> Ending {
    let [printed, before, right] =
        [&stray.piles, &game.last.piles, &game.next].map(|piles| piles.join(" "));
    let line = game.last.line;
    let message =
        format!("{printed} does not follow from {before} on line {line}: it should be {right}.");
    Ending::Failed(MOVES.fault("wrong_move", stray.line, message))
}

/// The staircase, or the right count, shows that the other moves were made but not printed.
fn early_end(game: &Track, last_words: &[&Line]) -> Option<Finding> {
    let rest = Game::play(game.last.piles.clone());
    let moves = game.moves + rest.moves();
    let mut numbers = last_words.iter().flat_map(|line| line.numbers());
    if game.skips_to_end || numbers.any(|number| (moves..=moves + 1).contains(&(number as usize))) {
        return None;
    }
    let [last, staircase] = [&game.last.piles, &rest.cycle()[0]].map(|piles| piles.join(" "));
    let message = format!("The game stops at {last}. It should go on to {staircase}.");
    Some(END.fault("early_end", game.last.line, message))
}
