//! Marking the pile game by running it: with no argument, with a number, and with wrong ones.

mod arguments;
mod usual;

use std::io;

use grading::{FindingKind, Judge, Kind, State, Transcript};
use marking::{Exercise, Outlook, Part, Program, Request, Run, Session, Tally, Trial, Work};

use crate::verify::Rules;
use crate::verify::checks::{self, DEFAULT_CARDS, END, FRESH_STARTS, MOVES, START};
use crate::verify::games::Games;
use crate::verify::layout::{Layout, sample_of};
use crate::verify::starts::count_different;
use usual::{USUAL_CARDS, UsualOutput, lists_cards};

const GAME: Part = Part {
    title: "The game",
    name: "triangle_piles",
    is_name_required: false,
    checks: &checks::ALL,
};
/// Even in the tersest layout, 15 moves with 45 cards take about so many bytes. Most games are longer.
const MIN_GAME_BYTES: usize = 300;

/// A wrong game may be much shorter, but it still has so many lines with a list of numbers.
const MIN_GAME_LISTS: usize = 3;

impl Exercise for Rules {
    fn parts(&self) -> &'static [Part] {
        &[GAME]
    }

    fn examine(&self, session: &mut Session) -> io::Result<()> {
        session.mark_program(&GAME, &try_once, examine)
    }
}

fn try_once(work: &Work, program: &Program) -> io::Result<Trial> {
    let run = work.run(program, &Request::default())?;
    Ok(Trial::of_game(
        &run,
        &Rules.verify(&Transcript::of_run(&run.stdout)),
    ))
}

fn examine(session: &mut Session, program: &Program) -> io::Result<()> {
    session.play(program, &[], &outlook)?;
    if has_no_room_for_a_game(&session.games.runs) {
        examine_missing_game(session, program)?;
    }

    let layout = Layout::of(&session.games.transcript);
    let Games {
        starts, end_lines, ..
    } = Games::judge(&session.games.transcript, &layout, &mut session.checklist);
    session.check_finishes(&end_lines);
    session.check_freshness(FRESH_STARTS, FindingKind::SameStart);

    let usual = UsualOutput::new(layout, &starts, session);
    let plays_usual = starts.iter().any(|start| start.cards() == USUAL_CARDS);
    let lists_usual = plays_usual || lists_cards(&session.games.transcript, USUAL_CARDS);
    let checklist = &mut session.checklist;
    // Right moves keep the number of cards, so it does not matter if the start is printed.
    if let Some(start) = starts
        .first()
        .filter(|_| usual.has_right_moves && !plays_usual)
    {
        let message = format!(
            "With no argument it plays {} cards, not {USUAL_CARDS}.",
            start.cards()
        );
        checklist.add(DEFAULT_CARDS.fault(FindingKind::WrongDefault, start.line, message));
    }
    checklist.confirm_if(DEFAULT_CARDS, lists_usual);
    // We know how many cards are due, so they need not be announced.
    checklist.confirm_if(
        START,
        plays_usual && starts.iter().all(|start| start.cards() == USUAL_CARDS),
    );
    arguments::examine(session, program, &usual)
}

fn outlook(transcript: &Transcript) -> Outlook {
    let layout = Layout::of(transcript);
    let games = Games::judge(transcript, &layout, &mut Rules.blank());
    Outlook::of(Tally {
        runs: transcript.parts().len(),
        followed: games.end_lines.len(),
        dealt: games.starts.len(),
        different: count_different(&games.starts),
    })
}

/// Whether every run ended by itself, with too little output anywhere for a game in any layout.
fn has_no_room_for_a_game(runs: &[Run]) -> bool {
    runs.iter().all(|run| {
        let in_files: usize = run.files.iter().map(Vec::len).sum();
        let is_short = run.stdout.len() + run.stderr.len() + in_files < MIN_GAME_BYTES;
        let lists = lines_with_a_list(&Transcript::of_run(&run.stdout));
        is_short && lists < MIN_GAME_LISTS && run.has_returned() && run.excuse().is_none()
    })
}

fn lines_with_a_list(transcript: &Transcript) -> usize {
    let lines = sample_of(transcript);
    lines
        .filter(|line| line.lists(Kind::Number).any(|list| list.len() > 1))
        .count()
}

/// The program deals and makes no move, or else it wants to be told its cards. Then it is told.
fn examine_missing_game(session: &mut Session, program: &Program) -> io::Result<()> {
    let transcript = &session.games.transcript;
    let short_game = Rules.verify(transcript);
    if short_game.state(MOVES) != State::NotSeen || short_game.state(END) != State::NotSeen {
        return Ok(());
    }
    let run = session.games.runs[0].clone();
    if lists_cards(transcript, USUAL_CARDS) {
        session.reject(MOVES.not_printed(None), "A run with no arguments", &run);
        return Ok(());
    }
    let message = format!("With no argument it plays no game. It should play {USUAL_CARDS} cards.");
    session.reject(
        DEFAULT_CARDS.fault(FindingKind::WrongDefault, None, message),
        "A run with no arguments",
        &run,
    );

    let cards = USUAL_CARDS.to_string();
    let arguments = [cards.as_str()];
    let told = session.work.run(
        program,
        &Request {
            arguments: &arguments,
            ..Request::default()
        },
    )?;
    if !has_no_room_for_a_game(&[told]) {
        session.play(program, &arguments, &outlook)?;
    }
    Ok(())
}
