//! The terminal while an animation has it: a screen of its own, and keys that act at once.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::canvas::{Canvas, Ink};
use crate::system::{self, Tidying};
use crate::terminal::Style;

const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";

/// The frame to put back after Ctrl-Z, and whether the screen is ours now. It is held during each
/// write, so that no frame follows `LEAVE`.
static SHOWN: Mutex<Option<(String, bool)>> = Mutex::new(None);
static WATCHING: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Pause,
    Forward,
    Back,
    Enter,
    Faster,
    Slower,
    PlayOn,
    Quit,
    Interrupt,
    /// The terminal has changed its size.
    Redraw,
}

/// The terminal is as it was once this is dropped, or a signal stops the program.
pub(crate) struct Screen {
    pub(crate) has_keys: bool,
}

impl Screen {
    pub(crate) fn enter() -> Result<Self> {
        if !WATCHING.swap(true, Ordering::Relaxed) {
            system::on_stop(Restoring)?;
        }
        let mut shown = shown();
        *shown = Some((String::new(), true));
        Ok(Self { has_keys: take_terminal("") })
    }

    /// The room for a picture. It leaves a row for the keys, and a column so that nothing wraps.
    pub(crate) fn room() -> (i32, i32) {
        let (columns, rows) = Style::of_stdout().size;
        (columns as i32 - 1, rows as i32 - 1)
    }

    pub(crate) fn show(&self, picture: &Canvas, hint: &str) -> io::Result<()> {
        let (style, mut bottom) = (Style::of_stdout(), Canvas::new((picture.size().0, 1)));
        bottom.put((0, 0), hint, Ink::Faint);
        let lines: Vec<String> = picture.lines(style).chain(bottom.lines(style)).collect();
        let frame = format!("\x1b[H{}\x1b[J", lines.join("\x1b[K\r\n"));
        match &mut *shown() {
            Some((kept, true)) => send(&frame).map(|()| *kept = frame),
            _ => Ok(()),
        }
    }

    /// The next key that means something, waited for as long as `patience`, or for ever.
    pub(crate) fn key(&self, patience: Option<Duration>) -> io::Result<Option<Key>> {
        if !self.has_keys {
            sleep(patience.unwrap_or_default());
            return Ok(patience.is_none().then_some(Key::PlayOn));
        }
        let started = Instant::now();
        while patience
            .map_or(Ok(true), |patience| event::poll(patience.saturating_sub(started.elapsed())))?
        {
            if let Some(key) = meaning(&event::read()?) {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    /// Whether stdin is a file or a pipe with one more line, which stands for Enter.
    pub(crate) fn has_typed_line() -> bool {
        !io::stdin().is_terminal()
            && io::stdin().lock().skip_until(b'\n').is_ok_and(|length| length > 0)
    }
}

fn meaning(event: &Event) -> Option<Key> {
    let (code, has_control) = match *event {
        Event::Resize(..) => return Some(Key::Redraw),
        Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) => {
            (code, modifiers.contains(KeyModifiers::CONTROL))
        }
        _ => return None,
    };
    Some(match (code, has_control) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        // A Ctrl-D typed before the terminal was ours arrives as a zero byte.
        (KeyCode::Char('d' | ' '), true) => Key::PlayOn,
        (KeyCode::Char('c'), true) => Key::Interrupt,
        (KeyCode::Char(' '), _) => Key::Pause,
        // Presenters' clickers send the page keys.
        (KeyCode::Right | KeyCode::Down | KeyCode::PageDown, _) => Key::Forward,
        (KeyCode::Left | KeyCode::Up | KeyCode::PageUp, _) => Key::Back,
        (KeyCode::Char('+' | '='), _) => Key::Faster,
        (KeyCode::Char('-' | '_'), _) => Key::Slower,
        (KeyCode::Char('q' | 'Q'), false) => Key::Quit,
        _ => return None,
    })
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Some((_, true)) = shown().take() {
            give_back_terminal();
        }
    }
}

struct Restoring;

impl Tidying for Restoring {
    fn before_stop(&self, _: bool) {
        if let Some((_, is_ours @ true)) = &mut *shown() {
            *is_ours = false;
            give_back_terminal();
        }
    }

    fn after_resume(&self) {
        if let Some((frame, is_ours @ false)) = &mut *shown() {
            *is_ours = true;
            take_terminal(frame);
        }
    }
}

/// Returns whether there are keys. Without them the game can still be watched.
fn take_terminal(frame: &str) -> bool {
    let has_keys = enable_raw_mode().and_then(|()| system::keep_signal_keys()).is_ok();
    let _ = send(&format!("{ENTER}{frame}"));
    has_keys
}

fn give_back_terminal() {
    let _ = (send(LEAVE), disable_raw_mode());
}

fn shown() -> MutexGuard<'static, Option<(String, bool)>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn send(codes: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(codes.as_bytes()).and_then(|()| stdout.flush())
}
