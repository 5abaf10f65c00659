//! The full deck played in vector registers, one game in each byte.

use cards::{DeckSize, GameId, shuffle_lanes};
use fearless_simd::{Level, dispatch, prelude::*};

const PILES: usize = DeckSize::FULL.ranks();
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

/// A pile is a queue of two bytes with a rank in each half. Turning a card takes the low half of
/// the front byte and sends the high half to the back. An emptied pile gives rank 0, which
/// matches no pile, so a finished game stands still while the others go on.
#[inline(always)]
fn face_down<S: Simd>(simd: S, deck: &[S::u8s; CARDS]) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    let (mut fronts, mut backs) = ([zero; PILES], [zero; PILES]);
    for pile in 0..PILES {
        fronts[pile] = deck[3 * PILES + pile] | deck[PILES + pile] << 4;
        backs[pile] = deck[2 * PILES + pile] | deck[pile] << 4;
    }
    let mut current = S::u8s::splat(simd, PILES as u8);
    let mut left = S::u8s::splat(simd, CARDS as u8);
    for _ in 0..CARDS {
        let mut taken = zero;
        for pile in 0..PILES {
            let (front, back) = (fronts[pile], backs[pile]);
            let is_current = current.simd_eq(pile as u8 + 1);
            taken = is_current.select(front, taken);
            fronts[pile] = is_current.select(back, front);
            // Shifting 16 bits is one instruction less. It lets in bits of the next lane, but
            // only a fifth visit would see them, and only the centre gets one.
            let sent_back = if pile + 1 < PILES {
                (front.bitcast::<S::u16s>() >> 4).bitcast()
            } else {
                front >> 4
            };
            backs[pile] = is_current.select(sent_back, back);
        }
        current = taken & 0x0f;
        left -= current.min(1);
    }
    left
}
