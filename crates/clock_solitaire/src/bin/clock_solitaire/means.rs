//! What `--batch` adds to the report of `simulate`.

use std::f64::consts::{SQRT_2, TAU};
use std::ops::Range;

use charts::{Bar, Chart};
use cli::{Json, counted, grouped, number};
use clock_solitaire::{Batches, Law};
use itertools::Itertools;
use stats::{Bin, Decimal, Exact, Summary};

use crate::axis::Axis;
use crate::interval;
use crate::variant::bar_of;

/// Bins that span this many totals look even, though some span one more than others.
const MANY_TOTALS: u64 = 50;
/// The finest bins have this many decimals.
const PLACES: u32 = 12;
const UNITS: u64 = 10u64.pow(PLACES);
/// The chart reaches so many deviations from the exact mean, and the curve so many.
const CHART_REACH: f64 = 3.0;
const CURVE_REACH: f64 = 5.0;
/// The curve has so many points on each side of its middle.
const CURVE_POINTS: i32 = 100;

pub(crate) struct Means<'a> {
    pub(crate) batches: Batches,
    pub(crate) axis: Option<&'a Axis>,
}

/// The normal curve that the means of large batches follow.
struct Normal {
    mean: f64,
    sd: f64,
}

impl Normal {
    fn share_below(&self, value: f64) -> f64 {
        0.5 * libm::erfc((self.mean - value) / (self.sd * SQRT_2))
    }

    /// Points of the curve, if the `area` under it is as given.
    fn points(&self, area: f64) -> Vec<(f64, f64)> {
        let peak = area / (self.sd * TAU.sqrt());
        let scores = (-CURVE_POINTS..=CURVE_POINTS)
            .map(|step| CURVE_REACH * f64::from(step) / f64::from(CURVE_POINTS));
        scores
            .map(|z| (self.mean + z * self.sd, peak * libm::exp(-z * z / 2.0)))
            .collect()
    }
}

