//! Games that leave the rules so soon that no replay explains them. Such a program still starts at
//! the centre and turns top cards, which proves that it is read rightly.

use std::cmp::Reverse;

use cards::Card;
use clock::{Game, Rules};
use itertools::Itertools;

use super::arrangement::{Arrangement, replay};
use super::checks::{DESTINATIONS, MOVES};
use super::labels::{self, Labels};
use super::lesson;
use super::split::Printed;
use super::tokens::cards_of;
use super::turns::Turn;
use super::view::View;
use crate::{Finding, FindingKind, Line};

/// A card is on top of some pile by chance once in 4 times, and of the centre once in 52, which is
/// like so many cards in a row.
const WEIGHT_OF_A_START: usize = 3;
/// Chance gives so much once in 4000 times.
const MIN_WEIGHT: usize = 6;
/// The pile that a card goes to is named within so many lines.
const MAX_MOVE_LINES: usize = 3;

/// The first way in which a game leaves the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slip {
    /// The card comes from this pile, and not from that of the card before.
    FromAnotherPile(usize),
    /// The card before is said to go to this pile, and play goes on there.
    SentToAnotherPile(usize),
    /// The card was not taken off its pile.
    TurnedAgain,
}

/// One printed game, as far as it turns top cards.
struct Walk {
    game: Game,
    turns: Vec<Turn>,
    top_cards: usize,
    /// With the index of its turn.
    slip: Option<(Slip, usize)>,
    /// The walk stopped where a right program may have left out a move.
    is_in_doubt: bool,
}

/// One way to read all the games.
struct Reading<'a> {
    labels: Option<Labels>,
    walks: Vec<(&'a Printed<'a>, Walk)>,
}

/// The first thing that is wrong in most of these `games`, if that can be proved.
pub(super) fn first_fault(games: &[Printed], rules: Rules) -> Option<Finding> {
    let arrangements = labels::arrangements(&games.first()?.deal, rules.size());
    let views = View::all(games).into_iter();
    let readings = views
        .cartesian_product(&arrangements)
        .map(|(view, (arrangement, labels))| Reading::of(games, rules, view, arrangement, *labels));
    let explains_most = |reading: &Reading| 4 * reading.walks.len() >= 3 * games.len();
    let (accusing, clean): (Vec<Reading>, Vec<Reading>) =
        readings.filter(explains_most).partition(Reading::accuses);
    let best = accusing
        .iter()
        .min_by_key(|reading| Reverse(reading.weight()))?;
    if best.weight() < MIN_WEIGHT || clean.iter().any(|rival| best.is_doubted_by(rival)) {
        return None;
    }
    // The number of a move may be that of a pile by chance, but not in most games.
    let times = best.slips().counts_by(|slip| std::mem::discriminant(&slip));
    let (printed, walk) = best.walks.iter().min_by_key(|(_, walk)| {
        Reverse(
            walk.slip
                .map(|(slip, _)| times[&std::mem::discriminant(&slip)]),
        )
    })?;
    let fault = walk.fault(&printed.rest, best.labels.unwrap_or(Labels::FromOne))?;
    Some(lesson::with_replay(fault, &walk.game, rules))
}

impl<'a> Reading<'a> {
    fn of(
        games: &'a [Printed<'a>],
        rules: Rules,
        view: View,
        arrangement: &Arrangement,
        labels: Option<Labels>,
    ) -> Self {
        let walks = games.iter().filter_map(|printed| {
            let game = replay(&arrangement.piles(&cards_of(&printed.deal)), rules)?;
            let turns = once_each(view.turns(printed), &printed.rest);
            // The cards of a pile that is listed along a line are top cards in turn, too.
            let has_a_line_a_move = turns.iter().map(|turn| turn.at).all_unique();
            if !has_a_line_a_move {
                return None;
            }
            let walk = Walk::of(game, turns, &printed.rest, labels)?;
            Some((printed, walk))
        });
        Self {
            labels,
            walks: walks.collect(),
        }
    }

    fn slips(&self) -> impl Iterator<Item = Slip> {
        self.walks.iter().filter_map(|(_, walk)| Some(walk.slip?.0))
    }

    /// Whether enough of the games slip to blame the program.
    fn accuses(&self) -> bool {
        let slips = self.slips().count();
        let decided = self.walks.iter().filter(|(_, walk)| !walk.is_in_doubt);
        let do_most_decided_slip = 2 * slips > decided.count();
        let does_a_third_slip = 3 * slips >= self.walks.len();
        do_most_decided_slip && does_a_third_slip
    }

    fn weight(&self) -> usize {
        let weights = self
            .walks
            .iter()
            .map(|(_, walk)| WEIGHT_OF_A_START + walk.top_cards - 1);
        weights.sum()
    }

    /// Whether a `rival` reading, which accuses nobody, is too good to pass over.
    fn is_doubted_by(&self, rival: &Self) -> bool {
        // A reading that takes each card only once cannot see it turned again, so a tie proves nothing.
        if self.slips().all(|slip| slip == Slip::TurnedAgain) {
            return rival.weight() > self.weight();
        }
        let follows_the_rules = rival.weight() >= MIN_WEIGHT * rival.walks.len();
        let explains_nearly_as_much = 4 * rival.weight() > 3 * self.weight();
        follows_the_rules || explains_nearly_as_much
    }
}

