//! A bar chart as a picture. Bars are pale and lines are dark, so that it reads in grey.

use crate::bars::Chart;
use crate::plot::{BOTTOM, DASHED, FONT, MEAN, Plot, RIGHT, TOP, round_steps};
use crate::slide::{Slide, text_width};

const BAR: &str = r##"fill="#9cc3e6" stroke="#3d6a91""##;
const LAW: &str = r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-linejoin="round""##;

impl Chart {
    /// As many as stay apart on a slide.
    pub const MOST_BARS: usize = 80;

    /// The chart as an SVG picture.
    pub fn picture(&self) -> String {
        let slide = Slide::new(&self.title, &self.command);
        let mut plot = Plot::new(slide, [&self.axes[0], &self.axes[1]], self.largest());
        let left = plot.left;
        let pitch = (RIGHT - left) / self.bars.len() as f64;
        let x = |bars: f64| left + bars * pitch;
        let mut curve = Vec::new();
        for (bar, at) in self.bars.iter().zip((0..).map(f64::from)) {
            let top = plot.y(bar.amount);
            if bar.amount > 0.0 {
                plot.slide
                    .rect((x(at + 0.06), top), (0.88 * pitch, BOTTOM - top), BAR);
            }
            curve.extend(bar.expected.map(|expected| (x(at + 0.5), plot.y(expected))));
        }
        if !curve.is_empty() {
            plot.slide.line(&curve, LAW);
            curve
                .iter()
                .for_each(|(x, y)| plot.slide.rect((x - 2.0, y - 2.0), (4.0, 4.0), LAW));
            plot.add_key(BAR, self.legend[0]);
            plot.add_key(LAW, self.legend[1]);
        }
        let means = [
            ("Mean", &self.mean, MEAN),
            ("Exact mean", &self.exact_mean, DASHED),
        ];
        for (name, mean, style) in means {
            let Some(mean) = mean else { continue };
            let place = self.place_of(mean.value);
            if (0.0..=self.bars.len() as f64).contains(&place) {
                plot.slide
                    .line(&[(x(place), TOP), (x(place), BOTTOM)], style);
            }
            plot.add_key(style, &format!("{name} {}", mean.text));
        }
        let tick = |at: usize| {
            (
                x(at as f64 + self.tick_offset()),
                self.bars[at].start.text.clone(),
            )
        };
        plot.finish(self.ticked_bars(pitch).into_iter().map(tick).collect())
    }

    /// Where `mean` lies, in bars from the left.
    fn place_of(&self, mean: f64) -> f64 {
        let first = self.bars[0].start.value;
        let width = self
            .bars
            .get(1)
            .map_or(0.0, |second| second.start.value - first);
        if width > 1e-12 * first.abs() {
            return (mean - first) / width + self.tick_offset();
        }
        // The bars are too close together for a float, so it is where they balance.
        let moments = self
            .bars
            .iter()
            .zip(0..)
            .map(|(bar, at)| bar.amount * (f64::from(at) + 0.5));
        moments.sum::<f64>() / self.bars.iter().map(|bar| bar.amount).sum::<f64>()
    }

    /// The bars with the roundest starts that leave their labels room.
    fn ticked_bars(&self, pitch: f64) -> Vec<usize> {
        let widest = self
            .bars
            .iter()
            .map(|bar| text_width(FONT, &bar.start.text))
            .fold(0.0, f64::max);
        let room = (widest + text_width(FONT, "   ")) / pitch;
        let is_round = |at: usize, step: u64| self.bars[at].last_digits.is_multiple_of(step);
        let every = |step| {
            (0..self.bars.len())
                .filter(|&at| is_round(at, step))
                .collect()
        };
        let has_room = |ticks: &Vec<usize>| {
            !ticks.is_empty()
                && ticks
                    .windows(2)
                    .all(|pair| (pair[1] - pair[0]) as f64 >= room)
        };
        round_steps()
            .take(10)
            .map(every)
            .find(has_room)
            .unwrap_or(vec![0])
    }

    /// A single value is marked under the middle of its bar, and a range at its start.
    fn tick_offset(&self) -> f64 {
        if self.bars[0].is_single { 0.5 } else { 0.0 }
    }
}
