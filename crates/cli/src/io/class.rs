//! The report of `check` and both `verify`s: a verdict a file, a tally, and which files are alike.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use grading::{Class, Grade, Verdict};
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

    /// As [`Grade::fingerprint`].
    fn fingerprint(&self) -> Option<u64>;

    /// The verdict in words, and then a line for each detail.
    fn lines(&self) -> Vec<String>;

    /// What ends the report on a whole `class`.
    fn overview(_class: &[Grade<Self>]) -> Vec<String> {
        Vec::new()
    }
}

/// The verdicts on some files, under the `Rules` that the flags chose.
#[derive(Serialize)]
pub struct ClassReport<J, Rules> {
    #[serde(flatten)]
    pub(crate) class: Class<J>,
    #[serde(flatten)]
    rules: Rules,
}

impl<J: Judged, Rules> ClassReport<J, Rules> {
    /// A file that could not be judged gets its error at once, and `blank` as its details. It
    /// should not cost a class its other verdicts.
    pub fn new<'a>(
        files: impl Iterator<Item = (&'a Path, Result<J>)>,
        blank: impl Fn(String) -> J,
        rules: Rules,
    ) -> Self {
        let grade = |(path, outcome): (&Path, Result<J>)| {
            let verdict = outcome.as_ref().map_or(Verdict::Error, |judged| judged.passed().into());
            let details = outcome.unwrap_or_else(|error| {
                complain(&error);
                blank(format!("{error:#}"))
            });
            let file = path.to_string_lossy().into_owned();
            Grade { file, verdict, fingerprint: details.fingerprint(), details }
        };
        Self { class: Class::new(files.map(grade).collect()), rules }
    }
}

impl<J: Judged, Rules: Serialize> Report for ClassReport<J, Rules> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Class { files, alike, .. } = &self.class;
        let mut lines = Vec::new();
        for grade in files.iter().filter(|grade| grade.verdict != Verdict::Error) {
            let mut details = grade.details.lines().into_iter();
            lines.extend(details.next().map(|verdict| format!("{}: {verdict}", grade.name())));
            lines.extend(details.map(|detail| format!("  {detail}")));
        }
        if files.len() > 1 {
            lines.extend([String::new(), tally(&self.class)]);
        }
        for names in alike {
            lines.push(format!("{} hold the same {}.", join_with_and(names), J::NOUN));
        }
        if files.len() > 1 {
            lines.extend(J::overview(files));
        }
        lines.iter().try_for_each(|line| writeln!(out, "{}", style.wrapped(&printable(line))))
    }

    fn status(&self) -> ExitCode {
        ExitCode::from(match self.class.files.iter().map(|grade| grade.verdict).max() {
            Some(Verdict::Error) => 1,
            Some(Verdict::Rejected) => 3,
            Some(Verdict::Open) => 4,
            Some(Verdict::Passed) | None => 0,
        })
    }
}

fn tally<J>(class: &Class<J>) -> String {
    let [passed, rejected, open, errors] =
        [Verdict::Passed, Verdict::Rejected, Verdict::Open, Verdict::Error]
            .map(|verdict| class.count(verdict));
    let errors = if errors > 0 { format!(", {errors} unreadable") } else { String::new() };
    format!(
        "{} files: {passed} passed, {rejected} rejected, {open} with no verdict{errors}",
        class.files.len()
    )
}
