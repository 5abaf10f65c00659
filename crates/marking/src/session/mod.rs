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

use std::io;
use std::path::Path;

use grading::{COMPILES, Checklist, Finding, FindingKind, Judge};

use crate::control;
use crate::files::File;
use crate::games::Games;
use crate::mark::{Failure, Mark, PartMark, Status};
use crate::part::Part;
use crate::work::{Form, Work};

/// A judge that also knows how its exercise is handed in, and how to try it.
pub trait Exercise: Judge {
    /// All that is handed in, the game first.
    fn parts(&self) -> &'static [Part];

    /// Marks each part. An error means that the work cannot be marked as one student's.
    fn examine(&self, session: &mut Session) -> io::Result<()>;
}

/// The marking of one submission.
pub struct Session<'a> {
    /// What is being marked.
    pub work: &'a Work<'a>,
    /// The marks so far.
    pub checklist: Checklist,
    /// The usual games, once they are played.
    pub games: Games,
    all_parts: &'static [Part],
    parts: Vec<PartMark>,
    failures: Vec<Failure>,
    on_game: &'a dyn Fn(),
}

impl<'a> Session<'a> {
    /// Has `exercise` examine `work`. `on_game` is told of each game that is played.
    pub(crate) fn mark(
        exercise: &dyn Exercise,
        work: &'a Work<'a>,
        on_game: &'a dyn Fn(),
    ) -> io::Result<Mark> {
        let mut session = Self {
            work,
            checklist: exercise.blank().for_runs(),
            games: Games::default(),
            all_parts: exercise.parts(),
            parts: Vec::new(),
            failures: Vec::new(),
            on_game,
        };
        if session.has_sources() {
            session.checklist.list(&[COMPILES]);
        }
        exercise.examine(&mut session)?;
        session.finish()
    }

    fn finish(mut self) -> io::Result<Mark> {
        if self.has_sources() {
            let is_any_built = self.parts.iter().any(|mark| mark.program().is_some());
            let is_any_blocked = self.parts.iter().any(|mark| self.is_blocked_source(mark));
            self.checklist
                .confirm_if(COMPILES, is_any_built && !is_any_blocked);
        }
        // Programs that seed from the clock and run in the same second deal the same games.
        self.checklist.fingerprint = None;
        // A lone part needs no line of its own in the report.
        if self.parts.len() == 1 {
            self.parts.clear();
        }
        let mut mark = Mark {
            checklist: self.checklist,
            parts: self.parts,
            failures: self.failures,
            ..Mark::default()
        };
        mark.keep_games(&self.games, self.work.machine.choices.games)?;
        if mark.checklist.correct().is_none() && !mark.checklist.still_due().is_empty() {
            mark.ask_for_a_look(&self.all_parts[0]);
        }
        Ok(mark)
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

    /// Has `examine` mark `part`, which is `file`. If this machine may be to blame for what that
    /// finds, the part is not seen.
    fn settle(
        &mut self,
        part: &Part,
        file: &Path,
        examine: impl FnOnce(&mut Self) -> io::Result<Status>,
    ) {
        let checklist_before = self.checklist.clone();
        let failures_before = self.failures.len();
        let mut outcome = examine(self);
        if let Ok(status) = &outcome
            && self.has_gone_wrong(part, &checklist_before)
        {
            let sources = self.sources_behind(file, status);
            outcome = control::rule_out_machine(self.work, &sources).and(outcome);
        }
        let status = match outcome {
            Ok(status) => status,
            Err(cause) => {
                self.checklist = checklist_before;
                self.failures.truncate(failures_before);
                self.note_obstacle(file, &cause);
                Status::Blocked
            }
        };
        self.work.symptoms.take();
        self.add_part(part, Some(file), status);
    }

    /// Whether `part` has shown a fault since `before`, or has complained and left a check open.
    fn has_gone_wrong(&self, part: &Part, before: &Checklist) -> bool {
        let has_new_fault = self.checklist.faults().count() > before.faults().count();
        let still_due = self.checklist.still_due();
        let has_open_check = still_due.iter().any(|check| part.checks.contains(check));
        let has_complained = !self.work.symptoms.borrow().complaints.trim().is_empty();
        let may_explain_an_open_check = has_open_check && has_complained;
        has_new_fault || may_explain_an_open_check
    }

    /// The sources whose tools `file` needs. A script needs those of all the programs.
    fn sources_behind(&self, file: &Path, status: &Status) -> Vec<&'a File> {
        let mut sources = Vec::from_iter(self.work.files.get(file));
        let is_script = matches!(status, Status::Ran(None));
        if is_script {
            sources.extend(self.parts.iter().filter_map(|mark| self.file_of(mark)));
        }
        sources
    }

    fn note_obstacle(&mut self, file: &Path, cause: &io::Error) {
        let name = file.file_name().unwrap_or_default().display();
        let cause = if self.work.machine.sandbox.root().forbids_programs() {
            "the temporary folder is mounted noexec; set TMPDIR to another".to_owned()
        } else {
            cause.to_string()
        };
        self.remark(
            FindingKind::CannotRun,
            format!("{name} was not marked: {cause}."),
        );
    }
}
