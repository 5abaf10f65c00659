//! The census's inner loop: pops steps in batches, takes them a vector at a time and pushes the
//! steps they lead to. It does not branch on the trees' shape, which no predictor could guess.

use fearless_simd::{Level, dispatch, prelude::*};

use super::step::{self, Outcome, Step};

/// No start of up to 127 cards takes more than 240 moves.
const DEPTHS: usize = 256;
const MOST_LANES: usize = 8;
const BATCH: usize = 256;
/// A step leads to two at most, and the last of them is stored as a whole vector.
const ROOM: usize = 2 * BATCH + MOST_LANES;
/// A few milliseconds of work, between chances to share it.
const BATCHES_A_TURN: usize = 4000;

pub(super) struct Tally {
    pub(super) levels: [u64; DEPTHS],
    pub(super) gardens: u64,
    /// From the greatest of the deepest positions.
    pub(super) worst: Step,
}

impl Tally {
    /// An empty tally, which need not look at positions short of `worst`.
    pub(super) fn after(worst: Step) -> Self {
        Self { levels: [0; _], gardens: 0, worst }
    }

    /// Counts the position that `step` starts from.
    pub(super) fn count(&mut self, step: Step) {
        self.levels[step.depth()] += 1;
        self.consider(step);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.levels.iter_mut().zip(other.levels).for_each(|(total, count)| *total += count);
        self.gardens += other.gardens;
        self.consider(other.worst);
    }

    #[inline(always)]
    fn consider(&mut self, step: Step) {
        if step.rank() > self.worst.rank() {
            self.worst = step;
        }
    }
}

/// Works on `steps` for a while, and returns those left.
pub(super) fn take_turn(level: Level, steps: &[Step], tally: &mut Tally) -> Vec<Step> {
    let mut stack =
        [0, 1, 2].map(|word| steps.iter().map(|step| step.0[word]).collect::<Vec<u64>>());
    let height = dispatch!(level, simd => work(simd, &mut stack, tally));
    (0..height).map(|at| Step(stack.each_ref().map(|words| words[at]))).collect()
}

/// The stack has a list for each word of a step. Returns its height.
#[inline(always)]
fn work<S: Simd>(simd: S, stack: &mut [Vec<u64>; 3], tally: &mut Tally) -> usize {
    let lanes = S::u64s::LEN;
    let lane_numbers = S::i64s::from_fn(simd, |lane| lane as i64);
    let mut height = stack[0].len();
    let mut batch = [[0; BATCH]; 3];
    // A set of counters for each lane, so that equal depths do not queue for one.
    let mut levels = [[0u32; DEPTHS]; MOST_LANES];
    let mut gardens = S::i64s::splat(simd, 0);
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
            let Outcome { depth, rough_rank, onward, is_garden, sibling, has_sibling } =
                step::take(simd, steps);
            // Lanes past the end count at depth 0, which no step reaches.
            let counted = depth & is_real.to_vector();
            for lane in 0..lanes {
                levels[lane][usize::from(counted[lane] as u8)] += 1;
            }
            gardens -= (is_garden & is_real).to_vector();
            let mut rivals = (is_real & rough_rank.simd_ge(tally.worst.rough_rank())).to_bitmask();
            while rivals != 0 {
                tally.consider(Step(onward.map(|words| words[rivals.trailing_zeros() as usize])));
                rivals &= rivals - 1;
            }
            pushed += push::<S>(&mut free, pushed, sibling, has_sibling & is_real);
            pushed += push::<S>(&mut free, pushed, onward, !is_garden & is_real);
        }
        height += pushed;
    }
    for depth in 1..DEPTHS {
        tally.levels[depth] += levels.iter().map(|lane| u64::from(lane[depth])).sum::<u64>();
    }
    tally.gardens += gardens.reduce_sum() as u64;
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
