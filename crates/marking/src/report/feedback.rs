//! The report that is written to one student. It can be sent as it is, so it has no advice for the
//! teacher and no path of theirs.

use std::path::Path;

use grading::{Finding, FindingKind, State};
use itertools::Itertools;

use super::row::StudentRow;
use crate::mark::{Mark, Status};

/// A report shows so many of the runs that failed, so that it stays short.
const MAX_FAILURES: usize = 3;
/// The remarks that a student can act on.
const HINTS: [FindingKind; 2] = [FindingKind::Crlf, FindingKind::LetterCase];

pub(super) fn report(row: &StudentRow) -> String {
    let whose = match &row.student {
        Some(student) => student.name.clone(),
        None => row
            .path
            .file_name()
            .map_or("your work".into(), |name| name.display().to_string()),
    };
    let mut text = format!("Feedback for {whose}\n");
    let mark = match &row.mark {
        Ok(mark) => mark,
        Err(error) => {
            return text + &format!("\nYour work could not be read: {}.\n", error.root_cause());
        }
    };
    let games_file = row
        .transcript
        .as_deref()
        .and_then(Path::file_name)
        .map(Path::new);
    let confirmed = mark.checklist.all_in(State::Confirmed);
    let hints = mark
        .checklist
        .findings
        .iter()
        .filter(|finding| HINTS.contains(&finding.kind));
    let faults = mark.checklist.faults().zip(1..);

    text += &format!("\n{}\n", summary(mark));
    text += &section("Your files", files(mark));
    text += &section(
        "What works",
        confirmed
            .iter()
            .map(|check| format!("- {}", check.look_for)),
    );
    text += &section(
        "What to fix",
        faults.flat_map(|(fault, number)| fault_lines(fault, number, games_file)),
    );
    text += &section("The runs that went wrong", failures(mark));
    text += &section(
        "Worth knowing",
        hints.map(|hint| format!("- {}", hint.message)),
    );
    let open = mark.open_checks();
    text += &section(
        "Not checked automatically",
        open.iter().map(|check| format!("- {}", check.look_for)),
    );
    let recipes = mark
        .recipes
        .iter()
        .map(|recipe| format!("{}    # {}", recipe.command, recipe.tool));
    text + &section("How it was compiled or started", recipes)
}

fn summary(mark: &Mark) -> String {
    let games = cli::counted(mark.checklist.games.unwrap_or(0), "game");
    match mark.checklist.faults().count() {
        0 if mark.checklist.correct().is_some() => format!("No fault was found in {games}."),
        0 => "No fault was found, but not everything could be checked automatically.".to_owned(),
        1 => "There is one thing to fix.".to_owned(),
        faults => {
            format!("There are {faults} things to fix. Start with the first: it may cause others.")
        }
    }
}

/// Nothing, if there are no `lines`.
fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body = lines.into_iter().map(|line| format!("  {line}\n")).join("");
    if body.is_empty() {
        body
    } else {
        format!("\n{heading}\n{body}")
    }
}

fn files(mark: &Mark) -> impl Iterator<Item = String> {
    mark.parts.iter().map(|part| {
        let title = part.part.title;
        match (&part.file, &part.status) {
            (Some(file), _) => format!(
                "{title}: {}",
                file.file_name().unwrap_or_default().display()
            ),
            (None, Status::Unrecognised) => format!("{title}: no file was seen to do its job"),
            (None, _) => format!("{title}: not handed in"),
        }
    })
}

/// `games_file` is where the line that `fault` cites can be found.
fn fault_lines(fault: &Finding, number: usize, games_file: Option<&Path>) -> Vec<String> {
    let mut lines = vec![format!("{number}. {}", fault.message)];
    if let Some((line, file)) = fault.line.zip(games_file) {
        lines.push(format!("   See line {line} of {}.", file.display()));
    }
    lines.extend(fault.excerpt.iter().map(|line| format!("     {line}")));
    if let Some(command) = &fault.replay {
        lines.push("   To see this very game played rightly:".to_owned());
        lines.push(format!("     {command}"));
    }
    lines
}

fn failures(mark: &Mark) -> Vec<String> {
    let mut lines = Vec::new();
    for failure in mark.failures.iter().take(MAX_FAILURES) {
        let printed = if failure.last_lines.is_empty() {
            "printing nothing."
        } else {
            "printing:"
        };
        lines.push(format!("{}, after {printed}", failure.heading));
        lines.extend(failure.last_lines.iter().map(|line| format!("  | {line}")));
    }
    lines
}
