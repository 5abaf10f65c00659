//! Plain `triangle_piles`: one game.

use anyhow::{Result, bail};
use clap::Args;
use cli::{ChartFormat, Json, OneGame, Pace, Style};
use itertools::Itertools;
use triangle_piles::{CardCount, Game, GameId, Partition};

use crate::arguments::{is_number, parse_cards, parse_piles};
use crate::columns::Columns;
use crate::moves::replay;
use crate::picture;

const DEFAULT_CARDS: &str = "45";

#[derive(Args)]
#[command(mut_arg("svg", |svg| svg.conflicts_with("watching")))]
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
    format: ChartFormat,
    #[command(flatten, next_help_heading = "Watching")]
    pace: Pace,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if let Some(word) = options.numbers.first().filter(|text| !is_number(text)) {
        return Err(cli::usage_error(format_args!(
            "\"{word}\" is not a number of cards\n\
             A subcommand (such as census or simulate) comes first, and piles follow --start."
        )));
    }
    if options.numbers.len() > 1 {
        // The project requires status 0 here.
        cli::tell("Error: too many parameters.");
        return Ok(());
    }
    let (start, id) = choose_start(options)?;
    let cards = start.cards().get();
    let report = options.format.open(None)?;
    let arguments = match id {
        Some(GameId { seed, number }) => format!("{cards} --seed {seed} --game {number}"),
        None => format!("--start {}", start.join(",")),
    };
    let command = replay(&arguments, start.cards());
    if let Some(GameId { seed, number }) = id.filter(|_| !options.format.report.json) {
        cli::tell(format_args!("Seed: {seed}, game {number}"));
    }
    let game = Game::play(start);
    let mut ending = format!("Number of rounds: {}\n", game.positions().len());
    if options.cycle {
        ending += &format!(
            "Moves before the cycle: {}\nCycle length: {}\n",
            game.moves(),
            game.cycle().len()
        );
    }
    if options.pace.can_animate() {
        return options.pace.play(&Columns::new(&game), &ending).map(drop);
    }
    let text = |style| {
        format!(
            "number of cards: {cards}\n{}{ending}",
            rows(game.positions(), style)
        )
    };
    report.write(|| json(&game, id), text, || picture::draw(&game, &command))
}

/// A line for each position. Tabs would make many lines wrap on a terminal, so there each column
/// is only as wide as its largest pile.
fn rows(positions: &[Partition], style: Style) -> String {
    if !style.is_terminal {
        return positions
            .iter()
            .map(|position| position.join("\t") + "\n")
            .collect();
    }
    let widths = column_widths(positions);
    let mut text = String::new();
    for position in positions {
        let cells = position.piles().iter().zip(&widths);
        let mut cells = cells.map(|(size, &width)| format!("{size:width$}"));
        text += &cells.join(" ");
        text.push('\n');
    }
    text
}

fn column_widths(positions: &[Partition]) -> Vec<usize> {
    let mut widths = Vec::new();
    for piles in positions.iter().map(Partition::piles) {
        widths.resize(widths.len().max(piles.len()), 0);
        for (width, size) in widths.iter_mut().zip(piles) {
            *width = (size.ilog10() as usize + 1).max(*width);
        }
    }
    widths
}

fn json(game: &Game, id: Option<GameId>) -> Json {
    Json::default()
        .with("cards", game.positions()[0].cards().get())
        .with("seed", id.map(|id| id.seed))
        .with("game", id.map(|id| id.number))
        .with(
            "positions",
            game.positions().iter().map(Partition::piles).collect_vec(),
        )
        .with("rounds", game.positions().len())
        .with("moves", game.moves())
        .with("cycle_length", game.cycle().len())
        .with(
            "energy",
            game.positions().iter().map(Partition::energy).collect_vec(),
        )
}

/// The first position, and its game if it is a random one.
fn choose_start(options: &Options) -> Result<(Partition, Option<GameId>)> {
    let named = options.numbers.first().map(String::as_str);
    let mut cards = parse_cards(named.unwrap_or(DEFAULT_CARDS), CardCount::MAX, "")?;
    let given = options
        .start
        .as_deref()
        .map(|words| parse_piles(words, "--start"))
        .transpose()?;
    if let Some(held) = given.as_ref().map(Partition::cards) {
        if named.is_some() && held != cards {
            bail!(
                "the piles of --start hold {} cards, not {}",
                held.get(),
                cards.get()
            );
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
