//! Judging another program's results against the exact law.

mod mistake;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use cards::DeckSize;
use stats::Decimal;

use crate::law::Law;
use crate::significance::{binomial_at_least, binomial_at_most, chi_square_test};
pub(crate) use mistake::Mistake;

/// How often a fair file may be rejected, by all the tests together.
pub(crate) const LEVEL: f64 = 0.001;
pub(crate) const FEWEST_FOR_VERDICT: u64 = 50;
pub(crate) const FEWEST_FOR_CONFIDENCE: u64 = 1000;

/// What is kept of a file, in constant memory.
pub(crate) struct Evidence {
    size: DeckSize,
    law: Law,
    pub(crate) games: u64,
    /// The count of each result from -1 to one more than the cards: all that a [`Mistake`] gives.
    counts: Vec<u64>,
    /// The first impossible result, and its place from 1.
    pub(crate) impossible: Option<(u64, Decimal)>,
    previous: Option<Decimal>,
    repeats: u64,
    rises: bool,
    falls: bool,
}

/// A test that a file can fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symptom {
    Distribution,
    Wins { seen: u64, expected: f64 },
    Repeats { seen: u64, expected: f64 },
}

pub(crate) struct Verdict {
    /// Of all tests together. Zero for an impossible result, and `None` with no verdict.
    pub(crate) p_value: Option<f64>,
    pub(crate) symptoms: Vec<Symptom>,
    /// The likeliest first; several where the file cannot tell them apart.
    pub(crate) mistakes: Vec<Mistake>,
}

impl Verdict {
    pub(crate) fn consistent(&self) -> Option<bool> {
        self.p_value.map(|p_value| p_value >= LEVEL)
    }
}

impl Evidence {
    pub(crate) fn new(size: DeckSize) -> Self {
        Self {
            size,
            law: Law::of(size),
            games: 0,
            counts: vec![0; size.cards() + 3],
            impossible: None,
            previous: None,
            repeats: 0,
            rises: false,
            falls: false,
        }
    }

    pub(crate) fn add(&mut self, result: Decimal) {
        self.games += 1;
        let slot = result.to_i64().and_then(|whole| usize::try_from(whole.checked_add(1)?).ok());
        if let Some(count) = slot.and_then(|slot| self.counts.get_mut(slot)) {
            *count += 1;
        }
        if self.impossible.is_none()
            && !slot.is_some_and(|slot| (1..=self.law.outcomes()).contains(&slot))
        {
            self.impossible = Some((self.games, result.clone()));
        }
        if let Some(order) = self.previous.as_ref().map(|previous| result.cmp(previous)) {
            self.falls |= order == Ordering::Less;
            self.rises |= order == Ordering::Greater;
            self.repeats += u64::from(order == Ordering::Equal);
        }
        self.previous = Some(result);
    }

    /// Sorting puts equal results together, which says nothing about the program.
    pub(crate) fn is_sorted(&self) -> bool {
        self.rises != self.falls
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let tests = match (&self.impossible, self.games) {
            (None, FEWEST_FOR_VERDICT..) => self.tests(),
            _ => Vec::new(),
        };
        let smallest = tests.iter().map(|&(_, p_value)| p_value.min(1.0)).reduce(f64::min);
        let p_value = if self.impossible.is_some() { Some(0.0) } else { smallest };
        let symptoms: Vec<Symptom> = tests
            .into_iter()
            .filter(|&(_, p_value)| p_value < LEVEL)
            .map(|(test, _)| test)
            .collect();
        let mistakes = if symptoms.iter().any(|symptom| matches!(symptom, Symptom::Repeats { .. }))
        {
            vec![Mistake::ClockSeed]
        } else if p_value.is_some_and(|p_value| p_value < LEVEL) {
            Mistake::explaining(self)
        } else {
            Vec::new()
        };
        Verdict { p_value, symptoms, mistakes }
    }

    /// Each test's p-value over its share of [`LEVEL`] (weighted Bonferroni). Too few wins gets a
    /// share large enough to reject 100 games without a win, which have a chance of 0.00033.
    fn tests(&self) -> Vec<(Symptom, f64)> {
        let chances = self.law.chances();
        let counts = &self.counts[1..=chances.len()];
        let (wins, games) = (counts[0], self.games);
        let too_few = binomial_at_most(wins, games, chances[0]) / 0.4;
        let too_many = binomial_at_least(wins, games, chances[0]) / 0.1;
        let mut tests = vec![
            (Symptom::Distribution, chi_square_test(counts, &chances).unwrap_or(1.0) / 0.4),
            (
                Symptom::Wins { seen: wins, expected: games as f64 * chances[0] },
                too_few.min(too_many),
            ),
        ];
        if !self.is_sorted() {
            let pair: f64 = chances.iter().map(|p| p * p).sum();
            let triple: f64 = chances.iter().map(|p| p * p * p).sum();
            // Neighbouring pairs share a result, so repeats vary more than independent trials
            // would. Shrinking both counts by the ratio of the variances allows for it.
            let ratio = (1.0 + 2.0 * (triple - pair * pair) / (pair * (1.0 - pair))).max(1.0);
            let [repeats, pairs] =
                [self.repeats, games - 1].map(|count| (count as f64 / ratio) as u64);
            let symptom =
                Symptom::Repeats { seen: self.repeats, expected: (games - 1) as f64 * pair };
            tests.push((symptom, binomial_at_least(repeats, pairs, pair) / 0.1));
        }
        tests
    }
}
