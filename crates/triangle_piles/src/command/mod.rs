//! The command line of `triangle_piles`, with one module for each thing it does.

mod census;
mod columns;
mod graph;
mod play;
mod simulate;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use cli::{Chart, Style, counted, grouped};
use stats::Frequencies;

use crate::game::Game;
use crate::partition::{side_for, triangle};

const MAX_CARDS: u16 = 10_000;

const EXAMPLES: &str = "\
Exit status: 0 on success, 1 for bad input, 2 for bad usage. As the one exception,
two or more numbers print \"Error: too many parameters.\" and exit 0.

Examples:
  triangle_piles 45                 play from a random start
  triangle_piles --start 20,15,6,4  play from these piles
  triangle_piles 8 --cycle          play a number that is not triangular
  triangle_piles --animate          watch a game
  triangle_piles census 45          visit every start
  triangle_piles simulate 1035 1e4  sample starts past the census's reach
  triangle_piles graph 10 | dot -Tsvg > graph.svg";

/// Play Bulgarian solitaire: take a card from every pile to form a new one, until the piles are
/// k, ..., 2, 1
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(override_usage = "triangle_piles [OPTIONS] [N]\n       triangle_piles <COMMAND>")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Visit every start of N cards, up to 127
    Census(census::Options),
    /// Count the moves from many random starts
    Simulate(simulate::Options),
    /// Print the whole game graph in Graphviz's DOT, up to 30 cards
    Graph(graph::Options),
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    match arguments.command {
        None => play::run(&arguments.play)?,
        Some(Command::Census(options)) => census::run(&options)?,
        Some(Command::Simulate(options)) => simulate::run(&options)?,
        Some(Command::Graph(options)) => graph::run(&options)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether `text` is a number of some kind. A wrong number is bad input; a word is bad usage.
fn is_number(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_alphabetic())
        && text.replace('_', "").parse::<f64>().is_ok_and(|n| !n.is_nan())
}

/// A number of cards from 1 to `most`. `advice` follows the refusal of more.
fn parse_cards(text: &str, most: u16, advice: &str) -> Result<u16> {
    if !is_number(text) {
        let hint = if text.contains(',') { "; to give the piles, use --start" } else { "" };
        return Err(cli::usage_error(format_args!("\"{text}\" is not a number of cards{hint}")));
    }
    match cli::parse_count(text) {
        Ok(cards @ 1..) if cards <= most.into() => Ok(cards as u16),
        _ if text.replace('_', "").parse().is_ok_and(|size: f64| size > most.into()) => {
            bail!("{text} cards is past the limit of {}{advice}", grouped(most.into()))
        }
        _ => bail!("the number of cards must be a whole number from 1 up, not {text}"),
    }
}

fn is_triangular(cards: u16) -> bool {
    triangle(side_for(cards)) == cards
}

/// Moves and rounds differ by the cycle's length, so a user who replays `game` needs both.
fn length_of(game: &Game) -> String {
    format!(
        "{}, {}",
        counted(game.moves as u64, "move"),
        counted(game.positions.len() as u64, "round")
    )
}

/// The command that plays `start`, given as arguments.
fn replay(start: &str, cards: u16) -> String {
    format!("triangle_piles {start}{}", if is_triangular(cards) { "" } else { " --cycle" })
}

fn moves_histogram(counts: &[u64], heading: &str) -> String {
    const MOST_ROWS: usize = 25;
    Chart::histogram(["Moves", heading], Frequencies::of_counts(counts).bins(MOST_ROWS))
        .render(Style::of_stdout())
}
