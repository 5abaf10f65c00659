//! One mark in words.

use std::path::Path;

use cli::{counted, printable};
use grading::{Checklist, Finding, State};
use itertools::Itertools;

use super::class::REPLAY;
use crate::mark::{Mark, PartMark, Status};

/// Further findings come without their lines of output, so that a report stays short.
const MAX_EXCERPTS: usize = 2;

/// The verdict, and then an indented line for each detail.
pub(super) fn of(mark: &Mark, transcript: Option<&Path>) -> String {
    let checklist = &mark.checklist;
    let games = counted(checklist.games.unwrap_or(0), "game");
    let mut lines = vec![format!("{} ({games})", verdict(checklist))];
    lines.extend(mark.parts.iter().map(|part| part_line(part, checklist)));
    let mut excerpts = 0;
    for finding in &checklist.findings {
        lines.push(finding_line(finding));
        if !finding.excerpt.is_empty() && excerpts < MAX_EXCERPTS {
            lines.extend(finding.excerpt.iter().map(|line| format!("  | {line}")));
            excerpts += 1;
        }
        lines.extend(
            finding
                .replay
                .iter()
                .map(|command| format!("{REPLAY}{command}")),
        );
    }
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
    lines.extend(transcript.map(|path| format!("Transcript: {}", path.display())));
    lines.iter().map(|line| printable(line)).join("\n  ")
}

pub(super) fn verdict(checklist: &Checklist) -> &'static str {
    match checklist.correct() {
        Some(true) => "no fault found",
        Some(false) => "rejected",
        None => "no verdict",
    }
}

pub(super) fn finding_line(finding: &Finding) -> String {
    match finding.line {
        Some(line) => format!("Line {line}: {}", finding.message),
        None => finding.message.clone(),
    }
}

fn part_line(mark: &PartMark, checklist: &Checklist) -> String {
    let title = mark.part.title;
    let Some(file) = &mark.file else {
        return match mark.status {
            Status::Unrecognised => format!("{title}: no file was seen to do its job"),
            _ => format!("{title}: not handed in"),
        };
    };
    let words = match (&mark.status, mark.state(checklist)) {
        (Status::Broken, _) => "does not compile",
        (Status::Blocked, _) => "could not be run",
        (_, State::Confirmed) => "no fault found",
        (_, State::Wrong) => "has a fault",
        (_, State::NotSeen) => "not all was seen",
    };
    format!("{title} ({}): {words}", file.display())
}
