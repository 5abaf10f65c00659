//! `triangle_piles simulate`.

use std::num::NonZeroU64;

use anyhow::Result;
use cards::GameId;
use clap::Args;
use cli::{Seed, Threads, counted};
use serde_json::json;
use stats::{Figures, Summary};

use super::{MAX_CARDS, length_of, moves_histogram, parse_cards, replay};
use crate::game::Game;
use crate::sampler::Sampler;
use crate::simulation::{Tally, simulate};

const EXAMPLES: &str = "\
Examples:
  triangle_piles simulate 45 1e6
  triangle_piles simulate 5050 1000 --seed 1 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let (cards, games) = (parse_cards(&options.cards, MAX_CARDS, "")?, options.games);
    let seed = options.seed.choose()?;
    let sampler = Sampler::new(cards);
    let Tally { counts, longest } = cli::with_progress(games.get(), |progress| {
        options.threads.run(|| simulate(&sampler, seed, games, |played| progress.advance(played)))
    })?;
    let summary = Summary::of_counts(&counts);
    if options.json {
        let object = json!({
            "cards": cards,
            "seed": seed,
            "games": games,
            "mean": cli::json_number(summary.mean()),
            "sd": cli::json_number(summary.sample_sd()),
            "counts": counts,
        });
        return cli::print(format_args!("{object}\n"));
    }
    let Figures { mean, sd, .. } = summary.figures(summary.sample_sd(), None);
    cli::print(format_args!(
        "{histogram}\n\
         Played {played} of {deck}: seed {seed}\n\
         Mean moves to a cycle: {mean}\n\
         Standard deviation (sample, n - 1): {sd}\n\
         Most moves: {most}\n\
         Longest game ({length}): {command}\n",
        histogram = moves_histogram(&counts, "Games"),
        played = counted(games.get(), "game"),
        deck = counted(cards.into(), "card"),
        most = counts.len() - 1,
        length = length_of(&Game::play(sampler.start(GameId { seed, number: longest }))),
        command = replay(&format!("{cards} --seed {seed} --game {longest}"), cards),
    ))
}
