//! The progress bar: on stderr, on a terminal, once the work has lasted a second.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::io::terminal::{columns_of_stderr, is_screen};
use crate::io::text::duration;

const FIRST_SHOWN: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

/// Counts the work done so far, from any thread. The bar is gone when this is dropped.
#[derive(Debug, Default)]
pub struct Progress {
    done: Arc<AtomicU64>,
    /// The thread that draws the bar, and what tells it to stop.
    drawing: Option<(JoinHandle<io::Result<()>>, Sender<()>)>,
}

impl Progress {
    /// Starts a bar for work that should advance by `total` in all. With 0 there is no bar.
    pub fn start(total: u64) -> Self {
        let mut progress = Self::default();
        if total > 0 && is_screen(&io::stderr()) {
            let done = Arc::clone(&progress.done);
            let (finish, finished) = mpsc::channel();
            // The work can do without its bar.
            let thread = thread::Builder::new().spawn(move || show(total, &done, &finished));
            progress.drawing = thread.ok().map(|thread| (thread, finish));
        }
        progress
    }

    /// Records `amount` more.
    pub fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Ordering::Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((thread, finish)) = self.drawing.take() {
            drop(finish);
            let _ = thread.join();
        }
    }
}

fn show(total: u64, done: &AtomicU64, finished: &Receiver<()>) -> io::Result<()> {
    let started = Instant::now();
    let mut wait = FIRST_SHOWN;
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let share = done.load(Ordering::Relaxed) as f64 / total as f64;
        let line = bar(share.min(1.0), started.elapsed(), columns_of_stderr());
        io::stderr().write_all(format!("\r{line}\x1b[K").as_bytes())?;
        wait = REFRESH;
    }
    if wait == REFRESH {
        io::stderr().write_all(b"\r\x1b[K")
    } else {
        Ok(())
    }
}

fn bar(share: f64, elapsed: Duration, columns: usize) -> String {
    let seconds = elapsed.as_secs_f64() * (1.0 - share) / share;
    let estimate = if share > 0.0 {
        duration(seconds) + " left"
    } else {
        "starting".to_owned()
    };
    let width = columns.saturating_sub(23).min(40);
    let done = "#".repeat((share * width as f64) as usize);
    format!(
        "[{done:-<width$}] {:3.0}% {estimate}",
        (share * 100.0).floor()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_fits_and_estimates() {
        assert_eq!(
            bar(0.25, Duration::from_secs(10), 39),
            "[####------------]  25% 30 s left"
        );
        assert_eq!(bar(0.0, Duration::from_secs(1), 27), "[----]   0% starting");
        assert!(bar(1e-6, Duration::from_secs(80), 40).len() < 40);
    }
}
