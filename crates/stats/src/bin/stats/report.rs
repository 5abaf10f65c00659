//! The figures of all the files as one set.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use cli::{Bar, Chart, Charted, Report, Style};

use stats::Figures;

use crate::arguments::Arguments;
use crate::data::Data;

/// On a terminal, however tall.
const MOST_BARS: usize = 50;

struct Pooled<'a> {
    data: Data,
    arguments: &'a Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<impl Charted> {
    let data = Data::read(&arguments.files, arguments)?;
    if arguments.files.len() > 1 {
        cli::note(format_args!("{} files were read as one set", arguments.files.len()));
    }
    Ok(Pooled { data, arguments })
}

impl Report for Pooled<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Self { data, arguments } = self;
        let Figures { mean, sd, .. } = data.figures(arguments);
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
            // The same rule serves a pipe, whose size is fixed.
            let bars = Style { is_terminal: true, ..style }.bars_beside(&text, MOST_BARS);
            text += &format!("\n{}", self.chart(bars).render(style));
        }
        out.write_all(text.as_bytes())
    }

    fn json(&self) -> impl Display {
        self.data.json(self.arguments)
    }
}

impl Charted for Pooled<'_> {
    fn chart(&self, most_bars: usize) -> Chart {
        let Arguments { files, reading, .. } = self.arguments;
        let source = match &files[..] {
            [file] if file == Path::new("-") => "stdin".into(),
            [file] => file.file_name().unwrap_or_default().to_string_lossy(),
            _ => format!("{} files", files.len()).into(),
        };
        let column = reading
            .options()
            .column
            .map(|name| if name.parse::<u8>().is_ok() { format!("Column {name}") } else { name });
        let (count, names) = (
            self.data.summary.count(),
            files.iter().map(|file| cli::shell_word(file)).collect::<Vec<_>>(),
        );
        // Only a picture has room for too many.
        let most_bars =
            if most_bars > MOST_BARS { Chart::bars_for(count).min(most_bars) } else { most_bars };
        Chart {
            title: format!("{} from {source}", cli::counted(count, "value")),
            axes: [column.unwrap_or("Value".into()), "Count".into()],
            legend: ["Values read", ""],
            command: format!("stats {}{}", names.join(" "), reading.arguments()),
            ..Chart::new(
                &["Value", "Count"],
                self.data.frequencies.histogram(most_bars).into_iter().map(Bar::from).collect(),
            )
        }
    }
}
