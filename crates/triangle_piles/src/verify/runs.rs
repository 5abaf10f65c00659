//! Marking the pile game by running it: with no argument, with a number, and with wrong ones.

use std::collections::HashSet;
use std::io;

use grading::{Check, Checklist, END, End, Finding, Kind, Limit, MOVES, Program, Request, Run};
use grading::{Session, State, Transcript};

use super::format::{Format, lines};
use super::games::Games;
use super::{CHECKS, DEFAULT_CARDS, FRESH_STARTS, TAKES_CARDS};
use super::{REFUSES_NON_TRIANGULAR, REFUSES_TWO_NUMBERS, Rules};

const USUAL_CARDS: u32 = 45;
/// A deal of a few cards may be the staircase, and show nothing. It will not be so this often.
const TRIES: usize = 4;

/// Each run with arguments, and the requirement that it is for.
const TRIALS: [(Check, &str, &[&[&str]]); 3] = [
    (TAKES_CARDS, "ignores_cards", &[&["10"], &["496"]]),
    (REFUSES_NON_TRIANGULAR, "takes_non_triangular", &[&["5"], &["12"], &["44"]]),
    (REFUSES_TWO_NUMBERS, "takes_two_numbers", &[&["5", "7"], &["10", "15"]]),
];

/// What one run shows of its requirement.
enum Shown {
    Holds,
    Nothing,
    /// What it did, and what it should do.
    Fault(String),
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

pub(super) fn examine(session: &mut Session, checklist: &mut Checklist) -> io::Result<()> {
    checklist.games = Some(0);
    let program = session.build(("triangle_piles", true), &CHECKS, checklist)?;
    let Some(program) = program.filter(|program| !program.command.is_empty()) else {
        return Ok(());
    };
    session.play(&program)?;
    let habits = judge_games(session, checklist);
    for (check, kind, runs) in TRIALS {
        let mut all_hold = true;
        for arguments in runs {
            let (run, shown) = try_arguments(session, &program, &habits, check, arguments)?;
            all_hold &= matches!(shown, Shown::Holds);
            let Shown::Fault(fault) = shown else { continue };
            let command = format!("Run with {}", arguments.join(" "));
            let message = format!("{command}, it {fault}. {}", run.excuse().unwrap_or_default());
            let finding = Finding::new(kind, None, message.trim_end().to_owned());
            // No input or slowness excuses playing the wrong game.
            let shown = habits.cards_shown(&run);
            let is_own_game =
                check == TAKES_CARDS && shown.contains(&arguments[0].parse().unwrap_or(0));
            let has_played = shown.len() > 1 && (run.has_succeeded() || !is_own_game);
            if (run.excuse().is_none() || has_played) && !session.is_hopeless() {
                checklist.reject(check, finding);
                session.keep_failure(command, &run);
            } else if !session.is_hopeless() {
                checklist.add(finding);
            }
            break;
        }
        checklist.confirm(check, all_hold);
    }
    Ok(())
}

fn judge_games(session: &Session, checklist: &mut Checklist) -> Habits {
    let transcript = &session.transcript;
    let format = Format::of(transcript);
    let games = Games::of(transcript, &format);
    games.decide(checklist);
    session.check_finishes(&games.end_lines, checklist);
    session.check_freshness(FRESH_STARTS, "same_start", checklist);

    let has_right_moves = checklist.state(MOVES) == State::Confirmed;
    let cards = |index: usize| u32::from(games.starts[index].piles.cards().get());
    match (0..games.starts.len()).find(|&index| cards(index) != USUAL_CARDS) {
        // Right moves keep the number of cards, so it does not matter if the start is printed.
        Some(index)
            if has_right_moves && (0..games.starts.len()).all(|at| cards(at) != USUAL_CARDS) =>
        {
            let message = format!(
                "With no argument it plays {} cards. It should play {USUAL_CARDS}.",
                cards(index)
            );
            let finding = Finding::new("wrong_default", games.starts[index].line, message);
            checklist.reject(DEFAULT_CARDS, finding);
        }
        _ => {
            let has_usual_cards = games.starts.iter().any(|one| one.piles.cards().get() == 45);
            checklist
                .confirm(DEFAULT_CARDS, has_usual_cards || lists_cards(transcript, USUAL_CARDS));
        }
    }
    let mut slots: HashSet<u64> = games.starts.iter().map(|start| start.slot).collect();
    if !slots.is_empty() {
        slots.extend(&format.slots);
    }
    let all = session.games.iter().take(2).map(whole_output);
    let shapes = all.flat_map(|output| shapes_of(&output)).collect();
    Habits {
        format,
        slots,
        shapes,
        has_right_moves,
        has_right_ends: checklist.state(END) == State::Confirmed,
    }
}

fn try_arguments(
    session: &mut Session,
    program: &Program,
    habits: &Habits,
    check: Check,
    arguments: &[&str],
) -> io::Result<(Run, Shown)> {
    let mut run = session.submission.run(
        program,
        &Request { arguments, is_brief: check != TAKES_CARDS, ..Request::default() },
    )?;
    if check != TAKES_CARDS {
        let shown = habits.refusal(&run, arguments.len());
        return Ok((run, shown));
    }
    for _ in 1..TRIES {
        if run.has_succeeded() && habits.has_right_moves && habits.cards_shown(&run).is_empty() {
            run = session.run_in_a_new_second(program, arguments)?;
        }
    }
    let shown = habits.game(&run, arguments[0].parse().unwrap_or(0));
    Ok((run, shown))
}

impl Habits {
    /// Whether `run` plays a game of so many `cards`.
    fn game(&self, run: &Run, cards: u32) -> Shown {
        let transcript = Transcript::new(run.stdout.clone()).unwrap_or_default();
        let shown = self.cards_shown(run);
        let mut own = grading::Judge::blank(&Rules);
        let games = Games::of(&transcript, &self.format);
        games.decide(&mut own);
        let fault = own
            .findings
            .first()
            .filter(|_| [MOVES, END].map(|one| own.state(one)).contains(&State::Wrong));
        // A long game that is printed card by card may pass the limit on output.
        let is_long =
            matches!(run.end, End::Stopped(Limit::Output, _)) && games.end_lines.is_empty();
        if let Some(fault) = fault.filter(|_| self.has_right_ends && shown.contains(&cards)) {
            Shown::Fault(format!("goes wrong: {}", fault.message.trim_end_matches('.')))
        } else if is_long
            && shown.last() == Some(&cards)
            && shown.ends_with(&[cards; 2])
            && cards > 100
        {
            Shown::Holds
        } else if !run.has_succeeded() && (!run.has_returned() || games.end_lines.is_empty()) {
            Shown::Fault(format!("{}. It should play that many cards", run.ending()))
        } else if shown.contains(&cards) || !self.has_right_moves && lists_cards(&transcript, cards)
        {
            Shown::Holds
        } else if self.has_right_moves {
            Shown::Fault(format!("{}. It should play that many", plays(&shown)))
        } else {
            Shown::Nothing
        }
    }

