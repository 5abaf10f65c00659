//! The chart of a mean settling, on a terminal and as a picture.

use cli::{Style, grouped};

use crate::bars::Landmark;
use crate::plot::{DASHED, MEAN, Plot, RIGHT, TOP, Tick, round_steps};
use crate::slide::{Point, Slide};

const BAND: &str = r##"fill="#d5e5f4" stroke="none""##;
const BAND_EDGE: &str = r##"fill="none" stroke="#4292c6" stroke-width="2.5""##;
const THIN: &str = r##"fill="none" stroke="#08306b" stroke-opacity="0.6" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round""##;
/// The band's edges are drawn in so many straight pieces.
const BAND_PIECES: u32 = 100;
/// On a terminal, the room for the values on the left, and for the axis and its last label.
const VALUE_COLUMNS: usize = 4;
const AXIS_COLUMNS: usize = 9;
/// On a terminal, the axis and the legend take a row each.
const FOOT_ROWS: usize = 2;
const MIN_ROWS: usize = 4;

/// Means so far, against the number of games on a log axis.
pub struct Trace {
    /// What the picture is of.
    pub title: String,
    /// The name of the mean.
    pub axis: String,
    /// The command that makes it again.
    pub command: String,
    /// One path or more, of equal length: the games played and their mean, from one game up.
    pub paths: Vec<Vec<(u64, f64)>>,
    /// What the picture says in its corner.
    pub caption: String,
    /// The mean that they settle to.
    pub exact: Landmark,
    /// Half the band's width at one game. It narrows with the root of the games.
    pub reach: f64,
}

/// The characters that a terminal shows.
struct Symbols {
    paths: [char; Trace::MAX_TEXT_PATHS],
    exact: char,
    band: char,
}

impl Symbols {
    const FANCY: Self = Self {
        paths: ['●', '○', '×'],
        exact: '─',
        band: '·',
    };
    const PLAIN: Self = Self {
        paths: ['*', 'o', 'x'],
        exact: '-',
        band: '.',
    };
}

/// The chart on a terminal, with its lowest row first.
struct Grid {
    rows: Vec<Vec<char>>,
    /// How much higher a mean is in each row than in the one below.
    step: f64,
}

impl Trace {
    /// More paths than this would be a smear of characters.
    pub const MAX_TEXT_PATHS: usize = 3;

    /// The lower and the upper edge of the band, so far `along` the axis.
    fn band(&self, along: f64) -> [f64; 2] {
        let games = libm::exp10(along * self.decades());
        let reach = self.reach / games.sqrt();
        [
            (self.exact.value - reach).max(0.0),
            self.exact.value + reach,
        ]
    }

    fn highest(&self) -> f64 {
        let [_, top_of_band] = self.band(0.0);
        self.paths
            .iter()
            .flatten()
            .map(|&(_, mean)| mean)
            .fold(top_of_band, f64::max)
    }

    /// How many powers of ten the axis spans.
    fn decades(&self) -> f64 {
        let games = self.paths[0].last().map_or(1, |&(games, _)| games);
        libm::log10(games.max(10) as f64)
    }

    /// How far along the axis `games` lies, from 0 to 1.
    fn along(&self, games: u64) -> f64 {
        libm::log10(games as f64) / self.decades()
    }

    fn ticks(&self) -> impl Iterator<Item = Tick> {
        (0..=self.decades() as u32).map(|power| Tick {
            along: self.along(10u64.pow(power)),
            label: power_label(power),
        })
    }

