//! Author:  Clocksolitaire maintainers
//! Date:    2026-12-25
//! Project: Project 1: Clock Solitaire
//! Program: clock_solitaire
//! Purpose: Plays Clock Solitaire, narrates the game and writes how many cards stayed face down.

mod axis;
mod deals;
mod face;
mod interval;
mod means;
mod narration;
mod odds;
mod picture;
mod play;
mod reason;
mod simulate;
mod variant;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use marking::{CheckResults, EXIT_CODES, Exercise, Verify};

use variant::Variant;

const EXAMPLES: &str = "\
Examples:
  clock_solitaire                        narrate a game and save its result
  clock_solitaire --seed 1 --game 7      replay a game
  clock_solitaire --animate              watch one on a clock face
  clock_solitaire --svg game.svg         draw one for a slide
  clock_solitaire --deal deck.txt --uva  play your own deal
  clock_solitaire odds                   the exact odds
  clock_solitaire odds --second-chance   the same for a kinder variant
  clock_solitaire simulate 1e8           an experiment beside it
  clock_solitaire check theirs.txt       test another program's results
  clock_solitaire verify --run DIR       build, run and mark a folder";

const CHECK_EXAMPLES: &str = "\
Examples:
  clock_solitaire check results/1000.txt
  clock_solitaire check class/*.csv --column left --json";

const VERIFY_EXAMPLES: &str = "\
Examples:
  clock_solitaire verify --run .
  clock_solitaire verify --run submissions.zip --with card.h --with card.cc \\
      --csv --keep feedback > marks.csv
  clock_solitaire verify class/*.txt";

/// Play Clock Solitaire, narrate the game and write how many cards stayed face down
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

// The script starts this program once a game, so these flags are set up only when they are needed.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = odds::ABOUT)]
    Odds(odds::Options),
    #[command(about = simulate::ABOUT)]
    Simulate(simulate::Options),
    /// Test whether another program's results fit the exact odds
    #[command(after_help = format!("{EXIT_CODES}\n\n{CHECK_EXAMPLES}"))]
    Check {
        #[command(flatten)]
        check: CheckResults,
        #[command(flatten)]
        variant: Variant,
    },
    /// Replay the games that another program printed, and check each requirement
    #[command(after_help = format!("{EXIT_CODES}\n\n{VERIFY_EXAMPLES}"))]
    Verify {
        #[command(flatten)]
        verify: Verify,
        #[command(flatten)]
        variant: Variant,
    },
}

fn main() -> ExitCode {
    marking::enter_if_asked();
    cli::run(run)
}

fn run(Arguments { command, play }: Arguments) -> Result<ExitCode> {
    match &command {
        None => play::run(&play)?,
        Some(Command::Odds(options)) => odds::run(options)?,
        Some(Command::Simulate(options)) => simulate::run(options)?,
        Some(Command::Check { check, variant }) => {
            return check.run(variant.rules(), variant.json());
        }
        Some(Command::Verify { verify, variant }) => {
            return verify.run(Exercise::Clock(variant.rules()), variant.json());
        }
    }
    Ok(ExitCode::SUCCESS)
}
