//! `clock_solitaire odds`.

use anyhow::Result;
use clap::Args;
use cli::{Chart, Style};
use serde_json::json;
use stats::Figures;

use super::Common;
use crate::law::Law;

const EXAMPLES: &str = "\
Examples:
  clock_solitaire odds
  clock_solitaire odds --ranks 4 --suits 2 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    common: Common,
}

pub(super) fn run(Options { common }: &Options) -> Result<()> {
    let law = Law::of(common.size());
    let fractions: Vec<String> = (0..law.outcomes()).map(|left| law.fraction(left)).collect();
    if common.json {
        let summary = law.summary();
        let [mean, sd] = [summary.mean(), summary.population_sd()].map(cli::json_number);
        return common.print_json(json!({ "mean": mean, "sd": sd, "probabilities": fractions }));
    }
    let chances = law.chances();
    let mut chart = Chart::new(&["Face down", "Chance", "Percent"]);
    for (left, (fraction, &chance)) in fractions.iter().zip(&chances).enumerate() {
        chart.add(
            vec![left.to_string(), fraction.clone(), format!("{:.4}", 100.0 * chance)],
            chance,
            None,
        );
    }
    let Figures { mean, sd, .. } = law.figures();
    cli::print(format_args!(
        "Exact odds with {}\n\n{}\nChance of winning: {} ({:.4}%)\nMean: {mean}\nStandard deviation: {sd}\n",
        common.describe(),
        chart.render(Style::of_stdout()),
        fractions[0],
        100.0 * chances[0],
    ))
}
