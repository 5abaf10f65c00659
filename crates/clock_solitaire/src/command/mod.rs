//! The command line of `clock_solitaire`, with one module for each thing it does.

mod check;
mod face;
mod narration;
mod odds;
mod play;
mod simulate;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use cards::{DeckSize, GameId};
use clap::{Args, Parser, Subcommand, value_parser};
use serde_json::Value;

const EXAMPLES: &str = "\
Examples:
  clock_solitaire                        narrate a game and write clock_result.txt
  clock_solitaire --seed 1 --game 7      replay a game
  clock_solitaire --animate              watch one on a clock face
  clock_solitaire --deal deck.txt --uva  play your own deal
  clock_solitaire odds                   the exact law
  clock_solitaire simulate 1e8           an experiment beside it
  clock_solitaire check theirs.txt       test another program's results";

/// Play Clock Solitaire, narrate the game and write how many cards stayed face down
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Show the exact distribution of face-down cards
    Odds(odds::Options),
    /// Play many games and compare them with the exact law
    Simulate(simulate::Options),
    /// Test whether another program's results fit the exact law
    Check(check::Options),
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    match arguments.command {
        None => play::run(&arguments.play)?,
        Some(Command::Odds(options)) => odds::run(&options)?,
        Some(Command::Simulate(options)) => simulate::run(&options)?,
        Some(Command::Check(options)) => return check::run(&options),
    }
    Ok(ExitCode::SUCCESS)
}

/// The flags that every command takes.
#[derive(Args)]
struct Common {
    /// Ranks in the deck, 2 to 13; the highest takes the centre
    #[arg(long, value_name = "R", default_value_t = 13)]
    #[arg(value_parser = value_parser!(u8).range(2..=13))]
    ranks: u8,
    /// Suits in the deck, 1 to 4
    #[arg(long, value_name = "S", default_value_t = 4)]
    #[arg(value_parser = value_parser!(u8).range(1..=4))]
    suits: u8,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Common {
    fn size(&self) -> DeckSize {
        DeckSize::new(self.ranks.into(), self.suits.into()).expect("clap checks both ranges")
    }

    /// The deck in words.
    fn describe(&self) -> String {
        format!("{} ranks and {}", self.ranks, cli::counted(self.suits.into(), "suit"))
    }

    /// The command that plays `deal`, given as flags, with this deck.
    fn replay(&self, deal: &str) -> String {
        let mut command = format!("clock_solitaire {deal}");
        let full = DeckSize::FULL;
        for (flag, given, usual) in
            [("ranks", self.ranks, full.ranks()), ("suits", self.suits, full.suits())]
        {
            if usize::from(given) != usual {
                command += &format!(" --{flag} {given}");
            }
        }
        command
    }

    fn replay_game(&self, GameId { seed, number }: GameId) -> String {
        self.replay(&format!("--seed {seed} --game {number}"))
    }

    fn refuse_json_with(&self, output: Option<&Path>) -> Result<()> {
        if self.json && output.is_some_and(cli::is_stdout) {
            return Err(cli::usage_error("--json needs stdout to itself; give -o a file"));
        }
        Ok(())
    }

    fn print_json(&self, mut object: Value) -> Result<()> {
        object["ranks"] = self.ranks.into();
        object["suits"] = self.suits.into();
        cli::print(format_args!("{object}\n"))
    }
}

fn p_value_text(p_value: f64) -> String {
    if p_value < 0.0001 { "p < 0.0001".to_owned() } else { format!("p = {p_value:.4}") }
}
