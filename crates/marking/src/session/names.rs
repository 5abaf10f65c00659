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
        self.add_part(part, None, Status::Absent);
        let has_source = self.work.files.own().any(|file| file.language().is_some());
        let mut likely = attempts.iter().filter(|attempt| attempt.is_likely());
        let message = match likely.find_map(obstacle_of) {
            Some(obstacle) => format!("No program does the job of {}. {obstacle}", part.name),
            // The check of the names says so.
            None if part.is_name_required && has_source => return,
            None => self.lack_of_programs(),
        };
        self.remark(FindingKind::NoProgram, message);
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
        None => format!("{} is not handed in", mark.part.name),
    }
}

/// What kept `attempt` from showing which job it does.
fn obstacle_of(attempt: &Attempt) -> Option<String> {
    let path = attempt.path();
    match &attempt.outcome {
        Outcome::Broken(error) => Some(search::does_not_compile(path, error)),
        Outcome::Blocked(cause) => Some(format!("{} cannot be tried: {cause}", path.display())),
        Outcome::Built(_, Some(Trial::Failed)) => {
            Some(format!("{} fails when it is tried.", path.display()))
        }
        Outcome::Built(..) => None,
    }
}
