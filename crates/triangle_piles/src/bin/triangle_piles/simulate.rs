//! `triangle_piles simulate`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use cli::{Chart, ChartFormat, Charted, ManyGames, Report, Style, counted};
use serde_json::json;
use stats::{Figures, Summary};
use triangle_piles::{CardCount, Game, GameId, Partition, Simulation};

use crate::arguments::parse_cards;
use crate::wording::{MOST_BARS, length_of, moves_histogram, replay};

const EXAMPLES: &str = "\
Examples:
  triangle_piles simulate 45 1e6
  triangle_piles simulate 5050 1000 --seed 1 --first 1001 -o moves.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// How many cards, triangular or not, up to 10,000
    #[arg(value_name = "N", allow_negative_numbers = true)]
    cards: String,
    #[command(flatten)]
    many: ManyGames,
    #[command(flatten)]
    pub(crate) format: ChartFormat,
}

struct Sample<'a> {
    options: &'a Options,
    cards: CardCount,
    simulation: Simulation,
    longest: Game,
}

pub(crate) fn run(options: &Options) -> Result<impl Charted> {
    options.format.allow(options.many.output.as_deref())?;
    let cards = parse_cards(&options.cards, CardCount::MAX, "")?;
    let simulation = options.many.play(|games, receive| Simulation::run(cards, games, receive))?;
    let longest = Game::play(Partition::random(cards.get(), simulation.longest)?);
    Ok(Sample { options, cards, simulation, longest })
}

impl Report for Sample<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let (cards, GameId { seed, number }) = (self.cards.get(), self.simulation.longest);
        let summary = Summary::of_counts(&self.simulation.counts);
        let Figures { mean, sd, .. } = summary.figures(summary.sample_sd(), None);
        let text = format!(
            "Played {played} of {deck}: seed {seed}, games {first} to {last}\n\
             Mean moves to a cycle: {mean}\n\
             Standard deviation (sample, n - 1): {sd}\n\
             Most moves: {most}\n\
             Longest game ({length}): {command}\n",
            played = counted(summary.count(), "game"),
            deck = counted(cards.into(), "card"),
            first = self.simulation.games.first().number,
            last = self.simulation.games.last().number,
            most = self.simulation.counts.len() - 1,
            length = length_of(&self.longest),
            command = replay(&format!("{cards} --seed {seed} --game {number}"), self.cards),
        );
        write!(out, "{}\n{text}", self.chart(style.bars_beside(&text, MOST_BARS)).render(style))
    }

    fn json(&self) -> impl Display {
        let summary = Summary::of_counts(&self.simulation.counts);
        json!({
            "cards": self.cards.get(),
            "seed": self.simulation.longest.seed,
        "first": self.simulation.games.first().number,
            "games": summary.count(),
            "mean": cli::json_number(summary.mean()),
            "sd": cli::json_number(summary.sample_sd()),
            "counts": self.simulation.counts,
        })
    }

    fn is_aside(&self) -> bool {
        self.options.many.takes_stdout()
    }
}

impl Charted for Sample<'_> {
    fn chart(&self, most_bars: usize) -> Chart {
        let (cards, games) = (self.cards.get(), self.simulation.games);
        Chart {
            title: format!(
                "Bulgarian solitaire: {} of {}",
                counted(games.count(), "game"),
                counted(cards.into(), "card")
            ),
            legend: ["Games played", ""],
            command: format!("triangle_piles simulate {cards} {}", ManyGames::arguments(games)),
            ..moves_histogram(&self.simulation.counts, "Games", most_bars)
        }
    }
}
