//! `clock_solitaire odds`.

use std::fmt::Display;
use std::io::{self, Write};

use clap::Args;
use cli::{Chart, Format, Report, Style, json_number};
use clock_solitaire::Law;
use serde_json::json;
use stats::Figures;

use crate::variant::Variant;

const EXAMPLES: &str = "\
Examples:
  clock_solitaire odds
  clock_solitaire odds --ranks 4 --suits 2 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub(crate) format: Format,
}

struct Odds {
    variant: Variant,
    law: Law,
}

pub(crate) fn run(&Options { variant, .. }: &Options) -> impl Report {
    Odds { variant, law: variant.rules().law() }
}

impl Report for Odds {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let chances = self.law.chances();
        // Some variants' fractions would fill a line.
        let is_short = (0..chances.len()).all(|left| self.law.fraction(left).len() < 20);
        let mut chart = Chart::new(if is_short {
            &["Face down", "Chance", "Percent"]
        } else {
            &["Face down", "Percent"]
        });
        for (left, &chance) in chances.iter().enumerate() {
            let cells = [
                Some(left.to_string()),
                is_short.then(|| self.law.fraction(left)),
                Some(format!("{:.4}", 100.0 * chance)),
            ];
            chart.add(cells.into_iter().flatten().collect(), chance, None);
        }
        let Figures { mean, sd, .. } = self.law.figures();
        writeln!(out, "Exact odds with {}\n\n{}", self.variant.describe(), chart.render(style))?;
        writeln!(out, "Chance of winning: {} ({:.4}%)", self.law.fraction(0), 100.0 * chances[0])?;
        writeln!(out, "Mean: {mean}\nStandard deviation: {sd}")
    }

    fn json(&self) -> impl Display {
        let results = 0..=self.variant.rules().most_face_down();
        self.variant.beside(json!({
            "mean": json_number(Some(self.law.mean())),
            "sd": json_number(Some(self.law.sd())),
            "probabilities": results.map(|left| self.law.fraction(left)).collect::<Vec<_>>(),
        }))
    }
}
