//! What every picture has: a 16:9 frame, a title, and the command that makes it again.

use cli::printable;
use unicode_width::UnicodeWidthStr;

pub(crate) const WIDTH: f64 = 1280.0;
const HEIGHT: f64 = 720.0;
/// A generous width of a character, as a share of the font's size.
const CHARACTER_WIDTH: f64 = 0.62;

/// A distance from the left and from the top, in a frame of 1280 by 720.
pub type Point = (f64, f64);

/// An SVG in the making. Each `style` is a list of attributes.
pub struct Slide(Vec<String>);

impl Slide {
    /// The style of a text that has its middle at its point. With no style, its start is there.
    pub const CENTRED: &str = r#"text-anchor="middle""#;
    /// The style of a text that ends at its point.
    pub const FLUSH_RIGHT: &str = r#"text-anchor="end""#;

    /// A slide with only its title and its command.
    pub fn new(title: &str, command: &str) -> Self {
        let mut slide = Self(vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" fill="#111">"##
            ),
            format!("<title>{}</title>", escaped(title)),
            format!(r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#),
        ]);
        slide.text(
            (WIDTH / 2.0, 56.0),
            34.0,
            r#"text-anchor="middle" font-weight="bold""#,
            title,
        );
        let style = r##"font-family="monospace" fill="#555""##;
        slide.text((24.0, HEIGHT - 16.0), 18.0, style, command);
        slide
    }

    /// Writes `words` at `size`, or smaller if that is what it takes to fit across the frame.
    pub fn text(&mut self, (x, y): Point, size: f64, style: &str, words: &str) {
        let size = size.min((WIDTH - 48.0) / text_width(1.0, words));
        let place = format!(r#"x="{x:.1}" y="{y:.1}" font-size="{size:.1}""#);
        self.0
            .push(format!("<text {place} {style}>{}</text>", escaped(words)));
    }

    /// Draws a box from its top left corner.
    pub fn rect(&mut self, (x, y): Point, (width, height): Point, style: &str) {
        self.0.push(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#
        ));
    }

    /// Draws a line through `points`.
    pub fn line(&mut self, points: &[Point], style: &str) {
        let places: Vec<String> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        self.0.push(format!(
            r#"<polyline points="{}" {style}/>"#,
            places.join(" ")
        ));
    }

    /// The whole file.
    pub fn finish(self) -> String {
        self.0.join("\n") + "\n</svg>\n"
    }
}

/// How wide `words` may be in a font of this `size`. A Chinese character counts as two.
pub fn text_width(size: f64, words: &str) -> f64 {
    size * CHARACTER_WIDTH * printable(words).width() as f64
}

fn escaped(words: &str) -> String {
    let text = printable(words).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
