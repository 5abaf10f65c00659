//! Following the printed positions from move to move, and from game to game.

use std::collections::VecDeque;
use std::ops::Range;

use piles::Partition;

use super::layout::Layout;
use super::position::{Position, is_near, is_staircase, is_within};
use crate::Transcript;

/// How many other lists may stand between a start and its first move.
const MAX_REMEMBERED: usize = 64;
/// After a boundary, a shorter list may be near the last position by chance.
const MIN_PILES_PAST_A_BOUNDARY: usize = 4;

/// One printed game, as far as it follows the rules.
pub(super) struct Followed {
    pub(super) start: Position,
    /// Whether the start is one of several such lists, and so may belong to a menu.
    pub(super) is_listed: bool,
    pub(super) last: Position,
    /// The position that is due after the last.
    pub(super) due: Partition,
    pub(super) moves: usize,
    /// How often the last position is printed again.
    pub(super) repeats: usize,
    pub(super) stray: Option<Stray>,
    /// Whether its staircase is printed after `last`, before the next game's first move.
    pub(super) skips_to_end: bool,
}

/// The first position after a game's last right one that has no place in that game.
pub(super) struct Stray {
    pub(super) position: Position,
    pub(super) afterwards: Afterwards,
}

/// What is printed after a stray position, from what says the least to what says the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Afterwards {
    Nothing,
    /// A position that follows from the stray one, or nearly does.
    PlayGoesOn,
    /// The position that would be due had the stray one been right.
    PlayResumes,
}

impl Followed {
    /// Whether it has reached its cycle, or leaves out only the staircase.
    pub(super) fn is_finished(&self) -> bool {
        self.last.piles.is_on_cycle() || is_staircase(&self.due)
    }

    /// Takes in `position`, and says whether it is the next move.
    fn follow(&mut self, position: &Position, layout: &Layout) -> bool {
        let is_apart = position.is_apart_from(&self.last);
        if position.piles == self.last.piles {
            self.repeats += usize::from(!is_apart && position.slot == self.last.slot);
            return false;
        }
        let belongs_to_a_later_game = is_apart && self.stray.is_some();
        if position.piles == self.due && !belongs_to_a_later_game {
            self.last = position.clone();
            self.due = position.piles.next();
            self.moves += 1;
            self.repeats = 0;
            self.stray = None;
            return true;
        }
        if let Some(mut stray) = self.stray.take() {
            if !is_apart {
                stray.afterwards = stray
                    .afterwards
                    .max(self.after_stray(&stray.position, &position.piles));
            }
            self.stray = Some(stray);
        } else if layout.slots.contains(&position.slot) && self.is_stray(position) {
            self.stray = Some(Stray {
                position: position.clone(),
                afterwards: Afterwards::Nothing,
            });
        }
        false
    }

    fn after_stray(&self, stray: &Position, piles: &Partition) -> Afterwards {
        // Every game ends in the staircase, so after a lone move it proves nothing.
        let may_be_chance = self.moves <= 1 && is_staircase(piles);
        let is_due_after_next = piles.cards() == self.due.cards() && *piles == self.due.next();
        if is_due_after_next && !may_be_chance {
            Afterwards::PlayResumes
        } else if is_near(&stray.piles, piles) {
            Afterwards::PlayGoesOn
        } else {
            Afterwards::Nothing
        }
    }

    /// Whether `position` is meant as the next one, and is no half-made move.
    fn is_stray(&self, position: &Position) -> bool {
        let last = &self.last.piles;
        let piles = position.piles.piles();
        let is_half_made = is_within(piles, self.due.piles()) || is_within(last.piles(), piles);
        let is_beyond_chance = self.moves == 0 || piles.len() >= MIN_PILES_PAST_A_BOUNDARY;
        let resembles_the_last = is_beyond_chance && is_near(last, &position.piles);
        let is_in_game = !position.is_apart_from(&self.last) || resembles_the_last;
        position.has_several_piles() && is_in_game && !is_half_made
    }
}

