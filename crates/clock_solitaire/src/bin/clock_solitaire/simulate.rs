//! `clock_solitaire simulate`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use cli::{
    Chart, ChartFormat, ManyGames, Number, Pictured, Report, Style, Trace, counted, grouped,
    p_value_text,
};
use clock_solitaire::{Batches, Experiment, RunningMean};
use serde::Serialize;
use stats::Exact;

use crate::means::{Axis, Means};
use crate::variant::{AXIS, Variant};

pub(crate) const ABOUT: &str = "Play many games and compare them with the exact odds";
const EXAMPLES: &str = "\
Examples:
  clock_solitaire simulate 1e8
  clock_solitaire simulate 1000 --seed 1 -o games.txt
  clock_solitaire simulate 1e6 --running
  clock_solitaire simulate 1e6 --batch 100 --axis 0..20 --svg means.svg
  clock_solitaire simulate 1e9 --seed 1 --first 1_000_000_001 --json";

/// The most bars in the text of `--batch`.
const MOST_MEANS: usize = 30;
/// The most rows in the text of `--running`.
const TRACE_ROWS: usize = 22;

#[derive(Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    many: ManyGames,
    /// Cut the games into batches of N, and chart the batches' means
    #[arg(long, value_name = "N", value_parser = cli::parse_positive, allow_negative_numbers = true)]
    batch: Option<NonZeroU64>,
    /// Give the chart of --batch this range of means, so that slides compare
    #[arg(long, value_name = "LOW..HIGH", requires = "batch", value_parser = Axis::parse, allow_hyphen_values = true)]
    axis: Option<Axis>,
    /// Chart the mean so far against the games played
    #[arg(long, conflicts_with_all = ["batch", "axis"])]
    running: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    running: Option<Vec<Point>>,
    #[serde(skip)]
    experiment: Experiment,
    #[serde(skip)]
    options: &'a Options,
}

/// The mean of the first games.
#[derive(Serialize)]
struct Point {
    games: u64,
    mean: Number,
    #[serde(skip)]
    roughly: f64,
}

pub(crate) fn run(options: &Options) -> Result<impl Pictured> {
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
    let mut running = options.running.then(|| RunningMean::new(games));
    let experiment = options.many.play(|games, receive| {
        Experiment::run_with(rules, games, |results| {
            batches.iter_mut().for_each(|batches| batches.add(results));
            running.iter_mut().for_each(|running| running.add(results));
            receive(results)
        })
    })?;
    let summary = experiment.summary();
    let point = |(games, mean): (u64, Exact)| Point {
        games,
        roughly: mean.to_f64(),
        mean: Number::new(mean),
    };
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
        batches: batches.map(|batches| Means::new(batches, &summary, options.axis.clone())),
        running: running.map(|running| running.points().map(point).collect()),
        experiment,
        options,
    })
}

impl Simulation<'_> {
    /// What is said under the chart.
    fn figures(&self) -> String {
        let Self { seed, first, variant, experiment, .. } = self;
        let summary = experiment.summary();
        let law = variant.rules().law();
        let seen = summary.figures(summary.sample_sd(), None);
        let exact = law.figures();
        let games = counted(self.games, "game");
        let last = experiment.games().last().number;
        let played =
            format!("Played {games}{}: seed {seed}, games {first} to {last}", variant.describe());
        let [low, high] = experiment.mean_interval();
        let mean = format!(
            "Mean: {} (95% interval {low:.5} to {high:.5}); exact {}",
            seen.mean, exact.mean
        );
        if self.batches.is_some() || self.running.is_some() {
            let batches = self.batches.as_ref().map_or(String::new(), Means::lines);
            return format!("{played}\n{mean}\n{batches}");
        }
        let percent = |share: f64| format!("{:.4}%", 100.0 * share);
        let [low, high] = experiment.win_interval().map(percent);
        format!(
            "{played}\n\
             Wins: {wins}\n\
             Win rate: {rate} (95% interval {low} to {high}); exact {exact_rate}\n\
             {mean}\n\
             Standard deviation (sample, n - 1): {sd}; exact {exact_sd}\n\
             Chi-square against the exact odds: {fit}\n\
             First win: {first_win}\n",
            wins = grouped(self.wins),
            rate = percent(self.wins as f64 / self.games as f64),
            exact_rate = percent(law.chances()[0]),
            sd = seen.sd,
            exact_sd = exact.sd,
            fit = self.p_value.map_or("too few games".to_owned(), p_value_text),
            first_win = experiment.first_win().map_or("none".to_owned(), |id| variant.replay(id)),
        )
    }

    fn command(&self, flags: &str) -> String {
        self.variant
            .command(&format!("simulate {}{flags}", ManyGames::arguments(self.experiment.games())))
    }

    fn trace(&self) -> Option<Trace> {
        let (points, law) = (self.running.as_ref()?, self.variant.rules().law());
        Some(Trace {
            title: format!("Clock Solitaire: the mean settles{}", self.variant.describe()),
            axis: "Mean cards face down".into(),
            command: self.command(" --running"),
            points: points.iter().map(|point| (point.games, point.roughly)).collect(),
            exact: law.figures().mark(),
            reach: 1.96 * law.sd().to_f64(),
        })
    }

    fn chart(&self, most_bars: usize) -> Chart {
        let variant = self.variant;
        let summary = self.experiment.summary();
        let mean = Some(summary.figures(summary.sample_sd(), None).mark());
        let law = variant.rules().law();
        let exact_mean = Some(law.figures().mark());
        if let Some(batches) = &self.batches {
            let chart = batches.chart(&law, most_bars);
            return Chart { mean, exact_mean, command: self.command(&batches.flags()), ..chart };
        }
        let (chances, played) = (law.chances(), counted(self.games, "game"));
        let bars = variant.bars(most_bars).into_iter().map(|(run, bar)| {
            let count: u64 = self.experiment.counts()[run.clone()].iter().sum();
            bar.counting(count).expecting(chances[run].iter().sum::<f64>() * self.games as f64)
        });
        Chart {
            title: format!("Clock Solitaire: {played}{}", variant.describe()),
            axes: [AXIS.into(), "Games".into()],
            legend: ["Games played", "Exact odds"],
            mean,
            exact_mean,
            command: self.command(""),
            ..Chart::new(&["Face down", "Games", "Expected (|)"], bars.collect())
        }
    }
}

impl Report for Simulation<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let text = self.figures();
        let most_bars = if self.batches.is_some() { MOST_MEANS } else { usize::MAX };
        let chart = match self.trace() {
            Some(trace) => trace.render(style, style.bars_beside(&text, TRACE_ROWS)),
            None => self.chart(style.bars_beside(&text, most_bars)).render(style),
        };
        write!(out, "{chart}\n{text}")
    }

    fn goes_to_stderr(&self) -> bool {
        self.options.many.takes_stdout()
    }
}

impl Pictured for Simulation<'_> {
    fn picture(&self) -> String {
        self.trace().map_or_else(|| self.chart(Chart::MOST_BARS).picture(), |trace| trace.picture())
    }
}
