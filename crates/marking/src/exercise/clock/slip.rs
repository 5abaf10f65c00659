//! The usual mistakes in a `stats` program, and the figures that each gives.

use itertools::Itertools;

use super::figure::Measure;

/// A usual mistake in working out a mean or a deviation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    WholeDivision,
    Variance,
    LastTwice,
    ExtraZero,
    LastLost,
    FirstLost,
    ZerosLost,
}

impl Slip {
    pub(super) const ALL: [Self; 7] = [
        Self::WholeDivision,
        Self::Variance,
        Self::LastTwice,
        Self::ExtraZero,
        Self::LastLost,
        Self::FirstLost,
        Self::ZerosLost,
    ];

    /// What a program with this slip makes of `values`.
    pub(super) fn result(self, measure: Measure, values: &[i64]) -> f64 {
        let last = values.len() - 1;
        match self {
            Self::WholeDivision => measure.of(values).floor(),
            Self::Variance => measure.of(values).powi(2),
            Self::LastTwice => measure.of(&[values, &values[last..]].concat()),
            Self::ExtraZero => measure.of(&[values, &[0]].concat()),
            Self::LastLost => measure.of(&values[..last]),
            Self::FirstLost => measure.of(&values[1..]),
            Self::ZerosLost => {
                let others = values.iter().copied().filter(|&value| value != 0);
                measure.of(&others.collect_vec())
            }
        }
    }

    /// The words for this slip, to follow `It seems to`.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::WholeDivision => "divide whole numbers, which drops the fraction",
            Self::Variance => "print the variance, with no square root",
            Self::LastTwice => "read the last value twice",
            Self::ExtraZero => "read one value too many, as 0",
            Self::LastLost => "lose the last value",
            Self::FirstLost => "lose the first value",
            Self::ZerosLost => "lose the zeros",
        }
    }
}
