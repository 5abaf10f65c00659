//! Running the program with a number of cards, and with arguments that it must refuse.

use std::collections::HashSet;

use grading::piles::checks::{
    END, FINISHES, MOVES, REFUSES_NON_TRIANGULAR, REFUSES_TWO_NUMBERS, TAKES_CARDS,
};
use grading::piles::{USUAL_CARDS, UsualOutput, lists_cards, wraps_positions};
use grading::{Check, Checklist, Finding, FindingKind, Shape, State, Transcript, shapes_in};
use sandbox::{End, Limit};

use crate::build::Program;
use crate::excerpt::Printout;
use crate::obstacle::Obstacle;
use crate::run::Run;
use crate::session::Session;
use crate::work::Request;

/// A deal of a few cards may be the staircase, and show nothing. It will not be so this often.
const MAX_TRIES: usize = 4;
/// A game of more cards may pass the limit on output, if it is printed card by card.
const MAX_SHORT_CARDS: u16 = 100;
/// Where no game can be followed, more of a program's usual lines than this must be one.
const MAX_MESSAGE_LINES: usize = 10;

/// A game of 36 cards has fewer moves to pause after.
const MAX_PAUSES: usize = 200;
/// So many runs show all the shapes of a game.
const SAMPLE_RUNS: usize = 2;

/// A check, and the runs that try it.
struct Requirement {
    check: Check,
    fault: FindingKind,
    /// Each has many cards too, since a deal of a few may be over at once and show no game.
    numbers: &'static [&'static [u16]],
}

const REQUIREMENTS: [Requirement; 3] = [
    Requirement {
        check: TAKES_CARDS,
        fault: FindingKind::IgnoresCards,
        numbers: &[&[10], &[496]],
    },
    Requirement {
        check: REFUSES_NON_TRIANGULAR,
        fault: FindingKind::TakesNonTriangular,
        numbers: &[&[5], &[12], &[44]],
    },
    Requirement {
        check: REFUSES_TWO_NUMBERS,
        fault: FindingKind::TakesTwoNumbers,
        numbers: &[&[5, 7], &[36, 55]],
    },
];

/// What one run shows of its requirement.
enum Shown {
    Holds,
    Nothing,
    /// What it did, and what it should do. No input or slowness excuses this.
    WrongGame(String),
    /// The same, where the run may have an excuse.
    Failure(String),
}

pub(super) fn examine(
    session: &mut Session,
    program: &Program,
    usual: &UsualOutput,
) -> Result<(), Obstacle> {
    for requirement in &REQUIREMENTS {
        let mut all_hold = true;
        for numbers in requirement.numbers {
            let words: Vec<String> = numbers.iter().map(u16::to_string).collect();
            let arguments: Vec<&str> = words.iter().map(String::as_str).collect();
            let (run, shown) = match requirement.check {
                TAKES_CARDS => try_game(session, program, usual, numbers[0], &arguments)?,
                _ => try_refusal(session, program, usual, numbers, &arguments)?,
            };
            if all_hold {
                let heading = format!("[a run with {} {}]", words.join(" "), run.end);
                let lines = Printout::of_text(&run.all_printed()).outline();
                session.show(&[requirement.check], &[vec![heading], lines].concat());
            }
            all_hold &= matches!(shown, Shown::Holds);
            // What hangs in its usual game too has not been shown to mishandle its arguments.
            if !session.games.is_hopeless() {
                report(session, requirement, &words.join(" "), &run, shown);
            }
            let is_wrong = session.checklist.state(requirement.check) == State::Wrong;
            // Further runs would only wait for the same limit.
            let is_stuck = run.was_stopped() && !all_hold;
            if is_wrong || is_stuck {
                break;
            }
        }
        session.checklist.confirm_if(requirement.check, all_hold);
    }
    let has_read_input = session.games.runs.iter().any(|run| run.has_read_input);
    if has_read_input && session.checklist.state(TAKES_CARDS) == State::NotSeen {
        try_with_an_answer(session, program)?;
    }
    Ok(())
}

/// A program that waits for input may be asking for its cards. So it gets one number as its
/// argument, and another as its answer.
fn try_with_an_answer(session: &mut Session, program: &Program) -> Result<(), Obstacle> {
    const ANSWER: u16 = 36;
    let input = format!("{ANSWER}{}", "\n".repeat(MAX_PAUSES));
    let request = Request {
        arguments: &["10"],
        input: Some(&input),
        ..Request::default()
    };
    let run = session.work.run(program, &request)?;
    let games = UsualOutput::judge(&Transcript::of_run(&run.stdout), &mut Checklist::default());
    if games
        .starts
        .first()
        .is_some_and(|start| start.cards == ANSWER)
    {
        let message = format!(
            "A run with 10 asks for a number, and plays the {ANSWER} cards that are typed. It should take the number from the command line."
        );
        let fault = TAKES_CARDS.fault(FindingKind::IgnoresCards, None, message);
        session.reject(fault, "A run with 10", &run);
    }
    Ok(())
}

fn report(
    session: &mut Session,
    requirement: &Requirement,
    arguments: &str,
    run: &Run,
    shown: Shown,
) {
    let command = format!("A run with {arguments}");
    let excuse = run.excuse();
    match (shown, &excuse) {
        (Shown::Holds, _) => {}
        // If even the usual game cannot be followed, that is what a person should look at.
        (Shown::Nothing, _) if session.checklist.state(MOVES) != State::Confirmed => {}
        (Shown::Nothing, _) => {
            session.doubt(format!("{command} prints nothing that settles it."), run)
        }
        // The usual game has been doubted in the same words.
        (Shown::Failure(_), Some(_)) if session.checklist.state(FINISHES) == State::NotSeen => {}
        (Shown::Failure(fault), Some(excuse)) => {
            session.doubt(format!("{command} {fault}. {excuse}"), run)
        }
        (Shown::Failure(fault) | Shown::WrongGame(fault), _) => {
            let fault =
                requirement
                    .check
                    .fault(requirement.fault, None, format!("{command} {fault}."));
            session.reject(fault, &command, run);
        }
    }
    if matches!(run.end, End::Crashed(_)) && excuse.is_none() {
        let message = format!("{command} {}. It should end by itself.", run.ending());
        session.reject(
            FINISHES.fault(FindingKind::DoesNotFinish, None, message),
            &command,
            run,
        );
    }
}

