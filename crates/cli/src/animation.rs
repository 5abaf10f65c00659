//! The one animation loop, and its flags.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::arguments::at_most;
use crate::terminal::is_screen;
use crate::{Canvas, Ink, Style, interrupt, note, parse_count, print};

const DEFAULT_DELAY_MS: u64 = 700;
const MAX_DELAY_MS: u64 = 60_000;
/// Slower than this, movement looks like a slide show; the rest of the delay is a pause.
const LONGEST_FRAME: Duration = Duration::from_millis(50);
const LONGEST_LAST_LOOK: Duration = Duration::from_secs(2);

/// The `--animate`, `--delay` and `--step` flags.
#[derive(Args, Debug)]
#[group(id = "watching", multiple = true, conflicts_with = "json")]
pub struct Pace {
    /// Draw the game as it is played (needs an 80x24 terminal)
    #[arg(long)]
    animate: bool,
    /// Animate, taking MS milliseconds a move [default: 700]
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    delay: Option<u64>,
    /// Animate, waiting for Enter before each move
    #[arg(long)]
    step: bool,
}

fn parse_delay(text: &str) -> Result<u64, String> {
    at_most(MAX_DELAY_MS, parse_count(text)?)
}

impl Pace {
    /// Whether an animation was asked for and stdout can show one.
    pub fn can_animate(&self) -> bool {
        if !(self.animate || self.step || self.delay.is_some()) || !is_screen(&io::stdout()) {
            return false;
        }
        let (columns, rows) = Style::of_stdout().size;
        let fits = columns > Canvas::WIDTH as usize && rows > Canvas::HEIGHT as usize;
        if !fits {
            note(format_args!("the animation needs 80x24 and this terminal is {columns}x{rows}"));
        }
        fits
    }

    /// Shows `opening` and then each move's frames, on a screen of their own. The last frame is
    /// then printed on the ordinary screen, to stay.
    pub fn play(&self, opening: Canvas, moves: impl Iterator<Item = Vec<Canvas>>) -> Result<()> {
        let style = Style::of_stdout();
        let delay = Duration::from_millis(self.delay.unwrap_or(DEFAULT_DELAY_MS));
        let mut keyboard = self.step.then(keyboard);
        let mut latest = opening;
        let mut pause = delay;
        let screen = Screen::enter()?;
        screen.show(&latest, "", style)?;
        for frames in moves {
            let hint = match keyboard {
                Some(_) => "Enter: next move   Ctrl-C: quit",
                None => "Ctrl-C: quit",
            };
            screen.show(&latest, hint, style)?;
            match keyboard.as_mut().map(|keys| keys.skip_until(b'\n')).transpose()? {
                // After Ctrl-D the game plays on by itself.
                Some(0) => keyboard = None,
                Some(_) => {}
                None => sleep(pause),
            }
            let frame_time = LONGEST_FRAME.min(delay / 2 / frames.len().max(1) as u32);
            pause = delay - frame_time * frames.len() as u32;
            for frame in frames {
                screen.show(&frame, hint, style)?;
                sleep(frame_time);
                latest = frame;
            }
        }
        // The lines printed after it may push its top off the screen.
        sleep(LONGEST_LAST_LOOK.min(3 * delay));
        drop(screen);
        print(latest.lines(style).collect::<Vec<_>>().join("\n").trim_end().to_owned() + "\n")
    }
}

/// Stdin, and then the terminal if stdin was a file or a pipe.
fn keyboard() -> BufReader<Box<dyn Read>> {
    BufReader::new(match File::open("/dev/tty") {
        Ok(terminal) if !io::stdin().is_terminal() => Box::new(io::stdin().chain(terminal)),
        _ => Box::new(io::stdin()),
    })
}

/// The terminal's alternate screen, with the cursor hidden, for as long as this lives.
struct Screen;

const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";
/// The frame to put back after Ctrl-Z; empty off the alternate screen. Held during each write, so
/// that no frame follows `LEAVE`.
static SHOWN: Mutex<String> = Mutex::new(String::new());
static WATCHING: AtomicBool = AtomicBool::new(false);

impl Screen {
    fn enter() -> Result<Self> {
        if !WATCHING.swap(true, Ordering::Relaxed) {
            interrupt::around_stop(|obey| {
                let frame = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
                if frame.is_empty() {
                    return obey();
                }
                let _ = send(LEAVE);
                obey();
                let _ = send(&format!("{ENTER}{frame}"));
            })?;
        }
        Self::switch(ENTER, "\x1b[H".to_owned())?;
        Ok(Self)
    }

    fn show(&self, canvas: &Canvas, hint: &str, style: Style) -> io::Result<()> {
        let mut canvas = canvas.clone();
        canvas.put((0, Canvas::HEIGHT - 1), hint, Ink::Faint);
        let lines: Vec<String> = canvas.lines(style).collect();
        Self::switch("", format!("\x1b[H{}\x1b[J", lines.join("\x1b[K\r\n")))
    }

    fn switch(command: &str, frame: String) -> io::Result<()> {
        let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
        *shown = frame;
        send(&format!("{command}{shown}"))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = Self::switch(LEAVE, String::new());
    }
}

fn send(codes: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(codes.as_bytes()).and_then(|()| stdout.flush())
}
