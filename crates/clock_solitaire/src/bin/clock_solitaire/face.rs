//! The game drawn as a clock face.

use std::f64::consts::TAU;

use anyhow::Result;
use cli::{Canvas, Ink, Pace};
use clock_solitaire::{Card, Game, Move};

use crate::narration::with_symbol;

type Point = (i32, i32);

const CENTRE: Point = (39, 11);
/// A character is about twice as tall as it is wide, and the piles are wide too.
const RADII: (f64, f64) = (30.0, 9.4);
/// The columns that a card takes with the gap after it.
const SLOT_WIDTH: i32 = 3;
const SLOTS: i32 = 4;
const FLIGHT_FRAMES: usize = 6;

pub(crate) fn animate(game: &Game, title: &str, pace: &Pace) -> Result<()> {
    let face = Face { game, title };
    let moves = game.moves().enumerate().map(|(made, step)| face.frames_of(step, made));
    pace.play(face.draw(0, 0, game.centre()), moves)
}

struct Face<'a> {
    game: &'a Game,
    title: &'a str,
}

impl Face<'_> {
    /// The card is turned where it lies, flies to its pile, and lands.
    fn frames_of(&self, Move { card, from, to, .. }: Move, made: usize) -> Vec<Canvas> {
        let start = self.slot(from, self.game.face_down_at(from, made + 1) as i32);
        let end = self.face_up_slot(to, self.game.face_up_at(to, made).count());
        let mut frames = vec![self.draw(made + 1, made, to); FLIGHT_FRAMES];
        for (index, frame) in frames.iter_mut().enumerate() {
            put_card(frame, Canvas::between(start, end, index as f64 / FLIGHT_FRAMES as f64), card);
        }
        let is_last = made + 1 == self.game.turned().len();
        frames.push(if is_last { self.ending() } else { self.draw(made + 1, made + 1, to) });
        frames
    }

    /// The table once `lifted` cards have left their piles and `landed` have arrived.
    fn draw(&self, lifted: usize, landed: usize, active: usize) -> Canvas {
        let mut canvas = Canvas::default();
        self.draw_hand(&mut canvas, active);
        for pile in 1..=self.game.centre() {
            let face_down = self.game.face_down_at(pile, lifted);
            let ink = match (pile == active, face_down) {
                (true, _) => Ink::Active,
                (false, 0) => Ink::Good,
                (false, _) => Ink::Faint,
            };
            self.draw_box(&mut canvas, pile, ink);
            let free_slots = SLOTS - self.game.face_up_at(pile, landed).count() as i32;
            for slot in 0..face_down as i32 {
                // The pile in play holds a fifth card, which peeks out below.
                let (x, y) = self.slot(pile, slot);
                canvas.put((x, y + i32::from(slot >= free_slots)), "▒▒", Ink::CardBack);
            }
            for (index, card) in self.game.face_up_at(pile, landed).enumerate() {
                put_card(&mut canvas, self.face_up_slot(pile, index), card);
            }
        }
        canvas.put((0, 0), "Clock Solitaire", Ink::Strong);
        put_right(&mut canvas, 0, self.title, Ink::Faint);
        canvas.put((0, 1), &format!("Move {lifted}"), Ink::Plain);
        canvas.put((0, 2), &format!("Face down {}", self.game.size().cards() - lifted), Ink::Plain);
        if let Some(Move { card, from, to, .. }) = self.game.moves().take(lifted).last() {
            put_right(
                &mut canvas,
                21,
                &format!("{} from {from} to {to}", with_symbol(card)),
                Ink::Plain,
            );
        }
        canvas
    }

    /// The last position, with the bottom cards that lost the game turned over.
    fn ending(&self) -> Canvas {
        let (game, moves) = (self.game, self.game.turned().len());
        let mut canvas = self.draw(moves, moves, game.centre());
        if game.face_down() == 0 {
            self.draw_box(&mut canvas, game.centre(), Ink::Good);
        }
        for pile in game.loops().concat() {
            self.draw_box(&mut canvas, pile, Ink::Bad);
            put_card(&mut canvas, self.slot(pile, 0), game.pile(pile)[game.size().suits() - 1]);
            let (x, y) = self.slot(pile, 0);
            canvas.put((x, y + 1), "▲ bottom ", Ink::Bad);
        }
        canvas
    }

    fn draw_box(&self, canvas: &mut Canvas, pile: usize, ink: Ink) {
        let [top_left, top_right, bottom_left, bottom_right, level, upright] = match ink {
            Ink::Active | Ink::Bad => ["┏", "┓", "┗", "┛", "━", "┃"],
            _ => ["╭", "╮", "╰", "╯", "─", "│"],
        };
        let (x, y) = self.slot(pile, 0);
        let (middle, _) = self.place(pile);
        let inside = 2 * (middle - x) + 1;
        let line = level.repeat(inside as usize);
        canvas.put((x - 1, y - 1), &format!("{top_left}{line}{top_right}"), ink);
        canvas.put((x - 1, y + 1), &format!("{bottom_left}{line}{bottom_right}"), ink);
        canvas.put((x - 1, y), upright, ink);
        canvas.put((x + inside, y), upright, ink);
        let label = format!(" {pile} ");
        canvas.put(
            (middle - label.len() as i32 / 2, y - 1),
            &label,
            if ink == Ink::Faint { Ink::Strong } else { ink },
        );
    }

    /// A dot for each hour, and a hand that points to the pile in play.
    fn draw_hand(&self, canvas: &mut Canvas, active: usize) {
        const REACH: f64 = 0.66;
        for pile in 1..self.game.centre() {
            canvas.put(Canvas::between(CENTRE, self.place(pile), REACH), "·", Ink::Faint);
        }
        for step in 1..=8 {
            let (x, y) = Canvas::between(CENTRE, self.place(active), REACH * f64::from(step) / 8.0);
            if (x - CENTRE.0).abs() > 7 || (y - CENTRE.1).abs() > 1 {
                canvas.put((x, y), "•", Ink::Active);
            }
        }
    }

    /// The middle of `pile`'s box.
    fn place(&self, pile: usize) -> Point {
        if pile == self.game.centre() {
            return CENTRE;
        }
        // The standard library's would make every launch load the system's maths library.
        let (across, up) = libm::sincos(TAU * pile as f64 / (self.game.centre() - 1) as f64);
        (CENTRE.0 + (across * RADII.0).round() as i32, CENTRE.1 - (up * RADII.1).round() as i32)
    }

    /// Face-down cards fill a pile's slots from the left.
    fn slot(&self, pile: usize, index: i32) -> Point {
        let (x, y) = self.place(pile);
        (x + 1 + SLOT_WIDTH * (index - SLOTS / 2), y)
    }

    /// Face-up cards fill them from the right.
    fn face_up_slot(&self, pile: usize, index: usize) -> Point {
        self.slot(pile, SLOTS - 1 - index as i32)
    }
}

