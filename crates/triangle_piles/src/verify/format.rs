//! Finding the view of a transcript in which the most positions follow one another.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use grading::{Line, Transcript};
use itertools::Itertools;

use super::view::{Position, View, is_near};

/// The format is chosen on the first games.
const SAMPLE_BYTES: usize = 1 << 19;

/// How a program prints its games.
pub(super) struct Format {
    pub(super) view: View,
    /// The slots that hold the positions after a move.
    pub(super) slots: HashSet<u64>,
    /// The shapes of the lines that are seen from one position to the next.
    in_play: HashSet<u64>,
}

/// Those of the lines in `range`, by index, that are not blank.
pub(super) fn lines(
    transcript: &Transcript,
    range: Range<usize>,
) -> impl DoubleEndedIterator<Item = Line<'_>> {
    let filled = range.filter(|&index| !transcript.line(index).is_empty());
    filled.map(|index| Line::new(index, transcript.line(index), Vec::new()))
}

impl Format {
    pub(super) fn of(transcript: &Transcript) -> Self {
        let sample: Vec<Line> =
            lines(transcript, 0..transcript.end_within(0, SAMPLE_BYTES)).collect();
        let views = View::ALL
            .into_iter()
            .map(|view| (view, links(view, &sample)));
        let best_slot = |links: &[Link]| weights(links).into_values().max().unwrap_or(0);
        let best = views.min_by_key(|(_, links)| Reverse(best_slot(links)));
        let (view, mut links) = best.unwrap_or((View::List, Vec::new()));
        let most = best_slot(&links);
        let weights = weights(&links);
        links.retain(|link| 4 * weights[&link.slot] >= most);

        // How often a shape is seen in play, since a chance link may reach across two games.
        let mut seen: HashMap<u64, usize> = HashMap::new();
        let mut at = 0;
        for link in &links {
            let start = sample
                .partition_point(|line| line.number < link.lines.start)
                .max(at);
            at = sample
                .partition_point(|line| line.number < link.lines.end)
                .max(start);
            sample[start..at]
                .iter()
                .for_each(|line| *seen.entry(line.shape).or_default() += 1);
        }
        let all = sample.iter().counts_by(|line| line.shape);
        seen.retain(|shape, count| 3 * *count >= all[shape] || 8 * *count >= links.len());
        let slots = links.iter().map(|link| link.slot).collect();
        Self {
            view,
            slots,
            in_play: seen.into_keys().collect(),
        }
    }

    /// Whether `line` is of a kind that is not seen in play.
    pub(super) fn is_boundary(&self, line: &Line) -> bool {
        !self.in_play.contains(&line.shape)
    }

    /// Calls `each` with every position on the lines in `range`.
    pub(super) fn find(&self, text: &Transcript, range: Range<usize>, each: impl FnMut(Position)) {
        self.view
            .find(lines(text, range), |line| self.is_boundary(line), each);
    }
}

/// A position that follows from an earlier one, or nearly does.
struct Link {
    slot: u64,
    /// From after the earlier one to the end of this one.
    lines: Range<usize>,
    /// How much it says for its view.
    weight: usize,
}

fn weights(links: &[Link]) -> HashMap<u64, usize> {
    links
        .iter()
        .map(|link| (link.slot, link.weight))
        .into_grouping_map()
        .sum()
}

/// Each position is compared with the last one, and with the last two of its own slot: one of
/// those may be a half-made move.
fn links(view: View, sample: &[Line]) -> Vec<Link> {
    let mut links = Vec::new();
    let mut by_slot: HashMap<u64, Vec<&Position>> = HashMap::new();
    let mut last: Option<&Position> = None;
    let mut positions = Vec::new();
    view.find(
        sample.iter(),
        |_| false,
        |position| positions.push(position),
    );
    for position @ Position { piles, slot, .. } in &positions {
        if piles.piles().len() < 2 {
            continue;
        }
        let own = by_slot.entry(*slot).or_default();
        let earlier = || {
            own.iter()
                .rev()
                .take(2)
                .chain(&last)
                .filter(|old| old.piles != *piles)
        };
        let exact = earlier().find(|before| before.piles.next() == *piles);
        let near = earlier().find(|before| before.slot == *slot && is_near(&before.piles, piles));
        if let Some(before) = exact.or(near) {
            let lines = before.last_line + 1..position.last_line + 1;
            // Short lists follow one another by chance, and a right move says more than a near one.
            let is_right = exact.is_some() && piles.cards().is_triangular();
            let weight = piles.piles().len().min(6).pow(2) * if is_right { 3 } else { 1 };
            links.push(Link {
                slot: *slot,
                lines,
                weight,
            });
        }
        own.push(position);
        last = Some(position);
    }
    // In a long table of other numbers, a few rows are linked by chance.
    let linked = links.iter().counts_by(|link| link.slot);
    links.retain(|link| by_slot[&link.slot].len() <= 12 * linked[&link.slot]);
    links
}
