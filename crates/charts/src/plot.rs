//! What every chart's picture has: two axes and a legend.

use cli::grouped;

use crate::slide::{Slide, WIDTH, text_width};

pub(crate) const TOP: f64 = 130.0;
pub(crate) const RIGHT: f64 = 1230.0;
pub(crate) const BOTTOM: f64 = 590.0;
pub(crate) const FONT: f64 = 24.0;
const AXIS: &str = r##"fill="none" stroke="#111" stroke-width="2""##;
pub(crate) const MEAN: &str = r##"fill="none" stroke="#08306b" stroke-width="4" stroke-linejoin="round" stroke-linecap="round""##;
pub(crate) const DASHED: &str =
    r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-dasharray="10 7""##;

pub(crate) struct Plot {
    pub(crate) slide: Slide,
    /// Where the plot starts, and the amount at its top.
    pub(crate) left: f64,
    most: f64,
    /// Where the next item of the legend goes.
    legend_end: f64,
}

impl Plot {
    /// With a vertical axis from 0 to at least `largest`.
    pub(crate) fn new(mut slide: Slide, axes: [&str; 2], largest: f64) -> Self {
        const MOST_STEPS: f64 = 8.0;
        let step = round_steps()
            .find(|&step| step as f64 * MOST_STEPS >= largest)
            .unwrap_or(u64::MAX);
        let steps = (largest.max(1.0) / step as f64).ceil() as u64;
        let left = 80.0 + text_width(FONT, &grouped(steps.saturating_mul(step)));
        slide.text((WIDTH / 2.0, BOTTOM + 76.0), 26.0, Slide::CENTRED, axes[0]);
        let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
        slide.text((-(TOP + BOTTOM) / 2.0, 44.0), 26.0, upright, axes[1]);
        let mut plot = Self {
            slide,
            left,
            most: steps as f64 * step as f64,
            legend_end: left,
        };
        for amount in (0..=steps).map(|at| at.saturating_mul(step)) {
            let y = plot.y(amount as f64);
            plot.slide
                .line(&[(left, y), (RIGHT, y)], r##"stroke="#ddd""##);
            plot.slide.text(
                (left - 10.0, y + 8.0),
                FONT,
                Slide::FLUSH_RIGHT,
                &grouped(amount),
            );
        }
        plot
    }

    pub(crate) fn y(&self, amount: f64) -> f64 {
        BOTTOM - amount / self.most * (BOTTOM - TOP)
    }

    /// Adds an item to the legend: a line in `style`, or a box if that has a fill.
    pub(crate) fn add_key(&mut self, style: &str, label: &str) {
        let x = self.legend_end;
        if style.contains(r#"fill="none""#) {
            self.slide.line(&[(x, 95.0), (x + 36.0, 95.0)], style);
        } else {
            self.slide.rect((x, 84.0), (36.0, 22.0), style);
        }
        self.slide.text((x + 46.0, 104.0), FONT, "", label);
        self.legend_end += 56.0 + text_width(FONT, label);
    }

    /// The whole file. `ticks` are the places and labels on the horizontal axis.
    pub(crate) fn finish(mut self, ticks: Vec<(f64, String)>) -> String {
        self.slide.line(
            &[(self.left, TOP), (self.left, BOTTOM), (RIGHT, BOTTOM)],
            AXIS,
        );
        for (x, label) in ticks {
            let reach = text_width(FONT, &label) / 2.0;
            self.slide.line(&[(x, BOTTOM), (x, BOTTOM + 9.0)], AXIS);
            let place = (x.max(reach).min(WIDTH - reach), BOTTOM + 36.0);
            self.slide.text(place, FONT, Slide::CENTRED, &label);
        }
        self.slide.finish()
    }
}

pub(crate) fn round_steps() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
}
