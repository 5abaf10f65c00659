//! What every picture has: a title, two axes, a legend and its command. It is made for a slide.

use unicode_width::UnicodeWidthStr;

use crate::io::text::{grouped, printable};

const WIDTH: f64 = 1280.0;
const HEIGHT: f64 = 720.0;
pub(super) const TOP: f64 = 130.0;
pub(super) const RIGHT: f64 = 1230.0;
pub(super) const BOTTOM: f64 = 590.0;
const FONT: f64 = 24.0;
/// A generous width of a character, as a share of the font's size.
const LETTER: f64 = 0.62;
const MIDDLE: &str = r#"text-anchor="middle""#;
const AXIS: &str = r##"fill="none" stroke="#111" stroke-width="2""##;
pub(super) const MEAN: &str = r##"fill="none" stroke="#08306b" stroke-width="4" stroke-linejoin="round" stroke-linecap="round""##;
pub(super) const DASHED: &str =
    r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-dasharray="10 7""##;

/// An SVG in the making.
pub(super) struct Picture {
    parts: Vec<String>,
    /// Where the plot starts, and the amount at its top.
    pub(super) left: f64,
    most: f64,
    /// Where the next item of the legend goes.
    legend_end: f64,
}

impl Picture {
    /// With a vertical axis from 0 to at least `largest`.
    pub(super) fn new(title: &str, axes: [&str; 2], command: &str, largest: f64) -> Self {
        const MOST_STEPS: f64 = 8.0;
        let step =
            round_steps().find(|&step| step as f64 * MOST_STEPS >= largest).unwrap_or(u64::MAX);
        let steps = (largest.max(1.0) / step as f64).ceil() as u64;
        let left = 80.0 + text_width(&grouped(steps.saturating_mul(step)));
        let parts = vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" fill="#111">"##
            ),
            format!("<title>{}</title>", escaped(title)),
            format!(r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#),
            text((WIDTH / 2.0, 56.0), 34.0, r#"text-anchor="middle" font-weight="bold""#, title),
            text((WIDTH / 2.0, BOTTOM + 76.0), 26.0, MIDDLE, axes[0]),
            text(
                (-(TOP + BOTTOM) / 2.0, 44.0),
                26.0,
                r#"text-anchor="middle" transform="rotate(-90)""#,
                axes[1],
            ),
            text((24.0, HEIGHT - 16.0), 18.0, r##"font-family="monospace" fill="#555""##, command),
        ];
        let mut picture = Self { parts, left, most: steps as f64 * step as f64, legend_end: left };
        for amount in (0..=steps).map(|at| at.saturating_mul(step)) {
            let y = picture.y(amount as f64);
            picture.add(line(&[(left, y), (RIGHT, y)], r##"stroke="#ddd""##));
            picture.add(text(
                (left - 10.0, y + 8.0),
                FONT,
                r#"text-anchor="end""#,
                &grouped(amount),
            ));
        }
        picture
    }

    pub(super) fn y(&self, amount: f64) -> f64 {
        BOTTOM - amount / self.most * (BOTTOM - TOP)
    }

    pub(super) fn add(&mut self, part: String) {
        self.parts.push(part);
    }

    /// Adds an item to the legend: a line in `style`, or a box if that has a fill.
    pub(super) fn add_key(&mut self, style: &str, label: &str) {
        let x = self.legend_end;
        self.add(match style.contains(r#"fill="none""#) {
            true => line(&[(x, 95.0), (x + 36.0, 95.0)], style),
            false => format!(r#"<rect x="{x:.1}" y="84" width="36" height="22" {style}/>"#),
        });
        self.add(text((x + 46.0, 104.0), FONT, "", label));
        self.legend_end += 56.0 + text_width(label);
    }

    /// The whole file. `ticks` are the places and labels on the horizontal axis.
    pub(super) fn finish(mut self, ticks: Vec<(f64, String)>) -> String {
        self.add(line(&[(self.left, TOP), (self.left, BOTTOM), (RIGHT, BOTTOM)], AXIS));
        for (x, label) in ticks {
            let reach = text_width(&label) / 2.0;
            self.add(line(&[(x, BOTTOM), (x, BOTTOM + 9.0)], AXIS));
            self.add(text((x.max(reach).min(WIDTH - reach), BOTTOM + 36.0), FONT, MIDDLE, &label));
        }
        self.parts.join("\n") + "\n</svg>\n"
    }
}

pub(super) fn line(points: &[(f64, f64)], style: &str) -> String {
    let places: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    format!(r#"<polyline points="{}" {style}/>"#, places.join(" "))
}

/// At the usual size. A Chinese character counts as two.
pub(super) fn text_width(words: &str) -> f64 {
    FONT * LETTER * printable(words).width() as f64
}

/// At `size`, or smaller if that is what it takes to fit across the picture.
fn text((x, y): (f64, f64), size: f64, attributes: &str, words: &str) -> String {
    let size = size.min(FONT * (WIDTH - 48.0) / text_width(words));
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {attributes}>{}</text>"#,
        escaped(words)
    )
}

fn escaped(words: &str) -> String {
    let text = printable(words).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn round_steps() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
}
