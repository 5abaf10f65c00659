//! Clock Solitaire: play a deal, get the exact law of the result, and run experiments beside it.
//!
//! ```
//! use clock_solitaire::{GameId, Rules};
//!
//! let game = Rules::STANDARD.deal(GameId { seed: 1, number: 7.try_into().unwrap() });
//! assert_eq!(game.face_down(), 15);
//! assert_eq!(Rules::STANDARD.law().fraction(0), "1/13");
//! ```

mod batches;
pub mod check;
#[cfg(feature = "cli")]
mod exercise;
mod experiment;
mod game;
mod lanes;
mod law;
mod listing;
mod rules;
mod running;
mod significance;
mod verify;

pub use batches::Batches;
pub use cards::{Card, Deck, DeckSize, GameId, GameRange};
pub use experiment::Experiment;
pub use game::{Game, Move, Swap};
pub use law::Law;
pub use listing::{ParseDecksError, read_decks};
pub use rules::Rules;
pub use running::{RunningMean, RunningMeans};
pub use significance::Z_95;
