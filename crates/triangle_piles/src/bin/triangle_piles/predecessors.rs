//! `triangle_piles predecessors`.

use anyhow::Result;
use clap::Args;
use cli::{Format, Json};
use itertools::Itertools;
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
    format: Format,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let position = parse_piles(&options.piles, "PILES")?;
    let predecessors = position.predecessors().collect_vec();
    let json = Json::default().with("position", position.piles()).with(
        "predecessors",
        predecessors.iter().map(Partition::piles).collect_vec(),
    );
    let text = |_| match &predecessors[..] {
        [] => format!(
            "{} is a Garden of Eden: no move leads to it.\n",
            position.join(",")
        ),
        all => all.iter().map(|before| before.join(",") + "\n").collect(),
    };
    options.format.write(|| json, text)
}
