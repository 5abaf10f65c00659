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
         gold, double border: on a cycle     green, dashed: Garden of Eden\\n \"];\n  \
         node [fontname=Helvetica, shape=box, style=rounded, height=0.3];\n",
        cli::counted(cards.get().into(), "card")
    );
    for position in Partition::all(cards) {
        let (node, edge) = match (position.is_on_cycle(), position.is_garden_of_eden()) {
            (true, _) => (ON_CYCLE, " [penwidth=2]"),
            (false, true) => (GARDEN, ""),
            (false, false) => ("", ""),
        };
        let (name, next) = (position.join(","), position.next().join(","));
        text += &format!("  \"{name}\"{node};\n  \"{name}\" -> \"{next}\"{edge};\n");
    }
    cli::print(text + "}\n")
}
