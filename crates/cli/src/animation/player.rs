//! The animation loop: when to move, and what each key does.

use std::io::{self, BufRead, IsTerminal};
use std::time::Duration;

use super::canvas::Canvas;
use super::keys::Key;
use super::screen::Screen;

pub(super) const MAX_DELAY_MS: u64 = 60_000;
/// A move is drawn in so many frames.
const FRAMES: u32 = 10;
/// Slower than this, movement looks like a slide show; the rest of the delay is a pause.
const MAX_FRAME_TIME: Duration = Duration::from_millis(50);
const MAX_LAST_LOOK: Duration = Duration::from_secs(2);
/// The least delay that `+` goes to.
const MIN_DELAY: Duration = Duration::from_millis(10);
/// What `+` and `-` divide and multiply the delay by.
const PACE_FACTOR: f64 = 1.5;

/// A game that can be drawn at any move, in a room of so many columns and rows.
pub trait Scene {
    /// How many moves there are.
    fn moves(&self) -> usize;

    /// The table when so many moves are `made`.
    fn still(&self, made: usize, room: (i32, i32)) -> Canvas;

    /// The table when this `share` of the next move is made too.
    fn moving(&self, made: usize, share: f64, room: (i32, i32)) -> Canvas;
}

/// How much of a game the user has seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watched {
    /// It was played to its end.
    Whole,
    /// The user has quit.
    InPart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Playing,
    /// Waits before each move, and ends by itself after the last.
    Stepping,
    Paused,
}

pub(super) struct Player {
    pub(super) screen: Screen,
    pub(super) mode: Mode,
    pub(super) delay: Duration,
}

impl Player {
    pub(super) fn play(mut self, scene: &impl Scene) -> io::Result<Watched> {
        let mut made = 0;
        loop {
            let is_over = made == scene.moves();
            self.show(&scene.still(made, Screen::room()))?;
            let key = self.next_key(scene.moves() - made)?;
            self.mode = match key {
                Key::Pause if self.mode == Mode::Playing => Mode::Paused,
                Key::Pause | Key::PlayOn => Mode::Playing,
                Key::Forward | Key::Back => Mode::Paused,
                _ => self.mode,
            };
            match key {
                Key::Quit => return Ok(Watched::InPart),
                Key::Enter if is_over => return Ok(Watched::Whole),
                Key::Pause if self.mode == Mode::Paused => {}
                Key::Enter | Key::Forward | Key::Pause | Key::PlayOn if !is_over => {
                    self.draw_move(scene, made)?;
                    made += 1;
                }
                Key::Back => made = made.saturating_sub(1),
                Key::Faster => self.delay = self.paced(1.0 / PACE_FACTOR).min(self.delay),
                Key::Slower => self.delay = self.paced(PACE_FACTOR),
                _ => {}
            }
        }
    }

    fn paced(&self, factor: f64) -> Duration {
        self.delay
            .mul_f64(factor)
            .clamp(MIN_DELAY, Duration::from_millis(MAX_DELAY_MS))
    }

    fn frame_time(&self) -> Duration {
        MAX_FRAME_TIME.min(self.delay / 2 / FRAMES)
    }

    /// The next key. When it is time to go on without one, that stands for Enter.
    fn next_key(&mut self, moves_left: usize) -> io::Result<Key> {
        if let Some(key) = self.screen.keys.pop_front() {
            return Ok(key);
        }
        let longest_wait = match self.mode {
            Mode::Paused => None,
            _ if moves_left == 0 => Some(MAX_LAST_LOOK.min(3 * self.delay)),
            Mode::Playing => Some(self.delay - FRAMES * self.frame_time()),
            Mode::Stepping => has_piped_line().then_some(Duration::ZERO),
        };
        self.screen.wait_for_key(longest_wait)?;
        Ok(self.screen.keys.pop_front().unwrap_or(Key::Enter))
    }

    /// Draws the frames of one move, until a key cuts it short.
    fn draw_move(&mut self, scene: &impl Scene, made: usize) -> io::Result<()> {
        for frame in 0..FRAMES {
            if self.screen.keys.is_empty() {
                let share = f64::from(frame) / f64::from(FRAMES);
                self.show(&scene.moving(made, share, Screen::room()))?;
                self.screen.wait_for_key(Some(self.frame_time()))?;
            }
        }
        Ok(())
    }

    fn show(&mut self, picture: &Canvas) -> io::Result<()> {
        let space = if self.mode == Mode::Playing {
            "pause"
        } else {
            "play  Enter: next"
        };
        let pace = self.delay.as_millis();
        let keys = format!("Space: {space}  Arrows: back, forward  +/-: pace {pace} ms  q: quit");
        self.screen.show(picture, &keys)
    }
}

/// Whether stdin is a file or a pipe with one more line, which stands for Enter.
fn has_piped_line() -> bool {
    !io::stdin().is_terminal()
        && io::stdin()
            .lock()
            .skip_until(b'\n')
            .is_ok_and(|length| length > 0)
}
