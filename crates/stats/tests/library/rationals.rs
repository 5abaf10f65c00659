//! Random data against the textbook formulas in big rationals.

use num_rational::BigRational;
use num_traits::{One, Signed};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};
use stats::{Decimal, Frequencies, ReadOptions, Summary};

fn whole(number: usize) -> BigRational {
    number.to_string().parse().unwrap()
}

fn rational(decimal: &Decimal) -> BigRational {
    let text = decimal.to_string();
    let places = text
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len());
    text.replace('.', "").parse::<BigRational>().unwrap() / whole(10).pow(places as i32)
}

fn random_number(random: &mut Xoshiro128PlusPlus, longest: usize) -> (String, BigRational) {
    let length = random.random_range(1..=longest);
    let digits: String = (0..length)
        .map(|_| random.random_range('0'..='9'))
        .collect();
    let (front, back) = digits.split_at(random.random_range(0..=length));
    let sign = ["", "-", "+"][random.random_range(0..3)];
    let exponent = if random.random() {
        0
    } else {
        random.random_range(-25..25)
    };
    let value = format!("{sign}{digits}").parse::<BigRational>().unwrap()
        * whole(10).pow(exponent - back.len() as i32);
    (format!("{sign}{front}.{back}e{exponent}"), value)
}

#[test]
fn every_figure_is_the_true_one_correctly_rounded() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(4);
    for _ in 0..200 {
        let count = random.random_range(2..20);
        let longest = random.random_range(1..45);
        let (texts, mut values): (Vec<_>, Vec<_>) = (0..count)
            .map(|_| random_number(&mut random, longest))
            .unzip();
        let (summary, _) =
            stats::read_summary(texts.join("\n").as_bytes(), &ReadOptions::default()).unwrap();
        values.sort();
        let sum: BigRational = values.iter().sum();
        let mean = &sum / whole(count);
        let spread: BigRational = values.iter().map(|value| (value - &mean).pow(2)).sum();
        assert_eq!(rational(&summary.sum()), sum);
        assert_eq!(rational(summary.min().unwrap()), values[0]);
        assert_eq!(rational(summary.max().unwrap()), values[count - 1]);

        let places = random.random_range(0..=50);
        let half = whole(10).pow(-(places as i32)) / whole(2);
        assert!((rational(&summary.mean().unwrap().round(places)) - mean).abs() <= half);
        for (sd, divisor) in [
            (summary.sample_sd(), count - 1),
            (summary.population_sd(), count),
        ] {
            let sd = rational(&sd.unwrap().round(places));
            let variance = &spread / whole(divisor);
            assert!((&sd - &half).max(whole(0)).pow(2) <= variance);
            assert!(variance <= (sd + &half).pow(2));
        }

        let mut frequencies = Frequencies::default();
        texts
            .iter()
            .for_each(|text| frequencies.add(text.parse().unwrap()));
        for (quarter, quartile) in frequencies.quartiles().unwrap().iter().enumerate() {
            let low = (count - 1) * quarter / 4;
            let share = whole((count - 1) * quarter) / whole(4) - whole(low);
            let next = &values[(low + 1).min(count - 1)];
            assert_eq!(
                rational(quartile),
                &values[low] * (BigRational::one() - &share) + next * share
            );
        }
        assert_eq!(
            frequencies
                .histogram(7)
                .iter()
                .map(|bin| bin.1)
                .sum::<u64>(),
            count as u64
        );
    }
}

fn figures(numbers: &str, decimals: Option<u32>) -> String {
    let mut summary = Summary::default();
    numbers
        .split(' ')
        .for_each(|number| summary.add(&number.parse().unwrap()));
    let figures = summary.figures(summary.sample_sd(), decimals);
    format!("{} {}", figures.mean, figures.sd_text())
}

#[test]
fn the_deviation_sets_the_places_shown() {
    assert_eq!(figures("10 20 60", None), "30 26.4575");
    assert_eq!(figures("1 1 2", None), "1.333333 0.57735");
    assert_eq!(figures("0 1 100000000", None), "33333334 57735027");
    assert_eq!(figures("1.23456789012", None), "1.23456789012 undefined");
    assert_eq!(
        figures("1e-30 1e-30", None),
        "0.000000000000000000000000000001 0"
    );
    assert_eq!(figures("10 20 60", Some(2)), "30.00 26.46");
}

#[test]
fn sums_outgrow_machine_words() {
    let huge = "18446744073709551615 -18446744073709551615 ".repeat(3) + "0";
    assert_eq!(figures(&huge, None), "0 18446744073709551615");
}

#[test]
fn extreme_arguments_overflow_nothing() {
    let summary = Summary::of_counts(&[u64::MAX, 0, u64::MAX]);
    assert_eq!(
        (summary.count(), summary.mean().unwrap().round(u32::MAX)),
        (u64::MAX, 1.into())
    );
    assert_eq!(summary.figures(None, Some(u32::MAX)).mean.len(), 10_002);
    assert_eq!(format!("{:.65535}", Decimal::from(1)).len(), 65_537);
    let mut frequencies = Frequencies::of_counts(&[u64::MAX, 0, u64::MAX]);
    frequencies.add(2.into());
    assert_eq!(frequencies.quartiles().unwrap()[2], 2.into());
    frequencies.add("1e300".parse().unwrap());
    assert_eq!(frequencies.histogram(usize::MAX)[0].1, u64::MAX);
}

#[test]
fn quartiles_and_bins_of_many_blocks_are_those_of_single_values() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(7);
    // Few values, all distinct, and values that repeat only across blocks.
    for (count, range, most_places) in [
        (200_000, 50u64, 0),
        (100_000, 1 << 40, 3),
        (1_200_000, 40_000, 0),
    ] {
        let texts: Vec<String> = (0..count)
            .map(|_| {
                format!(
                    "{:.*}",
                    random.random_range(0..=most_places),
                    random.random_range(-9.0..range as f64)
                )
            })
            .collect();
        let text = texts.join("\n") + "\n1e30\n";
        let (_, listed, _) =
            stats::read_frequencies(text.as_bytes(), &ReadOptions::default()).unwrap();
        let mut counted = Frequencies::default();
        text.lines()
            .for_each(|line| counted.add(line.parse().unwrap()));
        assert_eq!(listed.quartiles(), counted.quartiles());
        assert_eq!(listed.histogram(9), counted.histogram(9));
    }
}
