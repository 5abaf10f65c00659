//! Finding the lists of numbers in a transcript, without their labels.

use std::collections::HashMap;

use grading::transcript::wording;

use super::numbers::{lists_in, numbers_in, sizes_in_column, sizes_in_row};
use crate::partition::Partition;

/// A line with more lists than this is something else, such as `1x20 2x15 1x6 3x4`.
const MOST_LISTS_A_LINE: usize = 3;

/// A list of numbers that might be a position.
pub(super) struct Listed {
    pub(super) line: usize,
    pub(super) position: Partition,
    /// Equal for the lists that one statement of the program prints.
    pub(super) slot: Slot,
    /// A lone number is a position only if the game leads to it.
    pub(super) is_lone: bool,
}

/// A line's wording, and which of its lists this is.
pub(super) type Slot = (u64, usize);
pub(super) const WORDLESS: Slot = (0, 0);

struct Found {
    line: usize,
    slot: Slot,
    list: Vec<u32>,
    may_have_labels: bool,
}

pub(super) fn read(lines: &[&str]) -> Vec<Listed> {
    let mut found: Vec<Found> = Vec::new();
    let mut at = 0;
    while let Some(&text) = lines.get(at) {
        let (line, numbers) = (at + 1, numbers_in(text));
        let column = sizes_in_column(&numbers, &lines[line..]);
        at += column.len().max(1);
        // A column that is cut off with the file has fewer cards than the position before.
        let is_whole = || {
            let before = found.iter().rfind(|before| before.list.len() > 1);
            before.is_some_and(|before| sum(&before.list) == sum(&column))
        };
        if at == lines.len() && column.len() > 1 && !is_whole() {
            break;
        }
        // `Pile 1 loses 1 card` gives no size.
        let is_position = column.len() > 1 && column.iter().any(|&size| size != 1);
        let numbered = if is_position { Some(column) } else { sizes_in_row(&numbers) };
        let may_have_labels = numbered.is_none();
        let lists = numbered.map_or_else(|| lists_in(text, &numbers), |sizes| vec![sizes]);
        if lists.iter().filter(|list| list.len() > 1).count() <= MOST_LISTS_A_LINE
            && lists.len() <= 4 * MOST_LISTS_A_LINE
        {
            let wording = wording([text]);
            found.extend(lists.into_iter().enumerate().map(|(at, list)| Found {
                line,
                slot: (wording, at),
                list,
                may_have_labels,
            }));
        }
    }
    let mut by_slot: HashMap<Slot, Vec<&mut Vec<u32>>> = HashMap::new();
    for Found { slot, list, .. } in
        found.iter_mut().filter(|one| one.may_have_labels && one.list.len() > 1)
    {
        by_slot.entry(*slot).or_default().push(list);
    }
    by_slot.into_values().for_each(|mut lists| drop_labels(&mut lists));
    let listed = found.into_iter().filter_map(|Found { line, slot, list, .. }| {
        let position =
            Partition::new(list.iter().map(|&pile| pile.try_into().unwrap_or(u16::MAX))).ok()?;
        Some(Listed { line, position, slot, is_lone: list.len() == 1 })
    });
    listed.collect()
}

fn sum(list: &[u32]) -> u64 {
    list.iter().copied().map(u64::from).sum()
}

/// Drops a first number that counts the rounds, as in `3  20 15 6 4`, and a first or last one that
/// is the sum or the number of the others.
fn drop_labels(lists: &mut [&mut Vec<u32>]) {
    let is_mostly = |holds: usize, all: usize| all > 0 && 10 * holds >= 7 * all;
    let steps = lists.windows(2).filter(|pair| {
        pair[0][0].checked_add(1) == Some(pair[1][0]) || pair[1][0] <= 2 && pair[0][0] > pair[1][0]
    });
    let rises = lists.windows(2).filter(|pair| pair[0][0].checked_add(1) == Some(pair[1][0]));
    let keeps_sum = lists.windows(2).filter(|pair| sum(pair[0]) == sum(pair[1])).count();
    let starts_low = lists.iter().take(2).any(|list| list[0] <= 2);
    if is_mostly(steps.count(), lists.len() - 1) && rises.count() > keeps_sum && starts_low {
        for at in 0..lists.len() {
            // A start may be printed without its number.
            let is_bare = lists[at][0] > 0
                && lists
                    .get(at + 1)
                    .is_some_and(|next| next.len() > 2 && sum(lists[at]) == sum(&next[1..]));
            lists[at].drain(..usize::from(!is_bare));
        }
    }
    for is_first in [true, false] {
        let split = |list: &[u32]| {
            if is_first { list.split_first() } else { list.split_last() }
                .map(|(&label, others)| (u64::from(label), others.to_vec()))
        };
        let cards = lists.first().and_then(|list| split(list)).map(|(_, others)| sum(&others));
        // A new pile often has a card for each of the others, but then the sum stays the same.
        let sum_varies = lists.windows(2).any(|pair| sum(pair[0]) != sum(pair[1]));
        let is_labelled = |(label, others): (u64, Vec<u32>)| {
            let piles = others.iter().filter(|&&pile| pile > 0).count() as u64;
            Some(sum(&others)) == cards && (label == sum(&others) || label == piles && sum_varies)
        };
        let largest = |list: &[u32]| split(list).and_then(|(_, others)| others.into_iter().max());
        let varies = lists.windows(2).any(|pair| largest(pair[0]) != largest(pair[1]));
        if lists.len() > 5
            && varies
            && lists.iter().all(|list| split(list).is_some_and(is_labelled))
        {
            lists
                .iter_mut()
                .for_each(|list| _ = list.remove(if is_first { 0 } else { list.len() - 1 }));
        }
    }
}
