//! What `--batch` adds to the report of `simulate`.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use cli::{Bar, Chart, Number, counted, grouped};
use clock_solitaire::{Batches, Law};
use serde::Serialize;
use stats::{Decimal, Summary};

/// Bins that span this many totals look even, though some span one more than others.
const MANY_TOTALS: u128 = 50;

#[derive(Serialize)]
pub(crate) struct Means {
    size: u64,
    count: u64,
    mean: Option<Number>,
    sd: Option<Number>,
    exact_sd: Number,
    within: u64,
    /// How many means `--axis` leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    outside: Option<u64>,
    #[serde(skip)]
    axis: Option<Axis>,
    #[serde(skip)]
    batches: Batches,
}

/// The means to chart, from the first and short of the second, in millionths.
#[derive(Clone, Copy)]
pub(crate) struct Axis([u128; 2]);

impl Axis {
    const UNIT: u128 = 1_000_000;

    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let end = |text: &str| text.parse::<f64>().ok().filter(|end| (0.0..=100.0).contains(end));
        let ends = text.split_once("..").and_then(|(low, high)| Some([end(low)?, end(high)?]));
        let ends = ends.map(|ends| ends.map(|end| (end * Self::UNIT as f64).round() as u128));
        ends.filter(|[low, high]| low < high)
            .map(Self)
            .ok_or("give two rising numbers from 0 to 100, such as 5..15")
    }

    /// The totals of the batches of `size` games that it shows.
    fn totals(self, size: u64) -> Range<u64> {
        let [low, high] = self.0.map(|end| (end * u128::from(size)).div_ceil(Self::UNIT) as u64);
        low..high
    }

    fn ends(self) -> [f64; 2] {
        self.0.map(|end| end as f64 / Self::UNIT as f64)
    }
}

impl Means {
    /// `games` sums up all the games, whose mean is that of the batches' means.
    pub(crate) fn new(batches: Batches, games: &Summary, axis: Option<Axis>) -> Self {
        let outside = |axis: Axis| {
            let shown = axis.totals(batches.size());
            batches
                .totals()
                .filter(|(total, _)| !shown.contains(total))
                .map(|(_, count)| count)
                .sum()
        };
        Self {
            size: batches.size(),
            count: batches.count(),
            mean: games.mean().map(Number::new),
            sd: batches.sd().map(Number::new),
            exact_sd: Number::new(batches.exact_sd()),
            within: batches.within_interval(),
            outside: axis.map(outside),
            axis,
            batches,
        }
    }

    /// The flags that ask for this.
    pub(crate) fn flags(&self) -> String {
        let axis = self
            .axis
            .map(Axis::ends)
            .map_or(String::new(), |[low, high]| format!(" --axis {low}..{high}"));
        format!(" --batch {}{axis}", self.size)
    }

    pub(crate) fn lines(&self) -> String {
        let Self { size, count, within, ref batches, .. } = *self;
        let places = Summary::default().figures(Some(batches.exact_sd()), None).places;
        let sd = batches.sd().map_or("undefined".to_owned(), |sd| sd.round(places).to_string());
        format!(
            "Batches: {} of {}\n\
             Deviation of their means: {sd}; exact sigma/sqrt({size}) = {}\n\
             Within 1.96 of those from the exact mean: {} ({:.2}%; normal curve 95%)\n{}",
            grouped(count),
            counted(size, "game"),
            batches.exact_sd().round(places),
            grouped(within),
            100.0 * within as f64 / count as f64,
            self.outside
                .map_or(String::new(), |count| format!("Outside the axis: {}\n", grouped(count))),
        )
    }

