//! The report of `check` and both `verify`s: a verdict a file, a counts, and which files are alike.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, Result};
use cli::{Format, Json, Style, complain, join_with_and, printable};
use itertools::Itertools;

/// What the help of a grading subcommand says before its examples.
pub const EXIT_CODES: &str = "\
Exit status: 1 if a file cannot be read, else 3 if one is rejected, else 4 if
one has no verdict, else 0.";

/// What stands before a command that replays a game.
pub(super) const REPLAY: &str = "  Replay: ";

/// What a judge makes of one file.
pub(crate) struct Grade {
    /// `None` for no verdict.
    pub(crate) passed: Option<bool>,
    /// Equal for files that hold the same games. `None` if chance could explain that.
    pub(crate) fingerprint: Option<u64>,
    /// The verdict in words, and then an indented line for each detail.
    pub(crate) text: String,
    /// The same for programs to read.
    pub(crate) json: Json,
}

/// The verdicts on some files.
#[derive(Default)]
pub(crate) struct ClassReport {
    /// What the text says after the counts.
    pub(crate) closing: String,
    files: Vec<Json>,
    text: String,
    verdicts: Verdicts,
    /// Each fingerprint, with the files that have it.
    groups: Vec<(u64, Vec<String>)>,
}

#[derive(Default)]
struct Verdicts {
    passed: usize,
    rejected: usize,
    open: usize,
    errors: usize,
}

impl ClassReport {
    /// Adds the file at `path`, which the text calls `title`.
    pub(crate) fn add(&mut self, path: &Path, title: &str, grade: Grade) {
        self.text += &format!("{}: {}\n", printable(title), grade.text);
        match grade.passed {
            Some(true) => self.verdicts.passed += 1,
            Some(false) => self.verdicts.rejected += 1,
            None => self.verdicts.open += 1,
        }
        if let Some(fingerprint) = grade.fingerprint {
            match self
                .groups
                .iter_mut()
                .find(|(other, _)| *other == fingerprint)
            {
                Some((_, titles)) => titles.push(title.to_owned()),
                None => self.groups.push((fingerprint, vec![title.to_owned()])),
            }
        }
        self.add_json(path, grade.json);
    }

    /// Adds a file that could not be judged, and shows its `error` at once. It should not cost a
    /// class its other verdicts.
    pub(crate) fn add_error(&mut self, path: &Path, error: &Error, json: Json) {
        complain(error);
        self.verdicts.errors += 1;
        self.add_json(path, json);
    }

    fn add_json(&mut self, path: &Path, json: Json) {
        self.files.push(
            Json::default()
                .with("file", path.to_string_lossy())
                .and(json),
        );
    }

    /// The exit status, as [`EXIT_CODES`] gives it.
    pub(crate) fn status(&self) -> ExitCode {
        ExitCode::from(match self.verdicts {
            Verdicts { errors: 1.., .. } => 1,
            Verdicts { rejected: 1.., .. } => 3,
            Verdicts { open: 1.., .. } => 4,
            _ => 0,
        })
    }

    /// Prints the report. Its JSON ends with the `rules` that the flags chose.
    pub(crate) fn write(self, format: &Format, rules: Json) -> Result<ExitCode> {
        let json = || {
            Json::default()
                .with("files", &self.files)
                .with("alike", self.alike().collect_vec())
                .and(rules)
        };
        let text = |style: Style| {
            self.whole_text()
                .lines()
                .map(|line| shown(line, style) + "\n")
                .join("")
        };
        format.write(json, text)?;
        Ok(self.status())
    }

    /// Each group of files that hold the same games.
    fn alike(&self) -> impl Iterator<Item = &Vec<String>> {
        self.groups
            .iter()
            .map(|(_, titles)| titles)
            .filter(|titles| titles.len() > 1)
    }

    fn whole_text(&self) -> String {
        let mut text = self.text.clone();
        let Verdicts {
            passed,
            rejected,
            open,
            errors,
        } = self.verdicts;
        let all = self.files.len();
        if all > 1 {
            text += &format!(
                "\n{all} files: {passed} passed, {rejected} rejected, {open} with no verdict"
            );
            if errors > 0 {
                text += &format!(", {errors} unreadable");
            }
            text.push('\n');
        }
        for titles in self.alike() {
            text += &format!(
                "{} hold the same games.\n",
                printable(&join_with_and(titles))
            );
        }
        text + &self.closing
    }
}

/// A command stays one line, so that it can be copied.
fn shown(line: &str, style: Style) -> String {
    if line.trim_start().starts_with(REPLAY.trim_start()) {
        line.to_owned()
    } else {
        style.wrapped(line)
    }
}
