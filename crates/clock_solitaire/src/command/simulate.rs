//! `clock_solitaire simulate`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cards::GameId;
use clap::Args;
use cli::{Chart, OutputFile, Seed, Style, Threads, counted, grouped};
use serde_json::{Value, json};
use stats::{Exact, Summary};

use super::{Common, p_value_text};
use crate::law::Law;
use crate::significance::{Z_95, chi_square_test, wilson_interval};
use crate::simulation::{Batch, Tally};

const EXAMPLES: &str = "\
Examples:
  clock_solitaire simulate 1e8
  clock_solitaire simulate 1000 --seed 1 -o games.txt
  clock_solitaire simulate 1e9 --seed 1 --first 1_000_000_001 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// How many games to play
    #[arg(value_parser = cli::parse_positive, allow_negative_numbers = true)]
    games: NonZeroU64,
    #[command(flatten)]
    seed: Seed,
    /// The number of the first game
    #[arg(long, value_name = "I", default_value = "1", value_parser = cli::parse_positive)]
    #[arg(allow_negative_numbers = true)]
    first: NonZeroU64,
    #[command(flatten)]
    threads: Threads,
    /// Also write each game's result, one a line; with -, the report goes to stderr
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let Options { games, first, common, .. } = options;
    let output = options.output.as_deref();
    common.refuse_json_with(output)?;
    let seed = options.seed.choose()?;
    let batch =
        Batch::new(common.size(), GameId { seed, number: *first }, *games).with_context(|| {
            format!(
                "{games} games from --first {first} run past the last game number, {}",
                u64::MAX
            )
        })?;
    let mut file = output.map(OutputFile::create).transpose()?;
    file.iter().try_for_each(OutputFile::tidy_on_interrupt)?;
    let tally = cli::with_progress(batch.games(), |progress| {
        options.threads.run(|| {
            batch.play(|results| {
                progress.advance(results.len() as u64);
                file.as_mut().map_or(Ok(()), |file| write_results(file, results))
            })
        })
    })??;
    file.map_or(Ok(()), OutputFile::finish)?;

    let experiment = Experiment {
        batch,
        summary: Summary::of_counts(&tally.counts),
        tally,
        law: Law::of(batch.size),
    };
    if common.json {
        common.print_json(experiment.json())
    } else if output.is_some_and(cli::is_stdout) {
        cli::tell(experiment.text(common, Style::PLAIN).trim_end());
        Ok(())
    } else {
        cli::print(experiment.text(common, Style::of_stdout()))
    }
}

fn write_results(file: &mut OutputFile, results: &[u8]) -> Result<()> {
    const AT_ONCE: usize = 1 << 16;
    let mut text = vec![0; 3 * AT_ONCE];
    results.chunks(AT_ONCE).try_for_each(|results| {
        let mut length = 0;
        for result in results {
            // A leading zero is overwritten, which is quicker than a branch that nobody can predict.
            text[length] = b'0' + result / 10;
            length += usize::from(*result >= 10);
            text[length..length + 2].copy_from_slice(&[b'0' + result % 10, b'\n']);
            length += 2;
        }
        file.write(&text[..length])
    })
}

struct Experiment {
    batch: Batch,
    tally: Tally,
    summary: Summary,
    law: Law,
}

impl Experiment {
    fn p_value(&self) -> Option<f64> {
        chi_square_test(&self.tally.counts, &self.law.chances())
    }

    fn json(&self) -> Value {
        json!({
            "seed": self.batch.first.seed,
            "first": self.batch.first.number,
            "games": self.batch.games(),
            "wins": self.tally.counts[0],
            "mean": cli::json_number(self.summary.mean()),
            "sd": cli::json_number(self.summary.sample_sd()),
            "counts": self.tally.counts,
            "p_value": self.p_value(),
        })
    }

    fn text(&self, common: &Common, style: Style) -> String {
        let Batch { first: GameId { seed, number: first }, last, .. } = self.batch;
        let (games, wins) = (self.batch.games(), self.tally.counts[0]);
        let (seen, exact) =
            (self.summary.figures(self.summary.sample_sd(), None), self.law.figures());
        let percent = |share: f64| format!("{:.4}%", 100.0 * share);
        let [low_rate, high_rate] = wilson_interval(wins, games).map(percent);
        let [low_mean, high_mean] = self.mean_interval();
        let fit = self.p_value().map_or("too few games".to_owned(), p_value_text);
        let first_win = self.tally.first_win.map_or("none".to_owned(), |id| common.replay_game(id));
        format!(
            "{chart}\n\
             Played {games} with {deck}: seed {seed}, games {first} to {last}\n\
             Wins: {wins}\n\
             Win rate: {rate} (95% interval {low_rate} to {high_rate}); exact {exact_rate}\n\
             Mean: {mean} (95% interval {low_mean:.5} to {high_mean:.5}); exact {exact_mean}\n\
             Standard deviation (sample, n - 1): {sd}; exact {exact_sd}\n\
             Chi-square against the exact law: {fit}\n\
             First win: {first_win}\n",
            chart = self.chart().render(style),
            games = counted(games, "game"),
            deck = common.describe(),
            rate = percent(wins as f64 / games as f64),
            wins = grouped(wins),
            exact_rate = percent(self.law.chances()[0]),
            mean = seen.mean,
            exact_mean = exact.mean,
            sd = seen.sd,
            exact_sd = exact.sd,
        )
    }

    /// From the law's own deviation, which a handful of games could not estimate.
    fn mean_interval(&self) -> [f64; 2] {
        let value = |exact: Option<Exact>| exact.map_or(0.0, |exact| exact.to_f64());
        let reach =
            Z_95 * value(self.law.summary().population_sd()) / (self.batch.games() as f64).sqrt();
        let most = (self.law.outcomes() - 1) as f64;
        [-reach, reach].map(|offset| (value(self.summary.mean()) + offset).clamp(0.0, most))
    }

    fn chart(&self) -> Chart {
        let mut chart = Chart::new(&["Face down", "Games", "Expected (|)"]);
        for (left, (&count, chance)) in self.tally.counts.iter().zip(self.law.chances()).enumerate()
        {
            let expected = chance * self.batch.games() as f64;
            let tenths = (expected * 10.0).round() as u128;
            let shown = format!("{}.{}", grouped((tenths / 10) as u64), tenths % 10);
            chart.add(vec![left.to_string(), grouped(count), shown], count as f64, Some(expected));
        }
        chart
    }
}