impl Means<'_> {
    /// `games` sums up all the games, whose mean is that of the batches' means.
    pub(crate) fn json(&self, games: &Summary) -> Json {
        let mut json = Json::default()
            .with("size", self.batches.size())
            .with("count", self.batches.count())
            .with("mean", games.mean().map(number))
            .with("sd", self.batches.sd().map(number))
            .with("exact_sd", number(self.batches.exact_sd()))
            .with("within", self.batches.within_interval());
        if let Some(count) = self.outside() {
            json = json.with("outside", count);
        }
        if let Some(means) = self.batches.means() {
            json = json.with("means", means.into_iter().map(number).collect_vec());
        }
        json
    }

    /// How many means `--axis` leaves out.
    fn outside(&self) -> Option<u64> {
        let shown = self.axis?.totals(self.batches.size());
        Some(self.batches.count() - self.batches.count_within(shown))
    }

    /// The flags that ask for this.
    pub(crate) fn flags(&self) -> String {
        let axis = self.axis.map(|axis| format!(" --axis {axis}"));
        format!(
            " --batch {}{}",
            self.batches.size(),
            axis.unwrap_or_default()
        )
    }

    pub(crate) fn lines(&self) -> String {
        let batches = &self.batches;
        let size = batches.size();
        let figures = Summary::default().figures(Some(batches.exact_sd()), None);
        let seen = Summary::default().figures(batches.sd(), Some(figures.places));
        let [low, high] = batches.interval();
        let inside = batches.within_interval();
        let mut text = format!(
            "Batches: {count} of {games}\n\
             Deviation of their means: {sd}; exact sigma/sqrt({size}) = {exact_sd}\n\
             Means inside the 95% band, {band}: {inside} of {count} ({percent:.1}%)\n",
            count = grouped(batches.count()),
            games = counted(size, "game"),
            sd = seen.sd_text(),
            exact_sd = figures.sd_text(),
            band = interval::text([low.max(0.0), high], ""),
            inside = grouped(inside),
            percent = 100.0 * inside as f64 / batches.count() as f64,
        );
        if let Some(count) = self.outside() {
            text += &format!("Outside the axis: {}\n", grouped(count));
        }
        text
    }

    pub(crate) fn chart(&self, law: &Law, max_bars: usize) -> Chart {
        let size = self.batches.size();
        let normal = Normal {
            mean: law.mean().to_f64(),
            sd: self.batches.exact_sd().to_f64(),
        };
        let needed = self.needed_totals(&normal);
        let shown = self.axis.map_or(needed.clone(), |axis| axis.totals(size));
        // A wide axis gets more bars, so that the means are spread over as many.
        let widening = (shown.end - shown.start)
            .div_ceil(needed.end - needed.start)
            .max(1);
        let max_bars =
            max_bars.min(Chart::bars_for(self.batches.count()).saturating_mul(widening as usize));
        let bins = self.bins(&shown, max_bars);
        let width = bins[0].end.to_f64() - bins[0].start.to_f64();
        let bars = bins
            .iter()
            .map(|bin| self.bar(bin, width, &normal))
            .collect();

        let outside = match self.outside() {
            Some(count @ 1..) => format!(" ({} outside)", grouped(count)),
            _ => String::new(),
        };
        Chart {
            title: format!(
                "Clock Solitaire: the means of batches of {}",
                counted(size, "game")
            ),
            axes: [
                format!("Mean cards face down in a batch{outside}"),
                "Batches".into(),
            ],
            legend: ["Batches played", "Normal curve"],
            curve: normal.points(self.batches.count() as f64 * width),
            ..Chart::new(&["Batch mean", "Batches", "Normal (|)"], bars)
        }
    }

    fn bar(&self, bin: &Bin, width: f64, normal: &Normal) -> Bar {
        let size = self.batches.size();
        let mut totals = bin.totals(size);
        if let Some(shown) = self.axis.map(|axis| axis.totals(size)) {
            totals = totals.start.max(shown.start)..totals.end.min(shown.end);
        }
        // Each total stands for the means within half a step of its own.
        let [low, high] =
            [totals.start, totals.end].map(|total| (total as f64 - 0.5) / size as f64);
        let share = normal.share_below(high) - normal.share_below(low);
        let mut bar = Bar {
            capacity: width * size as f64,
            ..bar_of(bin)
        };
        if bar.capacity.round() == 1.0 {
            bar.cells = vec![bar.start.text.clone()];
        }
        bar.counting(self.batches.count_within(totals))
            .expecting(self.batches.count() as f64 * share)
    }

    /// The totals that were seen, and those under most of the `normal` curve.
    fn needed_totals(&self, normal: &Normal) -> Range<u64> {
        let size = self.batches.size() as f64;
        let curve_ends =
            [-CHART_REACH, CHART_REACH].map(|z| ((normal.mean + z * normal.sd) * size) as u64);
        let ends = self
            .batches
            .totals()
            .map(|(total, _)| total)
            .chain(curve_ends);
        ends.clone().min().unwrap_or(0)..ends.max().unwrap_or(0) + 1
    }

    /// Bins for the means of `totals`, which each span as many of those, and fit any axis.
    fn bins(&self, totals: &Range<u64>, max_bars: usize) -> Vec<Bin> {
        let size = self.batches.size();
        let last = totals.end.max(totals.start + 1) - 1;
        let [low, high] = [totals.start, last]
            .map(|total| Exact::fraction(&total.into(), &size.into()).round(PLACES));
        let fitting = Bin::all([&low, &high], PLACES, max_bars, |width| {
            self.is_even(width) && self.fits_axis(width)
        });
        if fitting.len() > 2 {
            return fitting;
        }
        Bin::all([&low, &high], PLACES, max_bars, |width| self.is_even(width))
    }

    /// Whether all bins of this `width` span as many totals, or nearly.
    fn is_even(&self, width: &Decimal) -> bool {
        let size = self.batches.size();
        let spans_whole_totals = (in_units(width) * u128::from(size)).is_multiple_of(UNITS.into());
        spans_whole_totals || width.times_rounded_up(size) > MANY_TOTALS
    }

    fn fits_axis(&self, width: &Decimal) -> bool {
        let mut ends = self.axis.iter().flat_map(|axis| [&axis.low, &axis.high]);
        ends.all(|end| in_units(end).is_multiple_of(in_units(width)))
    }
}

fn in_units(number: &Decimal) -> u128 {
    number.times_rounded_up(UNITS).into()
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
                axis: None,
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
