//! The lines of a game by which a person can decide each check.

use grading::Transcript;
use grading::clock::Finished;
use grading::clock::checks::{
    DEAL, DESTINATIONS, END, FACE_UP_LISTS, FRESH_DEALS, MOVES, PILE_COUNTS, RESULT_FILE, TOTAL,
    WIN_MESSAGE,
};

use crate::excerpt::{Printout, shortened, two_starts};
use crate::session::Session;

/// These have room for a line a pile, and a few more.
const DEAL_LINES: usize = 16;
const CLOSING_LINES: usize = 20;
/// Two moves take no more, unless a board follows each.
const MOVE_LINES: usize = 16;
/// Where no move is known, so many lines from the middle of a game should hold two.
const GUESSED_MOVE_LINES: usize = 8;
const LAST_LINES: usize = 4;

/// `finished` are the games that were played rightly.
pub(super) fn keep_deciding_lines(session: &mut Session, finished: &[Finished]) {
    let transcript = &session.games.transcript;
    // The counts of a won game are all 0, and show little.
    let lost = finished.iter().find(|game| game.face_down > 0);
    let won = finished.iter().find(|game| game.face_down == 0);
    let run = lost.map_or(0, |game| transcript.section_of(game.line - 1));
    let printout = Printout::of_run(transcript, run);

    let moves = match lost {
        Some(game) if game.late_move_line < game.line => {
            Printout::of_lines(transcript, game.late_move_line - 1..game.line - 1).first(MOVE_LINES)
        }
        _ => printout.middle(GUESSED_MOVE_LINES),
    };
    let closing = |game: Option<&Finished>| match game {
        Some(game) => closing_of(transcript, game),
        None => printout.last(CLOSING_LINES),
    };
    let mut with_files = printout.last(LAST_LINES);
    for file in session
        .games
        .runs
        .get(run)
        .iter()
        .flat_map(|run| &run.files)
    {
        let text = String::from_utf8_lossy(&file.bytes);
        with_files.push(shortened(&format!(
            "[{} holds: {:.40}]",
            file.name,
            text.trim()
        )));
    }
    let shown = [
        (&[DEAL][..], printout.first(DEAL_LINES)),
        (&[MOVES, DESTINATIONS, FACE_UP_LISTS], moves),
        (&[END, PILE_COUNTS, TOTAL], closing(lost)),
        (&[WIN_MESSAGE], closing(won)),
        (&[FRESH_DEALS], two_starts(transcript)),
        (&[RESULT_FILE], with_files),
    ];
    for (checks, lines) in shown {
        session.show(checks, &lines);
    }
}

/// The lines from the last move of `game` on, and the total that they should give.
fn closing_of(transcript: &Transcript, game: &Finished) -> Vec<String> {
    let run = &transcript.sections()[transcript.section_of(game.line - 1)];
    let mut lines =
        Printout::of_lines(transcript, game.line - 1..run.lines.end).last(CLOSING_LINES);
    let counts = game
        .counts
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(" ");
    lines.push(format!(
        "[the replay leaves {counts}, and {} in all]",
        game.face_down
    ));
    lines
}
