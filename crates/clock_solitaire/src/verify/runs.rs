//! Marking Project 1 by running it: the game, and of a folder also `stats` and the script.

use std::io;

use grading::{Judge, Program, Session, State};
use itertools::Itertools;

use super::checks::{FRESH_DEALS, GAME, WIN_MESSAGE};
use super::wins::unannounced;
use super::{Total, judge, result_file, script, stats_program};
use crate::rules::Rules;

/// So many games are all lost once in 15,000 times.
const MOST_GAMES: usize = 120;
/// How many more are played before looking for a win again.
const MORE_GAMES: usize = 4;

pub(super) fn examine(rules: Rules, session: &mut Session) -> io::Result<()> {
    let game = session
        .build("clock_solitaire", false, &GAME)?
        .filter(|game| game.command.is_ok());
    if let Some(game) = &game {
        play(rules, session, game)?;
        let totals = judge(&session.transcript, rules, &mut session.checklist);
        session.check_finishes(&totals.iter().map(|total| total.line).collect_vec());
        session.check_freshness(FRESH_DEALS, "same_deal");
        check_wins(session, &totals);
        result_file::check(rules, session, &totals);
    }
    if session.submission.is_folder() {
        let stats = stats_program::examine(session)?;
        let can_run = game.is_some() && !session.is_hopeless();
        script::examine(rules, session, stats.filter(|_| can_run))?;
    }
    Ok(())
}

/// Unless the user chose how many, plays on until a game is won, so that luck decides no mark.
fn play(rules: Rules, session: &mut Session, game: &Program) -> io::Result<()> {
    session.play(game)?;
    while session.chosen_games.is_none() && session.games.len() < MOST_GAMES {
        let mut so_far = rules.blank();
        let totals = judge(&session.transcript, rules, &mut so_far);
        let may_yet_win =
            2 * totals.len() > session.games.len() && so_far.state(FRESH_DEALS) != State::Wrong;
        let has_won = totals.iter().any(|total| total.face_down == 0);
        if has_won || !may_yet_win || !session.play_more(game, MORE_GAMES)? {
            break;
        }
    }
    Ok(())
}

/// The exercise asks for these very words.
fn check_wins(
    Session {
        transcript,
        games,
        checklist,
        ..
    }: &mut Session,
    totals: &[Total],
) {
    let wins: Vec<&Total> = totals.iter().filter(|total| total.face_down == 0).collect();
    if wins.is_empty() {
        checklist.excuse(WIN_MESSAGE);
    }
    for win in wins {
        let run = transcript.part_of(win.line - 1);
        let lines = &transcript.parts()[run].lines;
        if (win.line - 1..lines.end).any(|index| says_you_won(transcript.line(index))) {
            checklist.confirm(WIN_MESSAGE, true);
        } else if games[run].has_succeeded() {
            checklist.add(unannounced(lines.end));
        }
    }
}

/// `You won't` and `You wonder` do not.
fn says_you_won(line: &str) -> bool {
    let goes_on = |letter: char| letter.is_alphabetic() || "'’".contains(letter);
    line.to_lowercase()
        .split("you won")
        .skip(1)
        .any(|rest| !rest.starts_with(goes_on))
}
