//! What a saved transcript may have lost at its top, as the last screen of a terminal has.

use super::follow::Followed;
use super::layout::Layout;
use crate::{Line, Transcript};

/// A start and the position after it take so many lines, with a half-made move between them.
const LINES_OF_A_FIRST_MOVE: usize = 3;

/// The top of a transcript. That of a run has lost nothing.
pub(super) struct Top<'a> {
    pub(super) transcript: &'a Transcript,
    pub(super) layout: &'a Layout,
}

impl Top<'_> {
    /// Whether the first `game` may have started before the transcript does. The lines `before` it
    /// could show that it did not, and so does a start that no position leads to.
    pub(super) fn may_hide_moves_of(&self, game: &Followed, before: &[Line]) -> bool {
        if !self.transcript.is_saved() {
            return false;
        }
        let has_heading = before.iter().any(|line| self.is_heading(line, game));
        !has_heading && game.start.piles.predecessors().next().is_some()
    }

    fn is_heading(&self, line: &Line, game: &Followed) -> bool {
        // On the very first line, other words may be the end of a line that comes only now and then.
        let announces_cards = line.numbers().eq([u32::from(game.start.cards())]);
        let is_whole = !self.transcript.may_start_within(line.number) || announces_cards;
        is_whole && line.has_words() && self.layout.is_boundary(line)
    }

    /// Whether the start of `game` may be only the end of a longer list: it is on the very first
    /// line, and the next position has more cards.
    pub(super) fn may_cut_the_start_of(&self, game: &Followed) -> bool {
        if !self.transcript.may_start_within(game.start.line) {
            return false;
        }
        let next_lines = 1..self.transcript.lines().min(LINES_OF_A_FIRST_MOVE);
        let next = self.layout.positions(self.transcript, next_lines);
        next.iter()
            .any(|position| position.cards() > game.start.cards())
    }

    /// Whether `line` starts a saved file, and may be only the end of a line such as `game` has.
    pub(super) fn may_be_fragment(&self, line: &Line, game: &Followed) -> bool {
        if !self.transcript.may_start_within(line.number) {
            return false;
        }
        let letters = letters_of(line.text);
        let mut later = 1..game.last.last_line;
        later.any(|index| letters_of(self.transcript.line(index)).ends_with(&letters))
    }
}

fn letters_of(text: &str) -> String {
    text.matches(char::is_alphabetic).collect()
}
