//! `clock_solitaire simulate`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use cli::{Chart, Format, ManyGames, Report, Style, counted, grouped, json_number, p_value_text};
use clock_solitaire::{Experiment, GameId};
use serde_json::json;

use crate::variant::Variant;

const EXAMPLES: &str = "\
Examples:
  clock_solitaire simulate 1e8
  clock_solitaire simulate 1000 --seed 1 -o games.txt
  clock_solitaire simulate 1e9 --seed 1 --first 1_000_000_001 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    many: ManyGames,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub(crate) format: Format,
}

struct Simulation<'a> {
    options: &'a Options,
    experiment: Experiment,
}

pub(crate) fn run(options: &Options) -> Result<impl Report> {
    options.format.allow(options.many.output.as_deref())?;
    let rules = options.variant.rules();
    let experiment =
        options.many.play(|games, receive| Experiment::run_with(rules, games, receive))?;
    Ok(Simulation { options, experiment })
}

impl Report for Simulation<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let (experiment, variant) = (&self.experiment, self.options.variant);
        let (games, summary, law) =
            (experiment.games(), experiment.summary(), variant.rules().law());
        let (GameId { seed, number: first }, last) = (games.first(), games.last().number);
        let (seen, exact) = (summary.figures(summary.sample_sd(), None), law.figures());
        let wins = experiment.counts()[0];
        let percent = |share: f64| format!("{:.4}%", 100.0 * share);
        let [low_rate, high_rate] = experiment.win_interval().map(percent);
        let [low_mean, high_mean] = experiment.mean_interval();
        let fit = experiment.p_value().map_or("too few games".to_owned(), p_value_text);
        let first_win = experiment.first_win().map_or("none".to_owned(), |id| variant.replay(id));
        write!(
            out,
            "{chart}\n\
             Played {games} with {deck}: seed {seed}, games {first} to {last}\n\
             Wins: {wins}\n\
             Win rate: {rate} (95% interval {low_rate} to {high_rate}); exact {exact_rate}\n\
             Mean: {mean} (95% interval {low_mean:.5} to {high_mean:.5}); exact {exact_mean}\n\
             Standard deviation (sample, n - 1): {sd}; exact {exact_sd}\n\
             Chi-square against the exact law: {fit}\n\
             First win: {first_win}\n",
            chart = self.chart().render(style),
            rate = percent(wins as f64 / games.count() as f64),
            games = counted(games.count(), "game"),
            deck = variant.describe(),
            wins = grouped(wins),
            exact_rate = percent(law.chances()[0]),
            mean = seen.mean,
            exact_mean = exact.mean,
            sd = seen.sd,
            exact_sd = exact.sd,
        )
    }

    fn json(&self) -> impl Display {
        let experiment = &self.experiment;
        let (games, summary) = (experiment.games(), experiment.summary());
        self.options.variant.beside(json!({
            "seed": games.first().seed,
            "first": games.first().number,
            "games": games.count(),
            "wins": experiment.counts()[0],
            "mean": json_number(summary.mean()),
            "sd": json_number(summary.sample_sd()),
            "counts": experiment.counts(),
            "p_value": experiment.p_value(),
        }))
    }

    fn is_aside(&self) -> bool {
        self.options.many.takes_stdout()
    }
}

impl Simulation<'_> {
    fn chart(&self) -> Chart {
        let chances = self.options.variant.rules().law().chances();
        let mut chart = Chart::new(&["Face down", "Games", "Expected (|)"]);
        for (left, (&count, chance)) in self.experiment.counts().iter().zip(chances).enumerate() {
            let expected = chance * self.experiment.games().count() as f64;
            let tenths = (expected * 10.0).round() as u128;
            let shown = format!("{}.{}", grouped((tenths / 10) as u64), tenths % 10);
            chart.add(vec![left.to_string(), grouped(count), shown], count as f64, Some(expected));
        }
        chart
    }
}
