//! The figures of all the files as one set.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use cli::{Chart, Pictured, Report, Style};
use serde::Serialize;
use stats::Figures;

use crate::arguments::Arguments;
use crate::data::Data;

/// On a terminal, however tall.
const MOST_BARS: usize = 50;

#[derive(Serialize)]
struct Pooled<'a> {
    #[serde(flatten)]
    data: Data,
    #[serde(skip)]
    arguments: &'a Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<impl Pictured> {
    Ok(Pooled { data: Data::read(&arguments.files, arguments)?, arguments })
}

impl Report for Pooled<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Self { data, arguments } = self;
        let Figures { mean, sd, .. } = &data.figures;
        let kind = if arguments.population { "population, n" } else { "sample, n - 1" };
        let count = data.count;
        let mut text = format!("Count: {count}\nMean: {mean}\nStandard deviation ({kind}): {sd}\n");
        if arguments.quantiles {
            let labels = ["Minimum", "Lower quartile", "Median", "Upper quartile", "Maximum"];
            for (label, value) in labels.iter().zip(&data.quartiles) {
                text += &format!("{label}: {value}\n");
            }
        }
        if arguments.histogram {
            // Piped, it has the height that it would have on a terminal of 24 rows.
            let bars = Style { is_terminal: true, ..style }.bars_beside(&text, MOST_BARS);
            text += &format!("\n{}", self.chart(bars).render(style));
        }
        out.write_all(text.as_bytes())
    }
}

impl Pictured for Pooled<'_> {
    fn picture(&self) -> String {
        self.chart(Chart::bars_for(self.data.count).min(Chart::MOST_BARS)).picture()
    }
}

impl Pooled<'_> {
    fn chart(&self, most_bars: usize) -> Chart {
        let Arguments { files, reading, .. } = self.arguments;
        let source = match &files[..] {
            [file] if file == Path::new("-") => "stdin".into(),
            [file] => file.file_name().unwrap_or_default().to_string_lossy(),
            _ => format!("{} files", files.len()).into(),
        };
        let name = |column: &String| match column.parse::<u8>() {
            Ok(number) => format!("Column {number}"),
            Err(_) => column.clone(),
        };
        let count = self.data.count;
        let bins = self.data.frequencies.histogram(most_bars);
        let bars = bins.into_iter().map(|(bin, count)| bin.bar().counting(count));
        Chart {
            title: format!("{} from {source}", cli::counted(count, "value")),
            axes: [reading.column.as_ref().map_or("Value".into(), name), "Count".into()],
            mean: Some(self.data.figures.mark()),
            command: self.arguments.command_line(),
            ..Chart::new(&["Value", "Count"], bars.collect())
        }
    }
}
