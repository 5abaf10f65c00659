//! The report of `check` and both `verify`s: a verdict a file, a tally, and which files are alike.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use cards::transcript::{Finding, Judgement};
use serde_json::{Value, json};

use crate::input::Input;
use crate::message::complain;
use crate::report::Report;
use crate::terminal::Style;
use crate::text::{counted, join_with_and, joined};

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

/// The verdict on one file.
pub struct Grade {
    /// `None` for no verdict.
    pub passed: Option<bool>,
    /// The verdict in words, and then a line for each detail.
    pub lines: Vec<String>,
    /// The keys of its entry.
    pub json: Value,
    /// Equal for files that hold the same games. `None` if it holds too few to say.
    pub fingerprint: Option<u64>,
}

/// The verdicts on some files.
pub struct Class {
    /// The name and grade of each file that could be read.
    graded: Vec<(String, Grade)>,
    entries: Vec<Value>,
    /// What the files hold: `games` or `results`.
    noun: &'static str,
    /// The keys beside `files`.
    pub json: Value,
}

impl Class {
    /// Grades each of `paths`. One that cannot be read gets its error at once, and `blank` as its
    /// keys; it should not cost a class its other verdicts.
    pub fn grade(
        paths: &[PathBuf],
        noun: &'static str,
        blank: &Value,
        grade: impl Fn(&Input) -> Result<Grade>,
    ) -> Self {
        let mut class = Self { graded: Vec::new(), entries: Vec::new(), noun, json: json!({}) };
        for path in paths {
            let outcome = Input::open(path).and_then(|input| Ok((grade(&input)?, input.name)));
            let keys = outcome.as_ref().map_or(blank, |(grade, _)| &grade.json);
            class.entries.push(joined(json!({ "file": path.to_string_lossy() }), keys));
            match outcome {
                Ok((grade, name)) => class.graded.push((name, grade)),
                Err(error) => _ = complain(&error),
            }
        }
        class
    }

    /// Grades transcripts by `verify`.
    pub fn verify(paths: &[PathBuf], verify: impl Fn(&str) -> Judgement) -> Self {
        let blank = json!({ "games": null, "correct": null, "findings": [] });
        Self::grade(paths, "games", &blank, |input| Ok(verify(&input.read_whole()?).into()))
    }

    fn count(&self, passed: Option<bool>) -> usize {
        self.graded.iter().filter(|(_, grade)| grade.passed == passed).count()
    }

    /// The groups of files with one fingerprint.
    fn alike(&self) -> Vec<Vec<&str>> {
        let mut files: Vec<(u64, usize)> = self
            .graded
            .iter()
            .zip(0..)
            .filter_map(|((_, grade), at)| Some((grade.fingerprint?, at)))
            .collect();
        files.sort_unstable();
        let mut groups: Vec<&[(u64, usize)]> =
            files.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect();
        groups.sort_by_key(|group| group[0].1);
        groups
            .iter()
            .map(|group| group.iter().map(|&(_, at)| &*self.graded[at].0).collect())
            .collect()
    }
}

impl Report for Class {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        for (name, grade) in &self.graded {
            for (at, line) in grade.lines.iter().enumerate() {
                let line = if at == 0 { format!("{name}: {line}") } else { format!("  {line}") };
                writeln!(out, "{}", style.wrapped(&line))?;
            }
        }
        if self.entries.len() > 1 {
            let (passed, rejected, open) =
                (self.count(Some(true)), self.count(Some(false)), self.count(None));
            write!(
                out,
                "\n{} files: {passed} passed, {rejected} rejected, {open} with no verdict",
                self.entries.len()
            )?;
            match self.entries.len() - self.graded.len() {
                0 => writeln!(out)?,
                unreadable => writeln!(out, ", {unreadable} unreadable")?,
            }
        }
        self.alike().into_iter().try_for_each(|names| {
            writeln!(out, "{} hold the same {}.", join_with_and(names), self.noun)
        })
    }

    fn json(&self) -> impl Display {
        joined(json!({ "files": self.entries, "alike": self.alike() }), &self.json)
    }

    fn status(&self) -> ExitCode {
        ExitCode::from(match () {
            () if self.graded.len() < self.entries.len() => 1,
            () if self.count(Some(false)) > 0 => 3,
            () if self.count(None) > 0 => 4,
            () => 0,
        })
    }
}

impl From<Judgement> for Grade {
    fn from(Judgement { games, correct, findings, fingerprint }: Judgement) -> Self {
        let verdict = match (correct, games) {
            (None, _) => "no verdict".to_owned(),
            (Some(true), _) => format!("correct ({})", counted(games, "game")),
            (Some(false), _) => format!("rejected ({})", counted(games, "game")),
        };
        let message = |finding: &Finding| match finding.more {
            0 => finding.message.clone(),
            more => format!("{} ({} likewise.)", finding.message, counted(more, "more game")),
        };
        let detail = |finding: &Finding| {
            finding.line.map_or(String::new(), |line| format!("Line {line}: ")) + &message(finding)
        };
        let entry = |finding: &Finding| json!({ "kind": finding.kind, "line": finding.line, "message": message(finding) });
        Self {
            passed: correct,
            lines: [verdict].into_iter().chain(findings.iter().map(detail)).collect(),
            json: json!({ "games": games, "correct": correct, "findings": findings.iter().map(entry).collect::<Vec<_>>() }),
            fingerprint: correct.and(Some(fingerprint)),
        }
    }
}
