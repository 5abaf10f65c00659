//! Which printed slot, if any, follows one series of the replay.

use std::collections::BTreeMap;

use crate::checklist::{Check, Checklist, Finding};

/// A program has far fewer print statements. The limit bounds memory.
const MAX_SLOTS: usize = 10_000;
/// No unrelated number follows this many different values of the replay.
const ENOUGH_VALUES: usize = 4;

/// How a printed value compares with the replay's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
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
pub struct Observation {
    /// Equal for one place in one print statement.
    pub slot: u64,
    /// Which of several allowed conventions is assumed, such as numbering from 0.
    pub reading: usize,
    /// The replay's value.
    pub right: u64,
    /// The printed value less the replay's, for a count or a total.
    pub offset: Option<i64>,
    /// How the printed one compares.
    pub fit: Fit,
    /// Whether plain words say that this is the series.
    pub is_named: bool,
}

impl Observation {
    /// In the usual reading, with no words to name it.
    pub fn new(slot: u64, right: u64, fit: Fit) -> Self {
        Self {
            slot,
            reading: 0,
            right,
            offset: None,
            fit,
            is_named: false,
        }
    }
}

/// The observations for one requirement, pooled over all games.
#[derive(Debug, Default)]
pub struct Evidence(BTreeMap<(u64, usize), Tally>);

#[derive(Debug, Default)]
struct Tally {
    /// By [`Fit`].
    counts: [usize; 4],
    is_named: bool,
    /// The offset that every observation has had, if there is one.
    offset: Option<i64>,
    /// A few different values of the replay that the slot has followed.
    followed: Vec<u64>,
    first_miss: Option<Finding>,
}

/// What one slot shows, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// One small number can be right by chance.
    RightSoFar,
    AlwaysOff,
    AlwaysRight,
    MostlyRight,
    NamedAndWrong,
    NamedAndRight,
}

impl Tally {
    fn misses(&self) -> usize {
        self.counts[Fit::Near as usize] + self.counts[Fit::Far as usize]
    }

    fn role(&self) -> Option<Role> {
        let [right, other, near, far] = self.counts;
        let largest = self.followed.iter().copied().max().unwrap_or(0);
        let spread = largest - self.followed.iter().copied().min().unwrap_or(0);
        let is_always_near = spread >= 10 && far == 0 && near > other;
        let is_always_as_far = self.offset.is_some() && self.misses() > other;
        match (self.misses(), self.is_named) {
            (0, _) if other > 0 => None,
            (0, true) => Some(Role::NamedAndRight),
            (0, false) if self.followed.len() > 1 || largest >= 10 => Some(Role::AlwaysRight),
            (0, false) => Some(Role::RightSoFar),
            (_, true) => Some(Role::NamedAndWrong),
            _ if self.followed.len() < ENOUGH_VALUES => None,
            _ if 10 * right >= 7 * (right + other + near + far) => Some(Role::MostlyRight),
            _ => (is_always_near || is_always_as_far).then_some(Role::AlwaysOff),
        }
    }
}

impl Evidence {
    /// Records `seen`, with what to report should it prove a fault.
    pub fn add(&mut self, seen: Observation, finding: impl FnOnce() -> Finding) {
        let key = (seen.slot, seen.reading);
        if self.0.len() >= MAX_SLOTS && !self.0.contains_key(&key) {
            return;
        }
        let tally = self.0.entry(key).or_insert(Tally {
            offset: seen.offset,
            ..Tally::default()
        });
        tally.counts[seen.fit as usize] += 1;
        tally.is_named |= seen.is_named;
        tally.offset = tally.offset.filter(|_| tally.offset == seen.offset);
        let is_followed = matches!(seen.fit, Fit::Right | Fit::Near) || tally.offset.is_some();
        if is_followed && tally.followed.len() < 16 && !tally.followed.contains(&seen.right) {
            tally.followed.push(seen.right);
        }
        if matches!(seen.fit, Fit::Near | Fit::Far) {
            tally.first_miss.get_or_insert_with(finding);
        }
    }

    /// Decides `check`. Each slot is taken in the reading with the fewest misses, and the slot with
    /// the strongest role has the say.
    pub fn decide(&self, check: Check, checklist: &mut Checklist) {
        let tallies: Vec<(&(u64, usize), &Tally)> = self.0.iter().collect();
        let slots = tallies.chunk_by(|one, other| one.0.0 == other.0.0);
        let best_readings = slots.filter_map(|slot| {
            slot.iter()
                .map(|entry| entry.1)
                .min_by_key(|tally| tally.misses())
        });
        let with_roles = best_readings.filter_map(|tally| Some((tally.role()?, tally)));
        let Some((role, tally)) = with_roles.max_by_key(|&(role, _)| role) else {
            return;
        };
        match &tally.first_miss {
            Some(finding) => checklist.add(finding.clone()),
            None if role != Role::RightSoFar => checklist.confirm(check, true),
            None if checklist.games <= Some(ENOUGH_VALUES as u64) => checklist.excuse(check),
            None => {}
        }
    }
}
