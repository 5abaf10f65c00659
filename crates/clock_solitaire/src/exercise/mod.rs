//! Marking Project 1 by running it: the game, and of a folder also `stats` and the script.

mod figure;
mod game;
mod result_file;
mod script;
mod stats_program;

use std::io;

use grading::{Check, Needs};
use marking::{Exercise, Part, Session};

use crate::rules::Rules;
use game::GAME;
use script::SCRIPT;
use stats_program::STATS;

const FILES: Check = Check::new("files", Needs::Run, "the names of the three files");

impl Exercise for Rules {
    fn parts(&self) -> &'static [Part] {
        &[GAME, STATS, SCRIPT]
    }

    fn examine(&self, session: &mut Session) -> io::Result<()> {
        let rules = *self;
        session.mark_program(
            &GAME,
            &|work, program| game::try_once(rules, work, program),
            &|session, program| game::examine(rules, session, program),
        )?;
        if session.work.is_folder() {
            session.checklist.list(&[FILES]);
            session.mark_program(&STATS, &stats_program::try_once, &stats_program::examine)?;
            session.mark_script(&SCRIPT, &STATS, &|session, run| {
                script::examine(rules, session, run)
            });
            session.check_names(FILES);
        }
        Ok(())
    }
}
