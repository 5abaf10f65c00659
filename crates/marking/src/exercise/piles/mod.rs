//! Marking the pile game by running it: with no argument, with a number, and with wrong ones.

mod arguments;

use grading::piles::checks::{self, COUNT, DEFAULT_CARDS, END, FRESH_STARTS, MOVES, START};
use grading::piles::{USUAL_CARDS, UsualOutput, lines_with_a_list, lists_cards};
use grading::{FindingKind, Judge, State, Transcript};
use piles::Rules;

use crate::build::Program;
use crate::excerpt::{Printout, two_starts};
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::plan::{GameCounts, Outlook};
use crate::run::Run;
use crate::search::Trial;
use crate::session::Session;
use crate::work::{Request, Work};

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

pub(super) const PARTS: [Part; 1] = [GAME];

pub(super) fn examine(session: &mut Session) {
    session.mark_program(&GAME, &try_once, examine_game);
}

fn try_once(work: &Work, program: &Program) -> Result<(Trial, Run), Obstacle> {
    let run = work.run(program, &Request::default())?;
    let checklist = Rules.verify(&Transcript::of_run(&run.stdout));
    let trial = Trial::of_game(&run, &checklist, has_room_for_a_game(&run));
    Ok((trial, run))
}

fn examine_game(session: &mut Session, program: &Program) -> Result<(), Obstacle> {
    session.play(program, &[], &outlook)?;
    if session.games.runs.iter().all(surely_plays_no_game) {
        examine_missing_game(session, program)?;
    }

    let usual = UsualOutput::judge(&session.games.transcript, &mut session.checklist);
    session.check_finishes(&usual.end_lines);
    session.check_freshness(FRESH_STARTS, FindingKind::SameStart);

    keep_deciding_lines(session);

    let starts = &usual.starts;
    let plays_usual = starts.iter().any(|start| start.cards == USUAL_CARDS);
    let lists_usual = plays_usual || lists_cards(&session.games.transcript, USUAL_CARDS);
    // The number of cards is then the teacher's answer, and not the program's own.
    let was_told = |cards: u16| session.has_read_number(cards.into());
    let has_own_default = !was_told(starts.first().map_or(USUAL_CARDS, |start| start.cards));
    let checklist = &mut session.checklist;
    // Right moves keep the number of cards, so it does not matter if the start is printed.
    if let Some(start) = starts
        .first()
        .filter(|_| usual.has_right_moves && !plays_usual && has_own_default)
    {
        let message = format!(
            "With no argument it plays {} cards, not {USUAL_CARDS}.",
            start.cards
        );
        checklist.add(DEFAULT_CARDS.fault(FindingKind::WrongDefault, start.line, message));
    }
    checklist.confirm_if(DEFAULT_CARDS, lists_usual && has_own_default);
    // We know how many cards are due, so they need not be announced.
    checklist.confirm_if(
        START,
        plays_usual && starts.iter().all(|start| start.cards == USUAL_CARDS),
    );
    arguments::examine(session, program, &usual)
}

/// Keeps the lines of the first game by which a person can decide each check.
fn keep_deciding_lines(session: &mut Session) {
    let transcript = &session.games.transcript;
    let printout = Printout::of_run(transcript, 0);
    let shown = [
        (&[START, DEFAULT_CARDS][..], printout.first(6)),
        (&[MOVES], printout.first(12)),
        (&[END, COUNT], printout.outline()),
        (&[FRESH_STARTS], two_starts(transcript)),
    ];
    for (checks, lines) in shown {
        session.show(checks, &lines);
    }
}

fn outlook(transcript: &Transcript) -> Outlook {
    let usual = UsualOutput::judge(transcript, &mut Rules.blank());
    Outlook::of(GameCounts {
        runs: transcript.sections().len(),
        followed: usual.end_lines.len(),
        dealt: usual.starts.len(),
        different: usual.different,
    })
}

/// Whether `run` has enough output, anywhere, for a game in some layout.
fn has_room_for_a_game(run: &Run) -> bool {
    let is_long = run.everywhere().len() >= MIN_GAME_BYTES;
    let lists = lines_with_a_list(&Transcript::of_run(&run.stdout));
    is_long || lists >= MIN_GAME_LISTS
}

/// Whether `run` ended by itself, with no room for a game and no excuse.
fn surely_plays_no_game(run: &Run) -> bool {
    !has_room_for_a_game(run) && run.has_returned() && run.excuse().is_none()
}

/// The program deals and makes no move, or else it wants to be told its cards. Then it is told.
fn examine_missing_game(session: &mut Session, program: &Program) -> Result<(), Obstacle> {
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
    if !surely_plays_no_game(&told) {
        session.play(program, &arguments, &outlook)?;
    }
    Ok(())
}
