//! Finding the view of a transcript in which the most positions follow one another.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::position::{Position, is_near};
use super::view::View;
use crate::{Line, Shape, Slot, Transcript};

/// The layout is chosen on the first games.
const SAMPLE_BYTES: usize = 1 << 19;
/// Short lists follow one another by chance, so a link weighs more for each pile up to so many.
const MAX_WEIGHED_PILES: usize = 6;
/// A right move says this many times as much as one that is nearly right.
const RIGHT_MOVE_WEIGHT: usize = 3;
/// A slot holds positions if the best one does not outweigh it by more than this.
const MAX_OUTWEIGHING: usize = 4;
/// In a long table of other numbers, one row of so many may be linked by chance.
const ROWS_A_CHANCE_LINK: usize = 12;
/// Of a slot's links, this share is too many for chance.
const NEARLY_ALL_PERCENT: usize = 80;
/// A chance link may reach across two games. So a shape is in play only if one of so many of its
/// lines lies within a link, or if one of so many links has it.
const LINES_A_LINKED_ONE: usize = 3;
const LINKS_A_SHAPE: usize = 8;

/// How a program prints its games.
pub(super) struct Layout {
    view: View,
    /// The slots that hold the positions after a move.
    pub(super) slots: HashSet<Slot>,
    in_play: HashSet<Shape>,
}

/// Those of the lines in `range`, by index, that are not blank.
pub(super) fn lines(
    transcript: &Transcript,
    range: Range<usize>,
) -> impl Iterator<Item = Line<'_>> {
    let filled = transcript.filled(range);
    filled.map(|index| Line::new(index, transcript.line(index), Vec::new()))
}

/// The first lines of `transcript`, which are enough to tell how it is printed.
pub(super) fn sample_of(transcript: &Transcript) -> impl Iterator<Item = Line<'_>> {
    lines(transcript, 0..transcript.end_within(0, SAMPLE_BYTES))
}

impl Layout {
    pub(super) fn of(transcript: &Transcript) -> Self {
        let sample: Vec<Line> = sample_of(transcript).collect();
        let views = links_by_view(&sample).into_iter();
        let best = views.min_by_key(|(_, links)| Reverse(weight_of_best_slot(links)));
        let (view, mut links) = best.unwrap_or((View::List, Vec::new()));

        let best_weight = weight_of_best_slot(&links);
        let weights = weights_of_slots(&links);
        links.retain(|link| MAX_OUTWEIGHING * weights[&link.slot] >= best_weight);
        Self {
            view,
            slots: links.iter().map(|link| link.slot).collect(),
            in_play: shapes_in_play(&sample, &links),
        }
    }

    /// Whether `line` is not in play, and so may set two games apart.
    pub(super) fn is_boundary(&self, line: &Line) -> bool {
        !self.in_play.contains(&line.shape)
    }

    /// Calls `each` with every position on the lines in `range`.
    pub(super) fn find(
        &self,
        transcript: &Transcript,
        range: Range<usize>,
        each: impl FnMut(Position),
    ) {
        self.view.find(
            lines(transcript, range),
            |line| self.is_boundary(line),
            each,
        );
    }

    /// The positions on the lines in `range`, which should be few.
    pub(super) fn positions(&self, transcript: &Transcript, range: Range<usize>) -> Vec<Position> {
        let mut found = Vec::new();
        self.find(transcript, range, |position| found.push(position));
        found
    }
}

/// A position that follows from an earlier one, or nearly does.
struct Link {
    slot: Slot,
    /// From after the earlier one to the end of this one.
    lines: Range<usize>,
    /// Whether it is exact, in a game that can reach a staircase.
    is_right_move: bool,
    /// How much it says for its view.
    weight: usize,
}

