//! Testing another program's results against the exact law.
//!
//! ```
//! use clock_solitaire::Rules;
//! use clock_solitaire::check::Results;
//!
//! let mut results = Results::new(Rules::STANDARD);
//! (0..100).for_each(|_| results.add(7.into()));
//! assert_eq!(results.verdict().mistakes[0].key, "repeated_seeds");
//! ```

mod mistake;
mod results;
mod seeds;
#[cfg(test)]
mod tests;

use crate::significance::{LEVEL, binomial_at_least, binomial_at_most, chi_square_test};
pub use mistake::Mistake;
pub use results::Results;

/// Fewer results get a verdict only if one of them is impossible.
pub const FEWEST_FOR_VERDICT: u64 = 50;

/// What the tests make of some [`Results`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// Of all tests together. Zero for an impossible result, and `None` with no verdict.
    pub p_value: Option<f64>,
    /// A sentence for each test that failed.
    pub symptoms: Vec<String>,
    /// The likeliest first; several where the results cannot tell them apart.
    pub mistakes: Vec<Mistake>,
}

impl Verdict {
    /// Whether the results pass, as those of a right program do 999 times in 1000.
    pub fn consistent(&self) -> Option<bool> {
        self.p_value.map(|p_value| p_value >= LEVEL)
    }
}

impl Results {
    /// Tests the results so far.
    pub fn verdict(&self) -> Verdict {
        let tests = match (&self.first_impossible, self.games) {
            (None, FEWEST_FOR_VERDICT..) => self.tests(),
            _ => Vec::new(),
        };
        let smallest = tests
            .iter()
            .map(|&(_, p_value)| p_value.min(1.0))
            .reduce(f64::min);
        let p_value = if self.first_impossible.is_some() {
            Some(0.0)
        } else {
            smallest
        };
        let failed = tests.into_iter().filter(|&(_, p_value)| p_value < LEVEL);
        let symptoms: Vec<String> = failed.map(|(test, _)| test).collect();
        if p_value.is_none_or(|p_value| p_value >= LEVEL) {
            return Verdict {
                p_value,
                symptoms,
                mistakes: Vec::new(),
            };
        }
        let mut mistakes = mistake::by_their_laws(self);
        let repeats = seeds::repeats_in_a_row(self);
        let may_be_seeds = self.first_impossible.is_none() && (repeats || mistakes.is_empty());
        if may_be_seeds && seeds::explain(self) {
            // The exercise itself asks for such seeds, so the program may be right.
            return Verdict {
                p_value: None,
                symptoms,
                mistakes: vec![mistake::REPEATED_SEEDS],
            };
        } else if repeats {
            mistakes.push(mistake::REPEATED_SEEDS);
        }
        Verdict {
            p_value,
            symptoms,
            mistakes,
        }
    }

    /// Each test's p-value over its share of [`LEVEL`] (weighted Bonferroni). Too few wins gets a
    /// share large enough to reject 100 games without a win, which have a chance of 0.00033.
    fn tests(&self) -> Vec<(String, f64)> {
        let chances = self.rules.law().chances();
        let counts = self.counts(self.possible());
        let wins = counts[0];
        let games = self.games;
        let beside = |what: &str, seen: u64, expected: f64| {
            format!("{what}: {seen}, where about {expected:.0} are expected.")
        };
        let too_few = binomial_at_most(wins, games, chances[0]) / 0.4;
        let too_many = binomial_at_least(wins, games, chances[0]) / 0.1;
        let fit = chi_square_test(counts, &chances).unwrap_or(1.0) / 0.4;
        let mut tests = vec![
            (
                "The distribution does not fit the exact odds.".to_owned(),
                fit,
            ),
            (
                beside("Wins", wins, games as f64 * chances[0]),
                too_few.min(too_many),
            ),
        ];
        if !self.is_sorted() {
            let pair: f64 = chances.iter().map(|p| p * p).sum();
            let triple: f64 = chances.iter().map(|p| p * p * p).sum();
            // Neighbouring pairs share a result, so repeats vary more than independent trials
            // would. Shrinking both counts by the ratio of the variances allows for it.
            let ratio = (1.0 + 2.0 * (triple - pair * pair) / (pair * (1.0 - pair))).max(1.0);
            let [repeats, pairs] =
                [self.repeats, games - 1].map(|count| (count as f64 / ratio) as u64);
            let symptom = beside(
                "Results equal to the one before",
                self.repeats,
                (games - 1) as f64 * pair,
            );
            tests.push((symptom, binomial_at_least(repeats, pairs, pair) / 0.1));
        }
        tests
    }
}
