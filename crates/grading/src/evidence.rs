//! Which printed slot, if any, follows one series of the replay.

use std::collections::BTreeMap;

use crate::checklist::{Checklist, Finding};

/// A program has far fewer print statements. The limit bounds memory.
const MAX_SLOTS: usize = 10_000;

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
pub struct Sighting {
    /// Equal for one place in one print statement.
    pub slot: u64,
    /// Which of several allowed conventions is assumed, such as numbering from 0.
    pub reading: usize,
    /// The replay's value.
    pub right: u64,
    /// How the printed one compares.
    pub fit: Fit,
    /// Whether plain words say that this is the series.
    pub is_named: bool,
}

/// The sightings for one requirement, pooled over all games.
#[derive(Debug, Default)]
pub struct Evidence(BTreeMap<(u64, usize), Tally>);

#[derive(Debug, Default)]
struct Tally {
    /// By [`Fit`].
    counts: [usize; 4],
    is_named: bool,
    /// A few different values of the replay that the slot has met or nearly met.
    followed: Vec<u64>,
    first_miss: Option<Finding>,
}

/// What one slot shows, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    AlwaysNear,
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
        let is_varied = self.followed.len() >= 4;
        match (self.misses(), self.is_named) {
            (0, _) if other > 0 => None,
            (0, true) => Some(Role::NamedAndRight),
            // One small number can be right by chance.
            (0, false) => (self.followed.len() > 1 || largest >= 10).then_some(Role::AlwaysRight),
            (_, true) => Some(Role::NamedAndWrong),
            _ if is_varied && 10 * right >= 7 * (right + other + near + far) => {
                Some(Role::MostlyRight)
            }
            _ => {
                (is_varied && spread >= 10 && far == 0 && near > other).then_some(Role::AlwaysNear)
            }
        }
    }
}

impl Evidence {
    /// Records `sighting`, with what to report should it prove a fault.
    pub fn add(&mut self, sighting: Sighting, finding: impl FnOnce() -> Finding) {
        let key = (sighting.slot, sighting.reading);
        if self.0.len() >= MAX_SLOTS && !self.0.contains_key(&key) {
            return;
        }
        let tally = self.0.entry(key).or_default();
        tally.counts[sighting.fit as usize] += 1;
        tally.is_named |= sighting.is_named;
        let is_followed = matches!(sighting.fit, Fit::Right | Fit::Near);
        if is_followed && tally.followed.len() < 16 && !tally.followed.contains(&sighting.right) {
            tally.followed.push(sighting.right);
        }
        if matches!(sighting.fit, Fit::Near | Fit::Far) {
            tally.first_miss.get_or_insert_with(finding);
        }
    }

    /// Decides the requirement `name`: each slot gets its kindest reading, and the slot with the
    /// strongest role has the say.
    pub fn settle(&self, name: &str, checklist: &mut Checklist) {
        let tallies: Vec<(&(u64, usize), &Tally)> = self.0.iter().collect();
        let slots = tallies.chunk_by(|one, other| one.0.0 == other.0.0);
        let kindest = slots
            .filter_map(|slot| slot.iter().map(|entry| entry.1).min_by_key(|tally| tally.misses()));
        let with_roles = kindest.filter_map(|tally| Some((tally.role()?, tally)));
        let Some((_, tally)) = with_roles.max_by_key(|&(role, _)| role) else { return };
        match &tally.first_miss {
            Some(finding) => checklist.reject(name, finding.clone()),
            None => checklist.confirm(name, true),
        }
    }
}
