//! One game, played plainly until a position would repeat.

use std::collections::HashMap;

use crate::partition::Partition;

pub(crate) struct Game {
    /// Each distinct position, in order. For a triangular number the last is the staircase.
    pub(crate) positions: Vec<Partition>,
    /// The moves until the first position on the cycle.
    pub(crate) moves: usize,
}

impl Game {
    pub(crate) fn play(start: Partition) -> Self {
        let mut seen = HashMap::new();
        let mut positions = Vec::new();
        let mut position = start;
        while !seen.contains_key(&position) {
            seen.insert(position.clone(), positions.len());
            positions.push(position.clone());
            position.advance();
        }
        Self { positions, moves: seen[&position] }
    }

    pub(crate) fn cycle(&self) -> &[Partition] {
        &self.positions[self.moves..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::partition::triangle;

    #[test]
    fn every_start_up_to_28_cards_reaches_the_staircase_in_time() {
        for side in 1..=7 {
            let games: Vec<Game> = Partition::all(triangle(side)).map(Game::play).collect();
            assert!(games.iter().all(|game| game.cycle() == [Partition::new(1..=side)]));
            assert_eq!(
                games.iter().map(|game| game.moves).max(),
                Some(usize::from(side * (side - 1)))
            );
        }
    }
}
