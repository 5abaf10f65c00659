//! `triangle_piles simulate`.

use anyhow::Result;
use charts::Chart;
use clap::Args;
use cli::{ChartFormat, Json, ManyGames, counted, number};
use stats::Summary;
use triangle_piles::{CardCount, Game, GameId, Partition, Simulation};

use crate::arguments::parse_cards;
use crate::moves::{MAX_BARS, goal, length_of, moves_histogram, replay};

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
    format: ChartFormat,
}

pub(crate) fn run(
    Options {
        cards,
        many,
        format,
    }: &Options,
) -> Result<()> {
    let report = format.open(many.output.as_deref())?;
    let count = parse_cards(cards, CardCount::MAX, "")?;
    let Simulation {
        games,
        counts,
        longest,
        ..
    } = many.play(|games, receive| Simulation::run_with(count, games, receive))?;
    let cards = count.get();
    let summary = Summary::of_counts(&counts);
    let json = Json::default()
        .with("cards", cards)
        .and(ManyGames::json(games))
        .with("mean", summary.mean().map(number))
        .with("sd", summary.sample_sd().map(number))
        .with("counts", &counts);
    let played = format!(
        "{} of {}",
        counted(games.count(), "game"),
        counted(cards.into(), "card")
    );
    let figures = || {
        format!(
            "Played {played}: {}\n{}",
            ManyGames::describe(games),
            describe(count, &counts, longest)
        )
    };
    let chart = |max_bars| Chart {
        title: format!("Bulgarian solitaire: {played}"),
        command: format!(
            "triangle_piles simulate {cards} {}",
            ManyGames::arguments(games)
        ),
        ..moves_histogram(cards, &counts, "Games", max_bars)
    };
    charts::write_chart(report, || json, figures, MAX_BARS, chart)
}

/// The figures of games of so many `cards`, of which `counts` took 0, 1, 2, ... moves.
fn describe(cards: CardCount, counts: &[u64], longest: GameId) -> String {
    let summary = Summary::of_counts(counts);
    let figures = summary.figures(summary.sample_sd(), None);
    let start = Partition::random(cards.get(), longest).expect("the cards were just played");
    format!(
        "Mean moves to {goal}: {mean}\n\
         Standard deviation (sample, n - 1): {sd}\n\
         Most moves: {most}\n\
         Longest game ({length}): {command}\n",
        goal = goal(cards.get()),
        mean = figures.mean,
        sd = figures.sd_text(),
        most = counts.len() - 1,
        length = length_of(&Game::play(start)),
        command = replay(
            &format!(
                "{} --seed {} --game {}",
                cards.get(),
                longest.seed,
                longest.number
            ),
            cards
        ),
    )
}
