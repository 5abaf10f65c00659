//! The census's inner loop: pops steps in batches, takes them a vector at a time and pushes the
//! steps they lead to. It does not branch on the trees' shape, which no predictor could guess.

use fearless_simd::{Level, dispatch, prelude::*};

use super::step::{self, MOST_MOVES, Outcome, Step};
use super::tally::Tally;

/// A power of two, so that a mask can spare the bounds check.
const DEPTHS: usize = (MOST_MOVES + 1).next_power_of_two();
const MOST_LANES: usize = 8;
const BATCH: usize = 256;
/// A step leads to two at most, and the last of them is stored as a whole vector.
const ROOM: usize = 2 * BATCH + MOST_LANES;
/// A few milliseconds of work, between chances to share it.
const BATCHES_A_TURN: usize = 4000;

/// Works on `steps` for a while, and returns those left.
pub(super) fn take_turn(level: Level, steps: &[Step], tally: &mut Tally) -> Vec<Step> {
    let mut stack =
        [0, 1, 2].map(|word| steps.iter().map(|step| step.0[word]).collect::<Vec<u64>>());
    let mut too_long = Vec::new();
    let height = dispatch!(level, simd => work(simd, &mut stack, &mut too_long, tally));
    let mut left = (0..height).map(|at| Step(stack.each_ref().map(|words| words[at]))).collect();
    for step in too_long {
        tally.visit(step.predecessor(), step.depth() + 1, &mut left);
    }
    left
}

/// The stack has a list for each word of a step. Returns its height, and lists the steps that lead to
/// positions `too_long` to pack.
#[inline(always)]
fn work<S: Simd>(
    simd: S,
    stack: &mut [Vec<u64>; 3],
    too_long: &mut Vec<Step>,
    tally: &mut Tally,
) -> usize {
    let lanes = S::u64s::LEN;
    let lane_numbers = S::i64s::from_fn(simd, |lane| lane as i64);
    let mut height = stack[0].len();
    let mut batch = [[0; BATCH]; 3];
    // Several sets of counters, so that equal depths do not queue for one. The high half of each
    // counts the Gardens of Eden one move deeper.
    let mut levels = [[0u64; DEPTHS]; 4];
    for _ in 0..BATCHES_A_TURN {
        let count = height.min(BATCH);
        if count == 0 {
            break;
        }
        height -= count;
        let mut free = stack.each_mut().map(|words| {
            words.resize(words.len().max(height + ROOM), 0);
            words[height..].first_chunk_mut::<ROOM>().expect("just resized")
        });
        for word in 0..3 {
            batch[word][..count].copy_from_slice(&free[word][..count]);
        }
        let mut pushed = 0;
        for at in (0..count).step_by(lanes) {
            let is_real = lane_numbers.simd_lt((count - at) as i64);
            let mut steps = [S::u64s::splat(simd, 0); 3];
            for word in 0..3 {
                steps[word] = S::u64s::from_slice(simd, &batch[word][at..at + lanes]);
            }
            let Outcome {
                is_new,
                is_too_long,
                depth,
                has_garden,
                rough_rank,
                onward,
                has_onward,
                sibling,
                has_sibling,
            } = step::take(simd, steps);
            let is_new = is_new & is_real;
            let is_packed = is_new & !is_too_long;
            let counts = (has_garden.to_vector() & 1 << 32 | 1) & is_packed.to_vector();
            for lane in 0..lanes {
                levels[lane % 4][depth[lane] as usize % DEPTHS] += counts[lane] as u64;
            }
            let is_rival = has_garden & rough_rank.simd_ge(tally.to_beat.rough);
            let mut unusual = (is_new & (is_too_long | is_rival)).to_bitmask();
            while unusual != 0 {
                let lane = unusual.trailing_zeros() as usize;
                match is_too_long.to_bitmask() >> lane & 1 {
                    0 => tally.consider_garden(Step(onward.map(|words| words[lane]))),
                    _ => too_long.push(Step(batch.each_ref().map(|words| words[at + lane]))),
                }
                unusual &= unusual - 1;
            }
            pushed += push::<S>(&mut free, pushed, sibling, has_sibling & is_real);
            pushed += push::<S>(&mut free, pushed, onward, has_onward & is_packed);
        }
        height += pushed;
    }
    for depth in 0..=MOST_MOVES {
        let counts: u64 = levels.iter().map(|set| set[depth]).sum();
        tally.levels[depth] += counts & 0xffff_ffff;
        tally.levels[depth + 1] += counts >> 32;
        tally.gardens += counts >> 32;
    }
    height
}

/// Stores the `wanted` lanes of `steps` from place `at`, and returns how many they are.
#[inline(always)]
fn push<S: Simd>(
    free: &mut [&mut [u64; ROOM]; 3],
    at: usize,
    steps: [S::u64s; 3],
    wanted: S::mask64s,
) -> usize {
    for word in 0..3 {
        steps[word].compress(wanted).store_slice(&mut free[word][at..at + S::u64s::LEN]);
    }
    wanted.to_bitmask().count_ones() as usize
}
