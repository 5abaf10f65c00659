//! The numbers printed once a game: the cards announced before it, and the count after it.

use std::ops::RangeInclusive;

use piles::CardCount;

use super::checks::{COUNT, START};
use super::follow::Followed;
use super::layout::Layout;
use super::position::{is_staircase, is_within};
use crate::{Evidence, FindingKind, Fit, Line, Observation, PlainWords, once_only};

const CARDS: PlainWords = PlainWords {
    key: "cards",
    filler: "a dealing game in number of play playing starting the total using with",
};
const MOVES_MADE: PlainWords = PlainWords {
    key: "rounds moves steps turns iterations times",
    filler: "after completed done final finished game in it made needed number of over played reached solved \
             taken the this to took total was were finish complete",
};
/// Fewer moves may follow one another by chance, and then the start is not what it seems.
const MIN_MOVES: usize = 4;
/// A count that is off by no more than this has a usual slip.
const MAX_SLIP: u64 = 4;

/// `opening` has the lines that introduce `game`.
pub(super) fn add_cards(game: &Followed, opening: &[Line], evidence: &mut Evidence) {
    let cards = game.start.cards();
    for score in once_only(opening).flat_map(Line::scores) {
        let printed = score.value;
        // `52 cards` may be the deck that they are taken from.
        let is_triangular =
            CardCount::new(printed.unsigned_abs()).is_ok_and(CardCount::is_triangular);
        let fit = if score.is(cards.into()) {
            Fit::Right
        } else if is_triangular && game.moves >= MIN_MOVES {
            Fit::Far
        } else {
            Fit::Other
        };
        let seen = Observation {
            is_named: CARDS.fit(score.words),
            ..Observation::new(score.slot, cards.into(), fit)
        };
        evidence.add(seen, || {
            let message =
                format!("The first position has {cards} cards, but {printed} are announced.");
            START.fault(FindingKind::WrongStart, game.start.line, message)
        });
    }
}

/// The counts that would be right for one finished game.
pub(super) struct Count {
    moves: i64,
    /// It may be of moves or of positions, and may take in moves that change nothing.
    right: RangeInclusive<i64>,
    /// It may rightly be one of these, if the start is not the one that we have found.
    possible: RangeInclusive<i64>,
}

impl Count {
    /// `before` has the lines before the start of `game`.
    pub(super) fn of(game: &Followed, before: &[Line]) -> Self {
        let leaves_out_the_staircase = !is_staircase(&game.last.piles);
        let moves = game.moves as i64 + i64::from(leaves_out_the_staircase);
        let most = moves + 1 + game.repeats as i64;
        let may_start_later = game.is_listed;
        let possible =
            moves - i64::from(may_start_later)..=most + i64::from(may_start_earlier(game, before));
        Self {
            moves,
            right: moves..=most,
            possible,
        }
    }

    /// For a `game` whose first positions may be cut off. With a staircase of k piles, no game has
    /// more than k(k - 1) moves.
    pub(super) fn or_more(self, game: &Followed) -> Self {
        let piles = game.due.piles().len() as i64;
        let missing_moves = piles * (piles - 1) - self.moves;
        // A lone move may be a chance reading of the last lines of a larger game.
        let most = if game.moves <= 1 {
            i64::MAX
        } else {
            self.possible.end() + missing_moves
        };
        Self {
            possible: *self.possible.start()..=most,
            ..self
        }
    }

    /// Sets each score in a game's `closing` beside this count.
    pub(super) fn add(&self, closing: &[Line], layout: &Layout, evidence: &mut Evidence) {
        let moves = self.moves;
        for score in once_only(closing)
            .filter(|line| layout.is_boundary(line))
            .flat_map(Line::scores)
        {
            let printed = score.value;
            let seen = Observation {
                offset: Some(printed - moves),
                is_named: MOVES_MADE.fit(score.words),
                ..Observation::new(score.slot, moves as u64, self.fit_of(printed))
            };
            evidence.add(seen, || {
                let right = format!("{moves} (moves) or {} (positions)", moves + 1);
                let message = format!("The count is given as {printed}, but it should be {right}.");
                COUNT.fault(FindingKind::WrongCount, score.line, message)
            });
        }
    }

    fn fit_of(&self, printed: i64) -> Fit {
        if self.right.contains(&printed) {
            Fit::Right
        } else if self.possible.contains(&printed) {
            Fit::Other
        } else if printed.abs_diff(self.moves) <= MAX_SLIP {
            Fit::Near
        } else {
            Fit::Far
        }
    }

    /// Whether any number of `line` could be this count, or the number of the last round.
    pub(super) fn may_be_in(&self, line: &Line) -> bool {
        let near = self.right.start() - 1..=self.right.end() + 1;
        line.tokens
            .iter()
            .any(|token| near.contains(&token.signed()))
    }
}

/// Whether the numbers `before` the start hold a position that leads to it, in some other layout.
fn may_start_earlier(game: &Followed, before: &[Line]) -> bool {
    let mut numbers: Vec<u16> = before
        .iter()
        .flat_map(Line::numbers)
        .flat_map(u16::try_from)
        .collect();
    numbers.sort_unstable_by(|one, other| other.cmp(one));
    game.start
        .piles
        .predecessors()
        .any(|earlier| is_within(earlier.piles(), &numbers))
}
