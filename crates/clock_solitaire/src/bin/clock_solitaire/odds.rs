//! `clock_solitaire odds`.

use anyhow::Result;
use charts::{Bar, Chart};
use clap::Args;
use cli::{ChartFormat, Json, Style, number};
use clock_solitaire::Law;
use stats::Figures;

use crate::variant::{AXIS, Variant, mean_of};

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
    format: ChartFormat,
}

pub(crate) fn run(Options { variant, format }: &Options) -> Result<()> {
    let law = variant.rules().law();
    let fractions: Vec<String> = (0..law.chances().len())
        .map(|left| law.fraction(left))
        .collect();
    let json = Json::default()
        .with("mean", number(law.mean()))
        .with("sd", number(law.sd()))
        .with("probabilities", &fractions)
        .and(variant.json());
    let Figures { mean, sd, .. } = law.figures();
    let (chance, percent) = (&fractions[0], 100.0 * law.chances()[0]);
    let above = format!("Exact odds{}\n\n", variant.describe());
    let below = format!(
        "Chance of winning: {chance} ({percent:.4}%)\nMean: {mean}\nStandard deviation: {sd}\n"
    );
    let chart = |most_bars| chart(*variant, &law, &fractions, most_bars);
    let text = |style: Style| {
        let chart = chart(style.bars_beside(&format!("{above}{below}"), usize::MAX));
        format!("{above}{}\n{below}", chart.render(style))
    };
    format
        .open(None)?
        .write(|| json, text, || chart(Chart::MOST_BARS).picture())
}

fn chart(variant: Variant, law: &Law, fractions: &[String], most_bars: usize) -> Chart {
    let chances = law.chances();
    // Some variants' fractions would fill a line.
    let has_fractions =
        chances.len() <= most_bars && fractions.iter().all(|fraction| fraction.len() < 20);
    let bars = variant.bars(most_bars).into_iter().map(|(run, mut bar)| {
        let percent = 100.0 * chances[run.clone()].iter().sum::<f64>();
        if has_fractions {
            bar.cells.push(fractions[run.start].clone());
        }
        bar.cells.push(format!("{percent:.4}"));
        Bar {
            amount: percent,
            ..bar
        }
    });
    let headings: &[&str] = if has_fractions {
        &["Face down", "Chance", "Percent"]
    } else {
        &["Face down", "Percent"]
    };
    Chart {
        title: format!("Clock Solitaire: exact odds{}", variant.describe()),
        axes: [AXIS.into(), "Chance (%)".into()],
        exact_mean: Some(mean_of(&law.figures())),
        command: variant.command("odds"),
        ..Chart::new(headings, bars.collect())
    }
}
