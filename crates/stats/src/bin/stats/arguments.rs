//! The command line of `stats`.

use std::path::PathBuf;

use clap::Parser;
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
        let ReadOptions {
            column,
            comma,
            skip,
            skip_bad,
            missing,
            totals,
            no_comments,
            ..
        } = &self.reading;
        let mut words = vec!["stats".to_owned()];
        words.extend(self.files.iter().map(|file| cli::shell_word(file)));
        let mut values = vec![
            ("column", column.clone()),
            (
                "comma",
                comma.map(|meaning| format!("{meaning:?}").to_lowercase()),
            ),
            ("skip", Some(skip.to_string()).filter(|_| *skip > 0)),
            (
                "totals",
                totals.map(|action| format!("{action:?}").to_lowercase()),
            ),
            ("decimals", self.decimals.map(|places| places.to_string())),
        ];
        values.extend(missing.iter().map(|mark| ("missing", Some(mark.clone()))));
        for (flag, value) in values {
            let Some(value) = value else { continue };
            words.push(format!("--{flag}={}", cli::shell_text(value.as_bytes())));
        }
        // The kind of deviation decides how the mean is rounded.
        let switches = [
            (*skip_bad, "skip-bad"),
            (*no_comments, "no-comments"),
            (self.population, "population"),
        ];
        for (is_given, flag) in switches {
            if is_given {
                words.push(format!("--{flag}"));
            }
        }
        words.join(" ")
    }
}
