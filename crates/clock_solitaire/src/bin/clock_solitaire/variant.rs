//! The flags that choose the rules, and how a report names them.

use std::ops::Range;

use charts::{Bar, Landmark};
use clap::{Args, value_parser};
use cli::Json;
use clock_solitaire::{DeckSize, GameId, Rules};
use stats::{Bin, Decimal, Figures};

pub(crate) const AXIS: &str = "Cards left face down";

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Other rules")]
pub(crate) struct Variant {
    /// Ranks in the deck, 2 to 13; the highest takes the centre
    #[arg(long, value_name = "R", default_value_t = 13)]
    #[arg(value_parser = value_parser!(u8).range(2..=13))]
    ranks: u8,
    /// Suits in the deck, 1 to 4
    #[arg(long, value_name = "S", default_value_t = 4)]
    #[arg(value_parser = value_parser!(u8).range(1..=4))]
    suits: u8,
    /// Once a game, swap the last king with a face-down card and play on (Watch)
    #[arg(long)]
    second_chance: bool,
}

impl Variant {
    pub(crate) fn rules(self) -> Rules {
        let size = DeckSize::new(self.ranks.into(), self.suits.into());
        let rules = Rules::new(size.expect("clap checks both ranges"));
        if self.second_chance {
            rules.with_second_chance()
        } else {
            rules
        }
    }

    pub(crate) fn json(self) -> Json {
        let Self {
            ranks,
            suits,
            second_chance,
        } = self;
        Json::default()
            .with("ranks", ranks)
            .with("suits", suits)
            .with("second_chance", second_chance)
    }

    /// The rules in words, such as ` with 9 ranks and 4 suits`. The ordinary game has none.
    pub(crate) fn describe(self) -> String {
        let mut parts = Vec::new();
        if self.rules().size() != DeckSize::FULL {
            parts = vec![
                format!("{} ranks", self.ranks),
                cli::counted(self.suits.into(), "suit"),
            ];
        }
        if self.second_chance {
            parts.push("a second chance".to_owned());
        }
        let with = if parts.is_empty() { "" } else { " with " };
        format!("{with}{}", cli::join_with_and(&parts))
    }

    /// The command with these `arguments` and these rules.
    pub(crate) fn command(self, arguments: &str) -> String {
        let mut command = format!("clock_solitaire {arguments}");
        if usize::from(self.ranks) != DeckSize::FULL.ranks() {
            command += &format!(" --ranks {}", self.ranks);
        }
        if usize::from(self.suits) != DeckSize::FULL.suits() {
            command += &format!(" --suits {}", self.suits);
        }
        if self.second_chance {
            command += " --second-chance";
        }
        command
    }

    /// Up to `max_bars` bars of equal ranges, each with the results that it stands for.
    pub(crate) fn bars(self, max_bars: usize) -> Vec<(Range<usize>, Bar)> {
        let last = self.rules().most_face_down();
        let [first_result, last_result] = [0, last as i64].map(Decimal::from);
        let mut bars = Vec::new();
        for bin in Bin::all([&first_result, &last_result], 0, max_bars, |_| true) {
            let results = bin.totals(1);
            let end = (results.end as usize).min(last + 1);
            bars.push((results.start as usize..end, bin.bar()));
        }
        bars
    }

    pub(crate) fn replay(self, GameId { seed, number }: GameId) -> String {
        self.command(&format!("--seed {seed} --game {number}"))
    }
}

/// The mean of `figures`, as a place on a chart.
pub(crate) fn mean_of(figures: &Figures) -> Landmark {
    Landmark::new(figures.mean_value, &figures.mean)
}
