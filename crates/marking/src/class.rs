//! Marking all the hand-ins of a class, many at once.

use std::cell::Cell;

use anyhow::{Context, Result};
use cli::Progress;
use grading::{Finding, FindingKind};
use rayon::prelude::*;

use crate::exercise::Exercise;
use crate::hand_in::{HandIn, Owner};
use crate::isolate::isolated;
use crate::machine::Machine;
use crate::mark::Mark;
use crate::plan::MIN_GAMES;
use crate::report::{Keeper, StudentRow};
use crate::work::Work;

/// So many students are marked at once. Their programs wait for a core, or for a new second.
const MAX_AT_ONCE: usize = 100;
/// On the progress bar, the games that are always played are half of a student's marking.
const STEPS_A_STUDENT: u64 = 2 * MIN_GAMES as u64;

/// A row for each of `hand_ins`. The `keeper` gets each as soon as it is done.
pub(crate) fn mark_all(
    exercise: Exercise,
    machine: &Machine,
    hand_ins: &[HandIn],
    keeper: Option<&Keeper>,
) -> Result<Vec<StudentRow>> {
    let progress = Progress::start(STEPS_A_STUDENT * hand_ins.len() as u64);
    let row_of = |(hand_in, name): (&HandIn, String)| {
        let mark = mark_one(exercise, machine, hand_in, &progress);
        // After Ctrl-C the runs end early, and must not be reported.
        cli::wait_out_stop();
        let mut row = StudentRow {
            title: hand_in.title(),
            path: hand_in.path.clone(),
            student: hand_in.student().cloned(),
            mark,
            transcript: None,
            report: None,
        };
        if let Some(keeper) = keeper {
            keeper.keep(&name, &mut row);
        }
        row
    };
    let named = hand_ins.par_iter().zip(Keeper::names_for(hand_ins));
    let threads = rayon::ThreadPoolBuilder::new().num_threads(hand_ins.len().min(MAX_AT_ONCE));
    Ok(threads
        .build()?
        .install(|| named.with_max_len(1).map(row_of).collect()))
}

fn mark_one(
    exercise: Exercise,
    machine: &Machine,
    hand_in: &HandIn,
    progress: &Progress,
) -> Result<Mark> {
    let steps = Cell::new(0);
    let on_game = || {
        if steps.get() < MIN_GAMES as u64 {
            steps.set(steps.get() + 1);
            progress.advance(1);
        }
    };
    let mark = isolated(|| {
        let scratch = machine.sandbox.new_folder()?;
        let content = hand_in.read(&machine.choices.arguments, scratch.path())?;
        drop(scratch);
        let work = Work::new(machine, content)?;
        if hand_in.owner != Owner::Nobody {
            return Ok(exercise.mark(&work, &on_game)?);
        }
        // A list of the class, say, is accused of nothing.
        let mut mark = Mark {
            checklist: exercise.judge().blank().for_runs(),
            ..Mark::default()
        };
        if work.files.own().any(|file| file.language().is_some()) {
            mark = exercise.mark(&work, &on_game)?;
        }
        let message = "This lies among the students' work, but no name says whose it is.";
        mark.checklist.withhold_pass();
        mark.checklist
            .add(Finding::remark(FindingKind::NoStudent, None, message));
        Ok(mark)
    });
    progress.advance(STEPS_A_STUDENT - steps.get());
    mark.with_context(|| format!("cannot run {}", hand_in.title()))
}
