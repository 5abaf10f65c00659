//! `clock_solitaire simulate`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use cli::{
    Bar, Chart, ChartFormat, Charted, ManyGames, Number, Report, Style, counted, grouped,
    p_value_text,
};
use clock_solitaire::{Batches, Experiment};
use serde::Serialize;

use crate::means::Means;
use crate::results;
use crate::variant::Variant;

const EXAMPLES: &str = "\
Examples:
  clock_solitaire simulate 1e8
  clock_solitaire simulate 1000 --seed 1 -o games.txt
  clock_solitaire simulate 1e6 --batch 100 --svg means.svg
  clock_solitaire simulate 1e9 --seed 1 --first 1_000_000_001 --json";

/// The most bars in the text of `--batch`.
const MOST_MEANS: usize = 30;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    many: ManyGames,
    /// Cut the games into batches of N, and chart the batches' means
    #[arg(long, value_name = "N", value_parser = cli::parse_positive, allow_negative_numbers = true)]
    batch: Option<NonZeroU64>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub(crate) format: ChartFormat,
}

#[derive(Serialize)]
struct Simulation<'a> {
    seed: u64,
    first: NonZeroU64,
    games: u64,
    wins: u64,
    mean: Option<Number>,
    sd: Option<Number>,
    counts: Vec<u64>,
    p_value: Option<f64>,
    #[serde(flatten)]
    variant: Variant,
    #[serde(skip_serializing_if = "Option::is_none")]
    batches: Option<Means>,
    #[serde(skip)]
    experiment: Experiment,
    #[serde(skip)]
    options: &'a Options,
}

pub(crate) fn run(options: &Options) -> Result<impl Charted> {
    options.format.allow(options.many.output.as_deref())?;
    let rules = options.variant.rules();
    let games = options.many.games.get();
    if let Some(size) = options.batch.filter(|&size| games % size != 0) {
        let nearest = (games / size).max(1) * size.get();
        return Err(cli::usage_error(format_args!(
            "GAMES must be a multiple of --batch {size}, such as {nearest}"
        )));
    }
    let mut batches = options.batch.map(|size| Batches::new(size, rules.law()));
    let experiment = options.many.play(|games, receive| {
        Experiment::run_with(rules, games, |results| {
            batches.iter_mut().for_each(|batches| batches.add(results));
            receive(results)
        })
    })?;
    let summary = experiment.summary();
    Ok(Simulation {
        seed: experiment.games().first().seed,
        first: experiment.games().first().number,
        games,
        wins: experiment.counts()[0],
        mean: summary.mean().map(Number::new),
        sd: summary.sample_sd().map(Number::new),
        counts: experiment.counts().to_vec(),
        p_value: experiment.p_value(),
        variant: options.variant,
        batches: batches.map(|batches| Means::new(batches, &summary)),
        experiment,
        options,
    })
}

impl Report for Simulation<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Self { seed, first, variant, experiment, .. } = self;
        let summary = experiment.summary();
        let law = variant.rules().law();
        let (seen, exact) = (summary.figures(summary.sample_sd(), None), law.figures());
        let percent = |share: f64| format!("{:.4}%", 100.0 * share);
        let [low_rate, high_rate] = experiment.win_interval().map(percent);
        let [low_mean, high_mean] = experiment.mean_interval();
        let fit = self.p_value.map_or("too few games".to_owned(), p_value_text);
        let first_win = experiment.first_win().map_or("none".to_owned(), |id| variant.replay(id));
        let text = format!(
            "Played {games} with {deck}: seed {seed}, games {first} to {last}\n\
             Wins: {wins}\n\
             Win rate: {rate} (95% interval {low_rate} to {high_rate}); exact {exact_rate}\n\
             Mean: {mean} (95% interval {low_mean:.5} to {high_mean:.5}); exact {exact_mean}\n\
             Standard deviation (sample, n - 1): {sd}; exact {exact_sd}\n\
             Chi-square against the exact law: {fit}\n\
             First win: {first_win}\n{batches}",
            batches = self.batches.as_ref().map_or(String::new(), Means::lines),
            rate = percent(self.wins as f64 / self.games as f64),
            games = counted(self.games, "game"),
            deck = variant.describe(),
            last = experiment.games().last().number,
            wins = grouped(self.wins),
            exact_rate = percent(law.chances()[0]),
            mean = seen.mean,
            exact_mean = exact.mean,
            sd = seen.sd,
            exact_sd = exact.sd,
        );
        let piped = if self.batches.is_some() { MOST_MEANS } else { usize::MAX };
        write!(out, "{}\n{text}", self.chart(style.bars_beside(&text, piped)).render(style))
    }

    fn goes_to_stderr(&self) -> bool {
        self.options.many.takes_stdout()
    }
}

impl Charted for Simulation<'_> {
    fn chart(&self, most_bars: usize) -> Chart {
        let variant = self.variant;
        let games = self.experiment.games();
        let command = variant.command(&format!("simulate {}", ManyGames::arguments(games)));
        if let Some(batches) = &self.batches {
            return Chart {
                command: format!("{command} --batch {}", batches.size),
                ..batches.chart(&variant.rules().law(), most_bars)
            };
        }
        let chances = variant.rules().law().chances();
        let bars = results::bars(variant.rules(), most_bars).map(|(run, mut bar)| {
            let count: u64 = self.experiment.counts()[run.clone()].iter().sum();
            bar.cells.push(grouped(count));
            Bar { amount: count as f64, ..bar }
                .expecting(chances[run].iter().sum::<f64>() * games.count() as f64)
        });
        Chart {
            title: format!(
                "Clock Solitaire: {} with {}",
                counted(games.count(), "game"),
                variant.describe()
            ),
            axes: [results::AXIS.into(), "Games".into()],
            legend: ["Games played", "Exact law"],
            command,
            ..Chart::new(&["Face down", "Games", "Expected (|)"], bars.collect())
        }
    }
}
