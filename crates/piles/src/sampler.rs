//! Random starts, every partition equally likely (Nijenhuis and Wilf's method, in exact integers).
//! The recipe is in `docs/seeds.md` and must never change.

use std::ops::{Mul, SubAssign};

use cards::{GameId, Generator};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::count::{CardCount, CardCountError};
use crate::partition::Partition;

impl Partition {
    /// The start of game `id` with so many `cards`. Every partition is equally likely.
    pub fn random(cards: u16, id: GameId) -> Result<Self, CardCountError> {
        Ok(Sampler::new(CardCount::new(cards.into())?.get()).start(id))
    }
}

pub(crate) struct Sampler {
    cards: usize,
    /// The number of partitions of 0, 1, 2, ... cards.
    partitions: Vec<BigUint>,
    /// The same, as far as the tickets fit a machine's words.
    small_partitions: Vec<u128>,
    /// Each number's divisors, ascending, and their sum.
    divisors: Vec<Vec<u16>>,
    divisor_sums: Vec<u32>,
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
        let mut divisors = vec![Vec::new(); cards + 1];
        for divisor in 1..=cards {
            divisors
                .iter_mut()
                .step_by(divisor)
                .skip(1)
                .for_each(|list| list.push(divisor as u16));
        }
        let divisor_sums = divisors
            .iter()
            .map(|list| list.iter().copied().map(u32::from).sum())
            .collect();
        let small = |(ways, cards): (&BigUint, u32)| (ways * cards).to_u128().and(ways.to_u128());
        let small_partitions = partitions.iter().zip(0..).map_while(small).collect();
        Self {
            cards,
            partitions,
            small_partitions,
            divisors,
            divisor_sums,
        }
    }

    pub(crate) fn start(&self, id: GameId) -> Partition {
        let mut piles = Vec::new();
        self.lay_out(id, |size, copies| {
            piles.extend(std::iter::repeat_n(size as u16, copies))
        });
        Partition::sorted(piles)
    }

    /// Tells `add` a size of pile and a number of them, until the start of game `id` is laid out.
    #[inline]
    pub(crate) fn lay_out(&self, id: GameId, mut add: impl FnMut(usize, usize)) {
        let mut generator = Generator::new(id);
        let mut left = self.cards;
        while left > 0 {
            let (taken, size) = if let Some(ways) = self.small_partitions.get(left) {
                let ticket = small_below(ways * left as u128, &mut generator);
                self.choose::<u128>(&self.small_partitions[..left], ticket)
            } else {
                let ticket = below(&(&self.partitions[left] * left), &mut generator);
                self.choose::<BigUint>(&self.partitions[..left], ticket)
            };
            add(size.into(), usize::from(taken / size));
            left -= usize::from(taken);
        }
    }

    /// How many cards to lay out next, and in piles of what size. Taking t of m cards in piles of
    /// d holds d * p(m - t) of the m * p(m) tickets. `partitions` goes up to p(m - 1).
    #[inline]
    fn choose<N>(&self, partitions: &[N], mut ticket: N) -> (u16, u16)
    where
        N: Ord + for<'a> SubAssign<&'a N>,
        for<'a> &'a N: Mul<u128, Output = N>,
    {
        let times = |ways: &N, factor: u32| ways * u128::from(factor);
        for ((ways, &sum), taken) in partitions
            .iter()
            .rev()
            .zip(&self.divisor_sums[1..])
            .zip(1..)
        {
            let share = times(ways, sum);
            if ticket < share {
                // From the largest size down, since that has the most tickets.
                let mut smaller = sum;
                let holds_ticket = |&&size: &&u16| {
                    smaller -= u32::from(size);
                    ticket >= times(ways, smaller)
                };
                let size = self.divisors[usize::from(taken)].iter().rfind(holds_ticket);
                return (taken, *size.unwrap_or(&1));
            }
            ticket -= &share;
        }
        unreachable!("the shares add up to the number of tickets")
    }
}

/// Like [`below`].
#[inline]
fn small_below(bound: u128, generator: &mut Generator) -> u128 {
    let draws = (u128::BITS - bound.leading_zeros()).div_ceil(16);
    loop {
        let bits = (0..draws).fold(0, |bits, draw| {
            bits | u128::from(generator.draw()) << (16 * draw)
        });
        let value = bits & u128::MAX >> bound.leading_zeros();
        if value < bound {
            return value;
        }
    }
}

/// A uniform value under `bound`: as many bits as it has, drawn again until they are less.
fn below(bound: &BigUint, generator: &mut Generator) -> BigUint {
    let draws = bound.bits().div_ceil(16);
    let spare_bits = 16 * draws - bound.bits();
    loop {
        let masks = (1..=draws).map(|draw| {
            if draw == draws {
                u16::MAX >> spare_bits
            } else {
                u16::MAX
            }
        });
        let bytes: Vec<u8> = masks
            .flat_map(|mask| (generator.draw() & mask).to_le_bytes())
            .collect();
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
        GameId {
            seed,
            number: number.try_into().unwrap(),
        }
    }

    #[test]
    fn partition_numbers_match_the_published_ones() {
        let numbers = partition_numbers(1000);
        assert_eq!(numbers[120], 1_844_349_560u32.into());
        assert_eq!(
            numbers[1000].to_string(),
            "24061467864032622473692149727991"
        );
    }

    #[test]
    fn seeds_give_the_starts_they_always_have() {
        for line in include_str!("known_starts.txt")
            .lines()
            .filter(|line| !line.starts_with('#'))
        {
            let (key, piles) = line.split_once(": ").unwrap();
            let key: Vec<u64> = key.split(' ').map(|word| word.parse().unwrap()).collect();
            assert_eq!(
                Sampler::new(key[2] as u16)
                    .start(id(key[0], key[1]))
                    .join(" "),
                piles
            );
        }
    }

    #[test]
    fn machine_words_give_the_starts_that_big_integers_do() {
        for cards in [1, 45, 496, 1500] {
            let fast = Sampler::new(cards);
            let plain = Sampler {
                small_partitions: Vec::new(),
                ..Sampler::new(cards)
            };
            assert!((1..200).all(|number| fast.start(id(3, number)) == plain.start(id(3, number))));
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
