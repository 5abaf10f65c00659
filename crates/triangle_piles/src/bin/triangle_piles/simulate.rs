//! `triangle_piles simulate`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use cli::{Chart, ChartFormat, ManyGames, Number, Pictured, Report, Style, counted};
use serde::Serialize;
use stats::{Figures, Summary};
use triangle_piles::{CardCount, Game, Partition, Simulation};

use crate::arguments::parse_cards;
use crate::moves::{MOST_BARS, goal, length_of, moves_histogram, replay};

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

#[derive(Serialize)]
struct Sample<'a> {
    cards: u16,
    seed: u64,
    first: NonZeroU64,
    games: u64,
    mean: Option<Number>,
    sd: Option<Number>,
    counts: Vec<u64>,
    #[serde(skip)]
    simulation: Simulation,
    #[serde(skip)]
    options: &'a Options,
}

pub(crate) fn run(options: &Options) -> Result<impl Pictured> {
    options.format.allow(options.many.output.as_deref())?;
    let cards = parse_cards(&options.cards, CardCount::MAX, "")?;
    let simulation =
        options.many.play(|games, receive| Simulation::run_with(cards, games, receive))?;
    let summary = Summary::of_counts(&simulation.counts);
    Ok(Sample {
        cards: cards.get(),
        seed: simulation.games.first().seed,
        first: simulation.games.first().number,
        games: summary.count(),
        mean: summary.mean().map(Number::new),
        sd: summary.sample_sd().map(Number::new),
        counts: simulation.counts.clone(),
        simulation,
        options,
    })
}

impl Report for Sample<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Self { cards, seed, first, .. } = *self;
        let summary = Summary::of_counts(&self.counts);
        let Figures { mean, sd, .. } = summary.figures(summary.sample_sd(), None);
        let longest = self.simulation.longest;
        let start = Partition::random(cards, longest).map_err(io::Error::other)?;
        let text = format!(
            "Played {played} of {deck}: seed {seed}, games {first} to {last}\n\
             Mean moves to {goal}: {mean}\n\
             Standard deviation (sample, n - 1): {sd}\n\
             Most moves: {most}\n\
             Longest game ({length}): {command}\n",
            goal = goal(cards),
            played = counted(self.games, "game"),
            deck = counted(cards.into(), "card"),
            last = self.simulation.games.last().number,
            most = self.counts.len() - 1,
            command =
                replay(&format!("{cards} --seed {seed} --game {}", longest.number), start.cards()),
            length = length_of(&Game::play(start.clone())),
        );
        write!(out, "{}\n{text}", self.chart(style.bars_beside(&text, MOST_BARS)).render(style))
    }

    fn goes_to_stderr(&self) -> bool {
        self.options.many.takes_stdout()
    }
}

impl Pictured for Sample<'_> {
    fn picture(&self) -> String {
        self.chart(Chart::MOST_BARS).picture()
    }
}

impl Sample<'_> {
    fn chart(&self, most_bars: usize) -> Chart {
        let (cards, games) = (self.cards, self.simulation.games);
        let (played, deck) = (counted(games.count(), "game"), counted(cards.into(), "card"));
        Chart {
            title: format!("Bulgarian solitaire: {played} of {deck}"),
            command: format!("triangle_piles simulate {cards} {}", ManyGames::arguments(games)),
            ..moves_histogram(cards, &self.counts, "Games", most_bars)
        }
    }
}
