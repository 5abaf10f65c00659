//! A bar chart as a picture. Bars are pale and lines are dark, so that it reads in grey.

use super::bars::{Bar, Chart};
use super::svg::{BOTTOM, DASHED, MEAN, Picture, RIGHT, TOP, line, round_steps, text_width};

const BAR: &str = r##"fill="#9cc3e6" stroke="#3d6a91""##;
const LAW: &str = r##"fill="none" stroke="#8c2d04" stroke-width="3" stroke-linejoin="round""##;

impl Chart {
    /// As many as stay apart on a slide.
    pub const MOST_BARS: usize = 80;

    /// The chart as an SVG picture.
    pub fn picture(&self) -> String {
        let mut picture = Picture::new(
            &self.title,
            [&self.axes[0], &self.axes[1]],
            &self.command,
            self.largest(),
        );
        let left = picture.left;
        let pitch = (RIGHT - left) / self.bars.len() as f64;
        let x = |bars: f64| left + bars * pitch;
        let mut curve = Vec::new();
        for (bar, at) in self.bars.iter().zip((0..).map(f64::from)) {
            let top = picture.y(bar.amount);
            if bar.amount > 0.0 {
                let [start, width, height] = [x(at + 0.06), 0.88 * pitch, BOTTOM - top];
                picture.add(format!(r#"<rect x="{start:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" {BAR}/>"#));
            }
            curve.extend(bar.expected.map(|expected| (x(at + 0.5), picture.y(expected))));
        }
        if !curve.is_empty() {
            picture.add(line(&curve, LAW));
            curve.iter().for_each(|(x, y)| {
                picture.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" {LAW}/>"#))
            });
            picture.add_key(BAR, self.legend[0]);
            picture.add_key(LAW, self.legend[1]);
        }
        for (name, mean, style) in
            [("Mean", &self.mean, MEAN), ("Exact mean", &self.exact_mean, DASHED)]
        {
            let Some(mean) = mean else { continue };
            let place = place_of(mean, &self.bars);
            if (0.0..=self.bars.len() as f64).contains(&place) {
                picture.add(line(&[(x(place), TOP), (x(place), BOTTOM)], style));
            }
            picture.add_key(style, &format!("{name} {mean}"));
        }
        let ticks =
            value_ticks(&self.bars, pitch).into_iter().map(|(at, label)| (x(at), label.to_owned()));
        picture.finish(ticks.collect())
    }
}

/// Where the decimal `mean` lies, in bars from the left.
fn place_of(mean: &str, bars: &[Bar]) -> f64 {
    let value = |decimal: &str| decimal.parse::<f64>().unwrap_or(0.0);
    let first = value(&bars[0].start);
    let width = bars.get(1).map_or(0.0, |second| value(&second.start) - first);
    if width > 1e-12 * first.abs() {
        return (value(mean) - first) / width + tick_offset(bars);
    }
    // The bars are too close together for a float, so it is where they balance.
    let moments = bars.iter().zip(0..).map(|(bar, at)| bar.amount * (f64::from(at) + 0.5));
    moments.sum::<f64>() / bars.iter().map(|bar| bar.amount).sum::<f64>()
}

/// The roundest values that leave their labels room, each with its place in bars from the left.
fn value_ticks(bars: &[Bar], pitch: f64) -> Vec<(f64, &str)> {
    let widest = bars.iter().map(|bar| text_width(&bar.start)).fold(0.0, f64::max);
    let room = (widest + text_width("   ")) / pitch;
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
