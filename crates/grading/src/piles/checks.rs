//! The requirements of the exercise. docs/grading.md says when each holds.

#![expect(missing_docs, reason = "each check says what it is")]

use crate::Check;
use crate::Needs::{Run, Text};
pub use crate::{END, FINISHES, MOVES};

pub const START: Check = Check::new("start", Text, "the cards of the first position");
pub const COUNT: Check = Check::new("count", Text, "the number of rounds after the game");
pub const FRESH_STARTS: Check = Check::new("fresh_starts", Text, "a new start in each run");
pub const DEFAULT_CARDS: Check = Check::new("default_cards", Run, "45 cards with no argument");
pub const TAKES_CARDS: Check = Check::new("takes_cards", Run, "a game of 10 cards and one of 496");
pub const REFUSES_NON_TRIANGULAR: Check = Check::new(
    "refuses_non_triangular",
    Run,
    "a message for 5, 12 and 44 cards",
);
pub const REFUSES_TWO_NUMBERS: Check =
    Check::new("refuses_two_numbers", Run, "a message for two numbers");

pub const ALL: [Check; 10] = [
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
