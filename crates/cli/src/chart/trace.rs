//! The chart of a mean settling, on a terminal and as a picture.

use super::svg::{self, BOTTOM, DASHED, MEAN, Picture, RIGHT, TOP};
use crate::io::terminal::Style;
use crate::io::text::grouped;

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
    /// The mean that it settles to, as a decimal.
    pub exact: String,
    /// Half the band's width at one game. It narrows with the root of the games.
    pub reach: f64,
}

impl Trace {
    fn exact(&self) -> f64 {
        self.exact.parse().unwrap_or(0.0)
    }

    fn band(&self, games: f64) -> [f64; 2] {
        [-1.0, 1.0].map(|side| (self.exact() + side * self.reach / games.sqrt()).max(0.0))
    }

    fn highest(&self) -> f64 {
        self.points.iter().map(|point| point.1).fold(self.band(1.0)[1], f64::max)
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
        let label =
            |power: u32| if power < 5 { grouped(10u64.pow(power)) } else { format!("1e{power}") };
        (0..=self.decades() as u32).map(move |power| (self.along(10u64.pow(power)), label(power)))
    }

    /// The chart in about so many `rows`, with its axis and legend.
    pub fn render(&self, style: Style, rows: usize) -> String {
        let columns = style.size.0.saturating_sub(MARGIN + 9).clamp(10, 100);
        let rows = rows.saturating_sub(2).max(4);
        let step = self.highest() / (rows - 1) as f64;
        let row_of = |mean: f64| (mean / step).round() as usize;
        let [dot, rule, shade] = if style.fancy { ['●', '─', '·'] } else { ['*', '-', '.'] };
        let mut grid = vec![vec![' '; columns]; rows];
        for column in 0..columns {
            let [low, high] =
                self.band(self.games_at(column as f64 / (columns - 1) as f64)).map(row_of);
            grid[low..=high].iter_mut().for_each(|row| row[column] = shade);
            grid[row_of(self.exact())][column] = rule;
        }
        let column_of = |along: f64| (along * (columns - 1) as f64).round() as usize;
        for &(games, mean) in &self.points {
            grid[row_of(mean)][column_of(self.along(games))] = dot;
        }
        let mut text = String::new();
        for (index, row) in grid.iter().enumerate().rev() {
            let value =
                if index == row_of(self.exact()) { self.exact() } else { index as f64 * step };
            text += format!("{value:MARGIN$.1} |{}", row.iter().collect::<String>()).trim_end();
            text.push('\n');
        }
        let mut axis = String::new();
        for (along, label) in self.ticks() {
            let start = MARGIN + 2 + column_of(along);
            if start > axis.len() {
                axis = format!("{axis:start$}{label}");
            }
        }
        format!(
            "{text}{axis}\n{dot} mean so far, by games  {rule} exact mean  {shade} within 1.96 sigma/sqrt(games)\n"
        )
    }

    /// The chart as an SVG picture.
    pub fn picture(&self) -> String {
        let mut picture = Picture::new(
            &self.title,
            ["Games played (log scale)", &self.axis],
            &self.command,
            self.highest(),
        );
        let x = |along: f64| picture.left + along * (RIGHT - picture.left);
        let edge = |side: usize| {
            let picture = &picture;
            (0..=100).map(move |step| {
                let along = f64::from(step) / 100.0;
                (x(along), picture.y(self.band(self.games_at(along))[side]).clamp(TOP, BOTTOM))
            })
        };
        let band: Vec<(f64, f64)> = edge(0).chain(edge(1).rev()).collect();
        let exact = [0.0, 1.0].map(|along| (x(along), picture.y(self.exact())));
        let means: Vec<(f64, f64)> = self
            .points
            .iter()
            .map(|&(games, mean)| (x(self.along(games)), picture.y(mean)))
            .collect();
        let ticks: Vec<(f64, String)> =
            self.ticks().map(|(along, label)| (x(along), label)).collect();
        picture.add(svg::line(&band, BAND));
        picture.add(svg::line(&exact, DASHED));
        // Twice, so that a single point shows.
        picture.add(svg::line(&[&means[..1], &means].concat(), MEAN));
        picture.add_key(MEAN, "Mean so far");
        picture.add_key(DASHED, &format!("Exact mean {}", self.exact));
        picture.add_key(BAND, "Within 1.96 σ/√n");
        picture.finish(ticks)
    }
}
