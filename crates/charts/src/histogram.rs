//! A bar chart as a picture. Bars are pale and lines are dark, so that it reads in grey.

use crate::bars::{Chart, Landmark};
use crate::plot::{BOTTOM, DASHED, FONT, MEAN, Plot, TOP, Tick, round_steps};
use crate::slide::{Point, Slide, WIDTH, text_width};

const BAR: &str = r##"fill="#9cc3e6" stroke="#3d6a91""##;
const MARKED_BAR: &str = r##"fill="#1b7837" stroke="#0b3d1b""##;
const LAW: &str = r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-linejoin="round""##;
const CAPTION_HEIGHT: f64 = 36.0;
/// The share of its room that a bar leaves empty on each side.
const BAR_MARGIN: f64 = 0.06;
/// Bars that are closer together than this share of their values are one place to a float.
const MIN_RELATIVE_WIDTH: f64 = 1e-12;
/// A bar's `last_digits` are under 1000, which is the tenth round step.
const TICK_STEPS: usize = 10;

impl Chart {
    /// So many bars stay apart on a slide.
    pub const MAX_BARS: usize = 100;

    /// The chart as an SVG picture.
    pub fn picture(&self) -> String {
        self.slide(0.0).finish()
    }

    /// The chart on a slide that leaves so much `room` under its title.
    pub fn slide(&self, room: f64) -> Slide {
        let mut slide = Slide::new(&self.title, &self.command);
        let mut top = TOP + room;
        if !self.caption.is_empty() {
            slide.text(
                (WIDTH / 2.0, top - CAPTION_HEIGHT),
                FONT,
                Slide::CENTRED,
                &self.caption,
            );
            top += CAPTION_HEIGHT;
        }
        let highest = self
            .curve
            .iter()
            .map(|&(_, amount)| amount)
            .fold(self.largest(), f64::max);
        let mut plot = Plot::new(slide, top, [&self.axes[0], &self.axes[1]], highest);
        self.draw_bars(&mut plot);
        self.draw_law(&mut plot);
        if let Some(mean) = &self.mean {
            self.draw_mean(&mut plot, "Mean", mean, MEAN);
        }
        if let Some(mean) = &self.exact_mean {
            self.draw_mean(&mut plot, "Exact mean", mean, DASHED);
        }
        let mut ticked = self.ticked_bars(self.pitch(&plot));
        // A bar that is cut off at 0 has no start to show.
        ticked.retain(|&index| self.bars[index].cells[0].starts_with(&self.bars[index].start.text));
        let ticked = ticked.into_iter();
        plot.finish(ticked.map(|index| self.tick(index)))
    }

    /// The room that each bar has.
    fn pitch(&self, plot: &Plot) -> f64 {
        plot.x(self.along(1.0)) - plot.x(0.0)
    }

    /// How far along the axis so many `bars` reach, from 0 to 1.
    fn along(&self, bars: f64) -> f64 {
        bars / self.bars.len() as f64
    }

    fn draw_bars(&self, plot: &mut Plot) {
        let width = (1.0 - 2.0 * BAR_MARGIN) * self.pitch(plot);
        for (index, bar) in self.bars.iter().enumerate() {
            let (left, top) = plot.point(self.along(index as f64 + BAR_MARGIN), bar.amount);
            let style = if bar.name.is_some() { MARKED_BAR } else { BAR };
            if bar.amount > 0.0 {
                plot.slide.rect((left, top), (width, BOTTOM - top), style);
            }
            if let Some(name) = &bar.name {
                plot.add_box_key(style, name);
            }
        }
    }

    fn draw_law(&self, plot: &mut Plot) {
        let mut points = self.curve_points(plot);
        if points.is_empty() {
            points = self.expected_points(plot);
            for (x, y) in &points {
                plot.slide.rect((x - 2.0, y - 2.0), (4.0, 4.0), LAW);
            }
        }
        if !points.is_empty() {
            plot.slide.line(&points, LAW);
            plot.add_box_key(BAR, self.legend[0]);
            plot.add_line_key(LAW, self.legend[1]);
        }
    }

    /// The part of the smooth curve that lies over the axis.
    fn curve_points(&self, plot: &Plot) -> Vec<Point> {
        let points = self
            .curve
            .iter()
            .map(|&(value, amount)| (self.along(self.place_of(value)), amount));
        let shown = points.filter(|(along, _)| (0.0..=1.0).contains(along));
        shown
            .map(|(along, amount)| plot.point(along, amount))
            .collect()
    }

    fn expected_points(&self, plot: &Plot) -> Vec<Point> {
        let bars = self.bars.iter().enumerate();
        bars.filter_map(|(index, bar)| {
            Some(plot.point(self.along(index as f64 + 0.5), bar.expected?))
        })
        .collect()
    }

    fn draw_mean(&self, plot: &mut Plot, name: &str, mean: &Landmark, style: &str) {
        let along = self.along(self.place_of(mean.value));
        if (0.0..=1.0).contains(&along) {
            let x = plot.x(along);
            plot.slide.line(&[(x, plot.top), (x, BOTTOM)], style);
        }
        plot.add_line_key(style, &format!("{name} {}", mean.text));
    }

    /// Where `value` lies, in bars from the left.
    fn place_of(&self, value: f64) -> f64 {
        let first = self.bars[0].start.value;
        let width = self
            .bars
            .get(1)
            .map_or(0.0, |second| second.start.value - first);
        if width > MIN_RELATIVE_WIDTH * first.abs() {
            (value - first) / width + self.place_of_start()
        } else {
            self.balance()
        }
    }

    /// Where the bars balance, which is near their mean.
    fn balance(&self) -> f64 {
        let moments = self
            .bars
            .iter()
            .enumerate()
            .map(|(index, bar)| bar.amount * (index as f64 + 0.5));
        moments.sum::<f64>() / self.bars.iter().map(|bar| bar.amount).sum::<f64>()
    }

    /// Where a bar's least value lies within it. The bar reaches half a step past its values on
    /// each side, so that one value alone is in the middle.
    fn place_of_start(&self) -> f64 {
        0.5 / self.bars[0].capacity
    }

    fn tick(&self, index: usize) -> Tick {
        Tick {
            along: self.along(index as f64 + self.place_of_start()),
            label: self.bars[index].start.text.clone(),
        }
    }

    /// The bars with the roundest starts that leave their labels room.
    fn ticked_bars(&self, pitch: f64) -> Vec<usize> {
        let widths = self
            .bars
            .iter()
            .map(|bar| text_width(FONT, &bar.start.text));
        let bars_a_label = (widths.fold(0.0, f64::max) + text_width(FONT, "   ")) / pitch;
        for step in round_steps().take(TICK_STEPS) {
            let ticked: Vec<usize> = (0..self.bars.len())
                .filter(|&index| self.bars[index].last_digits.is_multiple_of(step))
                .collect();
            let have_room = ticked
                .windows(2)
                .all(|pair| (pair[1] - pair[0]) as f64 >= bars_a_label);
            if have_room && !ticked.is_empty() {
                return ticked;
            }
        }
        vec![0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bars::Bar;

    #[test]
    fn a_bar_stands_evenly_over_its_values() {
        for (width, capacity, middle) in [(0.2, 1.0, 0.0), (1.0, 5.0, 0.4), (5.0, 5.0, 2.0)] {
            let bars =
                [0.0, width].map(|start| Bar::new("", Landmark::new(start, ""), capacity, 0));
            let place = Chart::new(&[], bars.into()).place_of(middle);
            assert!((place - 0.5).abs() < 1e-12, "{width}: {place}");
        }
    }
}
