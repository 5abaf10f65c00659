//! What is kept of a file of results, in constant memory.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use stats::{Decimal, Summary};

use crate::rules::Rules;

/// Every result that a program with one of the known mistakes can give.
pub(super) const CONCEIVABLE: RangeInclusive<i64> = -1..=53;

/// A program's results, one a game, in the order of play.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) rules: Rules,
    /// One for each [`CONCEIVABLE`] result.
    counts: Vec<u64>,
    pub(super) first_impossible: Option<(u64, Decimal)>,
    previous: Option<Decimal>,
    /// How many results equal the one before.
    pub(super) repeats: u64,
    /// Of the results as numbers, and as text, in which 10 comes before 2.
    trends: [Trend; 2],
    pub(super) games: u64,
    /// Of the results that are not in `counts`.
    others: Summary,
}

#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    rises: bool,
    falls: bool,
}

impl Results {
    /// Starts with no results. They will be of games with these `rules`.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            counts: vec![0; CONCEIVABLE.count()],
            first_impossible: None,
            previous: None,
            repeats: 0,
            trends: Default::default(),
            games: 0,
            others: Summary::default(),
        }
    }

    /// Takes the next result.
    pub fn add(&mut self, result: Decimal) {
        self.games += 1;
        let whole = result.to_i64().filter(|whole| CONCEIVABLE.contains(whole));
        match whole {
            Some(whole) => self.counts[slot(whole)] += 1,
            None => self.others.add(&result),
        }
        let is_possible = whole.is_some_and(|whole| self.possible().contains(&whole));
        if !is_possible && self.first_impossible.is_none() {
            self.first_impossible = Some((self.games, result.clone()));
        }
        if let Some(previous) = &self.previous {
            let as_text = |number: &Decimal| {
                number
                    .to_i64()
                    .map(|n| if n < 10 { (n, -1) } else { (n / 10, n % 10) })
            };
            let orders = [
                result.cmp(previous),
                as_text(&result).cmp(&as_text(previous)),
            ];
            for (trend, order) in self.trends.iter_mut().zip(orders) {
                trend.falls |= order == Ordering::Less;
                trend.rises |= order == Ordering::Greater;
            }
            self.repeats += u64::from(orders[0] == Ordering::Equal);
        }
        self.previous = Some(result);
    }

    /// Their count, mean and deviation.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::of_tally(CONCEIVABLE.zip(self.counts.iter().copied()));
        summary.merge(self.others.clone());
        summary
    }

    /// The first result that no game gives, after its place, counted from 1.
    pub fn first_impossible(&self) -> Option<&(u64, Decimal)> {
        self.first_impossible.as_ref()
    }

    /// Whether they are sorted. That puts equal results together, so repeats are then not tested.
    pub fn is_sorted(&self) -> bool {
        self.trends.iter().any(|trend| trend.rises != trend.falls)
    }

    pub(super) fn possible(&self) -> RangeInclusive<i64> {
        0..=self.rules.most_face_down() as i64
    }

    /// How often each of `results` came.
    pub(super) fn counts(&self, results: RangeInclusive<i64>) -> &[u64] {
        &self.counts[slot(*results.start())..=slot(*results.end())]
    }
}

/// Where `result` lies among the [`CONCEIVABLE`] ones.
pub(super) fn slot(result: i64) -> usize {
    (result - CONCEIVABLE.start()) as usize
}
