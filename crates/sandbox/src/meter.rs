//! What a run uses, as /proc tells it. Time is counted so that neither the machine's load nor
//! Ctrl-Z takes any from a run.

use std::collections::HashMap;
use std::fs;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grading::{End, Limit};

/// How often a run is measured.
const TICK: Duration = Duration::from_millis(100);
const MAX_MEMORY_MIB: f64 = 1024.0;
const MAX_PROCESSES: f64 = 256.0;

/// The limits that differ between a game, a build and a script.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) cpu: Duration,
    pub(crate) silence: Duration,
    pub(crate) wall: Duration,
    pub(crate) output_mib: usize,
    /// A build or a script. Games do not wait for those, since each may take a core for seconds.
    pub(crate) is_long: bool,
}

impl Limits {
    /// Those of a game.
    pub(crate) fn new(cpu: Duration) -> Self {
        Self {
            cpu,
            silence: cpu,
            wall: 30 * cpu,
            output_mib: 4,
            is_long: false,
        }
    }
}

/// What the processes of one group have used.
#[derive(Clone, Copy, Default)]
struct Usage {
    cpu_seconds: f64,
    memory_mib: f64,
    threads: f64,
    /// Whether one has a core or waits for one.
    is_running: bool,
}

/// How many short and long runs are busy, and the signal that one no longer is.
static BUSY: (Mutex<[usize; 2]>, Condvar) = (Mutex::new([0; 2]), Condvar::new());

/// Measures one run, which counts as busy until it is seen to wait.
pub(crate) struct Meter {
    limits: Limits,
    is_busy: bool,
    last_tick: Instant,
    cpu_seconds: f64,
    bytes_printed: usize,
    silence: Duration,
    wall: Duration,
}

impl Meter {
    /// Waits until a core is free.
    pub(crate) fn start(limits: Limits) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let is_full = |[short, long]: &mut [usize; 2]| {
            *short + if limits.is_long { *long } else { 0 } >= cores
        };
        if let Ok(mut busy) = BUSY.1.wait_while(lock(&BUSY.0), is_full) {
            busy[usize::from(limits.is_long)] += 1;
        }
        let (cpu_seconds, bytes_printed, silence, wall) = Default::default();
        let last_tick = Instant::now();
        Self {
            limits,
            is_busy: true,
            last_tick,
            cpu_seconds,
            bytes_printed,
            silence,
            wall,
        }
    }

    pub(crate) fn count_output(&mut self, bytes: usize) {
        self.bytes_printed += bytes;
        self.silence = Duration::ZERO;
    }

    /// The limit that the processes of `group` have passed, if any.
    pub(crate) fn passed_limit(&mut self, group: u32) -> Option<End> {
        let mut usage = Usage::default();
        if self.last_tick.elapsed() >= TICK {
            // Each tick counts alike, however late it comes.
            self.last_tick = Instant::now();
            self.silence += TICK;
            if let Some(measured) = usage_of(group) {
                usage = measured;
                let used = usage.cpu_seconds - self.cpu_seconds;
                self.cpu_seconds = usage.cpu_seconds;
                self.set_busy(usage.is_running || used > TICK.as_secs_f64() / 4.0);
                if usage.is_running || used > 0.0 {
                    self.silence = Duration::ZERO;
                }
            }
            // Waiting for a core counts for little.
            self.wall += if usage.is_running { TICK / 10 } else { TICK };
        }
        let Limits {
            cpu,
            silence,
            wall,
            output_mib,
            ..
        } = self.limits;
        let measures = [
            (
                Limit::Output,
                self.bytes_printed as f64 / f64::from(1 << 20),
                output_mib as f64,
            ),
            (Limit::Processes, usage.threads, MAX_PROCESSES),
            (Limit::Memory, usage.memory_mib, MAX_MEMORY_MIB),
            (Limit::Cpu, usage.cpu_seconds, cpu.as_secs_f64()),
            (
                Limit::Silence,
                self.silence.as_secs_f64(),
                silence.as_secs_f64(),
            ),
            (Limit::Wall, self.wall.as_secs_f64(), wall.as_secs_f64()),
        ];
        let (limit, _, most) = measures.into_iter().find(|(_, used, most)| used > most)?;
        Some(End::Stopped(limit, most))
    }

    fn set_busy(&mut self, is_busy: bool) {
        let busy = &mut lock(&BUSY.0)[usize::from(self.limits.is_long)];
        *busy = *busy + usize::from(is_busy) - usize::from(self.is_busy);
        if std::mem::replace(&mut self.is_busy, is_busy) && !is_busy {
            BUSY.1.notify_all();
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.set_busy(false);
    }
}

/// `None` on a system without /proc. One reading of it serves all the runs.
fn usage_of(group: u32) -> Option<Usage> {
    static LATEST: Mutex<Option<(Instant, HashMap<u32, Usage>)>> = Mutex::new(None);
    let mut latest = lock(&LATEST);
    latest.take_if(|(taken, _)| taken.elapsed() > TICK / 2);
    let (_, groups) = latest.get_or_insert_with(|| (Instant::now(), all_groups()));
    groups.get(&group).copied()
}

fn all_groups() -> HashMap<u32, Usage> {
    let mut groups: HashMap<u32, Usage> = HashMap::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let stat = fs::read(entry.path().join("stat")).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        let Some((_, after_name)) = stat.rsplit_once(") ") else {
            continue;
        };
        let fields: Vec<&str> = after_name.split(' ').collect();
        // Numbered as in proc_pid_stat(5). Times are in hundredths of a second.
        let field = |number: usize| fields.get(number - 3).and_then(|text| text.parse().ok());
        let value = |number: usize| -> f64 { field(number).unwrap_or(0.0) };
        let usage = groups.entry(value(5) as u32).or_default();
        usage.cpu_seconds += (14..=17).map(value).sum::<f64>() / 100.0;
        usage.threads += value(20);
        #[cfg(target_os = "linux")]
        {
            usage.memory_mib += value(24) * rustix::param::page_size() as f64 / f64::from(1 << 20);
        }
        usage.is_running |= matches!(fields[0], "R" | "D");
    }
    groups
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
