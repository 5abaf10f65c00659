//! Judging how a game ends: where it stops, its total and its claim to a win.

use std::collections::HashMap;

use grading::transcript::Judgement;

use super::closing::{Amount, Closing, Sense};
use crate::game::Game;

/// A game whose printed moves are right as far as they go.
pub(super) struct Ending {
    pub(super) game: Game,
    /// How many cards were turned, if play stopped too soon.
    pub(super) stopped_after: Option<usize>,
    /// The lines of the last move, and of a move after the end.
    pub(super) last_line: usize,
    pub(super) late_line: Option<usize>,
    pub(super) is_followed: bool,
    pub(super) closing: Closing,
}

/// Adds the faults of `endings`, and returns the last lines of the games that are only cut short.
pub(super) fn judge(endings: &[Ending], judgement: &mut Judgement) -> Vec<usize> {
    let habits = Habits::of(endings);
    let (mut cut_short, mut sum) = (Vec::new(), 0);
    for ending in endings {
        sum += ending.total();
        match ending.stopped_after {
            Some(turned) if !ending.is_early(turned) => cut_short.push(ending.last_line),
            Some(turned) => ending.blame_early_end(turned, judgement),
            None => ending.judge_result(&habits, sum, judgement),
        }
    }
    if judgement.correct == Some(true) && !endings.iter().any(Ending::states_total) {
        judgement.remark(
            "no_total",
            None,
            "No total of face-down cards was found, so only the moves were checked.".to_owned(),
        );
    }
    cut_short
}

impl Ending {
    fn total(&self) -> i64 {
        self.game.face_down() as i64
    }

    fn states_total(&self) -> bool {
        self.closing.amounts.iter().any(|amount| amount.value == self.total())
    }

    fn piles_left(&self) -> i64 {
        let moves = self.game.turned().len();
        (1..=self.game.centre()).filter(|&pile| self.game.face_down_at(pile, moves) > 0).count()
            as i64
    }

    /// A file may be cut off, or show only the first moves. A game that stopped says so.
    fn is_early(&self, turned: usize) -> bool {
        let left = (self.game.size().cards() - turned) as i64;
        let is_at_king = self.game.turned()[turned - 1].rank.number() == self.game.centre();
        let says = |total: i64| {
            self.closing
                .amounts
                .iter()
                .any(|amount| amount.value == total && amount.sense > Sense::Other)
        };
        says(left) && (is_at_king || turned > 5)
            || is_at_king
                && !says(self.total())
                && (self.closing.loss.is_some() || self.closing.has_text && self.is_followed)
    }

    fn blame_early_end(&self, turned: usize, judgement: &mut Judgement) {
        let kings = self.game.face_up_at(self.game.centre(), turned).count();
        let (all, next) =
            (self.game.size().suits(), self.game.moves().nth(turned).expect("the game goes on"));
        let message = format!(
            "The game ends too early, with {kings} of the {all} kings face up: {} is next, from pile {}.",
            next.card, next.from
        );
        judgement.fault("early_end", Some(self.last_line), message);
    }

    fn judge_result(&self, habits: &Habits, sum_so_far: i64, judgement: &mut Judgement) {
        let (total, closing) = (self.total(), &self.closing);
        let is_stated =
            closing.amounts.iter().any(|amount| amount.value == total && !amount.is_elsewhere);
        if let Some(line) = self.late_line.filter(|_| !is_stated) {
            let message = format!(
                "Play goes on after the last king, which ended the game on line {}.",
                self.last_line
            );
            return judgement.fault("late_end", Some(line), message);
        }
        let by_pile: i64 = closing
            .amounts
            .iter()
            .filter(|amount| amount.sense > Sense::Unknown)
            .map(|amount| amount.value)
            .sum();
        let is_right = is_stated || by_pile == total && total > 0;
        let wrong = closing
            .amounts
            .iter()
            .filter(|amount| !is_right && self.is_meant_as_total(amount, habits, sum_so_far));
        if let Some(Amount { value, line, .. }) = wrong.max_by_key(|amount| amount.sense) {
            let message = format!(
                "The total is given as {value}, but {total} cards are face down.{}",
                self.hint(*value, habits)
            );
            judgement.fault(
                "wrong_total",
                Some(*line),
                message.replace(" 1 cards are", " 1 card is"),
            );
        }
        match (closing.win, closing.loss, total) {
            (Some(line), None, 1..) => {
                judgement.fault(
                    "wrong_win",
                    Some(line),
                    format!("A win is claimed, but the game is lost with {total} face down."),
                );
            }
            (None, Some(line), 0) => judgement.fault(
                "wrong_loss",
                Some(line),
                "A loss is claimed, but every card is face up.".to_owned(),
            ),
            _ => {}
        }
    }

