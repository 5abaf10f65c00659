//! The total of face-down cards, at the end of a game.

use clock::Game;
use itertools::Itertools;

use super::checks::{PILE_COUNTS, TOTAL};
use super::closing::{Closing, TOTAL_WORDS};
use super::layout::Layout;
use crate::{
    Checklist, Evidence, Finding, FindingKind, Fit, Observation, Repeats, Score, State, Transcript,
    hash,
};

/// So many games must lack their total before it counts as missing.
const MIN_GAMES_WITHOUT: usize = 2;

/// What the games so far have said of their totals.
#[derive(Default)]
pub(super) struct Totals {
    evidence: Evidence,
    /// The games whose total is too large to be taken for a pile's number.
    large: usize,
    /// A fault for each of those that has no number near its total.
    without: Vec<Finding>,
    /// The words of those games' closings, and their scores.
    wordings: Repeats,
    scores: Repeats,
}

impl Totals {
    /// Sets each score of a `closing` beside the total of `game`.
    pub(super) fn add(&mut self, closing: &Closing, game: &Game, layout: &Layout) {
        let total = game.face_down();
        let scores: Vec<Score> = closing.scores().collect();
        let others = OtherFigures::of(game);
        for (place, score) in scores.iter().enumerate() {
            // Without a deal, one turned card may have gone unnamed.
            let may_count_unnamed =
                matches!(layout, Layout::NoDeal(_)) && score.value + 1 == total as i64;
            let is_other = may_count_unnamed
                || score.is(game.size().cards())
                || others.may_be_meant_by(score)
                || sums_up(score, &scores[..place]);
            let offset = score.value - total as i64;
            let fit = match offset.abs() {
                0 => Fit::Right,
                _ if is_other => Fit::Other,
                1 => Fit::Near,
                _ => Fit::Far,
            };
            let seen = Observation {
                offset: Some(offset),
                is_named: is_called_the_total(score),
                other_series: [others.misplaced, others.piles_left].map(|figure| score.is(figure)),
                ..Observation::new(score.slot, total as u64, fit)
            };
            self.evidence.add(seen, || {
                let message = format!(
                    "The total is given as {}, but the cards left face down number {total}.",
                    score.value
                );
                TOTAL.fault(FindingKind::WrongTotal, score.line, message)
            });
        }
        if total > game.centre() + 1 && !closing.is_thinned {
            self.add_large(closing, game, &scores);
        }
    }

    fn add_large(&mut self, closing: &Closing, game: &Game, scores: &[Score]) {
        self.large += 1;
        let total = game.face_down();
        let mut numbers = closing
            .lines
            .iter()
            .flat_map(|line| &line.tokens)
            .map(|token| token.signed());
        // A running count may be a move behind, and the cards turned give the total too.
        let may_stand_for_it = [total, total + 1, game.turned().len()].map(|count| count as i64);
        if numbers.any(|number| may_stand_for_it.contains(&number)) {
            return;
        }
        self.wordings.add(hash(
            closing
                .lines
                .iter()
                .map(|line| line.shape.0)
                .sorted()
                .dedup(),
        ));
        self.scores
            .add(hash(scores.iter().map(|score| score.value as u64)));
        let message =
            format!("The cards left face down number {total}, but no line gives that total.");
        let line = scores.last().map(|score| score.line).or(closing.end());
        self.without
            .push(TOTAL.fault(FindingKind::WrongTotal, line, message));
    }

    /// The piles' counts must have been decided.
    pub(super) fn decide(&self, transcript: &Transcript, checklist: &mut Checklist) {
        self.evidence.decide_closing(TOTAL, checklist);
        // The program has a score of another kind, which a person must weigh.
        if self.evidence.shows_another_series() {
            return;
        }
        let is_mostly_missing =
            self.without.len() >= MIN_GAMES_WITHOUT && 2 * self.without.len() > self.large;
        // Words that change from game to game may spell it out.
        if !is_mostly_missing || self.wordings.majority().is_none() {
            return;
        }
        let has_a_changing_score = self.scores.majority().is_none();
        let follows_the_counts = checklist.state(PILE_COUNTS) == State::Confirmed;
        if has_a_changing_score && (follows_the_counts || transcript.is_complete()) {
            checklist.add_if_not_seen(self.without[0].clone());
        } else if transcript.is_complete() {
            checklist.add_if_not_seen(TOTAL.not_printed(self.without[0].line));
        }
    }
}

fn says(score: &Score, word: &str) -> bool {
    score.words.to_ascii_lowercase().contains(word)
}

fn is_about_cards(score: &Score) -> bool {
    says(score, "card") || says(score, "down")
}

fn is_called_the_total(score: &Score) -> bool {
    let is_of_face_cards = says(score, "face") && !says(score, "down");
    let is_of_lost_games = says(score, "lost") && !is_about_cards(score);
    TOTAL_WORDS.fit(score.words) && !is_of_face_cards && !is_of_lost_games
}

/// What a program may count at the end of a game, besides its total.
struct OtherFigures {
    turned: usize,
    /// The face-down cards that lie in another rank's pile.
    misplaced: usize,
    piles_left: usize,
}

impl OtherFigures {
    fn of(game: &Game) -> Self {
        let turned = game.turned().len();
        let mut piles_left = 0;
        let mut misplaced = 0;
        for pile in 1..=game.centre() {
            let from_the_bottom = game.pile(pile).iter().rev();
            let face_down = from_the_bottom.take(game.face_down_at(pile, turned));
            piles_left += usize::from(face_down.len() > 0);
            misplaced += face_down.filter(|card| card.rank.number() != pile).count();
        }
        Self {
            turned,
            misplaced,
            piles_left,
        }
    }

    /// In one game, a wrong total may be one of these by chance. So the words have a say there.
    fn may_be_meant_by(&self, score: &Score) -> bool {
        let counts_other_cards =
            (score.is(self.turned) || score.is(self.misplaced)) && !says(score, "down");
        let counts_piles =
            score.is(self.piles_left) && !is_about_cards(score) && !says(score, "total");
        counts_other_cards || counts_piles
    }
}

/// Whether `score` is the sum of the two before, as the games played are of those won and lost.
fn sums_up(score: &Score, earlier: &[Score]) -> bool {
    let [.., one, other] = earlier else {
        return false;
    };
    one.value + other.value == score.value && !is_about_cards(score)
}
