//! What `--batch` adds to the report of `simulate`.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use charts::Chart;
use cli::{Json, counted, grouped, number};
use clock_solitaire::{Batches, Law};
use stats::{Bin, Decimal, Exact, Summary};

use crate::variant::bar_of;

/// Bins that span this many totals look even, though some span one more than others.
const MANY_TOTALS: u64 = 50;
/// The finest bins have this many decimals.
const PLACES: u32 = 12;
const UNITS: u64 = 10u64.pow(PLACES);

pub(crate) struct Means<'a> {
    pub(crate) batches: Batches,
    pub(crate) axis: &'a Option<Axis>,
}

/// The means to chart, from the first and short of the second.
#[derive(Clone)]
pub(crate) struct Axis([Decimal; 2]);

impl Axis {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let end = |text: &str| {
            text.parse()
                .ok()
                .filter(|end| (0.into()..=100.into()).contains(end))
        };
        let ends = text
            .split_once("..")
            .and_then(|(low, high)| Some([end(low)?, end(high)?]));
        ends.filter(|[low, high]: &[Decimal; 2]| low < high)
            .map(Self)
            .ok_or("give two rising numbers from 0 to 100, such as 5..15")
    }

    /// The totals of the batches of `size` games that it shows.
    fn totals(&self, size: u64) -> Range<u64> {
        self.0[0].times_rounded_up(size)..self.0[1].times_rounded_up(size)
    }
}

