//! Plain `triangle_piles`: one game.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use cli::{ChartFormat, OneGame, Pace, Pictured, Report, Style};
use serde::Serialize;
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
    pace: Pace,
    #[command(flatten)]
    format: ChartFormat,
}

#[derive(Serialize)]
struct OneGameReport<'a> {
    cards: u16,
    /// These two are `None` with `--start`.
    seed: Option<u64>,
    game: Option<NonZeroU64>,
    positions: Vec<&'a [u16]>,
    rounds: usize,
    moves: usize,
    cycle_length: usize,
    #[serde(skip)]
    shows_cycle: bool,
    #[serde(skip)]
    played: &'a Game,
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
    let game = Game::play(start);
    let played = OneGameReport {
        cards: game.positions()[0].cards().get(),
        seed: id.map(|id| id.seed),
        game: id.map(|id| id.number),
        positions: game.positions().iter().map(Partition::piles).collect(),
        rounds: game.positions().len(),
        moves: game.moves(),
        cycle_length: game.cycle().len(),
        shows_cycle: options.cycle,
        played: &game,
    };
    let announce = || {
        if let Some(GameId { seed, number }) = id.filter(|_| !options.format.report.json) {
            cli::tell(format_args!("Seed: {seed}, game {number}"));
        }
        Ok(played)
    };
    if !options.pace.can_animate() {
        return options.format.write(announce);
    }
    options.pace.play(&Columns(&game), &announce()?.ending())?;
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

impl OneGameReport<'_> {
    fn ending(&self) -> String {
        let Self { rounds, moves, cycle_length, .. } = self;
        let mut text = format!("Number of rounds: {rounds}\n");
        if self.shows_cycle {
            text += &format!("Moves before the cycle: {moves}\nCycle length: {cycle_length}\n");
        }
        text
    }
}

impl Pictured for OneGameReport<'_> {
    fn picture(&self) -> String {
        let start = &self.played.positions()[0];
        let arguments = match self.seed.zip(self.game) {
            Some((seed, game)) => format!("{} --seed {seed} --game {game}", self.cards),
            None => format!("--start {}", start.join(",")),
        };
        picture::draw(self.played.positions(), &replay(&arguments, start.cards()))
    }
}

impl Report for OneGameReport<'_> {
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        writeln!(out, "number of cards: {}", self.cards)?;
        for piles in &self.positions {
            writeln!(out, "{}", piles.iter().map(u16::to_string).collect::<Vec<_>>().join("\t"))?;
        }
        write!(out, "{}", self.ending())
    }
}
