//! What both `simulate` subcommands take and do: a range of games, threads, progress and `-o`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, bail};
use cards::{GameId, GameRange, GameResult};
use clap::Args;

use super::count::parse_positive;
use super::games::{Seed, Threads};
use crate::io::content::Content;
use crate::io::json::Json;
use crate::io::output::OutputFile;
use crate::io::progress::Progress;

/// `GAMES`, and the `--seed`, `--first`, `--threads` and `-o` flags.
#[derive(Args, Debug)]
pub struct ManyGames {
    /// How many games to play
    #[arg(value_parser = parse_positive, allow_negative_numbers = true)]
    pub games: NonZeroU64,
    #[command(flatten)]
    seed: Seed,
    /// The number of the first game
    #[arg(long, value_name = "I", default_value = "1", value_parser = parse_positive)]
    #[arg(allow_negative_numbers = true)]
    first: NonZeroU64,
    #[command(flatten)]
    threads: Threads,
    /// Also write each game's result, one a line; with -, the report goes to stderr
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl ManyGames {
    /// Runs `play`, which hands the games' results, in order, to the function that it is given.
    pub fn play<T: Send, R: GameResult>(
        &self,
        play: impl FnOnce(GameRange, &mut dyn FnMut(&[R]) -> Result<()>) -> Result<T> + Send,
    ) -> Result<T> {
        let games = self.games.get();
        let first = self.first.get();
        let Some(range) = GameRange::new(self.seed.choose()?, first, games) else {
            bail!(
                "{games} games from --first {first} run past the last game number, {}",
                u64::MAX
            );
        };
        let mut file = self
            .output
            .as_deref()
            .map(|path| OutputFile::for_long_job(path, Content::Results))
            .transpose()?;
        let progress = Progress::start(games);
        let mut receive = |results: &[R]| {
            progress.advance(results.len() as u64);
            file.as_mut()
                .map_or(Ok(()), |file| write_results(file, results))
        };
        let outcome = self
            .threads
            .start()?
            .install(|| play(range, &mut receive))?;
        file.map_or(Ok(()), OutputFile::finish)?;
        Ok(outcome)
    }

    /// The arguments that play `games` again.
    pub fn arguments(games: GameRange) -> String {
        let GameId { seed, number } = games.first();
        let first = if number.get() == 1 {
            String::new()
        } else {
            format!(" --first {number}")
        };
        format!("{} --seed {seed}{first}", games.count())
    }

    /// The keys that name `games`.
    pub fn json(games: GameRange) -> Json {
        let GameId { seed, number } = games.first();
        Json::default()
            .with("seed", seed)
            .with("first", number)
            .with("games", games.count())
    }

    /// Which `games` they are, in words.
    pub fn describe(games: GameRange) -> String {
        let GameId { seed, number } = games.first();
        format!("seed {seed}, games {number} to {}", games.last().number)
    }
}

fn write_results<R: GameResult>(file: &mut OutputFile, results: &[R]) -> Result<()> {
    const RESULTS_A_WRITE: usize = 1 << 16;
    let mut chunks = results.chunks(RESULTS_A_WRITE);
    chunks.try_for_each(|chunk| file.write(&R::lines(chunk)))
}
