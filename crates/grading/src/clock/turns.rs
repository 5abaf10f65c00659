//! Setting the cards that seem to be turned beside the moves of a replay.

use cards::Card;
use clock::{Game, Move};
use itertools::Itertools;

/// A card that seems to be turned.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) card: Card,
    /// The index of its line among those after the deal.
    pub(super) at: usize,
}

/// A move that is printed rightly.
#[derive(Clone, Copy)]
pub(super) struct RightMove {
    /// Among the moves of the replay.
    pub(super) index: usize,
    /// The index of its line among those after the deal.
    pub(super) at: usize,
}

/// A kind of move that a program may not show in its usual way.
#[derive(Clone, Copy)]
enum Omission {
    First,
    Last,
    Kings,
    /// Those whose card stays at its pile, which a board may not show.
    Stays,
}

impl Omission {
    fn covers(self, index: usize, step: Move, game: &Game) -> bool {
        match self {
            Self::First => index == 0,
            Self::Last => index + 1 == game.turned().len(),
            Self::Kings => step.to == game.centre(),
            Self::Stays => step.to == step.from,
        }
    }
}

/// All the kinds of move that a program leaves out.
#[derive(Clone)]
pub(super) struct Omissions(Vec<Omission>);

impl Omissions {
    /// Every choice of them, the fewest first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        [
            Omission::First,
            Omission::Last,
            Omission::Kings,
            Omission::Stays,
        ]
        .into_iter()
        .powerset()
        .map(Self)
    }

    /// The indices of the other moves of `game`.
    pub(super) fn shown(&self, game: &Game) -> Vec<usize> {
        let mut shown = Vec::with_capacity(game.turned().len());
        for (index, step) in game.moves().enumerate() {
            if !self
                .0
                .iter()
                .any(|omission| omission.covers(index, step, game))
            {
                shown.push(index);
            }
        }
        shown
    }
}

/// The `shown` moves of `game` that `turns` start with.
pub(super) fn right_moves(game: &Game, shown: &[usize], turns: &[Turn]) -> Vec<RightMove> {
    let pairs = shown.iter().copied().zip(turns);
    let right = pairs.take_while(|(index, turn)| game.turned()[*index] == turn.card);
    right
        .map(|(index, turn)| RightMove { index, at: turn.at })
        .collect()
}

/// For each turn, whether its card is on top of the pile that the turn before leads to. After a
/// wrong one, play is followed from wherever that card came.
pub(super) fn agreement(mut piles: Vec<Vec<Card>>, turns: &[Turn]) -> Vec<bool> {
    let mut agreement = Vec::with_capacity(turns.len());
    let mut pile = piles.len() - 1;
    for turn in turns {
        let is_due = piles.get(pile).and_then(|cards| cards.first()) == Some(&turn.card);
        if is_due {
            piles[pile].remove(0);
        } else {
            piles
                .iter_mut()
                .for_each(|cards| take_out(turn.card, cards, pile));
        }
        agreement.push(is_due);
        pile = turn.card.rank.number() - 1;
    }
    agreement
}

/// Takes `card` out of `cards`, if it is there. Cards above it that stay at the `current` pile may
/// have been turned unseen, and go too.
fn take_out(card: Card, cards: &mut Vec<Card>, current: usize) {
    let Some(place) = cards.iter().position(|&other| other == card) else {
        return;
    };
    let have_stayed = cards[..place]
        .iter()
        .all(|above| above.rank.number() - 1 == current);
    let first = if have_stayed { 0 } else { place };
    cards.drain(first..=place);
}
