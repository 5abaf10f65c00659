//! `triangle_piles graph`.

use anyhow::Result;
use clap::Args;
use triangle_piles::Partition;

use crate::arguments::parse_cards;

const MAX_CARDS: u16 = 30;
const ON_CYCLE: &str = r#" [class=cycle, style="rounded,filled", fillcolor=gold, peripheries=2]"#;
const GARDEN: &str =
    r#" [class=garden_of_eden, style="rounded,filled,dashed", fillcolor=palegreen]"#;

#[derive(Args)]
#[command(after_help = "Examples:\n  triangle_piles graph 10 | dot -Tsvg > graph.svg")]
pub(crate) struct Options {
    /// How many cards, triangular or not
    #[arg(value_name = "N", allow_negative_numbers = true)]
    cards: String,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let cards = parse_cards(
        &options.cards,
        MAX_CARDS,
        " for a graph; try: triangle_piles census N",
    )?;
    let mut text = format!(
        "digraph bulgarian_solitaire {{\n  \
         graph [fontname=Helvetica, labelloc=t, nodesep=0.15, ranksep=0.25, label=\"\
         Bulgarian solitaire with {}\\n\
         gold, double border: on a cycle     green, dashed: Garden of Eden (no move leads to it)\\n \"];\n  \
         node [fontname=Helvetica, shape=box, style=rounded, height=0.3];\n",
        cli::counted(cards.get().into(), "card")
    );
    for position in Partition::all(cards) {
        let node = if position.is_on_cycle() {
            ON_CYCLE
        } else if position.is_garden_of_eden() {
            GARDEN
        } else {
            ""
        };
        let edge = if position.is_on_cycle() {
            " [penwidth=2]"
        } else {
            ""
        };
        let name = position.join(",");
        let next = position.next().join(",");
        text += &format!("  \"{name}\"{node};\n  \"{name}\" -> \"{next}\"{edge};\n");
    }
    cli::print(text + "}\n")
}
