//! What `verify` reports: as text, as JSON and as a gradebook.

use grading::{Check, Checklist, Finding, Judge, State};
use serde::Serialize;

use crate::io::class::{Grade, Row};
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
    pub(super) transcript: Option<String>,
}

impl Verified {
    pub(super) fn new(checklist: Checklist) -> Self {
        Self { correct: checklist.correct(), checklist, error: None, transcript: None }
    }

    pub(super) fn failed(judge: &dyn Judge, error: String) -> Self {
        Self { error: Some(error), ..Self::new(judge.blank()) }
    }

    fn verdict(&self) -> &'static str {
        match self.correct {
            _ if self.error.is_some() => "error",
            Some(true) => "no fault found",
            Some(false) => "rejected",
            None => "no verdict",
        }
    }

    /// The verdict in words, and then an indented line for each detail.
    pub(super) fn text(&self) -> String {
        let games = counted(self.checklist.games.unwrap_or(0), "game");
        let mut lines = vec![format!("{} ({games})", self.verdict())];
        lines.extend(self.checklist.findings.iter().map(finding_text));
        for (state, heading) in [(State::Wrong, "Wrong"), (State::NotSeen, "Not seen")] {
            let names: Vec<&str> = self.checklist.all_in(state).iter().map(|it| it.name).collect();
            if !names.is_empty() {
                lines.push(format!("{heading}: {}", names.join(", ")));
            }
        }
        lines.extend(self.transcript.iter().map(|path| format!("Transcript: {path}")));
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n  ")
    }

    pub(super) fn grade(self) -> Grade<Self> {
        let (passed, fingerprint) = (self.correct, self.checklist.fingerprint);
        Grade { passed, fingerprint, text: self.text(), details: self }
    }
}

fn finding_text(finding: &Finding) -> String {
    finding.line.map_or(String::new(), |line| format!("Line {line}: ")) + &finding.message
}

/// Every check that someone in `class` has. Only folders have all.
fn checks_of(class: &[Row<Verified>]) -> Vec<Check> {
    let mut checks = Vec::new();
    for (check, _) in class.iter().flat_map(|row| row.details.checklist.checks()) {
        if !checks.contains(check) {
            checks.push(*check);
        }
    }
    checks
}

/// How many programs got each requirement wrong.
pub(super) fn overview(class: &[Row<Verified>]) -> String {
    let mut text = String::new();
    for check in checks_of(class) {
        let is_wrong = |row: &&Row<Verified>| row.details.checklist.state(check) == State::Wrong;
        if let count @ 1.. = class.iter().filter(is_wrong).count() {
            text += &format!("{count:5}  {}\n", check.name);
        }
    }
    if text.is_empty() {
        text
    } else {
        format!("Programs that got each requirement wrong:\n{text}")
    }
}

/// One row a file, as CSV.
pub(super) fn gradebook(class: &[Row<Verified>]) -> String {
    let checks = checks_of(class);
    let names: Vec<&str> = checks.iter().map(|check| check.name).collect();
    let mut text = format!("file,verdict,games,{},first_finding\n", names.join(","));
    for Row { file, details } in class {
        let Verified { checklist, error, .. } = details;
        let games = checklist.games.map_or(String::new(), |games| games.to_string());
        let states: Vec<&str> = checks.iter().map(|&check| checklist.state(check).name()).collect();
        let finding = error.clone().or_else(|| checklist.findings.first().map(finding_text));
        let [file, finding] = [file, &finding.unwrap_or_default()].map(|text| cell(text));
        text += &format!("{file},{},{games},{},{finding}\n", details.verdict(), states.join(","));
    }
    // Without this mark, Excel reads the file in the local code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// A spreadsheet takes what starts with one of these signs for a formula. Where semicolons part the
/// cells, it would also start a cell after one.
fn cell(text: &str) -> String {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = |part: &str| {
        let is_formula = part.trim_start().trim_start_matches('"').starts_with(SIGNS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let text = printable(text).split(';').map(guard).collect::<Vec<_>>().join(";");
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
