//! What is kept of the files that were read.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cli::{Input, Json, number};
use stats::{Decimal, Exact, Figures, Frequencies, Remarks, Summary};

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

/// The numbers of the files so far.
#[derive(Default)]
struct Pool {
    summary: Summary,
    frequencies: Frequencies,
    skipped: u64,
    /// The first of the files that says what it holds.
    first_named: Option<Named>,
}

/// A file, and its heading and unit.
struct Named {
    file: String,
    holds: String,
}

impl Pool {
    fn add_file(&mut self, path: &Path, arguments: &Arguments) -> Result<()> {
        let input = Input::open(path)?;
        let remarks = self
            .add_numbers(input.bytes()?, arguments)
            .with_context(|| input.name.clone())?;
        if arguments.reading.column.is_none() {
            self.check_name(&input.name, &remarks)?;
        }
        input.note_all(&remarks.notes);
        self.skipped += remarks.skipped;
        Ok(())
    }

    fn add_numbers(&mut self, text: impl Read + Send, arguments: &Arguments) -> Result<Remarks> {
        let keeps_values =
            arguments.quantiles || arguments.histogram || arguments.format.svg.is_some();
        if keeps_values {
            let (summary, frequencies, remarks) =
                stats::read_frequencies(text, &arguments.reading)?;
            self.summary.merge(summary);
            self.frequencies.merge(frequencies);
            Ok(remarks)
        } else {
            let (summary, remarks) = stats::read_summary(text, &arguments.reading)?;
            self.summary.merge(summary);
            Ok(remarks)
        }
    }

    /// Refuses a `file` whose heading or unit differs from that of an earlier one.
    fn check_name(&mut self, file: &str, remarks: &Remarks) -> Result<()> {
        let heading = remarks.name.as_deref().unwrap_or_default();
        let holds = format!("{heading} {}", remarks.unit).trim().to_lowercase();
        match &self.first_named {
            _ if holds.is_empty() => {}
            None => {
                self.first_named = Some(Named {
                    file: file.to_owned(),
                    holds,
                })
            }
            Some(first) => ensure!(
                first.holds == holds,
                "{} holds \"{}\" but {file} holds \"{holds}\"; give --each to keep them apart, or \
                 --column with a number to read them as one set",
                first.file,
                first.holds
            ),
        }
        Ok(())
    }
}

impl Data {
    pub(crate) fn read(paths: &[PathBuf], arguments: &Arguments) -> Result<Self> {
        let mut pool = Pool::default();
        for path in paths {
            pool.add_file(path, arguments)?;
        }
        let Pool {
            summary,
            frequencies,
            skipped,
            ..
        } = pool;
        let sd = if arguments.population {
            summary.population_sd()
        } else {
            summary.sample_sd()
        };
        let figures = summary.figures(sd, arguments.decimals);
        let quartiles = if arguments.quantiles {
            frequencies.quartiles()
        } else {
            None
        };
        Ok(Self {
            summary,
            skipped,
            figures,
            quartiles: quartiles.map_or(Vec::new(), Vec::from),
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
