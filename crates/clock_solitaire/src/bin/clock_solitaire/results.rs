//! The results 0, 1, 2, ... as the bars of a chart.

use std::ops::Range;

use cli::Bar;
use clock_solitaire::Rules;

pub(crate) const AXIS: &str = "Cards left face down";

/// At most `most` equal runs of results, each with a bar that has just its label.
pub(crate) fn bars(rules: Rules, most: usize) -> impl Iterator<Item = (Range<usize>, Bar)> {
    let results = rules.most_face_down() + 1;
    let width = results.div_ceil(most);
    (0..results).step_by(width).map(move |start| {
        let last = results.min(start + width) - 1;
        let label = if last == start { start.to_string() } else { format!("{start} to {last}") };
        let bar = Bar { cells: vec![label], start: start.to_string(), ..Bar::default() };
        (start..last + 1, bar)
    })
}
