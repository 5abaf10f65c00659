//! What `--batch` adds to the report of `simulate`.

use cli::{Bar, Chart, counted, grouped, json_number};
use clock_solitaire::Batches;
use serde_json::{Value, json};
use stats::Summary;

pub(crate) fn lines(batches: &Batches) -> String {
    let (size, count, within) = (batches.size(), batches.count(), batches.within_interval());
    let places = Summary::default().figures(Some(batches.exact_sd()), None).places;
    let sd = batches.sd().map_or("undefined".to_owned(), |sd| sd.round(places).to_string());
    format!(
        "Batches: {} of {}\n\
         Deviation of their means: {sd}; exact sigma/sqrt({size}) = {}\n\
         Within 1.96 of those from the exact mean: {} ({:.2}%; normal curve 95%)\n",
        grouped(count),
        counted(size, "game"),
        batches.exact_sd().round(places),
        grouped(within),
        100.0 * within as f64 / count as f64,
    )
}

/// `games` sums up all the games, whose mean is that of the batches' means.
pub(crate) fn json(batches: &Batches, games: &Summary) -> Value {
    json!({
        "size": batches.size(),
        "count": batches.count(),
        "mean": json_number(games.mean()),
        "sd": json_number(batches.sd()),
        "exact_sd": json_number(Some(batches.exact_sd())),
        "within": batches.within_interval(),
    })
}

pub(crate) fn chart(batches: &Batches, most_bars: usize) -> Chart {
    let bars = batches
        .histogram(Chart::bars_for(batches.count()).min(most_bars))
        .into_iter()
        .map(|(bin, expected)| Bar::from(bin).expecting(expected));
    Chart {
        title: format!(
            "Clock Solitaire: the means of batches of {}",
            counted(batches.size(), "game")
        ),
        axes: ["Mean cards face down in a batch".into(), "Batches".into()],
        legend: ["Batches played", "Normal curve from the exact law"],
        ..Chart::new(&["Batch mean", "Batches", "Normal (|)"], bars.collect())
    }
}
