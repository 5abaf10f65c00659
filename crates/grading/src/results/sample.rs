//! What is kept of a file of results, in constant memory.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::ops::RangeInclusive;

use clock::Rules;
use stats::{Decimal, ReadError, ReadOptions, Remarks, Summary};

/// Every result that a program with one of the known mistakes can give.
pub(super) const CONCEIVABLE: RangeInclusive<i64> = -1..=53;

/// A program's results, one a game, in the order of play.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) rules: Rules,
    /// How often each [`CONCEIVABLE`] result came.
    counts: Vec<u64>,
    pub(super) first_impossible: Option<(u64, Decimal)>,
    previous: Option<Decimal>,
    /// How many results equal the one before.
    pub(super) repeats: u64,
    as_numbers: Trend,
    /// As text, 10 comes before 2.
    as_text: Trend,
    pub(super) games: u64,
    /// The results that are not in `counts`.
    others: Summary,
    hasher: DefaultHasher,
}

/// Which way the results have gone so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trend {
    Level,
    Rising,
    Falling,
    Mixed,
}

impl Trend {
    /// The trend once one more result has compared so with the one before.
    fn after(self, step: Ordering) -> Self {
        match (self, step) {
            (_, Ordering::Equal) => self,
            (Self::Level | Self::Rising, Ordering::Greater) => Self::Rising,
            (Self::Level | Self::Falling, Ordering::Less) => Self::Falling,
            _ => Self::Mixed,
        }
    }

    fn is_sorted(self) -> bool {
        matches!(self, Self::Rising | Self::Falling)
    }
}

/// The first digit of a result and any second one, which is the order of results as text.
fn digits_of(result: &Decimal) -> Option<(i64, Option<i64>)> {
    match result.to_i64()? {
        small @ ..10 => Some((small, None)),
        large => Some((large / 10, Some(large % 10))),
    }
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
            as_numbers: Trend::Level,
            as_text: Trend::Level,
            games: 0,
            others: Summary::default(),
            hasher: DefaultHasher::new(),
        }
    }

    /// The results in `text`, which is read as `stats` reads it, and the reader's remarks.
    pub fn read(
        rules: Rules,
        text: &mut (dyn Read + Send),
        options: &ReadOptions,
    ) -> Result<(Self, Remarks), ReadError> {
        let mut results = Self::new(rules);
        let remarks = stats::read_each(text, options, |result| results.add(result))?;
        Ok((results, remarks))
    }

    /// Equal for files with the same results in the same order.
    pub fn fingerprint(&self) -> u64 {
        self.hasher.finish()
    }

    /// Takes the next result.
    pub fn add(&mut self, result: Decimal) {
        self.games += 1;
        result.hash(&mut self.hasher);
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
            self.as_numbers = self.as_numbers.after(result.cmp(previous));
            self.as_text = self
                .as_text
                .after(digits_of(&result).cmp(&digits_of(previous)));
            self.repeats += u64::from(result == *previous);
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
        self.as_numbers.is_sorted() || self.as_text.is_sorted()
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
