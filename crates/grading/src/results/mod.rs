//! Testing another program's results against the exact law.
//!
//! ```
//! use clock::Rules;
//! use grading::results::Results;
//!
//! let mut results = Results::new(Rules::STANDARD);
//! (0..100).for_each(|_| results.add(7.into()));
//! assert_eq!(results.verdict().mistakes[0].key(), "repeated_seeds");
//! ```

mod mistake;
mod sample;
mod seeds;
mod symptom;
#[cfg(test)]
mod tests;

use clock::significance::LEVEL;
pub use mistake::Mistake;
pub use sample::Results;
pub use symptom::Symptom;

/// Fewer results get a verdict only if one of them is impossible.
pub const MIN_FOR_VERDICT: u64 = 50;

/// What the tests make of some [`Results`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// The p-value of all tests together. Zero for an impossible result, and `None` with no verdict.
    pub p_value: Option<f64>,
    /// What each test that failed has found.
    pub symptoms: Vec<Symptom>,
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
        let mut verdict = Verdict::default();
        let are_possible = self.first_impossible.is_none();
        if !are_possible {
            verdict.p_value = Some(0.0);
        } else if self.games >= MIN_FOR_VERDICT {
            let tests = symptom::tests(self);
            verdict.p_value = Some(tests.iter().map(|test| test.p_value).fold(1.0, f64::min));
            let failed = tests.into_iter().filter(|test| test.p_value < LEVEL);
            verdict.symptoms = failed.map(|test| test.symptom).collect();
        }
        if verdict.consistent() != Some(false) {
            return verdict;
        }

        verdict.mistakes = mistake::by_their_laws(self);
        let has_repeats = seeds::repeats_in_a_row(self);
        let may_be_seeds = are_possible && (has_repeats || verdict.mistakes.is_empty());
        if may_be_seeds && seeds::explain(self) {
            // The exercise itself asks for such seeds, so the program may be right.
            verdict.p_value = None;
            verdict.mistakes = vec![Mistake::RepeatedSeeds];
        } else if has_repeats {
            verdict.mistakes.push(Mistake::RepeatedSeeds);
        }
        verdict
    }
}
