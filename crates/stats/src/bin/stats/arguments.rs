//! The command line of `stats`.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use cli::ChartFormat;
use stats::ReadOptions;

const EXAMPLES: &str = "\
Examples:
  stats results/1000.txt
  stats games.csv --column left --quantiles --histogram
  stats --each results/*.txt
  stats prices.txt --comma decimal --decimals 2
  clock_solitaire simulate 1e6 -o - | stats --json";

/// Print the exact count, mean and standard deviation of the numbers in a file
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Files to read as one set; - or none reads stdin
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// Give each file a row of its own, instead of pooling them
    #[arg(long, conflicts_with_all = ["histogram", "svg"])]
    pub(crate) each: bool,
    /// Give the population deviation (n), not the sample one (n - 1)
    #[arg(long)]
    pub(crate) population: bool,
    /// Show exactly N decimals, up to 50 [default: six digits of the deviation]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=50))]
    #[arg(allow_negative_numbers = true)]
    pub(crate) decimals: Option<u32>,
    /// Add the minimum, quartiles, median and maximum
    #[arg(long)]
    pub(crate) quantiles: bool,
    /// Draw a histogram
    #[arg(long, conflicts_with = "json")]
    pub(crate) histogram: bool,
    #[command(flatten)]
    pub(crate) format: ChartFormat,
    #[command(flatten)]
    pub(crate) reading: ReadOptions,
}

impl Arguments {
    /// The command that draws the same picture.
    pub(crate) fn command_line(&self) -> String {
        let reading = &self.reading;
        let mut words = vec!["stats".to_owned()];
        words.extend(self.files.iter().map(|file| cli::shell_word(file)));
        words.extend(reading.column.as_ref().map(|column| flag("column", column)));
        words.extend(reading.comma.map(|meaning| flag("comma", name_of(meaning))));
        if reading.skip > 0 {
            words.push(flag("skip", reading.skip));
        }
        words.extend(reading.totals.map(|action| flag("totals", name_of(action))));
        words.extend(self.decimals.map(|places| flag("decimals", places)));
        words.extend(reading.missing.iter().map(|mark| flag("missing", mark)));
        if reading.skip_bad {
            words.push("--skip-bad".to_owned());
        }
        if reading.no_comments {
            words.push("--no-comments".to_owned());
        }
        // The kind of deviation decides how the mean is rounded.
        if self.population {
            words.push("--population".to_owned());
        }
        words.join(" ")
    }
}

fn flag(name: &str, value: impl ToString) -> String {
    format!("--{name}={}", cli::shell_text(value.to_string().as_bytes()))
}

/// What `value` is called on the command line.
fn name_of(value: impl ValueEnum) -> String {
    let name = value
        .to_possible_value()
        .map(|known| known.get_name().to_owned());
    name.unwrap_or_default()
}
