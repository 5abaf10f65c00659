//! Whether each run leaves its total in a file.

use std::collections::HashSet;

use grading::{Finding, Line, Run, Session, hash};
use itertools::Itertools;

use super::Total;
use super::checks::RESULT_FILE;
use crate::rules::Rules;

/// A total is printed within so many lines of a run's end.
const LAST_LINES: usize = 20;

/// The total must stand in one slot in every run, since a long file has some number that equals it.
pub(super) fn check(rules: Rules, session: &mut Session, totals: &[Total]) {
    let checklist = &mut session.checklist;
    let mut slots: Option<HashSet<u64>> = None;
    let mut is_proven = true;
    for (run, part) in session.games.iter().zip(session.transcript.parts()) {
        let total = totals
            .iter()
            .rfind(|total| part.lines.contains(&(total.line - 1)));
        // A program that wanted other input may have played no game.
        if !run.has_succeeded() || total.is_none() && run.excuse().is_some() {
            continue;
        }
        let numbers: Vec<(u64, usize)> =
            run.files.iter().flat_map(|file| numbers_in(file)).collect();
        let may_be_total = |number: usize| match total {
            Some(total) => number == total.face_down,
            None => number <= rules.most_face_down(),
        };
        let fits = |&&(slot, number): &&(u64, usize)| {
            may_be_total(number) && slots.as_ref().is_none_or(|slots| slots.contains(&slot))
        };
        let fitting: Vec<(u64, usize)> = numbers.iter().filter(fits).copied().collect();
        if fitting.is_empty() {
            let mut finding = fault(run, total, part.lines.clone().last().map(|index| index + 1));
            if run.was_denied() {
                finding.breaks = None;
            }
            return checklist.add(finding);
        }
        is_proven &= total.is_some() || fitting.iter().any(|&(_, number)| prints_last(run, number));
        slots = Some(fitting.iter().map(|&(slot, _)| slot).collect());
    }
    checklist.confirm(RESULT_FILE, slots.is_some() && is_proven);
}

/// The first and last few numbers, and the last in each print statement, each with its slot. A file
/// may also be the bytes of one integer.
fn numbers_in(file: &[u8]) -> Vec<(u64, usize)> {
    if let &[number, 0, 0, 0] = file {
        return vec![(0, number.into())];
    }
    let text = String::from_utf8_lossy(file);
    let lines: Vec<Line> = text
        .lines()
        .map(|text| Line::new(0, text, Vec::new()))
        .collect();
    let all = || {
        lines
            .iter()
            .flat_map(|line| &line.tokens)
            .map(|token| token.value as usize)
    };
    let mut numbers: Vec<(u64, usize)> = (1..4).zip(all()).chain((4..7).zip(all().rev())).collect();
    for line in lines.iter().rev().unique_by(|line| line.shape) {
        let slots = (0..4).map(|place| hash([line.shape, place]));
        numbers.extend(slots.zip(line.numbers().map(|number| number as usize)));
    }
    numbers
}

/// For a game that cannot be replayed, the program's own word must do.
fn prints_last(run: &Run, number: usize) -> bool {
    let mut lines = run.stdout.lines().rev().take(LAST_LINES);
    lines.any(|text| {
        Line::new(0, text, Vec::new())
            .numbers()
            .any(|other| other as usize == number)
    })
}

fn fault(run: &Run, total: Option<&Total>, line: Option<usize>) -> Finding {
    let left = run.files.first().map_or("no file".to_owned(), |file| {
        format!(
            "a file with \"{:.40}\"",
            String::from_utf8_lossy(file).trim()
        )
    });
    let total = total.map_or(String::new(), |total| format!(", {}", total.face_down));
    let message = format!("This run leaves {left}. It should leave one with its total{total}.");
    RESULT_FILE.fault("no_result_file", line, message)
}
