//! Following the printed positions from move to move, and from game to game.

use std::collections::VecDeque;

use grading::Transcript;

use super::layout::Layout;
use super::view::{Position, is_near, is_within};
use crate::partition::Partition;

/// How many other lists may stand between a start and its first move.
const REMEMBERED: usize = 64;

/// One game, as far as it follows the rules.
pub(super) struct Track {
    pub(super) start: Position,
    /// Whether the start is one of several such lists, and so may belong to a menu.
    pub(super) is_listed: bool,
    pub(super) last: Position,
    pub(super) next: Partition,
    pub(super) moves: usize,
    /// How often the last position is printed again.
    pub(super) repeats: usize,
    /// The first position after `last` that has no place in the game.
    pub(super) stray: Option<Position>,
    /// Whether the position that is due after `next` is printed after `stray`.
    pub(super) resumes: bool,
    /// Whether a position follows from `stray`, or nearly does.
    pub(super) goes_on: bool,
    /// Whether the game's staircase is printed after `last`.
    pub(super) shows_staircase: bool,
}

impl Track {
    fn new(start: Position, last: Position, is_listed: bool) -> Self {
        let next = last.piles.next();
        Self {
            start,
            is_listed,
            last,
            next,
            moves: 0,
            repeats: 0,
            stray: None,
            resumes: false,
            goes_on: false,
            shows_staircase: false,
        }
    }

    /// Whether it has reached its cycle, or leaves out only the staircase.
    pub(super) fn is_finished(&self) -> bool {
        self.last.piles.is_on_cycle() || is_staircase(&self.next)
    }

    /// Takes in `position`, and says whether it is the next move.
    fn follow(&mut self, position: &Position, layout: &Layout) -> bool {
        let piles = &position.piles;
        let is_apart = position.boundaries > self.last.boundaries;
        if *piles == self.last.piles {
            self.repeats += usize::from(!is_apart && position.slot == self.last.slot);
        } else if *piles == self.next && !(is_apart && self.stray.is_some()) {
            self.last = position.clone();
            self.next = piles.next();
            self.moves += 1;
            self.repeats = 0;
            self.stray = None;
            self.resumes = false;
            self.goes_on = false;
            return true;
        } else if let Some(stray) = &self.stray {
            self.goes_on |= !is_apart && is_near(&stray.piles, piles);
            // Every game ends in the staircase, so after a lone move it proves nothing.
            let is_telling = !is_apart && (self.moves > 1 || !is_staircase(piles));
            self.resumes |=
                is_telling && piles.cards() == self.next.cards() && *piles == self.next.next();
        } else if layout.slots.contains(&position.slot) {
            let is_half_made = is_within(piles.piles(), self.next.piles())
                || is_within(self.last.piles.piles(), piles.piles());
            let is_in_game = !is_apart
                || is_near(&self.last.piles, piles) && (self.moves == 0 || piles.piles().len() > 3);
            self.stray =
                (piles.piles().len() > 1 && !is_half_made && is_in_game).then(|| position.clone());
        }
        false
    }

    /// Whether another game can start at `position`.
    fn leaves_room_for(&self, position: &Position) -> bool {
        position.boundaries > self.last.boundaries || self.is_finished()
    }
}

pub(super) fn is_staircase(piles: &Partition) -> bool {
    piles.piles().iter().rev().copied().eq(1..=piles.piles().len() as u16)
}

/// Calls `each` with every game, and with the number of the line after its text.
pub(super) fn games(transcript: &Transcript, layout: &Layout, mut each: impl FnMut(&Track, usize)) {
    let mut game: Option<Track> = None;
    // The positions since the last move, each with the one that follows from it.
    let mut recent: VecDeque<(Position, Partition)> = VecDeque::new();
    let mut close = |game: Option<Track>, recent: &VecDeque<(Position, Partition)>, end: usize| {
        let Some(mut game) = game else { return };
        let mut closing =
            recent.iter().map(|entry| &entry.0).filter(|position| position.line < end);
        game.shows_staircase = closing.any(|position| {
            is_staircase(&position.piles) && position.piles.cards() == game.next.cards()
        });
        each(&game, end);
    };
    layout.find(transcript, |position| {
        if game.as_mut().is_some_and(|game| game.follow(&position, layout)) {
            return recent.clear();
        }
        let is_in_slot = layout.slots.contains(&position.slot);
        if is_in_slot && let Some(mut new) = new_game(game.as_ref(), &recent, &position) {
            new.follow(&position, layout);
            close(game.take(), &recent, new.start.line);
            game = Some(new);
            return recent.clear();
        }
        // Any other lone number is a count of something.
        if is_in_slot && position.piles.cards().is_triangular() || position.piles.piles().len() > 1
        {
            recent.drain(..recent.len().saturating_sub(REMEMBERED));
            let next = position.piles.next();
            recent.push_back((position, next));
        }
    });
    close(game, &recent, transcript.lines() + 1);
}

/// The game in which `position` is the first move, right or nearly so, from a `recent` one.
fn new_game(
    game: Option<&Track>,
    recent: &VecDeque<(Position, Partition)>,
    position: &Position,
) -> Option<Track> {
    let is_exact = |(before, next): &(Position, Partition)| {
        *next == position.piles
            && before.piles != position.piles
            && game.is_none_or(|game| game.leaves_room_for(before))
    };
    let is_near = |(before, _): &(Position, Partition)| {
        is_near(&before.piles, &position.piles)
            && before.piles.cards().is_triangular()
            && game.is_none_or(|game| before.boundaries > game.last.boundaries)
    };
    let last =
        &recent[recent.iter().rposition(is_exact).or_else(|| recent.iter().position(is_near))?].0;
    // The start may be printed twice.
    let first = recent.iter().position(|(other, _)| other.piles == last.piles)?;
    let start = &recent[first].0;
    let is_beside =
        |other: &Position| other.slot == start.slot && other.boundaries == start.boundaries;
    let is_listed = recent.iter().filter(|(other, _)| is_beside(other)).count() > 1;
    Some(Track::new(start.clone(), last.clone(), is_listed))
}
