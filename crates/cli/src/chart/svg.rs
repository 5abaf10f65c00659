//! A chart as a picture for a slide. Bars are pale and the law is dark, so that it reads in grey.

use super::bars::{Bar, Chart};
use crate::io::text::{grouped, printable};

/// As many as stay apart on a slide.
pub(crate) const MOST_BARS: usize = 80;
const SIZE: (f64, f64) = (1280.0, 720.0);
const TOP: f64 = 130.0;
const RIGHT: f64 = 1230.0;
const BOTTOM: f64 = 590.0;
const FONT: f64 = 24.0;
/// A generous width of a character, as a share of the font's size.
const LETTER: f64 = 0.62;
const BAR: &str = r##"fill="#9cc3e6" stroke="#3d6a91""##;
const LAW: &str = r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-linejoin="round""##;

pub(crate) fn draw(chart: &Chart) -> String {
    let (ticks, top) = amount_ticks(chart);
    let left =
        80.0 + FONT * LETTER * ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) as f64;
    let pitch = (RIGHT - left) / chart.bars.len() as f64;
    let x = |at: f64| left + at * pitch;
    let y = |amount: f64| BOTTOM - amount / top * (BOTTOM - TOP);
    let (middle, (width, height)) = ((left + RIGHT) / 2.0, SIZE);
    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" fill="#111">"##
        ),
        format!("<title>{}</title>", escaped(&chart.title)),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
        text((width / 2.0, 56.0), 34.0, r#"text-anchor="middle" font-weight="bold""#, &chart.title),
        text((middle, BOTTOM + 76.0), 26.0, r#"text-anchor="middle""#, &chart.axes[0]),
        text(
            (-(TOP + BOTTOM) / 2.0, 44.0),
            26.0,
            r#"text-anchor="middle" transform="rotate(-90)""#,
            &chart.axes[1],
        ),
        text(
            (24.0, height - 16.0),
            18.0,
            r##"font-family="monospace" fill="#555""##,
            &chart.command,
        ),
    ];
    for (amount, label) in &ticks {
        parts.push(format!(r##"<path d="M{left:.1} {:.1}H{RIGHT}" stroke="#ddd"/>"##, y(*amount)));
        parts.push(text((left - 10.0, y(*amount) + 8.0), FONT, r#"text-anchor="end""#, label));
    }
    for (bar, at) in chart.bars.iter().zip(0..).filter(|(bar, _)| bar.amount > 0.0) {
        let (start, wide, top) = (x(f64::from(at) + 0.06), 0.88 * pitch, y(bar.amount));
        parts.push(format!(
            r#"<rect x="{start:.1}" y="{top:.1}" width="{wide:.1}" height="{:.1}" {BAR}/>"#,
            BOTTOM - top
        ));
    }
    parts.push(format!(r##"<path d="M{left:.1} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#111" stroke-width="2"/>"##));
    for (at, label) in value_ticks(&chart.bars, pitch) {
        parts.push(format!(
            r##"<path d="M{:.1} {BOTTOM}v9" stroke="#111" stroke-width="2"/>"##,
            x(at)
        ));
        let reach = FONT * LETTER * label.len() as f64 / 2.0;
        parts.push(text(
            (x(at).max(reach).min(width - reach), BOTTOM + 36.0),
            FONT,
            r#"text-anchor="middle""#,
            label,
        ));
    }
    let points: Vec<(f64, f64)> = chart
        .bars
        .iter()
        .zip(0..)
        .filter_map(|(bar, at)| Some((x(f64::from(at) + 0.5), y(bar.expected?))))
        .collect();
    parts.push(format!(r#"<rect x="{left:.1}" y="84" width="36" height="22" {BAR}/>"#));
    parts.push(text((left + 48.0, 104.0), FONT, "", chart.legend[0]));
    if !points.is_empty() {
        let start = left + 100.0 + FONT * LETTER * chart.legend[0].len() as f64;
        parts.push(curve(&points));
        parts.push(curve(&[(start, 95.0), (start + 20.0, 95.0), (start + 40.0, 95.0)]));
        parts.push(text((start + 56.0, 104.0), FONT, "", chart.legend[1]));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// A line with a dot at each point.
fn curve(points: &[(f64, f64)]) -> String {
    let places: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let dots: String =
        points.iter().map(|(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"/>"#)).collect();
    format!(r#"<g {LAW}><polyline points="{}"/>{dots}</g>"#, places.join(" "))
}

/// At `size`, or smaller if that is what it takes to fit across the picture.
fn text((x, y): (f64, f64), size: f64, attributes: &str, words: &str) -> String {
    let size = size.min((SIZE.0 - 48.0) / (LETTER * words.chars().count() as f64));
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {attributes}>{}</text>"#,
        escaped(words)
    )
}

fn escaped(words: &str) -> String {
    let text = printable(words).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn round_steps() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
}

/// Whole and round, and the top of the axis.
fn amount_ticks(chart: &Chart) -> (Vec<(f64, String)>, f64) {
    const MOST_STEPS: f64 = 8.0;
    let largest = chart.largest().max(1.0);
    let step = round_steps().find(|&step| step as f64 * MOST_STEPS >= largest).unwrap_or(u64::MAX);
    let steps = (largest / step as f64).ceil() as u64;
    let ticks = (0..=steps)
        .map(|at| at.saturating_mul(step))
        .map(|amount| (amount as f64, grouped(amount)));
    (ticks.collect(), steps as f64 * step as f64)
}

/// The roundest values that leave their labels room, each with its place in bars from the left.
fn value_ticks(bars: &[Bar], pitch: f64) -> Vec<(f64, &str)> {
    let longest = bars.iter().map(|bar| bar.start.len()).max().unwrap_or(0);
    let room = FONT * LETTER * (longest + 3) as f64 / pitch;
    let tick = |at: usize| (at as f64 + tick_offset(bars), &*bars[at].start);
    let last_digits = last_digits(bars);
    let every = |step: u64| -> Vec<(f64, &str)> {
        (0..bars.len()).filter(|&at| last_digits[at].is_multiple_of(step)).map(tick).collect()
    };
    let has_room = |ticks: &Vec<(f64, &str)>| {
        !ticks.is_empty() && ticks.windows(2).all(|pair| pair[1].0 - pair[0].0 >= room)
    };
    round_steps().take(10).map(every).find(has_room).unwrap_or_else(|| vec![tick(0)])
}

/// A single value is marked under the middle of its bar, and a range at its start.
fn tick_offset(bars: &[Bar]) -> f64 {
    if bars.iter().all(|bar| bar.cells[0] == bar.start) { 0.5 } else { 0.0 }
}

/// The last three digits that differ among the bars' starts. They tell how round each is.
fn last_digits(bars: &[Bar]) -> Vec<u64> {
    let parts = || bars.iter().map(|bar| bar.start.split_once('.').unwrap_or((&bar.start, "")));
    let places = parts().map(|(_, fraction)| fraction.len()).max().unwrap_or(0);
    let whole_units = |(whole, fraction): (&str, &str)| {
        format!("000{}{fraction:0<places$}", whole.trim_start_matches('-'))
    };
    let units: Vec<String> = parts().map(whole_units).collect();
    let zeros = |digits: &String| Some(digits.len() - 1 - digits.rfind(|digit| digit != '0')?);
    let common_zeros = units.iter().filter_map(zeros).min().unwrap_or(0);
    let last_three = |digits: &String| {
        let end = digits.len().saturating_sub(common_zeros);
        digits[end.saturating_sub(3)..end].parse().unwrap_or(0)
    };
    units.iter().map(last_three).collect()
}
