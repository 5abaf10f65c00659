//! Marking Project 1 by running it: the game, and of a folder also `stats` and the script.
//!
//! | File | Job |
//! |---|---|
//! | `game`, `result_file`, `shown` | The game, the file that it leaves its total in, and the lines to show of it |
//! | `stats_program`, `answer`, `slip` | `stats`, on files whose figures we know |
//! | `script`, `batch`, `oddity` | The script, by what it prints and what it hands to `stats` |
//! | `figure` | Means and deviations as they are printed |

mod answer;
mod batch;
mod figure;
mod game;
mod oddity;
mod result_file;
mod script;
mod shown;
mod slip;
mod stats_program;

use clock::Rules;
use grading::{Check, Needs};

use crate::part::Part;
use crate::session::Session;
use answer::Answer;
use game::GAME;
use script::SCRIPT;
use stats_program::STATS;

const FILES: Check = Check::new("files", Needs::Run, "the names of the three files");

pub(super) const PARTS: [Part; 3] = [GAME, STATS, SCRIPT];

pub(super) fn examine(rules: Rules, session: &mut Session, is_only_game: bool) {
    session.mark_program(
        &GAME,
        &|work, program| game::try_once(rules, work, program),
        |session, program| game::examine(rules, session, program),
    );
    if session.work.is_folder() && !is_only_game {
        examine_other_parts(rules, session);
    }
}

fn examine_other_parts(rules: Rules, session: &mut Session) {
    session.checklist.list(&[FILES]);
    let mut answers = Vec::new();
    session.mark_program(&STATS, &stats_program::try_once, |session, program| {
        answers = Answer::all(session.work, program)?;
        stats_program::examine(session, &answers);
        Ok(())
    });
    session.mark_script(&SCRIPT, &STATS, |session, run| {
        stats_program::excuse_other_usage(session, &answers, run);
        script::examine(rules, session, run);
    });
    session.check_names(FILES);
}