    pub(crate) fn chart(&self, law: &Law, most_bars: usize) -> Chart {
        let size = self.size as f64;
        let mean = law.mean().to_f64();
        let sd = self.batches.exact_sd().to_f64();
        let curve_ends = [-3.0, 3.0].map(|reach: f64| ((mean + reach * sd) * size) as u64);
        let ends = self.batches.totals().map(|(total, _)| total).chain(curve_ends);
        let (low, high) = (ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0));
        let most_bars = Chart::bars_for(self.count).min(most_bars) as u128;
        let bins = |width: Width| match self.axis {
            Some(axis) => width.bins_along(axis),
            None => width.bin_of(low)..width.bin_of(high) + 1,
        };
        let fits = |width: Width| bins(width).end - bins(width).start <= most_bars;
        let aligned = Width::narrowest(self.size, |width| {
            fits(width) && self.axis.is_none_or(|axis| width.divides(axis))
        });
        let width = aligned.or_else(|| Width::narrowest(self.size, fits)).unwrap_or(Width {
            step: 50,
            places: 0,
            size: self.size.into(),
        });
        let shown = self.axis.map_or(0..u64::MAX, |axis| axis.totals(self.size));
        let share_below =
            |total: u64| 0.5 * libm::erfc((mean - (total as f64 - 0.5) / size) / (sd * SQRT_2));
        let bar = |bin: u128| {
            let totals =
                width.first_total(bin).max(shown.start)..width.first_total(bin + 1).min(shown.end);
            let inside = self.batches.totals().filter(|(total, _)| totals.contains(total));
            let (start, end) = (width.start(bin), width.start(bin + 1));
            let label = if totals.start + 1 == totals.end && self.axis.is_none() {
                start.to_string()
            } else {
                format!("{start} to <{end}")
            };
            Bar::counting(label, start, inside.map(|(_, count)| count).sum()).expecting(
                self.count as f64 * (share_below(totals.end) - share_below(totals.start)),
            )
        };
        let bars = bins(width).map(bar);
        let outside = self
            .outside
            .filter(|&count| count > 0)
            .map_or(String::new(), |count| format!(" ({} outside)", grouped(count)));
        Chart {
            title: format!(
                "Clock Solitaire: the means of batches of {}",
                counted(self.size, "game")
            ),
            axes: [format!("Mean cards face down in a batch{outside}"), "Batches".into()],
            legend: ["Batches played", "Normal curve"],
            ..Chart::new(&["Batch mean", "Batches", "Normal (|)"], bars.collect())
        }
    }
}

/// The width of a bin of means, `step` / 10^`places`, for batches of `size` games.
#[derive(Clone, Copy)]
struct Width {
    step: u128,
    places: u32,
    size: u128,
}

impl Width {
    /// The narrowest round width that `fits`, and whose bins each span as many totals.
    fn narrowest(size: u64, fits: impl Fn(Self) -> bool) -> Option<Self> {
        let width = |step: u128, places: u32| Self { step, places, size: size.into() };
        let fractions = (0..12).rev().flat_map(|places| [1, 2, 5].map(|step| width(step, places)));
        let mut widths = fractions.chain([width(10, 0), width(20, 0)]);
        widths.find(|&width| width.is_even() && fits(width))
    }

    fn bins_along(self, axis: Axis) -> Range<u128> {
        let [low, high] = axis.0.map(|end| end * self.scale());
        low / (self.step * Axis::UNIT)..high.div_ceil(self.step * Axis::UNIT)
    }

    /// Whether both ends of `axis` are edges of bins.
    fn divides(self, axis: Axis) -> bool {
        axis.0.iter().all(|end| (end * self.scale()).is_multiple_of(self.step * Axis::UNIT))
    }

    fn is_even(self) -> bool {
        let span = self.step * self.size;
        span.is_multiple_of(self.scale()) || span / self.scale() >= MANY_TOTALS
    }

    fn scale(self) -> u128 {
        10u128.pow(self.places)
    }

    fn bin_of(self, total: u64) -> u128 {
        u128::from(total) * self.scale() / (self.step * self.size)
    }

    fn first_total(self, bin: u128) -> u64 {
        (bin * self.step * self.size).div_ceil(self.scale()) as u64
    }

    fn start(self, bin: u128) -> Decimal {
        format!("{}e-{}", bin * self.step, self.places).parse().expect("it is a short decimal")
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
            let bars = Means::new(batches, &Summary::default(), None).chart(&law, 15).bars;
            assert!(bars.len() <= 15);
            assert_eq!(bars.iter().map(|bar| bar.amount).sum::<f64>(), means.len() as f64);
            for pair in bars.windows(2) {
                let [from, to] = [0, 1].map(|at| pair[at].start.parse::<f64>().unwrap());
                let inside = means.iter().filter(|mean| (from..to).contains(*mean));
                assert_eq!(pair[0].amount, inside.count() as f64);
            }
            let expected: f64 = bars.iter().filter_map(|bar| bar.expected).sum();
            assert!(size < 100 || (expected / means.len() as f64 - 1.0).abs() < 0.003);
        }
    }
}
