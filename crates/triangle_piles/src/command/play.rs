//! Plain `triangle_piles`: one game.

use std::io::Write;
use std::num::NonZeroU64;

use anyhow::{Context, Result, bail, ensure};
use cards::GameId;
use clap::Args;
use cli::{OneGame, Pace, grouped};
use serde_json::json;

use super::{MAX_CARDS, columns, is_number, is_triangular, parse_cards};
use crate::game::Game;
use crate::partition::{Partition, side_for, triangle};
use crate::sampler::Sampler;

const DEFAULT_CARDS: u16 = 45;

#[derive(Args)]
pub(super) struct Options {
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
    /// Print one JSON object
    #[arg(long, conflicts_with = "watching")]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<()> {
    if let Some(word) = options.numbers.iter().find(|text| !is_number(text)) {
        return Err(cli::usage_error(format_args!(
            "\"{word}\" is not a number of cards\n\
             A subcommand (census, simulate or graph) comes first, and piles follow --start."
        )));
    }
    if options.numbers.len() > 1 {
        // The project requires status 0 here.
        cli::tell("Error: too many parameters.");
        return Ok(());
    }
    let (start, id) = choose_start(options)?;
    let cards = start.cards();
    let game = Game::play(start);
    if options.json {
        return print_json(&game, id);
    }
    if let Some(GameId { seed, number }) = id {
        cli::tell(format_args!("Seed: {seed}, game {number}"));
    }
    if options.pace.can_animate() {
        columns::animate(&game, &options.pace)?;
    } else {
        cli::print_with(|out| {
            writeln!(out, "number of cards: {cards}")?;
            game.positions.iter().try_for_each(|position| writeln!(out, "{}", position.join("\t")))
        })?;
    }
    cli::print(format_args!("Number of rounds: {}\n", game.positions.len()))?;
    if options.cycle {
        cli::print(format_args!(
            "Moves before the cycle: {}\nCycle length: {}\n",
            game.moves,
            game.cycle().len()
        ))?;
    }
    Ok(())
}

/// Written as it goes: as a tree of values, the longest games would take hundreds of megabytes.
fn print_json(game: &Game, id: Option<GameId>) -> Result<()> {
    let (seed, number) = (json!(id.map(|id| id.seed)), json!(id.map(|id| id.number)));
    let (cards, rounds) = (game.positions[0].cards(), game.positions.len());
    let (moves, cycle) = (game.moves, game.cycle().len());
    cli::print_with(|out| {
        write!(out, r#"{{"cards":{cards},"seed":{seed},"game":{number},"positions":"#)?;
        let positions: Vec<&[u16]> = game.positions.iter().map(Partition::piles).collect();
        serde_json::to_writer(&mut *out, &positions)?;
        writeln!(out, r#","rounds":{rounds},"moves":{moves},"cycle_length":{cycle}}}"#)
    })
}

/// The first position, and its game if it is a random one.
fn choose_start(options: &Options) -> Result<(Partition, Option<GameId>)> {
    let named = options.numbers.first().map(|text| parse_cards(text, MAX_CARDS, "")).transpose()?;
    let given = options.start.as_deref().map(parse_piles).transpose()?;
    let cards = given.as_ref().map(Partition::cards).or(named).unwrap_or(DEFAULT_CARDS);
    if let Some(named) = named.filter(|&named| named != cards) {
        bail!("the piles of --start hold {cards} cards, not {named}");
    }
    if !options.cycle && !is_triangular(cards) {
        let nearest = [side_for(cards) - 1, side_for(cards)].map(triangle);
        bail!(
            "the number {cards} is not a triangular number\nTry {}, or add --cycle to play until a position repeats.",
            if nearest[1] > MAX_CARDS {
                nearest[0].to_string()
            } else {
                format!("{} or {}", nearest[0], nearest[1])
            }
        );
    }
    if let Some(start) = given {
        return Ok((start, None));
    }
    let id = options.random.choose()?;
    Ok((Sampler::new(cards).start(id), Some(id)))
}

fn parse_piles(words: &[String]) -> Result<Partition> {
    let text = words.join(" ");
    let sizes = text
        .split(|letter: char| letter == ',' || letter.is_whitespace())
        .filter(|size| !size.is_empty());
    let parse_size = |size: &str| {
        let cards = cli::parse_positive(size).ok().map(NonZeroU64::get);
        cards.with_context(|| {
            format!("\"{size}\" in --start is no pile: a size is a whole number from 1 up")
        })
    };
    let piles: Vec<u64> = sizes.map(parse_size).collect::<Result<_>>()?;
    let cards: u128 = piles.iter().copied().map(u128::from).sum();
    ensure!(cards > 0, "--start needs at least one pile");
    ensure!(
        cards <= MAX_CARDS.into(),
        "{cards} cards in --start is past the limit of {}",
        grouped(MAX_CARDS.into())
    );
    Ok(Partition::new(piles.into_iter().map(|pile| pile as u16)))
}
