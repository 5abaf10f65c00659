//! The one bar chart: columns of figures with a bar beside each row.

use crate::{Style, grouped};

const NARROWEST_BAR: usize = 10;
const WIDEST_BAR: usize = 50;
const GAP: &str = "  ";
/// One column for a mark past the longest bar, and one so that no line wraps.
const MARGIN: usize = 2;

/// A chart that fits the terminal, by dropping columns from the right if it must.
pub struct Chart {
    /// The headings come first, with no bar.
    rows: Vec<Row>,
}

struct Row {
    cells: Vec<String>,
    amount: f64,
    expected: Option<f64>,
}

impl Chart {
    /// An empty chart. Its first two columns are always shown.
    pub fn new(headings: &[&str]) -> Self {
        let cells = headings.iter().map(|&heading| heading.to_owned()).collect();
        Self { rows: vec![Row { cells, amount: 0.0, expected: None }] }
    }

    /// A chart of labelled counts, under headings for the label and the count.
    pub fn histogram(headings: [&str; 2], bins: Vec<(String, u64)>) -> Self {
        let mut chart = Self::new(&headings);
        for (label, count) in bins {
            chart.add(vec![label, grouped(count)], count as f64, None);
        }
        chart
    }

    /// Adds a row with a cell for each heading. A `|` marks where `expected` would end its bar.
    pub fn add(&mut self, cells: Vec<String>, amount: f64, expected: Option<f64>) {
        self.rows.push(Row { cells, amount, expected });
    }

    /// The chart's lines.
    pub fn render(&self, style: Style) -> String {
        let mut widths: Vec<usize> = (0..self.rows[0].cells.len())
            .map(|column| self.rows.iter().map(|row| row.cells[column].len()).max().unwrap_or(0))
            .collect();
        let room = |widths: &[usize]| {
            style.size.0.saturating_sub(
                widths.iter().map(|width| width + GAP.len()).sum::<usize>() + MARGIN,
            )
        };
        while widths.len() > 2 && room(&widths) < NARROWEST_BAR {
            widths.pop();
        }
        let largest = self
            .rows
            .iter()
            .map(|row| row.amount.max(row.expected.unwrap_or(0.0)))
            .fold(0.0, f64::max);
        let scale = room(&widths).clamp(1, WIDEST_BAR) as f64 / largest;
        let mut text = String::new();
        for row in &self.rows {
            let cells = row.cells.iter().zip(&widths);
            let line: String = cells.map(|(cell, &width)| format!("{cell:>width$}{GAP}")).collect();
            text += (line + &bar(row, scale, style)).trim_end();
            text.push('\n');
        }
        text
    }
}

fn bar(row: &Row, scale: f64, style: Style) -> String {
    let eighths = (row.amount * scale * 8.0).round() as usize;
    let mut marks = if style.fancy {
        let tip = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'][eighths % 8];
        [vec!['█'; eighths / 8], vec![tip]].concat()
    } else {
        vec!['#'; (row.amount * scale).round() as usize]
    };
    // Something must show for a rare value, or it would look like none.
    if row.amount > 0.0 && marks.first().is_none_or(|&mark| mark == ' ') {
        marks = vec![if style.fancy { '▏' } else { '.' }];
    }
    if let Some(expected) = row.expected {
        let at = (expected * scale).round() as usize;
        marks.resize(marks.len().max(at + 1), ' ');
        marks[at] = '|';
    }
    marks.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_past_the_longest_bar_still_fits() {
        let mut chart = Chart::new(&["k", "n"]);
        chart.add(vec!["0".into(), "9".into()], 9.0, Some(9.0));
        for columns in 10..70 {
            for fancy in [false, true] {
                let text = chart.render(Style { fancy, size: (columns, 24) });
                assert!(text.lines().all(|line| line.chars().count() < columns), "{text}");
            }
        }
    }

    #[test]
    fn a_narrow_chart_drops_columns_and_scales_its_bars() {
        let mut chart = Chart::new(&["k", "n", "wide extra column"]);
        for (count, expected) in [(100.0, Some(50.0)), (20.0, Some(50.0)), (1.0, None), (0.0, None)]
        {
            chart.add(vec!["x".into(), count.to_string(), "y".into()], count, expected);
        }
        let text = chart.render(Style { fancy: false, size: (20, 24) });
        assert_eq!(text, "k    n\nx  100  #####|####\nx   20  ##   |\nx    1  .\nx    0\n");
    }
}
