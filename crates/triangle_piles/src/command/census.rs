//! `triangle_piles census`.

use anyhow::Result;
use clap::Args;
use cli::{Threads, counted, grouped};
use num_traits::ToPrimitive;
use serde_json::json;
use stats::Summary;

use super::{length_of, moves_histogram, parse_cards, replay};
use crate::census::{Census, MAX_CARDS, census};
use crate::game::Game;
use crate::sampler::partition_numbers;

#[derive(Args)]
#[command(after_help = "Examples:\n  triangle_piles census 45\n  triangle_piles census 100 --json")]
pub(super) struct Options {
    /// How many cards, triangular or not
    #[arg(value_name = "N", allow_negative_numbers = true)]
    cards: String,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let advice = " for a census; sample the starts with: triangle_piles simulate N GAMES";
    let cards = parse_cards(&options.cards, MAX_CARDS, advice)?;
    // The formula only sizes the progress bar.
    let expected = partition_numbers(cards)[usize::from(cards)].to_u64().unwrap_or(u64::MAX);
    let Census { levels, worst_start, cycle_lengths, gardens } =
        cli::with_progress(expected, |progress| {
            options.threads.run(|| census(cards, |visited| progress.advance(visited)))
        })?;
    let summary = Summary::of_counts(&levels);
    let max_moves = levels.len() - 1;
    if options.json {
        let object = json!({
            "cards": cards,
            "partitions": summary.count(),
            "levels": levels,
            "max_moves": max_moves,
            "mean_moves": cli::json_number(summary.mean()),
            "worst_start": worst_start.piles(),
            "cycle_lengths": cycle_lengths,
            "garden_of_eden": gardens,
        });
        return cli::print(format_args!("{object}\n"));
    }
    let cycles = cycle_lengths
        .chunk_by(usize::eq)
        .map(|same| format!("{} of length {}", same.len(), same[0]));
    cli::print(format_args!(
        "{histogram}\n\
         Partitions of {cards}: {partitions}\n\
         Mean moves to a cycle: {mean}\n\
         Most moves: {max_moves}, from {worst_starts}\n\
         A worst start ({length}): {command}\n\
         Cycles: {cycles}\n\
         Gardens of Eden: {gardens}\n",
        histogram = moves_histogram(&levels, "Starts"),
        partitions = grouped(summary.count()),
        mean = summary.figures(summary.population_sd(), None).mean,
        worst_starts = counted(levels[max_moves], "start"),
        command = replay(&format!("--start {}", worst_start.join(",")), cards),
        length = length_of(&Game::play(worst_start)),
        cycles = cli::join_with_and(cycles),
        gardens = grouped(gardens),
    ))
}
