//! The figures of all the files as one set.

use std::path::Path;

use anyhow::Result;
use charts::{Chart, Landmark};
use cli::Style;

use crate::arguments::Arguments;
use crate::data::Data;

/// A histogram has no more bars than this, however tall the terminal is.
const MAX_BARS: usize = 50;

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let report = arguments.format.open(None)?;
    let data = Data::read(&arguments.files, arguments)?;
    let bars = Chart::bars_for(data.summary.count()).min(Chart::MAX_BARS);
    let picture = || chart(&data, arguments, bars).picture();
    report.write(
        || data.json(),
        |style| text(&data, arguments, style),
        picture,
    )
}

fn text(data: &Data, arguments: &Arguments, style: Style) -> String {
    let mean = &data.figures.mean;
    let sd = data.figures.sd_text();
    let kind = if arguments.population {
        "population, n"
    } else {
        "sample, n - 1"
    };
    let count = data.summary.count();
    let mut text = format!("Count: {count}\nMean: {mean}\nStandard deviation ({kind}): {sd}\n");
    let labels = [
        "Minimum",
        "Lower quartile",
        "Median",
        "Upper quartile",
        "Maximum",
    ];
    for (label, value) in labels.iter().zip(&data.quartiles) {
        text += &format!("{label}: {value}\n");
    }
    if arguments.histogram {
        // Piped, it has the height that it would have on a terminal of 24 rows.
        let bars = Style {
            is_terminal: true,
            ..style
        }
        .bars_beside(&text, MAX_BARS);
        text += &format!("\n{}", chart(data, arguments, bars).render(style));
    }
    text
}

fn chart(data: &Data, arguments: &Arguments, max_bars: usize) -> Chart {
    let Arguments { files, reading, .. } = arguments;
    let source = match &files[..] {
        [file] if file == Path::new("-") => "stdin".into(),
        [file] => file.file_name().unwrap_or_default().to_string_lossy(),
        _ => format!("{} files", files.len()).into(),
    };

    let bins = data.frequencies.histogram(max_bars);
    let bars = bins
        .into_iter()
        .map(|(bin, count)| bin.bar().counting(count));
    Chart {
        title: format!(
            "{} from {source}",
            cli::counted(data.summary.count(), "value")
        ),
        axes: [
            reading.column.as_deref().map_or("Value".into(), axis_name),
            "Count".into(),
        ],
        mean: Some(Landmark::new(data.figures.mean_value, &data.figures.mean)),
        command: arguments.command_line(),
        ..Chart::new(&["Value", "Count"], bars.collect())
    }
}

/// What an axis calls the `column` that was asked for.
fn axis_name(column: &str) -> String {
    match column.trim_start_matches('#').parse::<u8>() {
        Ok(place) => format!("Column {place}"),
        Err(_) => column.trim_matches('"').to_owned(),
    }
}
