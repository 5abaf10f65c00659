//! What is kept of the files that were read.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cli::{Input, Json, number};
use stats::{Decimal, Exact, Figures, Frequencies, Summary};

use crate::arguments::Arguments;

/// The figures of some files as one set.
pub(crate) struct Data {
    pub(crate) summary: Summary,
    skipped: u64,
    /// The mean and deviation as the flags ask to see them.
    pub(crate) figures: Figures,
    /// From the minimum to the maximum. Empty without `--quantiles`.
    pub(crate) quartiles: Vec<Decimal>,
    /// Empty unless quantiles or a histogram need it.
    pub(crate) frequencies: Frequencies,
}

impl Data {
    pub(crate) fn read(paths: &[PathBuf], arguments: &Arguments) -> Result<Self> {
        let options = &arguments.reading;
        let keeps_values =
            arguments.quantiles || arguments.histogram || arguments.format.svg.is_some();
        let mut first_named: Option<(String, String)> = None;
        let mut summary = Summary::default();
        let mut frequencies = Frequencies::default();
        let mut skipped = 0;
        for path in paths {
            let input = Input::open(path)?;
            let outcome = if keeps_values {
                stats::read_frequencies(input.bytes()?, options)
            } else {
                stats::read_summary(input.bytes()?, options)
                    .map(|(summary, remarks)| (summary, Frequencies::default(), remarks))
            };
            let (more, values, remarks) = outcome.with_context(|| input.name.clone())?;
            let name = format!("{} {}", remarks.name.unwrap_or_default(), remarks.unit);
            let name = name.trim().to_lowercase();
            if options.column.is_none() && !name.is_empty() {
                let (file, first) = first_named.get_or_insert((input.name.clone(), name.clone()));
                if *first != name {
                    bail!(
                        "{file} holds \"{first}\" but {} holds \"{name}\"; give --each to keep them \
                         apart, or --column with a number to read them as one set",
                        input.name
                    );
                }
            }
            input.note_all(&remarks.notes);
            summary.merge(more);
            frequencies.merge(values);
            skipped += remarks.skipped;
        }
        let sd = if arguments.population {
            summary.population_sd()
        } else {
            summary.sample_sd()
        };
        let figures = summary.figures(sd, arguments.decimals);
        let quartiles = arguments
            .quantiles
            .then(|| frequencies.quartiles())
            .flatten();
        let quartiles = quartiles.map_or(Vec::new(), Vec::from);
        Ok(Self {
            summary,
            skipped,
            figures,
            quartiles,
            frequencies,
        })
    }

    pub(crate) fn json(&self) -> Json {
        let summary = &self.summary;
        let rounded = |value: Exact| number(value.precise(self.figures.places));
        let json = Json::default()
            .with("count", summary.count())
            .with("skipped", self.skipped)
            .with("sum", number(summary.sum()))
            .with("min", summary.min().map(number))
            .with("max", summary.max().map(number))
            .with("mean", summary.mean().map(rounded))
            .with("sd", summary.sample_sd().map(rounded))
            .with("population_sd", summary.population_sd().map(rounded));
        let [_, q1, median, q3, _] = &self.quartiles[..] else {
            return json;
        };
        json.with("q1", number(q1))
            .with("median", number(median))
            .with("q3", number(q3))
    }
}
