//! The flags that choose random games, and the threads that play them.

use std::num::{NonZeroU64, NonZeroUsize};
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use cards::GameId;
use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::count::{count_within, parse_count, parse_positive};

/// The `--seed` flag.
#[derive(Args, Debug)]
pub(crate) struct Seed {
    /// The seed of the random games [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or else a fresh one at each call.
    pub(crate) fn choose(&self) -> Result<u64> {
        Ok(self.seed.map_or_else(cards::fresh_seed, Ok)?)
    }
}

/// The `--seed` and `--game` flags.
#[derive(Args, Debug)]
pub struct OneGame {
    #[command(flatten)]
    seed: Seed,
    /// Which of the seed's games to play [default: 1]
    #[arg(long, value_name = "I", requires = "seed", value_parser = parse_positive)]
    #[arg(allow_negative_numbers = true)]
    game: Option<NonZeroU64>,
}

impl OneGame {
    /// The game asked for, or else a fresh one at each call.
    pub fn choose(&self) -> Result<GameId> {
        Ok(GameId {
            seed: self.seed.choose()?,
            number: self.game.unwrap_or(NonZeroU64::MIN),
        })
    }

    /// Whether the user left the seed to chance.
    pub fn is_fresh(&self) -> bool {
        self.seed.seed.is_none()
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
        let cores = || available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or_else(cores, |threads| threads as usize);
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        builder
            .build()
            .context("cannot start the threads; try a smaller --threads")
    }
}
