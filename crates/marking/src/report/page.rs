//! The teacher's page: one static file, with no script and nothing fetched.

use std::fmt::Display;
use std::path::Path;

use cli::counted;
use grading::{Check, Checklist, Finding, FindingKind, State};
use itertools::Itertools;

use super::row::{StudentRow, checks_of};
use super::text::{finding_line, verdict};
use crate::mark::Mark;

/// The policy holds even if some text of a student's were to escape.
const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Review</title>
"#;
const LEGEND: &str = r#"<p><span class="state confirmed">✓</span> confirmed
<span class="state wrong">✗</span> wrong
<span class="state open">?</span> open: click it for the lines that decide it
<span class="state not-due">·</span> not due, or nothing to look at</p>
"#;

/// A row that could not be judged gets the `blank` checklist.
pub(super) fn review(rows: &[StudentRow], blank: &Checklist) -> String {
    let mut checks = checks_of(rows, blank);
    checks.retain(|&check| marks(rows).any(|(_, _, mark)| cell_of(mark, check) != Cell::NotDue));
    let mut page = format!("{HEAD}<style>\n{}</style>\n", include_str!("page.css"));
    page += &format!(
        "<h1>Review of {}</h1>\n",
        counted(rows.len() as u64, "hand-in")
    );
    page += &overview(rows);
    page += LEGEND;
    page += &grid(rows, &checks);
    page += "<h2 id=\"open\">Open checks</h2>\n";
    let open = checks.iter().map(|&check| open_check(rows, check)).join("");
    page += if open.is_empty() {
        "<p>There are none.</p>\n"
    } else {
        "<p>Lines in [brackets] are ours, and all others the program's.</p>\n"
    };
    page += &open;
    page += "<h2 id=\"students\">Findings and opening comments</h2>\n";
    page + &cards(
        rows.iter()
            .enumerate()
            .map(|(index, row)| student(index, row)),
    )
}

/// The rows that were marked, each with its index.
fn marks(rows: &[StudentRow]) -> impl Iterator<Item = (usize, &StudentRow, &Mark)> {
    let numbered = rows.iter().enumerate();
    numbered.filter_map(|(index, row)| Some((index, row, row.mark.as_ref().ok()?)))
}

fn verdict_of(row: &StudentRow) -> &'static str {
    row.mark
        .as_ref()
        .map_or("error", |mark| verdict(&mark.checklist))
}

