//! Random starts, every partition equally likely (Nijenhuis and Wilf's method, in exact integers).
//! The recipe is in `docs/seeds.md` and must never change.

use cards::{GameId, Generator};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::count::{CardCount, CardCountError};
use crate::partition::Partition;

impl Partition {
    /// The start of game `id` with so many `cards`. Every partition is equally likely.
    pub fn random(cards: u16, id: GameId) -> Result<Self, CardCountError> {
        Ok(Sampler::new(CardCount::within(CardCount::MAX, cards.into())?.get()).start(id))
    }
}

pub(crate) struct Sampler {
    cards: usize,
    /// The number of partitions of 0, 1, 2, ... cards.
    partitions: Vec<BigUint>,
    /// The sum of each number's divisors.
    divisor_sums: Vec<usize>,
}

/// The number of partitions of each count up to `cards`, by Euler's pentagonal recurrence.
pub(crate) fn partition_numbers(cards: u16) -> Vec<BigUint> {
    let mut numbers = vec![BigUint::from(1u8)];
    for total in 1..=usize::from(cards) {
        let mut sums = [BigUint::ZERO, BigUint::ZERO];
        let pentagonals = (1..).flat_map(|k| [(k, k * (3 * k - 1) / 2), (k, k * (3 * k + 1) / 2)]);
        for (k, pentagonal) in pentagonals.take_while(|&(_, pentagonal)| pentagonal <= total) {
            sums[k % 2] += &numbers[total - pentagonal];
        }
        let [taken_away, added] = sums;
        numbers.push(added - taken_away);
    }
    numbers
}

impl Sampler {
    pub(crate) fn new(cards: u16) -> Self {
        let partitions = partition_numbers(cards);
        let cards = usize::from(cards);
        let mut divisor_sums = vec![0; cards + 1];
        for divisor in 1..=cards {
            divisor_sums.iter_mut().step_by(divisor).for_each(|sum| *sum += divisor);
        }
        Self { cards, partitions, divisor_sums }
    }

    pub(crate) fn start(&self, id: GameId) -> Partition {
        let mut generator = Generator::new(id);
        let mut piles = Vec::new();
        let mut left = self.cards;
        while left > 0 {
            let ticket = below(&(&self.partitions[left] * left), &mut generator);
            let (taken, size) = self.choose(left, ticket);
            piles.extend(std::iter::repeat_n(size as u16, taken / size));
            left -= taken;
        }
        Partition::sorted(piles)
    }

    /// How many cards to lay out next, and in piles of what size. Taking t of m cards in piles of
    /// d holds d * p(m - t) of the m * p(m) tickets.
    fn choose(&self, left: usize, mut ticket: BigUint) -> (usize, usize) {
        let mut share = BigUint::ZERO;
        for taken in 1..=left {
            let ways = &self.partitions[left - taken];
            share.clone_from(ways);
            share *= self.divisor_sums[taken];
            if ticket < share {
                let place = (ticket / ways).to_usize().expect("it is under a divisor sum");
                let mut passed = 0;
                let size = (1..taken).filter(|size| taken % size == 0).find(|size| {
                    passed += size;
                    passed > place
                });
                return (taken, size.unwrap_or(taken));
            }
            ticket -= &share;
        }
        unreachable!("the shares add up to the number of tickets")
    }
}

/// A uniform value under `bound`: as many bits as it has, drawn again until they are less.
fn below(bound: &BigUint, generator: &mut Generator) -> BigUint {
    let draws = bound.bits().div_ceil(16);
    let spare_bits = 16 * draws - bound.bits();
    loop {
        let masks =
            (1..=draws).map(|draw| if draw == draws { u16::MAX >> spare_bits } else { u16::MAX });
        let bytes: Vec<u8> =
            masks.flat_map(|mask| (generator.draw() & mask).to_le_bytes()).collect();
        let value = BigUint::from_bytes_le(&bytes);
        if value < *bound {
            return value;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn id(seed: u64, number: u64) -> GameId {
        GameId { seed, number: number.try_into().unwrap() }
    }

    #[test]
    fn partition_numbers_match_the_published_ones() {
        let numbers = partition_numbers(1000);
        assert_eq!(numbers[120], 1_844_349_560u32.into());
        assert_eq!(numbers[1000].to_string(), "24061467864032622473692149727991");
    }

    #[test]
    fn seeds_give_the_starts_they_always_have() {
        for line in include_str!("known_starts.txt").lines().filter(|line| !line.starts_with('#')) {
            let (key, piles) = line.split_once(": ").unwrap();
            let key: Vec<u64> = key.split(' ').map(|word| word.parse().unwrap()).collect();
            assert_eq!(Sampler::new(key[2] as u16).start(id(key[0], key[1])).join(" "), piles);
        }
    }

    #[test]
    fn every_partition_is_as_likely() {
        let sampler = Sampler::new(12);
        let mut counts = HashMap::new();
        (1..=38_500)
            .for_each(|number| *counts.entry(sampler.start(id(0, number))).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), 77);
        let statistic: f64 = Partition::all(CardCount(12))
            .map(|start| f64::powi(counts[&start] - 500.0, 2) / 500.0)
            .sum();
        // 76 degrees of freedom, give or take three deviations.
        assert!((39.0..113.0).contains(&statistic), "{statistic}");
    }
}
