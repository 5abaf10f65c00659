//! All the runs of one program.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::checklist::{Checklist, Finding};
use crate::runner::{End, Run, Runner};
use crate::transcript::{Transcript, clean};

/// Many programs take their seed from the time in seconds.
const BETWEEN_RUNS: Duration = Duration::from_millis(1010);
/// No further game is played once the transcript has this size, so it stays within its limits.
const ENOUGH_BYTES: usize = 16 << 20;
const ENOUGH_LINES: usize = 1_000_000;

/// The runs of one program, and what they printed.
#[derive(Clone, Debug)]
pub struct Session {
    /// The ordinary games, one after another.
    pub transcript: Transcript,
    /// Each ordinary game's run, with its lines in the transcript, from 1.
    pub games: Vec<(Run, Range<usize>)>,
    /// The runs with arguments, as far as they were made.
    pub extras: Vec<Run>,
}

impl Session {
    /// Runs `program` for `games` ordinary games, and then once with each of `extras`. It is not
    /// run again once it has hit a limit twice. `on_game` is called after each game.
    pub fn record(
        runner: &Runner,
        program: &Path,
        games: u64,
        extras: &[&[&str]],
        on_game: impl Fn(),
    ) -> io::Result<Self> {
        let mut limits_hit = 0;
        let mut run = |arguments: &[&str]| {
            if limits_hit == 2 {
                return io::Result::Ok(None);
            }
            let run = runner.run(program, arguments)?;
            limits_hit += usize::from(matches!(run.end, End::TimedOut(_) | End::TooMuchOutput));
            Ok(Some(run))
        };
        let mut text = String::new();
        let mut next_line = 1;
        let mut played = Vec::new();
        for game in 1..=games {
            let started = Instant::now();
            let Some(mut run) = run(&[])? else { break };
            let printed = whole_lines(&mut run);
            let lines = next_line..next_line + printed.lines().count();
            next_line = lines.end;
            text += &printed;
            played.push((run, lines));
            on_game();
            if game == games || text.len() > ENOUGH_BYTES || next_line > ENOUGH_LINES {
                break;
            }
            thread::sleep(BETWEEN_RUNS.saturating_sub(started.elapsed()));
        }
        let extras = extras.iter().filter_map(|arguments| run(arguments).transpose());
        Ok(Self {
            transcript: Transcript::new(text).map_err(io::Error::other)?,
            games: played,
            extras: extras.collect::<io::Result<_>>()?,
        })
    }

    /// Decides `finishes`. A run that fails with a complaint has crashed, as Python and Java do,
    /// unless a game that was played to its end stops on one of its lines: see `end_lines`.
    pub fn check_finishes(&self, end_lines: &[usize], checklist: &mut Checklist) {
        for ((run, lines), number) in self.games.iter().zip(1..) {
            let complaint = run.stderr.lines().rfind(|line| !line.trim().is_empty());
            let has_failed = run.end != End::Returned(0)
                && complaint.is_some()
                && !end_lines.iter().any(|line| lines.contains(line));
            if has_failed || !run.has_returned() {
                let said = complaint.map_or(String::new(), |text| format!(" It said: {text:.100}"));
                let message = format!("Run {number} {}; it should end by itself.{said}", run.end);
                checklist.reject(
                    "finishes",
                    Finding::new("does_not_finish", lines.clone().last(), message),
                );
            }
        }
        checklist.confirm("finishes", true);
    }
}

/// Takes the output of `run`, without any last line that it could not finish.
fn whole_lines(run: &mut Run) -> String {
    let mut text = clean(std::mem::take(&mut run.stdout));
    if !run.has_returned() {
        text.truncate(text.rfind('\n').map_or(0, |at| at + 1));
    } else if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
