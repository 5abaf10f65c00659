//! A report whose text and picture show the same bar chart.

use anyhow::Result;
use cli::{Json, Report, Style};

use crate::bars::Chart;

/// Writes a chart of up to `most_bars` over the `figures`, and draws that chart as the picture.
pub fn write_chart(
    report: Report,
    json: impl FnOnce() -> Json,
    figures: impl FnOnce() -> String,
    most_bars: usize,
    chart: impl Fn(usize) -> Chart,
) -> Result<()> {
    let text = |style: Style| {
        let figures = figures();
        let bars = style.bars_beside(&figures, most_bars);
        format!("{}\n{figures}", chart(bars).render(style))
    };
    report.write(json, text, || chart(Chart::MOST_BARS).picture())
}
