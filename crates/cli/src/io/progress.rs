//! The progress bar: on stderr, on a terminal, once the work has lasted a second.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::io::terminal::{columns_of_stderr, is_screen};
use crate::io::text::duration;

const FIRST_SHOWN: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

/// Counts the work done so far, from any thread. The bar is gone when this is dropped.
#[derive(Debug)]
pub struct Progress {
    total: u64,
    started: Instant,
    /// How much is done, and when the bar is next due.
    state: Mutex<(u64, Duration)>,
}

impl Progress {
    /// For work that should advance by `total` in all. With 0 there is no bar.
    pub fn start(total: u64) -> Self {
        Self { total, started: Instant::now(), state: Mutex::new((0, FIRST_SHOWN)) }
    }

    /// Records `amount` more.
    pub fn advance(&self, amount: u64) {
        let (done, due) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        *done += amount;
        let elapsed = self.started.elapsed();
        if elapsed >= *due && self.total > 0 && is_screen(&io::stderr()) {
            *due = elapsed + REFRESH;
            draw(&bar((*done as f64 / self.total as f64).min(1.0), elapsed, columns_of_stderr()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.state.get_mut().is_ok_and(|(_, due)| *due > FIRST_SHOWN) {
            draw("");
        }
    }
}

fn draw(line: &str) {
    // The work can do without its bar.
    let _ = io::stderr().write_all(format!("\r{line}\x1b[K").as_bytes());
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
