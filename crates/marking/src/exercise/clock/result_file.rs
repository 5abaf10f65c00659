//! Whether each run leaves a file that holds just its total.

use clock::Rules;
use grading::clock::Finished;
use grading::clock::checks::RESULT_FILE;
use grading::{Finding, FindingKind, Section, numbers_in};

use super::batch::SIZES;
use super::figure::whole_number;
use crate::run::{Run, Written};
use crate::session::Session;
use crate::work::Request;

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
                let message = describe(rules, run, totals.last());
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
        .filter_map(|file| counts_in(&file.bytes))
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

fn describe(rules: Rules, run: &Run, total: Option<&usize>) -> String {
    let shortest = run.files.iter().min_by_key(|file| file.bytes.len());
    let left = match shortest {
        Some(Written { name, bytes }) => {
            format!(
                "\"{:.40}\" in {name:.40}",
                String::from_utf8_lossy(bytes).trim()
            )
        }
        None => "no file".to_owned(),
    };
    let is_one_number = shortest
        .and_then(|file| counts_in(&file.bytes))
        .is_some_and(|counts| counts.len() == 1);
    let advice = match (total, is_one_number) {
        (Some(total), true) => format!("Its total is {total}."),
        (None, true) => format!(
            "No game leaves more than {} cards face down.",
            rules.most_face_down()
        ),
        (Some(total), false) => format!("It should leave a file with just its total, {total}."),
        (None, false) => "It should leave a file with just its total.".to_owned(),
    };
    format!("This run leaves {left}. {advice}")
}

/// What there is about the game's file that would spoil a script's batches of these `sizes`.
pub(super) fn cause_of_wrong_batches(session: &Session, sizes: &[usize]) -> Option<String> {
    let game = session.game()?;
    let source = game.file.display();
    let mut files = session.games.runs.first()?.files.iter();
    let Written { name, bytes } =
        files.find(|file| counts_in(&file.bytes).is_some_and(|counts| counts.len() == 1))?;
    let runs_together = !bytes.last()?.is_ascii_whitespace() && sizes.iter().all(|&size| size == 1);
    if runs_together {
        return Some(format!(
            "The cause is in {source}: it writes no newline after the total in {name}, so the totals run together."
        ));
    }
    const OLD_TOTAL: &str = "99\n";
    let request = Request {
        file: Some((name, OLD_TOTAL)),
        ..Request::default()
    };
    let run = session.work.run(game, &request).ok()?;
    let has_grown = |file: &Written| {
        file.bytes.len() > OLD_TOTAL.len() && file.bytes.starts_with(OLD_TOTAL.as_bytes())
    };
    let has_too_many = sizes
        .iter()
        .any(|size| !SIZES.contains(size) && *size > SIZES[0] + 1);
    (has_too_many && run.files.iter().any(has_grown)).then(|| format!(
        "{source} adds each total to the end of {name}, so old totals may be counted again. Let it replace the file, or let the script remove it."
    ))
}
