//! The means of batches in equal bins, beside the normal curve.

use std::ops::Range;

use stats::{Bin, Decimal, Exact};

use crate::batches::Batches;

/// Bins that span this many totals look even, though some span one more than others.
const MANY_TOTALS: u64 = 50;
/// The finest bins have this many decimals.
const PLACES: u32 = 12;
const UNITS: u64 = 10u64.pow(PLACES);
/// The bins reach at least so many deviations from the exact mean.
const MIN_REACH: f64 = 3.0;

/// Cuts the means of some batches into bins.
#[derive(Clone, Copy, Debug)]
pub struct MeanBins<'a> {
    /// The batches that were played.
    pub batches: &'a Batches,
    /// The means to show, if they are not all to be shown.
    pub axis: Option<&'a Range<Decimal>>,
}

/// One range of means.
#[derive(Clone, Debug)]
pub struct MeanBin {
    /// The range.
    pub bin: Bin,
    /// How many batches have their mean in it.
    pub count: u64,
    /// How many the normal curve gives it.
    pub expected: f64,
}

impl MeanBins<'_> {
    /// How many means lie outside the axis, if there is one.
    pub fn outside(self) -> Option<u64> {
        let inside = self.batches.count_within(self.totals_on_axis()?);
        Some(self.batches.count() - inside)
    }

    /// About `usual_bins` bins over the means that were seen. A wider axis gets more, up to
    /// `max_bins`, so that the means are spread over as many.
    pub fn all(self, usual_bins: usize, max_bins: usize) -> Vec<MeanBin> {
        let needed = self.needed_totals();
        let shown = self.totals_on_axis().unwrap_or(needed.clone());
        let widening = (shown.end - shown.start).div_ceil(needed.end - needed.start);
        let wanted_bins = usual_bins.saturating_mul(widening.max(1) as usize);
        let bins = self.bins(&shown, max_bins.min(wanted_bins));
        bins.into_iter().map(|bin| self.filled(bin)).collect()
    }

    fn totals_on_axis(self) -> Option<Range<u64>> {
        let size = self.batches.size();
        let axis = self.axis?;
        Some(axis.start.times_rounded_up(size)..axis.end.times_rounded_up(size))
    }

    fn filled(self, bin: Bin) -> MeanBin {
        let size = self.batches.size();
        let mut totals = bin.totals(size);
        if let Some(shown) = self.totals_on_axis() {
            totals = totals.start.max(shown.start)..totals.end.min(shown.end);
        }
        // Each total stands for the means within half a step of its own.
        let [low, high] =
            [totals.start, totals.end].map(|total| (total as f64 - 0.5) / size as f64);
        let normal = self.batches.normal();
        let share = normal.share_below(high) - normal.share_below(low);
        MeanBin {
            bin,
            count: self.batches.count_within(totals),
            expected: self.batches.count() as f64 * share,
        }
    }

    /// The totals that were seen, and those under most of the normal curve.
    fn needed_totals(self) -> Range<u64> {
        let normal = self.batches.normal();
        let size = self.batches.size() as f64;
        let curve_ends =
            [-MIN_REACH, MIN_REACH].map(|z| ((normal.mean + z * normal.sd) * size) as u64);
        let ends = self
            .batches
            .totals()
            .map(|(total, _)| total)
            .chain(curve_ends);
        ends.clone().min().unwrap_or(0)..ends.max().unwrap_or(0) + 1
    }

    /// Bins for the means of `totals`, which each span as many of those, and fit any axis.
    fn bins(self, totals: &Range<u64>, max_bins: usize) -> Vec<Bin> {
        let size = self.batches.size();
        let last = totals.end.max(totals.start + 1) - 1;
        let [low, high] = [totals.start, last]
            .map(|total| Exact::fraction(&total.into(), &size.into()).round(PLACES));
        let fitting = Bin::all([&low, &high], PLACES, max_bins, |width| {
            self.is_even(width) && self.fits_axis(width)
        });
        if fitting.len() > 2 {
            return fitting;
        }
        Bin::all([&low, &high], PLACES, max_bins, |width| self.is_even(width))
    }

    /// Whether all bins of this `width` span as many totals, or nearly.
    fn is_even(self, width: &Decimal) -> bool {
        let size = self.batches.size();
        let spans_whole_totals = (in_units(width) * u128::from(size)).is_multiple_of(UNITS.into());
        spans_whole_totals || width.times_rounded_up(size) > MANY_TOTALS
    }

    fn fits_axis(self, width: &Decimal) -> bool {
        let mut ends = self.axis.iter().flat_map(|axis| [&axis.start, &axis.end]);
        ends.all(|end| in_units(end).is_multiple_of(in_units(width)))
    }
}

fn in_units(number: &Decimal) -> u128 {
    number.times_rounded_up(UNITS).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GameRange, Rules};

    #[test]
    fn the_bins_count_the_plain_means() {
        let games = GameRange::new(1, 1, 42_000).unwrap();
        let result = |at| Rules::STANDARD.deal(games.at(at)).face_down() as u8;
        let results: Vec<u8> = (0..games.count()).map(result).collect();
        for size in [1, 5, 7, 100, 1000] {
            let mut batches = Batches::new(size.try_into().unwrap(), Rules::STANDARD.law());
            batches.add(&results);
            let mean_of =
                |batch: &[u8]| batch.iter().copied().map(f64::from).sum::<f64>() / size as f64;
            let means: Vec<f64> = results.chunks(size as usize).map(mean_of).collect();
            let bins = MeanBins {
                batches: &batches,
                axis: None,
            }
            .all(15, 15);
            assert!(bins.len() <= 15);
            assert_eq!(
                bins.iter().map(|one| one.count).sum::<u64>(),
                means.len() as u64
            );
            for MeanBin { bin, count, .. } in &bins {
                let range = bin.start.to_f64()..bin.end.to_f64();
                let inside = means.iter().filter(|mean| range.contains(*mean));
                assert_eq!(*count, inside.count() as u64);
            }
            let expected: f64 = bins.iter().map(|one| one.expected).sum();
            assert!(size < 100 || (expected / means.len() as f64 - 1.0).abs() < 0.003);
        }
    }
}
