//! What both `simulate` subcommands take and do: a range of games, threads, progress and `-o`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, bail};
use cards::{GameId, GameRange};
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
    pub fn play<T: Send, R: Copy + Into<usize>>(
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

/// So many results are written at once.
const RESULTS_A_WRITE: usize = 1 << 16;
/// No result's line is longer than a machine word.
const WORD: usize = 8;

/// The line of one result, padded to a word.
#[derive(Clone, Copy)]
struct Line {
    word: [u8; WORD],
    length: usize,
}

impl Line {
    fn of(result: usize) -> Self {
        let text = format!("{result}\n");
        let mut word = [0; WORD];
        word[..text.len()].copy_from_slice(text.as_bytes());
        Self {
            word,
            length: text.len(),
        }
    }
}

/// Each line is copied from a table in one word, since no branch could predict its length.
fn write_results<R: Copy + Into<usize>>(file: &mut OutputFile, results: &[R]) -> Result<()> {
    let largest = results
        .iter()
        .fold(0, |largest, &result| result.into().max(largest));
    let lines: Vec<Line> = (0..=largest).map(Line::of).collect();
    let mut text = vec![0; WORD * RESULTS_A_WRITE];
    for results in results.chunks(RESULTS_A_WRITE) {
        let mut end = 0;
        for &result in results {
            let line = lines[result.into()];
            text[end..end + WORD].copy_from_slice(&line.word);
            end += line.length;
        }
        file.write(&text[..end])?;
    }
    Ok(())
}
