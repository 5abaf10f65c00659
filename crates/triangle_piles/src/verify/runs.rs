//! Marking the pile game by running it: with no argument, with a number, and with wrong ones.

use std::collections::HashSet;
use std::io;

use grading::{Check, END, End, Finding, Judge, Kind, Limit, MOVES, Program, Request};
use grading::{Run, Session, State, Token, Transcript};

use super::format::{Format, lines};
use super::games::Games;
use super::view::{Position, sum};
use super::{CHECKS, DEFAULT_CARDS, FRESH_STARTS, TAKES_CARDS};
use super::{REFUSES_NON_TRIANGULAR, REFUSES_TWO_NUMBERS, Rules};

const USUAL_CARDS: u16 = 45;
/// A deal of a few cards may be the staircase, and show nothing. It will not be so this often.
const TRIES: usize = 4;

/// Each requirement, the kind of its fault, and the arguments of the runs that try it.
/// Each has many cards too, since a deal of a few may be over at once and show no game.
const TRIALS: [(Check, &str, &[&[&str]]); 3] = [
    (TAKES_CARDS, "ignores_cards", &[&["10"], &["496"]]),
    (
        REFUSES_NON_TRIANGULAR,
        "takes_non_triangular",
        &[&["5"], &["12"], &["44"]],
    ),
    (
        REFUSES_TWO_NUMBERS,
        "takes_two_numbers",
        &[&["5", "7"], &["36", "55"]],
    ),
];

/// What one run shows of its requirement.
enum Shown {
    Holds,
    Nothing,
    /// What it did, and what it should do. No input or slowness excuses this.
    WrongGame(String),
    /// Likewise, for what the run may have an excuse for.
    Failure(String),
}

/// How the program prints when it has no argument.
struct Habits {
    format: Format,
    /// The slots of its starts and its later positions. Empty if no game could be followed.
    slots: HashSet<u64>,
    shapes: HashSet<u64>,
    /// Wrong moves change the number of cards, and may leave nothing to know a game by.
    has_right_moves: bool,
    has_right_ends: bool,
}

pub(super) fn examine(session: &mut Session) -> io::Result<()> {
    let program = session.build("triangle_piles", true, &CHECKS)?;
    let Some(program) = program.filter(|game| game.command.is_ok()) else {
        return Ok(());
    };
    session.play(&program)?;
    let habits = judge_games(session);
    for (check, kind, runs) in TRIALS {
        let mut all_hold = true;
        for arguments in runs {
            let (run, shown) = match check {
                TAKES_CARDS => habits.try_game(session, &program, arguments)?,
                _ => habits.try_refusal(session, &program, arguments)?,
            };
            all_hold &= matches!(shown, Shown::Holds);
            let (fault, excuse) = match shown {
                Shown::WrongGame(fault) if !session.is_hopeless() => (fault, None),
                Shown::Failure(fault) if !session.is_hopeless() => (fault, run.excuse()),
                _ => continue,
            };
            let command = format!("Run with {}", arguments.join(" "));
            let message = format!("{command}, it {fault}.");
            if let Some(excuse) = excuse {
                session
                    .checklist
                    .add(Finding::new(kind, None, format!("{message} {excuse}")));
            } else {
                session.reject(check.fault(kind, None, message), command, &run);
            }
            break;
        }
        session.checklist.confirm(check, all_hold);
    }
    Ok(())
}

fn judge_games(session: &mut Session) -> Habits {
    let format = Format::of(&session.transcript);
    let Games {
        starts, end_lines, ..
    } = Games::judge((&session.transcript, &format), &mut session.checklist);
    session.check_finishes(&end_lines);
    session.check_freshness(FRESH_STARTS, "same_start");
    let Session {
        transcript,
        checklist,
        ..
    } = session;
    let [has_right_moves, has_right_ends] =
        [MOVES, END].map(|check| checklist.state(check) == State::Confirmed);

    let cards = |start: &Position| start.piles.cards().get();
    let plays_usual = starts.iter().any(|start| cards(start) == USUAL_CARDS);
    // Right moves keep the number of cards, so it does not matter if the start is printed.
    if let Some(start) = starts.first().filter(|_| has_right_moves && !plays_usual) {
        let message = format!(
            "With no argument it plays {} cards, not {USUAL_CARDS}.",
            cards(start)
        );
        checklist.add(DEFAULT_CARDS.fault("wrong_default", start.line, message));
    }
    checklist.confirm(
        DEFAULT_CARDS,
        plays_usual || lists_cards(transcript, USUAL_CARDS),
    );

    let mut slots: HashSet<u64> = starts.iter().map(|start| start.slot).collect();
    if !slots.is_empty() {
        slots.extend(&format.slots);
    }
    let shapes = session.games.iter().take(2).flat_map(shapes_of).collect();
    Habits {
        format,
        slots,
        shapes,
        has_right_moves,
        has_right_ends,
    }
}

