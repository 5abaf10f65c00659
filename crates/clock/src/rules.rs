//! Which game is played. All that differs between variants is decided here.

use cards::{Deck, DeckSize, GameId};
use fearless_simd::Level;

use crate::game::Game;
use crate::lanes;
use crate::law::Law;

/// A variant of the game, with its deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    size: DeckSize,
    has_second_chance: bool,
}

impl Rules {
    /// The usual game, with 52 cards.
    pub const STANDARD: Self = Self::new(DeckSize::FULL);

    /// The usual game with a deck of `size`, whose highest rank takes the centre.
    pub const fn new(size: DeckSize) -> Self {
        Self {
            size,
            has_second_chance: false,
        }
    }

    /// The variant known as Watch. Once a game, the last king is swapped with the bottom card of
    /// the pile that has the most cards face down, the lowest-numbered on a tie.
    pub const fn with_second_chance(self) -> Self {
        Self {
            has_second_chance: true,
            ..self
        }
    }

    /// Whether this is that variant.
    pub const fn has_second_chance(self) -> bool {
        self.has_second_chance
    }

    /// The size of the deck.
    pub const fn size(self) -> DeckSize {
        self.size
    }

    /// Shuffles the deck of game `id`, deals it and plays it.
    pub fn deal(self, id: GameId) -> Game {
        Game::play(&Deck::shuffled(self.size, id), self.has_second_chance)
    }

    /// Deals and plays `deck`. `None` if it is of another size, or partly dealt.
    pub fn play(self, deck: &Deck) -> Option<Game> {
        (deck.size() == self.size && deck.cards().len() == self.size.cards())
            .then(|| Game::play(deck, self.has_second_chance))
    }

    /// The exact distribution of the result.
    pub fn law(self) -> Law {
        if self.has_second_chance {
            Law::with_second_chance(self.size)
        } else {
            Law::of(self.size)
        }
    }

    /// The most cards that a game can leave face down.
    pub const fn most_face_down(self) -> usize {
        // The kings are turned first, and with a second chance then all of one other rank.
        self.size.cards() - self.size.suits() * (1 + self.has_second_chance as usize)
    }

    /// Fills `results` with those of the games from `first` on.
    pub(crate) fn fill(self, level: Level, first: GameId, results: &mut [u8]) {
        // The vector code knows these rules alone, so any other variant is played plainly.
        if self == Self::STANDARD && !level.is_fallback() {
            return lanes::play(level, first, results);
        }
        for (result, offset) in results.iter_mut().zip(0..) {
            let id = GameId {
                number: first.number.saturating_add(offset),
                ..first
            };
            *result = self.deal(id).face_down() as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use cards::GameRange;

    use super::*;

    #[test]
    fn every_instruction_set_plays_the_plain_games() {
        for (seed, first, count) in [
            (1, 1, 30_001),
            (0, 1, 1),
            (u64::MAX, (1 << 32) - 37, 200),
            (1 << 40, u64::MAX - 98, 99),
        ] {
            let rules = Rules::STANDARD;
            let games = GameRange::new(seed, first, count).unwrap();
            let plain: Vec<u8> = (0..count)
                .map(|at| rules.deal(games.at(at)).face_down() as u8)
                .collect();
            for level in testing::instruction_sets() {
                let mut fast = vec![99; count as usize];
                rules.fill(level, games.first(), &mut fast);
                assert!(fast == plain, "{level:?}, seed {seed}");
            }
        }
    }

    #[test]
    fn only_a_whole_deck_of_the_right_size_is_played() {
        let mut deck = Deck::ordered(DeckSize::FULL);
        let game = Rules::STANDARD.play(&deck).unwrap();
        assert_eq!(
            [0, 13, 14, usize::MAX].map(|pile| game.pile(pile).len()),
            [0, 4, 0, 0]
        );
        assert!(
            Rules::new(DeckSize::new(12, 4).unwrap())
                .play(&deck)
                .is_none()
        );
        deck.deal();
        assert!(Rules::STANDARD.play(&deck).is_none());
    }
}
