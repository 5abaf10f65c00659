//! From a seed and a game number to a stream of unbiased draws.

use std::io;
use std::num::NonZeroU64;

use rand::rngs::{SysRng, Xoshiro128PlusPlus};
use rand::{Rng, SeedableRng, TryRng};

/// Enough for each input bit to flip each state bit half the time, with room to spare.
pub const MIXING_ROUNDS: usize = 8;

/// Names one random game, which is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    /// Any value.
    pub seed: u64,
    /// Counted from 1. Only seed 0 with game 0 would give the all-zero state, on which the
    /// generator sticks.
    pub number: NonZeroU64,
}

/// A seed from the operating system, below 2^53 so that jq and JavaScript keep it exact.
pub fn fresh_seed() -> io::Result<u64> {
    let failure = |error| io::Error::other(format!("the system gave no random seed: {error}"));
    Ok(SysRng.try_next_u64().map_err(failure)? >> 11)
}

/// The random draws of one game.
#[derive(Clone, Debug)]
pub struct Generator {
    words: Xoshiro128PlusPlus,
    unused_half: Option<u16>,
}

impl Generator {
    /// Starts the stream of game `id`. No two ids share a starting state.
    pub fn new(id: GameId) -> Self {
        let state = starting_state(id).map(u32::to_le_bytes);
        let bytes = std::array::from_fn(|at| state[at / 4][at % 4]);
        Self {
            words: Xoshiro128PlusPlus::from_seed(bytes),
            unused_half: None,
        }
    }

    /// The next 16 bits: the low half of each generated word, then its high half.
    #[inline]
    pub fn draw(&mut self) -> u16 {
        self.unused_half.take().unwrap_or_else(|| {
            let word = self.words.next_u32();
            self.unused_half = Some((word >> 16) as u16);
            word as u16
        })
    }

    /// A uniform value under `bound`, by Lemire's multiply-and-reject method.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            if let Some(value) = scale(self.draw(), bound) {
                return value;
            }
        }
    }
}

/// `None` for the few draws that would make some values likelier than others.
#[inline]
fn scale(draw: u16, bound: u32) -> Option<u32> {
    let product = u32::from(draw) * bound;
    let remainder = product & 0xffff;
    // The first test spares nearly every draw the division.
    (remainder >= bound || remainder >= 0x10000 % bound).then_some(product >> 16)
}

fn starting_state(GameId { seed, number }: GameId) -> [u32; 4] {
    let number = number.get();
    let words = [seed, seed >> 32, number, number >> 32].map(|word| word as u32);
    (0..MIXING_ROUNDS).fold(words, |words, _| quarter_round(words))
}

/// ChaCha's quarter round: one-to-one, and cheap in vector lanes.
fn quarter_round([mut a, mut b, mut c, mut d]: [u32; 4]) -> [u32; 4] {
    for (first, second) in [(16, 12), (8, 7)] {
        a = a.wrapping_add(b);
        d = (d ^ a).rotate_left(first);
        c = c.wrapping_add(d);
        b = (b ^ c).rotate_left(second);
    }
    [a, b, c, d]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(seed: u64, number: u64) -> u128 {
        let words = starting_state(GameId {
            seed,
            number: number.try_into().unwrap(),
        });
        words
            .iter()
            .fold(0, |all, &word| all << 32 | u128::from(word))
    }

    #[test]
    fn quarter_round_matches_rfc_8439() {
        assert_eq!(
            quarter_round([0x11111111, 0x01020304, 0x9b8d6f43, 0x01234567]),
            [0xea2a92f4, 0xcb1cf8ce, 0x4581472e, 0x5881c4bb]
        );
    }

    #[test]
    fn every_value_has_the_same_number_of_draws() {
        for bound in 1..=52 {
            let mut draws = vec![0; bound as usize];
            for value in (0..=u16::MAX).filter_map(|draw| scale(draw, bound)) {
                draws[value as usize] += 1;
            }
            assert!(
                draws.iter().all(|&count| count == 0x10000 / bound),
                "{bound}"
            );
        }
    }

    #[test]
    fn each_input_bit_flips_each_state_bit_half_the_time() {
        for input in 0..128 {
            let flip = 1u128 << input;
            let mut flips = [0; 128];
            for number in (0..2000).map(|n| 4 * n + 3) {
                let changed = state(0, number) ^ state(flip as u64, number ^ (flip >> 64) as u64);
                (0..128).for_each(|bit| flips[bit] += changed >> bit & 1);
            }
            assert!(
                flips.iter().all(|count| (800..1200).contains(count)),
                "{input}: {flips:?}"
            );
        }
    }

    #[test]
    fn fresh_seeds_fit_a_double_and_vary() {
        let seeds: Vec<u64> = (0..64).map(|_| fresh_seed().unwrap()).collect();
        assert!(seeds.iter().all(|&seed| seed < 1 << 53));
        assert!(seeds.iter().any(|&seed| seed != seeds[0]));
    }
}
