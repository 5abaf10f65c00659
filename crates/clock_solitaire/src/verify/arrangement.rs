//! Which printed card lies where. No label says so for sure, so it is the arrangement that
//! explains the most moves.

use std::collections::HashSet;

use cards::{Card, DeckSize};

use super::games::{Line, Page, Printed};

/// For each place in a deck that is dealt our way, the place of that card among the printed ones.
pub(super) struct Arrangement(Vec<usize>);

impl Arrangement {
    /// All that are tried for a deal printed on `lines`, the most usual first.
    pub(super) fn all(lines: &[Line], size: DeckSize) -> Vec<Self> {
        let (piles, depth) = (size.ranks(), size.suits());
        let groupings = [
            as_rows(lines, size),
            (0..piles).map(|pile| (pile..size.cards()).step_by(piles).collect()).collect(),
            as_bands(lines, size),
        ];
        let mut all = Vec::new();
        for order in orders(piles) {
            for (grouping, is_top_first) in
                groupings.iter().flat_map(|grouping| [(grouping, true), (grouping, false)])
            {
                let place = |at: usize| {
                    let (pile, from_bottom): (&Vec<usize>, usize) =
                        (&grouping[order[at % piles]], at / piles);
                    pile[if is_top_first { depth - 1 - from_bottom } else { from_bottom }]
                };
                all.push(Self((0..size.cards()).map(place).collect()));
            }
        }
        all
    }

    /// The deck of `game`, top first.
    pub(super) fn deck(&self, page: &Page, game: &Printed) -> Vec<Card> {
        let printed = page.cards_of(game.deal.clone());
        self.0.iter().map(|&place| printed[place]).collect()
    }

    /// For each turn, whether it is the top card of the pile that the turn before leads to. After
    /// a wrong one, play is followed from wherever that card came.
    pub(super) fn agreement(&self, page: &Page, game: &Printed) -> Vec<bool> {
        let (deck, piles) = (self.deck(page, game), page.size.ranks());
        let mut left: Vec<Vec<Card>> = (0..piles)
            .map(|pile| deck.iter().skip(pile).step_by(piles).copied().collect())
            .collect();
        let mut pile = piles - 1;
        let agrees = game.turns.iter().map(|turn| {
            let is_due = left.get(pile).and_then(|cards| cards.last()) == Some(&turn.card);
            if is_due {
                left[pile].pop();
            } else {
                left.iter_mut().for_each(|cards| cards.retain(|&card| card != turn.card));
            }
            pile = turn.card.rank.number() - 1;
            is_due
        });
        agrees.collect()
    }
}

/// For each rank, which printed pile is its own: from the ace, from any other rank, with twelve
/// o'clock first, or any of those backwards.
fn orders(piles: usize) -> Vec<Vec<usize>> {
    let hours = piles - 1;
    let rotations = (0..piles).map(|by| (0..piles).map(|rank| (rank + by) % piles).collect());
    let from_noon = (0..hours).map(|hour| (hour + 1) % hours);
    let mut orders: Vec<Vec<usize>> = rotations.collect();
    orders.push(from_noon.clone().chain([hours]).collect());
    orders.push(from_noon.map(|at| at + 1).chain([0]).collect());
    let backwards: Vec<Vec<usize>> =
        orders.iter().map(|order| order.iter().map(|at| hours - at).collect()).collect();
    [orders, backwards].concat()
}

/// One pile after another, or in the order of the rows' numbers if each has its own.
fn as_rows(lines: &[Line], size: DeckSize) -> Vec<Vec<usize>> {
    let mut rows: Vec<usize> = (0..size.ranks()).collect();
    let labels: HashSet<u8> = lines.iter().filter_map(|line| line.label).collect();
    if lines.len() == rows.len() && labels.len() == rows.len() {
        rows.sort_by_key(|&row| lines[row].label);
    }
    rows.into_iter().map(|row| (row * size.suits()..(row + 1) * size.suits()).collect()).collect()
}

/// Columns that did not fit side by side, and perhaps the centre as a row of its own.
fn as_bands(mut lines: &[Line], size: DeckSize) -> Vec<Vec<usize>> {
    let (depth, mut piles) = (size.suits(), Vec::<Vec<usize>>::new());
    while let Some(first) = lines.first() {
        let (start, width) = (piles.len() * depth, first.shape.cards);
        if lines.get(..depth).is_some_and(|band| band.iter().all(|line| line.shape.cards == width))
        {
            piles.extend(
                (0..width)
                    .map(|column| (0..depth).map(|row| start + row * width + column).collect()),
            );
            lines = &lines[depth..];
        } else if width == depth {
            piles.push((start..start + depth).collect());
            lines = &lines[1..];
        } else {
            return as_rows(&[], size);
        }
    }
    piles
}
