//! Following the printed positions from move to move, and from game to game.

use std::collections::VecDeque;
use std::ops::Range;

use grading::Transcript;

use super::format::Format;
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
    /// The first position after `last` that has no place in the game, and what comes of it.
    pub(super) stray: Option<(Position, Sequel)>,
    /// Whether its staircase is printed after `last`, before the next game's first move.
    pub(super) skips_to_end: bool,
}

/// What is printed after a stray position, from what says the least to what says the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sequel {
    Nothing,
    /// A position that follows from the stray one, or nearly does.
    GoesOn,
    /// The position that would be due had the stray one been right.
    Resumes,
}

impl Track {
    /// Whether it has reached its cycle, or leaves out only the staircase.
    pub(super) fn is_finished(&self) -> bool {
        self.last.piles.is_on_cycle() || is_staircase(&self.next)
    }

    /// Takes in `position`, and says whether it is the next move.
    fn follow(&mut self, position: &Position, format: &Format) -> bool {
        let is_apart = position.boundaries > self.last.boundaries;
        if position.piles == self.last.piles {
            self.repeats += usize::from(!is_apart && position.slot == self.last.slot);
        } else if position.piles == self.next && !(is_apart && self.stray.is_some()) {
            self.last = position.clone();
            self.next = position.piles.next();
            self.moves += 1;
            self.repeats = 0;
            self.stray = None;
            return true;
        } else if let Some((stray, sequel)) = self.stray.take() {
            let now = if is_apart {
                Sequel::Nothing
            } else {
                self.sequel(&stray, &position.piles)
            };
            self.stray = Some((stray, sequel.max(now)));
        } else if format.slots.contains(&position.slot) && self.is_stray(&position.piles, is_apart)
        {
            self.stray = Some((position.clone(), Sequel::Nothing));
        }
        false
    }

    fn sequel(&self, stray: &Position, piles: &Partition) -> Sequel {
        // Every game ends in the staircase, so after a lone move it proves nothing.
        let is_telling = self.moves > 1 || !is_staircase(piles);
        if is_telling && piles.cards() == self.next.cards() && *piles == self.next.next() {
            Sequel::Resumes
        } else if is_near(&stray.piles, piles) {
            Sequel::GoesOn
        } else {
            Sequel::Nothing
        }
    }

    /// Whether `piles` are meant as the next position, and are no half-made move.
    fn is_stray(&self, piles: &Partition, is_apart: bool) -> bool {
        let last = &self.last.piles;
        let is_half_made =
            is_within(piles.piles(), self.next.piles()) || is_within(last.piles(), piles.piles());
        let is_in_game =
            !is_apart || is_near(last, piles) && (self.moves == 0 || piles.piles().len() > 3);
        piles.piles().len() > 1 && !is_half_made && is_in_game
    }
}

pub(super) fn is_staircase(piles: &Partition) -> bool {
    piles
        .piles()
        .iter()
        .rev()
        .copied()
        .eq(1..=piles.piles().len() as u16)
}

/// Calls `each` with every game on the lines in `range`, and with the index where its text ends.
pub(super) fn games(
    transcript: &Transcript,
    range: Range<usize>,
    format: &Format,
    mut each: impl FnMut(&Track, usize),
) {
    let mut game: Option<Track> = None;
    let mut recent = Recent::default();
    format.find(transcript, range.clone(), |position| {
        let is_in_slot = format.slots.contains(&position.slot);
        if game
            .as_mut()
            .is_some_and(|game| game.follow(&position, format))
        {
            recent.0.clear();
        } else if is_in_slot && let Some(mut new) = recent.new_game(game.as_ref(), &position) {
            new.follow(&position, format);
            let end = new.start.line - 1;
            if let Some(old) = game.replace(new) {
                each(&recent.finish(old), end);
            }
            recent.0.clear();
        } else if position.piles.piles().len() > 1
            // Any other lone number is a count of something.
            || is_in_slot && position.piles.cards().is_triangular()
        {
            recent.0.drain(..recent.0.len().saturating_sub(REMEMBERED));
            recent.0.push_back((position.piles.next(), position));
        }
    });
    if let Some(last) = game {
        each(&recent.finish(last), range.end);
    }
}

/// The positions since the last move, each after the one that would follow from it.
#[derive(Default)]
struct Recent(VecDeque<(Partition, Position)>);

impl Recent {
    fn positions(&self) -> impl Iterator<Item = &Position> {
        self.0.iter().map(|(_, position)| position)
    }

    fn finish(&self, game: Track) -> Track {
        let is_end = |piles: &Partition| is_staircase(piles) && piles.cards() == game.next.cards();
        Track {
            skips_to_end: self.positions().any(|later| is_end(&later.piles)),
            ..game
        }
    }

    /// The game in which `position` is the first move, right or nearly so, after the game `old`.
    fn new_game(&self, old: Option<&Track>, position: &Position) -> Option<Track> {
        let is_apart =
            |start: &Position| old.is_none_or(|old| start.boundaries > old.last.boundaries);
        let leads_there = |(next, start): &&(Partition, Position)| {
            *next == position.piles
                && start.piles != position.piles
                && (is_apart(start) || old.is_some_and(Track::is_finished))
        };
        let leads_near = |start: &&Position| {
            is_near(&start.piles, &position.piles)
                && start.piles.cards().is_triangular()
                && is_apart(start)
        };
        let exact = self.0.iter().rfind(leads_there).map(|(_, start)| start);
        let last = exact.or_else(|| self.positions().find(leads_near))?;
        // The start may be printed twice.
        let start = self.positions().find(|other| other.piles == last.piles)?;
        let is_beside =
            |other: &&Position| other.slot == start.slot && other.boundaries == start.boundaries;
        Some(Track {
            start: start.clone(),
            is_listed: self.positions().filter(is_beside).count() > 1,
            last: last.clone(),
            next: last.piles.next(),
            moves: 0,
            repeats: 0,
            stray: None,
            skips_to_end: false,
        })
    }
}
