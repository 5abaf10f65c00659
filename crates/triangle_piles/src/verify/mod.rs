//! Judging what another program printed, by replaying its starts. docs/grading.md has the method.

mod layout;
mod numbers;
mod runs;
#[cfg(test)]
mod tests;
mod track;
mod view;

use std::collections::HashSet;

use grading::{Checklist, Evidence, Finding, Judge, Line, Session, Transcript, hash};

use crate::game::Game;
use layout::{Layout, lines};
use track::{Track, is_staircase};
use view::is_near;

/// How many lines before and after a game are searched for its numbers.
const AROUND: usize = 60;
/// After so many games that are wrong or unclear, the rest are only counted.
const MOST_FAILURES: usize = 300;

/// The exercise, as the judge of programs that were written for it.
///
/// ```
/// use grading::{Judge, Transcript};
///
/// let transcript = Transcript::new("5 1\n4 2\n3 2 1\nRounds: 3\n".to_owned()).unwrap();
/// assert_eq!(triangle_piles::Rules.verify(&transcript).correct(), Some(true));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules;

impl Judge for Rules {
    const CHECKS: &[&str] = &["start", "moves", "end", "count", "fresh_starts"];
    const RUN_CHECKS: &[&str] = &[
        "finishes",
        "default_cards",
        "takes_cards",
        "refuses_non_triangular",
        "refuses_two_numbers",
    ];
    const EXTRA_RUNS: &[&[&str]] = runs::EXTRA_RUNS;

    fn verify(&self, transcript: &Transcript) -> Checklist {
        judge(transcript).0
    }

    fn verify_runs(&self, session: &Session) -> Checklist {
        let (mut checklist, followed) = judge(&session.transcript);
        runs::judge(session, &followed, &mut checklist);
        checklist
    }
}

/// What following the games has shown, beside the checklist.
struct Followed {
    layout: Layout,
    starts: Vec<Start>,
    /// The last line of each game that reached its end.
    end_lines: Vec<usize>,
}

struct Start {
    line: usize,
    slot: u64,
    cards: u16,
    /// A hash of the piles.
    piles: u64,
}

