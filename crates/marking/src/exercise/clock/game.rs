//! Marking the game itself.

use clock::Rules;
use grading::clock::checks::{self, DEAL, FRESH_DEALS, WIN_MESSAGE};
use grading::clock::{Finished, Games, no_win_message};
use grading::{FindingKind, Judge, Transcript};
use itertools::Itertools;

use super::{result_file, shown, stats_program};
use crate::build::Program;
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::plan::{GameCounts, Outlook};
use crate::run::Run;
use crate::search::Trial;
use crate::session::Session;
use crate::work::{Request, Work};

pub(super) const GAME: Part = Part {
    title: "The game",
    name: "clock_solitaire",
    is_name_required: true,
    checks: &checks::GAME,
};
/// Two deals differ in more bytes than this, even if a card is only its rank.
const MIN_DEAL_BYTES: usize = 40;
/// Even in the tersest layout, a deal and the moves of most games take so many bytes.
const MIN_GAME_BYTES: usize = 300;
/// A program may want to be told where to leave its total.
const WITH_RESULT_FILE: Request = Request {
    arguments: &["result.txt"],
    input: None,
    file: None,
    is_brief: false,
};

pub(super) fn try_once(
    rules: Rules,
    work: &Work,
    program: &Program,
) -> Result<(Trial, Run), Obstacle> {
    let mut run = work.run(program, &Request::default())?;
    if run.files.is_empty() && !run.was_stopped() {
        let told = work.run(program, &WITH_RESULT_FILE)?;
        if !told.files.is_empty() {
            run = told;
        }
    }
    let checklist = rules.verify(&Transcript::of_run(&run.stdout));
    let has_room_for_a_game = run.stdout.len() >= MIN_GAME_BYTES;
    let trial = Trial::of_game(&run, &checklist, has_room_for_a_game);
    let may_be_stats = !trial.does_the_job() && !run.was_stopped();
    if may_be_stats {
        let (as_stats, _) = stats_program::try_once(work, program)?;
        if as_stats.does_the_job() {
            return Ok((Trial::AnotherPart, run));
        }
    }
    Ok((trial, run))
}

pub(super) fn examine(
    rules: Rules,
    session: &mut Session,
    program: &Program,
) -> Result<(), Obstacle> {
    let outlook = |transcript: &Transcript| outlook(rules, transcript);
    session.play(program, &[], &outlook)?;
    let leaves_no_file = session
        .games
        .runs
        .iter()
        .all(|run| run.files.is_empty() && !run.was_stopped());
    if leaves_no_file
        && !session
            .work
            .run(program, &WITH_RESULT_FILE)?
            .files
            .is_empty()
    {
        session.play(program, WITH_RESULT_FILE.arguments, &outlook)?;
    }

    let games = Games::judge(&session.games.transcript, rules, &mut session.checklist);
    // One fair program in 1000 fails this test, so it is made only on request.
    if session.are_games_chosen() {
        games.judge_shuffle(rules, &mut session.checklist);
    }
    let finished = games.finished;
    session.check_finishes(&finished.iter().map(|game| game.line).collect_vec());
    session.check_freshness(FRESH_DEALS, FindingKind::SameDeal);
    if games_printed_no_card(session) {
        let run = session.games.runs[0].clone();
        let message = "The program prints no card. It should print the 13 piles, and then each card that is turned.";
        session.reject(
            DEAL.fault(FindingKind::NotPrinted, None, message),
            "A run with no arguments",
            &run,
        );
    }
    shown::keep_deciding_lines(session, &finished);
    check_wins(session, &finished);
    result_file::check(rules, session, &finished);
    Ok(())
}

/// Play goes on until a game is won, so that luck decides no mark.
fn outlook(rules: Rules, transcript: &Transcript) -> Outlook {
    let games = Games::judge(transcript, rules, &mut rules.blank());
    let has_won = games.finished.iter().any(|game| game.face_down == 0);
    let counts = GameCounts {
        runs: transcript.sections().len(),
        followed: games.finished.len(),
        dealt: games.dealt(),
        different: games.different(),
    };
    match Outlook::of(counts) {
        Outlook::Open if !has_won => Outlook::AwaitsWin,
        outlook => outlook,
    }
}

/// Whether the runs leave no room for a deal in any notation. They print too little, or too little
/// of it changes from run to run.
fn games_printed_no_card(session: &Session) -> bool {
    let runs = &session.games.runs;
    let are_whole = runs
        .iter()
        .all(|run| run.has_succeeded() && run.excuse().is_none());
    if !are_whole || session.checklist.games > Some(0) {
        return false;
    }
    let outputs = runs.iter().map(Run::everywhere).collect_vec();
    let are_short = outputs
        .iter()
        .all(|output| output.len() < 2 * MIN_DEAL_BYTES);
    let changes = outputs
        .iter()
        .tuple_windows()
        .map(|(one, next)| changed_bytes(one, next));
    are_short
        || changes
            .max()
            .is_some_and(|most| (1..MIN_DEAL_BYTES).contains(&most))
}

/// The size of the words that differ between two outputs, place by place.
fn changed_bytes(one: &str, other: &str) -> usize {
    let pairs = one.split_whitespace().zip_longest(other.split_whitespace());
    let words = pairs.map(|pair| pair.or_default());
    let changed = words.filter(|(one, other)| one != other);
    changed.map(|(one, other)| one.len().max(other.len())).sum()
}

/// The exercise asks for the very words `You won`.
fn check_wins(session: &mut Session, finished: &[Finished]) {
    let transcript = &session.games.transcript;
    let wins = finished
        .iter()
        .filter(|game| game.face_down == 0)
        .collect_vec();
    if wins.is_empty() {
        session.checklist.excuse(WIN_MESSAGE);
    }
    for win in wins {
        let run = transcript.section_of(win.line - 1);
        let end = transcript.sections()[run].lines.end;
        if (win.line - 1..end).any(|index| says_you_won(transcript.line(index))) {
            session.checklist.confirm(WIN_MESSAGE);
        } else if session.games.runs[run].has_succeeded() {
            session.checklist.add(no_win_message(end));
        }
    }
}

/// `You won't` and `You wonder` do not.
fn says_you_won(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut endings = line.split("you won").skip(1);
    endings.any(|rest| !rest.starts_with(|next: char| next.is_alphabetic() || "'’".contains(next)))
}
