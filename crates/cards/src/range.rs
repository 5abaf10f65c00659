//! Consecutive games of one seed.

use std::num::NonZeroU64;

use crate::random::GameId;

/// One or more consecutive games of a seed.
///
/// ```
/// let games = cards::GameRange::new(7, 11, 10).unwrap();
/// assert_eq!((games.first().number.get(), games.last().number.get()), (11, 20));
/// assert_eq!(cards::GameRange::new(7, u64::MAX, 2), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameRange {
    first: GameId,
    last: NonZeroU64,
}

impl GameRange {
    /// `count` games of `seed` from game `first`. `None` if either is 0, or if the games would run
    /// past the last number.
    pub fn new(seed: u64, first: u64, count: u64) -> Option<Self> {
        let number = NonZeroU64::new(first)?;
        Some(Self {
            first: GameId { seed, number },
            last: number.checked_add(count.checked_sub(1)?)?,
        })
    }

    /// How many games there are.
    pub fn count(self) -> u64 {
        self.last.get() - self.first.number.get() + 1
    }

    /// The first game.
    pub fn first(self) -> GameId {
        self.first
    }

    /// The last game.
    pub fn last(self) -> GameId {
        GameId {
            number: self.last,
            ..self.first
        }
    }

    /// The game that comes `offset` after the first, or the last game if there are fewer.
    pub fn at(self, offset: u64) -> GameId {
        GameId {
            number: self.first.number.saturating_add(offset).min(self.last),
            ..self.first
        }
    }
}
