//! `clock_solitaire simulate`.

use std::num::NonZeroU64;

use anyhow::Result;
use charts::{Chart, Trace};
use clap::Args;
use cli::{ChartFormat, Json, ManyGames, Report, Style};
use cli::{counted, grouped, number, p_value_text};
use clock_solitaire::{Batches, Experiment, Law, RunningMean};
use itertools::Itertools;
use stats::Figures;

use crate::means::{Axis, Means};
use crate::variant::{AXIS, Variant, mean_of};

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
    format: ChartFormat,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let &Options {
        ref many,
        batch,
        variant,
        ..
    } = options;
    let (rules, games) = (variant.rules(), many.games.get());
    if let Some(size) = batch.filter(|&size| games % size != 0) {
        let nearest = (games / size).max(1) * size.get();
        return Err(cli::usage_error(format_args!(
            "GAMES must be a multiple of --batch {size}, such as {nearest}"
        )));
    }
    let report = options.format.open(many.output.as_deref())?;
    let mut batches = batch.map(|size| Batches::new(size, rules.law()));
    let mut running = options.running.then(|| RunningMean::new(games));
    let experiment = many.play(|games, receive| {
        Experiment::run_with(rules, games, |results| {
            batches.iter_mut().for_each(|batches| batches.add(results));
            running.iter_mut().for_each(|running| running.add(results));
            receive(results)
        })
    })?;
    let summary = experiment.summary();
    let seen = summary.figures(summary.sample_sd(), None);
    let simulation = Simulation {
        variant,
        law: rules.law(),
        experiment,
        seen,
    };
    match (batches, running) {
        (Some(batches), _) => simulation.write_means(
            report,
            &Means {
                batches,
                axis: &options.axis,
            },
        ),
        (None, Some(running)) => simulation.write_running(report, &running),
        (None, None) => simulation.write_counts(report),
    }
}

struct Simulation {
    variant: Variant,
    law: Law,
    experiment: Experiment,
    seen: Figures,
}

impl Simulation {
    fn write_counts(&self, report: Report) -> Result<()> {
        let Self {
            variant,
            law,
            experiment,
            seen,
        } = self;
        let (counts, chances) = (experiment.counts(), law.chances());
        let games = experiment.games.count();
        let percent = |share: f64| format!("{:.4}%", 100.0 * share);
        let [low, high] = experiment.win_interval().map(percent);
        let [played, mean] = self.lines();
        let figures = format!(
            "{played}\n\
             Wins: {wins}\n\
             Win rate: {rate} (95% interval {low} to {high}); exact {exact_rate}\n\
             {mean}\n\
             Standard deviation (sample, n - 1): {sd}; exact {exact_sd}\n\
             Chi-square against the exact odds: {fit}\n\
             First win: {first_win}\n",
            wins = grouped(counts[0]),
            rate = percent(counts[0] as f64 / games as f64),
            exact_rate = percent(chances[0]),
            sd = seen.sd,
            exact_sd = law.figures().sd,
            fit = experiment
                .p_value()
                .map_or("too few games".to_owned(), p_value_text),
            first_win = experiment
                .first_win
                .map_or("none".to_owned(), |id| variant.replay(id)),
        );
        let chart = |most_bars| {
            let bars = variant.bars(most_bars).into_iter().map(|(run, bar)| {
                let expected = chances[run.clone()].iter().sum::<f64>() * games as f64;
                bar.counting(counts[run].iter().sum()).expecting(expected)
            });
            let chart = Chart {
                title: format!(
                    "Clock Solitaire: {}{}",
                    counted(games, "game"),
                    variant.describe()
                ),
                axes: [AXIS.into(), "Games".into()],
                legend: ["Games played", "Exact odds"],
                ..Chart::new(&["Face down", "Games", "Expected (|)"], bars.collect())
            };
            self.marked(chart, "")
        };
        charts::write_chart(report, || self.json(), || figures, usize::MAX, chart)
    }

    fn write_means(&self, report: Report, means: &Means) -> Result<()> {
        let json = || {
            self.json()
                .with("batches", means.json(&self.experiment.summary()))
        };
        let figures = || format!("{}\n{}", self.lines().join("\n"), means.lines());
        let chart = |most_bars| self.marked(means.chart(&self.law, most_bars), &means.flags());
        charts::write_chart(report, json, figures, MOST_MEANS, chart)
    }

    fn write_running(&self, report: Report, running: &RunningMean) -> Result<()> {
        let point = |(games, mean)| {
            Json::default()
                .with("games", games)
                .with("mean", number(mean))
        };
        let json = || {
            self.json()
                .with("running", running.points().map(point).collect_vec())
        };
        let trace = Trace {
            title: format!(
                "Clock Solitaire: the mean settles{}",
                self.variant.describe()
            ),
            axis: "Mean cards face down".into(),
            command: self.command(" --running"),
            points: running
                .points()
                .map(|(games, mean)| (games, mean.to_f64()))
                .collect(),
            exact: mean_of(&self.law.figures()),
            reach: 1.96 * self.law.sd().to_f64(),
        };
        let figures = self.lines().join("\n") + "\n";
        let chart = |style: Style| trace.render(style, style.bars_beside(&figures, TRACE_ROWS));
        report.write(
            json,
            |style| format!("{}\n{figures}", chart(style)),
            || trace.picture(),
        )
    }

    fn json(&self) -> Json {
        let (experiment, summary) = (&self.experiment, self.experiment.summary());
        ManyGames::json(experiment.games)
            .with("wins", experiment.counts()[0])
            .with("mean", summary.mean().map(number))
            .with("sd", summary.sample_sd().map(number))
            .with("counts", experiment.counts())
            .with("p_value", experiment.p_value())
            .and(self.variant.json())
    }

    /// Which games were played, and their mean.
    fn lines(&self) -> [String; 2] {
        let games = self.experiment.games;
        let played = counted(games.count(), "game") + &self.variant.describe();
        let (mean, exact) = (&self.seen.mean, self.law.figures().mean);
        let [low, high] = self.experiment.mean_interval();
        [
            format!("Played {played}: {}", ManyGames::describe(games)),
            format!("Mean: {mean} (95% interval {low:.5} to {high:.5}); exact {exact}"),
        ]
    }

    /// `chart` with both means, and the command that has these `flags`.
    fn marked(&self, chart: Chart, flags: &str) -> Chart {
        let (mean, exact_mean) = (
            Some(mean_of(&self.seen)),
            Some(mean_of(&self.law.figures())),
        );
        Chart {
            mean,
            exact_mean,
            command: self.command(flags),
            ..chart
        }
    }

    fn command(&self, flags: &str) -> String {
        let games = ManyGames::arguments(self.experiment.games);
        self.variant.command(&format!("simulate {games}{flags}"))
    }
}
