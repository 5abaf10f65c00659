//! Verdicts on files of real games, fair and spoiled.

use rayon::prelude::*;

use super::*;
use crate::{DeckSize, GameRange, Rules};

fn results(size: DeckSize, seed: u64, games: usize) -> Vec<u8> {
    let (mut results, first) = (vec![0; games], GameRange::new(seed, 1, 1).unwrap().first());
    Rules::new(size).fill(fearless_simd::Level::new(), first, &mut results);
    results
}

fn judge(size: DeckSize, results: impl IntoIterator<Item = i64>) -> Verdict {
    let mut evidence = Evidence::new(Rules::new(size));
    results.into_iter().for_each(|result| evidence.add(result.into()));
    evidence.verdict()
}

fn file(mistake: Option<Mistake>, seed: u64, games: usize) -> Vec<i64> {
    let spare = if mistake == Some(Mistake::NeverWinning) { games } else { 0 };
    let fair = results(DeckSize::FULL, seed, games + spare).into_iter().map(i64::from);
    match mistake {
        None => fair.collect(),
        Some(Mistake::FaceUp) => fair.map(|left| 52 - left).collect(),
        Some(Mistake::OneTooMany) => fair.map(|left| left + 1).collect(),
        Some(Mistake::OneTooFew) => fair.map(|left| left - 1).collect(),
        Some(Mistake::NeverWinning) => fair.filter(|&left| left > 0).take(games).collect(),
        // The mildest case seen: one launch in four gets the seed of the one before.
        Some(Mistake::ClockSeed) => {
            let fair: Vec<i64> = fair.collect();
            (0..games).map(|at| fair[at - at / 4]).collect()
        }
    }
}

const MISTAKES: [Mistake; 5] = [
    Mistake::FaceUp,
    Mistake::OneTooMany,
    Mistake::OneTooFew,
    Mistake::NeverWinning,
    Mistake::ClockSeed,
];

/// The shares of `files` files that are rejected, and rejected with their mistake named.
fn rates(mistake: Option<Mistake>, games: usize, files: u64) -> (f64, f64) {
    let outcomes = (0..files).into_par_iter().map(|seed| {
        let verdict = judge(DeckSize::FULL, file(mistake, seed, games));
        let is_named = mistake.is_some_and(|mistake| verdict.mistakes.contains(&mistake));
        (u64::from(verdict.consistent() == Some(false)), u64::from(is_named))
    });
    let (rejected, named) = outcomes.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    (rejected as f64 / files as f64, named as f64 / files as f64)
}

#[test]
fn each_mistake_is_caught_and_named_in_100_games() {
    for mistake in MISTAKES {
        assert!(rates(Some(mistake), 100, 200).1 > 0.97, "{mistake:?}");
    }
}

#[test]
fn fair_files_of_any_deck_are_rarely_rejected() {
    for (ranks, suits) in [(13, 4), (2, 4), (2, 1), (6, 2)] {
        let size = DeckSize::new(ranks, suits).unwrap();
        let is_rejected = |&seed: &u64| {
            judge(size, results(size, seed, 100).into_iter().map(i64::from)).consistent()
                != Some(true)
        };
        assert!((0..4000).filter(is_rejected).count() <= 10, "{size:?}");
    }
}

#[test]
fn small_files_get_a_verdict_only_for_an_impossible_result() {
    assert_eq!(judge(DeckSize::FULL, file(None, 1, 49)).consistent(), None);
    assert_eq!(judge(DeckSize::FULL, file(None, 1, 50)).consistent(), Some(true));
    assert_eq!(judge(DeckSize::FULL, [48]).consistent(), None);
    for impossible in [-1, 49, i64::MAX, i64::MIN] {
        assert_eq!(judge(DeckSize::FULL, [3, impossible]).consistent(), Some(false));
    }
}

#[test]
fn sorting_is_no_fault_but_one_game_over_and_over_is() {
    let mut sorted = file(None, 1, 1000);
    sorted.sort();
    assert_eq!(judge(DeckSize::FULL, sorted.clone()).consistent(), Some(true));
    assert_eq!(judge(DeckSize::FULL, sorted.into_iter().rev()).consistent(), Some(true));
    assert_eq!(judge(DeckSize::FULL, [7; 100]).mistakes, [Mistake::ClockSeed]);
}

#[test]
fn one_stray_value_is_blamed_on_no_mistake() {
    let verdict = judge(DeckSize::FULL, file(None, 1, 1000).into_iter().chain([49]));
    assert_eq!((verdict.consistent(), verdict.mistakes), (Some(false), vec![]));
}

#[test]
#[ignore = "measures the table in docs/clock_solitaire.md"]
fn rejection_rates() {
    for games in [100, 1000] {
        let fair = rates(None, games, 1_000_000).0;
        println!("{games} games, fair: {:.3}% rejected", 100.0 * fair);
        assert!(fair <= LEVEL);
        for mistake in MISTAKES {
            let (rejected, named) = rates(Some(mistake), games, 100_000);
            println!(
                "{games} games, {mistake:?}: {:.2}% rejected, {:.2}% named",
                100.0 * rejected,
                100.0 * named
            );
        }
    }
}
