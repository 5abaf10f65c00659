//! Author:  Clocksolitaire maintainers
//! Date:    2026-12-25
//! Project: Homework 5
//! Program: triangle_piles
//! Purpose: Plays Bulgarian solitaire until the piles are k, ..., 2, 1.

mod arguments;
mod census;
mod columns;
mod graph;
mod moves;
mod picture;
mod play;
mod predecessors;
mod simulate;
mod theory;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use marking::{EXIT_CODES, Exercise, Verify};

const EXAMPLES: &str = "\
Exit status: 0 on success, 1 for bad input, 2 for bad usage. As the one
exception, a second argument after N prints \"Error: too many parameters.\" and
exits 0.

Examples:
  triangle_piles 45                 play from a random start
  triangle_piles --start 20,15,6,4  play from these piles
  triangle_piles 8 --cycle          play a number that is not triangular
  triangle_piles --animate          watch a game
  triangle_piles --svg game.svg     draw one for a slide
  triangle_piles census 45          visit every start
  triangle_piles census 1..50       a table with a row for each N
  triangle_piles theory 5050        what the theorems say of any N
  triangle_piles simulate 1035 1e4  sample starts past the census's reach
  triangle_piles verify --run DIR   build, run and mark a student's folder
  triangle_piles graph 10 | dot -Tsvg > graph.svg";

const VERIFY_EXAMPLES: &str = "\
Examples:
  triangle_piles verify --run .
  triangle_piles verify --run submissions.zip --csv --keep feedback > marks.csv
  triangle_piles verify class/*.txt";

/// Play Bulgarian solitaire: take a card from every pile to form a new one, until the piles are
/// k, ..., 2, 1
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(override_usage = "triangle_piles [OPTIONS] [N]\n       triangle_piles <COMMAND>")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Visit every start of N cards, up to 210
    Census(census::Options),
    /// Give the census's figures from theorems, for up to 10,000 cards
    Theory(theory::Options),
    /// Count the moves from many random starts
    Simulate(simulate::Options),
    /// List the positions that move to this one
    Predecessors(predecessors::Options),
    /// Print the whole game graph in Graphviz's DOT, up to 30 cards
    Graph(graph::Options),
    /// Replay the games that another program printed, and check each requirement
    #[command(after_help = format!("{EXIT_CODES}\n\n{VERIFY_EXAMPLES}"))]
    Verify(Verify),
}

fn main() -> ExitCode {
    marking::enter_if_asked();
    cli::run(run)
}

fn run(Arguments { command, play }: Arguments) -> Result<ExitCode> {
    match &command {
        None => play::run(&play)?,
        Some(Command::Census(options)) => census::run(options)?,
        Some(Command::Theory(options)) => theory::run(options)?,
        Some(Command::Simulate(options)) => simulate::run(options)?,
        Some(Command::Predecessors(options)) => predecessors::run(options)?,
        Some(Command::Graph(options)) => graph::run(options)?,
        Some(Command::Verify(options)) => {
            return options.run(Exercise::Piles, cli::Json::default());
        }
    }
    Ok(ExitCode::SUCCESS)
}
