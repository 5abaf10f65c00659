//! `clock_solitaire odds`.

use std::fmt::Display;
use std::io::{self, Write};

use clap::Args;
use cli::{Bar, Chart, ChartFormat, Charted, Report, Style, json_number};
use clock_solitaire::Law;
use serde_json::json;
use stats::Figures;

use crate::results;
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
    pub(crate) format: ChartFormat,
}

struct Odds {
    variant: Variant,
    law: Law,
}

pub(crate) fn run(&Options { variant, .. }: &Options) -> impl Charted {
    Odds { variant, law: variant.rules().law() }
}

impl Report for Odds {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Figures { mean, sd, .. } = self.law.figures();
        let (chance, percent) = (self.law.fraction(0), 100.0 * self.law.chances()[0]);
        let above = format!("Exact odds with {}\n\n", self.variant.describe());
        let below = format!(
            "Chance of winning: {chance} ({percent:.4}%)\nMean: {mean}\nStandard deviation: {sd}\n"
        );
        let chart = self.chart(style.bars_beside(&format!("{above}{below}"), usize::MAX));
        write!(out, "{above}{}\n{below}", chart.render(style))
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

impl Charted for Odds {
    fn chart(&self, most_bars: usize) -> Chart {
        let chances = self.law.chances();
        // Some variants' fractions would fill a line.
        let has_fractions = chances.len() <= most_bars
            && (0..chances.len()).all(|left| self.law.fraction(left).len() < 20);
        let bars = results::bars(self.variant.rules(), most_bars).map(|(run, mut bar)| {
            let percent = 100.0 * chances[run.clone()].iter().sum::<f64>();
            bar.cells.extend(has_fractions.then(|| self.law.fraction(run.start)));
            bar.cells.push(format!("{percent:.4}"));
            Bar { amount: percent, ..bar }
        });
        let headings: &[&str] = if has_fractions {
            &["Face down", "Chance", "Percent"]
        } else {
            &["Face down", "Percent"]
        };
        Chart {
            title: format!("Clock Solitaire: exact odds with {}", self.variant.describe()),
            axes: [results::AXIS.into(), "Chance (%)".into()],
            legend: ["Exact law", ""],
            command: self.variant.command("odds"),
            ..Chart::new(headings, bars.collect())
        }
    }
}
