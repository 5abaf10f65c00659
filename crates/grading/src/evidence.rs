//! Which printed slot, if any, follows one series of the replay.

use std::collections::BTreeMap;

use crate::check::Check;
use crate::checklist::Checklist;
use crate::finding::Finding;
use crate::hashes::Slot;

/// A program has far fewer print statements. The limit bounds memory.
const MAX_SLOTS: usize = 10_000;
/// No unrelated number follows this many different values of the replay.
const ENOUGH_VALUES: usize = 4;
/// Further values that a slot follows would add nothing to its role.
const MAX_FOLLOWED: usize = 16;
/// A smaller number may be right once by chance, and may stay near a series that moves less.
const MIN_TELLING_VALUE: u64 = 10;
/// A slot that is right so often is meant to show the series, whatever else does.
const MOSTLY_PERCENT: usize = 70;
/// A slot that is right so often is meant to show the series, if no other does. A total that leaves
/// out one pile is right in half the games.
const OFTEN_PERCENT: usize = 25;

/// How a printed value compares with the replay's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// They agree.
    Right,
    /// It is rightly something else, such as the number of cards turned.
    Other,
    /// It is off by a usual slip.
    Near,
    /// None of those.
    Far,
}

/// One printed value, beside the replay.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Observation {
    pub(crate) slot: Slot,
    /// Which of several allowed conventions is assumed, such as numbering from 0.
    pub(crate) reading: usize,
    /// The replay's value.
    pub(crate) right: u64,
    /// The printed value less the replay's, for a count or a total.
    pub(crate) offset: Option<i64>,
    /// How the printed one compares.
    pub(crate) fit: Fit,
    /// Whether plain words say that this is the series.
    pub(crate) is_named: bool,
    /// Whether the printed value is each of the replay's other series.
    pub(crate) other_series: OtherSeries,
}

/// One flag for each other series that a number may show, such as the piles that have cards left.
pub(crate) type OtherSeries = [bool; 2];

impl Observation {
    /// In the usual reading, with no words to name it.
    pub(crate) fn new(slot: Slot, right: u64, fit: Fit) -> Self {
        Self {
            slot,
            reading: 0,
            right,
            offset: None,
            fit,
            is_named: false,
            other_series: OtherSeries::default(),
        }
    }

    /// The same for a series that many unrelated numbers hit by chance, so that one is never proof.
    pub(crate) fn of_small(slot: Slot, right: usize, fit: Fit) -> Self {
        Self::new(slot, right as u64 % MIN_TELLING_VALUE, fit)
    }
}

/// The observations for one requirement, pooled over all games.
#[derive(Debug, Default)]
pub(crate) struct Evidence {
    /// For each slot, a record for each reading.
    slots: BTreeMap<Slot, Vec<Record>>,
}

/// The observations of one slot, in one reading.
#[derive(Debug, Default)]
struct Record {
    right: usize,
    other: usize,
    near: usize,
    far: usize,
    is_named: bool,
    /// The offset that every observation has had, if there is one.
    offset: Option<i64>,
    /// The other series that every observation has followed.
    other_series: OtherSeries,
    /// A few different values of the replay that the slot has followed.
    followed: Vec<u64>,
    first_miss: Option<Finding>,
}

/// What one slot shows, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// One small number can be right by chance.
    RightSoFar,
    OftenRight,
    AlwaysOff,
    AlwaysRight,
    MostlyRight,
    NamedAndWrong,
    NamedAndRight,
}

impl Record {
    fn add(&mut self, seen: Observation, finding: impl FnOnce() -> Finding) {
        match seen.fit {
            Fit::Right => self.right += 1,
            Fit::Other => self.other += 1,
            Fit::Near => self.near += 1,
            Fit::Far => self.far += 1,
        }
        self.is_named |= seen.is_named;
        for (always, now) in self.other_series.iter_mut().zip(seen.other_series) {
            *always &= now;
        }
        if self.offset != seen.offset {
            self.offset = None;
        }
        let follows = matches!(seen.fit, Fit::Right | Fit::Near) || self.offset.is_some();
        let is_new_value =
            self.followed.len() < MAX_FOLLOWED && !self.followed.contains(&seen.right);
        if follows && is_new_value {
            self.followed.push(seen.right);
        }
        if matches!(seen.fit, Fit::Near | Fit::Far) {
            self.first_miss.get_or_insert_with(finding);
        }
    }

    fn misses(&self) -> usize {
        self.near + self.far
    }

    fn observations(&self) -> usize {
        self.right + self.other + self.misses()
    }

