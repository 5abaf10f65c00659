//! The flags that choose random games, and the threads that play them.

use std::num::{NonZeroU64, NonZeroUsize};
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use cards::GameId;
use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::count::{at_most, parse_count, parse_positive};

const MAX_THREADS: u64 = 256;

/// The `--seed` flag.
#[derive(Args, Debug)]
pub struct Seed {
    /// The seed of the random games [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or else a fresh one at each call.
    pub fn choose(&self) -> Result<u64> {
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
        Ok(GameId { seed: self.seed.choose()?, number: self.game.unwrap_or(NonZeroU64::MIN) })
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
    #[arg(long, value_name = "T", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl Threads {
    /// Starts that many. They are used for all that runs in the pool's `install`.
    pub fn start(&self) -> Result<ThreadPool> {
        let cores = || available_parallelism().map_or(1, NonZeroUsize::get);
        let builder = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or_else(cores));
        builder.build().context("cannot start the threads; try a smaller --threads")
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    Ok(at_most(MAX_THREADS, parse_positive(text)?.get())? as usize)
}
