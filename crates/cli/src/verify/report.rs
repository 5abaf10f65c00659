//! What `verify` reports: as text, as JSON and as a gradebook.

use std::io::{self, Write};
use std::path::Path;

use grading::{Checklist, Class, Finding, Grade, Judge, State, Transcript, Verdict};
use serde::Serialize;

use crate::io::class::Judged;
use crate::io::text::{counted, printable};

/// The report on one file.
#[derive(Serialize)]
pub(super) struct Verified {
    correct: Option<bool>,
    #[serde(flatten)]
    checklist: Checklist,
    /// Why it could not be read or run.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Where --keep saved what it printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<String>,
    /// The checks that were not tried, and that the text therefore leaves out.
    #[serde(skip)]
    untried: &'static [&'static str],
}

impl Verified {
    fn new(checklist: Checklist) -> Self {
        Self {
            correct: checklist.correct(),
            checklist,
            error: None,
            transcript: None,
            untried: &[],
        }
    }

    pub(super) fn of_file<J: Judge>(checklist: Checklist) -> Self {
        Self { untried: J::RUN_CHECKS, ..Self::new(checklist) }
    }

    /// Unless the transcript is `kept`, each finding quotes its line.
    pub(super) fn of_runs(
        mut checklist: Checklist,
        transcript: &Transcript,
        kept: Option<&Path>,
    ) -> Self {
        // Programs that seed from the clock and run in the same second deal the same games.
        checklist.fingerprint = None;
        for finding in checklist.findings.iter_mut().filter(|_| kept.is_none()) {
            let line = finding.line.map_or("", |line| transcript.line(line - 1).trim());
            if !line.is_empty() {
                finding.message += &format!(" The line is \"{:.200}\".", line.replace('\t', " "));
            }
        }
        Self {
            transcript: kept.map(|path| path.to_string_lossy().into_owned()),
            ..Self::new(checklist)
        }
    }

    pub(super) fn failed(judge: &impl Judge, error: String) -> Self {
        Self { error: Some(error), ..Self::new(judge.blank()) }
    }
}

fn verdict_text(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "no fault found",
        Verdict::Open => "no verdict",
        Verdict::Rejected => "rejected",
        Verdict::Error => "error",
    }
}

fn finding_text(finding: &Finding) -> String {
    finding.line.map_or(String::new(), |line| format!("Line {line}: ")) + &finding.message
}

impl Judged for Verified {
    const NOUN: &str = "games";

    fn passed(&self) -> Option<bool> {
        self.correct
    }

    fn fingerprint(&self) -> Option<u64> {
        self.checklist.fingerprint
    }

    fn lines(&self) -> Vec<String> {
        let games = counted(self.checklist.games.unwrap_or(0), "game");
        let mut lines = vec![format!("{} ({games})", verdict_text(self.correct.into()))];
        lines.extend(self.checklist.findings.iter().map(finding_text));
        for (state, heading) in [(State::Wrong, "Wrong"), (State::NotSeen, "Not seen")] {
            let mut names = self.checklist.named(state);
            names.retain(|name| !self.untried.contains(name));
            lines.extend((!names.is_empty()).then(|| format!("{heading}: {}", names.join(", "))));
        }
        lines.extend(self.transcript.iter().map(|path| format!("Transcript: {path}")));
        lines
    }

    fn overview(class: &[Grade<Self>]) -> Vec<String> {
        let wrong_in = |&(name, _): &(&str, State)| {
            let count =
                class.iter().filter(|grade| grade.details.checklist.is(name, State::Wrong)).count();
            (count > 0).then(|| format!("{count:5}  {name}"))
        };
        let rows: Vec<String> =
            class[0].details.checklist.checks().iter().filter_map(wrong_in).collect();
        let heading =
            (!rows.is_empty()).then(|| "Programs that got each requirement wrong:".to_owned());
        heading.into_iter().chain(rows).collect()
    }
}

/// One row a file.
pub(super) fn write_gradebook(out: &mut dyn Write, class: &Class<Verified>) -> io::Result<()> {
    let checks = class.files[0].details.checklist.checks().iter().map(|check| check.0);
    let header = ["file", "verdict", "games"].into_iter().chain(checks).chain(["first_finding"]);
    let mut rows: Vec<Vec<String>> = vec![header.map(str::to_owned).collect()];
    for Grade { file, verdict, details, .. } in &class.files {
        let Verified { checklist, error, .. } = details;
        let games = checklist.games.map_or(String::new(), |games| games.to_string());
        let mut row = vec![as_text(file), verdict_text(*verdict).to_owned(), games];
        row.extend(checklist.checks().iter().map(|check| check.1.name().to_owned()));
        let finding = error.clone().or_else(|| checklist.findings.first().map(finding_text));
        row.push(as_text(&finding.unwrap_or_default()));
        rows.push(row);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    // Without this mark, Excel reads the file in the local code page.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    out.write_all(&[mark.as_bytes(), &bytes].concat())
}

/// A spreadsheet takes what starts with one of these for a formula. Where semicolons part the
/// cells, it would also start a cell after one.
fn as_text(text: &str) -> String {
    let guard = |part: &str| {
        if part.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    };
    printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
