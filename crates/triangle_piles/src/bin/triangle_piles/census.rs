//! `triangle_piles census`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use cli::{
    Chart, ChartFormat, Number, Pictured, Progress, Report, Style, Threads, counted, grouped,
};
use serde::{Serialize, Serializer};
use stats::Summary;
use triangle_piles::{CardCount, Census, Cycle, Game};

use crate::arguments::parse_cards;
use crate::moves::{MOST_BARS, goal, length_of, moves_histogram, replay};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  triangle_piles census 45\n  triangle_piles census 100 --json\n  triangle_piles census 1..50 | stats --column max_moves"
)]
pub(crate) struct Options {
    /// How many cards, triangular or not; A..B gives a table from A to B
    #[arg(value_name = "N|A..B", allow_negative_numbers = true)]
    cards: String,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    pub(crate) format: ChartFormat,
}

/// A census of more partitions says first how long it will take.
const LONG: u64 = 2_000_000_000;
/// The census that is timed for that, in a few hundredths of a second.
const TIMED_CARDS: u16 = 90;
const SHOWN_CYCLES: usize = 5;
const HEADINGS: [&str; 8] = [
    "cards",
    "partitions",
    "garden_of_eden",
    "cycles",
    "longest_cycle",
    "largest_basin",
    "max_moves",
    "mean_moves",
];

#[derive(Serialize)]
#[serde(untagged)]
enum Taken {
    One(Box<Counts>),
    Table { censuses: Vec<Counts> },
}

#[derive(Serialize)]
struct Counts {
    cards: u16,
    partitions: u64,
    levels: Vec<u64>,
    max_moves: usize,
    mean_moves: Option<Number>,
    worst_start: Vec<u16>,
    cycle_lengths: Vec<usize>,
    garden_of_eden: u64,
    #[serde(rename = "cycles", serialize_with = "list_cycles")]
    census: Census,
}

#[derive(Serialize)]
struct Basin {
    positions: Vec<Vec<u16>>,
    basin: u64,
}

/// One at a time, since all the positions of thousands of cycles would take much memory.
fn list_cycles<S: Serializer>(census: &Census, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(census.cycles().iter().map(|cycle| Basin {
        positions: cycle.positions().map(|position| position.piles().to_vec()).collect(),
        basin: cycle.basin(),
    }))
}

pub(crate) fn run(Options { cards, threads, format }: &Options) -> Result<impl Pictured> {
    let advice = " for a census; sample the starts with: triangle_piles simulate N GAMES";
    let parse = |text: &str| parse_cards(text, Census::MAX_CARDS, advice).map(CardCount::get);
    let range = cards.split_once("..");
    if range.is_some() && format.svg.is_some() {
        return Err(cli::usage_error("--svg draws the census of one number of cards, not a range"));
    }
    let (from, to) = range.unwrap_or((cards, cards));
    let (from, to) = (parse(from)?, parse(to.trim_start_matches('='))?);
    ensure!(from <= to, "the range {cards} is empty; try {to}..{from}");
    let work = (from..=to).flat_map(|cards| CardCount::new(cards.into())).map(Census::size).sum();
    let pool = threads.start()?;
    if work > LONG {
        let started = Instant::now();
        let timed = pool.install(|| Census::take(TIMED_CARDS))?.partitions();
        let time = cli::duration(started.elapsed().as_secs_f64() * work as f64 / timed as f64);
        cli::note(format_args!("visiting {} partitions will take about {time}", grouped(work)));
    }
    let progress = Progress::start(work);
    let mut censuses = Vec::new();
    for cards in from..=to {
        let census = pool.install(|| Census::take_with(cards, |visited| progress.advance(visited)));
        censuses.push(Counts::new(census?));
    }
    Ok(match range {
        Some(_) => Taken::Table { censuses },
        None => Taken::One(Box::new(censuses.remove(0))),
    })
}

impl Report for Taken {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        match self {
            Self::One(counts) => {
                let text = counts.describe();
                let chart = self.chart(style.bars_beside(&text, MOST_BARS));
                write!(out, "{}\n{text}", chart.render(style))
            }
            Self::Table { censuses } => {
                write!(out, "{}", cli::table(&HEADINGS, censuses.iter().map(Counts::row)))
            }
        }
    }
}

impl Pictured for Taken {
    fn picture(&self) -> String {
        self.chart(Chart::MOST_BARS).picture()
    }
}

impl Taken {
    fn chart(&self, most_bars: usize) -> Chart {
        let Counts { cards, levels, .. } = match self {
            Self::One(counts) => counts,
            Self::Table { censuses } => &censuses[0],
        };
        let deck = counted((*cards).into(), "card");
        Chart {
            title: format!("Bulgarian solitaire: every start of {deck}"),
            command: format!("triangle_piles census {cards}"),
            ..moves_histogram(*cards, levels, "Starts", most_bars)
        }
    }
}

impl Counts {
    fn new(census: Census) -> Self {
        Self {
            cards: census.worst_start().cards().get(),
            partitions: census.partitions(),
            levels: census.levels().to_vec(),
            max_moves: census.levels().len() - 1,
            mean_moves: Summary::of_counts(census.levels()).mean().map(Number::new),
            worst_start: census.worst_start().piles().to_vec(),
            cycle_lengths: census.cycle_lengths(),
            garden_of_eden: census.gardens_of_eden(),
            census,
        }
    }

    fn rounded_mean(&self, decimals: Option<u32>) -> String {
        let summary = Summary::of_counts(&self.levels);
        summary.figures(summary.population_sd(), decimals).mean
    }

    /// The cells under [`HEADINGS`].
    fn row(&self) -> Vec<String> {
        let counts = [
            self.cards.into(),
            self.partitions,
            self.garden_of_eden,
            self.cycle_lengths.len() as u64,
            self.cycle_lengths.last().map_or(0, |&length| length as u64),
            self.census.cycles()[0].basin(),
            self.max_moves as u64,
        ];
        counts.iter().map(u64::to_string).chain([self.rounded_mean(Some(4))]).collect()
    }

    fn describe(&self) -> String {
        let Self { cards, max_moves, census, .. } = self;
        let worst = census.worst_start();
        let command = replay(&format!("--start {}", worst.join(",")), worst.cards());
        let same_lengths = self.cycle_lengths.chunk_by(usize::eq);
        let cycles = same_lengths.map(|same| format!("{} of length {}", same.len(), same[0]));
        let mut lines = vec![
            format!("Partitions of {cards}: {}", grouped(self.partitions)),
            format!("Mean moves to {}: {}", goal(*cards), self.rounded_mean(None)),
            format!("Most moves: {max_moves}, from {}", counted(self.levels[*max_moves], "start")),
            format!("A worst start ({}): {command}", length_of(&Game::play(worst.clone()))),
            format!("Cycles: {}", cli::join_with_and(cycles)),
        ];
        for cycle in census.cycles().iter().take(SHOWN_CYCLES) {
            let length = cycle.positions().len();
            let first = cycle.positions().next().expect("a cycle has a position").join(",");
            let starts = counted(cycle.basin(), "start");
            lines.push(format!("  Length {length} through {first}: from {starts}"));
        }
        if let Some(rest @ [_, ..]) = census.cycles().get(SHOWN_CYCLES..) {
            let starts = counted(rest.iter().map(Cycle::basin).sum(), "start");
            lines.push(format!("  {} more: from {starts}", rest.len()));
        }
        lines.push(format!("Gardens of Eden: {}", grouped(self.garden_of_eden)));
        lines.join("\n") + "\n"
    }
}
