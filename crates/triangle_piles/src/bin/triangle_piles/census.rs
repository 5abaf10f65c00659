//! `triangle_piles census`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use cli::{Format, Report, Style, Threads, counted, grouped};
use serde_json::json;
use stats::Summary;
use triangle_piles::{Census, Game};

use crate::arguments::parse_cards;
use crate::wording::{length_of, moves_histogram, replay};

#[derive(Args)]
#[command(after_help = "Examples:\n  triangle_piles census 45\n  triangle_piles census 100 --json")]
pub(crate) struct Options {
    /// How many cards, triangular or not
    #[arg(value_name = "N", allow_negative_numbers = true)]
    cards: String,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    pub(crate) format: Format,
}

struct Taken(Census);

pub(crate) fn run(options: &Options) -> Result<impl Report> {
    let advice = " for a census; sample the starts with: triangle_piles simulate N GAMES";
    let cards = parse_cards(&options.cards, Census::MAX_CARDS, advice)?;
    let census = cli::with_progress(Census::work(cards), |progress| {
        options.threads.run(|| Census::take_with(cards.get(), |visited| progress.advance(visited)))
    })??;
    Ok(Taken(census))
}

impl Report for Taken {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let (levels, worst_start) = (self.0.levels(), self.0.worst_start());
        let (summary, max_moves) = (Summary::of_counts(levels), levels.len() - 1);
        let cycles = self
            .0
            .cycle_lengths()
            .chunk_by(usize::eq)
            .map(|same| format!("{} of length {}", same.len(), same[0]));
        write!(
            out,
            "{histogram}\n\
             Partitions of {cards}: {partitions}\n\
             Mean moves to a cycle: {mean}\n\
             Most moves: {max_moves}, from {worst_starts}\n\
             A worst start ({length}): {command}\n\
             Cycles: {cycles}\n\
             Gardens of Eden: {gardens}\n",
            histogram = moves_histogram(levels, "Starts").render(style),
            cards = worst_start.cards().get(),
            partitions = grouped(summary.count()),
            mean = summary.figures(summary.population_sd(), None).mean,
            worst_starts = counted(levels[max_moves], "start"),
            command = replay(&format!("--start {}", worst_start.join(",")), worst_start.cards()),
            length = length_of(&Game::play(worst_start.clone())),
            cycles = cli::join_with_and(cycles),
            gardens = grouped(self.0.gardens_of_eden()),
        )
    }

    fn json(&self) -> impl Display {
        let census = &self.0;
        json!({
            "cards": census.worst_start().cards().get(),
            "partitions": census.partitions(),
            "levels": census.levels(),
            "max_moves": census.levels().len() - 1,
            "mean_moves": cli::json_number(Summary::of_counts(census.levels()).mean()),
            "worst_start": census.worst_start().piles(),
            "cycle_lengths": census.cycle_lengths(),
            "garden_of_eden": census.gardens_of_eden(),
        })
    }
}
