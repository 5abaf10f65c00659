//! What is said of parts that are absent or misnamed.

use grading::{Check, FindingKind};
use itertools::Itertools;

use super::Session;
use crate::candidates::{self, Standing};
use crate::files::File;
use crate::mark::{PartMark, Status};
use crate::part::Part;
use crate::search::{self, Attempt, Outcome, Trial};

/// A report lists so many of a folder's files.
const MAX_LISTED: usize = 5;

impl Session<'_> {
    /// Makes `check` hold if each part is there under its own name.
    pub(crate) fn check_names(&mut self, check: Check) {
        let misnamed = self.parts.iter().filter(|mark| !self.has_its_name(mark));
        let complaints = misnamed.map(complaint_about).collect_vec();
        if complaints.is_empty() {
            return self.checklist.confirm(check);
        }
        let is_absent = |mark: &PartMark| matches!(mark.status, Status::Absent);
        if self.game().is_some() && self.parts.iter().any(is_absent) {
            let advice = "Some parts are not there. If only the game is due yet, give --only game.";
            self.remark(FindingKind::NoProgram, advice.to_owned());
        }
        let message = format!("{}.", complaints.join("; "));
        self.checklist
            .add(check.fault(FindingKind::MissingFile, None, message));
    }

    /// A source with the part's name is enough, since another may hold only the `main` for it.
    fn has_its_name(&self, mark: &PartMark) -> bool {
        let files = &self.work.files;
        let has_named_source = !candidates::named_sources(files, &mark.part).is_empty();
        let scripts = candidates::scripts(files, &mark.part);
        let marked = scripts
            .iter()
            .find(|script| Some(&script.file.path) == mark.file.as_ref());
        let is_named_script = marked.is_some_and(|script| script.standing == Standing::Named);
        has_named_source || is_named_script
    }

    /// Notes that none of the `attempts` was taken for `part`, and why.
    pub(super) fn note_absence(&mut self, part: &Part, attempts: &[Attempt]) {
        let has_source = self.work.files.own().any(|file| file.language().is_some());
        let is_the_game = *part == self.all_parts[0];
        let accounts = attempts
            .iter()
            .filter_map(|attempt| self.account_of(attempt, is_the_game));
        let accounts = accounts.take(MAX_LISTED).join(" ");
        if !accounts.is_empty() {
            self.add_part(part, None, Status::Unrecognised);
            let message = format!(
                "No program was seen to do the job of {}. {accounts}",
                part.name
            );
            return self.remark(FindingKind::NoProgram, message);
        }
        self.add_part(part, None, Status::Absent);
        // Otherwise the check of the names says so.
        if !part.is_name_required || !has_source {
            self.remark(FindingKind::NoProgram, self.lack_of_programs());
        }
    }

    /// What came of an `attempt` that might have been the part.
    fn account_of(&self, attempt: &Attempt, is_the_game: bool) -> Option<String> {
        let file = attempt.candidate.file;
        let path = file.path.display();
        if attempt.candidate.standing >= Standing::Test {
            return None;
        }
        match (&attempt.outcome, &attempt.run) {
            (Outcome::Broken(error), _) => Some(search::does_not_compile(self.work, file, error)),
            (Outcome::Blocked(cause), _) => Some(format!("{path} cannot be tried: {cause}.")),
            (Outcome::Built(_, Some(Trial::Failed)), Some(run)) => {
                let excuse = run.excuse().map(|excuse| format!(" {excuse}"));
                Some(format!(
                    "{path} {}.{}",
                    run.ending(),
                    excuse.unwrap_or_default()
                ))
            }
            (Outcome::Built(_, Some(Trial::Unfollowed | Trial::Idle)), Some(run))
                if is_the_game =>
            {
                let excuse = run.excuse().map(|excuse| format!(" {excuse}"));
                Some(format!(
                    "{path} prints no game that can be followed.{}",
                    excuse.unwrap_or_default()
                ))
            }
            (Outcome::Built(..), _) => None,
        }
    }

    fn lack_of_programs(&self) -> String {
        let files = self.work.files.own().take(MAX_LISTED);
        let names = files.map(File::name).join(", ");
        let mut message = "The folder has no program in C, C++, Python or Java".to_owned();
        if !names.is_empty() {
            message += &format!(", only {names}");
        }
        message + "."
    }
}

fn complaint_about(mark: &PartMark) -> String {
    match &mark.file {
        Some(file) => format!("{} should be called {}", file.display(), mark.part.name),
        None if matches!(mark.status, Status::Unrecognised) => {
            format!("{} was not found", mark.part.name)
        }
        None => format!("{} is not handed in", mark.part.name),
    }
}