    fn name_of_paths(&self) -> &'static str {
        if self.paths.len() == 1 {
            "Mean so far"
        } else {
            "Each batch's mean so far"
        }
    }

    /// The chart in about so many `rows`, with its axis and legend.
    pub fn render(&self, style: Style, rows: usize) -> String {
        let symbols = if style.fancy {
            Symbols::FANCY
        } else {
            Symbols::PLAIN
        };
        let columns = style
            .size
            .0
            .saturating_sub(VALUE_COLUMNS + AXIS_COLUMNS)
            .clamp(10, 100);
        let mut grid = Grid::new(
            self.highest(),
            columns,
            rows.saturating_sub(FOOT_ROWS).max(MIN_ROWS),
        );
        for along in (0..columns).map(|column| column as f64 / (columns - 1) as f64) {
            let [low, high] = self.band(along);
            grid.fill(along, low, high, symbols.band);
            grid.put(along, self.exact.value, symbols.exact);
        }
        for (path, &symbol) in self.paths.iter().zip(&symbols.paths) {
            for &(games, mean) in path {
                grid.put(self.along(games), mean, symbol);
            }
        }
        let mut axis = String::new();
        for Tick { along, label } in self.ticks() {
            let start = VALUE_COLUMNS + " |".len() + grid.column_of(along);
            if start > axis.len() {
                axis = format!("{axis:start$}{label}");
            }
        }
        let Symbols { paths, exact, band } = symbols;
        let path = String::from_iter(paths.iter().take(self.paths.len()));
        let name = self.name_of_paths();
        format!(
            "{}{axis}\n{path} {name}, by games  {exact} Exact mean  {band} 95% band\n",
            grid.text()
        )
    }

    /// The chart as an SVG picture.
    pub fn picture(&self) -> String {
        let slide = Slide::new(&self.title, &self.command);
        let mut plot = Plot::new(
            slide,
            TOP,
            ["Games played (log scale)", &self.axis],
            self.highest(),
        );
        plot.slide.line(&self.band_outline(&plot), BAND);
        let style = if self.paths.len() == 1 { MEAN } else { THIN };
        for path in &self.paths {
            // The first point comes twice, so that it shows even if it is the only one.
            let points = path[..1].iter().chain(path);
            let points: Vec<Point> = points
                .map(|&(games, mean)| plot.point(self.along(games), mean))
                .collect();
            plot.slide.line(&points, style);
        }
        if self.paths.len() > 1 {
            // Many paths would hide the band.
            plot.slide.line(&self.band_outline(&plot), BAND_EDGE);
        }
        plot.slide.line(
            &[0.0, 1.0].map(|along| plot.point(along, self.exact.value)),
            DASHED,
        );
        plot.slide
            .text((RIGHT, TOP + 44.0), 28.0, Slide::FLUSH_RIGHT, &self.caption);
        plot.add_line_key(style, self.name_of_paths());
        plot.add_line_key(DASHED, &format!("Exact mean {}", self.exact.text));
        plot.add_box_key(BAND, "95% band");
        plot.finish(self.ticks()).finish()
    }

    fn band_outline(&self, plot: &Plot) -> Vec<Point> {
        let mut outline = Vec::new();
        for along in (0..=BAND_PIECES).map(|piece| f64::from(piece) / f64::from(BAND_PIECES)) {
            let [low, high] = self.band(along);
            outline.insert(0, plot.point(along, low));
            outline.push(plot.point(along, high));
        }
        outline
    }
}

fn power_label(power: u32) -> String {
    if power < 5 {
        grouped(10u64.pow(power))
    } else {
        format!("1e{power}")
    }
}

impl Grid {
    /// An empty grid up to `highest`, with the finest round step that needs no more than `max_rows`.
    fn new(highest: f64, columns: usize, max_rows: usize) -> Self {
        let mut steps = round_steps().map(|tenths| tenths as f64 / 10.0);
        let step = steps
            .find(|step| (highest / step).round() < max_rows as f64)
            .unwrap_or(1.0);
        let rows = (highest / step).round() as usize + 1;
        Self {
            rows: vec![vec![' '; columns]; rows],
            step,
        }
    }

    fn row_of(&self, mean: f64) -> usize {
        (mean / self.step).round() as usize
    }

    fn column_of(&self, along: f64) -> usize {
        (along * (self.rows[0].len() - 1) as f64).round() as usize
    }

    fn put(&mut self, along: f64, mean: f64, symbol: char) {
        self.fill(along, mean, mean, symbol);
    }

    fn fill(&mut self, along: f64, low: f64, high: f64, symbol: char) {
        let column = self.column_of(along);
        for row in self.row_of(low)..=self.row_of(high) {
            self.rows[row][column] = symbol;
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (index, row) in self.rows.iter().enumerate().rev() {
            let value = (index as f64 * self.step * 10.0).round() / 10.0;
            text += format!("{value:VALUE_COLUMNS$} |{}", String::from_iter(row)).trim_end();
            text.push('\n');
        }
        text
    }
}
