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
    let best = readings.min_by_key(|reading| Reverse(reading.merit()))?;
    let explains_most = 4 * best.walks.len() >= 3 * games.len();
    let do_most_slip = 2 * best.slips().count() > best.walks.len();
    if !explains_most || !do_most_slip || best.weight() < MIN_WEIGHT {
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
            Some((printed, Walk::of(game, turns, &printed.rest, labels)?))
        });
        Self {
            labels,
            walks: walks.collect(),
        }
    }

    fn slips(&self) -> impl Iterator<Item = Slip> {
        self.walks.iter().filter_map(|(_, walk)| Some(walk.slip?.0))
    }

    fn weight(&self) -> usize {
        let weights = self
            .walks
            .iter()
            .map(|(_, walk)| WEIGHT_OF_A_START + walk.top_cards - 1);
        weights.sum()
    }

    /// Of two readings that find as many top cards, the one with fewer slips is better. But one that
    /// takes each card only once has just failed to see it turned again.
    fn merit(&self) -> impl Ord + use<> {
        let turned_again = self.slips().filter(|&slip| slip == Slip::TurnedAgain);
        (
            self.weight(),
            turned_again.count(),
            Reverse(self.slips().count()),
        )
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
        let mut top_cards = 0;
        let mut slip = None;
        let mut last_from = centre;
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
                if top_of(due).is_some_and(|card| may_go_unnamed(card, due, centre)) {
                    break;
                }
                let move_lines =
                    &lines[before.at..turn.at.clamp(before.at + 1, before.at + MAX_MOVE_LINES)];
                let names = |pile: usize| {
                    let mut tokens = move_lines.iter().flat_map(|line| &line.tokens);
                    labels
                        .is_some_and(|labels| tokens.any(|token| labels.names(token, pile, centre)))
                };
                let is_sent_there = from != last_from && names(from);
                let kind = if is_sent_there {
                    Slip::SentToAnotherPile(from)
                } else {
                    Slip::FromAnotherPile(from)
                };
                slip = Some((kind, index));
            }
            taken[from] += 1;
            top_cards += 1;
            last_from = from;
        }
        (top_cards > 0).then_some(Self {
            game,
            turns,
            top_cards,
            slip,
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
