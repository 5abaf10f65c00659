//! `triangle_piles theory`.

use std::fmt::Display;

use anyhow::Result;
use clap::Args;
use cli::{Format, Json, Style, counted, grouped, number};
use itertools::Itertools;
use triangle_piles::{CardCount, Partition, Theory};

use crate::arguments::parse_cards;
use crate::moves::goal;

const EXAMPLES: &str = "\
Examples:
  triangle_piles theory 45
  triangle_piles theory 10_000 --json";
/// A start of more piles is shown by its ends.
const MAX_LISTED_PILES: usize = 14;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// How many cards, triangular or not, up to 10,000
    #[arg(value_name = "N", allow_negative_numbers = true)]
    cards: String,
    #[command(flatten)]
    format: Format,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let cards = parse_cards(&options.cards, CardCount::MAX, "")?;
    let theory = Theory::of(cards);
    let text = |style: Style| {
        let lines = lines(cards.get(), &theory);
        lines.iter().map(|line| style.wrapped(line) + "\n").join("")
    };
    options.format.write(|| json(cards, &theory), text)
}

fn json(cards: CardCount, theory: &Theory) -> Json {
    let json = Json::default()
        .with("cards", cards.get())
        .with("partitions", number(&theory.partitions))
        .with("garden_of_eden", number(&theory.gardens_of_eden))
        .with("cycles", number(&theory.cycles))
        .with("longest_cycle", theory.longest_cycle)
        .with("max_moves", theory.max_moves)
        .with("is_proved", theory.is_proved());
    match &theory.worst_start {
        Some(start) => json.with("worst_start", start.piles()),
        None => json,
    }
}

fn lines(cards: u16, theory: &Theory) -> Vec<String> {
    let Theory { side, spare, .. } = theory;
    let source = match cards {
        _ if theory.is_proved() => "proved by Igusa, and by Etienne",
        2 => "both starts lie on the cycle",
        _ => "a conjecture of Griggs and Ho",
    };
    let mut lines = vec![
        format!(
            "{} = k(k - 1)/2 + r, with k = {side} and r = {spare}",
            counted(cards.into(), "card")
        ),
        format!(
            "Partitions (Euler's recurrence): {}",
            with_commas(&theory.partitions)
        ),
        format!(
            "Gardens of Eden (Hopkins and Sellers): {}",
            with_commas(&theory.gardens_of_eden)
        ),
        format!(
            "Cycles, the necklaces of k beads with r black (Brandt): {}",
            with_commas(&theory.cycles)
        ),
        format!("Longest cycle (Brandt): {}", theory.longest_cycle),
        format!(
            "Most moves to {} ({source}): {}",
            goal(cards),
            grouped(theory.max_moves.into())
        ),
    ];
    let worst = theory.worst_start.as_ref().map(listed);
    lines.extend(worst.map(|piles| format!("A worst start (the same): {piles}")));
    lines
}

/// A number too long for a line is left whole, so that it can be copied.
fn with_commas(count: &impl Display) -> String {
    let digits = count.to_string();
    digits.parse().map_or(digits, grouped)
}

fn listed(start: &Partition) -> String {
    let piles = start.piles();
    if piles.len() <= MAX_LISTED_PILES {
        return start.join(",");
    }
    let [first, last] = [&piles[..4], &piles[piles.len() - 4..]].map(|end| end.iter().join(","));
    format!("{first},...,{last}")
}
