//! `triangle_piles census`.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use cli::{Chart, ChartFormat, Charted, Report, Style, Threads, counted, grouped};
use serde_json::json;
use stats::Summary;
use triangle_piles::{CardCount, Census, Cycle, Game};

use crate::arguments::parse_cards;
use crate::wording::{MOST_BARS, length_of, moves_histogram, replay};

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

enum Taken {
    One(Census),
    Table(Vec<Census>),
}

pub(crate) fn run(Options { cards, threads, format }: &Options) -> Result<impl Charted> {
    let advice = " for a census; sample the starts with: triangle_piles simulate N GAMES";
    let parse = |text: &str| parse_cards(text, Census::MAX_CARDS, advice).map(CardCount::get);
    let range = cards.split_once("..");
    if range.is_some() && format.svg.is_some() {
        return Err(cli::usage_error("--svg draws the census of one number of cards, not a range"));
    }
    let (from, to) = range.unwrap_or((cards, cards));
    let (from, to) = (parse(from)?, parse(to.trim_start_matches('='))?);
    ensure!(from <= to, "the range {cards} is empty; try {to}..{from}");
    let work = (from..=to).map(Census::work).sum();
    if work > LONG {
        let started = Instant::now();
        let timed = threads.run(|| Census::take(TIMED_CARDS))??.partitions();
        let seconds = started.elapsed().as_secs_f64() * work as f64 / timed as f64;
        cli::note(format_args!(
            "visiting {} partitions will take about {}",
            grouped(work),
            cli::duration(seconds)
        ));
    }
    let mut all: Vec<Census> = cli::with_progress(work, |progress| {
        let take = |cards| Census::take_with(cards, |visited| progress.advance(visited));
        threads.run(|| (from..=to).map(take).collect::<Result<_, _>>())
    })??;
    Ok(if range.is_some() { Taken::Table(all) } else { Taken::One(all.remove(0)) })
}

impl Report for Taken {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        match self {
            Self::One(census) => {
                let text = describe(census);
                write!(
                    out,
                    "{}\n{text}",
                    self.chart(style.bars_beside(&text, MOST_BARS)).render(style)
                )
            }
            Self::Table(all) => {
                let headings = [
                    "cards",
                    "partitions",
                    "garden_of_eden",
                    "cycles",
                    "longest_cycle",
                    "largest_basin",
                    "max_moves",
                    "mean_moves",
                ];
                write!(out, "{}", cli::table(&headings, all.iter().map(row)))
            }
        }
    }

    fn json(&self) -> impl Display {
        match self {
            Self::One(census) => json_text(census),
            Self::Table(all) => format!(
                r#"{{"censuses":[{}]}}"#,
                all.iter().map(json_text).collect::<Vec<_>>().join(",")
            ),
        }
    }
}

impl Charted for Taken {
    fn chart(&self, most_bars: usize) -> Chart {
        let census = match self {
            Self::One(census) => census,
            Self::Table(all) => &all[0],
        };
        let cards = census.worst_start().cards().get();
        Chart {
            title: format!("Bulgarian solitaire: every start of {}", counted(cards.into(), "card")),
            legend: ["Starts, counted exactly", ""],
            command: format!("triangle_piles census {cards}"),
            ..moves_histogram(census.levels(), "Starts", most_bars)
        }
    }
}

fn mean_moves(census: &Census, decimals: Option<u32>) -> String {
    let summary = Summary::of_counts(census.levels());
    summary.figures(summary.population_sd(), decimals).mean
}

fn row(census: &Census) -> Vec<String> {
    let counts = [
        census.worst_start().cards().get().into(),
        census.partitions(),
        census.gardens_of_eden(),
        census.cycles().len() as u64,
        census.cycle_lengths().last().map_or(0, |&length| length as u64),
        census.cycles()[0].basin(),
        census.levels().len() as u64 - 1,
    ];
    counts.iter().map(u64::to_string).chain([mean_moves(census, Some(4))]).collect()
}

fn describe(census: &Census) -> String {
    let (levels, worst, lengths) = (census.levels(), census.worst_start(), census.cycle_lengths());
    let (cards, max_moves) = (worst.cards(), levels.len() - 1);
    let command = replay(&format!("--start {}", worst.join(",")), cards);
    let cycles =
        lengths.chunk_by(usize::eq).map(|same| format!("{} of length {}", same.len(), same[0]));
    let mut lines = vec![
        format!("Partitions of {}: {}", cards.get(), grouped(census.partitions())),
        format!("Mean moves to a cycle: {}", mean_moves(census, None)),
        format!("Most moves: {max_moves}, from {}", counted(levels[max_moves], "start")),
        format!("A worst start ({}): {command}", length_of(&Game::play(worst.clone()))),
        format!("Cycles: {}", cli::join_with_and(cycles)),
    ];
    for cycle in census.cycles().iter().take(SHOWN_CYCLES) {
        let (length, first) =
            (cycle.positions().len(), cycle.positions().next().expect("a cycle has a position"));
        lines.push(format!(
            "  Length {length} through {}: from {}",
            first.join(","),
            counted(cycle.basin(), "start")
        ));
    }
    if let Some(rest @ [_, ..]) = census.cycles().get(SHOWN_CYCLES..) {
        lines.push(format!(
            "  {} more: from {}",
            rest.len(),
            counted(rest.iter().map(Cycle::basin).sum(), "start")
        ));
    }
    lines.push(format!("Gardens of Eden: {}", grouped(census.gardens_of_eden())));
    lines.join("\n") + "\n"
}

/// Put together as text, since thousands of cycles would be large as a tree of values.
fn json_text(census: &Census) -> String {
    let figures = json!({
        "cards": census.worst_start().cards().get(),
        "partitions": census.partitions(),
        "levels": census.levels(),
        "max_moves": census.levels().len() - 1,
        "mean_moves": cli::json_number(Summary::of_counts(census.levels()).mean()),
        "worst_start": census.worst_start().piles(),
        "cycle_lengths": census.cycle_lengths(),
        "garden_of_eden": census.gardens_of_eden(),
    });
    let entry = |cycle: &Cycle| {
        let positions: Vec<Vec<u16>> =
            cycle.positions().map(|position| position.piles().to_vec()).collect();
        json!({ "positions": positions, "basin": cycle.basin() }).to_string()
    };
    let cycles: Vec<String> = census.cycles().iter().map(entry).collect();
    format!(r#"{},"cycles":[{}]}}"#, figures.to_string().trim_end_matches('}'), cycles.join(","))
}
