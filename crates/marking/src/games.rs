//! Playing a program's games. Many programs take their seed from the time in seconds, so a run that
//! repeats the one before is made again in the next second.

use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use grading::{TooManyLines, Transcript};
use sandbox::{End, Limit};

use crate::build::Program;
use crate::obstacle::Obstacle;
use crate::plan::{Outlook, Plan, Played};
use crate::run::Run;
use crate::work::{Request, Work};

/// `time()` may lag behind the precise clock by one of the kernel's ticks.
const CLOCK_LAG: Duration = Duration::from_millis(20);
/// If so many waits change nothing, the seed does not come from the time.
const MAX_USELESS_WAITS: usize = 3;
/// So much is kept of endless output.
const KEPT_OF_ENDLESS_BYTES: usize = 1 << 18;
/// Two runs of one game may differ in one line of so many, such as one that gives the time.
const LINES_A_DIFFERENCE: usize = 10;

/// When a run waits for a new second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Waiting {
    #[default]
    AfterARepeat,
    Always,
    Never,
}

/// The runs of one program in which it was to play its usual game.
#[derive(Debug, Default)]
pub(crate) struct PlayedGames {
    /// In the order of play.
    pub(crate) runs: Vec<Run>,
    /// What they printed, with a section for each.
    pub(crate) transcript: Transcript,
    cost: Duration,
    waiting: Waiting,
    helpful_waits: usize,
    useless_waits: usize,
}

/// One program to play, and who watches it.
pub(crate) struct GameProgram<'a> {
    pub(crate) work: &'a Work<'a>,
    pub(crate) program: &'a Program,
    pub(crate) arguments: &'a [&'a str],
    pub(crate) judge: &'a dyn Fn(&Transcript) -> Outlook,
    /// Is told of each game that has been played.
    pub(crate) on_game: &'a dyn Fn(),
}

impl PlayedGames {
    pub(crate) fn play(player: &GameProgram) -> Result<Self, Obstacle> {
        let plan = Plan {
            chosen: player.work.machine.choices.games,
        };
        let mut games = Self::default();
        let mut outlook = Outlook::Open;
        while plan.wants_more(games.played(), outlook) {
            let run = games.new_run(player)?;
            games.add(run)?;
            (player.on_game)();
            if plan.wants_outlook(games.played(), outlook) {
                outlook = (player.judge)(&games.transcript);
            }
            // The same games may have been printed in other words, as with the time on each line.
            if outlook == Outlook::Repeats && !games.has_waited() {
                games = Self {
                    waiting: Waiting::Always,
                    ..Self::default()
                };
                outlook = Outlook::Open;
            }
        }
        Ok(games)
    }

    fn played(&self) -> Played {
        Played {
            games: self.runs.len(),
            cost: self.cost,
            stopped_runs: self.runs.iter().filter(|run| run.was_stopped()).count(),
            bytes: self.transcript.text().len(),
            lines: self.transcript.lines(),
        }
    }

    /// Whether the program keeps hitting a limit, so that further runs would only take time.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.played().is_hopeless()
    }

    /// Whether runs in one second were seen to play the same game, and later ones another.
    pub(crate) fn seeds_by_the_second(&self) -> bool {
        // A finer seed repeats now and then too, by chance.
        self.waiting == Waiting::Always || 4 * self.helpful_waits >= self.runs.len().max(1)
    }

    /// Whether all the runs print the same, though they were made in different seconds.
    pub(crate) fn never_vary(&self) -> bool {
        let all_equal = self
            .runs
            .iter()
            .all(|run| run.stdout == self.runs[0].stdout);
        self.useless_waits > 0 && all_equal
    }

    fn has_waited(&self) -> bool {
        self.waiting == Waiting::Always || self.helpful_waits + self.useless_waits > 0
    }

    fn new_run(&mut self, player: &GameProgram) -> Result<Run, Obstacle> {
        if self.waiting == Waiting::Always {
            self.cost += wait_for_a_new_second();
        }
        let run = self.run_once(player)?;
        if self.waiting != Waiting::AfterARepeat || !self.repeats_the_last(&run) {
            return Ok(run);
        }
        self.cost += wait_for_a_new_second();
        let again = self.run_once(player)?;
        if self.repeats_the_last(&again) {
            self.useless_waits += 1;
        } else {
            self.helpful_waits += 1;
        }
        if self.useless_waits >= MAX_USELESS_WAITS + self.helpful_waits {
            self.waiting = Waiting::Never;
        }
        Ok(again)
    }

    fn run_once(&mut self, player: &GameProgram) -> Result<Run, Obstacle> {
        let request = Request {
            arguments: player.arguments,
            ..Request::default()
        };
        let run = player.work.run(player.program, &request)?;
        self.cost += run.duration;
        Ok(run)
    }

    fn repeats_the_last(&self, run: &Run) -> bool {
        !run.was_stopped()
            && self
                .runs
                .last()
                .is_some_and(|last| are_alike(&last.stdout, &run.stdout))
    }

    fn add(&mut self, mut run: Run) -> Result<(), Obstacle> {
        if !run.has_returned() {
            keep_whole_lines(&mut run);
        }
        add_to(&mut self.transcript, &run)?;
        self.runs.push(run);
        Ok(())
    }
}

/// Adds what `run` printed, as a section of its own.
pub(crate) fn add_to(transcript: &mut Transcript, run: &Run) -> Result<(), TooManyLines> {
    // A deal or a count may have gone to stderr, which a screen shows too.
    if run.stderr.contains(char::is_numeric) {
        transcript.note_other_output();
    }
    if run.has_succeeded() && !run.has_read_input {
        transcript.push_whole_run(&run.stdout)
    } else {
        transcript.push_cut_run(&run.stdout)
    }
}

/// Sleeps until the clock shows another second, and says for how long.
pub(crate) fn wait_for_a_new_second() -> Duration {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    let wait = Duration::from_secs(now.as_secs() + 1) + CLOCK_LAG - now;
    thread::sleep(wait);
    wait
}

fn are_alike(one: &str, other: &str) -> bool {
    let lines = one.lines().count();
    let differences = one
        .lines()
        .zip(other.lines())
        .filter(|(one, other)| one != other)
        .count();
    lines == other.lines().count() && LINES_A_DIFFERENCE * differences <= lines
}

/// The last line of a run that was ended may be unfinished.
fn keep_whole_lines(run: &mut Run) {
    let is_endless = matches!(run.end, End::Stopped(Limit::Output, _));
    let max_bytes = if is_endless {
        KEPT_OF_ENDLESS_BYTES
    } else {
        run.stdout.len()
    };
    let last_break = run
        .stdout
        .bytes()
        .take(max_bytes)
        .rposition(|byte| byte == b'\n');
    run.stdout = run.stdout[..last_break.map_or(0, |at| at + 1)].to_owned();
}
