//! Finding the view of a transcript in which the most positions follow one another.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use grading::{Line, Transcript};

use super::view::{Position, View, is_near};

/// The layout is chosen on the first games.
const SAMPLE_BYTES: usize = 1 << 19;

/// How a program prints its games.
pub(super) struct Layout {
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

impl Layout {
    pub(super) fn of(transcript: &Transcript) -> Self {
        let sample: Vec<Line> =
            lines(transcript, 0..transcript.end_within(0, SAMPLE_BYTES)).collect();
        let views = View::ALL.into_iter().map(|view| (view, links(view, &sample)));
        let score = |links: &[Link]| {
            links.iter().map(|link| 1 + 2 * usize::from(link.is_exact)).sum::<usize>()
        };
        let (view, links) = views
            .min_by_key(|(_, links)| Reverse(score(links)))
            .unwrap_or((View::List, Vec::new()));

        let mut counts: HashMap<u64, usize> = HashMap::new();
        links.iter().for_each(|link| *counts.entry(link.slot).or_default() += 1);
        let most = counts.values().copied().max().unwrap_or(0);
        counts.retain(|_, count| 4 * *count >= most);

        // How often a shape is seen in play, since a chance link may reach across two games.
        let mut seen: HashMap<u64, usize> = HashMap::new();
        let mut at = 0;
        for link in links.iter().filter(|link| counts.contains_key(&link.slot)) {
            let start = sample.partition_point(|line| line.number < link.lines.start).max(at);
            at = sample.partition_point(|line| line.number < link.lines.end).max(start);
            sample[start..at].iter().for_each(|line| *seen.entry(line.shape).or_default() += 1);
        }
        let mut all: HashMap<u64, usize> = HashMap::new();
        sample.iter().for_each(|line| *all.entry(line.shape).or_default() += 1);
        seen.retain(|shape, count| 3 * *count >= all[shape] || 4 * *count >= most);
        Self { view, slots: counts.into_keys().collect(), in_play: seen.into_keys().collect() }
    }

    /// Whether `line` is of a kind that is not seen in play.
    pub(super) fn is_boundary(&self, line: &Line) -> bool {
        !self.in_play.contains(&line.shape)
    }

    /// Calls `each` with every position in `transcript`.
    pub(super) fn find(&self, transcript: &Transcript, each: impl FnMut(Position)) {
        self.view.find(
            lines(transcript, 0..transcript.lines()),
            |line| self.is_boundary(line),
            each,
        );
    }
}

/// A position that follows from an earlier one, or nearly does.
struct Link {
    slot: u64,
    /// From after the earlier one to the end of this one.
    lines: Range<usize>,
    is_exact: bool,
}

/// Each position is compared with the last one, and with the last two of its own slot: one of
/// those may be a half-made move.
fn links(view: View, sample: &[Line]) -> Vec<Link> {
    let mut links = Vec::new();
    let mut by_slot: HashMap<u64, Vec<Position>> = HashMap::new();
    let mut last: Option<Position> = None;
    view.find(
        sample.iter(),
        |_| false,
        |position| {
            if position.piles.piles().len() < 2 {
                return;
            }
            let own = by_slot.entry(position.slot).or_default();
            let earlier =
                || own.iter().rev().chain(&last).filter(|before| before.piles != position.piles);
            let exact = earlier().find(|before| before.piles.next() == position.piles);
            let near = earlier().find(|before| {
                before.slot == position.slot && is_near(&before.piles, &position.piles)
            });
            if let Some(before) = exact.or(near) {
                let lines = before.last_line + 1..position.last_line + 1;
                links.push(Link { slot: position.slot, lines, is_exact: exact.is_some() });
            }
            own.drain(..own.len().saturating_sub(1));
            own.push(position.clone());
            last = Some(position);
        },
    );
    links
}