impl Means<'_> {
    /// `games` sums up all the games, whose mean is that of the batches' means.
    pub(crate) fn json(&self, games: &Summary) -> Json {
        let json = Json::default()
            .with("size", self.batches.size())
            .with("count", self.batches.count())
            .with("mean", games.mean().map(number))
            .with("sd", self.batches.sd().map(number))
            .with("exact_sd", number(self.batches.exact_sd()))
            .with("within", self.batches.within_interval());
        if let Some(count) = self.outside() {
            json.with("outside", count)
        } else {
            json
        }
    }

    /// How many means `--axis` leaves out.
    fn outside(&self) -> Option<u64> {
        let shown = self.axis.as_ref()?.totals(self.batches.size());
        Some(self.batches.count() - self.batches.count_within(shown))
    }

    /// The flags that ask for this.
    pub(crate) fn flags(&self) -> String {
        let flag = |Axis([low, high]): &Axis| format!(" --axis {low}..{high}");
        let axis = self.axis.as_ref().map_or(String::new(), flag);
        format!(" --batch {}{axis}", self.batches.size())
    }

    pub(crate) fn lines(&self) -> String {
        let batches = &self.batches;
        let (size, count, within) = (batches.size(), batches.count(), batches.within_interval());
        let places = Summary::default()
            .figures(Some(batches.exact_sd()), None)
            .places;
        let sd = batches
            .sd()
            .map_or("undefined".to_owned(), |sd| sd.round(places).to_string());
        format!(
            "Batches: {} of {}\n\
             Deviation of their means: {sd}; exact sigma/sqrt({size}) = {}\n\
             Within 1.96 of those from the exact mean: {} ({:.2}%; normal curve 95%)\n{}",
            grouped(count),
            counted(size, "game"),
            batches.exact_sd().round(places),
            grouped(within),
            100.0 * within as f64 / count as f64,
            self.outside().map_or(String::new(), |count| format!(
                "Outside the axis: {}\n",
                grouped(count)
            )),
        )
    }

    /// The totals that the chart must show: those seen, and the most of the normal curve.
    fn shown_totals(&self, mean: f64, sd: f64) -> Range<u64> {
        if let Some(axis) = &self.axis {
            return axis.totals(self.batches.size());
        }
        let curve_ends =
            [-3.0, 3.0].map(|reach: f64| ((mean + reach * sd) * self.batches.size() as f64) as u64);
        let ends = self
            .batches
            .totals()
            .map(|(total, _)| total)
            .chain(curve_ends);
        ends.clone().min().unwrap_or(0)..ends.max().unwrap_or(0) + 1
    }

    /// Bins for the means of `totals`, which each span as many of those and fit any axis.
    fn bins(&self, totals: &Range<u64>, most: usize) -> Vec<Bin> {
        let size = self.batches.size();
        let mean = |total: u64| Exact::fraction(&total.into(), &size.into()).round(PLACES);
        let ends = [
            mean(totals.start),
            mean(totals.end.max(totals.start + 1) - 1),
        ];
        let in_units = |number: &Decimal, times: u64| {
            u128::from(number.times_rounded_up(UNITS)) * u128::from(times)
        };
        let is_even = |width: &Decimal| {
            in_units(width, size).is_multiple_of(UNITS.into())
                || width.times_rounded_up(size) > MANY_TOTALS
        };
        let fits_axis = |width: &Decimal| {
            let mut ends = self.axis.iter().flat_map(|axis| &axis.0);
            ends.all(|end| in_units(end, 1).is_multiple_of(in_units(width, 1)))
        };
        let bins = |allowed: &dyn Fn(&Decimal) -> bool| {
            Bin::all([&ends[0], &ends[1]], PLACES, most, allowed)
        };
        Some(bins(&|width| is_even(width) && fits_axis(width)))
            .filter(|bins| bins.len() > 2)
            .unwrap_or_else(|| bins(&is_even))
    }

    pub(crate) fn chart(&self, law: &Law, most_bars: usize) -> Chart {
        let (mean, sd) = (law.mean().to_f64(), self.batches.exact_sd().to_f64());
        let (count, shown) = (self.batches.count(), self.shown_totals(mean, sd));
        let size = self.batches.size();
        let share_below = |total: u64| {
            0.5 * libm::erfc((mean - (total as f64 - 0.5) / size as f64) / (sd * SQRT_2))
        };
        let bar = |bin: Bin| {
            let mut totals = bin.totals(size);
            if self.axis.is_some() {
                totals = totals.start.max(shown.start)..totals.end.min(shown.end);
            }
            let share = share_below(totals.end) - share_below(totals.start);
            let bar = bar_of(&bin).counting(self.batches.count_within(totals));
            bar.expecting(count as f64 * share)
        };
        let bars = self
            .bins(&shown, Chart::bars_for(count).min(most_bars))
            .into_iter()
            .map(bar);
        let outside = self.outside().filter(|&count| count > 0).map(grouped);
        let outside = outside.map_or(String::new(), |count| format!(" ({count} outside)"));
        let games = counted(size, "game");
        Chart {
            title: format!("Clock Solitaire: the means of batches of {games}"),
            axes: [
                format!("Mean cards face down in a batch{outside}"),
                "Batches".into(),
            ],
            legend: ["Batches played", "Normal curve"],
            ..Chart::new(&["Batch mean", "Batches", "Normal (|)"], bars.collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use clock_solitaire::{GameRange, Rules};

    use super::*;

    #[test]
    fn the_bars_count_the_plain_means() {
        let games = GameRange::new(1, 1, 42_000).unwrap();
        let result = |at| Rules::STANDARD.deal(games.at(at)).face_down() as u8;
        let results: Vec<u8> = (0..games.count()).map(result).collect();
        for size in [1, 5, 7, 100, 1000] {
            let law = Rules::STANDARD.law();
            let mut batches = Batches::new(size.try_into().unwrap(), law.clone());
            batches.add(&results);
            let mean_of =
                |batch: &[u8]| batch.iter().copied().map(f64::from).sum::<f64>() / size as f64;
            let means: Vec<f64> = results.chunks(size as usize).map(mean_of).collect();
            let bars = Means {
                batches,
                axis: &None,
            }
            .chart(&law, 15)
            .bars;
            assert!(bars.len() <= 15);
            assert_eq!(
                bars.iter().map(|bar| bar.amount).sum::<f64>(),
                means.len() as f64
            );
            for pair in bars.windows(2) {
                let [from, to] = [0, 1].map(|at| pair[at].start.value);
                let inside = means.iter().filter(|mean| (from..to).contains(*mean));
                assert_eq!(pair[0].amount, inside.count() as f64);
            }
            let expected: f64 = bars.iter().filter_map(|bar| bar.expected).sum();
            assert!(size < 100 || (expected / means.len() as f64 - 1.0).abs() < 0.003);
        }
    }
}