/// Whether `program` plays a game of as many `cards` as its argument says.
fn try_game(
    session: &Session,
    program: &Program,
    usual: &UsualOutput,
    cards: u16,
    arguments: &[&str],
) -> Result<(Run, Shown), Obstacle> {
    let request = Request {
        arguments,
        ..Request::default()
    };
    let mut run = session.work.run(program, &request)?;
    for _ in 1..MAX_TRIES {
        let may_be_over_at_once = run.has_succeeded()
            && usual.has_right_moves
            && usual.cards_shown(&run.stdout).is_empty();
        if !may_be_over_at_once {
            break;
        }
        run = session.run_in_a_new_second(program, &request)?;
    }
    let shown = judge_game(usual, cards, &run);
    Ok((run, shown))
}

fn judge_game(usual: &UsualOutput, cards: u16, run: &Run) -> Shown {
    let is_long_game = cards > MAX_SHORT_CARDS;
    if is_long_game && run.has_succeeded() && wraps_positions(&run.stdout, cards) {
        return Shown::Holds;
    }
    let mut checklist = Checklist::default();
    let has_ended = usual.judge_another(&run.stdout, &mut checklist);
    let shown = usual.cards_shown(&run.stdout);
    let plays_them = shown.contains(&cards.into());

    if plays_them
        && usual.has_right_ends
        && let Some(fault) = first_wrong_play(&checklist)
    {
        let deed = format!("goes wrong: {}", fault.message.trim_end_matches('.'));
        return blame(deed, cards, &shown, run);
    }
    let has_printed_too_much = matches!(run.end, End::Stopped(Limit::Output, _));
    let was_still_playing = !has_ended && shown.ends_with(&[cards.into(); 2]);
    if is_long_game && has_printed_too_much && was_still_playing {
        return Shown::Holds;
    }
    if !run.has_finished(has_ended) {
        let deed = format!("{}. It should play that many cards", run.ending());
        return blame(deed, cards, &shown, run);
    }
    let deals_them = !usual.has_right_moves && lists_cards(&Transcript::of_run(&run.stdout), cards);
    let deals_the_usual = shown.first() == Some(&USUAL_CARDS.into());
    if plays_them || deals_them {
        Shown::Holds
    } else if usual.has_right_moves || deals_the_usual {
        let deed = format!("{}. It should play that many", what_it_plays(&shown));
        blame(deed, cards, &shown, run)
    } else {
        Shown::Nothing
    }
}

fn first_wrong_play(checklist: &Checklist) -> Option<&Finding> {
    checklist
        .faults()
        .find(|fault| matches!(fault.breaks, Some(MOVES | END)))
}

/// The `deed` of a `run` that was given `cards`, and whose positions have the cards `shown`.
/// It may have an excuse if it plays no game, or fails in the right one.
fn blame(deed: String, cards: u16, shown: &[u64], run: &Run) -> Shown {
    let plays_a_game = shown.len() > 1;
    let fails_in_right_game = shown.contains(&cards.into()) && !run.has_succeeded();
    if plays_a_game && !fails_in_right_game {
        Shown::WrongGame(deed)
    } else {
        Shown::Failure(deed)
    }
}

/// Whether `program` only prints a message.
fn try_refusal(
    session: &Session,
    program: &Program,
    usual: &UsualOutput,
    numbers: &[u16],
    arguments: &[&str],
) -> Result<(Run, Shown), Obstacle> {
    let request = Request {
        arguments,
        is_brief: true,
        ..Request::default()
    };
    let run = session.work.run(program, &request)?;
    let shown = judge_refusal(usual, &session.games.runs, numbers, &run);
    Ok((run, shown))
}

fn judge_refusal(usual: &UsualOutput, usual_runs: &[Run], numbers: &[u16], run: &Run) -> Shown {
    let shown = usual.cards_shown(&run.stdout);
    let shapes = shapes_of(run);
    let usual_shapes: HashSet<Shape> = usual_runs
        .iter()
        .take(SAMPLE_RUNS)
        .flat_map(shapes_of)
        .collect();
    let usual_lines = shapes
        .iter()
        .filter(|shape| usual_shapes.contains(shape))
        .count();
    let deals_the_first = shown == [u64::from(numbers[0])] && numbers.len() == 1;
    if shown.len() > 1 || deals_the_first {
        Shown::WrongGame(format!(
            "{}. It should only print a message",
            what_it_plays(&shown)
        ))
    } else if !usual.can_be_followed() && usual_lines > MAX_MESSAGE_LINES {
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
    } else if numbers.len() == 2 && run.end != End::Returned(0) {
        Shown::Failure(format!("{}. It should return 0", run.end))
    } else {
        Shown::Holds
    }
}

fn what_it_plays(cards_shown: &[u64]) -> String {
    match cards_shown.first() {
        Some(cards) => format!("plays {cards} cards"),
        None => "plays no such game".to_owned(),
    }
}

/// The shape of each line that `run` prints, on stderr too.
fn shapes_of(run: &Run) -> Vec<Shape> {
    shapes_in(&Transcript::of_run(&format!(
        "{}\n{}",
        run.stdout, run.stderr
    )))
}
