//! The whole class as CSV, for a spreadsheet.

use cli::printable;
use grading::{Check, Checklist, FindingKind};
use itertools::Itertools;

use super::row::{StudentRow, checks_of};
use super::text::{finding_line, verdict};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Without this mark, Excel reads a file in the local code page.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// One line a row. One that could not be judged gets the `blank` checklist.
pub(crate) fn gradebook(rows: &[StudentRow], blank: &Checklist) -> String {
    let checks = checks_of(rows, blank);
    let has_students = rows.iter().any(|row| row.student.is_some());
    let mut header = vec!["file"];
    if has_students {
        header.extend(["student", "id", "late"]);
    }
    header.extend(["verdict", "games"]);
    header.extend(checks.iter().map(|check| check.name));
    header.push("first_finding");

    let mut text = header.join(",") + "\n";
    for row in rows {
        let mut cells = vec![row.path.to_string_lossy().into_owned()];
        if has_students {
            cells.extend(student_cells(row));
        }
        cells.extend(mark_cells(row, &checks, blank));
        text += &cells.iter().map(|text| cell(text)).join(",");
        text.push('\n');
    }
    if text.is_ascii() {
        text
    } else {
        format!("{BYTE_ORDER_MARK}{text}")
    }
}

fn student_cells(row: &StudentRow) -> [String; 3] {
    let Some(student) = &row.student else {
        return Default::default();
    };
    let late = student.is_late.map(|is_late| is_late.to_string());
    [
        student.name.clone(),
        student.id.clone(),
        late.unwrap_or_default(),
    ]
}

fn mark_cells(row: &StudentRow, checks: &[Check], blank: &Checklist) -> Vec<String> {
    let (verdict, checklist, first_finding) = match &row.mark {
        Ok(mark) => (
            verdict(&mark.checklist),
            &mark.checklist,
            first_finding(&mark.checklist),
        ),
        Err(error) => ("error", blank, format!("{error:#}")),
    };
    let games = checklist.games.map(|games| games.to_string());
    let mut cells = vec![verdict.to_owned(), games.unwrap_or_default()];
    cells.extend(
        checks
            .iter()
            .map(|&check| checklist.state(check).name().to_owned()),
    );
    cells.push(first_finding);
    cells
}

/// Either deviation is right, so which one was used is nothing to look at.
fn first_finding(checklist: &Checklist) -> String {
    let mut findings = checklist.findings.iter();
    findings
        .find(|finding| finding.kind != FindingKind::DeviationKind)
        .map(finding_line)
        .unwrap_or_default()
}

/// Where semicolons part the cells, a spreadsheet would start a new one after each.
fn cell(text: &str) -> String {
    let text = printable(text).split(';').map(without_formula).join(";");
    if text.contains([',', '"']) {
        cli::quoted_cell(&text)
    } else {
        text
    }
}

fn without_formula(text: &str) -> String {
    let is_formula = text
        .trim_start()
        .trim_start_matches('"')
        .starts_with(FORMULA_SIGNS);
    if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
