//! The result as text or as JSON.

use cli::{Chart, Style, json_number};
use serde_json::json;
use stats::{Exact, Figures};

use super::{Arguments, Data};

fn figures(Data { summary, .. }: &Data, arguments: &Arguments) -> Figures {
    let sd = if arguments.population { summary.population_sd() } else { summary.sample_sd() };
    summary.figures(sd, arguments.decimals)
}

pub(super) fn text(data: &Data, arguments: &Arguments) -> String {
    let Figures { mean, sd, .. } = figures(data, arguments);
    let kind = if arguments.population { "population, n" } else { "sample, n - 1" };
    let count = data.summary.count();
    let mut text = format!("Count: {count}\nMean: {mean}\nStandard deviation ({kind}): {sd}\n");
    if arguments.quantiles {
        let labels = ["Minimum", "Lower quartile", "Median", "Upper quartile", "Maximum"];
        for (label, value) in labels.iter().zip(data.frequencies.quartiles().iter().flatten()) {
            text += &format!("{label}: {value}\n");
        }
    }
    if arguments.histogram {
        let style = Style::of_stdout();
        // Leave room for a blank line, the heading and the prompt.
        let rows = style.size.1.saturating_sub(text.lines().count() + 3).clamp(5, 50);
        text += "\n";
        text += &Chart::histogram(["Value", "Count"], data.frequencies.bins(rows)).render(style);
    }
    text
}

pub(super) fn json(data: &Data, arguments: &Arguments) -> String {
    let summary = &data.summary;
    let places = figures(data, arguments).places;
    let rounded = |value: Option<Exact>| json_number(value.map(|value| value.precise(places)));
    let mut object = json!({
        "count": summary.count(),
        "skipped": data.skipped,
        "sum": json_number(Some(summary.sum())),
        "min": json_number(summary.min()),
        "max": json_number(summary.max()),
        "mean": rounded(summary.mean()),
        "sd": rounded(summary.sample_sd()),
        "population_sd": rounded(summary.population_sd()),
    });
    if let Some([_, q1, median, q3, _]) = data.frequencies.quartiles() {
        for (key, value) in [("q1", q1), ("median", median), ("q3", q3)] {
            object[key] = json_number(Some(value));
        }
    }
    format!("{object}\n")
}
