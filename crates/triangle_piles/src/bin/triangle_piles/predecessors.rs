//! `triangle_piles predecessors`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use cli::{Format, Report, Style};
use serde::Serialize;

use crate::arguments::parse_piles;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  triangle_piles predecessors 4,3,2,1\n  triangle_piles predecessors 20 15 6 4 --json"
)]
pub(crate) struct Options {
    /// The position, in any order, with commas or spaces between
    #[arg(value_name = "PILES", required = true, allow_negative_numbers = true)]
    piles: Vec<String>,
    #[command(flatten)]
    pub(crate) format: Format,
}

#[derive(Serialize)]
struct Predecessors {
    position: Vec<u16>,
    predecessors: Vec<Vec<u16>>,
}

pub(crate) fn run(options: &Options) -> Result<impl Report> {
    let position = parse_piles(&options.piles, "PILES")?;
    let predecessors = position.predecessors().map(|before| before.piles().to_vec()).collect();
    Ok(Predecessors { position: position.piles().to_vec(), predecessors })
}

impl Report for Predecessors {
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        let list = |piles: &[u16]| piles.iter().map(u16::to_string).collect::<Vec<_>>().join(",");
        if self.predecessors.is_empty() {
            writeln!(out, "{} is a Garden of Eden: no move leads to it.", list(&self.position))?;
        }
        self.predecessors.iter().try_for_each(|piles| writeln!(out, "{}", list(piles)))
    }
}
