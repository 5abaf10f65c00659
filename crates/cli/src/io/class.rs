//! The report of `check` and both `verify`s: a verdict a file, a tally, and which files are alike.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use itertools::Itertools;

use super::json::Json;
use super::message::complain;
use super::report::Format;
use super::terminal::Style;
use super::text::{join_with_and, printable};

/// For the help of a grading subcommand, before its examples.
pub const EXIT_CODES: &str = "\
Exit status: 1 if a file cannot be read, else 3 if one is rejected, else 4 if one
has no verdict, else 0.";

/// What a judge makes of one file.
pub struct Grade {
    /// `None` for no verdict.
    pub passed: Option<bool>,
    /// Equal for files that hold the same games. `None` if chance could explain that.
    pub fingerprint: Option<u64>,
    /// The verdict in words, and then an indented line for each detail.
    pub text: String,
    /// The same for programs to read.
    pub json: Json,
}

/// The verdicts on some files.
pub struct ClassReport {
    json: Json,
    pub(crate) text: String,
    pub(crate) status: ExitCode,
}

impl ClassReport {
    /// A file that could not be judged gets its error at once, and `blank` as its JSON. It should
    /// not cost a class its other verdicts.
    pub fn new(
        paths: &[PathBuf],
        outcomes: impl IntoIterator<Item = Result<Grade>>,
        blank: impl Fn(String) -> Json,
    ) -> Self {
        let (mut files, mut verdicts, mut text) = (Vec::new(), Vec::new(), String::new());
        let mut groups: Vec<(u64, Vec<String>)> = Vec::new();
        for (path, outcome) in paths.iter().zip(outcomes) {
            let file = path.to_string_lossy().into_owned();
            let name = if file == "-" {
                "stdin".to_owned()
            } else {
                file.clone()
            };
            let json = match outcome {
                Ok(grade) => {
                    text += &format!("{}: {}\n", printable(&name), grade.text);
                    match groups
                        .iter_mut()
                        .find(|group| Some(group.0) == grade.fingerprint)
                    {
                        Some((_, names)) => names.push(name),
                        None => groups.extend(grade.fingerprint.map(|print| (print, vec![name]))),
                    }
                    verdicts.push(grade.passed);
                    grade.json
                }
                Err(error) => {
                    complain(&error);
                    blank(format!("{error:#}"))
                }
            };
            files.push(Json::default().with("file", file).and(json));
        }
        let alike: Vec<Vec<String>> = groups
            .into_iter()
            .map(|group| group.1)
            .filter(|names| names.len() > 1)
            .collect();

        let count = |verdict| verdicts.iter().filter(|&&other| other == verdict).count();
        let [passed, rejected, open] = [Some(true), Some(false), None].map(count);
        let (all, errors) = (files.len(), files.len() - verdicts.len());
        if all > 1 {
            text += &format!(
                "\n{all} files: {passed} passed, {rejected} rejected, {open} with no verdict"
            );
            text += &if errors > 0 {
                format!(", {errors} unreadable\n")
            } else {
                "\n".to_owned()
            };
        }
        for names in &alike {
            text += &format!(
                "{} hold the same games.\n",
                printable(&join_with_and(names))
            );
        }
        let status = match (errors, rejected, open) {
            (1.., _, _) => 1,
            (0, 1.., _) => 3,
            (0, 0, 1..) => 4,
            (0, 0, 0) => 0,
        };
        let json = Json::default().with("files", files).with("alike", alike);
        Self {
            json,
            text,
            status: status.into(),
        }
    }

    /// The JSON ends with the `rules` that the flags chose.
    pub fn write(self, format: &Format, rules: Json) -> Result<ExitCode> {
        let text = |style: Style| {
            self.text
                .lines()
                .map(|line| style.wrapped(line) + "\n")
                .join("")
        };
        format
            .write(|| self.json.and(rules), text)
            .and(Ok(self.status))
    }
}
