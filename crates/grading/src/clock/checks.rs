//! The requirements of the game. docs/grading.md says when each holds.

#![expect(missing_docs, reason = "each check says what it is")]

use crate::Check;
use crate::Needs::{HundredsOfGames, Run, Text};
pub use crate::{END, FINISHES, MOVES};

pub const DEAL: Check = Check::new("deal", Text, "the 13 piles after the deal");
pub const DESTINATIONS: Check = Check::new("destinations", Text, "the pile that each card goes to");
pub const FACE_UP_LISTS: Check = Check::new(
    "face_up_lists",
    Text,
    "the list of face-up cards after each move",
);
pub const PILE_COUNTS: Check = Check::new(
    "pile_counts",
    Text,
    "each pile's count of face-down cards at the end",
);
pub const TOTAL: Check = Check::new("total", Text, "the total of face-down cards");
pub const WIN_MESSAGE: Check = Check::new("win_message", Text, "\"You won!\" after a win");
pub const FRESH_DEALS: Check = Check::new("fresh_deals", Text, "a new deal in each run");
pub const SHUFFLE: Check = Check::new("shuffle", HundredsOfGames, "the shuffle");
pub const RESULT_FILE: Check = Check::new("result_file", Run, "the file with the total");

/// Those of the game itself.
pub const GAME: [Check; 12] = [
    DEAL,
    MOVES,
    DESTINATIONS,
    FACE_UP_LISTS,
    END,
    PILE_COUNTS,
    TOTAL,
    WIN_MESSAGE,
    FRESH_DEALS,
    SHUFFLE,
    FINISHES,
    RESULT_FILE,
];
