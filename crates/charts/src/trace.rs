//! The chart of a mean settling, on a terminal and as a picture.

use cli::{Style, grouped};

use crate::bars::Mark;
use crate::plot::{BOTTOM, DASHED, MEAN, Plot, RIGHT, TOP, round_steps};
use crate::slide::Slide;

const BAND: &str = r##"fill="#d5e5f4" stroke="none""##;
/// The room for the values on a terminal.
const MARGIN: usize = 4;

/// A mean so far, against the number of games on a log axis.
pub struct Trace {
    /// What the picture is of.
    pub title: String,
    /// The name of the mean.
    pub axis: String,
    /// The command that makes it again.
    pub command: String,
    /// Games played and their mean, from one game up.
    pub points: Vec<(u64, f64)>,
    /// The mean that it settles to.
    pub exact: Mark,
    /// Half the band's width at one game. It narrows with the root of the games.
    pub reach: f64,
}

impl Trace {
    fn band(&self, games: f64) -> [f64; 2] {
        [-1.0, 1.0].map(|side| (self.exact.value + side * self.reach / games.sqrt()).max(0.0))
    }

    fn highest(&self) -> f64 {
        self.points
            .iter()
            .map(|point| point.1)
            .fold(self.band(1.0)[1], f64::max)
    }

    /// How many powers of ten the axis spans.
    fn decades(&self) -> f64 {
        libm::log10(self.points.last().map_or(1, |point| point.0).max(10) as f64)
    }

    /// How far along the axis `games` lies, from 0 to 1.
    fn along(&self, games: u64) -> f64 {
        libm::log10(games as f64) / self.decades()
    }

    fn games_at(&self, along: f64) -> f64 {
        libm::exp10(along * self.decades())
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let label = |power: u32| {
            if power < 5 {
                grouped(10u64.pow(power))
            } else {
                format!("1e{power}")
            }
        };
        (0..=self.decades() as u32).map(move |power| (self.along(10u64.pow(power)), label(power)))
    }

    /// The chart in about so many `rows`, with its axis and legend.
    pub fn render(&self, style: Style, rows: usize) -> String {
        let columns = style.size.0.saturating_sub(MARGIN + 9).clamp(10, 100);
        let most_steps = (rows.saturating_sub(2).max(4) - 1) as f64;
        let mut steps = round_steps()
            .map(|hundredths| hundredths as f64 / 100.0)
            .skip(3);
        let step = steps
            .find(|step| (self.highest() / step).round() <= most_steps)
            .unwrap_or(1.0);
        let rows = (self.highest() / step).round() as usize + 1;
        let row_of = |mean: f64| (mean / step).round() as usize;
        let [dot, rule, shade] = if style.fancy {
            ['●', '─', '·']
        } else {
            ['*', '-', '.']
        };
        let mut grid = vec![vec![' '; columns]; rows];
        for column in 0..columns {
            let [low, high] = self
                .band(self.games_at(column as f64 / (columns - 1) as f64))
                .map(row_of);
            grid[low..=high]
                .iter_mut()
                .for_each(|row| row[column] = shade);
            grid[row_of(self.exact.value)][column] = rule;
        }
        let column_of = |along: f64| (along * (columns - 1) as f64).round() as usize;
        for &(games, mean) in &self.points {
            grid[row_of(mean)][column_of(self.along(games))] = dot;
        }
        let mut text = String::new();
        for (index, row) in grid.iter().enumerate().rev() {
            let value = (index as f64 * step * 10.0).round() / 10.0;
            text += format!("{value:MARGIN$} |{}", row.iter().collect::<String>()).trim_end();
            text.push('\n');
        }
        let mut axis = String::new();
        for (along, label) in self.ticks() {
            let start = MARGIN + 2 + column_of(along);
            if start > axis.len() {
                axis = format!("{axis:start$}{label}");
            }
        }
        let means = format!("{dot} mean so far, by games  {rule} exact mean");
        format!("{text}{axis}\n{means}  {shade} within 1.96 sigma/sqrt(games)\n")
    }

    /// The chart as an SVG picture.
    pub fn picture(&self) -> String {
        let slide = Slide::new(&self.title, &self.command);
        let mut plot = Plot::new(
            slide,
            ["Games played (log scale)", &self.axis],
            self.highest(),
        );
        let left = plot.left;
        let x = |along: f64| left + along * (RIGHT - left);
        let mut band = Vec::new();
        for along in (0..=100).map(|step| f64::from(step) / 100.0) {
            let [low, high] = self
                .band(self.games_at(along))
                .map(|edge| plot.y(edge).clamp(TOP, BOTTOM));
            band.insert(0, (x(along), low));
            band.push((x(along), high));
        }
        plot.slide.line(&band, BAND);
        let exact = plot.y(self.exact.value);
        plot.slide.line(&[(left, exact), (RIGHT, exact)], DASHED);
        // The first comes twice, so that a single point shows.
        let points = self.points[..1].iter().chain(&self.points);
        let means: Vec<(f64, f64)> = points
            .map(|&(games, mean)| (x(self.along(games)), plot.y(mean)))
            .collect();
        plot.slide.line(&means, MEAN);
        plot.add_key(MEAN, "Mean so far");
        plot.add_key(DASHED, &format!("Exact mean {}", self.exact.text));
        plot.add_key(BAND, "Within 1.96 σ/√n");
        plot.finish(
            self.ticks()
                .map(|(along, label)| (x(along), label))
                .collect(),
        )
    }
}
