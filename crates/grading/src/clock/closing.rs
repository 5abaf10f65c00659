//! What is printed after the last move.

use std::collections::HashSet;

use crate::{Line, PlainWords, Score, Shape, once_only};

pub(super) const TOTAL_WORDS: PlainWords = PlainWords {
    key: "total down facedown left remain remaining unturned unflipped",
    filler: "a are at card cards end face game have in is lost number of on still table the there were with you",
};
const WIN: PlainWords = PlainWords {
    key: "won win victory",
    filler: CLAIM_FILLER,
};
const LOSS: PlainWords = PlainWords {
    key: "lost lose defeat",
    filler: CLAIM_FILLER,
};
const CLAIM_FILLER: &str = "congratulations game have over result sorry the ve you";

/// What a line may say of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Won,
    Lost,
}

impl Claim {
    /// What `line` flatly says.
    pub(super) fn of(line: &Line) -> Option<Self> {
        line.text
            .split_inclusive(['.', '!', '?', ','])
            .find_map(Self::of_clause)
    }

    fn of_clause(clause: &str) -> Option<Self> {
        // A question claims nothing, and a comma may bring a condition.
        let is_flat = !clause.ends_with(['?', ':', ',']) && !clause.contains(char::is_numeric);
        if is_flat && WIN.fit(clause) {
            Some(Self::Won)
        } else if is_flat && LOSS.fit(clause) {
            Some(Self::Lost)
        } else {
            None
        }
    }
}

/// The lines from a game's last move on.
pub(super) struct Closing<'a> {
    pub(super) lines: Vec<Line<'a>>,
    /// The shapes of the lines before. A running count may be a move behind, so it never accuses.
    in_play: HashSet<Shape>,
    /// Whether lines were left out as the next game's. Those may have belonged here after all.
    pub(super) is_thinned: bool,
}

impl<'a> Closing<'a> {
    /// Lines with the shapes of an `opening` belong to the next game.
    pub(super) fn new(lines: &[Line<'a>], last_move: usize, opening: &HashSet<Shape>) -> Self {
        let (before, after) = lines.split_at(last_move);
        let (next_game, own): (Vec<&Line>, Vec<&Line>) =
            after.iter().partition(|line| opening.contains(&line.shape));
        Self {
            lines: own.into_iter().cloned().collect(),
            in_play: before.iter().map(|line| line.shape).collect(),
            is_thinned: next_game.iter().any(|line| !line.tokens.is_empty()),
        }
    }

    pub(super) fn is_in_play(&self, line: &Line) -> bool {
        self.in_play.contains(&line.shape)
    }

    /// The numbers from print statements that run once a game.
    pub(super) fn scores(&self) -> impl Iterator<Item = Score<'a>> {
        once_only(&self.lines)
            .filter(|line| !self.is_in_play(line))
            .flat_map(Line::scores)
    }

    /// Whether a line of its own has this `number`.
    pub(super) fn states(&self, number: usize) -> bool {
        self.scores().any(|score| score.is(number))
    }

    /// Whether plain words give this `total`.
    pub(super) fn names_total(&self, total: usize) -> bool {
        self.scores()
            .any(|score| score.is(total) && TOTAL_WORDS.fit(score.words))
    }

    /// The number of its last line.
    pub(super) fn end(&self) -> Option<usize> {
        self.lines.last().map(|line| line.number)
    }
}
