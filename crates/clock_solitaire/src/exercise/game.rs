//! Marking the game itself.

use std::io;

use grading::{FindingKind, Judge, Transcript};
use itertools::Itertools;
use marking::{Outlook, Part, Program, Request, Session, Tally, Trial, Work};

use super::result_file;
use crate::rules::Rules;
use crate::verify::checks::{self, FRESH_DEALS, WIN_MESSAGE};
use crate::verify::games::{Finished, Games};
use crate::verify::{shuffle, wins};

pub(super) const GAME: Part = Part {
    title: "The game",
    name: "clock_solitaire",
    is_name_required: true,
    checks: &checks::GAME,
};
/// A program may want to be told where to leave its total.
const WITH_RESULT_FILE: Request = Request {
    arguments: &["result.txt"],
    input: None,
    file: None,
    is_brief: false,
};

pub(super) fn try_once(rules: Rules, work: &Work, program: &Program) -> io::Result<Trial> {
    let mut run = work.run(program, &Request::default())?;
    if run.files.is_empty() && !run.was_stopped() {
        let told = work.run(program, &WITH_RESULT_FILE)?;
        if !told.files.is_empty() {
            run = told;
        }
    }
    Ok(Trial::of_game(
        &run,
        &rules.verify(&Transcript::of_run(&run.stdout)),
    ))
}

pub(super) fn examine(rules: Rules, session: &mut Session, program: &Program) -> io::Result<()> {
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

    let Games { deals, finished } =
        Games::judge(&session.games.transcript, rules, &mut session.checklist);
    // One fair program in 1000 fails this test, so it is made only on request.
    if session.are_games_chosen() {
        shuffle::judge_fairness(&deals, rules.size(), &mut session.checklist);
    }
    session.check_finishes(&finished.iter().map(|game| game.line).collect_vec());
    session.check_freshness(FRESH_DEALS, FindingKind::SameDeal);
    check_wins(session, &finished);
    result_file::check(rules, session, &finished);
    Ok(())
}

/// Play goes on until a game is won, so that luck decides no mark.
fn outlook(rules: Rules, transcript: &Transcript) -> Outlook {
    let Games { deals, finished } = Games::judge(transcript, rules, &mut rules.blank());
    let has_won = finished.iter().any(|game| game.face_down == 0);
    let tally = Tally {
        runs: transcript.parts().len(),
        followed: finished.len(),
        dealt: deals.len(),
        different: shuffle::different(&deals).len(),
    };
    match Outlook::of(tally) {
        Outlook::Open if !has_won => Outlook::AwaitsWin,
        outlook => outlook,
    }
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
        let run = transcript.part_of(win.line - 1);
        let end = transcript.parts()[run].lines.end;
        if (win.line - 1..end).any(|index| says_you_won(transcript.line(index))) {
            session.checklist.confirm(WIN_MESSAGE);
        } else if session.games.runs[run].has_succeeded() {
            session.checklist.add(wins::no_win_message(end));
        }
    }
}

/// `You won't` and `You wonder` do not.
fn says_you_won(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut endings = line.split("you won").skip(1);
    endings.any(|rest| !rest.starts_with(|next: char| next.is_alphabetic() || "'’".contains(next)))
}
