//! Following the chains of legal moves among the lists of a transcript.

use std::collections::HashSet;

use super::count::Counts;
use super::lists::{Listed, WORDLESS};
use crate::partition::Partition;

/// No search goes past so many lists, which keeps the time in step with the file.
const NEAR: usize = 100;

/// One game as it was printed, by indexes into the lists.
pub(super) struct Chain {
    pub(super) start: usize,
    pub(super) last: usize,
    pub(super) moves: usize,
    pub(super) end: End,
}

pub(super) enum End {
    /// On the staircase, or on the cycle of a number that has none.
    Reached,
    /// This list comes instead of the next position.
    Broken(usize),
    /// The game is declared over, or another starts.
    Stopped,
    /// The file ends.
    CutOff,
}

pub(super) struct Chains<'a> {
    pub(super) lists: &'a [Listed],
    pub(super) counts: &'a Counts<'a>,
    pub(super) line_count: usize,
}

impl Chains<'_> {
    pub(super) fn all(&self) -> Vec<Chain> {
        let (mut chains, mut at) = (Vec::<Chain>::new(), 0);
        let solved = self.solved();
        while at < self.lists.len() {
            if !self.starts_game(at, chains.last(), &solved) {
                at += 1;
                continue;
            }
            let chain = self.follow(at);
            at = match chain.end {
                End::Broken(stray) => self.end_of_game(at, stray),
                _ => chain.last,
            } + 1;
            // Past what only shows the last position again, or takes a card from each of its piles.
            let last = &self.lists[chain.last].position;
            while !matches!(chain.end, End::Broken(_))
                && at < self.lists.len()
                && !self.is_closed_before(at)
                && (self.lists[at].is_lone || is_half_made(last, &self.lists[at].position))
            {
                at += 1;
            }
            chains.push(chain);
        }
        chains
    }

    /// The numbers of cards that some move brings to their staircase.
    fn solved(&self) -> HashSet<u16> {
        let is_last_move = |at: usize, from: &Partition| {
            !is_staircase(from) && is_staircase(&from.next()) && self.successor(at).is_some()
        };
        let last = self
            .lists
            .iter()
            .enumerate()
            .filter(|(at, list)| !list.is_lone && is_last_move(*at, &list.position));
        last.map(|(_, list)| list.position.cards().get()).collect()
    }

    /// Other lists, such as a date or a statement of the goal, lead nowhere.
    fn starts_game(&self, at: usize, previous: Option<&Chain>, solved: &HashSet<u16>) -> bool {
        let Listed { position, slot, is_lone, line } = &self.lists[at];
        let repeats_last = previous.is_some_and(|chain| {
            self.lists[chain.last].position == *position && self.lists[chain.start].slot != *slot
        });
        if *is_lone && position.cards().get() > 1 || repeats_last {
            return false;
        }
        let next = self.next_list(at);
        if is_staircase(position) {
            // A game of no moves has a count of its own.
            let is_fresh = previous.is_none_or(|chain| {
                (chain.last + 1..=at).rev().take(NEAR).any(|at| self.is_closed_before(at))
            });
            let counts = self
                .counts
                .on(line + 1..next.map_or(self.line_count + 1, |next| self.lists[next].line));
            let most = counts.iter().filter(|count| count.is_named).map(|count| count.value).max();
            is_fresh && most.is_some_and(|most| most <= 1)
        } else {
            let is_like_game = |next: &Listed| {
                next.slot == *slot
                    || (solved.is_empty() || solved.contains(&position.cards().get()))
                        && (next.position.cards() == position.cards()
                            || resembles(position, &next.position))
            };
            let is_like_others = previous.is_some_and(|chain| {
                self.lists[chain.start].slot == *slot
                    && self.lists[chain.start].position.cards() == position.cards()
            });
            is_like_others
                || self.successor(at).is_some()
                || next.is_some_and(|next| is_like_game(&self.lists[next]))
        }
    }

    fn follow(&self, start: usize) -> Chain {
        let (mut last, mut moves) = (start, 0);
        while !is_staircase(&self.lists[last].position)
            && let Some(next) = self.successor(last)
        {
            (last, moves) = (next, moves + 1);
        }
        let position = &self.lists[last].position;
        let mut later = last + 1..self.lists.len();
        let is_stray = |at: usize| {
            !self.lists[at].is_lone && !is_half_made(position, &self.lists[at].position)
        };
        let end = match later.find(|&at| self.is_closed_before(at) || is_stray(at)) {
            _ if position.is_on_cycle() => End::Reached,
            Some(at) if !self.is_closed_before(at) => End::Broken(at),
            Some(_) => End::Stopped,
            None if self.is_closed_before(self.lists.len()) => End::Stopped,
            None => End::CutOff,
        };
        Chain { start, last, moves, end }
    }

    /// The list that shows the next position. What comes between is ignored, unless it is a game.
    fn successor(&self, from: usize) -> Option<usize> {
        let position = &self.lists[from].position;
        let due = position.next();
        let (mut between, mut others_in_a_row) = (None::<&Partition>, 0);
        for at in (from + 1..self.lists.len()).take((6 * position.piles().len() + 40).min(4 * NEAR))
        {
            let Listed { position: found, is_lone, .. } = &self.lists[at];
            if self.is_closed_before(at) || others_in_a_row > 1 {
                break;
            } else if *found == due {
                return Some(at);
            } else if !is_lone && between != Some(found) && found.cards() == due.cards() {
                others_in_a_row = if between.is_some_and(|before| before.next() == *found) {
                    others_in_a_row + 1
                } else {
                    0
                };
                between = Some(found);
            }
        }
        None
    }

    /// The last list of a game that has gone wrong.
    fn end_of_game(&self, start: usize, from: usize) -> usize {
        let cards = self.lists[start].position.cards();
        let is_last = |&at: &usize| {
            let position = &self.lists[at].position;
            self.is_closed_before(at + 1) || position.cards() == cards && is_staircase(position)
        };
        (from..self.lists.len()).find(is_last).unwrap_or(self.lists.len() - 1)
    }

    /// Whether the move from list `last` is right after all, once long positions that run over
    /// several lines are joined.
    pub(super) fn is_wrapped(&self, last: usize) -> bool {
        const MOST_LINES: usize = 4;
        let joined = |first: usize, end: usize| {
            let pieces = self.lists.get(first..end)?;
            let runs_on = |pair: &[Listed]| {
                pair[0].position.piles().len() > 4
                    && pair[0].line + 1 == pair[1].line
                    && pair[1].slot == WORDLESS
            };
            let piles = pieces.iter().flat_map(|piece| piece.position.piles()).copied();
            Partition::new(piles).ok().filter(|_| pieces.windows(2).all(runs_on))
        };
        let runs_from = |first: usize| {
            (1..=MOST_LINES)
                .filter_map(move |lines| Some((first + lines, joined(first, first + lines)?)))
        };
        let mut before = (last.saturating_sub(MOST_LINES)..=last)
            .flat_map(runs_from)
            .filter(|&(end, _)| end > last);
        before.any(|(end, from)| {
            (end..end + MOST_LINES).flat_map(runs_from).any(|(_, to)| from.next() == to)
        })
    }

    /// Whether the next list is the move from list `at`, whatever is said between them.
    pub(super) fn goes_on(&self, at: usize) -> bool {
        let due = self.lists[at].position.next();
        self.next_list(at).is_some_and(|next| self.lists[next].position == due)
    }

    fn next_list(&self, at: usize) -> Option<usize> {
        (at + 1..self.lists.len()).take(NEAR).find(|&next| !self.lists[next].is_lone)
    }

    /// Whether a final count is given after the list before `at`, and no later than list `at`.
    fn is_closed_before(&self, at: usize) -> bool {
        let end = self
            .lists
            .get(at)
            .map_or(self.line_count, |list| list.line - usize::from(!list.is_lone));
        self.counts.on(self.lists[at - 1].line + 1..end + 1).iter().any(|count| count.is_named)
    }
}

pub(super) fn is_staircase(position: &Partition) -> bool {
    position.cards().is_triangular() && position.is_on_cycle()
}

/// The same position, or that with a card taken from each pile.
fn is_half_made(from: &Partition, to: &Partition) -> bool {
    to == from
        || to.piles().iter().copied().eq(from
            .piles()
            .iter()
            .map(|pile| pile - 1)
            .filter(|&pile| pile > 0))
}

/// Whether `to` is what a slightly wrong move would make of `from`: nearly all its piles are there,
/// each a card less.
pub(super) fn resembles(from: &Partition, to: &Partition) -> bool {
    let mut kept = from.piles().iter().map(|pile| pile - 1).filter(|&pile| pile > 0).peekable();
    let (all, mut found) = (kept.clone().count(), 0);
    for &pile in to.piles() {
        while kept.next_if(|&other| other > pile).is_some() {}
        found += usize::from(kept.next_if_eq(&pile).is_some());
    }
    found > 0 && found + usize::from(all > 2) >= all && to.piles().len() <= from.piles().len() + 2
}
