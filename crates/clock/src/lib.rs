//! Clock Solitaire: play a deal, get the exact law of the result, and run experiments beside it.
//!
//! ```
//! use clock::{GameId, Rules};
//!
//! let game = Rules::STANDARD.deal(GameId { seed: 1, number: 7.try_into().unwrap() });
//! assert_eq!(game.face_down(), 15);
//! assert_eq!(Rules::STANDARD.law().fraction(0), "1/13");
//! ```

mod batches;
mod experiment;
mod game;
mod lanes;
mod law;
mod mean_bins;
mod normal;
mod rules;
mod running;
pub mod significance;

pub use batches::Batches;
pub use cards::{Card, Deck, DeckSize, GameId, GameRange, read_decks};
pub use experiment::Experiment;
pub use game::{Game, Move, Swap};
pub use law::{Law, hands_by_piles};
pub use mean_bins::{MeanBin, MeanBins};
pub use normal::Normal;
pub use rules::Rules;
pub use running::{RunningMean, RunningMeans};
