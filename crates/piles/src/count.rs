//! Numbers of cards: their limits, and the staircases that they make.

/// From 1 to [`MAX`](Self::MAX) cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardCount(pub(crate) u16);

impl CardCount {
    /// The most cards in a position.
    pub const MAX: u16 = 10_000;

    /// `cards`, if that is allowed.
    pub fn new(cards: u64) -> Result<Self, CardCountError> {
        Self::within(Self::MAX, cards)
    }

    /// `cards`, if that is from 1 to `most`.
    pub(crate) fn within(most: u16, cards: u64) -> Result<Self, CardCountError> {
        let is_allowed = (1..=most.into()).contains(&cards);
        if is_allowed {
            Ok(Self(cards as u16))
        } else {
            Err(CardCountError { cards, most })
        }
    }

    /// As a plain number.
    pub fn get(self) -> u16 {
        self.0
    }

    /// The triangular numbers on either side: the last that is less, and the first that is not.
    pub fn nearest_triangles(self) -> [u16; 2] {
        [self.side() - 1, self.side()].map(triangle)
    }

    /// Whether the cards make a staircase k, ..., 2, 1.
    pub fn is_triangular(self) -> bool {
        triangle(self.side()) == self.0
    }

    /// The piles of the largest staircase that the cards can fill.
    pub fn full_steps(self) -> u16 {
        self.side() - u16::from(!self.is_triangular())
    }

    /// The side of the smallest staircase with room for the cards.
    pub(crate) fn side(self) -> u16 {
        let side = (2 * self.0).isqrt();
        if triangle(side) < self.0 {
            side + 1
        } else {
            side
        }
    }
}

/// 1 + 2 + ... + `side`, for the side of a [`CardCount`].
fn triangle(side: u16) -> u16 {
    side * (side + 1) / 2
}

/// No cards, or more than the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there must be 1 to {most} cards, not {cards}")]
pub struct CardCountError {
    cards: u64,
    most: u16,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_allowed_count_lies_between_two_triangles() {
        let triangles: Vec<u16> = (0..=141).map(|side| (0..=side).sum()).collect();
        for cards in 1..=CardCount::MAX {
            let above = triangles.partition_point(|&triangle| triangle < cards);
            assert_eq!(
                CardCount(cards).nearest_triangles(),
                triangles[above - 1..=above]
            );
        }
        for cards in [0, 10_001, 32_896, u64::MAX] {
            assert!(CardCount::new(cards).is_err());
        }
    }
}
