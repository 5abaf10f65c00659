//! What is kept of the files that were read.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cli::{Input, json_number};
use serde_json::{Value, json};
use stats::{Exact, Figures, Frequencies, Summary};

use crate::arguments::Arguments;

#[derive(Default)]
pub(crate) struct Data {
    pub(crate) summary: Summary,
    /// Kept only where quantiles or a histogram need it.
    pub(crate) frequencies: Frequencies,
    pub(crate) skipped: u64,
}

impl Data {
    /// Of all `paths` as one set.
    pub(crate) fn read(paths: &[PathBuf], arguments: &Arguments) -> Result<Self> {
        let (mut data, svg) = (Self::default(), arguments.format.svg.as_deref());
        let keeps_values = arguments.quantiles || arguments.histogram || svg.is_some();
        for path in paths {
            let input = Input::open(path)?;
            ensure!(
                !svg.is_some_and(|svg| input.is_at(svg)),
                "the picture would overwrite {}; give --svg another file",
                input.name
            );
            let ((summary, frequencies), remarks) =
                arguments.reading.read(&input, |text, options| {
                    let (summary, frequencies, remarks) =
                        stats::read_all(text, options, keeps_values)?;
                    Ok(((summary, frequencies), remarks))
                })?;
            data.summary.merge(summary);
            data.frequencies.merge(frequencies);
            data.skipped += remarks.skipped;
        }
        Ok(data)
    }

    pub(crate) fn figures(&self, arguments: &Arguments) -> Figures {
        let sd = if arguments.population {
            self.summary.population_sd()
        } else {
            self.summary.sample_sd()
        };
        self.summary.figures(sd, arguments.decimals)
    }

    pub(crate) fn json(&self, arguments: &Arguments) -> Value {
        let Data { summary, frequencies, skipped } = self;
        let places = self.figures(arguments).places;
        let rounded = |value: Option<Exact>| json_number(value.map(|value| value.precise(places)));
        let mut object = json!({
            "count": summary.count(),
            "skipped": skipped,
            "sum": json_number(Some(summary.sum())),
            "min": json_number(summary.min()),
            "max": json_number(summary.max()),
            "mean": rounded(summary.mean()),
            "sd": rounded(summary.sample_sd()),
            "population_sd": rounded(summary.population_sd()),
        });
        if let Some([_, q1, median, q3, _]) =
            arguments.quantiles.then(|| frequencies.quartiles()).flatten()
        {
            for (key, value) in [("q1", q1), ("median", median), ("q3", q3)] {
                object[key] = json_number(Some(value));
            }
        }
        object
    }
}
