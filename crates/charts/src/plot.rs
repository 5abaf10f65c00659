//! What every chart's picture has: two axes and a legend.

use cli::grouped;

use crate::slide::{Point, Slide, WIDTH, text_width};

/// Where the vertical axis ends, if nothing stands between the title and the legend.
pub(crate) const TOP: f64 = 130.0;
pub(crate) const RIGHT: f64 = 1230.0;
pub(crate) const BOTTOM: f64 = 590.0;
pub(crate) const FONT: f64 = 24.0;
const AXIS: &str = r##"fill="none" stroke="#111" stroke-width="2""##;
pub(crate) const MEAN: &str = r##"fill="none" stroke="#08306b" stroke-width="4" stroke-linejoin="round" stroke-linecap="round""##;
pub(crate) const DASHED: &str =
    r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-dasharray="10 7""##;

const GRID: &str = r##"stroke="#ddd""##;
const UPRIGHT: &str = r#"text-anchor="middle" transform="rotate(-90)""#;
/// The labels of the vertical axis stand at least so far apart.
const MIN_STEP_HEIGHT: f64 = 52.0;
/// How far above the plot the middle of the legend's row lies, and the size of a key in it.
const LEGEND_RISE: f64 = 35.0;
const KEY: Point = (36.0, 22.0);

pub(crate) struct Plot {
    pub(crate) slide: Slide,
    /// Where the vertical axis ends.
    pub(crate) top: f64,
    /// Where the horizontal axis starts.
    left: f64,
    /// The amount at the top of the vertical axis.
    top_amount: f64,
    /// Where the next item of the legend goes.
    legend_end: f64,
}

/// A label on the horizontal axis.
pub(crate) struct Tick {
    /// How far along it stands, from 0 to 1.
    pub(crate) along: f64,
    pub(crate) label: String,
}

impl Plot {
    /// A plot with a vertical axis from 0 to at least `largest`.
    pub(crate) fn new(mut slide: Slide, top: f64, axes: [&str; 2], largest: f64) -> Self {
        let max_steps = ((BOTTOM - top) / MIN_STEP_HEIGHT).floor();
        let step = round_steps()
            .find(|&step| step as f64 * max_steps >= largest)
            .unwrap_or(u64::MAX);
        let steps = (largest.max(1.0) / step as f64).ceil() as u64;
        let left = 80.0 + text_width(FONT, &grouped(steps.saturating_mul(step)));
        slide.text((WIDTH / 2.0, BOTTOM + 76.0), 26.0, Slide::CENTRED, axes[0]);
        slide.text((-(top + BOTTOM) / 2.0, 44.0), 26.0, UPRIGHT, axes[1]);
        let mut plot = Self {
            slide,
            top,
            left,
            top_amount: steps as f64 * step as f64,
            legend_end: left,
        };
        for amount in (0..=steps).map(|at| at.saturating_mul(step)) {
            let y = plot.y(amount as f64);
            plot.slide.line(&[(left, y), (RIGHT, y)], GRID);
            plot.slide.text(
                (left - 10.0, y + 8.0),
                FONT,
                Slide::FLUSH_RIGHT,
                &grouped(amount),
            );
        }
        plot
    }

    /// The place that is so far `along` the horizontal axis, from 0 to 1.
    pub(crate) fn x(&self, along: f64) -> f64 {
        self.left + along * (RIGHT - self.left)
    }

    fn y(&self, amount: f64) -> f64 {
        BOTTOM - amount / self.top_amount * (BOTTOM - self.top)
    }

    pub(crate) fn point(&self, along: f64, amount: f64) -> Point {
        (self.x(along), self.y(amount))
    }

    /// Adds a line in `style` to the legend.
    pub(crate) fn add_line_key(&mut self, style: &str, label: &str) {
        let (x, y) = (self.legend_end, self.top - LEGEND_RISE);
        self.slide.line(&[(x, y), (x + KEY.0, y)], style);
        self.add_label(label);
    }

    /// Adds a box in `style` to the legend.
    pub(crate) fn add_box_key(&mut self, style: &str, label: &str) {
        self.slide.rect(
            (self.legend_end, self.top - LEGEND_RISE - KEY.1 / 2.0),
            KEY,
            style,
        );
        self.add_label(label);
    }

    fn add_label(&mut self, label: &str) {
        let x = self.legend_end + KEY.0 + 10.0;
        self.slide
            .text((x, self.top - LEGEND_RISE + 9.0), FONT, "", label);
        self.legend_end = x + text_width(FONT, label) + 10.0;
    }

    /// Draws the axes, over all else.
    pub(crate) fn finish(mut self, ticks: impl Iterator<Item = Tick>) -> Slide {
        self.slide.line(
            &[(self.left, self.top), (self.left, BOTTOM), (RIGHT, BOTTOM)],
            AXIS,
        );
        for Tick { along, label } in ticks {
            let x = self.x(along);
            let reach = text_width(FONT, &label) / 2.0;
            self.slide.line(&[(x, BOTTOM), (x, BOTTOM + 9.0)], AXIS);
            let place = (x.max(reach).min(WIDTH - reach), BOTTOM + 36.0);
            self.slide.text(place, FONT, Slide::CENTRED, &label);
        }
        self.slide
    }
}

/// 1, 2, 5, 10, 20, 50 and so on.
pub(crate) fn round_steps() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
}