/// Calls `each` with every game on the lines in `range`, and with the index where its text ends.
pub(super) fn games(
    transcript: &Transcript,
    range: Range<usize>,
    layout: &Layout,
    mut each: impl FnMut(&Followed, usize),
) {
    let mut game: Option<Followed> = None;
    let mut recent = Recent::default();
    layout.find(transcript, range.clone(), |position| {
        if game
            .as_mut()
            .is_some_and(|game| game.follow(&position, layout))
        {
            return recent.forget();
        }
        let is_in_slot = layout.slots.contains(&position.slot);
        if is_in_slot && let Some(mut new) = recent.new_game(game.as_ref(), &position) {
            new.follow(&position, layout);
            let end = new.start.line - 1;
            if let Some(old) = game.replace(new) {
                each(&recent.finish(old), end);
            }
            return recent.forget();
        }
        if is_in_slot {
            recent.forget_parts_of(&position);
        }
        let may_be_one_pile = is_in_slot && position.piles.cards().is_triangular();
        if position.has_several_piles() || may_be_one_pile {
            recent.remember(position);
        }
    });
    if let Some(last) = game {
        each(&recent.finish(last), range.end);
    }
}

/// The positions since the last move. One of them may start the next game.
#[derive(Default)]
struct Recent(VecDeque<Remembered>);

struct Remembered {
    position: Position,
    next: Partition,
}

impl Recent {
    fn remember(&mut self, position: Position) {
        if self.0.len() > MAX_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(Remembered {
            next: position.piles.next(),
            position,
        });
    }

    fn forget(&mut self) {
        self.0.clear();
    }

    /// Forgets the half-made moves that `whole` completes, so that none is taken for a start.
    fn forget_parts_of(&mut self, whole: &Position) {
        self.0.retain(|earlier| !earlier.position.is_part_of(whole));
    }

    fn positions(&self) -> impl Iterator<Item = &Position> {
        self.0.iter().map(|remembered| &remembered.position)
    }

    fn finish(&self, game: Followed) -> Followed {
        let mut later = self.positions().map(|position| &position.piles);
        let skips_to_end =
            later.any(|piles| is_staircase(piles) && piles.cards() == game.due.cards());
        Followed {
            skips_to_end,
            ..game
        }
    }

    /// The game in which `position` is the first move, right or nearly so, after the game `old`.
    fn new_game(&self, old: Option<&Followed>, position: &Position) -> Option<Followed> {
        let last = self
            .leading_to(position, old)
            .or_else(|| self.leading_near(position, old))?;
        // The start may be printed twice.
        let start = self.positions().find(|other| other.piles == last.piles)?;
        let beside = self
            .positions()
            .filter(|other| other.slot == start.slot && other.boundaries == start.boundaries);
        Some(Followed {
            start: start.clone(),
            is_listed: beside.count() > 1,
            last: last.clone(),
            due: last.piles.next(),
            moves: 0,
            repeats: 0,
            stray: None,
            skips_to_end: false,
        })
    }

    fn leading_to(&self, position: &Position, old: Option<&Followed>) -> Option<&Position> {
        let leading = self.0.iter().filter(|before| before.next == position.piles);
        let mut starts = leading
            .map(|before| &before.position)
            .filter(|start| start.piles != position.piles);
        starts.rfind(|start| {
            old.is_none_or(|old| start.is_apart_from(&old.last) || old.is_finished())
        })
    }

    fn leading_near(&self, position: &Position, old: Option<&Followed>) -> Option<&Position> {
        let near = self
            .positions()
            .filter(|start| is_near(&start.piles, &position.piles));
        let mut starts = near.filter(|start| start.piles.cards().is_triangular());
        starts.find(|start| old.is_none_or(|old| start.is_apart_from(&old.last)))
    }
}
