//! Which printed card lies where. No label says so for sure, so every arrangement is tried.

use cards::{Card, DeckSize};
use grading::{Kind, Line};
use itertools::Itertools;

/// One way to read a printed deal.
#[derive(Clone)]
pub(super) struct Arrangement {
    /// For each pile from the aces' on, the places of its cards among those printed, top first.
    places: Vec<Vec<usize>>,
    /// For each pile, how many piles are printed before it.
    pub(super) order: Vec<usize>,
}

impl Arrangement {
    /// How many of [`all`](Self::all) have the piles in the order of their ranks.
    pub(super) const USUAL: usize = 6;

    /// All that are tried for a deal printed on `lines`, the most usual first.
    pub(super) fn all(lines: &[Line], size: DeckSize) -> Vec<Self> {
        let groupings = groupings(lines, size);
        let mut all = Vec::new();
        for (order, grouping) in orders(size.ranks())
            .into_iter()
            .cartesian_product(&groupings)
        {
            let mut places: Vec<Vec<usize>> =
                order.iter().map(|&at| grouping[at].clone()).collect();
            all.push(Self {
                places: places.clone(),
                order: order.clone(),
            });
            places.iter_mut().for_each(|pile| pile.reverse());
            all.push(Self { places, order });
        }
        all
    }

    /// The piles of the `printed` deal, each with its top card first.
    pub(super) fn piles(&self, printed: &[Card]) -> Vec<Vec<Card>> {
        self.places
            .iter()
            .map(|pile| pile.iter().map(|&place| printed[place]).collect())
            .collect()
    }
}

/// The places that make up each printed pile, if piles are rows, columns, or bands of columns.
pub(super) fn groupings(lines: &[Line], size: DeckSize) -> [Vec<Vec<usize>>; 3] {
    let (piles, depth) = (size.ranks(), size.suits());
    let rows: Vec<Vec<usize>> = (0..piles)
        .map(|row| (row * depth..(row + 1) * depth).collect())
        .collect();
    let columns = (0..piles)
        .map(|pile| (pile..size.cards()).step_by(piles).collect())
        .collect();
    let widths = lines
        .iter()
        .map(|line| line.all(Kind::Card).count())
        .filter(|&width| width > 0);
    let bands = bands(&widths.collect::<Vec<_>>(), depth).unwrap_or_else(|| rows.clone());
    [rows, columns, bands]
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
    let backwards: Vec<Vec<usize>> = orders
        .iter()
        .map(|order| order.iter().map(|at| hours - at).collect())
        .collect();
    [orders, backwards].concat()
}

/// Columns that did not fit side by side, and perhaps the centre as a row of its own. `widths`
/// has the number of cards on each line.
fn bands(mut widths: &[usize], depth: usize) -> Option<Vec<Vec<usize>>> {
    let mut piles: Vec<Vec<usize>> = Vec::new();
    while let Some(&width) = widths.first() {
        let start = piles.len() * depth;
        if widths
            .get(..depth)
            .is_some_and(|band| band.iter().all(|&other| other == width))
        {
            let column = |column| (0..depth).map(|row| start + row * width + column).collect();
            piles.extend((0..width).map(column));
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