    /// Whether `run`, which had so many `arguments`, only prints a message.
    fn refusal(&self, run: &Run, arguments: usize) -> Shown {
        let shown = self.cards_shown(run);
        let shapes = shapes_of(&whole_output(run));
        // Where no game can be followed, one print statement that runs over and over must be one.
        let is_usual = |shape: &&u64| self.shapes.contains(shape);
        let fault = if shown.len() > 1
            || self.slots.is_empty() && shapes.iter().filter(is_usual).count() > 10
        {
            format!("{}. It should only print a message", plays(&shown))
        } else if !run.has_returned() {
            format!("{}. It should print a message and end", run.ending())
        } else if shapes.is_empty() {
            "prints no message. It should say what is wrong".to_owned()
        } else if shapes.iter().all(|shape| self.shapes.contains(shape)) {
            return Shown::Nothing;
        } else if arguments == 2 && run.end != End::Returned(0) {
            format!("{}. It should return 0", run.end)
        } else {
            return Shown::Holds;
        };
        Shown::Fault(fault)
    }

    /// The number of cards in each position that `run` prints as the ordinary games do.
    fn cards_shown(&self, run: &Run) -> Vec<u32> {
        let transcript = Transcript::new(run.stdout.clone()).unwrap_or_default();
        let mut shown = Vec::new();
        self.format.find(&transcript, 0..transcript.lines(), |position| {
            if self.slots.contains(&position.slot) && position.piles.piles().len() > 1 {
                shown.push(position.piles.cards().get().into());
            }
        });
        shown
    }
}

fn plays(shown: &[u32]) -> String {
    shown.first().map_or("plays no such game".to_owned(), |cards| format!("plays {cards} cards"))
}

/// Whether some list of numbers adds up to `cards`. That takes no replay.
fn lists_cards(transcript: &Transcript, cards: u32) -> bool {
    lines(transcript, 0..transcript.end_within(0, 1 << 16)).any(|line| {
        let mut lists = line.lists(Kind::Number).filter(|list| list.len() > 1);
        lists.any(|list| {
            list.iter().map(|token| u64::from(token.value)).sum::<u64>() == cards.into()
        })
    })
}

fn whole_output(run: &Run) -> Transcript {
    Transcript::new(format!("{}\n{}", run.stdout, run.stderr)).unwrap_or_default()
}

fn shapes_of(transcript: &Transcript) -> Vec<u64> {
    lines(transcript, 0..transcript.lines()).map(|line| line.shape).collect()
}
