//! The figures of all the files as one set.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use cli::{Chart, Report, Style, json_number};
use serde_json::json;
use stats::{Exact, Figures};

use crate::arguments::Arguments;
use crate::data::Data;

struct Pooled<'a> {
    data: Data,
    arguments: &'a Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<impl Report> {
    let mut data = Data::default();
    for path in &arguments.files {
        data.read(path, arguments)?;
    }
    if arguments.files.len() > 1 {
        cli::note(format_args!("{} files were read as one set", arguments.files.len()));
    }
    Ok(Pooled { data, arguments })
}

impl Pooled<'_> {
    fn figures(&self) -> Figures {
        let (summary, arguments) = (&self.data.summary, self.arguments);
        let sd = if arguments.population { summary.population_sd() } else { summary.sample_sd() };
        summary.figures(sd, arguments.decimals)
    }
}

impl Report for Pooled<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Self { data, arguments } = self;
        let Figures { mean, sd, .. } = self.figures();
        let kind = if arguments.population { "population, n" } else { "sample, n - 1" };
        let count = data.summary.count();
        let mut text = format!("Count: {count}\nMean: {mean}\nStandard deviation ({kind}): {sd}\n");
        if arguments.quantiles {
            let labels = ["Minimum", "Lower quartile", "Median", "Upper quartile", "Maximum"];
            for (label, value) in labels.iter().zip(data.frequencies.quartiles().iter().flatten()) {
                text += &format!("{label}: {value}\n");
            }
        }
        if arguments.histogram {
            // Leave room for a blank line, the heading and the prompt.
            let rows = style.size.1.saturating_sub(text.lines().count() + 3).clamp(5, 50);
            text += "\n";
            text +=
                &Chart::histogram(["Value", "Count"], data.frequencies.bins(rows)).render(style);
        }
        out.write_all(text.as_bytes())
    }

    fn json(&self) -> impl Display {
        let Data { summary, frequencies, skipped } = &self.data;
        let places = self.figures().places;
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
        if let Some([_, q1, median, q3, _]) = frequencies.quartiles() {
            for (key, value) in [("q1", q1), ("median", median), ("q3", q3)] {
                object[key] = json_number(Some(value));
            }
        }
        object
    }
}