/// A move may name its card twice, but not in one print statement on two lines.
fn once_each(mut turns: Vec<Turn>, lines: &[Line]) -> Vec<Turn> {
    turns.dedup_by(|later, first| {
        let is_one_move = later.at == first.at || lines[later.at].shape != lines[first.at].shape;
        later.card == first.card && is_one_move
    });
    turns
}

impl Walk {
    /// `None` unless `turns` start at the centre, and are top cards up to their first slip.
    fn of(game: Game, turns: Vec<Turn>, lines: &[Line], labels: Option<Labels>) -> Option<Self> {
        let centre = game.centre();
        let mut taken = vec![0; centre + 1];
        let mut from_piles: Vec<usize> = Vec::new();
        let mut slip = None;
        let mut is_in_doubt = false;
        for (index, turn) in turns.iter().enumerate() {
            let top_of = |pile: usize| game.pile(pile).get(taken[pile]).copied();
            let before = index.checked_sub(1).map(|before| turns[before]);
            let due = before.map_or(centre, |before| before.card.rank.number());
            // After the end of the game, or a slip, any card may follow.
            let is_bound = slip.is_none() && index < game.turned().len();
            let from = (1..=centre).find(|&pile| top_of(pile) == Some(turn.card));
            let Some(from) = from else {
                if is_bound {
                    if game.pile(due)[0] != turn.card {
                        return None;
                    }
                    slip = Some((Slip::TurnedAgain, index));
                }
                break;
            };
            if is_bound && from != due {
                let before = before?;
                is_in_doubt = top_of(due).is_some_and(|card| may_go_unnamed(card, due, centre));
                if is_in_doubt {
                    break;
                }
                let move_lines =
                    &lines[before.at..turn.at.clamp(before.at + 1, before.at + MAX_MOVE_LINES)];
                let names = |pile: usize| {
                    let mut tokens = move_lines.iter().flat_map(|line| &line.tokens);
                    labels
                        .is_some_and(|labels| tokens.any(|token| labels.names(token, pile, centre)))
                };
                let is_sent_there = from_piles.last() != Some(&from) && names(from);
                let kind = if is_sent_there {
                    Slip::SentToAnotherPile(from)
                } else {
                    Slip::FromAnotherPile(from)
                };
                slip = Some((kind, index));
            }
            taken[from] += 1;
            from_piles.push(from);
        }
        if from_piles.is_empty() || is_a_board(&from_piles, centre) {
            return None;
        }
        Some(Self {
            game,
            turns,
            top_cards: from_piles.len(),
            slip,
            is_in_doubt,
        })
    }

    /// `lines` are those after the deal.
    fn fault(&self, lines: &[Line], labels: Labels) -> Option<Finding> {
        let (slip, index) = self.slip?;
        let game = &self.game;
        let [before, turn] = [self.turns[index - 1], self.turns[index]];
        let label = |pile: usize| labels.of(pile, game.centre());
        let own_pile = label(before.card.rank.number());
        let number = index + 1;
        let message = match slip {
            Slip::SentToAnotherPile(pile) => {
                let message = format!(
                    "{:#} goes to pile {}, but it belongs on pile {own_pile}.",
                    before.card,
                    label(pile)
                );
                let fault = DESTINATIONS.fault(
                    FindingKind::WrongDestination,
                    lines[before.at].number,
                    message,
                );
                let printed = format!("{:#} to pile {}", before.card, label(pile));
                return Some(lesson::with_moves(fault, game, index - 1, printed));
            }
            Slip::FromAnotherPile(pile) => format!(
                "Move {number} takes {:#} from pile {}, but play should move on to pile {own_pile}, where {:#} belongs.",
                turn.card,
                label(pile),
                before.card
            ),
            Slip::TurnedAgain => format!(
                "Move {number} turns {:#} again. A card that is turned must be taken off its pile.",
                turn.card
            ),
        };
        let fault = MOVES.fault(FindingKind::WrongMove, lines[turn.at].number, message);
        Some(lesson::with_moves(
            fault,
            game,
            index,
            format!("{:#}", turn.card),
        ))
    }
}

/// A right program may leave out a king, or a `card` that stays at its `pile`.
fn may_go_unnamed(card: Card, pile: usize, centre: usize) -> bool {
    [pile, centre].contains(&card.rank.number())
}

/// A board also shows top cards, but goes round the clock from one pile to the next.
fn is_a_board(piles: &[usize], centre: usize) -> bool {
    let steps = piles.iter().tuple_windows();
    let round_the_clock = steps.filter(|&(&pile, &next)| pile % centre + 1 == next);
    2 * round_the_clock.count() > piles.len()
}
