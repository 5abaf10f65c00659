//! Judging what another program printed, by replaying its starts. docs/grading.md has the method.

mod ending;
mod format;
mod games;
mod numbers;
mod runs;
#[cfg(test)]
mod tests;
mod track;
mod view;

use grading::Needs::{Run, Text};
use grading::{Check, Checklist, END, FINISHES, Judge, MOVES, Session, Transcript};

use format::Format;
use games::Games;

const START: Check = Check::new(
    "start",
    Text,
    "the number of cards, announced before the game",
);
const COUNT: Check = Check::new("count", Text, "the number of rounds, after the game");
const FRESH_STARTS: Check = Check::new("fresh_starts", Text, "a new start in each run");
const DEFAULT_CARDS: Check = Check::new("default_cards", Run, "45 cards with no argument");
const TAKES_CARDS: Check = Check::new("takes_cards", Run, "a game of 10 cards and one of 496");
const REFUSES_NON_TRIANGULAR: Check = Check::new(
    "refuses_non_triangular",
    Run,
    "a message for 5, 12 and 44 cards",
);
const REFUSES_TWO_NUMBERS: Check =
    Check::new("refuses_two_numbers", Run, "a message for two numbers");
const CHECKS: [Check; 10] = [
    START,
    MOVES,
    END,
    COUNT,
    FRESH_STARTS,
    FINISHES,
    DEFAULT_CARDS,
    TAKES_CARDS,
    REFUSES_NON_TRIANGULAR,
    REFUSES_TWO_NUMBERS,
];

/// The exercise, as the judge of programs that were written for it.
///
/// ```
/// use grading::{Judge, Transcript};
///
/// let transcript = Transcript::new("5 1\n4 2\n3 2 1\nRounds: 3\n".to_owned()).unwrap();
/// assert_eq!(triangle_piles::Rules.verify(&transcript).correct(), Some(true));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules;

impl Judge for Rules {
    fn blank(&self) -> Checklist {
        Checklist::new(&CHECKS)
    }

    fn verify(&self, transcript: &Transcript) -> Checklist {
        let mut checklist = self.blank();
        Games::judge((transcript, &Format::of(transcript)), &mut checklist);
        checklist
    }

    fn examine(&self, session: &mut Session) -> std::io::Result<()> {
        runs::examine(session)
    }
}
