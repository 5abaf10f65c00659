//! What is known of any number of cards, from formulas alone. docs/mathematics.md has the papers.
//!
//! Write the number of cards as k(k - 1)/2 + r with 1 <= r <= k: a staircase of k - 1 steps, and r
//! spare cards. With r = k that is the next staircase.

use num_bigint::BigUint;
use num_integer::{Integer, binomial};

use crate::count::CardCount;
use crate::partition::Partition;
use crate::sampler::partition_numbers;

/// The figures of a census, without visiting any start.
///
/// ```
/// let theory = piles::Theory::of(piles::CardCount::new(45).unwrap());
/// assert_eq!((theory.max_moves, theory.gardens_of_eden), (72, 38_032u32.into()));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theory {
    /// k, the side of the smallest staircase with room for the cards.
    pub side: u16,
    /// r, the cards beyond the staircase before that one.
    pub spare: u16,
    /// How many starts there are.
    pub partitions: BigUint,
    /// How many positions no move leads to.
    pub gardens_of_eden: BigUint,
    /// How many cycles there are.
    pub cycles: BigUint,
    /// The length of the longest.
    pub longest_cycle: u16,
    /// The most moves from a start to its cycle. It is a conjecture unless the number is triangular.
    pub max_moves: u16,
    /// For a triangular number, a start that takes so many moves.
    pub worst_start: Option<Partition>,
}

impl Theory {
    /// That of so many `cards`.
    pub fn of(cards: CardCount) -> Self {
        let side = cards.side();
        let spare = cards.get() - cards.nearest_triangles()[0];
        let partitions = partition_numbers(cards.get());
        Self {
            side,
            spare,
            gardens_of_eden: gardens_of_eden(&partitions),
            partitions: partitions[usize::from(cards.get())].clone(),
            cycles: necklaces(side, spare),
            // With the spare cards side by side, the last diagonal must turn all the way round.
            longest_cycle: if cards.is_triangular() { 1 } else { side },
            max_moves: max_moves(cards.get(), side, spare),
            worst_start: cards.is_triangular().then(|| worst_start(side)),
        }
    }

    /// Whether a theorem gives the most moves.
    pub fn is_proved(&self) -> bool {
        self.spare == self.side
    }
}

/// p(N - 3) - p(N - 9) + p(N - 18) - ..., given p(0) to p(N) (Hopkins and Sellers).
fn gardens_of_eden(partitions: &[BigUint]) -> BigUint {
    let cards = partitions.len() - 1;
    let steps = (1..).map(|j: usize| (j, 3 * j * (j + 1) / 2));
    let mut added = BigUint::ZERO;
    let mut taken_away = BigUint::ZERO;
    for (j, step) in steps.take_while(|&(_, step)| step <= cards) {
        let sum = if j.is_odd() {
            &mut added
        } else {
            &mut taken_away
        };
        *sum += &partitions[cards - step];
    }
    added - taken_away
}

/// The necklaces of so many `beads`, of which so many are `black`. Each is one cycle (Brandt).
/// By Burnside's lemma, they number the mean of the patterns that each turn leaves as they are.
fn necklaces(beads: u16, black: u16) -> BigUint {
    let mut unchanged = BigUint::ZERO;
    for turn in 1..=beads {
        let period = turn.gcd(&beads);
        let repeats = beads / period;
        if black.is_multiple_of(repeats) {
            unchanged += binomial(BigUint::from(period), BigUint::from(black / repeats));
        }
    }
    unchanged / beads
}

/// For r = k this is a theorem (Igusa; Etienne), and else the conjecture of Griggs and Ho.
fn max_moves(cards: u16, k: u16, r: u16) -> u16 {
    if r == k {
        k * (k - 1)
    } else if cards == 2 {
        // Both positions lie on the cycle.
        0
    } else if r < (k - 1) / 2 {
        (k - 3 - r) * k + r + 2
    } else if r <= k.div_ceil(2) {
        cards - k + 1
    } else {
        (r - 2) * k + r
    }
}

/// k - 1, k - 1, k - 2, ..., 2, 1, 1: the staircase with its top card moved to a pile of its own.
fn worst_start(side: u16) -> Partition {
    Partition::sorted((1..side).chain([side - 1, 1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Census, Game};

    #[test]
    fn each_formula_agrees_with_the_census() {
        for cards in 1..=80 {
            let theory = Theory::of(CardCount(cards));
            let census = Census::take(cards).unwrap();
            assert_eq!(theory.partitions, census.partitions().into(), "{cards}");
            assert_eq!(
                theory.gardens_of_eden,
                census.gardens_of_eden().into(),
                "{cards}"
            );
            assert_eq!(theory.cycles, census.cycles().len().into(), "{cards}");
            assert_eq!(
                Some(theory.longest_cycle.into()),
                census.cycle_lengths().pop(),
                "{cards}"
            );
            assert_eq!(
                usize::from(theory.max_moves),
                census.levels().len() - 1,
                "{cards}"
            );
        }
    }

    #[test]
    fn the_worst_start_takes_the_most_moves() {
        for side in (1..=20).chain([140]) {
            let cards = CardCount((1..=side).sum());
            let theory = Theory::of(cards);
            let start = theory.worst_start.clone().unwrap();
            assert!(theory.is_proved());
            assert_eq!(start.cards(), cards);
            assert_eq!(Game::play(start).moves(), usize::from(theory.max_moves));
        }
    }
}
