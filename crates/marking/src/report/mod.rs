//! What `verify` reports: as text, as JSON, as a gradebook, and in the files of `--keep`.

mod class;
mod feedback;
mod gradebook;
mod json;
mod keep;
mod page;
mod row;
mod text;

use grading::{Checklist, State};

pub use class::EXIT_CODES;
pub(crate) use class::{ClassReport, Grade};
pub(crate) use gradebook::gradebook;
pub(crate) use keep::Keeper;
pub(crate) use row::StudentRow;

/// `blank` is the checklist of a row that could not be judged.
pub(crate) fn of_class(rows: &[StudentRow], blank: &Checklist) -> ClassReport {
    let mut report = ClassReport::default();
    for row in rows {
        let json = json::of(row, blank);
        match &row.mark {
            Ok(mark) => {
                let grade = Grade {
                    passed: mark.checklist.correct(),
                    fingerprint: mark.checklist.fingerprint,
                    text: text::of(mark, row.transcript.as_deref()),
                    json,
                };
                report.add(&row.path, &row.title, grade);
            }
            Err(error) => report.add_error(&row.path, error, json),
        }
    }
    if rows.len() > 1 {
        report.closing = overview(rows, blank);
    }
    if rows.iter().any(cites_a_lost_line) {
        report.closing += "Give --keep DIR to save the output that the line numbers refer to.\n";
    }
    report
}

fn cites_a_lost_line(row: &StudentRow) -> bool {
    let Ok(mark) = &row.mark else {
        return false;
    };
    let was_run = mark.transcript.lines() > 0;
    let cites_a_line = mark
        .checklist
        .findings
        .iter()
        .any(|finding| finding.line.is_some());
    was_run && cites_a_line && row.transcript.is_none()
}

/// How many programs got each requirement wrong.
fn overview(rows: &[StudentRow], blank: &Checklist) -> String {
    let mut text = String::new();
    for check in row::checks_of(rows, blank) {
        let marks = rows.iter().flat_map(|row| &row.mark);
        let count = marks
            .filter(|mark| mark.checklist.state(check) == State::Wrong)
            .count();
        if count > 0 {
            text += &format!("{count:5}  {}\n", check.name);
        }
    }
    if text.is_empty() {
        text
    } else {
        format!("Programs that got each requirement wrong:\n{text}")
    }
}
