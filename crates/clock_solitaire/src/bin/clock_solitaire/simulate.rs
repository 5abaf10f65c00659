//! `clock_solitaire simulate`.

use std::num::NonZeroU64;

use anyhow::Result;
use charts::{Chart, Trace};
use clap::Args;
use cli::{ChartFormat, Json, ManyGames, Report, Style};
use cli::{counted, grouped, number, p_value_text};
use clock_solitaire::significance::Z_95;
use clock_solitaire::{Batches, Experiment, Law, RunningMean, RunningMeans};
use itertools::Itertools;
use stats::{Exact, Figures};

use crate::axis::Axis;
use crate::interval;
use crate::means::Means;
use crate::variant::{AXIS, Variant, mean_of};

pub(crate) const ABOUT: &str = "Play many games and compare them with the exact odds";
const EXAMPLES: &str = "\
Examples:
  clock_solitaire simulate 1e8
  clock_solitaire simulate 1000 --seed 1 -o games.txt
  clock_solitaire simulate 1e6 --running
  clock_solitaire simulate 30_000 --batch 1000 --running --svg paths.svg
  clock_solitaire simulate 1e6 --batch 100 --axis 0..20 --svg means.svg
  clock_solitaire simulate 1e9 --seed 1 --first 1_000_000_001 --json";

const CHARTS: &str = "Other charts";
/// The text of `--batch` has no more bars than this, and that of `--running` no more rows.
const MAX_BARS: usize = 30;
const MAX_TRACE_ROWS: usize = 22;
/// More paths than this would hide each other.
const MAX_PATHS: u64 = 30;

#[derive(Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    many: ManyGames,
    #[command(flatten)]
    format: ChartFormat,
    /// Cut the games into batches of N, and chart the batches' means
    #[arg(long, value_name = "N", value_parser = cli::parse_positive, help_heading = CHARTS)]
    #[arg(allow_negative_numbers = true)]
    batch: Option<NonZeroU64>,
    /// Give the chart of --batch this range of means, so that slides compare
    #[arg(long, value_name = "LOW..HIGH", requires = "batch", value_parser = Axis::parse)]
    #[arg(allow_hyphen_values = true, help_heading = CHARTS)]
    axis: Option<Axis>,
    /// Chart the mean so far against the games played; with --batch, that of each batch
    #[arg(long, conflicts_with = "axis", help_heading = CHARTS)]
    running: bool,
    #[command(flatten)]
    variant: Variant,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let rules = options.variant.rules();
    let mut followers = Followers::new(options)?;
    let report = options.format.open(options.many.output.as_deref())?;
    let experiment = options.many.play(|games, receive| {
        Experiment::run_with(rules, games, |results| {
            followers.add(results);
            receive(results)
        })
    })?;
    let summary = experiment.summary();
    let played = ExperimentReport {
        variant: options.variant,
        law: rules.law(),
        experiment,
        seen: summary.figures(summary.sample_sd(), None),
        running: followers.running,
        means: followers.batches.map(|batches| Means {
            batches,
            axis: options.axis.as_ref(),
        }),
    };
    match (&played.means, &played.running, &followers.paths) {
        (Some(means), _, Some(paths)) => played.write_paths(report, means, paths),
        (Some(means), _, None) => played.write_means(report, means),
        (None, Some(running), _) => played.write_running(report, running),
        (None, None, _) => played.write_counts(report),
    }
}

/// What follows the results in their order, as far as the flags ask for it.
struct Followers {
    batches: Option<Batches>,
    running: Option<RunningMean>,
    paths: Option<RunningMeans>,
}

impl Followers {
    fn new(options: &Options) -> Result<Self> {
        let games = options.many.games.get();
        if let Some(size) = options.batch.filter(|&size| games % size != 0) {
            let nearest = (games / size).max(1) * size.get();
            return Err(cli::usage_error(format_args!(
                "GAMES must be a multiple of --batch {size}, such as {nearest}"
            )));
        }
        let size_of_paths = options.batch.filter(|_| options.running);
        Ok(Self {
            batches: options
                .batch
                .map(|size| Batches::new(size, options.variant.rules().law())),
            running: options.running.then(|| RunningMean::new(games)),
            paths: size_of_paths
                .map(|size| RunningMeans::new(size, MAX_PATHS.min(games / size) as usize)),
        })
    }

