//! Playing cards and the ways to write them, decks, and the seeded randomness of both games.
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
mod halves;
mod listing;
mod notation;
mod random;
mod range;
mod result_lines;
mod rounds;

pub use card::{Card, Rank, Suit};
pub use deck::{Deck, DeckSize};
pub use listing::{ParseDecksError, read_decks};
pub use notation::{Named, Notation, ParseCardError};
pub use random::{GameId, Generator, MIXING_ROUNDS, fresh_seed};
pub use range::GameRange;
pub use result_lines::GameResult;
pub use rounds::{Receiver, Rounds, until_error};
