//! `triangle_piles simulate`.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use cli::{Format, Report, Seed, Style, Threads, counted};
use serde_json::json;
use stats::{Figures, Summary};
use triangle_piles::{CardCount, Game, GameId, Partition, Simulation};

use crate::arguments::parse_cards;
use crate::wording::{length_of, moves_histogram, replay};

const EXAMPLES: &str = "\
Examples:
  triangle_piles simulate 45 1e6
  triangle_piles simulate 5050 1000 --seed 1 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// How many cards, triangular or not, up to 10,000
    #[arg(value_name = "N", allow_negative_numbers = true)]
    cards: String,
    /// How many games to play
    #[arg(value_parser = cli::parse_positive, allow_negative_numbers = true)]
    games: NonZeroU64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    pub(crate) format: Format,
}

struct Sample {
    cards: CardCount,
    counts: Vec<u64>,
    longest_id: GameId,
    longest: Game,
}

pub(crate) fn run(options: &Options) -> Result<impl Report> {
    let (cards, games) = (parse_cards(&options.cards, CardCount::MAX, "")?, options.games);
    let seed = options.seed.choose()?;
    let Simulation { counts, longest } = cli::with_progress(games.get(), |progress| {
        options
            .threads
            .run(|| Simulation::run(cards, seed, games, |played| progress.advance(played)))
    })?;
    let longest_id = GameId { seed, number: longest };
    let longest = Game::play(Partition::random(cards.get(), longest_id)?);
    Ok(Sample { cards, counts, longest_id, longest })
}

impl Report for Sample {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let (cards, GameId { seed, number }) = (self.cards.get(), self.longest_id);
        let summary = Summary::of_counts(&self.counts);
        let Figures { mean, sd, .. } = summary.figures(summary.sample_sd(), None);
        write!(
            out,
            "{histogram}\n\
             Played {played} of {deck}: seed {seed}\n\
             Mean moves to a cycle: {mean}\n\
             Standard deviation (sample, n - 1): {sd}\n\
             Most moves: {most}\n\
             Longest game ({length}): {command}\n",
            histogram = moves_histogram(&self.counts, "Games").render(style),
            played = counted(summary.count(), "game"),
            deck = counted(cards.into(), "card"),
            most = self.counts.len() - 1,
            length = length_of(&self.longest),
            command = replay(&format!("{cards} --seed {seed} --game {number}"), self.cards),
        )
    }

    fn json(&self) -> impl Display {
        let summary = Summary::of_counts(&self.counts);
        json!({
            "cards": self.cards.get(),
            "seed": self.longest_id.seed,
            "games": summary.count(),
            "mean": cli::json_number(summary.mean()),
            "sd": cli::json_number(summary.sample_sd()),
            "counts": self.counts,
        })
    }
}
