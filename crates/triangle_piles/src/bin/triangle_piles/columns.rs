//! The game drawn as columns of cards.

use anyhow::Result;
use cli::{Canvas, Ink, Pace, counted};
use triangle_piles::{Game, Partition};

/// The row of the bottom cards. Sizes are written under it.
const FLOOR: i32 = 18;
/// Taller piles are clipped.
const TALLEST: i32 = 16;
const WIDEST_PITCH: i32 = 5;
const GATHER_FRAMES: i32 = 5;
const SETTLE_FRAMES: i32 = 4;

pub(crate) fn animate(game: &Game, pace: &Pace) -> Result<()> {
    let moves = (1..game.positions().len()).map(|made| frames_of(game, made));
    pace.play(at_rest(game, 0, None), moves)
}

/// The bottom row lights up and gathers on the right; then the piles drop and sort themselves.
fn frames_of(game: &Game, made: usize) -> Vec<Canvas> {
    let (before, after) = (&game.positions()[made - 1], &game.positions()[made]);
    let count = before.piles().len() as i32;
    let new_index = after.piles().partition_point(|&pile| i32::from(pile) >= count) as i32 - 1;
    let (old, new) = (Grid::for_piles(before), Grid::for_piles(after));
    let tops = || before.piles().iter().map(|&pile| i32::from(pile) - 1).zip(0..Canvas::WIDTH);
    let mut frames = Vec::new();
    for step in 0..=GATHER_FRAMES {
        let mut canvas = heading(game, made - 1);
        tops().for_each(|(rest, index)| {
            old.stack(&mut canvas, old.at(index, 1), rest, Ink::CardBack)
        });
        for (_, index) in tops() {
            let target = old.at(count.min(Canvas::WIDTH - 1), (count - 1 - index).min(TALLEST - 1));
            let at = Canvas::between(
                old.at(index, 0),
                target,
                f64::from(step) / f64::from(GATHER_FRAMES),
            );
            old.stack(&mut canvas, at, 1, Ink::Active);
        }
        frames.push(canvas);
    }
    for step in 1..SETTLE_FRAMES {
        let share = f64::from(step) / f64::from(SETTLE_FRAMES);
        let mut canvas = heading(game, made - 1);
        for (rest, index) in tops() {
            let target = new.at(index + i32::from(index >= new_index), 0);
            new.stack(
                &mut canvas,
                Canvas::between(old.at(index, 1), target, share),
                rest,
                Ink::CardBack,
            );
        }
        new.stack(
            &mut canvas,
            Canvas::between(old.at(count, 0), new.at(new_index, 0), share),
            count,
            Ink::Active,
        );
        frames.push(canvas);
    }
    frames.push(at_rest(game, made, Some(new_index)));
    frames
}

fn at_rest(game: &Game, made: usize, new_index: Option<i32>) -> Canvas {
    let position = &game.positions()[made];
    let grid = Grid::for_piles(position);
    let mut canvas = heading(game, made);
    for (&size, index) in position.piles().iter().zip(0..Canvas::WIDTH) {
        let ink = match (made >= game.moves(), new_index == Some(index)) {
            (true, _) => Ink::Good,
            (false, true) => Ink::Active,
            (false, false) => Ink::CardBack,
        };
        let (x, y) = grid.at(index, 0);
        grid.stack(&mut canvas, (x, y), size.into(), ink);
        let label = size.to_string();
        if (label.len() as i32) < grid.pitch {
            canvas.put((x + (grid.pitch - 1 - label.len() as i32) / 2, y + 1), &label, Ink::Plain);
        } else if position.piles().get(2).is_none_or(|&third| third < 10) && size >= 10 {
            // A row each for the one or two that are too wide.
            canvas.put((x, y + 2 + index), &label, Ink::Plain);
        } else {
            // Downwards, where neighbours leave no room across.
            for (digit, y) in label.chars().zip(y + 1..) {
                canvas.put((x, y), &digit.to_string(), Ink::Plain);
            }
        }
    }
    canvas
}

fn heading(game: &Game, made: usize) -> Canvas {
    let position = &game.positions()[made];
    let piles = position.piles().len();
    let mut status = format!(
        "{} in {}   Round {}",
        counted(position.cards().get().into(), "card"),
        counted(piles as u64, "pile"),
        made + 1
    );
    if made >= game.moves() {
        status += if game.cycle().len() == 1 { "   The staircase!" } else { "   On the cycle" };
    }
    let mut canvas = Canvas::default();
    canvas.put((0, 0), "Bulgarian solitaire", Ink::Strong);
    canvas.put((22, 0), &status, Ink::Plain);
    if let Some(hidden @ 1..) = piles.checked_sub(Canvas::WIDTH as usize) {
        canvas.put(
            (22, 1),
            &format!("{} off to the right", counted(hidden as u64, "pile")),
            Ink::Faint,
        );
    }
    canvas
}

/// The spacing that fits a position's piles, and one more, across the screen.
struct Grid {
    pitch: i32,
}

impl Grid {
    fn for_piles(position: &Partition) -> Self {
        Self { pitch: (Canvas::WIDTH / (position.piles().len() as i32 + 1)).clamp(1, WIDEST_PITCH) }
    }

    fn at(&self, index: i32, height: i32) -> (i32, i32) {
        (index * self.pitch, FLOOR - height)
    }

    /// Draws `cards` cards upwards from a point, with an arrow over any that do not fit.
    fn stack(&self, canvas: &mut Canvas, (x, y): (i32, i32), cards: i32, ink: Ink) {
        let width = (self.pitch - 1).max(1) as usize;
        let shown = cards.min(TALLEST - (FLOOR - y));
        (0..shown).for_each(|height| canvas.put((x, y - height), &"▆".repeat(width), ink));
        if shown < cards {
            canvas.put((x, y - shown), &"▲".repeat(width), ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_look_as_they_did() {
        let mut shown = String::new();
        for piles in
            [vec![5, 4, 1], vec![25, 9, 9, 1, 1], [vec![118, 24, 20], vec![1; 91]].concat()]
        {
            let frames = frames_of(&Game::play(Partition::new(piles).unwrap()), 1);
            shown += &format!("{}{}", frames[3], frames[frames.len() - 1]);
        }
        testing::assert_snapshot("pile_columns.txt", &shown);
    }
}