fn overview(rows: &[StudentRow]) -> String {
    let verdicts = rows.iter().map(verdict_of).sorted().dedup_with_count();
    let counts = verdicts
        .map(|(count, verdict)| format!("{verdict}: {count}"))
        .join("; ");
    let open: usize = marks(rows)
        .map(|(_, _, mark)| mark.open_checks().len())
        .sum();
    format!(
        "<p>{counts}. Below the grid are <a href=\"#open\">{}</a>, and then \
         <a href=\"#students\">each student's findings and opening comments</a>.</p>\n",
        counted(open as u64, "open check")
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Confirmed,
    Wrong,
    Open,
    NotDue,
}

fn cell_of(mark: &Mark, check: Check) -> Cell {
    match mark.checklist.state(check) {
        State::Confirmed => Cell::Confirmed,
        State::Wrong => Cell::Wrong,
        State::NotSeen if mark.open_checks().contains(&check) => Cell::Open,
        State::NotSeen => Cell::NotDue,
    }
}

fn grid(rows: &[StudentRow], checks: &[Check]) -> String {
    let mut html = "<table>\n<thead><tr><th>Student<th>Verdict".to_owned();
    for Check { name, look_for, .. } in checks {
        html += &format!(
            "<th class=\"check\"><a href=\"#{name}\" title=\"{}\">{name}</a>",
            escaped(look_for)
        );
    }
    html += "</thead>\n<tbody>\n";
    for (index, row) in rows.iter().enumerate() {
        html += &format!("<tr><th>{}<td>{}", link_to(index, row), verdict_of(row));
        for &check in checks {
            let cell = row
                .mark
                .as_ref()
                .map_or(Cell::NotDue, |mark| cell_of(mark, check));
            html += &match cell {
                Cell::Confirmed => "<td class=\"state confirmed\">✓".to_owned(),
                Cell::Wrong => "<td class=\"state wrong\">✗".to_owned(),
                Cell::NotDue => "<td class=\"state not-due\">·".to_owned(),
                Cell::Open => {
                    let target = match row.mark.as_ref().map(|mark| deciding_lines(mark, check)) {
                        Ok([_, ..]) => format!("{}-{index}", check.name),
                        _ => format!("student-{index}"),
                    };
                    format!("<td class=\"state open\"><a href=\"#{target}\">?</a>")
                }
            };
        }
        html.push('\n');
    }
    html + "</tbody>\n</table>\n"
}

fn link_to(index: usize, row: &StudentRow) -> String {
    format!("<a href=\"#student-{index}\">{}</a>", escaped(&row.title))
}

fn deciding_lines(mark: &Mark, check: Check) -> &[String] {
    mark.deciding_lines.get(&check).map_or(&[], Vec::as_slice)
}

/// Each student for whom `check` is open. Nothing, if there is none.
fn open_check(rows: &[StudentRow], check: Check) -> String {
    let open = marks(rows).filter(|(_, _, mark)| cell_of(mark, check) == Cell::Open);
    let (without_lines, with_lines): (Vec<_>, Vec<_>) =
        open.partition(|(_, _, mark)| deciding_lines(mark, check).is_empty());
    let count = with_lines.len() + without_lines.len();
    if count == 0 {
        return String::new();
    }
    let name = check.name;
    let mut html = format!(
        "<h3 id=\"{name}\">{name} <small>{} ({})</small></h3>\n",
        escaped(check.look_for),
        counted(count as u64, "student")
    );
    html += &cards(with_lines.iter().map(|&(index, row, mark)| {
        format!(
            "<section id=\"{name}-{index}\"><h4>{} <small>{}</small></h4>{}</section>\n",
            link_to(index, row),
            verdict_of(row),
            block(deciding_lines(mark, check))
        )
    }));
    if !without_lines.is_empty() {
        let links = without_lines
            .iter()
            .map(|&(index, row, _)| link_to(index, row))
            .join(", ");
        html += &format!("<p>No run shows it, so see the findings of: {links}.</p>\n");
    }
    html
}

fn student(index: usize, row: &StudentRow) -> String {
    let mut html = format!(
        "<section id=\"student-{index}\"><h4>{} <small>{}",
        escaped(&row.title),
        verdict_of(row)
    );
    for (words, path) in [("report", &row.report), ("games", &row.transcript)] {
        if let Some(path) = path {
            html += &format!(" · <a href=\"./{}\">{words}</a>", address_of(path));
        }
    }
    html += "</small></h4>\n";
    match &row.mark {
        Ok(mark) => html += &(findings(mark) + &prologues(mark)),
        Err(error) => html += &format!("<p>{}</p>\n", escaped(format!("{error:#}"))),
    }
    html + "</section>\n"
}

fn findings(mark: &Mark) -> String {
    // The open checks say the same as a request to check by eye.
    let all = mark.checklist.findings.iter();
    let shown = all.filter(|finding| finding.kind != FindingKind::NotSeen);
    let item = |finding: &Finding| {
        let sign = if finding.is_fault() {
            "<span class=\"state wrong\">✗</span> "
        } else {
            ""
        };
        format!(
            "<p>{sign}{}</p>{}\n",
            escaped(finding_line(finding)),
            block(&finding.excerpt)
        )
    };
    shown.map(item).join("")
}

fn prologues(mark: &Mark) -> String {
    let mut html = String::new();
    for prologue in &mark.prologues {
        let lack = if prologue.comment.is_empty() {
            ", no opening comment"
        } else {
            ""
        };
        html += &format!(
            "<p><b>{}</b> ({}{lack})</p>{}\n",
            escaped(prologue.file.display()),
            prologue.language,
            block(&prologue.comment)
        );
    }
    html
}

fn cards(mut sections: impl Iterator<Item = String>) -> String {
    format!("<div class=\"cards\">\n{}</div>\n", sections.join(""))
}

fn block(lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("<pre>{}</pre>", escaped(lines.join("\n")))
}

fn escaped(text: impl Display) -> String {
    let text = text.to_string().replace('&', "&amp;");
    text.replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The name of the file at `path`, which lies beside the page, as a link has it.
fn address_of(path: &Path) -> String {
    let bytes = path.file_name().unwrap_or_default().as_encoded_bytes();
    let spelled = bytes.iter().map(|&byte| {
        if byte.is_ascii_alphanumeric() || b"._-".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    });
    spelled.collect()
}
