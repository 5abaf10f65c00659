//! Playing cards, decks, and the seeded randomness of both games.
//!
//! A shuffle depends on a [`GameId`] alone, and never changes between releases. The recipe is in
//! `docs/seeds.md`.
//!
//! ```
//! use cards::{Deck, DeckSize, GameId};
//!
//! let id = GameId { seed: 1, number: 1.try_into().unwrap() };
//! let mut deck = Deck::shuffled(DeckSize::FULL, id);
//! assert_eq!(deck, Deck::shuffled(DeckSize::FULL, id));
//! assert_eq!(std::iter::from_fn(|| deck.deal()).count(), 52);
//! ```

mod card;
mod deck;
mod random;
mod range;
mod rounds;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deck::{Deck, DeckSize};
pub use random::{GameId, Generator, MIXING_ROUNDS, fresh_seed};
pub use range::GameRange;
pub use rounds::Rounds;
