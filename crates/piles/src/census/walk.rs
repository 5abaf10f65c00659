//! The census's inner loop: pops steps in batches, takes them a vector at a time and pushes the
//! steps they lead to. It does not branch on the trees' shape, which no predictor could guess.

use fearless_simd::{Level, dispatch, prelude::*};

use super::step::{self, MAX_MOVES, Outcome, Step};
use super::tally::Tally;

/// Two for each depth: the positions without a Garden of Eden behind them, and with one. A power
/// of two, so that a mask can spare the bounds check.
const COUNTERS: usize = (2 * MAX_MOVES + 2).next_power_of_two();
const MAX_LANES: usize = 8;
const BATCH: usize = 256;
/// A step leads to two at most, and the last of them is stored as a whole vector.
const ROOM: usize = 2 * BATCH + MAX_LANES;
/// A few milliseconds of work, between chances to share it.
const BATCHES_A_TURN: usize = 4000;
/// A walk pauses when it has set this many steps aside, so that they cannot fill memory.
const MAX_SET_ASIDE: usize = 32 * BATCH;

/// Works on `steps` for a while, and returns those left.
pub(super) fn take_turn(level: Level, steps: &[Step], tally: &mut Tally) -> Vec<Step> {
    // Most outlines fit one word, which is quicker. The others get two, or else the plain walk.
    let (short, mut long): (Vec<Step>, Vec<Step>) =
        steps.iter().partition(|step| step.fits_one_word());
    let mut too_long = Vec::new();
    let mut left = walk::<1>(level, &short, &mut long, tally);
    left.extend(walk::<2>(level, &long, &mut too_long, tally));
    for step in too_long {
        tally.visit(step.predecessor(), step.depth() + 1, &mut left);
    }
    left
}

fn walk<const WORDS: usize>(
    level: Level,
    steps: &[Step],
    too_long: &mut Vec<Step>,
    tally: &mut Tally,
) -> Vec<Step> {
    let mut stack =
        [0, 1, 2].map(|word| steps.iter().map(|step| step.0[word]).collect::<Vec<u64>>());
    let height = dispatch!(level, simd => work::<_, WORDS>(simd, &mut stack, too_long, tally));
    (0..height)
        .map(|at| Step(stack.each_ref().map(|words| words[at])))
        .collect()
}

/// The stack has a list for each word of a step. Returns its height, and lists the steps that lead to
/// positions `too_long` for `WORDS`.
#[inline(always)]
fn work<S: Simd, const WORDS: usize>(
    simd: S,
    stack: &mut [Vec<u64>; 3],
    too_long: &mut Vec<Step>,
    tally: &mut Tally,
) -> usize {
    let lanes = S::u64s::LEN;
    let mut height = stack[0].len();
    let mut batch = [[0; BATCH]; 3];
    let mut counters = [0; BATCH];
    let mut levels = Levels([[0; _]; _]);
    for _ in 0..BATCHES_A_TURN {
        let count = height.min(BATCH);
        if count == 0 || too_long.len() >= MAX_SET_ASIDE {
            break;
        }
        height -= count;
        let mut free = stack.each_mut().map(|words| room_above(words, height));
        // To the widest vector, so that the counters come in whole fours.
        let padded = count.next_multiple_of(MAX_LANES);
        for word in words_in_use::<WORDS>() {
            batch[word][..count].copy_from_slice(&free[word][..count]);
            batch[word][count..padded].fill(Step::IDLE.0[word]);
        }
        let mut pushed = 0;
        for at in (0..padded).step_by(lanes) {
            let mut steps = [S::u64s::splat(simd, 0); 3];
            for word in 0..3 {
                steps[word] = S::u64s::from_slice(simd, &batch[word][at..at + lanes]);
            }
            let outcome = step::take::<S, WORDS>(simd, steps);
            let is_packed = outcome.is_new & !outcome.is_too_long;
            let counter = outcome.depth + outcome.depth - outcome.has_garden.to_vector();
            (counter & is_packed.to_vector()).store_slice(&mut counters[at..at + lanes]);
            handle_unusual(steps, &outcome, too_long, tally);

            let mut has_sibling = outcome.has_sibling;
            if WORDS == 1 {
                // A step that goes on to two words takes its siblings along.
                has_sibling &= !(outcome.is_new & outcome.is_too_long);
            }
            pushed += push::<S, WORDS>(&mut free, pushed, outcome.sibling, has_sibling);
            let has_onward = outcome.has_onward & is_packed;
            pushed += push::<S, WORDS>(&mut free, pushed, outcome.onward, has_onward);
        }
        height += pushed;
        levels.count(&counters[..padded]);
    }
    levels.add_to(tally);
    height
}

