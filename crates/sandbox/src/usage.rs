//! What a group of processes has used, as /proc tells it.

use std::collections::HashMap;
use std::fs;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::lock;

/// One reading of /proc serves all the runs for so long.
const FRESH_FOR: Duration = Duration::from_millis(50);
const TICKS_A_SECOND: f64 = 100.0;

// The fields of /proc/PID/stat, numbered as in proc_pid_stat(5).
const STATE: usize = 3;
const GROUP: usize = 5;
const CPU_TIMES: [usize; 4] = [14, 15, 16, 17];
const THREADS: usize = 20;
const RESIDENT_PAGES: usize = 24;

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) cpu_seconds: f64,
    pub(crate) memory_bytes: u64,
    pub(crate) threads: u64,
    /// Whether one of the processes has a core, or waits for one or for the disk.
    pub(crate) is_running: bool,
}

struct Reading {
    taken: Instant,
    groups: HashMap<u32, Usage>,
}

impl Usage {
    /// `None` on a system without /proc, and for a group that has only just started.
    pub(crate) fn of(group: u32) -> Option<Self> {
        static LATEST: Mutex<Option<Reading>> = Mutex::new(None);
        let mut latest = lock(&LATEST);
        latest.take_if(|reading| reading.taken.elapsed() > FRESH_FOR);
        latest
            .get_or_insert_with(Reading::take)
            .groups
            .get(&group)
            .copied()
    }
}

impl Reading {
    fn take() -> Self {
        let mut reading = Self {
            taken: Instant::now(),
            groups: HashMap::new(),
        };
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let stat = fs::read(entry.path().join("stat")).unwrap_or_default();
            reading.add_process(&String::from_utf8_lossy(&stat));
        }
        reading
    }

    fn add_process(&mut self, stat: &str) {
        // The process's name, in brackets, may have spaces in it.
        let Some((_, after_name)) = stat.rsplit_once(") ") else {
            return;
        };
        let fields: Vec<&str> = after_name.split(' ').collect();
        let usage = self
            .groups
            .entry(number(&fields, GROUP) as u32)
            .or_default();
        for field in CPU_TIMES {
            usage.cpu_seconds += number(&fields, field) as f64 / TICKS_A_SECOND;
        }
        usage.threads += number(&fields, THREADS);
        usage.memory_bytes += number(&fields, RESIDENT_PAGES) * page_bytes();
        usage.is_running |= matches!(fields[0], "R" | "D");
    }
}

/// `fields` start at the state.
fn number(fields: &[&str], field: usize) -> u64 {
    fields
        .get(field - STATE)
        .and_then(|text| text.parse().ok())
        .unwrap_or(0)
}

#[cfg(target_os = "linux")]
fn page_bytes() -> u64 {
    rustix::param::page_size() as u64
}

#[cfg(not(target_os = "linux"))]
fn page_bytes() -> u64 {
    0
}