impl Habits {
    /// Whether `program` plays a game of as many cards as its argument says.
    fn try_game(
        &self,
        session: &mut Session,
        program: &Program,
        arguments: &[&str],
    ) -> io::Result<(Run, Shown)> {
        let cards: u16 = arguments[0].parse().map_err(io::Error::other)?;
        let mut run = session.submission.run(
            program,
            &Request {
                arguments,
                ..Request::default()
            },
        )?;
        for _ in 1..TRIES {
            if run.has_succeeded() && self.has_right_moves && self.cards_shown(&run).is_empty() {
                run = session.run_in_a_new_second(program, arguments)?;
            }
        }
        let transcript = Transcript::new(run.stdout.clone()).unwrap_or_default();
        let mut own = Rules.blank();
        let has_ended = !Games::judge((&transcript, &self.format), &mut own)
            .end_lines
            .is_empty();
        let is_wrong = [MOVES, END]
            .iter()
            .any(|&check| own.state(check) == State::Wrong);
        let sums = self.cards_shown(&run);
        let plays_them = sums.contains(&cards);
        // A long game that is printed card by card may pass the limit on output.
        let is_long = matches!(run.end, End::Stopped(Limit::Output, _)) && cards > 100;
        let blame = if sums.len() > 1 && (run.has_succeeded() || !plays_them) {
            Shown::WrongGame
        } else {
            Shown::Failure
        };
        let shown = if is_wrong && plays_them && self.has_right_ends {
            blame(format!(
                "goes wrong: {}",
                own.findings[0].message.trim_end_matches('.')
            ))
        } else if is_long && !has_ended && sums.ends_with(&[cards; 2]) {
            Shown::Holds
        } else if !(run.has_succeeded() || run.has_returned() && has_ended) {
            blame(format!("{}. It should play that many cards", run.ending()))
        } else if plays_them || !self.has_right_moves && lists_cards(&transcript, cards) {
            Shown::Holds
        } else if self.has_right_moves {
            blame(format!("{}. It should play that many", plays(&sums)))
        } else {
            Shown::Nothing
        };
        Ok((run, shown))
    }

    /// Whether `program` only prints a message.
    fn try_refusal(
        &self,
        session: &Session,
        program: &Program,
        arguments: &[&str],
    ) -> io::Result<(Run, Shown)> {
        let request = Request {
            arguments,
            is_brief: true,
            ..Request::default()
        };
        let run = session.submission.run(program, &request)?;
        let (sums, shapes) = (self.cards_shown(&run), shapes_of(&run));
        let usual_lines = shapes
            .iter()
            .filter(|shape| self.shapes.contains(shape))
            .count();
        let shown = if sums.len() > 1 {
            Shown::WrongGame(format!("{}. It should only print a message", plays(&sums)))
        } else if self.slots.is_empty() && usual_lines > 10 {
            // Where no game can be followed, so many of its usual lines must be one.
            Shown::Failure("plays a game. It should only print a message".to_owned())
        } else if !run.has_returned() {
            Shown::Failure(format!(
                "{}. It should print a message and end",
                run.ending()
            ))
        } else if shapes.is_empty() {
            Shown::Failure("prints no message. It should say what is wrong".to_owned())
        } else if usual_lines == shapes.len() {
            Shown::Nothing
        } else if arguments.len() == 2 && run.end != End::Returned(0) {
            Shown::Failure(format!("{}. It should return 0", run.end))
        } else {
            Shown::Holds
        };
        Ok((run, shown))
    }

    /// The number of cards in each position that `run` prints as the ordinary games do.
    fn cards_shown(&self, run: &Run) -> Vec<u16> {
        let transcript = Transcript::new(run.stdout.clone()).unwrap_or_default();
        let mut sums = Vec::new();
        self.format
            .find(&transcript, 0..transcript.lines(), |position| {
                if self.slots.contains(&position.slot) && position.piles.piles().len() > 1 {
                    sums.push(position.piles.cards().get());
                }
            });
        sums
    }
}

fn plays(sums: &[u16]) -> String {
    sums.first()
        .map_or("plays no such game".to_owned(), |cards| {
            format!("plays {cards} cards")
        })
}

/// Whether some list of numbers adds up to `cards`. That takes no replay.
fn lists_cards(transcript: &Transcript, cards: u16) -> bool {
    let adds_up = |list: &[Token]| list.len() > 1 && sum(list) == cards.into();
    let mut first_lines = lines(transcript, 0..transcript.end_within(0, 1 << 16));
    first_lines.any(|line| line.lists(Kind::Number).any(adds_up))
}

/// Those of all the lines that `run` prints, on stderr too.
fn shapes_of(run: &Run) -> Vec<u64> {
    let output = Transcript::new(format!("{}\n{}", run.stdout, run.stderr)).unwrap_or_default();
    lines(&output, 0..output.lines())
        .map(|line| line.shape)
        .collect()
}
