//! A grid of coloured characters: one frame of an animation.

use crate::io::terminal::Style;

/// A character's colour, named for what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Ordinary text.
    Plain,
    /// Outlines and hints.
    Faint,
    /// Headings.
    Strong,
    /// Where to look now.
    Active,
    /// Success.
    Good,
    /// Failure.
    Bad,
    /// A card's back.
    CardBack,
    /// The face of a heart or a diamond.
    RedCard,
    /// The face of a club or a spade.
    BlackCard,
}

impl Colour {
    const fn code(self) -> &'static str {
        match self {
            Self::Plain => "\x1b[0m",
            Self::Faint => "\x1b[0;38;5;244m",
            Self::Strong => "\x1b[0;1m",
            Self::Active => "\x1b[0;1;38;5;214m",
            Self::Good => "\x1b[0;38;5;35m",
            Self::Bad => "\x1b[0;1;38;5;203m",
            Self::CardBack => "\x1b[0;38;5;33m",
            Self::RedCard => "\x1b[0;1;38;5;160;48;5;231m",
            Self::BlackCard => "\x1b[0;1;38;5;16;48;5;231m",
        }
    }
}

/// One picture.
#[derive(Clone)]
pub struct Canvas {
    rows: Vec<Vec<(char, Colour)>>,
}

impl Canvas {
    /// An empty one, of so many columns and rows.
    pub fn new((width, height): (i32, i32)) -> Self {
        let row = vec![(' ', Colour::Plain); width.max(1) as usize];
        Self { rows: vec![row; height.max(1) as usize] }
    }

    /// Its columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    /// Writes `text` from column `x` of row `y`. What falls outside is dropped.
    pub fn put(&mut self, (x, y): (i32, i32), text: &str, colour: Colour) {
        let (width, height) = self.size();
        for (letter, x) in text.chars().zip(x..) {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                self.rows[y as usize][x as usize] = (letter, colour);
            }
        }
    }

    /// The point `share` of the way from one point to another.
    pub fn between(from: (i32, i32), to: (i32, i32), share: f64) -> (i32, i32) {
        let along = |from: i32, to: i32| from + (f64::from(to - from) * share).round() as i32;
        (along(from.0, to.0), along(from.1, to.1))
    }

    /// The rows as text. Without colour, lines and card backs are drawn in ASCII too.
    pub fn lines(&self, style: Style) -> impl Iterator<Item = String> {
        self.rows.iter().map(move |row| {
            let mut line = String::new();
            let mut current = Colour::Plain;
            for &(letter, colour) in row.iter().chain(&[(' ', Colour::Plain)]) {
                if style.fancy && colour != current {
                    line += colour.code();
                    current = colour;
                }
                line.push(if style.fancy { letter } else { ascii(letter) });
            }
            line.trim_end().to_owned()
        })
    }
}

fn ascii(letter: char) -> char {
    match letter {
        '─' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '━' => '=',
        '┃' | '┏' | '┓' | '┗' | '┛' | '•' => '*',
        '·' => '.',
        '■' => 'o',
        '▲' => '^',
        '♣' => 'C',
        '♦' => 'D',
        '♥' => 'H',
        '♠' => 'S',
        _ if letter.is_ascii() => letter,
        _ => '#',
    }
}

/// The rows in Unicode without colour, for snapshots.
impl std::fmt::Display for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.rows.iter().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|&(letter, _)| letter).collect::<String>().trim_end())
        })
    }
}
