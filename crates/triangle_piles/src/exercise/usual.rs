//! How a program prints its usual game. Its runs with arguments are read in the same way.

use std::collections::HashSet;

use grading::{Checklist, Judge, Kind, Line, State, Transcript};
use marking::{Run, Session};

use crate::verify::Rules;
use crate::verify::checks::{END, MOVES};
use crate::verify::games::Games;
use crate::verify::layout::{Layout, lines, sample_of};
use crate::verify::position::{Position, sum};

pub(super) const USUAL_CARDS: u16 = 45;
/// So many runs show all the shapes of a game.
const SAMPLE_RUNS: usize = 2;
/// Fewer stretches of lines may add up to the number of cards by chance.
const MIN_WRAPPED_POSITIONS: usize = 3;

pub(super) struct UsualOutput {
    layout: Layout,
    /// The slots of its starts and its later positions. Empty if no game could be followed.
    slots: HashSet<u64>,
    /// The shapes of its lines that list the usual number of cards.
    deal_shapes: HashSet<u64>,
    shapes: HashSet<u64>,
    /// Wrong moves change the number of cards, and may leave nothing to know a game by.
    pub(super) has_right_moves: bool,
    pub(super) has_right_ends: bool,
}

/// What the judge makes of one run.
pub(super) struct Judged {
    pub(super) checklist: Checklist,
    pub(super) has_ended: bool,
}

impl UsualOutput {
    /// `starts` are those of the `session`'s games, which have been judged.
    pub(super) fn new(layout: Layout, starts: &[Position], session: &Session) -> Self {
        let mut slots: HashSet<u64> = starts.iter().map(|start| start.slot).collect();
        if !slots.is_empty() {
            slots.extend(&layout.slots);
        }
        let deals =
            sample_of(&session.games.transcript).filter(|line| lists_cards_in(line, USUAL_CARDS));
        Self {
            layout,
            slots,
            deal_shapes: deals.map(|line| line.shape).collect(),
            shapes: session
                .games
                .runs
                .iter()
                .take(SAMPLE_RUNS)
                .flat_map(shapes_of)
                .collect(),
            has_right_moves: session.checklist.state(MOVES) == State::Confirmed,
            has_right_ends: session.checklist.state(END) == State::Confirmed,
        }
    }

    pub(super) fn can_be_followed(&self) -> bool {
        !self.slots.is_empty()
    }

    pub(super) fn judge(&self, run: &Run) -> Judged {
        let transcript = Transcript::of_run(&run.stdout);
        let mut checklist = Rules.blank();
        let has_ended = !Games::judge(&transcript, &self.layout, &mut checklist)
            .end_lines
            .is_empty();
        Judged {
            checklist,
            has_ended,
        }
    }

    /// The number of cards in each position that `run` prints as the usual games do.
    pub(super) fn cards_shown(&self, run: &Run) -> Vec<u64> {
        let transcript = Transcript::of_run(&run.stdout);
        let mut cards = Vec::new();
        if self.can_be_followed() {
            self.layout
                .find(&transcript, 0..transcript.lines(), |position| {
                    if self.slots.contains(&position.slot) && position.has_several_piles() {
                        cards.push(position.cards().into());
                    }
                });
        } else {
            for line in sample_of(&transcript).filter(|line| self.deal_shapes.contains(&line.shape))
            {
                cards.extend(cards_in_longest_list(&line));
            }
        }
        cards
    }

    /// How many of the lines with these `shapes` are printed in the usual game too.
    pub(super) fn count_usual(&self, shapes: &[u64]) -> usize {
        shapes
            .iter()
            .filter(|shape| self.shapes.contains(shape))
            .count()
    }
}

/// Whether some list of numbers adds up to `cards`. That takes no replay.
pub(super) fn lists_cards(transcript: &Transcript, cards: u16) -> bool {
    sample_of(transcript).any(|line| lists_cards_in(&line, cards))
}

fn lists_cards_in(line: &Line, cards: u16) -> bool {
    line.lists(Kind::Number)
        .any(|list| list.len() > 1 && sum(list) == u64::from(cards))
}

/// The shape of each line that `run` prints, on stderr too.
pub(super) fn shapes_of(run: &Run) -> Vec<u64> {
    let output = Transcript::of_run(&format!("{}\n{}", run.stdout, run.stderr));
    lines(&output, 0..output.lines())
        .map(|line| line.shape)
        .collect()
}

/// Whether `run` breaks its long positions into several lines, which add up to `cards`. The usual
/// game may be too short to show that layout.
pub(super) fn wraps_positions(run: &Run, cards: u16) -> bool {
    let transcript = Transcript::of_run(&run.stdout);
    let sums: Vec<u64> = sample_of(&transcript)
        .map(|line| cards_in_longest_list(&line).unwrap_or(0))
        .collect();
    let wrapped = (0..sums.len()).filter(|&first| starts_wrapped_position(&sums[first..], cards));
    wrapped.count() >= MIN_WRAPPED_POSITIONS
}

/// Whether the first two or more of the lines with these `sums` add up to `cards`.
fn starts_wrapped_position(sums: &[u64], cards: u16) -> bool {
    let mut total = 0;
    let mut lines = 0;
    for &sum in sums.iter().take_while(|&&sum| sum > 0) {
        total += sum;
        lines += 1;
        if total >= u64::from(cards) {
            break;
        }
    }
    lines > 1 && total == u64::from(cards)
}

fn cards_in_longest_list(line: &Line) -> Option<u64> {
    let longest = line.lists(Kind::Number).max_by_key(|list| list.len());
    longest.map(sum)
}
