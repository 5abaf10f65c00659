//! The requirements that only running a program shows.

use grading::{Checklist, End, Finding, Run, Session, State, Transcript};

use super::Followed;
use crate::count::CardCount;

const DEFAULT_CARDS: u16 = 45;

pub(super) const EXTRA_RUNS: &[&[&str]] = &[&["10"], &["496"], &["5"], &["5", "7"], &["10", "15"]];

pub(super) fn judge(session: &Session, followed: &Followed, checklist: &mut Checklist) {
    session.check_finishes(&followed.end_lines, checklist);
    let Some(first) = followed.starts.first() else { return };
    if followed.starts.iter().any(|start| start.cards == DEFAULT_CARDS) {
        checklist.confirm("default_cards", true);
    } else {
        let message = format!(
            "With no argument it plays {} cards. It should play {DEFAULT_CARDS}.",
            first.cards
        );
        checklist.reject("default_cards", Finding::new("wrong_default", first.line, message));
    }

    // Wrong moves change the number of cards, and may leave nothing to recognise a game by.
    let moves_are_right = !checklist.is("moves", State::Wrong);
    let outcomes: Vec<(&Run, Vec<CardCount>)> =
        session.extras.iter().map(|run| (run, cards_shown(run, followed))).collect();
    let mut decide = |check: &'static str, kind: &'static str, runs: std::ops::Range<usize>| {
        for ((run, shown), arguments) in
            outcomes.iter().zip(EXTRA_RUNS).take(runs.end).skip(runs.start)
        {
            let fault = match check {
                _ if !run.has_returned() => Some(format!("{}. It should end by itself", run.end)),
                "takes_cards"
                    if shown.iter().any(|cards| cards.get().to_string() == arguments[0]) =>
                {
                    None
                }
                "takes_cards" if !moves_are_right => return,
                "takes_cards" => Some(format!("{}. It should play that many", plays(shown))),
                _ => refusal_fault(run, shown, arguments),
            };
            if let Some(fault) = fault {
                let message = format!("Run with {}, it {fault}.", arguments.join(" "));
                checklist.reject(check, Finding::new(kind, None, message));
            }
        }
        checklist.confirm(check, outcomes.len() >= runs.end);
    };
    decide("takes_cards", "ignores_cards", 0..2);
    decide("refuses_non_triangular", "takes_non_triangular", 2..3);
    decide("refuses_two_numbers", "takes_two_numbers", 3..5);
}

fn refusal_fault(run: &Run, shown: &[CardCount], arguments: &[&str]) -> Option<String> {
    if !shown.is_empty() {
        Some(format!("{}. It should only print a message", plays(shown)))
    } else if run.stdout.trim().is_empty() && run.stderr.trim().is_empty() {
        Some("prints nothing. It should print a message".to_owned())
    } else {
        (arguments.len() == 2 && run.end != End::Returned(0))
            .then(|| format!("{}. It should return 0", run.end))
    }
}

fn plays(shown: &[CardCount]) -> String {
    shown.first().map_or("plays no game".to_owned(), |cards| format!("plays {} cards", cards.get()))
}

/// The number of cards in each position that `run` prints as the ordinary games do.
fn cards_shown(run: &Run, followed: &Followed) -> Vec<CardCount> {
    let mut shown = Vec::new();
    if let Ok(transcript) = Transcript::new(run.stdout.clone()) {
        followed.layout.find(&transcript, |position| {
            let is_known = followed.layout.slots.contains(&position.slot)
                || followed.starts[0].slot == position.slot;
            shown.extend(
                (is_known && position.piles.piles().len() > 1).then(|| position.piles.cards()),
            );
        });
    }
    shown
}