enum Outcome {
    Finished,
    /// Two lists that follow one another by chance, as in a menu.
    NoGame,
    Unclear,
    /// The requirement that it breaks, and how.
    Wrong(&'static str, Finding),
}

fn judge(transcript: &Transcript) -> (Checklist, Followed) {
    let layout = Layout::of(transcript);
    let mut starts: Vec<Start> = Vec::new();
    let mut end_lines = Vec::new();
    let mut unclear = Vec::new();
    let mut faults = Rules.blank();
    let mut wrong_moves = 0;
    let mut passed_over = 0;
    let [mut announced, mut counts] = [Evidence::default(), Evidence::default()];
    // The shapes of the lines before the first game, which therefore close no game.
    let mut introduction: Option<HashSet<u64>> = None;
    let mut previous_end = 0;
    track::games(transcript, &layout, |game, end| {
        if starts.len() - end_lines.len() == MOST_FAILURES {
            passed_over += 1;
            return;
        }
        let start = game.start.line - 1;
        let before: Vec<Line> =
            lines(transcript, previous_end.max(start.saturating_sub(AROUND))..start).collect();
        let introduction =
            introduction.get_or_insert_with(|| before.iter().map(|line| line.shape).collect());
        let opening: Vec<Line> =
            before.iter().filter(|line| introduction.contains(&line.shape)).cloned().collect();
        let after = game.last.last_line;
        let closing = lines(transcript, after..(end - 1).min(after + AROUND));
        let closing: Vec<Line> = closing
            .filter(|line| !introduction.contains(&line.shape) || !layout.is_boundary(line))
            .collect();
        match outcome(game, &closing, &layout, transcript) {
            Outcome::NoGame => return,
            Outcome::Unclear => unclear.push(game.last.last_line),
            Outcome::Wrong(check, finding) => {
                wrong_moves += usize::from(check == "moves");
                faults.reject(check, finding);
            }
            Outcome::Finished => {
                end_lines.push(game.last.last_line);
                if game.next.cards().is_triangular() {
                    numbers::add_count(game, [&before, &closing], &layout, &mut counts);
                }
            }
        }
        // In a list, the start is known only if the game from it goes right.
        if !game.is_listed || game.stray.is_none() {
            numbers::add_cards(game, &opening, &mut announced);
        }
        let piles = &game.start.piles;
        let piles_hash = hash(piles.piles().iter().map(|&pile| pile.into()));
        starts.push(Start {
            line: game.start.line,
            slot: game.start.slot,
            cards: piles.cards().get(),
            piles: piles_hash,
        });
        previous_end = after;
    });

    let games = starts.len();
    let wrong = games - end_lines.len() - unclear.len();
    // Where many games cannot be followed, the others may be misread too.
    let is_trusted = unclear.len() <= wrong || 4 * unclear.len() < games;
    let mut checklist = if is_trusted { faults } else { Rules.blank() };
    checklist.games = Some(games as u64 + passed_over);
    checklist.confirm("moves", games > 0 && unclear.len() + wrong_moves == 0 && passed_over == 0);
    checklist.confirm("end", games > 0 && end_lines.len() == games);
    announced.settle("start", &mut checklist);
    if is_trusted {
        counts.settle("count", &mut checklist);
        judge_starts(&starts, &mut checklist);
    }
    if checklist.correct().is_none() {
        let message = match games {
            0 => "No game was found: no list of piles follows from another by a move.",
            _ => "The game cannot be followed past this line.",
        };
        checklist.add(Finding::new("unclear", unclear.first().copied(), message.to_owned()));
    }
    (checklist, Followed { layout, starts, end_lines })
}

fn outcome(game: &Track, closing: &[Line], layout: &Layout, transcript: &Transcript) -> Outcome {
    let last = &game.last;
    let is_triangular = last.piles.cards().is_triangular();
    if let Some(stray) = game.stray.as_ref().filter(|_| !last.piles.is_on_cycle()) {
        let is_slip =
            game.moves > 1 && stray.piles.cards() == last.piles.cards() && !game.is_finished();
        // One near move of a few cards may be chance.
        let is_game = game.goes_on || game.moves > 0 && last.piles.cards().get() >= 10;
        let is_later = || Game::play(last.piles.clone()).positions().contains(&stray.piles);
        if is_triangular
            && (is_game && is_near(&last.piles, &stray.piles)
                || game.resumes
                || is_slip && !is_later())
        {
            let [printed, before, right] =
                [&stray.piles, &last.piles, &game.next].map(|piles| piles.join(" "));
            let message = format!(
                "{printed} does not follow from {before} on line {}: it should be {right}.",
                last.line
            );
            return Outcome::Wrong("moves", Finding::new("wrong_move", stray.line, message));
        }
        if !game.is_finished() && game.moves > 1 {
            return Outcome::Unclear;
        }
    }
    if game.is_finished() && game.moves > 0 {
        return Outcome::Finished;
    }
    if game.moves <= 1 {
        return Outcome::NoGame;
    }
    let is_closing = |line: &&Line| {
        layout.is_boundary(line) && line.has_words() && transcript.is_whole(line.number - 1)
    };
    if !is_triangular || game.shows_staircase || !closing.iter().any(|line| is_closing(&line)) {
        return Outcome::Unclear;
    }
    let rest = Game::play(last.piles.clone());
    let moves = game.moves + rest.moves();
    // The right count shows that the other moves were made, but not printed.
    let mut numbers = closing.iter().filter(is_closing).flat_map(Line::numbers);
    if numbers.any(|number| (moves..=moves + 1).contains(&(number as usize))) {
        return Outcome::Unclear;
    }
    let staircase = rest.positions().iter().find(|piles| is_staircase(piles)).unwrap_or(&game.next);
    let message = format!(
        "The game stops at {}. It should go on to {}.",
        last.piles.join(" "),
        staircase.join(" ")
    );
    Outcome::Wrong("end", Finding::new("early_end", last.line, message))
}

fn judge_starts(starts: &[Start], checklist: &mut Checklist) {
    // Roughly the natural logarithm of the odds against two programs dealing one start by chance.
    let rarity = |start: &Start| (f64::from(start.cards).sqrt() - 1.8).max(0.0);
    let Some((first, others)) = starts.split_first() else { return };
    if starts.iter().map(rarity).sum::<f64>() >= 4.8 {
        checklist.fingerprint = Some(hash(starts.iter().map(|start| start.piles)));
    }
    if others.iter().any(|start| start.piles != first.piles) {
        checklist.confirm("fresh_starts", true);
    } else if others.iter().map(rarity).sum::<f64>() >= 9.0 {
        let message = format!(
            "All {} games have the same start. Seed once, and differently in each run.",
            starts.len()
        );
        checklist.reject("fresh_starts", Finding::new("same_start", others[0].line, message));
    }
}