    fn add(&mut self, results: &[u8]) {
        if let Some(batches) = &mut self.batches {
            batches.add(results);
        }
        if let Some(running) = &mut self.running {
            running.add(results);
        }
        if let Some(paths) = &mut self.paths {
            paths.add(results);
        }
    }
}

struct ExperimentReport<'a> {
    variant: Variant,
    law: Law,
    experiment: Experiment,
    /// The mean and deviation of the games that were played.
    seen: Figures,
    means: Option<Means<'a>>,
    running: Option<RunningMean>,
}

impl ExperimentReport<'_> {
    fn write_counts(&self, report: Report) -> Result<()> {
        let chart = |max_bars| self.chart_of_counts(max_bars);
        charts::write_chart(
            report,
            || self.json(),
            || self.all_lines(),
            usize::MAX,
            chart,
        )
    }

    fn chart_of_counts(&self, max_bars: usize) -> Chart {
        let games = self.experiment.games.count();
        let chances = self.law.chances();
        let mut bars = Vec::new();
        for (results, bar) in self.variant.bars(max_bars) {
            let count = self.experiment.counts()[results.clone()].iter().sum();
            let expected = chances[results].iter().sum::<f64>() * games as f64;
            bars.push(bar.counting(count).expecting(expected));
        }
        let chart = Chart {
            title: format!(
                "Clock Solitaire: {}{}",
                counted(games, "game"),
                self.variant.describe()
            ),
            axes: [AXIS.into(), "Games".into()],
            legend: ["Games played", "Exact odds"],
            ..Chart::new(&["Face down", "Games", "Expected (|)"], bars)
        };
        self.with_means(chart, "")
    }

    fn write_means(&self, report: Report, means: &Means) -> Result<()> {
        let figures = || self.played_line() + &self.mean_line() + &means.lines();
        let chart = |max_bars| self.with_means(means.chart(max_bars), &means.flags());
        charts::write_chart(report, || self.json(), figures, MAX_BARS, chart)
    }

    fn write_running(&self, report: Report, running: &RunningMean) -> Result<()> {
        let trace = self.trace(std::slice::from_ref(running), "");
        let figures = self.played_line() + &self.mean_line();
        report.write(
            || self.json(),
            |style| trace_text(&trace, &figures, style),
            || trace.picture(),
        )
    }

    fn write_paths(&self, report: Report, means: &Means, paths: &RunningMeans) -> Result<()> {
        let paths = paths.paths();
        let inside = means.batches.first_within_interval(paths.len());
        let picture = Trace {
            title: format!(
                "Clock Solitaire: more games give a better mean{}",
                self.variant.describe()
            ),
            caption: format!(
                "Paths that end inside the band: {inside} of {}",
                paths.len()
            ),
            ..self.trace(paths, &means.flags())
        };
        let few_paths = &paths[..paths.len().min(Trace::MAX_TEXT_PATHS)];
        let mut figures = self.played_line() + &self.mean_line() + &means.lines();
        if few_paths.len() < paths.len() {
            figures += &format!(
                "The first {} batches are drawn here; --svg draws {}.\n",
                few_paths.len(),
                paths.len()
            );
        }
        let text = |style| trace_text(&self.trace(few_paths, ""), &figures, style);
        report.write(|| self.json(), text, || picture.picture())
    }

    /// The chart of these `paths`, for the command that has these `flags` besides `--running`.
    fn trace(&self, paths: &[RunningMean], flags: &str) -> Trace {
        Trace {
            title: format!(
                "Clock Solitaire: the mean settles{}",
                self.variant.describe()
            ),
            axis: "Mean cards face down".into(),
            command: self.command(&format!("{flags} --running")),
            paths: paths.iter().map(points_of).collect(),
            caption: String::new(),
            exact: mean_of(&self.law.figures()),
            reach: Z_95 * self.law.sd().to_f64(),
        }
    }

    fn json(&self) -> Json {
        let summary = self.experiment.summary();
        let counts = self.experiment.counts();
        let mut json = ManyGames::json(self.experiment.games)
            .with("wins", counts[0])
            .with("mean", summary.mean().map(number))
            .with("sd", summary.sample_sd().map(number))
            .with("counts", counts)
            .with("p_value", self.experiment.p_value())
            .and(self.variant.json());
        if let Some(means) = &self.means {
            json = json.with("batches", means.json(&summary));
        }
        if let Some(running) = &self.running {
            json = json.with("running", running.points().map(point_json).collect_vec());
        }
        json
    }

    fn all_lines(&self) -> String {
        let exact = self.law.figures();
        let deviation = format!(
            "Standard deviation (sample, n - 1): {}; exact {}\n",
            self.seen.sd_text(),
            exact.sd_text()
        );
        let first_win = self
            .experiment
            .first_win
            .map_or("none".to_owned(), |id| self.variant.replay(id));
        [
            self.played_line(),
            self.win_lines(),
            self.mean_line(),
            deviation,
            self.test_line(),
            format!("First win: {first_win}\n"),
        ]
        .concat()
    }

    fn played_line(&self) -> String {
        let games = self.experiment.games;
        format!(
            "Played {}{}: {}\n",
            counted(games.count(), "game"),
            self.variant.describe(),
            ManyGames::describe(games)
        )
    }

    fn win_lines(&self) -> String {
        let wins = self.experiment.counts()[0];
        let ends = self.experiment.win_interval().map(|share| 100.0 * share);
        format!(
            "Wins: {}\nWin rate: {rate:.places$}% (95% interval {}); exact {exact:.4}%\n",
            grouped(wins),
            interval::text(ends, "%"),
            rate = 100.0 * wins as f64 / self.experiment.games.count() as f64,
            places = interval::places(ends),
            exact = 100.0 * self.law.chances()[0],
        )
    }

    fn mean_line(&self) -> String {
        let interval = interval::text(self.experiment.mean_interval(), "");
        format!(
            "Mean: {} (95% interval {interval}); exact {}\n",
            self.seen.mean,
            self.law.figures().mean
        )
    }

    fn test_line(&self) -> String {
        let p_value = self
            .experiment
            .p_value()
            .map(p_value_text)
            .unwrap_or_default();
        match self.experiment.fits_the_law() {
            Some(true) => format!(
                "Chi-square test: no sign of a difference from the exact odds ({p_value})\n"
            ),
            Some(false) => {
                format!("Chi-square test: the games differ from the exact odds ({p_value})\n")
            }
            None => "Chi-square test: too few games\n".to_owned(),
        }
    }

    /// `chart` with both means, and the command that has these `flags`.
    fn with_means(&self, chart: Chart, flags: &str) -> Chart {
        Chart {
            mean: Some(mean_of(&self.seen)),
            exact_mean: Some(mean_of(&self.law.figures())),
            command: self.command(flags),
            ..chart
        }
    }

    fn command(&self, flags: &str) -> String {
        let games = ManyGames::arguments(self.experiment.games);
        self.variant.command(&format!("simulate {games}{flags}"))
    }
}

/// `trace` over the `figures`, in as many rows as those leave.
fn trace_text(trace: &Trace, figures: &str, style: Style) -> String {
    let rows = style.bars_beside(figures, MAX_TRACE_ROWS);
    format!("{}\n{figures}", trace.render(style, rows))
}

fn points_of(path: &RunningMean) -> Vec<(u64, f64)> {
    path.points()
        .map(|(games, mean)| (games, mean.to_f64()))
        .collect()
}

fn point_json((games, mean): (u64, Exact)) -> Json {
    Json::default()
        .with("games", games)
        .with("mean", number(mean))
}
