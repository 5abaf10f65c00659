//! The shuffle of [`Deck::shuffled`] for many games at once, one game in each byte of a vector.
//!
//! Everything is inlined so that it is compiled with the caller's instruction set.

use cards::{Deck, DeckSize, GameId, MIXING_ROUNDS};
use fearless_simd::prelude::*;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "the vector code takes bytes out of words"
);

const CARDS: usize = DeckSize::FULL.cards();
/// Generators work on 32-bit words, so it takes four vectors of them to fill one of bytes.
const GROUPS: usize = 4;

/// The [`Rank::number`](cards::Rank::number) of each card of a shuffled full deck, top first: game
/// `first` in lane 0, the next game in lane 1, and so on. Lanes past the last game number mean
/// nothing.
#[inline(always)]
pub(super) fn shuffle_lanes<S: Simd>(simd: S, first: GameId) -> [S::u8s; CARDS] {
    let (mut cards, mut rejected) = swap_partners(simd, first);
    // Lanes cannot index memory, so each place is traced back through the swaps instead, from
    // the last one made to the first. It comes from its own partner, and after that moves only
    // when a swap names it as the partner.
    const AT_ONCE: usize = 4;
    for block in (0..CARDS).step_by(AT_ONCE) {
        let partners: [S::u8s; AT_ONCE] = *cards[block..].first_chunk().expect("whole blocks");
        let place = |swap: usize| S::u8s::splat(simd, (block + swap) as u8);
        for card in &mut cards[..block] {
            for (swap, &partner) in partners.iter().enumerate() {
                *card = card.simd_eq(partner).select(place(swap), *card);
            }
        }
        for swap in 1..AT_ONCE {
            for card in &mut cards[block..block + swap] {
                *card = card.simd_eq(partners[swap]).select(place(swap), *card);
            }
        }
    }
    for card in &mut cards {
        *card = (*card >> 2) + 1;
    }
    // About one game in a hundred rejects a draw, which puts its lane out of step with the others.
    while rejected != 0 {
        let lane = rejected.trailing_zeros();
        let id = GameId {
            number: first.number.saturating_add(lane.into()),
            ..first
        };
        for (lanes, card) in cards
            .iter_mut()
            .zip(Deck::shuffled(DeckSize::FULL, id).cards())
        {
            lanes[lane as usize] = card.rank as u8;
        }
        rejected &= rejected - 1;
    }
    cards
}

/// For each place, the place that Fisher-Yates swaps it with; and the lanes with a rejected draw.
#[inline(always)]
fn swap_partners<S: Simd>(simd: S, first: GameId) -> ([S::u8s; CARDS], u64) {
    let zero = S::u32s::splat(simd, 0);
    let mut states = [[zero; 4]; GROUPS];
    for (group, state) in states.iter_mut().enumerate() {
        *state = starting_states(simd, first, group);
    }
    let mut partners = [S::u8s::splat(simd, 0); CARDS];
    let mut shortfalls = [S::u16s::splat(simd, 0); GROUPS];
    // A word's two halves serve two places. The last half has a bound of 1, so it gives 0.
    for pair in (0..CARDS / 2).rev() {
        let bounds: S::u16s = S::u32s::splat(simd, BOUNDS[pair]).bitcast();
        let thresholds: S::u16s = S::u32s::splat(simd, THRESHOLDS[pair]).bitcast();
        let mut values = [zero; GROUPS];
        for group in 0..GROUPS {
            let draws: S::u16s = next_words::<S>(&mut states[group]).bitcast();
            let (front, back) = draws.widening_mul(bounds);
            let (remainders, wholes) = front
                .bitcast::<S::u16s>()
                .deinterleave(back.bitcast::<S::u16s>());
            shortfalls[group] |= thresholds.saturating_sub(remainders);
            values[group] = wholes.bitcast();
        }
        let front = values[0] | values[1] << 8;
        let back = values[2] | values[3] << 8;
        partners[2 * pair + 1] = (front & 0xffff | back << 16).bitcast();
        partners[2 * pair] = (front >> 16 | back & 0xffff_0000).bitcast();
    }
    let mut flags = zero;
    for (group, shortfall) in shortfalls.into_iter().enumerate() {
        flags |= shortfall.bitcast::<S::u32s>().min(1) << (8 * group as u32);
    }
    (partners, flags.bitcast::<S::u8s>().simd_ne(0).to_bitmask())
}

/// The bounds of places `2 * pair + 1` and `2 * pair`, in the low and the high half.
const BOUNDS: [u32; CARDS / 2] = pack_pairs(false);
/// Likewise, the remainders under which a draw is rejected.
const THRESHOLDS: [u32; CARDS / 2] = pack_pairs(true);

const fn pack_pairs(thresholds: bool) -> [u32; CARDS / 2] {
    let mut packed = [0; CARDS / 2];
    let mut pair = 0;
    while pair < packed.len() {
        let low = 2 * pair as u32 + 2;
        let high = 2 * pair as u32 + 1;
        packed[pair] = if thresholds {
            (0x10000 % low) | (0x10000 % high) << 16
        } else {
            low | high << 16
        };
        pair += 1;
    }
    packed
}

/// The generators of byte lanes `group`, `group + 4`, `group + 8` and so on.
#[inline(always)]
fn starting_states<S: Simd>(simd: S, first: GameId, group: usize) -> [S::u32s; 4] {
    let number = first.number.get();
    let offsets = S::u32s::from_fn(simd, |lane| (GROUPS * lane + group) as u32);
    let mut a = S::u32s::splat(simd, first.seed as u32);
    let mut b = S::u32s::splat(simd, (first.seed >> 32) as u32);
    let mut c = offsets + number as u32;
    let mut d = S::u32s::splat(simd, (number >> 32) as u32);
    d = c.simd_lt(offsets).select(d + 1, d);
    for _ in 0..MIXING_ROUNDS {
        for (first, second) in [(16, 12), (8, 7)] {
            a += b;
            d = rotate::<S>(d ^ a, first);
            c += d;
            b = rotate::<S>(b ^ c, second);
        }
    }
    [a, b, c, d]
}

/// One step of xoshiro128++ (Blackman and Vigna).
#[inline(always)]
fn next_words<S: Simd>([a, b, c, d]: &mut [S::u32s; 4]) -> S::u32s {
    let words = rotate::<S>(*a + *d, 7) + *a;
    let shifted = *b << 9;
    *c ^= *a;
    *d ^= *b;
    *b ^= *c;
    *a ^= *d;
    *c ^= shifted;
    *d = rotate::<S>(*d, 11);
    words
}

#[inline(always)]
fn rotate<S: Simd>(words: S::u32s, left: u32) -> S::u32s {
    words << left | words >> (32 - left)
}
