//! Marking one student's work, part by part.
//!
//! | File | Job |
//! |---|---|
//! | `programs` | Marking a part that is a program |
//! | `scripts` | Marking a part that is a script |
//! | `names` | What is said of parts that are absent or misnamed |
//! | `runs` | Playing the games, and the checks that both exercises make of them |

mod names;
mod programs;
mod runs;
mod scripts;

use std::collections::HashMap;
use std::path::Path;

use grading::{COMPILES, Check, Checklist, Finding, FindingKind};

use crate::build::{Program, Recipe, command_for};
use crate::files::File;
use crate::games::PlayedGames;
use crate::includes::Miscased;
use crate::mark::{Failure, Mark, PartMark, Status};
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::prologue::Prologue;
use crate::work::{Form, Work};

/// The marking of one submission.
pub(crate) struct Session<'a> {
    /// What is being marked.
    pub(crate) work: &'a Work<'a>,
    /// The marks so far.
    pub(crate) checklist: Checklist,
    /// The usual games, once they are played.
    pub(crate) games: PlayedGames,
    all_parts: &'static [Part],
    parts: Vec<PartMark>,
    failures: Vec<Failure>,
    deciding_lines: HashMap<Check, Vec<String>>,
    on_game: &'a dyn Fn(),
}

impl<'a> Session<'a> {
    /// `blank` has the checks of the game. `on_game` is told of each game that is played.
    pub(crate) fn new(
        work: &'a Work<'a>,
        blank: Checklist,
        all_parts: &'static [Part],
        on_game: &'a dyn Fn(),
    ) -> Self {
        let mut session = Self {
            work,
            checklist: blank.for_runs(),
            games: PlayedGames::default(),
            all_parts,
            parts: Vec::new(),
            failures: Vec::new(),
            deciding_lines: HashMap::new(),
            on_game,
        };
        if session.has_sources() {
            session.checklist.list(&[COMPILES]);
        }
        if let Some(Miscased { written, right }) = &work.miscased {
            let message = format!(
                "\"{written}\" is included, but the file is \"{right}\", so this would not compile on Linux. It was marked with the letter case put right."
            );
            session.remark(FindingKind::LetterCase, message);
        }
        session
    }

    pub(crate) fn finish(mut self) -> Result<Mark, Obstacle> {
        if self.has_sources() {
            let is_any_built = self.parts.iter().any(|mark| mark.program().is_some());
            let is_any_blocked = self.parts.iter().any(|mark| self.is_blocked_source(mark));
            self.checklist
                .confirm_if(COMPILES, is_any_built && !is_any_blocked);
        }
        // Programs that seed from the clock and run in the same second deal the same games.
        self.checklist.fingerprint = None;
        let recipes = self
            .parts
            .iter()
            .filter_map(|mark| self.recipe_for(mark))
            .collect();
        // A lone file is named in the report's first line.
        if !self.work.is_folder() && self.game().is_some() {
            self.parts.clear();
        }
        let mut mark = Mark {
            checklist: self.checklist,
            parts: self.parts,
            failures: self.failures,
            deciding_lines: self.deciding_lines,
            prologues: Prologue::all_in(&self.work.files),
            recipes,
            ..Mark::default()
        };
        mark.keep_games(&self.games, self.work.machine.choices.games)?;
        mark.ask_for_a_look(&self.all_parts[0]);
        Ok(mark)
    }

    fn recipe_for(&self, mark: &PartMark) -> Option<Recipe> {
        let was_compiled = matches!(mark.status, Status::Broken | Status::Ran(Some(_)));
        let source = self.file_of(mark).filter(|_| was_compiled)?;
        Some(Recipe {
            command: command_for(source, mark.program(), &self.work.files),
            tool: self.work.machine.tool_for(source)?,
        })
    }

    /// Keeps the `lines` by which a person can decide these `checks`, should any stay open.
    pub(crate) fn show(&mut self, checks: &[Check], lines: &[String]) {
        for &check in checks {
            self.deciding_lines.insert(check, lines.to_vec());
        }
    }

    /// The program that was marked as the game.
    pub(crate) fn game(&self) -> Option<&Program> {
        self.parts.first()?.program()
    }

    fn has_sources(&self) -> bool {
        !matches!(self.work.form, Form::Executable(..))
    }

    fn is_blocked_source(&self, mark: &PartMark) -> bool {
        let is_source = self.file_of(mark).and_then(File::language).is_some();
        is_source && matches!(mark.status, Status::Blocked)
    }

    fn file_of(&self, mark: &PartMark) -> Option<&'a File> {
        self.work.files.get(mark.file.as_ref()?)
    }

    fn remark(&mut self, kind: FindingKind, message: String) {
        self.checklist.add(Finding::remark(kind, None, message));
    }

    fn add_part(&mut self, part: &Part, file: Option<&Path>, status: Status) {
        self.parts.push(PartMark {
            part: *part,
            file: file.map(Path::to_owned),
            status,
        });
    }

    /// Notes the `outcome` of marking `part`, which is `file`. A run that meets an obstacle is never
    /// judged, so whatever was found before it stands.
    fn settle(&mut self, part: &Part, file: &Path, outcome: Result<Status, Obstacle>) {
        let status = outcome.unwrap_or_else(|obstacle| {
            self.note_obstacle(file, obstacle);
            Status::Blocked
        });
        self.add_part(part, Some(file), status);
    }

    fn note_obstacle(&mut self, file: &Path, mut obstacle: Obstacle) {
        if self.work.machine.sandbox.root().forbids_programs() {
            obstacle = Obstacle::ProgramsForbidden;
        }
        let name = file.file_name().unwrap_or_default().display();
        self.checklist.withhold_pass();
        self.remark(
            FindingKind::CannotRun,
            format!("{name} was not marked: {obstacle}."),
        );
    }
}
