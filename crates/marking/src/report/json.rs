//! One row as JSON.

use cli::Json;
use grading::{Checklist, Finding};
use itertools::Itertools;

use super::row::StudentRow;
use crate::mark::PartMark;

/// All its keys but `file`. A row that could not be judged gets the `blank` checklist.
pub(super) fn of(row: &StudentRow, blank: &Checklist) -> Json {
    let mut json = Json::default();
    if let Some(student) = &row.student {
        json = json
            .with("student", &student.name)
            .with("id", &student.id)
            .with("late", student.is_late);
    }
    let mark = match &row.mark {
        Ok(mark) => mark,
        Err(error) => {
            return json
                .and(of_checklist(blank))
                .with("error", format!("{error:#}"));
        }
    };
    json = json.and(of_checklist(&mark.checklist));
    if !mark.parts.is_empty() {
        json = json.with(
            "parts",
            mark.parts
                .iter()
                .map(|part| of_part(part, &mark.checklist))
                .collect_vec(),
        );
    }
    match &row.transcript {
        Some(path) => json.with("transcript", path.to_string_lossy()),
        None => json,
    }
}

fn of_checklist(checklist: &Checklist) -> Json {
    let mut checks = Json::default();
    for (check, state) in &checklist.checks {
        checks = checks.with(check.name, state.name());
    }
    Json::default()
        .with("correct", checklist.correct())
        .with("games", checklist.games)
        .with("checks", checks)
        .with(
            "findings",
            checklist.findings.iter().map(of_finding).collect_vec(),
        )
}

fn of_finding(finding: &Finding) -> Json {
    let mut json = Json::default()
        .with("kind", finding.kind.name())
        .with("line", finding.line)
        .with("message", &finding.message);
    if !finding.excerpt.is_empty() {
        json = json.with("excerpt", &finding.excerpt);
    }
    if let Some(command) = &finding.replay {
        json = json.with("replay", command);
    }
    json
}

fn of_part(mark: &PartMark, checklist: &Checklist) -> Json {
    Json::default()
        .with("name", mark.part.name)
        .with(
            "file",
            mark.file.as_ref().map(|file| file.to_string_lossy()),
        )
        .with("state", mark.state(checklist).name())
}
