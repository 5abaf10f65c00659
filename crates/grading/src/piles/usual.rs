//! How a program prints its usual game. Its runs with arguments are read in the same way.

use std::collections::HashSet;

use super::checks::{END, MOVES};
use super::games::Games;
use super::layout::{Layout, sample_of};
use super::position::{Position, sum};
use super::starts::count_different;
use crate::{Checklist, Kind, Line, Shape, Slot, State, Transcript};

/// A program plays so many cards unless it is told otherwise.
pub const USUAL_CARDS: u16 = 45;
/// Fewer stretches of lines may add up to the number of cards by chance.
const MIN_WRAPPED_POSITIONS: usize = 3;

/// The first position of a game.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// How many cards it has.
    pub cards: u16,
    /// Where it is printed.
    pub line: usize,
}

/// What the games with no argument show, and how they are printed.
pub struct UsualOutput {
    /// One for each game.
    pub starts: Vec<Start>,
    /// How many of those differ.
    pub different: usize,
    /// The last line of each game that reached its end.
    pub end_lines: Vec<usize>,
    /// Wrong moves change the number of cards, and may leave nothing to know a game by.
    pub has_right_moves: bool,
    /// Whether every game reached the staircase.
    pub has_right_ends: bool,
    layout: Layout,
    /// The slots of its starts and its later positions. Empty if no game could be followed.
    slots: HashSet<Slot>,
    /// The shapes of its lines that list the usual number of cards.
    deal_shapes: HashSet<Shape>,
}

impl UsualOutput {
    /// Follows all the games, and decides all that a transcript can show.
    pub fn judge(transcript: &Transcript, checklist: &mut Checklist) -> Self {
        let layout = Layout::of(transcript);
        let Games {
            starts, end_lines, ..
        } = Games::judge(transcript, &layout, checklist);
        let mut slots: HashSet<Slot> = starts.iter().map(|start| start.slot).collect();
        if !slots.is_empty() {
            slots.extend(&layout.slots);
        }
        let deals = sample_of(transcript).filter(|line| lists_cards_in(line, USUAL_CARDS));
        let start_of = |start: &Position| Start {
            cards: start.cards(),
            line: start.line,
        };
        Self {
            different: count_different(&starts),
            starts: starts.iter().map(start_of).collect(),
            end_lines,
            has_right_moves: checklist.state(MOVES) == State::Confirmed,
            has_right_ends: checklist.state(END) == State::Confirmed,
            layout,
            slots,
            deal_shapes: deals.map(|line| line.shape).collect(),
        }
    }

    /// Whether any game could be followed.
    pub fn can_be_followed(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Judges another run, which has `printed` this. Says whether a game reached its end.
    pub fn judge_another(&self, printed: &str, checklist: &mut Checklist) -> bool {
        let transcript = Transcript::of_run(printed);
        let games = Games::judge(&transcript, &self.layout, checklist);
        !games.end_lines.is_empty()
    }

    /// The number of cards in each position that another run has `printed` as the usual games do.
    pub fn cards_shown(&self, printed: &str) -> Vec<u64> {
        let transcript = Transcript::of_run(printed);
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
}

/// Whether some list of numbers adds up to `cards`. That takes no replay.
pub fn lists_cards(transcript: &Transcript, cards: u16) -> bool {
    sample_of(transcript).any(|line| lists_cards_in(&line, cards))
}

fn lists_cards_in(line: &Line, cards: u16) -> bool {
    line.lists(Kind::Number)
        .any(|list| list.len() > 1 && sum(list) == u64::from(cards))
}

/// How many of the first lines of `transcript` list two numbers or more.
pub fn lines_with_a_list(transcript: &Transcript) -> usize {
    let has_a_list = |line: &Line| line.lists(Kind::Number).any(|list| list.len() > 1);
    sample_of(transcript).filter(has_a_list).count()
}

/// Whether a run that has `printed` this breaks its long positions into several lines, which add up to `cards`. The usual
/// game may be too short to show that layout.
pub fn wraps_positions(printed: &str, cards: u16) -> bool {
    let transcript = Transcript::of_run(printed);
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