fn put_card(canvas: &mut Canvas, at: Point, card: Card) {
    canvas.put(
        at,
        &with_symbol(card),
        if card.suit.is_red() { Ink::RedCard } else { Ink::BlackCard },
    );
}

fn put_right(canvas: &mut Canvas, row: i32, text: &str, ink: Ink) {
    canvas.put((Canvas::WIDTH - text.chars().count() as i32, row), text, ink);
}

#[cfg(test)]
mod tests {
    use clock_solitaire::{DeckSize, GameId, Rules};

    use super::*;

    #[test]
    fn frames_look_as_they_did() {
        let mut shown = String::new();
        for (size, number, moves) in [
            (DeckSize::FULL, 7, &[25, 36][..]),
            (DeckSize::FULL, 2, &[51]),
            (DeckSize::new(3, 2).unwrap(), 1, &[0]),
        ] {
            let game =
                Rules::new(size).deal(GameId { seed: 1, number: number.try_into().unwrap() });
            let face = Face { game: &game, title: "a title" };
            for &made in moves {
                let frames = face.frames_of(game.moves().nth(made).unwrap(), made);
                shown += &format!("{}{}", frames[3], frames[frames.len() - 1]);
            }
        }
        testing::assert_snapshot("clock_face.txt", &shown);
    }
}