impl Link {
    /// The link to `position` from the first of the `earlier` ones that has one.
    fn to(position: &Position, earlier: &[&Position]) -> Option<Self> {
        let piles = &position.piles;
        let mut others = earlier.iter().filter(|other| other.piles != *piles);
        let exact = others.clone().find(|before| before.piles.next() == *piles);
        let before = exact.or_else(|| {
            others.find(|before| before.slot == position.slot && is_near(&before.piles, piles))
        })?;
        let is_right_move = exact.is_some() && piles.cards().is_triangular();
        let weight = piles.piles().len().min(MAX_WEIGHED_PILES).pow(2);
        Some(Self {
            slot: position.slot,
            lines: before.last_line + 1..position.last_line + 1,
            is_right_move,
            weight: if is_right_move {
                RIGHT_MOVE_WEIGHT * weight
            } else {
                weight
            },
        })
    }
}

fn weights_of_slots(links: &[Link]) -> HashMap<Slot, usize> {
    links
        .iter()
        .map(|link| (link.slot, link.weight))
        .into_grouping_map()
        .sum()
}

fn weight_of_best_slot(links: &[Link]) -> usize {
    weights_of_slots(links).into_values().max().unwrap_or(0)
}

/// The links of each view, in the order of [`View::ALL`].
fn links_by_view(sample: &[Line]) -> Vec<(View, Vec<Link>)> {
    let mut views: Vec<(View, Vec<Link>)> = Vec::new();
    for view in View::ALL {
        let mut links = links_in(view, sample);
        for (_, whole) in views.iter().filter(|(other, _)| view.trims(*other)) {
            drop_slots_that_lose_a_pile(&mut links, whole);
        }
        views.push((view, links));
    }
    views
}

/// Each position is compared with the last one, and with the last two of its own slot: one of
/// those may be a half-made move.
fn links_in(view: View, sample: &[Line]) -> Vec<Link> {
    let mut positions = Vec::new();
    view.find(
        sample.iter(),
        |_| false,
        |position| positions.push(position),
    );
    positions.retain(Position::has_several_piles);

    let mut links = Vec::new();
    let mut by_slot: HashMap<Slot, Vec<&Position>> = HashMap::new();
    let mut last: Option<&Position> = None;
    for position in &positions {
        let own = by_slot.entry(position.slot).or_default();
        let earlier = own.iter().rev().take(2).copied().chain(last).collect_vec();
        links.extend(Link::to(position, &earlier));
        own.push(position);
        last = Some(position);
    }
    let linked = links.iter().counts_by(|link| link.slot);
    links.retain(|link| by_slot[&link.slot].len() <= ROWS_A_CHANCE_LINK * linked[&link.slot]);
    links
}

/// Drops the `trimmed` links of each slot whose `whole` lists fit as well, unless trimming makes the
/// moves right. Where each new pile has the wrong size, some moves look right without one pile.
fn drop_slots_that_lose_a_pile(trimmed: &mut Vec<Link>, whole: &[Link]) {
    let all = trimmed.iter().counts_by(|link| link.slot);
    let right_moves = trimmed.iter().filter(|link| link.is_right_move);
    let right = right_moves.counts_by(|link| link.slot);
    let untrimmed = whole.iter().counts_by(|link| link.slot);
    trimmed.retain(|Link { slot, .. }| {
        let are_nearly_all = |links: &HashMap<Slot, usize>| {
            100 * links.get(slot).unwrap_or(&0) >= NEARLY_ALL_PERCENT * all[slot]
        };
        let trimming_makes_moves_right = are_nearly_all(&right);
        let whole_lists_fit = are_nearly_all(&untrimmed);
        trimming_makes_moves_right || !whole_lists_fit
    });
}

fn shapes_in_play(sample: &[Line], links: &[Link]) -> HashSet<Shape> {
    let mut linked: HashMap<Shape, usize> = HashMap::new();
    let mut end = 0;
    for link in links {
        let start = sample
            .partition_point(|line| line.number < link.lines.start)
            .max(end);
        end = sample
            .partition_point(|line| line.number < link.lines.end)
            .max(start);
        for line in &sample[start..end] {
            *linked.entry(line.shape).or_default() += 1;
        }
    }
    let all = sample.iter().counts_by(|line| line.shape);
    linked.retain(|shape, count| {
        LINES_A_LINKED_ONE * *count >= all[shape] || LINKS_A_SHAPE * *count >= links.len()
    });
    linked.into_keys().collect()
}
