//! `clock_solitaire odds`.

use anyhow::Result;
use charts::Chart;
use clap::Args;
use cli::{ChartFormat, Json, Style, number};
use clock_solitaire::Law;

use crate::reason;
use crate::variant::{AXIS, Variant, mean_of};

pub(crate) const ABOUT: &str = "Show the exact distribution of face-down cards";
const EXAMPLES: &str = "\
Examples:
  clock_solitaire odds
  clock_solitaire odds --ranks 4 --suits 2 --json";

/// Some variants' fractions would fill a line, and so are left out of the chart.
const MAX_FRACTION_BYTES: usize = 19;

#[derive(Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    format: ChartFormat,
    #[command(flatten)]
    variant: Variant,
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
    let figures = law.figures();
    let above = format!("Exact odds{}\n\n", variant.describe());
    let mut below = format!(
        "Chance of winning: {} ({:.4}%)\nMean: {}\nStandard deviation: {}\n",
        fractions[0],
        100.0 * law.chances()[0],
        figures.mean,
        figures.sd_text()
    );
    let rules = variant.rules();
    if !rules.has_second_chance() {
        below += &format!("\n{}\n", reason::lines(rules.size()).join("\n"));
    }
    let text = |style: Style| {
        let max_bars = style.bars_beside(&format!("{above}{below}"), usize::MAX);
        let chart = chart(*variant, &law, &fractions, max_bars);
        format!("{above}{}\n{below}", chart.render(style))
    };
    let picture = || {
        let chart = chart(*variant, &law, &fractions, Chart::MAX_BARS);
        if rules.has_second_chance() {
            return chart.picture();
        }
        let mut slide = chart.slide(reason::HEIGHT);
        reason::draw(&mut slide, rules);
        slide.finish()
    };
    format.open(None)?.write(|| json, text, picture)
}

fn chart(variant: Variant, law: &Law, fractions: &[String], max_bars: usize) -> Chart {
    let chances = law.chances();
    let are_short = fractions
        .iter()
        .all(|fraction| fraction.len() <= MAX_FRACTION_BYTES);
    let has_fractions = chances.len() <= max_bars && are_short;
    let mut bars = Vec::new();
    for (results, mut bar) in variant.bars(max_bars) {
        if has_fractions {
            bar.cells.push(fractions[results.start].clone());
        }
        bar.amount = 100.0 * chances[results].iter().sum::<f64>();
        bar.cells.push(format!("{:.4}", bar.amount));
        bars.push(bar);
    }
    let percent = format!("{:.1}%", 100.0 * chances[0]);
    bars[0].name = Some(if are_short {
        format!("A win: {}, or {percent}", fractions[0])
    } else {
        format!("A win: {percent}")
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
        ..Chart::new(headings, bars)
    }
}
