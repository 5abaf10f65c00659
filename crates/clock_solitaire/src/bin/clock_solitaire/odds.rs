//! `clock_solitaire odds`.

use std::io::{self, Write};

use clap::Args;
use cli::{Bar, Chart, ChartFormat, Number, Pictured, Report, Style};
use clock_solitaire::Law;
use serde::Serialize;
use stats::Figures;

use crate::variant::{AXIS, Variant};

pub(crate) const ABOUT: &str = "Show the exact distribution of face-down cards";
const EXAMPLES: &str = "\
Examples:
  clock_solitaire odds
  clock_solitaire odds --ranks 4 --suits 2 --json";

#[derive(Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub(crate) format: ChartFormat,
}

#[derive(Serialize)]
struct Odds {
    mean: Number,
    sd: Number,
    probabilities: Vec<String>,
    #[serde(flatten)]
    variant: Variant,
    #[serde(skip)]
    law: Law,
}

pub(crate) fn run(&Options { variant, .. }: &Options) -> impl Pictured {
    let law = variant.rules().law();
    Odds {
        mean: Number::new(law.mean()),
        sd: Number::new(law.sd()),
        probabilities: (0..law.chances().len()).map(|left| law.fraction(left)).collect(),
        variant,
        law,
    }
}

impl Report for Odds {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Figures { mean, sd, .. } = self.law.figures();
        let chance = &self.probabilities[0];
        let percent = 100.0 * self.law.chances()[0];
        let above = format!("Exact odds{}\n\n", self.variant.describe());
        let below = format!(
            "Chance of winning: {chance} ({percent:.4}%)\nMean: {mean}\nStandard deviation: {sd}\n"
        );
        let chart = self.chart(style.bars_beside(&format!("{above}{below}"), usize::MAX));
        write!(out, "{above}{}\n{below}", chart.render(style))
    }
}

impl Pictured for Odds {
    fn picture(&self) -> String {
        self.chart(Chart::MOST_BARS).picture()
    }
}

impl Odds {
    fn chart(&self, most_bars: usize) -> Chart {
        let chances = self.law.chances();
        // Some variants' fractions would fill a line.
        let has_fractions = chances.len() <= most_bars
            && self.probabilities.iter().all(|fraction| fraction.len() < 20);
        let bars = self.variant.bars(most_bars).into_iter().map(|(run, mut bar)| {
            let percent = 100.0 * chances[run.clone()].iter().sum::<f64>();
            if has_fractions {
                bar.cells.push(self.law.fraction(run.start));
            }
            bar.cells.push(format!("{percent:.4}"));
            Bar { amount: percent, ..bar }
        });
        let mut headings = vec!["Face down", "Percent"];
        if has_fractions {
            headings.insert(1, "Chance");
        }
        Chart {
            title: format!("Clock Solitaire: exact odds{}", self.variant.describe()),
            axes: [AXIS.into(), "Chance (%)".into()],
            exact_mean: Some(self.law.figures().mark()),
            command: self.variant.command("odds"),
            ..Chart::new(&headings, bars.collect())
        }
    }
}
