//! One game, played plainly until a position would repeat.

use std::collections::HashMap;

use crate::partition::Partition;

/// A finished game.
#[derive(Clone, Debug)]
pub struct Game {
    positions: Vec<Partition>,
    moves: usize,
}

impl Game {
    /// Plays from `start` until a position would repeat.
    pub fn play(start: Partition) -> Self {
        let mut seen = HashMap::new();
        let mut positions = Vec::new();
        let mut position = start;
        while !seen.contains_key(&position) {
            seen.insert(position.clone(), positions.len());
            positions.push(position.clone());
            position.advance();
        }
        Self {
            positions,
            moves: seen[&position],
        }
    }

    /// Each distinct position, in order. For a triangular number the last is the staircase.
    pub fn positions(&self) -> &[Partition] {
        &self.positions
    }

    /// The moves until the first position on the cycle.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The positions that repeat for ever.
    pub fn cycle(&self) -> &[Partition] {
        &self.positions[self.moves..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::CardCount;

    #[test]
    fn every_start_up_to_28_cards_reaches_the_staircase_in_time() {
        for side in 1..=7 {
            let games: Vec<Game> = Partition::all(CardCount((1..=side).sum()))
                .map(Game::play)
                .collect();
            assert!(
                games
                    .iter()
                    .all(|game| game.cycle() == [Partition::sorted(1..=side)])
            );
            assert_eq!(
                games.iter().map(|game| game.moves).max(),
                Some(usize::from(side * (side - 1)))
            );
        }
    }
}
