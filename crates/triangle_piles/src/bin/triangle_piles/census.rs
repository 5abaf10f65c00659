//! `triangle_piles census`.

use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::{Result, ensure};
use charts::Chart;
use clap::Args;
use cli::{ChartFormat, Json, Progress, Threads, counted, grouped, number};
use itertools::Itertools;
use stats::Summary;
use triangle_piles::{CardCount, Census, Cycle, Game};

use crate::arguments::parse_cards;
use crate::moves::{MAX_BARS, goal, length_of, moves_histogram, replay};

const EXAMPLES: &str = "\
Examples:
  triangle_piles census 45
  triangle_piles census 100 --json
  triangle_piles census 1..50 | stats --column max_moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// How many cards, triangular or not; A..B gives a table from A to B
    #[arg(value_name = "N|A..B", allow_negative_numbers = true)]
    cards: String,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: ChartFormat,
}

/// A census of more partitions says first how long it will take.
const MAX_QUIET_PARTITIONS: u64 = 2_000_000_000;
/// The census that is timed for that, in a few hundredths of a second.
const TIMED_CARDS: u16 = 90;
/// Further cycles are only counted in the text.
const MAX_SHOWN_CYCLES: usize = 5;

pub(crate) fn run(
    Options {
        cards,
        threads,
        format,
    }: &Options,
) -> Result<()> {
    let range = cards.split_once("..");
    if range.is_some() && format.svg.is_some() {
        return Err(cli::usage_error(
            "--svg draws the census of one number of cards, not a range",
        ));
    }
    let (first, last) = range.unwrap_or((cards, cards));
    let first = parse(first)?;
    let last = parse(last.trim_start_matches('='))?;
    ensure!(
        first <= last,
        "the range {cards} is empty; try {last}..{first}"
    );
    let report = format.open(None)?;
    let censuses = take_all(first..=last, threads)?;
    if range.is_some() {
        let json = || Json::default().with("censuses", censuses.iter().map(json).collect_vec());
        return format.report.write(json, |_| {
            cli::table(&censuses.iter().map(row).collect_vec())
        });
    }
    let census = &censuses[0];
    charts::write_chart(
        report,
        || json(census),
        || describe(census),
        MAX_BARS,
        |max_bars| chart(census, max_bars),
    )
}

fn parse(text: &str) -> Result<u16> {
    let advice = " for a census; try: triangle_piles theory N, or triangle_piles simulate N GAMES";
    parse_cards(text, Census::MAX_CARDS, advice).map(CardCount::get)
}

/// The census of each number of `cards`.
fn take_all(cards: RangeInclusive<u16>, threads: &Threads) -> Result<Vec<Census>> {
    let counts = cards.clone().flat_map(|cards| CardCount::new(cards.into()));
    let partitions = counts.map(Census::size).sum();
    let pool = threads.start()?;
    if partitions > MAX_QUIET_PARTITIONS {
        let started = Instant::now();
        let timed = pool.install(|| Census::take(TIMED_CARDS))?.partitions();
        let time =
            cli::duration(started.elapsed().as_secs_f64() * partitions as f64 / timed as f64);
        cli::note(format_args!(
            "visiting {} partitions will take about {time}",
            grouped(partitions)
        ));
    }
    let progress = Progress::start(partitions);
    let censuses = cards.map(|cards| Census::take_with(cards, |visited| progress.advance(visited)));
    Ok(pool.install(|| censuses.try_collect())?)
}

fn chart(census: &Census, max_bars: usize) -> Chart {
    let cards = census.worst_start().cards().get();
    Chart {
        title: format!(
            "Bulgarian solitaire: every start of {}",
            counted(cards.into(), "card")
        ),
        command: format!("triangle_piles census {cards}"),
        ..moves_histogram(cards, census.levels(), "Starts", max_bars)
    }
}

fn cycle_json(cycle: &Cycle) -> Json {
    let positions = cycle.positions().map(|position| position.piles().to_vec());
    Json::default()
        .with("positions", positions.collect_vec())
        .with("basin", cycle.basin())
}

fn json(census: &Census) -> Json {
    Json::default()
        .with("cards", census.worst_start().cards().get())
        .with("partitions", census.partitions())
        .with("levels", census.levels())
        .with("max_moves", census.levels().len() - 1)
        .with(
            "mean_moves",
            Summary::of_counts(census.levels()).mean().map(number),
        )
        .with("worst_start", census.worst_start().piles())
        .with("cycle_lengths", census.cycle_lengths())
        .with("garden_of_eden", census.gardens_of_eden())
        .with(
            "cycles",
            census.cycles().iter().map(cycle_json).collect_vec(),
        )
}

fn rounded_mean(census: &Census, decimals: Option<u32>) -> String {
    let summary = Summary::of_counts(census.levels());
    summary.figures(summary.population_sd(), decimals).mean
}

fn row(census: &Census) -> Vec<(&'static str, String)> {
    vec![
        ("cards", census.worst_start().cards().get().to_string()),
        ("partitions", census.partitions().to_string()),
        ("garden_of_eden", census.gardens_of_eden().to_string()),
        ("cycles", census.cycles().len().to_string()),
        (
            "longest_cycle",
            census.cycle_lengths().last().unwrap_or(&0).to_string(),
        ),
        ("largest_basin", census.cycles()[0].basin().to_string()),
        ("max_moves", (census.levels().len() - 1).to_string()),
        ("mean_moves", rounded_mean(census, Some(4))),
    ]
}

fn describe(census: &Census) -> String {
    let worst = census.worst_start();
    let cards = worst.cards().get();
    let max_moves = census.levels().len() - 1;
    let command = replay(&format!("--start {}", worst.join(",")), worst.cards());
    let lengths = census.cycle_lengths().into_iter().dedup_with_count();
    let cycles = lengths.map(|(count, length)| format!("{count} of length {length}"));
    let mut lines = vec![
        format!("Partitions of {cards}: {}", grouped(census.partitions())),
        format!(
            "Mean moves to {}: {}",
            goal(cards),
            rounded_mean(census, None)
        ),
        format!(
            "Most moves: {max_moves}, from {}",
            counted(census.levels()[max_moves], "start")
        ),
        format!(
            "A worst start ({}): {command}",
            length_of(&Game::play(worst.clone()))
        ),
        format!("Cycles: {}", cli::join_with_and(cycles)),
    ];
    for cycle in census.cycles().iter().take(MAX_SHOWN_CYCLES) {
        let length = cycle.positions().len();
        let first = cycle
            .positions()
            .next()
            .expect("a cycle has a position")
            .join(",");
        let starts = counted(cycle.basin(), "start");
        lines.push(format!("  Length {length} through {first}: from {starts}"));
    }
    if let Some(rest @ [_, ..]) = census.cycles().get(MAX_SHOWN_CYCLES..) {
        let starts = counted(rest.iter().map(Cycle::basin).sum(), "start");
        lines.push(format!("  {} more: from {starts}", rest.len()));
    }
    lines.push(format!(
        "Gardens of Eden (starts that no move leads to): {}",
        grouped(census.gardens_of_eden())
    ));
    lines.join("\n") + "\n"
}
