//! What `verify` reports: as text, as JSON and as a gradebook.

use std::path::PathBuf;

use anyhow::Result;
use grading::{Check, Checklist, Finding, State};
use itertools::Itertools;

use crate::io::class::Grade;
use crate::io::json::Json;
use crate::io::text::{counted, printable};

/// `transcript` is where --keep saved what the program printed.
pub(super) fn grade(checklist: &Checklist, transcript: Option<String>) -> Grade {
    let games = counted(checklist.games.unwrap_or(0), "game");
    let mut lines = vec![format!("{} ({games})", verdict(checklist))];
    lines.extend(checklist.findings.iter().map(finding_text));
    for (state, heading) in [(State::Wrong, "Wrong"), (State::NotSeen, "Not seen")] {
        let names = checklist
            .all_in(state)
            .iter()
            .map(|check| check.name)
            .join(", ");
        if !names.is_empty() {
            lines.push(format!("{heading}: {names}"));
        }
    }
    let mut json = json(checklist);
    if let Some(path) = transcript {
        lines.push(format!("Transcript: {path}"));
        json = json.with("transcript", path);
    }
    let text = lines.iter().map(|line| printable(line)).join("\n  ");
    Grade {
        passed: checklist.correct(),
        fingerprint: checklist.fingerprint,
        text,
        json,
    }
}

pub(super) fn json(checklist: &Checklist) -> Json {
    let add = |json: Json, (check, state): &(Check, State)| json.with(check.name, state.name());
    let finding = |Finding {
                       kind,
                       line,
                       message,
                       ..
                   }: &Finding| {
        Json::default()
            .with("kind", kind)
            .with("line", line)
            .with("message", message)
    };
    Json::default()
        .with("correct", checklist.correct())
        .with("games", checklist.games)
        .with("checks", checklist.checks.iter().fold(Json::default(), add))
        .with(
            "findings",
            checklist.findings.iter().map(finding).collect_vec(),
        )
}

fn verdict(checklist: &Checklist) -> &'static str {
    match checklist.correct() {
        Some(true) => "no fault found",
        Some(false) => "rejected",
        None => "no verdict",
    }
}

fn finding_text(finding: &Finding) -> String {
    finding
        .line
        .map_or(String::new(), |line| format!("Line {line}: "))
        + &finding.message
}

/// Every check that someone in `class` has. Only folders have all.
fn checks_of(class: &[Result<Checklist>], blank: &Checklist) -> Vec<Check> {
    let all = class
        .iter()
        .flatten()
        .chain([blank])
        .flat_map(|checklist| &checklist.checks);
    all.map(|&(check, _)| check).unique().collect()
}

/// How many programs got each requirement wrong.
pub(super) fn overview(class: &[Result<Checklist>], blank: &Checklist) -> String {
    let mut text = String::new();
    for check in checks_of(class, blank) {
        let is_wrong = |checklist: &&Checklist| checklist.state(check) == State::Wrong;
        if let count @ 1.. = class.iter().flatten().filter(is_wrong).count() {
            text += &format!("{count:5}  {}\n", check.name);
        }
    }
    let heading = if text.is_empty() {
        ""
    } else {
        "Programs that got each requirement wrong:\n"
    };
    format!("{heading}{text}")
}

/// One row a file, as CSV. One that could not be judged gets the `blank` checklist.
pub(super) fn gradebook(
    files: &[PathBuf],
    class: &[Result<Checklist>],
    blank: &Checklist,
) -> String {
    let checks = checks_of(class, blank);
    let names = checks.iter().map(|check| check.name).join(",");
    let mut text = format!("file,verdict,games,{names},first_finding\n");
    for (file, outcome) in files.iter().zip(class) {
        let (verdict, checklist, finding) = match outcome {
            Ok(list) => (verdict(list), list, list.findings.first().map(finding_text)),
            Err(error) => ("error", blank, Some(format!("{error:#}"))),
        };
        let games = checklist
            .games
            .map_or(String::new(), |games| games.to_string());
        let states = checks
            .iter()
            .map(|&check| checklist.state(check).name())
            .join(",");
        let (file, finding) = (
            cell(&file.to_string_lossy()),
            cell(&finding.unwrap_or_default()),
        );
        text += &format!("{file},{verdict},{games},{states},{finding}\n");
    }
    // Without this mark, Excel reads the file in the local code page.
    if text.is_ascii() {
        text
    } else {
        format!("\u{feff}{text}")
    }
}

/// A spreadsheet takes what starts with one of these signs for a formula. Where semicolons part the
/// cells, it would also start a cell after one.
fn cell(text: &str) -> String {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = |part: &str| {
        let is_formula = part.trim_start().trim_start_matches('"').starts_with(SIGNS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let text = printable(text).split(';').map(guard).join(";");
    if text.contains([',', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
