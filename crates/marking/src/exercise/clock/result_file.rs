//! Whether each run leaves a file that holds just its total.

use clock::Rules;
use grading::clock::Finished;
use grading::clock::checks::RESULT_FILE;
use grading::{Finding, FindingKind, Section, numbers_in};

use super::figure::whole_number;
use crate::run::Run;
use crate::session::Session;

/// A total is printed within so many lines of a run's end.
const LAST_LINES: usize = 20;

/// What one run shows of its file.
enum Shown {
    Holds,
    /// It holds a number that a game can give, and nothing more is known.
    Plausible,
    /// The run failed, or may have played no game.
    Nothing,
    Wrong,
}

pub(super) fn check(rules: Rules, session: &mut Session, finished: &[Finished]) {
    let mut has_held = false;
    let mut is_proven = true;
    let games = &session.games;
    for (run, section) in games.runs.iter().zip(games.transcript.sections()) {
        let totals = totals_in(section, finished);
        match judge_run(rules, run, &totals) {
            Shown::Holds => has_held = true,
            Shown::Plausible => is_proven = false,
            Shown::Nothing => {}
            Shown::Wrong => {
                let message = describe(run, totals.last());
                let fault =
                    RESULT_FILE.fault(FindingKind::NoResultFile, section.last_line(), message);
                return reject(session, fault, &run.clone());
            }
        }
    }
    session
        .checklist
        .confirm_if(RESULT_FILE, has_held && is_proven);
}

/// Adds `fault`, unless the sandbox may have kept `run` from its file.
fn reject(session: &mut Session, fault: Finding, run: &Run) {
    match run.outside_excuse() {
        Some(excuse) => session.doubt(format!("{} {excuse}", fault.message), run),
        None => session.checklist.add(fault),
    }
}

/// The totals of the games that were played rightly in one run.
fn totals_in(section: &Section, finished: &[Finished]) -> Vec<usize> {
    let first = finished.partition_point(|game| game.line <= section.lines.start);
    let own = finished[first..]
        .iter()
        .take_while(|game| game.line <= section.lines.end);
    own.map(|game| game.face_down).collect()
}

fn judge_run(rules: Rules, run: &Run, totals: &[usize]) -> Shown {
    let may_have_played_no_game = totals.is_empty() && run.excuse().is_some();
    if !run.has_succeeded() || may_have_played_no_game {
        return Shown::Nothing;
    }
    let files: Vec<Vec<usize>> = run
        .files
        .iter()
        .filter_map(|file| counts_in(file))
        .collect();
    if let Some(&last) = totals.last() {
        // A run of several games may leave the total of each.
        let holds = files
            .iter()
            .any(|numbers| numbers[..] == [last] || numbers == totals);
        return if holds { Shown::Holds } else { Shown::Wrong };
    }
    let mut results = files
        .iter()
        .filter(|numbers| numbers.len() == 1)
        .map(|numbers| numbers[0]);
    match results.find(|&number| number <= rules.most_face_down()) {
        // For a game that cannot be replayed, the program's own word must do.
        Some(number) if prints_last(run, number) => Shown::Holds,
        Some(_) => Shown::Plausible,
        None => Shown::Wrong,
    }
}

/// `None` unless `file` has only counts and white space, or is the bytes of one integer.
fn counts_in(file: &[u8]) -> Option<Vec<usize>> {
    if let &[number, 0, 0, 0] = file {
        return Some(vec![number.into()]);
    }
    let words = str::from_utf8(file).ok()?.split_whitespace();
    words.map(whole_number).collect()
}

fn prints_last(run: &Run, number: usize) -> bool {
    let last_lines = run.stdout.lines().rev().take(LAST_LINES);
    last_lines
        .flat_map(numbers_in)
        .any(|other| other as usize == number)
}

fn describe(run: &Run, total: Option<&usize>) -> String {
    let left = match run.files.iter().min_by_key(|file| file.len()) {
        Some(file) => format!(
            "a file with \"{:.40}\"",
            String::from_utf8_lossy(file).trim()
        ),
        None => "no file".to_owned(),
    };
    let total = total.map(|total| format!(", {total}")).unwrap_or_default();
    format!("This run leaves {left}. It should leave one with just its total{total}.")
}
