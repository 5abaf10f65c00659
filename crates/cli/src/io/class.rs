//! The report of `check` and both `verify`s: a verdict a file, a tally, and which files are alike.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::message::complain;
use super::report::Report;
use super::terminal::Style;
use super::text::{join_with_and, printable};

/// The end of a grading subcommand's help, before its examples.
#[macro_export]
macro_rules! grading_help {
    ($examples:literal) => {
        concat!(
            "Exit status: 1 if a file cannot be read, else 3 if one is rejected, else 4 if one\n",
            "has no verdict, else 0.\n\n",
            $examples
        )
    };
}

/// What a judge reports of one file.
pub trait Judged: Serialize + Sized {
    /// What the files hold: `games` or `results`.
    const NOUN: &str;

    /// `None` for no verdict.
    fn passed(&self) -> Option<bool>;

    /// Equal for files that hold the same games. `None` if chance could explain that.
    fn fingerprint(&self) -> Option<u64>;

    /// The verdict in words, and then a line for each detail.
    fn lines(&self) -> Vec<String>;

    /// What ends the report on a whole `class`.
    fn overview(_class: &[&Self]) -> Vec<String> {
        Vec::new()
    }
}

/// What came of one file, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Passed,
    Open,
    Rejected,
    /// It could not be read or run.
    Error,
}

/// One file's verdict, and the `details` behind it.
#[derive(Serialize)]
pub(crate) struct Grade<J> {
    pub(crate) file: String,
    #[serde(skip)]
    pub(crate) verdict: Verdict,
    #[serde(flatten)]
    pub(crate) details: J,
}

impl<J: Judged> Grade<J> {
    fn name(&self) -> &str {
        if self.file == "-" { "stdin" } else { &self.file }
    }
}

/// The verdicts on some files, under the `Rules` that the flags chose.
#[derive(Serialize)]
pub struct ClassReport<J, Rules> {
    pub(crate) files: Vec<Grade<J>>,
    /// The groups of files that hold the same games.
    alike: Vec<Vec<String>>,
    #[serde(flatten)]
    rules: Rules,
}

impl<J: Judged, Rules> ClassReport<J, Rules> {
    /// A file that could not be judged gets its error at once, and `blank` as its details. It
    /// should not cost a class its other verdicts.
    pub fn new<'a>(
        outcomes: impl Iterator<Item = (&'a Path, Result<J>)>,
        blank: impl Fn(String) -> J,
        rules: Rules,
    ) -> Self {
        let mut files = Vec::new();
        let mut groups: BTreeMap<u64, Vec<String>> = BTreeMap::new();
        for (path, outcome) in outcomes {
            let verdict = match outcome.as_ref().map(J::passed) {
                Ok(Some(true)) => Verdict::Passed,
                Ok(None) => Verdict::Open,
                Ok(Some(false)) => Verdict::Rejected,
                Err(_) => Verdict::Error,
            };
            let details = outcome.unwrap_or_else(|error| {
                complain(&error);
                blank(format!("{error:#}"))
            });
            let grade = Grade { file: path.to_string_lossy().into_owned(), verdict, details };
            if let Some(fingerprint) = grade.details.fingerprint() {
                groups.entry(fingerprint).or_default().push(grade.name().to_owned());
            }
            files.push(grade);
        }
        let mut alike: Vec<Vec<String>> =
            groups.into_values().filter(|all| all.len() > 1).collect();
        alike.sort_by_key(|names| files.iter().position(|grade| grade.name() == names[0]));
        Self { files, alike, rules }
    }

    fn tally(&self) -> String {
        let [passed, rejected, open, errors] =
            [Verdict::Passed, Verdict::Rejected, Verdict::Open, Verdict::Error]
                .map(|verdict| self.files.iter().filter(|grade| grade.verdict == verdict).count());
        let errors = if errors > 0 { format!(", {errors} unreadable") } else { String::new() };
        let files = self.files.len();
        format!(
            "{files} files: {passed} passed, {rejected} rejected, {open} with no verdict{errors}"
        )
    }
}

/// The lines of the report on the file called `name`.
pub(crate) fn lines_of(name: &str, details: &impl Judged) -> Vec<String> {
    let mut lines: Vec<String> = details.lines().iter().map(|line| format!("  {line}")).collect();
    lines[0] = format!("{name}: {}", lines[0].trim_start());
    lines.iter().map(|line| printable(line)).collect()
}

impl<J: Judged, Rules: Serialize> Report for ClassReport<J, Rules> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let judged = self.files.iter().filter(|grade| grade.verdict != Verdict::Error);
        let mut lines: Vec<String> =
            judged.flat_map(|grade| lines_of(grade.name(), &grade.details)).collect();
        if self.files.len() > 1 {
            lines.extend([String::new(), self.tally()]);
            for names in &self.alike {
                lines.push(format!("{} hold the same {}.", join_with_and(names), J::NOUN));
            }
            lines.extend(J::overview(
                &self.files.iter().map(|one| &one.details).collect::<Vec<_>>(),
            ));
        }
        lines.iter().try_for_each(|line| writeln!(out, "{}", style.wrapped(&printable(line))))
    }

    fn status(&self) -> ExitCode {
        ExitCode::from(match self.files.iter().map(|grade| grade.verdict).max() {
            Some(Verdict::Error) => 1,
            Some(Verdict::Rejected) => 3,
            Some(Verdict::Open) => 4,
            Some(Verdict::Passed) | None => 0,
        })
    }
}
