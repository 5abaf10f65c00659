//! Holding one run to its limits. Time is counted in ticks, so that neither the machine's load nor
//! Ctrl-Z takes any from a run.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::cores::Core;
use crate::folder;
use crate::job::Limits;
use crate::run::{End, Limit};
use crate::usage::Usage;

/// How often a run is measured.
const TICK: Duration = Duration::from_millis(100);
/// A run that uses less CPU time in a tick does not need a core to itself.
const MIN_BUSY_SECONDS: f64 = 0.025;
/// A run that is ready to work may be waiting for a core, so its ticks count for this much less.
const RUNNING_DISCOUNT: u32 = 10;

const MIB: f64 = (1 << 20) as f64;
const MAX_MEMORY_MIB: f64 = 1024.0;
const MAX_PROCESSES: f64 = 256.0;
const MAX_FOLDER_MIB: f64 = 256.0;

pub(crate) struct Meter<'a> {
    limits: Limits,
    home: &'a Path,
    core: Core<'a>,
    last_tick: Instant,
    used: Used,
}

#[derive(Default)]
struct Used {
    processes: Usage,
    printed_bytes: usize,
    folder_bytes: u64,
    silence: Duration,
    wall: Duration,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: Limits, home: &'a Path, core: Core<'a>) -> Self {
        Self {
            limits,
            home,
            core,
            last_tick: Instant::now(),
            used: Used::default(),
        }
    }

    pub(crate) fn count_output(&mut self, bytes: usize) {
        self.used.printed_bytes += bytes;
        self.used.silence = Duration::ZERO;
    }

    /// Measures the processes of `group` and their folder, if a tick is due.
    pub(crate) fn measure(&mut self, group: u32) {
        if self.last_tick.elapsed() >= TICK {
            self.tick(Usage::of(group));
            self.measure_folder();
            self.last_tick = Instant::now();
        }
    }

    /// Each tick counts alike, however late it comes.
    fn tick(&mut self, usage: Option<Usage>) {
        let used = &mut self.used;
        // A run that cannot be measured may be busy, so it is never taken for silent.
        let Some(usage) = usage else {
            used.wall += TICK;
            return;
        };
        let cpu_seconds = usage.cpu_seconds - used.processes.cpu_seconds;
        used.processes = usage;
        used.wall += if usage.is_running {
            TICK / RUNNING_DISCOUNT
        } else {
            TICK
        };
        if usage.is_running || cpu_seconds > 0.0 {
            used.silence = Duration::ZERO;
        } else {
            used.silence += TICK;
        }
        if usage.is_running || cpu_seconds > MIN_BUSY_SECONDS {
            self.core.take_back();
        } else {
            self.core.lend();
        }
    }

    pub(crate) fn measure_folder(&mut self) {
        self.used.folder_bytes = folder::size_of(self.home, (MAX_FOLDER_MIB * MIB) as u64);
    }

    /// The limit that the run has passed, if any.
    pub(crate) fn passed_limit(&self) -> Option<End> {
        let Self { limits, used, .. } = self;
        let measures = [
            (
                Limit::Output,
                used.printed_bytes as f64 / MIB,
                limits.output_mib.into(),
            ),
            (
                Limit::Folder,
                used.folder_bytes as f64 / MIB,
                MAX_FOLDER_MIB,
            ),
            (
                Limit::Processes,
                used.processes.threads as f64,
                MAX_PROCESSES,
            ),
            (
                Limit::Memory,
                used.processes.memory_bytes as f64 / MIB,
                MAX_MEMORY_MIB,
            ),
            (
                Limit::Cpu,
                used.processes.cpu_seconds,
                limits.cpu.as_secs_f64(),
            ),
            (
                Limit::Silence,
                used.silence.as_secs_f64(),
                limits.silence.as_secs_f64(),
            ),
            (
                Limit::Wall,
                used.wall.as_secs_f64(),
                limits.wall.as_secs_f64(),
            ),
        ];
        let (limit, _, max) = measures.into_iter().find(|(_, used, max)| used > max)?;
        Some(End::Stopped(limit, max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cores::Cores;

    /// The limit of one second that `ticks` of the same `usage` pass.
    fn passed_after(ticks: u32, usage: Option<Usage>) -> Option<End> {
        let cores = Cores::new();
        let mut meter = Meter::new(
            Limits::new(Duration::from_secs(1)),
            Path::new(""),
            cores.take(),
        );
        (0..ticks).for_each(|_| meter.tick(usage));
        meter.passed_limit()
    }

    #[test]
    fn only_a_run_that_is_seen_to_do_nothing_is_silent() {
        let waiting_for_a_core = Usage {
            is_running: true,
            ..Usage::default()
        };
        assert_eq!(
            passed_after(11, Some(Usage::default())),
            Some(End::Stopped(Limit::Silence, 1.0))
        );
        assert_eq!(passed_after(301, Some(waiting_for_a_core)), None);
        assert_eq!(passed_after(300, None), None);
        assert_eq!(
            passed_after(301, None),
            Some(End::Stopped(Limit::Wall, 30.0))
        );
    }
}