    fn is_meant_as_total(&self, amount: &Amount, habits: &Habits, sum_so_far: i64) -> bool {
        let (value, total, cards) = (amount.value, self.total(), self.game.size().cards() as i64);
        let is_explained =
            amount.is_of_piles && (value - self.piles_left()).abs() <= 1 || value == sum_so_far;
        let is_only_one =
            self.closing.amounts.iter().filter(|other| other.sense > Sense::Other).count() == 1;
        // 0 and 1 are flags, keys to press and empty decks.
        let is_flag = matches!(value, 0 | 1);
        let is_face_up = (value - (cards - total)).abs() <= 1;
        let follows_total = !is_flag && habits.follows_total(amount);
        !is_explained
            && habits.is_usual(amount)
            && match amount.sense {
                Sense::FaceDown => value != cards || total > 0,
                Sense::Total => follows_total || value < cards && !is_face_up,
                Sense::Likely => {
                    follows_total
                        || !is_flag && !is_face_up && !self.slips_to(value, habits).is_empty()
                }
                Sense::Unknown => {
                    follows_total
                        || is_only_one
                            && habits.games < 4
                            && !is_flag
                            && total > 1
                            && (value - total).abs() == 1
                            && !self.slips_to(value, habits).is_empty()
                }
                Sense::Other => false,
            }
    }

    fn hint(&self, value: i64, habits: &Habits) -> String {
        match &self.slips_to(value, habits)[..] {
            [slip] => format!(" That {slip}."),
            _ => String::new(),
        }
    }

    /// The slips that would give `value`, and that every game fits.
    fn slips_to(&self, value: i64, habits: &Habits) -> Vec<String> {
        let slips = self.slips().into_iter().zip(&habits.slips);
        slips
            .filter(|&((given, _), &fits)| given == value && fits)
            .map(|((_, slip), _)| slip)
            .collect()
    }

    fn slips(&self) -> Vec<(i64, String)> {
        let (total, moves) = (self.total(), self.game.turned().len());
        let without = |pile| {
            (total - self.game.face_down_at(pile, moves) as i64, format!("leaves out pile {pile}"))
        };
        let usual = [
            (total + 1, "is one too many"),
            (total - 1, "is one too few"),
            (moves as i64, "counts the face-up cards"),
            (self.piles_left(), "counts piles, not cards"),
        ];
        usual
            .map(|(value, slip)| (value, slip.to_owned()))
            .into_iter()
            .chain((1..self.game.centre()).map(without))
            .collect()
    }
}

/// What all the games of a file show about its messages.
struct Habits {
    games: usize,
    /// For each wording: in how many games it comes, and whether its number goes with the total.
    messages: HashMap<u64, (usize, bool)>,
    /// For each of [`Ending::slips`], whether every game fits it.
    slips: Vec<bool>,
}

impl Habits {
    fn of(endings: &[Ending]) -> Self {
        let mut pairs: HashMap<u64, Vec<[f64; 2]>> = HashMap::new();
        let mut slips = endings.first().map_or(Vec::new(), |first| vec![true; first.slips().len()]);
        for (ending, index) in
            endings.iter().zip(0..).filter(|(ending, _)| ending.stopped_after.is_none())
        {
            let amounts =
                ending.closing.amounts.iter().filter(|amount| amount.sense > Sense::Other);
            for amount in amounts.clone() {
                pairs
                    .entry(amount.wording)
                    .or_default()
                    .push([amount.value as f64, ending.total() as f64]);
            }
            if index < 100 && amounts.clone().next().is_some() {
                slips.iter_mut().zip(ending.slips()).for_each(|(fits, (value, _))| {
                    *fits &= amounts.clone().any(|amount| amount.value == value)
                });
            }
        }
        let habit = |(wording, pairs): (u64, Vec<[f64; 2]>)| {
            (wording, (pairs.len(), goes_together(&pairs)))
        };
        Self { games: endings.len(), messages: pairs.into_iter().map(habit).collect(), slips }
    }

    /// A message that comes once in many games sums them up.
    fn is_usual(&self, amount: &Amount) -> bool {
        self.games < 3 || self.messages.get(&amount.wording).is_some_and(|&(games, _)| games > 1)
    }

    fn follows_total(&self, amount: &Amount) -> bool {
        self.messages.get(&amount.wording).is_some_and(|&(_, follows)| follows)
    }
}

/// Whether the two figures correlate more than a game's number or a time could by chance.
fn goes_together(pairs: &[[f64; 2]]) -> bool {
    let count = pairs.len() as f64;
    let means = [0, 1].map(|at| pairs.iter().map(|pair| pair[at]).sum::<f64>() / count);
    let moment = |a: usize, b: usize| {
        pairs.iter().map(|pair| (pair[a] - means[a]) * (pair[b] - means[b])).sum::<f64>()
    };
    let is_row_number = pairs.windows(2).all(|two| two[1][0] == two[0][0] + 1.0);
    let least = if pairs.len() < 10 { 0.9 } else { 0.8 };
    pairs.len() > 3 && !is_row_number && moment(0, 1) > least * (moment(0, 0) * moment(1, 1)).sqrt()
}
