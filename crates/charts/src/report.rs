//! A report whose text and picture show the same bar chart.

use anyhow::Result;
use cli::{Json, Report, Style};

use crate::bars::Chart;

/// Writes a chart of up to `max_bars` over the `figures`, and draws that chart as the picture.
pub fn write_chart(
    report: Report,
    json: impl FnOnce() -> Json,
    figures: impl FnOnce() -> String,
    max_bars: usize,
    chart: impl Fn(usize) -> Chart,
) -> Result<()> {
    let text = |style: Style| {
        let figures = figures();
        let bars = style.bars_beside(&figures, max_bars);
        format!("{}\n{figures}", chart(bars).render(style))
    };
    report.write(json, text, || chart(Chart::MAX_BARS).picture())
}
