//! The full deck played in vector registers, one game in each byte.

mod shuffle;

use cards::{DeckSize, GameId};
use fearless_simd::{Level, dispatch, prelude::*};

use shuffle::shuffle_lanes;

const PILES: usize = DeckSize::FULL.ranks();
const CENTRE: u8 = PILES as u8 - 1;
const CARDS: usize = DeckSize::FULL.cards();

/// Fills `results` with the face-down counts of the games from `first` on.
pub(crate) fn play(level: Level, first: GameId, results: &mut [u8]) {
    dispatch!(level, simd => play_with(simd, first, results));
}

#[inline(always)]
fn play_with<S: Simd>(simd: S, mut first: GameId, results: &mut [u8]) {
    for batch in results.chunks_mut(S::u8s::LEN) {
        let decks = shuffle_lanes(simd, first);
        batch.copy_from_slice(&face_down(simd, &decks).as_slice()[..batch.len()]);
        first.number = first.number.saturating_add(S::u8s::LEN as u64);
    }
}

/// The piles are only read. How many cards each has given is kept in two bits, `odd` and `late`,
/// at the pile's own place in two bytes. A finished game plays on, but is no longer counted.
#[inline(always)]
fn face_down<S: Simd>(simd: S, deck: &[S::u8s; CARDS]) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    // A byte holds two cards, the upper in its low half, as the indexes of their piles.
    let mut tops = [zero; PILES];
    let mut bottoms = [zero; PILES];
    for pile in 0..PILES {
        tops[pile] = (deck[3 * PILES + pile] - 1) | (deck[2 * PILES + pile] - 1) << 4;
        bottoms[pile] = (deck[PILES + pile] - 1) | (deck[pile] - 1) << 4;
    }
    let place =
        |byte: usize| S::u8s::from_fn(simd, |lane| (1u16 << (lane % 16)).to_le_bytes()[byte]);
    let places = [place(0), place(1)];
    let mut odd = [zero; 2];
    let mut late = [zero; 2];
    let mut pile = S::u8s::splat(simd, CENTRE);
    let mut left = S::u8s::splat(simd, CARDS as u8);
    let mut kings_left = S::u8s::splat(simd, (CARDS / PILES) as u8);
    for _ in 0..CARDS {
        let mut is_odd = zero;
        let mut is_late = zero;
        for byte in 0..2 {
            let bit = places[byte].swizzle_dyn_within_blocks(pile);
            is_odd |= odd[byte] & bit;
            is_late |= late[byte] & bit;
            late[byte] ^= odd[byte] & bit;
            odd[byte] ^= bit;
        }
        let two = is_late
            .simd_eq(0)
            .select(pick::<S>(tops, pile), pick::<S>(bottoms, pile));
        pile = is_odd.simd_eq(0).select(two & 0x0f, two >> 4);
        left -= kings_left.min(1);
        kings_left =
            kings_left.saturating_sub(pile.simd_eq(CENTRE).to_vector().cast_unsigned() & 1);
    }
    left
}

/// `items[index]` in each lane. Lanes cannot index memory, so each bit of the index halves the list.
#[inline(always)]
fn pick<S: Simd>(mut items: [S::u8s; PILES], index: S::u8s) -> S::u8s {
    for bit in [1, 2, 4, 8] {
        let is_clear = (index & bit as u8).simd_eq(0);
        for pair in 0..(PILES - 1 + bit) / (2 * bit) {
            let at = 2 * bit * pair;
            items[at] = is_clear.select(items[at], items[at + bit]);
        }
    }
    items[0]
}
