//! The three tests of a file of results.

use std::fmt;

use clock::significance::{binomial_at_least, binomial_at_most, chi_square_test};

use super::sample::Results;

// Each test has a share of the level at which a file is rejected (weighted Bonferroni). That of too
// few wins is large enough to reject 100 games without a win, which have a chance of 0.00033.
const SHARE_OF_FIT: f64 = 0.4;
const SHARE_OF_FEW_WINS: f64 = 0.4;
const SHARE_OF_MANY_WINS: f64 = 0.1;
const SHARE_OF_REPEATS: f64 = 0.1;

/// What a test finds when it fails. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Symptom {
    /// The counts of the results do not fit the law.
    Distribution,
    /// Too few games are won, or too many.
    Wins { seen: u64, expected: f64 },
    /// Too many results equal the one before.
    Repeats { seen: u64, expected: f64 },
}

impl fmt::Display for Symptom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distribution => write!(out, "The distribution does not fit the exact odds."),
            Self::Wins { seen, expected } => {
                write!(out, "Wins: {seen}, where about {expected:.0} are expected.")
            }
            Self::Repeats { seen, expected } => write!(
                out,
                "Results equal to the one before: {seen}, where about {expected:.0} are expected."
            ),
        }
    }
}

pub(super) struct Test {
    pub(super) symptom: Symptom,
    /// Its p-value, divided by its share of the level.
    pub(super) p_value: f64,
}

pub(super) fn tests(sample: &Results) -> Vec<Test> {
    let chances = sample.rules.law().chances();
    let counts = sample.counts(sample.possible());
    let fit = Test {
        symptom: Symptom::Distribution,
        p_value: chi_square_test(counts, &chances).unwrap_or(1.0) / SHARE_OF_FIT,
    };
    let mut tests = vec![fit, test_wins(counts[0], sample.games, chances[0])];
    if !sample.is_sorted() {
        tests.push(test_repeats(sample.repeats, sample.games - 1, &chances));
    }
    tests
}

fn test_wins(wins: u64, games: u64, chance: f64) -> Test {
    let too_few = binomial_at_most(wins, games, chance) / SHARE_OF_FEW_WINS;
    let too_many = binomial_at_least(wins, games, chance) / SHARE_OF_MANY_WINS;
    Test {
        symptom: Symptom::Wins {
            seen: wins,
            expected: games as f64 * chance,
        },
        p_value: too_few.min(too_many),
    }
}

/// Of so many `pairs` of neighbouring results, `repeats` are equal.
fn test_repeats(repeats: u64, pairs: u64, chances: &[f64]) -> Test {
    let of_two_equal: f64 = chances.iter().map(|p| p * p).sum();
    let of_three_equal: f64 = chances.iter().map(|p| p * p * p).sum();
    // Neighbouring pairs share a result, so repeats vary more than independent trials would.
    // Shrinking both counts by the ratio of the variances allows for it.
    let covariance = of_three_equal - of_two_equal * of_two_equal;
    let variance = of_two_equal * (1.0 - of_two_equal);
    let ratio = (1.0 + 2.0 * covariance / variance).max(1.0);
    let [successes, trials] = [repeats, pairs].map(|count| (count as f64 / ratio) as u64);
    Test {
        symptom: Symptom::Repeats {
            seen: repeats,
            expected: pairs as f64 * of_two_equal,
        },
        p_value: binomial_at_least(successes, trials, of_two_equal) / SHARE_OF_REPEATS,
    }
}
