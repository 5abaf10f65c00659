//! The requirements of the game. docs/grading.md says when each holds.

use grading::Check;
use grading::Needs::{HundredsOfGames, Run, Text};
pub(crate) use grading::{END, FINISHES, MOVES};

pub(crate) const DEAL: Check = Check::new("deal", Text, "the 13 piles after the deal");
pub(crate) const DESTINATIONS: Check =
    Check::new("destinations", Text, "the pile that each card goes to");
pub(crate) const FACE_UP_LISTS: Check = Check::new(
    "face_up_lists",
    Text,
    "the list of face-up cards after each move",
);
pub(crate) const PILE_COUNTS: Check = Check::new(
    "pile_counts",
    Text,
    "each pile's count of face-down cards at the end",
);
pub(crate) const TOTAL: Check = Check::new("total", Text, "the total of face-down cards");
pub(crate) const WIN_MESSAGE: Check = Check::new("win_message", Text, "\"You won!\" after a win");
pub(crate) const FRESH_DEALS: Check = Check::new("fresh_deals", Text, "a new deal in each run");
pub(crate) const SHUFFLE: Check = Check::new("shuffle", HundredsOfGames, "the shuffle");
pub(crate) const RESULT_FILE: Check = Check::new("result_file", Run, "the file with the total");

/// Those of the game itself.
pub(crate) const GAME: [Check; 12] = [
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
