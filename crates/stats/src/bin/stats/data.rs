//! What is kept of the files that were read.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cli::{Input, Number};
use serde::Serialize;
use stats::{Decimal, Exact, Figures, Frequencies, Summary};

use crate::arguments::Arguments;

/// The figures of some files as one set.
#[derive(Serialize)]
pub(crate) struct Data {
    pub(crate) count: u64,
    skipped: u64,
    sum: Number,
    min: Option<Number>,
    max: Option<Number>,
    mean: Option<Number>,
    sd: Option<Number>,
    population_sd: Option<Number>,
    #[serde(flatten)]
    middle: Option<Middle>,
    /// The mean and deviation as the flags ask to see them.
    #[serde(skip)]
    pub(crate) figures: Figures,
    /// From the minimum to the maximum. Empty without `--quantiles`.
    #[serde(skip)]
    pub(crate) quartiles: Vec<Decimal>,
    /// Empty unless quantiles or a histogram need it.
    #[serde(skip)]
    pub(crate) frequencies: Frequencies,
}

#[derive(Serialize)]
struct Middle {
    q1: Number,
    median: Number,
    q3: Number,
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
        let sd = if arguments.population { summary.population_sd() } else { summary.sample_sd() };
        let figures = summary.figures(sd, arguments.decimals);
        let rounded = |value: Exact| Number::new(value.precise(figures.places));
        let quartiles = arguments.quantiles.then(|| frequencies.quartiles()).flatten();
        Ok(Self {
            count: summary.count(),
            skipped,
            sum: Number::new(summary.sum()),
            min: summary.min().map(Number::new),
            max: summary.max().map(Number::new),
            mean: summary.mean().map(rounded),
            sd: summary.sample_sd().map(rounded),
            population_sd: summary.population_sd().map(rounded),
            middle: quartiles.as_ref().map(|[_, q1, median, q3, _]| Middle {
                q1: Number::new(q1),
                median: Number::new(median),
                q3: Number::new(q3),
            }),
            figures,
            quartiles: quartiles.into_iter().flatten().collect(),
            frequencies,
        })
    }
}
