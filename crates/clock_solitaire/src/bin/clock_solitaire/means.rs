//! What `--batch` adds to the report of `simulate`.

use charts::{Bar, Chart};
use cli::{Json, counted, grouped, number};
use clock_solitaire::{Batches, MeanBin, MeanBins};
use itertools::Itertools;
use stats::Summary;

use crate::axis::Axis;
use crate::interval;

pub(crate) struct Means<'a> {
    pub(crate) batches: Batches,
    pub(crate) axis: Option<&'a Axis>,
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
        if let Some(count) = self.bins().outside() {
            json = json.with("outside", count);
        }
        if let Some(means) = self.batches.means() {
            json = json.with("means", means.into_iter().map(number).collect_vec());
        }
        json
    }

    fn bins(&self) -> MeanBins<'_> {
        MeanBins {
            batches: &self.batches,
            axis: self.axis.map(|axis| &axis.0),
        }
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

    /// The deviation of the means, and the one that the law gives them, with as many decimals.
    fn deviations(&self) -> [String; 2] {
        let exact = Summary::default().figures(Some(self.batches.exact_sd()), None);
        let seen = Summary::default().figures(self.batches.sd(), Some(exact.places));
        [seen, exact].map(|figures| figures.sd_text().to_string())
    }

    pub(crate) fn lines(&self) -> String {
        let batches = &self.batches;
        let size = batches.size();
        let [sd, exact_sd] = self.deviations();
        let [low, high] = batches.interval();
        let inside = batches.within_interval();
        let mut text = format!(
            "Batches: {count} of {games}\n\
             Deviation of their means: {sd}; exact sigma/sqrt({size}) = {exact_sd}\n\
             Means inside the 95% band, {band}: {inside} of {count} ({percent:.1}%)\n",
            count = grouped(batches.count()),
            games = counted(size, "game"),
            band = interval::text([low.max(0.0), high], ""),
            inside = grouped(inside),
            percent = 100.0 * inside as f64 / batches.count() as f64,
        );
        if let Some(count) = self.bins().outside() {
            text += &format!("Outside the axis: {}\n", grouped(count));
        }
        text
    }

    pub(crate) fn chart(&self, max_bars: usize) -> Chart {
        let size = self.batches.size();
        let bins = self
            .bins()
            .all(Chart::bars_for(self.batches.count()), max_bars);
        let first = &bins[0].bin;
        let width = first.end.to_f64() - first.start.to_f64();
        let bars = bins.iter().map(|bin| self.bar(bin, width)).collect();

        let outside = match self.bins().outside() {
            Some(count @ 1..) => format!(" ({} outside)", grouped(count)),
            _ => String::new(),
        };
        let [sd, exact_sd] = self.deviations();
        Chart {
            caption: format!("Deviation of the means: {sd}, where σ/√{size} is {exact_sd}"),
            title: format!(
                "Clock Solitaire: the means of batches of {}",
                counted(size, "game")
            ),
            axes: [
                format!("Mean cards face down in a batch{outside}"),
                "Batches".into(),
            ],
            legend: ["Batches played", "Normal curve"],
            curve: self
                .batches
                .normal()
                .points(self.batches.count() as f64 * width),
            ..Chart::new(&["Batch mean", "Batches", "Normal (|)"], bars)
        }
    }

    fn bar(
        &self,
        MeanBin {
            bin,
            count,
            expected,
        }: &MeanBin,
        width: f64,
    ) -> Bar {
        let mut bar = Bar {
            capacity: width * self.batches.size() as f64,
            ..bin.bar()
        };
        if bar.capacity.round() == 1.0 {
            bar.cells = vec![bar.start.text.clone()];
        }
        bar.counting(*count).expecting(*expected)
    }
}
