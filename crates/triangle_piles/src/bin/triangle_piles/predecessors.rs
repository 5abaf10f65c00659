//! `triangle_piles predecessors`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use cli::{Format, Report, Style};
use serde_json::json;
use triangle_piles::Partition;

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

struct Predecessors {
    position: Partition,
    all: Vec<Partition>,
}

pub(crate) fn run(options: &Options) -> Result<impl Report> {
    let position = parse_piles(&options.piles, "PILES")?;
    Ok(Predecessors { all: position.predecessors().collect(), position })
}

impl Report for Predecessors {
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        if self.all.is_empty() {
            writeln!(out, "{} is a Garden of Eden: no move leads to it.", self.position.join(","))?;
        }
        self.all.iter().try_for_each(|position| writeln!(out, "{}", position.join(",")))
    }

    fn json(&self) -> impl Display {
        let all: Vec<&[u16]> = self.all.iter().map(Partition::piles).collect();
        json!({ "position": self.position.piles(), "predecessors": all })
    }
}
