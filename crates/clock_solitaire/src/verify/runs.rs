//! The requirements that only running a program shows.

use grading::{Checklist, Finding, Line, Session};

use super::wins::unannounced;

/// `totals` has, for each game that was played rightly, a line of it and its total.
pub(super) fn judge(session: &Session, totals: &[(usize, usize)], checklist: &mut Checklist) {
    let end_lines: Vec<usize> = totals.iter().map(|&(line, _)| line).collect();
    session.check_finishes(&end_lines, checklist);
    for (run, lines) in session.games.iter().filter(|(run, _)| run.has_returned()) {
        let Some(last_line) = lines.clone().last() else { continue };
        let game = totals.iter().rfind(|(line, _)| lines.contains(line));
        let Some(&(_, total)) = game else { continue };
        if total == 0 {
            let says_won =
                |line: usize| session.transcript.line(line - 1).to_lowercase().contains("you won");
            if lines.clone().any(says_won) {
                checklist.confirm("win_message", true);
            } else {
                checklist.reject("win_message", unannounced(last_line));
            }
        }
        if run.files.iter().any(|file| holds(file, total)) {
            checklist.confirm("result_file", true);
        } else {
            let left = run.files.first().map_or("no file".to_owned(), |file| {
                format!("a file with \"{:.40}\"", String::from_utf8_lossy(file).trim())
            });
            let message =
                format!("This run leaves {left}. It should leave one with its total, {total}.");
            checklist.reject("result_file", Finding::new("no_result_file", last_line, message));
        }
    }
}

/// In digits, or as the bytes of an integer.
fn holds(file: &[u8], total: usize) -> bool {
    let in_digits = Line::new(0, &String::from_utf8_lossy(file), Vec::new())
        .numbers()
        .any(|number| number as usize == total);
    in_digits || file == (total as u32).to_le_bytes()
}
