//! The requirements of Project 1. docs/grading.md says when each holds.

use grading::Check;
use grading::Needs::{HundredsOfGames, Run, Text};
pub(super) use grading::{END, FINISHES, MOVES};

pub(super) const DEAL: Check = Check::new("deal", Text, "the 13 piles after the deal");
pub(super) const DESTINATIONS: Check =
    Check::new("destinations", Text, "the pile that each card goes to");
pub(super) const FACE_UP_LISTS: Check = Check::new(
    "face_up_lists",
    Text,
    "the list of face-up cards after each move",
);
pub(super) const PILE_COUNTS: Check = Check::new(
    "pile_counts",
    Text,
    "each pile's count of face-down cards at the end",
);
pub(super) const TOTAL: Check = Check::new("total", Text, "the total of face-down cards");
pub(super) const WIN_MESSAGE: Check = Check::new("win_message", Text, "\"You won!\" after a win");
pub(super) const FRESH_DEALS: Check = Check::new("fresh_deals", Text, "a new deal in each run");
pub(super) const SHUFFLE: Check = Check::new("shuffle", HundredsOfGames, "the shuffle");
pub(super) const RESULT_FILE: Check = Check::new("result_file", Run, "the file with the total");

/// Those of the game itself.
pub(super) const GAME: [Check; 12] = [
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

pub(super) const STATS_MEAN: Check = Check::new("stats_mean", Run, "the mean from stats");
pub(super) const STATS_DEVIATION: Check =
    Check::new("stats_deviation", Run, "the deviation from stats");
pub(super) const SCRIPT_BATCHES: Check = Check::new(
    "script_batches",
    Run,
    "the script's batches of 5, 100 and 1000",
);
pub(super) const SCRIPT_OUTPUT: Check = Check::new("script_output", Run, "what the script prints");
pub(super) const SCRIPT_FRESH_GAMES: Check = Check::new(
    "script_fresh_games",
    Run,
    "whether the script's games differ",
);
