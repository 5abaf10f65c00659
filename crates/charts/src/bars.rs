//! The one bar chart, and its form on a terminal: columns of figures with a bar beside each row.

use cli::{Style, grouped};

const MIN_BAR_COLUMNS: usize = 10;
const MAX_BAR_COLUMNS: usize = 50;
/// These columns stay, however narrow the terminal is.
const MIN_COLUMNS: usize = 2;
const GAP: &str = "  ";
/// One column for a mark past the longest bar, and one so that no line wraps.
const MARGIN: usize = 2;

/// All that the terminal and the picture show of a distribution.
#[derive(Default)]
pub struct Chart {
    /// What the picture is of.
    pub title: String,
    /// What the picture says under its title, if anything.
    pub caption: String,
    /// The names of the values and of the amounts.
    pub axes: [String; 2],
    /// The names of the bars and of the curve, where there is one over them.
    pub legend: [&'static str; 2],
    /// The values and amounts of a smooth curve. Without one, the bars' expected lengths are joined.
    pub curve: Vec<(f64, f64)>,
    /// The mean of what was counted.
    pub mean: Option<Landmark>,
    /// The mean that the law gives.
    pub exact_mean: Option<Landmark>,
    /// The command that makes it again.
    pub command: String,
    /// What a terminal shows over the bars' cells.
    pub headings: Vec<String>,
    /// There is at least one bar, and all cover equal ranges.
    pub bars: Vec<Bar>,
}

/// A place on an axis.
#[derive(Default)]
pub struct Landmark {
    /// Where it is.
    pub value: f64,
    /// How it is written, which may take more digits.
    pub text: String,
}

impl Landmark {
    /// The place at `value`, which is written as `text`.
    pub fn new(value: f64, text: impl ToString) -> Self {
        Self {
            value,
            text: text.to_string(),
        }
    }
}

/// One value, or a range of them.
#[derive(Default)]
pub struct Bar {
    /// Its label, and then its figures.
    pub cells: Vec<String>,
    /// If it has a name, the picture marks it and gives that in the legend.
    pub name: Option<String>,
    /// Its length.
    pub amount: f64,
    /// The length that the law gives it.
    pub expected: Option<f64>,
    /// Its least value.
    pub start: Landmark,
    /// How many different values it has room for.
    pub capacity: f64,
    /// The last digits of its start, by which round ones are picked for the axis.
    pub last_digits: u64,
}

impl Bar {
    /// A bar with no length yet.
    pub fn new(label: &str, start: Landmark, capacity: f64, last_digits: u64) -> Self {
        Self {
            cells: vec![label.to_owned()],
            start,
            capacity,
            last_digits,
            ..Self::default()
        }
    }

    /// This bar with `count` as its length and as one more figure.
    pub fn counting(mut self, count: u64) -> Self {
        self.cells.push(grouped(count));
        Self {
            amount: count as f64,
            ..self
        }
    }

    /// This bar with `expected` as a mark and as one more figure.
    pub fn expecting(mut self, expected: f64) -> Self {
        let tenths = (expected * 10.0).round() as u128;
        self.cells
            .push(format!("{}.{}", grouped((tenths / 10) as u64), tenths % 10));
        Self {
            expected: Some(expected),
            ..self
        }
    }
}

impl Chart {
    /// A chart that has yet to be given its title and names.
    pub fn new(headings: &[&str], bars: Vec<Bar>) -> Self {
        let headings = headings.iter().map(ToString::to_string).collect();
        Self {
            headings,
            bars,
            ..Self::default()
        }
    }

    /// More bars than this for so many `values` would show mostly gaps.
    pub fn bars_for(values: u64) -> usize {
        (2 * values.isqrt()).max(12) as usize
    }

    pub(crate) fn largest(&self) -> f64 {
        self.bars
            .iter()
            .map(|bar| bar.amount.max(bar.expected.unwrap_or(0.0)))
            .fold(0.0, f64::max)
    }

    /// The chart's lines. Columns after the second are dropped if the terminal is too narrow.
    pub fn render(&self, style: Style) -> String {
        let headings = Bar {
            cells: self.headings.clone(),
            ..Bar::default()
        };
        let rows: Vec<&Bar> = [&headings].into_iter().chain(&self.bars).collect();
        let mut widths: Vec<usize> = (0..self.headings.len())
            .map(|column| width_of(column, &rows))
            .collect();
        while widths.len() > MIN_COLUMNS && room_beside(&widths, style) < MIN_BAR_COLUMNS {
            widths.pop();
        }
        let scale = room_beside(&widths, style).clamp(1, MAX_BAR_COLUMNS) as f64 / self.largest();
        let mut text = String::new();
        for row in rows {
            let mut line = String::new();
            for (cell, &width) in row.cells.iter().zip(&widths) {
                line += &format!("{cell:>width$}{GAP}");
            }
            line.extend(marks_of(row, scale, style));
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}

fn width_of(column: usize, rows: &[&Bar]) -> usize {
    rows.iter()
        .map(|row| row.cells[column].len())
        .max()
        .unwrap_or(0)
}

/// The room for a bar, beside columns of these `widths`.
fn room_beside(widths: &[usize], style: Style) -> usize {
    let used = widths.iter().sum::<usize>() + widths.len() * GAP.len();
    style.size.0.saturating_sub(used + MARGIN)
}

/// The characters of `bar`, at so many for each unit of its amount.
fn marks_of(bar: &Bar, scale: f64, style: Style) -> Vec<char> {
    let length = bar.amount * scale;
    let mut marks = if style.fancy {
        let eighths = (length * 8.0).round() as usize;
        let tip = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'][eighths % 8];
        [vec!['█'; eighths / 8], vec![tip]].concat()
    } else {
        vec!['#'; length.round() as usize]
    };
    // Something must show for a rare value, or it would look like none.
    if bar.amount > 0.0 && marks.first().is_none_or(|&mark| mark == ' ') {
        marks = vec![if style.fancy { '▏' } else { '.' }];
    }
    if let Some(expected) = bar.expected {
        let at = (expected * scale).round() as usize;
        marks.resize(marks.len().max(at + 1), ' ');
        marks[at] = '|';
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_past_the_longest_bar_still_fits() {
        let bar = Bar {
            cells: vec!["0".into(), "9".into()],
            amount: 9.0,
            expected: Some(9.0),
            ..Bar::default()
        };
        let chart = Chart::new(&["k", "n"], vec![bar]);
        for columns in 10..70 {
            for fancy in [false, true] {
                let text = chart.render(Style {
                    fancy,
                    size: (columns, 24),
                    ..Style::PLAIN
                });
                assert!(
                    text.lines().all(|line| line.chars().count() < columns),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn a_narrow_chart_drops_columns_and_scales_its_bars() {
        let mut chart = Chart::new(&["k", "n", "wide extra column"], Vec::new());
        for (amount, expected) in [
            (100.0, Some(50.0)),
            (20.0, Some(50.0)),
            (1.0, None),
            (0.0, None),
        ] {
            chart.bars.push(Bar {
                cells: vec!["x".into(), f64::to_string(&amount), "y".into()],
                amount,
                expected,
                ..Bar::default()
            });
        }
        let text = chart.render(Style {
            size: (20, 24),
            ..Style::PLAIN
        });
        assert_eq!(
            text,
            "k    n\nx  100  #####|####\nx   20  ##   |\nx    1  .\nx    0\n"
        );
    }
}