/// The part of a stack's `words` into which one batch can push.
#[inline(always)]
fn room_above(words: &mut Vec<u64>, height: usize) -> &mut [u64; ROOM] {
    words.resize(words.len().max(height + ROOM), 0);
    words[height..].first_chunk_mut().expect("just resized")
}

/// Sets aside the `steps` that lead to too long a position, and tells the `tally` of each Garden of
/// Eden that may be the worst start. Both are rare, so they are done a lane at a time.
#[inline(always)]
fn handle_unusual<S: Simd>(
    steps: [S::u64s; 3],
    outcome: &Outcome<S>,
    too_long: &mut Vec<Step>,
    tally: &mut Tally,
) {
    let is_rival = outcome.has_garden & outcome.rough_key.simd_ge(tally.to_beat.rough);
    let mut unusual = (outcome.is_new & (outcome.is_too_long | is_rival)).to_bitmask();
    while unusual != 0 {
        let lane = unusual.trailing_zeros() as usize;
        let is_too_long = outcome.is_too_long.to_bitmask() >> lane & 1 == 1;
        if is_too_long {
            too_long.push(in_lane::<S>(steps, lane));
        } else {
            tally.consider_garden(in_lane::<S>(outcome.onward, lane));
        }
        unusual &= unusual - 1;
    }
}

/// How often each counter has come up. There are four sets, so that equal depths need not queue
/// for one place in memory.
struct Levels([[u32; 4]; COUNTERS]);

impl Levels {
    /// The `counters` come in whole fours.
    #[inline(always)]
    fn count(&mut self, counters: &[i64]) {
        for four in counters.as_chunks::<4>().0 {
            for (set, &counter) in four.iter().enumerate() {
                self.0[counter as usize % COUNTERS][set] += 1;
            }
        }
    }

    fn total(&self, counter: usize) -> u64 {
        self.0[counter].iter().sum::<u32>().into()
    }

    /// Lanes with no position count at depth 0, which no step reaches.
    fn add_to(&self, tally: &mut Tally) {
        for depth in 1..=MAX_MOVES {
            let with_garden = self.total(2 * depth + 1);
            tally.levels[depth] += self.total(2 * depth) + with_garden;
            tally.levels[depth + 1] += with_garden;
            tally.gardens += with_garden;
        }
    }
}

#[inline(always)]
fn in_lane<S: Simd>([low, high, fields]: [S::u64s; 3], lane: usize) -> Step {
    Step([low[lane], high[lane], fields[lane]])
}

/// Of a step's three. The outline's high word stays zero on a stack of one-word outlines.
#[inline(always)]
fn words_in_use<const WORDS: usize>() -> impl Iterator<Item = usize> {
    (0..3).filter(|&word| word != 1 || WORDS == 2)
}

/// Stores the `wanted` lanes of `steps` from place `at`, and returns how many they are.
#[inline(always)]
fn push<S: Simd, const WORDS: usize>(
    free: &mut [&mut [u64; ROOM]; 3],
    at: usize,
    steps: [S::u64s; 3],
    wanted: S::mask64s,
) -> usize {
    for word in words_in_use::<WORDS>() {
        steps[word]
            .compress(wanted)
            .store_slice(&mut free[word][at..at + S::u64s::LEN]);
    }
    wanted.to_bitmask().count_ones() as usize
}
