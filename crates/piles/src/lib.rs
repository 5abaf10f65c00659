//! Bulgarian solitaire: each move takes one card from every pile to form a new pile.
//!
//! ```
//! use piles::{Census, Game, Partition};
//!
//! let game = Game::play(Partition::new([8, 2]).unwrap());
//! assert_eq!((game.moves(), game.cycle()[0].piles()), (4, &[4, 3, 2, 1][..]));
//! assert_eq!(Census::take(10).unwrap().partitions(), 42);
//! ```

mod census;
mod count;
mod game;
mod partition;
mod rules;
mod sampler;
mod simulation;
mod theory;

pub use cards::{GameId, GameRange};
pub use census::{Census, Cycle};
pub use count::{CardCount, CardCountError};
pub use game::Game;
pub use partition::Partition;
pub use rules::Rules;
pub use simulation::Simulation;
pub use theory::Theory;