    /// `Total face down: 8` is wrong even if it always counts piles, so such plain words rule it out.
    fn follows_another_series(&self) -> bool {
        self.other_series.contains(&true) && self.right < self.observations() && !self.is_named
    }

    fn role(&self) -> Option<Role> {
        if self.misses() == 0 {
            self.role_without_a_miss()
        } else if self.follows_another_series() {
            None
        } else {
            self.role_with_misses()
        }
    }

    fn role_without_a_miss(&self) -> Option<Role> {
        let is_beyond_chance =
            self.followed.len() > 1 || self.largest_followed() >= MIN_TELLING_VALUE;
        if self.other > 0 {
            None
        } else if self.is_named {
            Some(Role::NamedAndRight)
        } else if is_beyond_chance {
            Some(Role::AlwaysRight)
        } else {
            Some(Role::RightSoFar)
        }
    }

    fn role_with_misses(&self) -> Option<Role> {
        let all = self.observations();
        let spread = self.largest_followed() - self.followed.iter().copied().min().unwrap_or(0);
        let is_always_near = spread >= MIN_TELLING_VALUE && self.far == 0 && self.near > self.other;
        let is_no_other_figure = self.misses() > self.other;
        let has_one_offset = self.offset.is_some() && is_no_other_figure;
        let is_often_right = 100 * self.right >= OFTEN_PERCENT * all && self.right >= ENOUGH_VALUES;
        if self.is_named {
            Some(Role::NamedAndWrong)
        } else if self.followed.len() < ENOUGH_VALUES {
            None
        } else if 100 * self.right >= MOSTLY_PERCENT * all {
            Some(Role::MostlyRight)
        } else if is_always_near || has_one_offset {
            Some(Role::AlwaysOff)
        } else if is_often_right && is_no_other_figure {
            Some(Role::OftenRight)
        } else {
            None
        }
    }

    fn largest_followed(&self) -> u64 {
        self.followed.iter().copied().max().unwrap_or(0)
    }
}

impl Evidence {
    /// Records `seen`, with what to report should it prove a fault.
    pub(crate) fn add(&mut self, seen: Observation, finding: impl FnOnce() -> Finding) {
        let is_full = self.slots.len() >= MAX_SLOTS;
        if is_full && !self.slots.contains_key(&seen.slot) {
            return;
        }
        let readings = self.slots.entry(seen.slot).or_default();
        let new = || Record {
            offset: seen.offset,
            other_series: seen.other_series,
            ..Record::default()
        };
        // Every slot is observed in each reading, and in their order.
        if readings.len() == seen.reading {
            readings.push(new());
        }
        readings[seen.reading].add(seen, finding);
    }

    /// Each slot, in the reading with the fewest misses.
    fn records(&self) -> impl Iterator<Item = &Record> {
        let slots = self.slots.values();
        slots.filter_map(|readings| readings.iter().min_by_key(|record| record.misses()))
    }

    /// Whether some slot follows another series in every game.
    pub(crate) fn shows_another_series(&self) -> bool {
        self.records().any(Record::follows_another_series)
    }

    /// Decides `check`, which is about each move. The slot with the strongest role has the say.
    pub(crate) fn decide(&self, check: Check, checklist: &mut Checklist) {
        Self::decide_by(self.records(), check, checklist);
    }

    /// Decides `check`, which is about a figure that closes each game. No slot accuses if another
    /// gives the right figure in as many games, whatever the words say.
    pub(crate) fn decide_closing(&self, check: Check, checklist: &mut Checklist) {
        // One small number can be right by chance.
        let is_telling =
            |record: &&Record| record.right > 1 || record.role() > Some(Role::RightSoFar);
        let always_right = self
            .records()
            .filter(|record| record.right == record.observations())
            .filter(is_telling);
        let right_games = always_right.map(|record| record.right).max().unwrap_or(0);
        let is_outweighed =
            |record: &Record| record.misses() > 0 && record.observations() <= right_games;
        let records = self.records().filter(|record| !is_outweighed(record));
        Self::decide_by(records, check, checklist);
    }

    fn decide_by<'a>(
        records: impl Iterator<Item = &'a Record>,
        check: Check,
        checklist: &mut Checklist,
    ) {
        let with_roles = records.filter_map(|record| Some((record.role()?, record)));
        let Some((role, record)) = with_roles.max_by_key(|&(role, _)| role) else {
            return;
        };
        let are_games_too_few = checklist.games <= Some(ENOUGH_VALUES as u64);
        match &record.first_miss {
            Some(finding) => checklist.add(finding.clone()),
            None if role != Role::RightSoFar => checklist.confirm(check),
            None if are_games_too_few => checklist.excuse(check),
            None => {}
        }
    }
}
