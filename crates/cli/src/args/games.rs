//! The flags that choose random games, and the threads that play them.

use std::num::NonZeroU64;

use anyhow::{Context, Result};
use cards::GameId;
use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::count::{count_within, parse_count, parse_positive};

/// The `--seed` and `--game` flags.
#[derive(Args, Debug)]
pub struct OneGame {
    /// The seed of the random games [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Which of the seed's games to play [default: 1]
    #[arg(long, value_name = "I", requires = "seed", value_parser = parse_positive)]
    #[arg(allow_negative_numbers = true)]
    game: Option<NonZeroU64>,
}

impl OneGame {
    /// The game asked for, or else a fresh one at each call.
    pub fn choose(&self) -> Result<GameId> {
        let seed = self.seed.map_or_else(cards::fresh_seed, Ok)?;
        Ok(GameId { seed, number: self.game.unwrap_or(NonZeroU64::MIN) })
    }
}

/// The `--threads` flag.
#[derive(Args, Debug)]
pub struct Threads {
    /// Threads to use, up to 256 [default: one a core]
    #[arg(long, value_name = "T", value_parser = count_within(1..=256))]
    #[arg(allow_negative_numbers = true)]
    threads: Option<u64>,
}

impl Threads {
    /// Starts that many. They are used for all that runs in the pool's `install`.
    pub fn start(&self) -> Result<ThreadPool> {
        // To rayon, 0 is one a core.
        let builder = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize);
        builder.build().context("cannot start the threads; try a smaller --threads")
    }
}
