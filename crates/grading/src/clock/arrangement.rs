//! Which printed card lies where. No label says so for sure, so every arrangement is tried.

use cards::{Card, Deck, DeckSize};
use clock::Game;
use clock::Rules;

use crate::{Kind, Line};

/// For each pile, the places of its cards among those printed.
pub(super) type Grouping = Vec<Vec<usize>>;

/// One way to read a printed deal.
#[derive(Clone)]
pub(super) struct Arrangement {
    /// From the aces' pile on, each with its top card first.
    places: Grouping,
    /// For each pile, how many piles are printed before it.
    pub(super) order: Vec<usize>,
}

impl Arrangement {
    /// So many of [`all`](Self::all) have the piles in the order of their ranks: three groupings,
    /// each with either end on top.
    pub(super) const USUAL: usize = 6;

    /// All that are tried for a deal printed on `lines`, the most usual first.
    pub(super) fn all(lines: &[Line], size: DeckSize) -> Vec<Self> {
        let groupings = groupings(lines, size);
        let mut all = Vec::new();
        for order in orders(size.ranks()) {
            for grouping in &groupings {
                let places = order.iter().map(|&at| grouping[at].clone()).collect();
                let top_first = Self {
                    places,
                    order: order.clone(),
                };
                let top_last = top_first.upside_down();
                all.extend([top_first, top_last]);
            }
        }
        all
    }

    /// Whether the cards of each pile are printed one after another.
    pub(super) fn has_piles_together(&self) -> bool {
        let mut neighbours = self.places.iter().flat_map(|pile| pile.windows(2));
        neighbours.all(|pair| pair[0].abs_diff(pair[1]) == 1)
    }

    fn upside_down(&self) -> Self {
        let mut other = self.clone();
        other.places.iter_mut().for_each(|pile| pile.reverse());
        other
    }

    /// The piles of the `printed` deal, each with its top card first.
    pub(super) fn piles(&self, printed: &[Card]) -> Vec<Vec<Card>> {
        let piles = self.places.iter();
        piles
            .map(|pile| pile.iter().map(|&place| printed[place]).collect())
            .collect()
    }
}

/// The game that `piles` give, each with its top card first, if they make a whole deck.
pub(super) fn replay(piles: &[Vec<Card>], rules: Rules) -> Option<Game> {
    let mut cards = Vec::with_capacity(rules.size().cards());
    for depth in (0..rules.size().suits()).rev() {
        cards.extend(piles.iter().map(|pile| pile[depth]));
    }
    rules.play(&Deck::from_cards(rules.size(), &cards)?)
}

/// The groupings in which piles are rows, columns, and bands of columns.
pub(super) fn groupings(lines: &[Line], size: DeckSize) -> [Grouping; 3] {
    let piles = size.ranks();
    let depth = size.suits();
    let rows: Grouping = (0..piles)
        .map(|row| (row * depth..(row + 1) * depth).collect())
        .collect();
    let columns = (0..piles)
        .map(|pile| (pile..size.cards()).step_by(piles).collect())
        .collect();
    let widths = lines.iter().map(|line| line.all(Kind::Card).count());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    let bands = bands(&widths, depth).unwrap_or_else(|| rows.clone());
    [rows, columns, bands]
}

/// For each rank, which printed pile is its own: from the ace, from any other rank, with twelve
/// o'clock first, or any of those backwards.
fn orders(piles: usize) -> Vec<Vec<usize>> {
    let hours = piles - 1;
    let mut orders: Vec<Vec<usize>> = Vec::new();
    for shift in 0..piles {
        orders.push((0..piles).map(|rank| (rank + shift) % piles).collect());
    }
    let from_noon = (0..hours).map(|hour| (hour + 1) % hours);
    let centre_last = from_noon.clone().chain([hours]).collect();
    let centre_first = from_noon.map(|at| at + 1).chain([0]).collect();
    orders.extend([centre_last, centre_first]);
    for forwards in orders.clone() {
        orders.push(forwards.iter().map(|at| hours - at).collect());
    }
    orders
}

/// Columns that did not fit side by side, and perhaps the centre as a row of its own. `widths`
/// has the number of cards on each line.
fn bands(mut widths: &[usize], depth: usize) -> Option<Grouping> {
    let mut piles = Grouping::new();
    while let Some(&width) = widths.first() {
        let start = piles.len() * depth;
        let is_a_band =
            widths.len() >= depth && widths[..depth].iter().all(|&other| other == width);
        if is_a_band {
            for column in 0..width {
                piles.push((0..depth).map(|row| start + row * width + column).collect());
            }
            widths = &widths[depth..];
        } else if width == depth {
            piles.push((start..start + depth).collect());
            widths = &widths[1..];
        } else {
            return None;
        }
    }
    Some(piles)
}
