//! Plain `triangle_piles`: one game.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use cli::{Format, OneGame, Pace, Report, Style};
use serde_json::json;
use triangle_piles::{CardCount, Game, GameId, Partition};

use crate::arguments::{is_number, parse_cards, parse_piles};
use crate::columns::Columns;

const DEFAULT_CARDS: &str = "45";

#[derive(Args)]
pub(crate) struct Options {
    /// How many cards: one triangular number, up to 10,000 [default: 45]
    #[arg(value_name = "N", allow_negative_numbers = true)]
    numbers: Vec<String>,
    #[command(flatten)]
    random: OneGame,
    /// Start from these piles, in any order, with commas or spaces between
    #[arg(long, value_name = "PILES", num_args = 1.., conflicts_with_all = ["seed", "game"])]
    #[arg(allow_negative_numbers = true)]
    start: Option<Vec<String>>,
    /// Allow any N, and play until a position would repeat
    #[arg(long)]
    cycle: bool,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    format: Format,
}

struct Played {
    game: Game,
    /// `None` with `--start`.
    id: Option<GameId>,
    shows_cycle: bool,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    if let Some(word) = options.numbers.iter().find(|text| !is_number(text)) {
        return Err(cli::usage_error(format_args!(
            "\"{word}\" is not a number of cards\n\
             A subcommand (such as census or simulate) comes first, and piles follow --start."
        )));
    }
    if options.numbers.len() > 1 {
        // The project requires status 0 here.
        cli::tell("Error: too many parameters.");
        return Ok(ExitCode::SUCCESS);
    }
    let (start, id) = choose_start(options)?;
    let played = Played { game: Game::play(start), id, shows_cycle: options.cycle };
    if let Some(GameId { seed, number }) = id.filter(|_| !options.format.json) {
        cli::tell(format_args!("Seed: {seed}, game {number}"));
    }
    if !options.pace.can_animate() {
        return options.format.write(|| Ok(played));
    }
    options.pace.play(&Columns(&played.game), &played.ending())?;
    Ok(ExitCode::SUCCESS)
}

/// The first position, and its game if it is a random one.
fn choose_start(options: &Options) -> Result<(Partition, Option<GameId>)> {
    let named = options.numbers.first().map(String::as_str);
    let mut cards = parse_cards(named.unwrap_or(DEFAULT_CARDS), CardCount::MAX, "")?;
    let given = options.start.as_deref().map(|words| parse_piles(words, "--start")).transpose()?;
    if let Some(held) = given.as_ref().map(Partition::cards) {
        if named.is_some() && held != cards {
            bail!("the piles of --start hold {} cards, not {}", held.get(), cards.get());
        }
        cards = held;
    }
    if !options.cycle && !cards.is_triangular() {
        let nearest = match cards.nearest_triangles() {
            [below, above @ ..=CardCount::MAX] => format!("{below} or {above}"),
            [below, _] => below.to_string(),
        };
        bail!(
            "the number {} is not a triangular number\n\
             Try {nearest}, or add --cycle to play until a position repeats.",
            cards.get()
        );
    }
    if let Some(start) = given {
        return Ok((start, None));
    }
    let id = options.random.choose()?;
    Ok((Partition::random(cards.get(), id)?, Some(id)))
}

impl Played {
    fn ending(&self) -> String {
        let (rounds, moves, cycle) =
            (self.game.positions().len(), self.game.moves(), self.game.cycle().len());
        let more = if self.shows_cycle {
            format!("Moves before the cycle: {moves}\nCycle length: {cycle}\n")
        } else {
            String::new()
        };
        format!("Number of rounds: {rounds}\n{more}")
    }
}

impl Report for Played {
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        let positions = self.game.positions();
        writeln!(out, "number of cards: {}", positions[0].cards().get())?;
        positions.iter().try_for_each(|position| writeln!(out, "{}", position.join("\t")))?;
        write!(out, "{}", self.ending())
    }

    /// Put together as text: as a tree of values, the longest games would take hundreds of megabytes.
    fn json(&self) -> impl Display {
        let (game, id) = (&self.game, self.id);
        let (seed, number) = (json!(id.map(|id| id.seed)), json!(id.map(|id| id.number)));
        let (cards, rounds) = (game.positions()[0].cards().get(), game.positions().len());
        let (moves, cycle) = (game.moves(), game.cycle().len());
        let piles: Vec<&[u16]> = game.positions().iter().map(Partition::piles).collect();
        let positions = serde_json::to_string(&piles).expect("lists of numbers are JSON");
        format!(
            r#"{{"cards":{cards},"seed":{seed},"game":{number},"positions":{positions},"rounds":{rounds},"moves":{moves},"cycle_length":{cycle}}}"#
        )
    }
}
