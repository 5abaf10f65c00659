//! The terminal while an animation has it: a screen of its own, and keys that act at once.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::canvas::{Canvas, Colour};
use super::keys::{self, Key};
use crate::io::terminal::Style;
use crate::system::{self, Keyboard};

const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";
/// How often the keyboard is looked at. No read ever waits, so no key can freeze the game.
const TICK: Duration = Duration::from_millis(10);

/// A signal takes the terminal out of here to give it back, and the next frame takes it again.
static TAKEN: Mutex<Option<Taken>> = Mutex::new(None);

struct Taken {
    /// The game can still be watched without a keyboard.
    keyboard: Option<Keyboard>,
}

/// The terminal is as it was once this is dropped, or a signal stops the program.
pub(super) struct Screen {
    /// The room that the latest frame had.
    room: (i32, i32),
    /// The keys that have yet to be obeyed.
    pub(super) keys: VecDeque<Key>,
}

impl Screen {
    pub(super) fn enter() -> Result<Self> {
        system::on_stop(|_| give_back())?;
        Ok(Self {
            room: Self::room(),
            keys: VecDeque::new(),
        })
    }

    /// The room for a picture. It leaves a row for the keys, and a column so that nothing wraps.
    pub(super) fn room() -> (i32, i32) {
        let (columns, rows) = Style::of_stdout().size;
        (columns as i32 - 1, rows as i32 - 1)
    }

    /// Draws `picture` over a line that lists the `keys`.
    pub(super) fn show(&mut self, picture: &Canvas, keys: &str) -> io::Result<()> {
        let _no_signals = wait_for_foreground();
        let mut taken = taken();
        if taken.is_none() {
            *taken = Some(Taken {
                keyboard: Keyboard::take().ok(),
            });
            send(ENTER)?;
        }
        let has_keys = taken.as_ref().is_some_and(|taken| taken.keyboard.is_some());
        let mut bottom = Canvas::new((picture.size().0, 1));
        bottom.put(
            (0, 0),
            if has_keys { keys } else { "Ctrl-C: quit" },
            Colour::FAINT,
        );
        let style = Style::of_stdout();
        let lines: Vec<String> = picture.lines(style).chain(bottom.lines(style)).collect();
        self.room = Self::room();
        send(&format!("\x1b[H{}\x1b[J", lines.join("\x1b[K\r\n")))
    }

    /// Waits until there is a key in `keys`, or for as long as `longest_wait`.
    pub(super) fn wait_for_key(&mut self, longest_wait: Option<Duration>) -> io::Result<()> {
        let started = Instant::now();
        while io::stdout().is_terminal() {
            self.keys.extend(match &mut *taken() {
                Some(_) if self.room != Self::room() => vec![Key::Redraw],
                Some(Taken {
                    keyboard: Some(keyboard),
                }) => keys::parse(&keyboard.typed()?),
                Some(_) if longest_wait.is_none() => vec![Key::PlayOn],
                Some(_) => Vec::new(),
                None => vec![Key::Redraw],
            });
            let left = longest_wait.map_or(TICK, |wait| wait.saturating_sub(started.elapsed()));
            if !self.keys.is_empty() || left.is_zero() {
                return Ok(());
            }
            sleep(left.min(TICK));
        }
        Err(io::Error::other("the terminal has closed"))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Touching the terminal from the background would stop the program, and `kill` could not end it.
fn wait_for_foreground() -> impl Sized {
    loop {
        let no_signals = system::hold_off_stops();
        if system::is_in_foreground() {
            return no_signals;
        }
        drop(no_signals);
        sleep(5 * TICK);
    }
}

fn give_back() {
    if let Some(_keyboard) = taken().take() {
        let _ = send(LEAVE);
    }
}

fn taken() -> MutexGuard<'static, Option<Taken>> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn send(codes: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(codes.as_bytes())
        .and_then(|()| stdout.flush())
}
