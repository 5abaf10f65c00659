//! The progress bar: on stderr, on a terminal, once the work has lasted a second.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::io::terminal::{columns_of_stderr, is_screen};
use crate::io::text::duration;

const FIRST_SHOWN: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

/// Counts the work done so far, from any thread.
#[derive(Debug, Default)]
pub struct Progress(AtomicU64);

impl Progress {
    /// Records `amount` more.
    pub fn advance(&self, amount: u64) {
        self.0.fetch_add(amount, Ordering::Relaxed);
    }
}

/// Runs `work`, which should advance by `total` in all. The bar is gone when this returns.
pub fn with_progress<T>(total: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        if is_screen(&io::stderr()) {
            // The work can do without its bar.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, move || show(total, progress, &finished));
        }
        work(progress)
    })
}

fn show(total: u64, progress: &Progress, finished: &Receiver<()>) -> io::Result<()> {
    let started = Instant::now();
    let mut wait = FIRST_SHOWN;
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let share = progress.0.load(Ordering::Relaxed) as f64 / total.max(1) as f64;
        let line = bar(share.min(1.0), started.elapsed(), columns_of_stderr());
        io::stderr().write_all(format!("\r{line}\x1b[K").as_bytes())?;
        wait = REFRESH;
    }
    if wait == REFRESH { io::stderr().write_all(b"\r\x1b[K") } else { Ok(()) }
}

fn bar(share: f64, elapsed: Duration, columns: usize) -> String {
    let seconds = elapsed.as_secs_f64() * (1.0 - share) / share;
    let estimate = if share > 0.0 { duration(seconds) + " left" } else { "starting".to_owned() };
    let width = columns.saturating_sub(23).min(40);
    let done = "#".repeat((share * width as f64) as usize);
    format!("[{done:-<width$}] {:3.0}% {estimate}", (share * 100.0).floor())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_fits_and_estimates() {
        assert_eq!(bar(0.25, Duration::from_secs(10), 39), "[####------------]  25% 30 s left");
        assert_eq!(bar(0.0, Duration::from_secs(1), 27), "[----]   0% starting");
        assert!(bar(1e-6, Duration::from_secs(80), 40).len() < 40);
    }
}
