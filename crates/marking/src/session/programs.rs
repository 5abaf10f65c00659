//! Marking a part that is a program.

use grading::{COMPILES, FindingKind};
use itertools::Itertools;

use super::Session;
use crate::build::{Launch, Program};
use crate::candidates::{self, Candidate};
use crate::files::File;
use crate::mark::Status;
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::search::{self, Attempt, Outcome, Try};
use crate::work::Form;

impl<'a> Session<'a> {
    /// Finds the program that is `part`, with `try_once` to tell among several, and has `examine` mark
    /// it.
    pub(crate) fn mark_program(
        &mut self,
        part: &Part,
        try_once: Try,
        examine: impl FnOnce(&mut Self, &Program) -> Result<(), Obstacle>,
    ) {
        self.checklist.list(part.checks);
        let work = self.work;
        let mut attempts = match &work.form {
            Form::Executable(path, _) => {
                let program = Program {
                    file: path.clone(),
                    launch: Launch::Executable,
                };
                let status = examine(self, &program).map(|()| Status::Ran(Some(program)));
                return self.settle(part, path, status);
            }
            Form::Source(path) => {
                let named = work.files.get(path).map(Candidate::named);
                Vec::from_iter(named.map(|candidate| search::build(work, candidate)))
            }
            Form::Folder => self.search(part, try_once),
        };
        let Some(index) = search::choose(&attempts, *part == self.all_parts[0]) else {
            return self.note_absence(part, &attempts);
        };
        let chosen = attempts.remove(index);
        self.note_choice(part, &chosen, &attempts);
        let file = chosen.candidate.file;
        let status = self.examine(file, chosen.outcome, examine);
        self.settle(part, &file.path, status);
    }

    /// Has the program of `source` examined, if the `outcome` of building it allows that.
    fn examine(
        &mut self,
        source: &File,
        outcome: Outcome,
        examine: impl FnOnce(&mut Self, &Program) -> Result<(), Obstacle>,
    ) -> Result<Status, Obstacle> {
        match outcome {
            Outcome::Built(program, _) => {
                examine(self, &program)?;
                Ok(Status::Ran(Some(program)))
            }
            Outcome::Broken(error) => {
                let message = search::does_not_compile(self.work, source, &error);
                self.checklist
                    .add(COMPILES.fault(FindingKind::DoesNotCompile, None, message));
                Ok(Status::Broken)
            }
            Outcome::Blocked(cause) => Err(cause),
        }
    }

    fn search(&self, part: &Part, try_once: Try) -> Vec<Attempt<'a>> {
        let files = &self.work.files;
        let mut candidates = candidates::programs(files, part, self.all_parts);
        candidates.retain(|candidate| !self.is_taken(candidate.file));
        if candidates.is_empty() {
            // A source that has lost its `main` should still be told so.
            candidates = candidates::named_sources(files, part);
        }
        // A copy, as of an archive that lies beside its unpacked files, is no second program.
        let different = candidates
            .into_iter()
            .unique_by(|one| (one.file.name(), &one.file.text));
        search::try_all(self.work, part, &different.collect_vec(), try_once)
    }

    /// Whether `file` has been marked as an earlier part.
    fn is_taken(&self, file: &File) -> bool {
        self.parts
            .iter()
            .any(|mark| mark.file.as_ref() == Some(&file.path))
    }

    /// Where no name says which of several programs is meant, they may be several students'.
    fn note_choice(&mut self, part: &Part, chosen: &Attempt, others: &[Attempt]) {
        let rivals = others.iter().filter(|other| other.may_be_the_part());
        let rivals = rivals.collect_vec();
        if rivals.is_empty() {
            return;
        }
        let mut message = format!(
            "{} was marked as {}, and not {}.",
            chosen.path().display(),
            part.name,
            cli::join_with_and(rivals.iter().map(|rival| rival.path().display()))
        );
        if !rivals.iter().all(|rival| chosen.outranks(&rival.candidate)) {
            message += " No name says which is meant, so give each file as an argument of its own.";
            self.checklist.withhold_pass();
        }
        self.remark(FindingKind::SeveralPrograms, message);
    }
}
