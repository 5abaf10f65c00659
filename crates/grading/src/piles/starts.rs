//! What the starts of many games say about the program's randomness.

use itertools::Itertools;

use super::checks::FRESH_STARTS;
use super::position::Position;
use crate::{Checklist, FindingKind, hash};

/// The root of a start's cards, less this, is roughly the natural logarithm of the odds against
/// dealing it again by chance.
const RARITY_OFFSET: f64 = 1.8;
/// Two files are called alike from one start of 45 cards up.
const MIN_RARITY_TO_COMPARE: f64 = 4.8;
/// Equal starts are a fault from three games of 45 cards up.
const MIN_RARITY_TO_ACCUSE: f64 = 9.0;
/// No usual way to deal gives one number of piles in over a quarter of its starts. So it would do
/// so in this many different ones less than once in 15,000 times.
const MIN_STARTS_OF_ONE_LENGTH: usize = 8;

pub(super) fn judge(starts: &[Position], checklist: &mut Checklist) {
    let Some((first, others)) = starts.split_first() else {
        return;
    };
    if rarity(starts) >= MIN_RARITY_TO_COMPARE {
        let piles = starts.iter().flat_map(|start| start.piles.piles());
        checklist.fingerprint = Some(hash(piles.map(|&pile| pile.into())));
    }
    if others.iter().any(|start| start.piles != first.piles) {
        checklist.confirm(FRESH_STARTS);
    } else if rarity(others) >= MIN_RARITY_TO_ACCUSE {
        let message = "All the games have the same start. Seed once, differently in each run.";
        checklist.add(FRESH_STARTS.fault(FindingKind::SameStart, others[0].line, message));
    }
}

/// For runs, in which the number of piles is to be random too. A saved transcript may well study
/// starts of one kind.
pub(super) fn judge_lengths(starts: &[Position], checklist: &mut Checklist) {
    let Ok(piles) = starts
        .iter()
        .map(|start| start.piles.piles().len())
        .all_equal_value()
    else {
        return;
    };
    if count_different(starts) >= MIN_STARTS_OF_ONE_LENGTH {
        let message = format!(
            "Every game starts from {piles} piles. The number of piles should be random too."
        );
        checklist.add(FRESH_STARTS.fault(FindingKind::SamePileCount, starts[0].line, message));
    }
}

pub(super) fn count_different(starts: &[Position]) -> usize {
    starts.iter().map(|start| &start.piles).unique().count()
}

fn rarity(starts: &[Position]) -> f64 {
    starts
        .iter()
        .map(|start| (f64::from(start.cards()).sqrt() - RARITY_OFFSET).max(0.0))
        .sum()
}
